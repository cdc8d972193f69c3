"""Quotation marks and brackets that lack their other half."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import CLOSERS, FULL_WIDTH, OPENERS, in_prose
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


def find(context: Context) -> Iterator[Candidate]:
    return in_prose(context, ((at, at + 1, context.text[at]) for at in _unpaired(context.text)))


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


RULE = Rule(
    "punctuation/unpaired",
    find,
    Message("this mark lacks its other half", "标点没有配对"),
    reads_document=True,
    standard="GB/T 15834",
    mends={"我读过《红楼梦，很喜欢。": "我读过《红楼梦，很喜欢。"},
    leaves=("他说：“第一段。\n“第二段。”",),
)
