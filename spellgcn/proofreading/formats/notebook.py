"""The Markdown cells of a Jupyter notebook."""

import json
from collections import defaultdict
from collections.abc import Hashable

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document, Link, Paragraph, Piece, Place, Span
from spellgcn.proofreading.formats.base import ReadError
from spellgcn.proofreading.formats.json import string_values
from spellgcn.proofreading.formats.markdown import read_markdown
from spellgcn.proofreading.formats.pieces import nested
from spellgcn.proofreading.formats.strings import backslashed, unbackslashed


def read_notebook(text: str) -> Document:
    cells = _markdown_cells(text)
    try:
        json.loads(text or "{}")
    except json.JSONDecodeError as error:
        raise ReadError(
            tr(":{line}: this is not valid JSON ({cause}). ", line=error.lineno, cause=error.msg)
            + way_out(tr("Mend it, or exclude it."), tr("Mend it."))
        ) from error
    paragraphs: list[Paragraph] = []
    headings: list[str] = []
    links: list[Link] = []
    code: list[Span] = []
    ids: set[str] = set()
    structure: list[Hashable] = []
    for number, pieces in cells.items():
        cell = Paragraph(pieces, Place(f"cell {number}", f"第 {number} 个单元格"), backslashed)
        try:
            inner = read_markdown(cell.text)
        except ReadError as error:
            raise ReadError(tr(", cell {number}{error}", number=number, error=error)) from error
        paragraphs += (nested(paragraph, cell) for paragraph in inner.paragraphs)
        headings += inner.headings
        structure += inner.structure
        ids.update(inner.ids)
        links += (Link(page, nested(fragment, cell)) for page, fragment in inner.links)
        parts = (piece for span in inner.code for piece in cell.cut(*span))
        code += ((start, end or start + len(part)) for part, start, end in parts if start is not None)
    return Document(text, paragraphs, code, headings=headings, links=links, ids=ids, structure=structure)


def _markdown_cells(text: str) -> dict[int, list[Piece]]:
    """By number, from 1. The source is one string, or a list of lines."""
    sources, is_markdown = defaultdict(list), set()
    for path, start, end in string_values(text):
        match path:
            case ("cells", int(index), "source", *_) | ("worksheets", 0, "cells", int(index), "source", *_):
                sources[index].append((start, end))
            case ("cells", int(index), "cell_type") | ("worksheets", 0, "cells", int(index), "cell_type"):
                is_markdown |= {index} if text[start:end] == "markdown" else set()
    return {
        index + 1: [piece for span in sources[index] for piece in unbackslashed(text, *span)]
        for index in sorted(is_markdown)
    }
