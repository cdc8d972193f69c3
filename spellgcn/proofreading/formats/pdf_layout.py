"""A PDF page holds lines, from whose places its paragraphs have to be guessed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from spellgcn.proofreading.document import OPAQUE

_VARIANT_FORMS = re.compile("[\u2f00-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")
"""A font has one shape for 一 and for the radical U+2F00, and a PDF often names the wrong one."""
_ENDS_SENTENCE = re.compile("[。！？.!?：:；;][”’」』）)]*$")
_BULLETS = "•●■◆◦▪"
_NEARBY_LINES = 4
_CONTEXT = 40


class PrintedLine(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


@dataclass
class Block:
    """A paragraph, or its share of one column."""

    page: int
    text: str
    is_cut: bool
    """It stops at the margin, in the middle of a sentence."""
    ends_column: bool
    before: str = ""
    after: str = ""
    """Some of the same paragraph's text in the last and the next column."""


def read_blocks(pages: Sequence[Sequence[PrintedLine]]) -> list[Block]:
    by_page = [list(_blocks(number, lines)) for number, lines in enumerate(pages, start=1)]
    edges = [(blocks[0], blocks[-1]) for blocks in by_page if blocks]
    n_pages = Counter(text for pair in edges for text in {_without_numbers(block) for block in pair})
    running = {id(block) for pair in edges for block in pair if n_pages[_without_numbers(block)] > 1}
    blocks = [block for page in by_page for block in page]
    for first, second in pairwise(block for block in blocks if id(block) not in running):
        if first.is_cut and (first.ends_column or second.page == first.page + 1):
            first.after, second.before = second.text[:_CONTEXT] + OPAQUE, OPAQUE + first.text[-_CONTEXT:]
    return blocks


def _without_numbers(block: Block) -> str:
    """What a running header or footer has on every page."""
    return re.sub(r"[\d\s]", "", block.text)


def _blocks(page: int, lines: Sequence[PrintedLine]) -> Iterator[Block]:
    text = ""
    for index, line in enumerate(lines):
        words = _VARIANT_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), line.text)
        text += " " * bool(text and (text[-1] + words[0]).isascii()) + words
        is_full = _is_full(line, lines[max(index - _NEARBY_LINES, 0) : index + _NEARBY_LINES + 1])
        following = lines[index + 1] if index + 1 < len(lines) else None
        if not (is_full and following and _continues(line, following)):
            is_cut = is_full and not _ENDS_SENTENCE.search(words)
            ends_column = following is not None and following.bottom > line.bottom and following.left > line.right
            yield Block(page, text, is_cut, ends_column, after=OPAQUE * is_cut)
            text = ""


def _is_full(line: PrintedLine, nearby: Sequence[PrintedLine]) -> bool:
    """Whether the line was wrapped: it is long, and reaches as far as those around it in its column."""
    margin = max((one.right for one in nearby if one.left < line.right and line.left < one.right), default=line.right)
    return line.right - line.left > 7 * line.height and line.right > margin - 2 * line.height


def _continues(line: PrintedLine, following: PrintedLine) -> bool:
    is_below = 0 < line.bottom - following.bottom < 2.5 * line.height and following.left < line.right
    is_alike = 0.7 < following.height / max(line.height, 1) < 1.4
    is_new = following.left > line.left + line.height / 2 and _ENDS_SENTENCE.search(line.text)
    return is_below and is_alike and not is_new and following.text[0] not in _BULLETS
