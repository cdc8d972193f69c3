"""Points inside a paragraph whose numbers skip or repeat: 一是…二是…四是, or （1）…（3）."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.runs import breaks
from spellgcn.correction.rules.series import Item, lines

_POINT = re.compile(
    r"(?<![^\s。；：，！？;:])(?:(?P<point>[一二三四五六七八九十])[是要]|第(?P<ordinal>[一二三四五六七八九十])[，、]"
    r"|[（(](?P<enclosed>\d\d?|[一二三四五六七八九十])[）)]|(?P<circled>[①-⑳]))(?![、，。；（(①-⑳~～—至和-]|$)"
)


def find(context: Context) -> Iterator[Candidate]:
    """Points in words often run on over several paragraphs. The others are judged within theirs."""
    in_words: list[Item] = []
    for line in lines(context):
        matches = _POINT.finditer(line.text)
        points = [item for found in matches if (item := line.item(found, found.lastgroup or ""))]
        in_words += (one for one in points if one.style.after in ("是", "要", "，", "、"))
        signs = [one for one in points if one.style.after in ("", "）") and one.start >= line.own_start]
        # A line that begins with an item may go on to cite others.
        if signs and signs[0].number == 1:
            yield from breaks(context, signs)
    yield from breaks(context, map(_in_one_style, in_words))


def _in_one_style(item: Item) -> Item:
    """第一、 and 第二， are one list, and so are 一是 and 二要."""
    return item._replace(style=item.style._replace(heading="", after="，" if item.style.before else "是"))


RULE = Rule(
    "numbering/inline",
    find,
    Message("the numbers of these points skip or repeat", "段内序号跳号或重复"),
    standard="CY/T 266",
    reads_document=True,
    mends={
        text: text
        for text in (
            "原因有三：一是缺人，二是缺钱，四是缺时间。",
            "第一，要认真。\n第二，要细致。\n第二，要及时。",
            "材料包括：（1）申请表；（2）身份证；（4）照片。",
            "步骤如下：①洗菜；②切菜；②下锅。",
        )
    },
    leaves=(
        "一是缺人，二是缺钱。\n三是缺时间。一是多招人，二是多筹钱。",
        "第一、要认真。第二，要细致。第三，要及时。第四、要总结。",
        "由式（1）和式（3）可得。",
        "正确的是：①③④。",
    ),
)
