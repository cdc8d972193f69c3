"""Plain text, which may be hard-wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from spellgcn.proofreading.document import Document, Lines, Piece
from spellgcn.proofreading.formats.pieces import SENTENCE_MARK, join_lines, rough_width, stripped

_FULL_SHARE = 0.7
"""A line this near to the longest of its block was broken for want of room."""
_LEAST_BARE_WIDTH = 30
"""In columns. Shorter lines with no punctuation around are the items of a list."""
_SENTENCE_END = re.compile("[。！？!?…：:；;][”’」』）)\"']*$")
_ITEM = re.compile(r"[-*+•·#>]|\d+[.、)）]\D|[(（]?[一二三四五六七八九十]+[、)）]|第\w{1,5}[章节節条條]\s")


def read_plain(text: str) -> Document:
    return Document(text, [join_lines([line] for line in group) for group in paragraph_lines(text)])


def paragraph_lines(text: str) -> Iterator[list[Piece]]:
    """The lines of each paragraph, without the spaces around them."""
    lines = [Piece(text[start:end], start) for start, end in Lines(text).spans()]
    blocks = (list(block) for filled, block in groupby(lines, lambda line: bool(line.text.strip())) if filled)
    return (group for block in blocks for group in wrapped(block))


def wrapped(block: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Group the lines of a block that run on. A title, a list item and an indented line each start afresh."""
    widest = max(rough_width(line.text) for line in block)
    is_prose = any(SENTENCE_MARK.search(line.text) for line in block)
    group: list[Piece] = []
    for line, following in zip(block, [*block[1:], None], strict=True):
        group.append(stripped(line.text, line.start or 0))
        width = rough_width(line.text)
        is_cut = "，" in line.text or (width >= _FULL_SHARE * widest and (is_prose or width >= _LEAST_BARE_WIDTH))
        if (
            following is None
            or not is_cut
            or _SENTENCE_END.search(group[-1].text[-8:])
            or _starts_afresh(line, following)
        ):
            yield group
            group = []


def _starts_afresh(line: Piece, following: Piece) -> bool:
    if _ITEM.match(following.text.lstrip()) or "\t" in following.text.strip():
        return True
    return _indent(following.text) > _indent(line.text) and not _ITEM.match(line.text.lstrip())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
