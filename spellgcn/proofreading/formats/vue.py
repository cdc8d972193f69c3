"""A Vue component: the text of its template, and its scripts as source code."""

import re
from collections.abc import Hashable

from spellgcn.proofreading.document import Document, Paragraph, Piece
from spellgcn.proofreading.formats.code import read_code
from spellgcn.proofreading.formats.html import read_html
from spellgcn.proofreading.formats.pieces import in_order, nested

_SCRIPT = re.compile(r"<script\b[^<>]*>(.*?)(?:</script|\Z)", re.DOTALL)


def read_vue(text: str, *, strings: bool = False) -> Document:
    page = read_html(text)
    paragraphs = list(page.paragraphs)
    structure: list[Hashable] = []
    for found in _SCRIPT.finditer(text):
        script, source = (
            read_code(found[1], "typescript", strings=strings),
            Paragraph([Piece(found[1], found.start(1))]),
        )
        paragraphs += (nested(one, source) for one in script.paragraphs)
        structure += script.structure
    return Document(text, in_order(paragraphs), skipped=page.skipped, structure=structure)
