"""Helpers that the readers share for cutting prose out of a text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spellgcn.proofreading.document import OPAQUE, Escape, Paragraph, Piece, Place, verbatim
from spellgcn.text.addresses import ADDRESS


class Seeker:
    """Finds closing marks from left to right, in linear time even if thousands of openers lack one."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._last: dict[str, re.Match[str] | None] = {}

    def end(self, pattern: str, start: int) -> int | None:
        """The end of the first match from `start`, which must not be before an earlier start for this pattern."""
        last = self._last.get(pattern)
        if pattern not in self._last or (last and last.start() < start):
            last = self._last[pattern] = re.compile(pattern).search(self._text, start)
        return last.end() if last else None


def without(pattern: re.Pattern[str], pieces: Iterable[Piece], stand_in: str = "") -> Iterator[Piece]:
    """The pieces, with `stand_in` for whatever matches. No match reaches across markup."""
    for run in _unbroken(pieces):
        if run[0].start is None or not pattern.search("".join(piece.text for piece in run)):
            yield from run
            continue
        whole, done = Paragraph(run), 0
        for found in pattern.finditer(whole.text):
            yield from (*whole.cut(done, found.start()), Piece(stand_in))
            done = found.end()
        yield from whole.cut(done, len(whole.text))


def _unbroken(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Runs of pieces that follow one another in the document, as text and its escapes do."""
    run: list[Piece] = []
    end = None
    for piece in pieces:
        if run and (end is None or piece.start != end):
            yield run
            run = []
        run.append(piece)
        end = None if piece.start is None else piece.end or piece.start + len(piece.text)
    if run:
        yield run


def join_lines(lines: Iterable[Sequence[Piece]], place: Place | None = None, escape: Escape = verbatim) -> Paragraph:
    """Read wrapped lines as one text. A break stands for a space between Latin words, and for nothing elsewhere."""
    joined: list[Piece] = []
    for line in lines:
        pieces = [piece for piece in without(ADDRESS, line, OPAQUE) if piece.text]
        if joined and pieces and (joined[-1].text[-1] + pieces[0].text[0]).isascii():
            joined.append(Piece(" "))
        joined += pieces
    return Paragraph(joined, place, escape)


def stripped(text: str, start: int) -> Piece:
    return Piece(text.strip(), start + len(text) - len(text.lstrip()))
