"""Helpers that the readers share for cutting prose out of a text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from spellgcn.correction.result import Edit
from spellgcn.proofreading.document import OPAQUE, Allows, Escape, Paragraph, Piece, Place, anything, verbatim
from spellgcn.text.addresses import ADDRESS

NEW_LINE = Piece("\n")
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*")
_OPAQUE_RUN = re.compile(f"{OPAQUE}+")
_PROJECT_PATH = (
    r"(?<![A-Za-z0-9/_-])(?:docs?|src|source|assets|images?|img|static|public|content|_?posts|pages|tests?|data)/"
    r"[\w./-]{1,80}|(?<![^\s，：（(])(?:/[\w.-]{1,40}+){2,20}"
)
"""It needs neither a root nor an extension, as in docs/指南/. Nor does a route, as in /指南/安装."""
_ADDRESS = re.compile(f"{ADDRESS.pattern}|{_PROJECT_PATH}")
_MARK_THEN_CLOSER = re.compile(r" ?[^\w\s*~]{1,6}[*_~]{1,6} ")
_SYNTAX = re.compile(r"""[\x00-\x1f"'`\\$#%&*:<>@|{}\[\]]""")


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


def collapsed(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Code is blanked with as many `OPAQUE` signs, so that offsets hold. This leaves one sign for each such run."""
    return without(_OPAQUE_RUN, pieces, OPAQUE)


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


def join_lines(
    lines: Iterable[Sequence[Piece]], place: Place | None = None, escape: Escape = verbatim, allows: Allows = anything
) -> Paragraph:
    """Read wrapped lines as one text. A break stands for a space between Latin words, and for nothing elsewhere."""
    joined: list[Piece] = []
    for line in lines:
        pieces = [piece for piece in without(_ADDRESS, line, OPAQUE) if piece.text]
        if joined and pieces and (joined[-1].text[-1] + pieces[0].text[0]).isascii():
            joined.append(Piece(" "))
        joined += pieces
    return Paragraph(joined, place, escape, allows)


def unwrap(pieces: Iterable[Piece], escape: Escape = verbatim, allows: Allows = anything) -> Paragraph:
    """`join_lines`, for pieces that still hold their line ends and indents."""
    lines: list[list[Piece]] = [[]]
    for piece in without(_LINE_BREAK, pieces, NEW_LINE.text):
        if piece == NEW_LINE:
            lines.append([])
        else:
            lines[-1].append(piece)
    return join_lines(lines, None, escape, allows)


def unescaped(piece: Piece, escapes: re.Pattern[str], meaning: Callable[[str], str]) -> Iterator[Piece]:
    """The text of `piece`, with each escape as the character that it means."""
    assert piece.start is not None
    done = 0
    for found in escapes.finditer(piece.text):
        text, span = meaning(found[0]), (piece.start + found.start(), piece.start + found.end())
        yield Piece(piece.text[done : found.start()], piece.start + done)
        yield Piece(text, *span) if len(text) == 1 else Piece(text)
        done = found.end()
    yield Piece(piece.text[done:], piece.start + done)


def nested(inner: Paragraph, outer: Paragraph) -> Paragraph:
    """`inner`, which was read from `outer.text`, with its places in the document that holds `outer`."""
    pieces: list[Piece] = []
    for piece in inner.pieces:
        is_plain = piece.start is not None and piece.end is None
        pieces += outer.cut(piece.start or 0, (piece.start or 0) + len(piece.text)) if is_plain else [Piece(piece.text)]
    return Paragraph(pieces, outer.place, outer.escape, outer.allows)


def in_order(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    return sorted(paragraphs, key=lambda one: next((at for _, at, _ in one.pieces if at is not None), 0))


def keeps_emphasis(text: str) -> Allows:
    """Deleting all that is emphasised would leave bare marks, as in `****`. And `**注意:** 请看` needs its space."""

    def allows(edit: Edit, position: int) -> bool:
        if " " in edit.original and _MARK_THEN_CLOSER.match(text, position):
            return False
        end = position + len(edit.original)
        return bool(edit.replacement) or text[position - 1 : position] + text[end : end + 1] not in (
            "**",
            "__",
            "~~",
            "[]",
        )

    return allows


def no_syntax(edit: Edit, _position: int) -> bool:
    """For places where a quote, a backslash or the like would end the prose, and has no sure escape."""
    return not _SYNTAX.search(edit.original + edit.replacement)


def stripped(text: str, start: int) -> Piece:
    return Piece(text.strip(), start + len(text) - len(text.lstrip()))
