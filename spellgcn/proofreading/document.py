"""A document's prose, and the way back from an edit of that prose to the document's own text."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from spellgcn.correction.result import Edit, changed_span
from spellgcn.text.files import LINE_END

Span = tuple[int, int]
Escape = Callable[[str, str], str]
"""Spells new prose in a format's syntax. It also gets the document's spelling of the character that is at the place."""

OPAQUE = "\ufffc"
"""Stands for code, an address or the like: the model sees that something is there, and no rule matches across it."""


class Piece(NamedTuple):
    text: str
    start: int | None = None
    """Where the text stands in the document, or None for a stand-in."""
    end: int | None = None
    """Only for one character that the document spells with several, such as `&amp;` or `\\u4eca`."""


class Place(NamedTuple):
    """Where a person finds a paragraph in a file that has no lines, such as `Place("slide 3", "第 3 张幻灯片")`."""

    en: str
    zh: str


def verbatim(new: str, _old: str) -> str:
    return new


class Guess(IntEnum):
    """How likely it is that two texts which the reader joined are one. No deletion, insertion or swap is made there."""

    DOUBTFUL = 0
    """As after a short line. Such an edit is no finding."""
    LIKELY = 1
    """As after a long line. Such an edit is reported."""


class Paragraph:
    """Prose that is read as one text, though markup or line ends may break it up in the document."""

    __slots__ = (
        "_starts",
        "escape",
        "guessed_joins",
        "is_writable",
        "label",
        "pieces",
        "place",
        "possible_names",
        "text",
    )

    def __init__(
        self,
        pieces: Iterable[Piece],
        place: Place | None = None,
        escape: Escape = verbatim,
        *,
        is_writable: bool = True,
        guessed_joins: Mapping[int, Guess] | None = None,
        possible_names: Sequence[Span] = (),
    ) -> None:
        self.pieces = tuple(piece for piece in pieces if piece.text)
        self.place, self.escape = place, escape
        self.is_writable = is_writable
        """Text that may be code or a name is checked, but its fixes are left to the user."""
        self.guessed_joins = guessed_joins or {}
        """By their offsets in `text`."""
        self.possible_names = possible_names
        """Spans of `text` that are not writable, since they may be part of a path."""
        self.text = "".join(piece.text for piece in self.pieces)
        self.label = ""
        """What numbers the paragraph and is no part of its prose: `3. ` or `## ` in Markdown, or Word's own 一、."""
        self._starts = (0, *accumulate(len(piece.text) for piece in self.pieces))

    def is_writable_at(self, edit: Edit) -> bool:
        return self.is_writable and not any(edit.start < end and start < edit.end for start, end in self.possible_names)

    def cut(self, start: int, end: int) -> Iterator[Piece]:
        """The pieces of `text[start:end]`."""
        index = bisect_right(self._starts, start) - 1
        while start < end and index < len(self.pieces):
            piece, skipped = self.pieces[index], start - self._starts[index]
            text = piece.text[skipped : skipped + end - start]
            yield Piece(text, None if piece.start is None else piece.start + skipped, piece.end)
            start, index = start + len(text), index + 1

    def spans(self, edit: Edit) -> list[Span] | None:
        """Where each character of `edit` stands in the document, or None if one of them is a stand-in.

        An insertion has one empty span. Where markup lies in the gap, it stays on the side of its own word.
        """
        if edit.start < edit.end:
            return self._spans(edit.start, edit.end)
        before = self._spans(edit.start - 1, edit.start) if edit.start else None
        after = self._spans(edit.start, edit.start + 1)
        if after and (not before or (edit.suffix and not edit.prefix)):
            return [(after[0][0], after[0][0])]
        return [(before[0][1], before[0][1])] if before else None

    def positions(self, edit: Edit) -> list[int] | None:
        """The starts of `spans`."""
        return [start for start, _ in spans] if (spans := self.spans(edit)) else None

    def changes(self, edit: Edit, document_text: str) -> list[Edit]:
        """The least edits of the document's text that make `edit`, so that markup and line ends stay where they are.

        Each replaces or deletes one character of prose, or is an insertion.
        """
        spans, old, new = self.spans(edit), edit.original, edit.replacement
        assert spans, "Only an edit that has a place in the document can be written."
        if not old:
            parts = [(spans[0], new)] if new else []
        elif len(old) == len(new):
            parts = [(span, right) for span, wrong, right in zip(spans, old, new, strict=True) if wrong != right]
        else:
            first, last, inserted = changed_span(old, new)
            gap = spans[first - 1][1] if first else spans[0][0]
            parts = [(span, "" if index else inserted) for index, span in enumerate(spans[first:last])]
            parts = parts or [((gap, gap), inserted)]
        bare = replace(edit, alternatives=(), prefix="", suffix="")
        near = (self._spans(edit.start, edit.start + 1) or self._spans(max(edit.start - 1, 0), edit.start) or spans)[0]
        return [
            replace(
                bare,
                start=start,
                end=end,
                original=document_text[start:end],
                replacement=self.escape(text, document_text[start:end] or document_text[slice(*near)]),
            )
            for (start, end), text in parts
        ]

    def _spans(self, start: int, end: int) -> list[Span] | None:
        found: list[Span] = []
        for text, first, last in self.cut(start, end):
            if first is None:
                return None
            found += [(first, last)] if last else [(at, at + 1) for at in range(first, first + len(text))]
        return found


class Link(NamedTuple):
    """A link to a heading."""

    page: str
    """What stands before the `#`. It is empty for a link within the document."""
    fragment: Paragraph


@dataclass(frozen=True)
class Document:
    text: str
    """A text file's own text. A reader of another kind of file makes one up, with a line for each paragraph."""
    paragraphs: Sequence[Paragraph]
    code: Sequence[Span] = ()
    """Where a silencing comment is only an example."""
    skipped: Sequence[str] = ()
    """A sentence on each part that may hold prose and can't be read, with the way out. The file's name goes before."""
    headings: Sequence[str] = ()
    """The text of those that get an anchor from it."""
    links: Sequence[Link] = ()
    ids: Collection[str] = ()
    """Anchors that the author named. A link to one stays as it is, though a heading with the same text changes."""
    structure: Sequence[Hashable] = ()
    """What the reader made of the markup, where an edit of the prose alone could change that."""
    reader: "Callable[[str], Document] | None" = field(default=None, compare=False)
    """Reads another text in the same format. Only text files have one."""

    @cached_property
    def prose_mask(self) -> bytes:
        """A byte for each character of the text: 1 in prose, and 0 elsewhere."""
        mask = bytearray(len(self.text))
        for paragraph in self.paragraphs:
            for text, start, end in paragraph.pieces:
                if start is not None:
                    end = end or start + len(text)
                    mask[start:end] = b"\1" * (end - start)
        return bytes(mask)


class Lines:
    """The lines of a text, numbered from 0."""

    def __init__(self, text: str) -> None:
        self.starts, self.ends = [0], []
        for found in LINE_END.finditer(text):
            self.ends.append(found.start())
            self.starts.append(found.end())
        self.ends.append(len(text))

    def number(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 0."""
        line = self.number(offset)
        return line, offset - self.starts[line]

    def spans(self) -> Iterator[Span]:
        return zip(self.starts, self.ends, strict=True)
