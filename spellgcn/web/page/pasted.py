"""The format of a text that came with no file, when the user has not chosen one."""

import re
from dataclasses import replace

from spellgcn.proofreading.document import Document, Paragraph, Piece
from spellgcn.proofreading.formats.base import TextFormat
from spellgcn.proofreading.formats.markdown import read_markdown
from spellgcn.proofreading.formats.plain import read_plain
from spellgcn.text.han import HAN

_MARKDOWN = re.compile(
    r"""
    `[^`\n]+` | ^[ \t]*(```|~~~) | \$\$                     # Code and maths
    | \[[^\]\n]*\]\([^)\n]*\) | ^\[[^\]\n]+\]:[ ]           # Links
    | <!-- | </[a-zA-Z][\w.-]*> | <[a-zA-Z][\w.-]*(\s+[\w:@-]+=[^<>]*)?\s*/?>   # Tags, unlike a<b
    | \{[{%] | \A(---|\+\+\+)\n | ^\#{1,6}[ ]               # Templates, front matter and headings
    | ^([ ]{4}|\t)[ \t]*[!-~]{2}[ -~]*[=;{(]                # Indented code
    """,
    re.MULTILINE | re.VERBOSE,
)
_INDENTED = re.compile(r"^(?: {4}|\t)[ \t]*([^\n]+)", re.MULTILINE)
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_SIGN_OF_CODE = re.compile(r"""[=;{}`"']|^(#|//|/\*|--|\$)""")


def pasted_format(text: str) -> TextFormat:
    """Markdown if the text has signs of something to leave alone, and otherwise plain text."""
    if _MARKDOWN.search(text):
        return TextFormat(name="Markdown", suffixes=(), read=_read_markdown_with_indents)
    return TextFormat(name="plain text", suffixes=(), read=read_plain)


def _read_markdown_with_indents(text: str) -> Document:
    """Chinese writers indent their paragraphs, which Markdown would take for code."""
    document, is_code = read_markdown(text), bytearray(len(text))
    for start, end in document.code:
        is_code[start:end] = b"\1" * (end - start)
    for fenced in _FENCED.finditer(text):
        is_code[fenced.start() : fenced.end()] = bytes(len(fenced[0]))
    indented = [
        Paragraph([Piece(line[1], line.start(1))])
        for line in _INDENTED.finditer(text)
        if all(is_code[line.start(1) : line.end()]) and _is_prose(line[1])
    ]
    return replace(document, paragraphs=sorted([*document.paragraphs, *indented], key=_start))


def _is_prose(line: str) -> bool:
    return bool(HAN.search(line)) and (not line[0].isascii() or not _SIGN_OF_CODE.search(line))


def _start(paragraph: Paragraph) -> int:
    return next((piece.start for piece in paragraph.pieces if piece.start is not None), 0)
