"""Figures and tables whose numbers skip or repeat."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.captions import captions
from spellgcn.correction.rules.runs import breaks
from spellgcn.correction.rules.series import Item

_SAME_ONE = re.compile(r" ?[（(]?[a-h][）) ]|.{0,60}?[（(][续續]|\s*[续續]")
"""A part of a figure, or the rest of a table."""


def _first_captions(context: Context) -> Iterator[Item]:
    """A picture may have its number in its own text, and again on the line below."""
    picture = None
    for line, found, item in captions(context):
        if (item.style, item.number) != picture and not _SAME_ONE.match(line.text, found.end()):
            yield item
        picture = (item.style, item.number) if "\ufffc" in line.text or "](" in line.text else None


def find(context: Context) -> Iterator[Candidate]:
    """Figures and tables are counted apart, as neither list stands inside the other."""
    by_style: dict[object, list[Item]] = {}
    for item in _first_captions(context):
        by_style.setdefault(item.style, []).append(item)
    for found in by_style.values():
        yield from breaks(context, found, may_restart=False)


RULE = Rule(
    "numbering/caption",
    find,
    Message("the numbers of figures or tables skip or repeat", "图表序号跳号或重复"),
    standard="GB/T 7713",
    reads_document=True,
    mends={
        text: text
        for text in (
            "图1 总体结构\n正文从略。\n图3 处理流程",
            "表2-1 样本\n表2-2 结果\n图2-1 趋势\n表2-2 对比",
            "表 1：样本\n正文从略。\n表 1：结果",
        )
    },
    leaves=(
        "图1 总体结构\n表1 样本\n图2 处理流程\n图1显示了总体结构。",
        "表1 样本\n表1 样本（续）\n表2 结果",
        "图1-1 结构\n图1-2 流程\n图2-1 趋势",
    ),
)
