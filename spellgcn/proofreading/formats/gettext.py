"""The translations in a gettext catalogue, and not its originals, comments or header."""

import re

from spellgcn.proofreading.document import Document, Paragraph
from spellgcn.proofreading.formats.strings import backslashed, read_string, unbackslashed

_STRING = re.compile(r'"((?:[^"\\\r\n]++|\\.)*+)"')
_FIELD = re.compile(rf"(?<![^\r\n])[ \t]*(?P<name>msg[a-z_]+)(?:\[\d+\])?(?:\s*+{_STRING.pattern})++")


def read_gettext(text: str) -> Document:
    paragraphs: list[Paragraph] = []
    is_header, previous = False, ""
    for field in _FIELD.finditer(text):
        spans = [string.span(1) for string in _STRING.finditer(text, *field.span())]
        if field["name"] == "msgid":
            is_header = previous != "msgctxt" and all(start == end for start, end in spans)
        elif field["name"] == "msgstr" and not is_header:
            pieces = (piece for span in spans for piece in unbackslashed(text, *span))
            paragraphs += read_string(Paragraph(pieces, escape=backslashed))
        previous = field["name"]
    return Document(text, paragraphs)
