"""Whether a mark stands in Chinese prose, and not in code, a table, a reference or a Latin sentence."""

import re
from collections.abc import Iterable, Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.text.han import HAN

HAN_RANGE = HAN.pattern[1:-1]
OPENERS, CLOSERS = "“「『（《〈【", "”」』）》〉】"
LEFT, RIGHT = f"[{HAN_RANGE}{CLOSERS}]", f"[{HAN_RANGE}{OPENERS}]"
"""What stands before a mark in Chinese prose, and after one."""
FULL_WIDTH = str.maketrans(",;:?!.()", "，；：？！。（）")

_NEAR = 60
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_CODE = re.compile(r"""[{}\\]|[\w\]] ?[=!<>+-]?= ?[\w"'\[(-]|["'] ?[:,] ?["'\[\d]|\[[A-Z]{1,2}(?:/OL)?\]""")
"""Braces, an assignment, a list of strings, or the [M] of a reference, in which GB/T 7714 wants half-width marks."""
_CODE_SPAN = re.compile(r"`[^`]*`|[A-Za-z_]\w*+\([^()]*\)|\[[^\[\]]*\](?![(\[])|<[^<>]*>", re.ASCII)
_CALL = re.compile(r"[a-z_0-9]\(")
_PROSE_MARK = re.compile(r"[，。；：！？、]|[.!?]\s*$")
_LONGEST_CELL = 5


def in_prose(context: Context, changes: Iterable[tuple[int, int, str]]) -> Iterator[Candidate]:
    """The candidates for those of `changes`, each a start, an end and a replacement, that stand in prose."""
    return (context.candidate(start, end, new) for start, end, new in changes if is_prose(context.text, start, end))


def is_prose(text: str, start: int, end: int) -> bool:
    """Only what is near on the line counts, so that the answer is the same in any slice of a text."""
    before = text[max(start - _NEAR, 0) : start].rpartition("\n")[2]
    near = before + text[start : end + _NEAR].partition("\n")[0]
    if len(HAN.findall(near)) <= 1.5 * len(_LATIN_WORD.findall(near)) or _CODE.search(near) or _is_row(near):
        return False
    return not any(found.start() <= len(before) < found.end() for found in _code_spans(near))


def _code_spans(near: str) -> list[re.Match[str]]:
    """API(应用程序接口) is a gloss, and f(参数) is a call."""
    return [found for found in _CODE_SPAN.finditer(near) if found[0][0] in "`[<" or _CALL.search(found[0])]


def _is_row(line: str) -> bool:
    """Of comma-separated values."""
    cells = re.split("[,;]", line.strip())
    if len(cells) < 2 or _PROSE_MARK.search(line):
        return False
    return all(len(cell) <= _LONGEST_CELL for cell in cells) or any(cell and not HAN.search(cell) for cell in cells)
