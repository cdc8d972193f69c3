"""A rule as a table of patterns. Such rules state the mainland's standards, so they leave traditional text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules.prose import is_prose
from spellgcn.text.han import HAN

NUMBER_START = r"(?<![A-Za-z\d._/#$-])(?<!\d[,:：])"
"""Before a number that is no part of a name, a code or a longer number."""
NUMBER = r"\d{1,12}+(?:,\d{3}){0,4}+(?:\.\d{1,8}+)?+"
MEASURE = (
    "(?:(?!所[示列])[个天岁人名位家种条块元倍成周遍趟回件张本只句步口户亩吨辆所间棵株米里斤克升秒次台套份片粒滴根颗头场座万亿度页层]"
    "|(?!部分|首先|对[于应比]|处理|支持|样本|包[括含]|排[序列]|架构)[丈尺寸碗杯瓶盒包袋箱篇部首项封幅架艘声圈顿枚朵支把双对批排匹勺处样秒毛]|年(?![级度段])|小时|分钟|星期|公[里斤分顷]|[千厘毫微纳][米克升秒瓦]|平方|立方|[美欧日港]元|摄氏度)"
)

_BEFORE = 16
_LONGEST_CELL = 30
_NEAR = 500


class Fault(NamedTuple):
    pattern: str
    """The finding is its group `at`, or else the whole match."""
    fix: str | Callable[[re.Match[str]], str] | None = None
    """A template as for `re.sub`, or a function. One that changes nothing makes no finding. None means no safe fix."""
    message: Message | None = None
    not_after: str = "(?!)"
    """A pattern for what, just before the match, makes it right."""
    when: Callable[[re.Match[str], Context], bool] | None = None


def finder(*faults: Fault) -> Callable[[Context], Iterator[Candidate]]:
    """Where two find the same place, the earlier wins."""
    compiled = [(one, re.compile(one.pattern, re.M), re.compile(f"(?:{one.not_after})\\Z", re.M)) for one in faults]

    def find(context: Context) -> Iterator[Candidate]:
        text, taken = context.text, set()
        for fault, pattern, excuse in compiled:
            for found in pattern.finditer(text):
                start, end = found.span("at" if "at" in pattern.groupindex else 0)
                if context.script != "simplified" or excuse.search(
                    text, max(found.start() - _BEFORE, 0), found.start()
                ):
                    continue
                if not is_among_chinese(context, *found.span()) or (fault.when and not fault.when(found, context)):
                    continue
                fix = found.expand(fault.fix) if isinstance(fault.fix, str) else fault.fix and fault.fix(found)
                if fix != text[start:end] and start not in taken:
                    taken.add(start)
                    yield context.candidate(start, end, fix, message=fault.message)

    return find


def is_among_chinese(context: Context, start: int, end: int) -> bool:
    """A table's cell such as 50Kg counts too, if there is Chinese around it."""
    text, offset = context.text, context.offset
    if len(text) <= _LONGEST_CELL and not HAN.search(text) and not re.search("[A-Za-z]{2,} |[=_{(]", text):
        return HAN.search(context.document.text, max(offset - _NEAR, 0), offset + _NEAR) is not None
    return is_prose(text, start, end)


def value(number: str) -> float:
    """Of a match of `NUMBER`."""
    return float(number.replace(",", ""))
