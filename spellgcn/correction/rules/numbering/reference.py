"""A reference to a figure or a table that the document lacks."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.captions import LABEL, captions
from spellgcn.correction.rules.prose import HAN_RANGE
from spellgcn.text.numerals import read_number

_REFERENCE = re.compile(
    rf"(?:(?<![{HAN_RANGE}])|(?<=[如见見从從由在和与與及至到据據照于於考看阅閱是为為用按合将將把对對])){LABEL}"
    rf"(?![\d.]?\d|(?<=\d) ?(?:[%％月日个人名位家件项篇]|[万亿]))"
)
_AFTER_CHINESE = re.compile("所示|[中），。；、和与]|$", re.M)
_ELSEWHERE = re.compile(
    r"(?:》|文献|文獻|\[\d{1,3}\]|原[文书]|论文|该[文书]|附[录件]|[A-Z]{2}[/ ]?T? ?\d)[^，。；\n]{0,10}\Z"
)
_MISSING = Message("the document has no caption {label}", "文中没有“{label}”")


def find(context: Context) -> Iterator[Candidate]:
    """A document whose captions are not in its text, or that is one chapter of several, is not judged by them."""
    text = context.text
    present = {_key(found) for _, found, _ in captions(context)}
    chapters = {chapter for _, chapter, _ in present}
    for found in _REFERENCE.finditer(text) if present else ():
        kind, chapter, _ = key = _key(found)
        is_judged = not kind.startswith("附") and (chapter in chapters or (len(chapters) > 1 and bool(chapter)))
        is_reference = found["number"].isdecimal() or _AFTER_CHINESE.match(text, found.end())
        is_own = not _ELSEWHERE.search(text, max(found.start() - 20, 0), found.start())
        if is_judged and key not in present and is_reference and is_own:
            yield context.candidate(*found.span(), message=_MISSING.format(label=found[0]))


def _key(found: re.Match[str]) -> tuple[str, tuple[int, ...], int | None]:
    """图2-1 and 图 2.1 are one figure."""
    chapter = tuple(int(part) if part.isdecimal() else ord(part) for part in re.findall(r"\w+", found["chapter"]))
    return found["kind"], chapter, read_number(found["number"])


RULE = Rule(
    "numbering/reference",
    find,
    Message("the figure or table that is referred to is not there", "引用的图表不存在"),
    standard="GB/T 7713",
    reads_document=True,
    mends={
        text: text
        for text in (
            "总体结构如图1所示，流程见图2。\n图1 总体结构",
            "图1 结构\n数据如表1所示。",
            "表 3-1 样本\n结果（表 3-4）与预期相符。",
        )
    },
    leaves=(
        "总体结构如图1所示。\n图1 总体结构",
        "总体结构如图1所示。",
        "表1 样本\n他发表3篇论文，代表2个单位，见《年鉴》表5。",
        "图3-1 流程\n上一章的图2-4也是如此。",
    ),
)
