"""The text in the page's editor, read as a document."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from spellgcn.proofreading.checker import read_document
from spellgcn.proofreading.document import OPAQUE, Document, Lines, Paragraph, Piece, Span
from spellgcn.proofreading.formats.pieces import join_lines
from spellgcn.text.han import HAN
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.pasted import pasted_format

_RUN = re.compile(rb"\x00+|\x01+")


class Draft(BaseModel):
    text: str
    name: str = ""
    """Of the file that the text came from. It is empty for text that was typed or pasted."""
    fixed: list[Span] | None = None
    """Only for a file that is not text, whose paragraphs are a line each: the parts that are not prose."""
    beyond: list[tuple[int, str, str]] = []
    """A line of such a file, and the text before and after it where it runs over a page's end."""
    labels: list[tuple[int, str]] = []
    """A line of such a file, and the number that the file puts before it."""
    locked: list[int] = []
    """Its lines that must not be written, such as a cell that a formula reads."""

    def read(self) -> Document:
        text = self.text
        if self.fixed is None:
            return read_document(text, self.name) if self.name else pasted_format(text).document(text, "")
        is_fixed = _flags(text, self.fixed)
        lines = [list(_pieces(text, is_fixed, line)) for line in Lines(text).spans()]
        for number, before, after in self.beyond:
            if 0 <= number < len(lines):
                lines[number] = [Piece(before), *lines[number], Piece(after)]
        labels, locked = dict(self.labels), set(self.locked)
        paragraphs = [join_lines([pieces], is_writable=number not in locked) for number, pieces in enumerate(lines)]
        for number, paragraph in enumerate(paragraphs):
            paragraph.label = labels.get(number, "")
        return Document(text, paragraphs)


def fixed_spans(document: Document) -> list[Span]:
    """What `Draft.fixed` starts as."""
    text, units = document.text, utf16_offsets(document.text)
    is_fixed = bytearray(char != "\n" for char in text)
    for paragraph in document.paragraphs:
        for prose, start, _ in paragraph.pieces:
            if start is not None:
                is_fixed[start : start + len(prose)] = bytes(len(prose))
    return [(units[run.start()], units[run.end()]) for run in _RUN.finditer(is_fixed) if run[0][0]]


def editable_spans(text: str, fixed: Iterable[Span]) -> list[Span]:
    """What lies between the line ends and the `fixed` parts of a text, in code points. Some spans are empty."""
    units = utf16_offsets(text)
    cuts = [(bisect_left(units, start), bisect_left(units, end)) for start, end in fixed]
    cuts = sorted([*cuts, *(found.span() for found in re.finditer("\n", text))])
    return list(zip([0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)], strict=True))


def page_ends(document: Document) -> list[tuple[int, str, str]]:
    """What `Draft.beyond` is. Without it, a word that a page's end splits would look like two errors."""
    found = []
    for number, paragraph in by_line(document).items():
        ends = paragraph.pieces[0], paragraph.pieces[-1]
        before, after = (text * (start is None and bool(HAN.search(text))) for text, start, _ in ends)
        found += [(number, before, after)] if before or after else []
    return found


def by_line(document: Document) -> dict[int, Paragraph]:
    lines = Lines(document.text)
    return {
        lines.number(piece.start): paragraph
        for paragraph in document.paragraphs
        for piece in paragraph.pieces
        if piece.start is not None
    }


def _flags(text: str, spans: Iterable[Span]) -> bytearray:
    units, flags, done = utf16_offsets(text), bytearray(len(text)), 0
    for span in sorted(spans):
        start, end = (min(max(bisect_left(units, unit), done), len(text)) for unit in span)
        flags[start:end], done = b"\1" * (end - start), max(start, end)
    return flags


def _pieces(text: str, is_fixed: bytearray, line: Span) -> Iterator[Piece]:
    for run in _RUN.finditer(is_fixed, *line):
        part = text[run.start() : run.end()]
        yield Piece(part if part.isspace() else OPAQUE) if run[0][0] else Piece(part, run.start())
