"""Quotation marks and brackets: half-width ones around Chinese, and those that lack their other half."""

import re
from collections.abc import Iterator

from spellgcn.correction.finders.marks import FULL_WIDTH
from spellgcn.correction.finders.prose import CLOSERS, HAN_RANGE, OPENERS, is_prose
from spellgcn.correction.finders.scene import Scene
from spellgcn.correction.result import Edit
from spellgcn.text.han import HAN

_OPENER_OF = dict(zip(CLOSERS, OPENERS, strict=True))
_MARK = re.compile(f"[{OPENERS}{CLOSERS}()]")
_FARTHEST = 1000
"""Between the halves of a pair, which may stand in two paragraphs."""
_ITEM = re.compile(
    r"(?:^|[\s，。；：、,;:])(?:[0-9０-９.]{1,5}|[A-Za-z]|[ivx]{1,4}|[一二三四五六七八九十]{1,3})\Z|[:：;；^-]\Z"
)
"""What stands before the lone bracket of a list's item or a smiley."""
_INTERVAL = re.compile(r"[\[(（] ?[-+\w.∞]+ ?[,，] ?[-+\w.∞]+ ?[\])）]", re.ASCII)
_BRACKETS = re.compile(r"[(（][^()（）\n]{1,200}+[)）]")
_CHINESE = f"{HAN_RANGE}{OPENERS}{CLOSERS}，。、；：！？…—"
_STRAIGHT = re.compile(r'"[^"\n]*+"|"')
_CHINESE_SIDE = re.compile(f"[{_CHINESE}\r\n]?")


def find(scene: Scene) -> Iterator[Edit]:
    text = scene.text
    for start, end, marks in (*_half_width(text), *_straight_quotes(text, scene.script == "traditional")):
        if is_prose(text, start, start + 1) and is_prose(text, end - 1, end):
            changed = ((at, mark) for at, mark in zip((start, end - 1), marks, strict=True) if text[at] != mark)
            yield from (scene.ruled(at, at + 1, mark, "punctuation") for at, mark in changed)
    for at in _lone_marks(scene):
        if is_prose(text, at, at + 1):
            yield scene.ruled(at, at + 1, text[at], "punctuation")


def _half_width(text: str) -> Iterator[tuple[int, int, str]]:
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


def _lone_marks(scene: Scene) -> list[int]:
    """Those that have no other half in the text, nor in the paragraphs around it."""
    lone, whole = _unpaired(scene.source), scene.whole.text
    if not lone or len(whole) == len(scene.source) or (offset := whole.find(scene.source)) < 0:
        return lone
    first = max(offset - _FARTHEST, 0)
    still_lone = set(_unpaired(whole[first : offset + len(scene.source) + _FARTHEST]))
    return [at for at in lone if offset - first + at in still_lone]


def _unpaired(text: str) -> list[int]:
    text = _INTERVAL.sub(lambda found: " " * len(found[0]), text)
    lone: list[int] = []
    waiting: dict[str, list[int]] = {opener: [] for opener in OPENERS}
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0].translate(FULL_WIDTH)
        opened, before = waiting[_OPENER_OF.get(mark, mark)], text[max(at - 8, 0) : at]
        if mark in OPENERS:
            # A quotation of several paragraphs opens each of them, and closes only the last.
            if mark in "“「" and opened and before.rstrip(" \t\u3000").endswith(("\n", "\r")):
                opened.pop()
            opened.append(at)
        elif opened and at - opened[-1] <= _FARTHEST:
            opened.pop()
        elif mark != "）" or not _ITEM.search(before):
            lone.append(at)
    lone += (at for opened in waiting.values() for at in opened)
    return sorted(at for at in lone if not text[at].isascii() or _is_in_chinese(text, at))


def _is_in_chinese(text: str, at: int) -> bool:
    return len(HAN.findall(text, max(at - 1, 0), at + 2)) == 2
