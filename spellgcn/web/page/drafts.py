"""The text in the page's editor, read as a document."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from pydantic import BaseModel

from spellgcn.proofreading.checker import read_document
from spellgcn.proofreading.document import OPAQUE, Document, Lines, Piece, Span
from spellgcn.proofreading.formats.pieces import join_lines
from spellgcn.web.marking import utf16_offsets

_MARKDOWN = re.compile(r"`|~~~|\]\(|\]:|\$\$|<[!/a-zA-Z]|\{[{%]|\A(---|\+\+\+)\n|^#{1,6} |^( {4}|\t)\s*[!-~]{2}", re.M)
"""Signs of something to leave alone. Without them, an indented line is a paragraph and not code."""
_RUN = re.compile(rb"\x00+|\x01+")


class Draft(BaseModel):
    text: str
    name: str = ""
    """Of the file that the text came from. It is empty for text that was typed or pasted."""
    fixed: list[Span] | None = None
    """Only for a file that is not text, whose paragraphs are a line each: the parts that are not prose."""

    def read(self) -> Document:
        text = self.text
        if self.fixed is None:
            return read_document(text, self.name or ("draft.md" if _MARKDOWN.search(text) else "draft.txt"))
        units, is_fixed, done = utf16_offsets(text), bytearray(len(text)), 0
        for span in sorted(self.fixed):
            start, end = (min(max(bisect_left(units, unit), done), len(text)) for unit in span)
            is_fixed[start:end], done = b"\1" * (end - start), max(start, end)
        return Document(text, [join_lines([list(_pieces(text, is_fixed, line))]) for line in Lines(text).spans()])


def fixed_spans(document: Document) -> list[Span]:
    """What `Draft.fixed` starts as."""
    text, units = document.text, utf16_offsets(document.text)
    is_fixed = bytearray(char != "\n" for char in text)
    for paragraph in document.paragraphs:
        for prose, start, _ in paragraph.pieces:
            if start is not None:
                is_fixed[start : start + len(prose)] = bytes(len(prose))
    return [(units[run.start()], units[run.end()]) for run in _RUN.finditer(is_fixed) if run[0][0]]


def _pieces(text: str, is_fixed: bytearray, line: Span) -> Iterator[Piece]:
    for run in _RUN.finditer(is_fixed, *line):
        part = text[run.start() : run.end()]
        yield Piece(part if part.isspace() else OPAQUE) if run[0][0] else Piece(part, run.start())
