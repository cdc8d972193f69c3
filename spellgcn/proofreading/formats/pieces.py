"""Helpers that the readers share for cutting prose out of a text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from spellgcn.proofreading.document import OPAQUE, Escape, Guess, Paragraph, Piece, Place, Span, verbatim
from spellgcn.text.addresses import ADDRESS_IN_FILE, doubtful_words

SENTENCE_MARK = re.compile("[，。；！？]")
NEW_LINE = Piece("\n")
MARKUP = Piece("")
"""Stands where inline markup was taken out, so that `join_lines` can tell where two texts may only be neighbours.

Two in a row always make a guessed join.
"""
_LEAST_WRAPPED_WIDTH = 50
"""In columns. A shorter line was hardly broken for want of room."""
_GOES_ON = re.compile(rf"{SENTENCE_MARK.pattern}|[了的着著们們吗嗎呢吧](?!\w)")
"""No text starts with a comma, a stop or a particle that stands alone."""
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*")
_OPAQUE_RUN = re.compile(f"{OPAQUE}+")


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


def without(pattern: re.Pattern[str], pieces: Iterable[Piece], stand_in: str | None = MARKUP.text) -> Iterator[Piece]:
    """The pieces, with `stand_in`, if any, for whatever matches. No match reaches across markup."""
    for run in _unbroken(pieces):
        if run[0].start is None or not pattern.search("".join(piece.text for piece in run)):
            yield from run
            continue
        whole, done = Paragraph(run), 0
        for found in pattern.finditer(whole.text):
            yield from (*whole.cut(done, found.start()), *([] if stand_in is None else [Piece(stand_in)]))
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
    lines: Iterable[Sequence[Piece]],
    place: Place | None = None,
    escape: Escape = verbatim,
    *,
    is_writable: bool = True,
    bare_break: Guess | None = Guess.DOUBTFUL,
) -> Paragraph:
    """Read wrapped lines as one text. A break stands for a space between Latin words, and for nothing elsewhere.

    A break with no markup beside it is a `bare_break`, which is None where the format says that the text goes on.
    Any other is doubtful. A long line before it makes either likely. In running prose, no join is a guess if what
    follows it could not start a text.
    """
    joined: list[Piece] = []
    breaks: dict[int, Guess] = {}
    edges: set[int] = set()
    certain: set[int] = set()
    names: list[Span] = []
    length, width, is_after_markup = 0, 0, False
    for line in lines:
        pieces, words = _without_addresses(line)
        if not (text := "".join(piece.text for piece in pieces)):
            is_after_markup |= bool(pieces)
            continue
        guess = Guess.DOUBTFUL if is_after_markup or pieces[0] == MARKUP else bare_break
        if joined and guess is not None:
            breaks[length] = Guess.LIKELY if width >= _LEAST_WRAPPED_WIDTH else guess
        if joined and (joined[-1].text[-1] + text[0]).isascii():
            joined.append(Piece(" "))
            length += 1
        found = list(_edges(pieces, text))
        edges.update(length + edge for edge in found)
        certain.update(length + at for at in (0, *found) if _GOES_ON.match(text, at))
        names += ((length + start, length + end) for start, end in words)
        joined += (piece for piece in pieces if piece.text)
        length, width, is_after_markup = length + len(text), rough_width(text), pieces[-1] == MARKUP
    is_running = (edges or certain) and any(SENTENCE_MARK.search(piece.text) for piece in joined)
    joins = dict.fromkeys(edges, Guess.LIKELY if is_running else Guess.DOUBTFUL) | breaks
    joins = {at: guess for at, guess in joins.items() if not (is_running and at in certain)}
    return Paragraph(joined, place, escape, is_writable=is_writable, guessed_joins=joins, possible_names=names)


def _without_addresses(line: Iterable[Piece]) -> tuple[list[Piece], list[Span]]:
    """The pieces with a stand-in for each address, and the spans in their text that may be part of one even so."""
    pieces: list[Piece] = []
    words: list[Span] = []
    length = 0
    for run in _unbroken(piece for piece in line if piece.text or piece == MARKUP):
        text, done = "".join(piece.text for piece in run), 0
        if found := run[0].start is not None and list(ADDRESS_IN_FILE.finditer(text)):
            whole, run = Paragraph(run), []
            for address in found:
                run += whole.cut(done, address.start())
                length, done = length + address.start() - done, address.start()
                for start, end in (*doubtful_words(address), (address.end(), address.end())):
                    run += *[Piece(OPAQUE)] * (start > done), *whole.cut(start, end)
                    length += (start > done) + end - start
                    words += [(length - (end - start), length)] * (end > start)
                    done = end
            run += whole.cut(done, len(text))
        pieces += run
        length += len(text) - done
    return pieces, words


def _edges(line: Iterable[Piece], text: str) -> Iterator[int]:
    """Where a marked text may stand alone: it touches another, as in a menu, or it starts or ends its line."""
    marks, length = [], 0
    for piece in line:
        marks += [length] if piece == MARKUP else []
        length += len(piece.text)
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if inside := [mark for mark in marks if start < mark < end]:
        yield from inside[:1] if marks[0] <= start else ()
        yield from inside[-1:] if marks[-1] >= end else ()
        yield from (mark for pair in pairwise(inside) if not text[pair[0] : pair[1]].strip() for mark in pair)


def rough_width(line: str) -> int:
    """A column for ASCII, and two for the rest."""
    line = line.rstrip()
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def unwrap(
    pieces: Iterable[Piece], escape: Escape = verbatim, *, is_writable: bool = True, bare_break: Guess | None = None
) -> Paragraph:
    """`join_lines`, for pieces that still hold their indents and their line ends."""
    lines: list[list[Piece]] = [[]]
    for piece in without(_LINE_BREAK, pieces, NEW_LINE.text):
        if piece == NEW_LINE:
            lines.append([])
        else:
            lines[-1].append(piece)
    return join_lines(lines, None, escape, is_writable=is_writable, bare_break=bare_break)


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
    is_writable = inner.is_writable and outer.is_writable
    paragraph = Paragraph(
        pieces,
        outer.place,
        outer.escape,
        is_writable=is_writable,
        guessed_joins=inner.guessed_joins,
        possible_names=inner.possible_names,
    )
    paragraph.label = inner.label
    return paragraph


def in_order(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    return sorted(paragraphs, key=lambda one: next((at for _, at, _ in one.pieces if at is not None), 0))


def blanked(found: re.Match[str]) -> str:
    """A replacement that keeps the offsets of what follows."""
    return OPAQUE * len(found[0])


def stripped(text: str, start: int) -> Piece:
    return Piece(text.strip(), start + len(text) - len(text.lstrip()))
