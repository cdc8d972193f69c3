"""A document's prose, and the way back from an edit of that prose to the document's own text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spellgcn.correction.result import Edit, changed_span
from spellgcn.text.files import LINE_END

Span = tuple[int, int]
Changes = dict[int, str]
"""A position in a document's text, and what to write in place of the one character there."""

OPAQUE = "\ufffc"
"""Stands for code, an address or the like: the model sees that something is there, and no rule matches across it."""


class Piece(NamedTuple):
    text: str
    start: int | None = None
    """Where the text stands in the document, or None for a stand-in."""


class Paragraph:
    """Prose that is read as one text, though markup or line ends may break it up in the document."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = [piece for piece in pieces if piece.text]
        self.text = "".join(piece.text for piece in self._pieces)
        self._starts = [0]
        for piece in self._pieces:
            self._starts.append(self._starts[-1] + len(piece.text))

    def positions(self, edit: Edit) -> list[int] | None:
        """Where each character of `edit` stands in the document, or None if one of them is a stand-in."""
        found = []
        for offset in range(edit.start, edit.end):
            index = bisect_right(self._starts, offset) - 1
            if (start := self._pieces[index].start) is None:
                return None
            found.append(start + offset - self._starts[index])
        return found


@dataclass(frozen=True)
class Document:
    text: str
    paragraphs: Sequence[Paragraph]
    code: Sequence[Span] = ()
    """Where a silencing comment is only an example, in order."""


class Lines:
    """The lines of a text, numbered from 0."""

    def __init__(self, text: str) -> None:
        breaks = list(LINE_END.finditer(text))
        self.starts = [0, *(found.end() for found in breaks)]
        self.ends = [*(found.start() for found in breaks), len(text)]

    def number(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def spans(self) -> Iterator[Span]:
        return zip(self.starts, self.ends, strict=True)


def changes_for(original: str, replacement: str, positions: Sequence[int]) -> Changes:
    """The least that must be written, so that markup and line ends between the characters stay where they are."""
    if len(original) == len(replacement):
        return {at: new for at, old, new in zip(positions, original, replacement, strict=True) if old != new}
    first, last, inserted = changed_span(original, replacement)
    if first < last:
        return dict.fromkeys(positions[first:last], "") | {positions[first]: inserted}
    if first == 0:
        return {positions[0]: inserted + original[0]}
    return {positions[first - 1]: original[first - 1] + inserted}


def apply_changes(text: str, changes: Changes) -> str:
    pieces, done = [], 0
    for position in sorted(changes):
        pieces += [text[done:position], changes[position]]
        done = position + 1
    return "".join([*pieces, text[done:]])
