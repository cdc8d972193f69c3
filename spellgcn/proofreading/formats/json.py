"""The values of JSON, and not its keys. Comments, trailing commas and JSON Lines pass.

The standard parser gives no positions, so the strings are found by their tokens.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spellgcn.proofreading.document import Document, Lines, Paragraph
from spellgcn.proofreading.formats.base import MOST_DEPTH, too_deep
from spellgcn.proofreading.formats.strings import backslashed, may_hold_chinese, read_string, unbackslashed

_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)(?P<colon>(?:\s|/\*[^*]*\*/)*+:)?"""
    r"|//[^\r\n]*|/\*.*?(?:\*/|\Z)|[{}\[\],]",
    re.DOTALL,
)


class Value(NamedTuple):
    path: tuple[str | int, ...]
    """The keys, as they are written, and the indices that lead to it."""
    start: int
    end: int
    """Inside its quotes."""


def read_json(text: str) -> Document:
    paragraphs: list[Paragraph] = []
    for _, start, end in string_values(text) if may_hold_chinese(text) else ():
        if may_hold_chinese(text[start:end]):
            paragraphs += read_string(Paragraph(unbackslashed(text, start, end), None, backslashed))
    return Document(text, paragraphs)


def string_values(text: str) -> Iterator[Value]:
    path: list[str | int] = []
    for token in _TOKEN.finditer(text):
        if token["colon"] and path:
            path[-1] = token["string"][1:-1]
        elif token["string"] and not token["colon"]:
            yield Value(tuple(path), token.start() + 1, token.end() - 1)
        elif token[0] in ("{", "["):
            path.append("" if token[0] == "{" else 0)
            if len(path) > MOST_DEPTH:
                raise too_deep(Lines(text).number(token.start()) + 1)
        elif token[0] in ("}", "]") and path:
            path.pop()
        elif token[0] == "," and path and isinstance(path[-1], int):
            path[-1] += 1
