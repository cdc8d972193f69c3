"""Half-width marks, brackets and quotation marks in Chinese prose."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import CLOSERS, FULL_WIDTH, HAN_RANGE, LEFT, OPENERS, RIGHT, in_prose, is_prose
from spellgcn.text.han import HAN

_END = f"(?:[ \t\u3000]*+(?:[\r\n]|\\Z)|[{CLOSERS}])"
_PAUSE = re.compile(
    rf"(?<={LEFT}) ?(?:[,;:]|[?!？！]{{1,3}}+)(?: ?(?={RIGHT})|(?={_END}))"
    rf"|(?<={LEFT})(?:, ?(?=[A-Za-z0-9\ufffc])|: ?(?=[0-9\ufffc]))"
    rf"|(?<=[A-Za-z0-9%)\ufffc])(?:, ?|[;?])(?={RIGHT})"  # Not println! 宏, nor use std::env; 之后.
)
_STOP = re.compile(rf"(?<=[{HAN_RANGE}]{LEFT})\.(?:(?={_END})|( ?)(?={RIGHT}))")
_NUMBERING = re.compile(r"(?:^|[\s，。；：])[第附录錄章一二三四五六七八九十]+\Z")
_HALF_WIDTH_COMMA = re.compile(f"[{HAN_RANGE}], ?[{HAN_RANGE}]")
_BRACKETS = re.compile(r"[(（][^()（）\n]{1,200}+[)）]")
_STRAIGHT = re.compile(r'"[^"\n]*+"|"')
_CHINESE_SIDE = re.compile(f"[{HAN_RANGE}{OPENERS}{CLOSERS}，。、；：！？…—\r\n]?")
_NEAR = 60


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    yield from in_prose(context, _pauses(text))
    for start, end, marks in (*_brackets(text), *_straight_quotes(text, context.script == "traditional")):
        if is_prose(text, start, start + 1) and is_prose(text, end - 1, end):
            changed = zip((start, end - 1), marks, strict=True)
            yield from (context.candidate(at, at + 1, mark) for at, mark in changed if text[at] != mark)


def _pauses(text: str) -> Iterator[tuple[int, int, str]]:
    for found in _PAUSE.finditer(text):
        is_named = found[0][0] == found[0][-1] == " "  # As in 输入 ? 获取帮助.
        if any(mark in found[0] for mark in ",;:?!") and not is_named:
            yield *found.span(), found[0].strip().translate(FULL_WIDTH)
    yield from ((*found.span(), "。") for found in _STOP.finditer(text) if _ends_sentence(found, text))


def _ends_sentence(found: re.Match[str], text: str) -> bool:
    """A dot between characters also joins a name (约翰.史密斯). It is a stop only among half-width commas."""
    before = text[max(found.start() - _NEAR, 0) : found.start()].rpartition("\n")[2]
    if _NUMBERING.search(before):
        return False
    near = before + text[found.start() : found.end() + _NEAR].partition("\n")[0]
    return found[1] is None or ("。" not in near and "，" not in near and bool(_HALF_WIDTH_COMMA.search(near)))


def _brackets(text: str) -> Iterator[tuple[int, int, str]]:
    for found in _BRACKETS.finditer(text):
        is_mixed = found[0][0].isascii() != found[0][-1].isascii()
        if (is_mixed or HAN.search(found[0])) and not text.endswith("]", 0, found.start()):
            yield *found.span(), "（）"


def _straight_quotes(text: str, is_traditional: bool) -> Iterator[tuple[int, int, str]]:
    """A line with an odd number of them is left, as there is no telling which go together."""
    for line in re.finditer(r"[^\r\n]+", text) if '"' in text else ():
        for found in _STRAIGHT.finditer(text, *line.span()) if line[0].count('"') % 2 == 0 else ():
            start, end = found.span()
            sides = text[max(start - 1, line.start()) : start], text[end : min(end + 1, line.end())]
            if HAN.search(found[0]) and any(sides) and all(map(_CHINESE_SIDE.fullmatch, sides)):
                yield start, end, "「」" if is_traditional else "“”"


RULE = Rule(
    "punctuation/half-width",
    find,
    Message("half-width mark in Chinese prose", "中文里应用全角标点"),
    standard="GB/T 15834",
    mends={'他说"你好"，用了API(接口）.': "他说“你好”，用了API（接口）。"},
    leaves=("版本1.2.3的函数f(a,b)在12:30发布，见README.md。",),
)
