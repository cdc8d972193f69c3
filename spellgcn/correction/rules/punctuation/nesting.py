"""Quotation marks and title marks inside their own kind, and angle brackets in the place of title marks."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import HAN_RANGE

_PAIRS = {
    re.compile("“[^“”\n]{0,200}+(?:“[^“”\n]{1,60}+”[^“”\n]{0,200}+){1,8}+”"): ("“”", "‘’"),
    re.compile("《[^《》\n]{0,80}+(?:《[^《》\n]{1,80}+》[^《》\n]{0,80}+){1,4}+》"): ("《》", "〈〉"),
    re.compile(f"《[^《》<>\n]{{0,80}}+(?:<[{HAN_RANGE}][^《》<>\n]{{1,80}}+>[^《》<>\n]{{0,80}}+){{1,4}}+》"): (
        "<>",
        "〈〉",
    ),
}
_ANGLED = re.compile(f"(?<!<)(<<|＜＜|〈〈)[{HAN_RANGE}][^<>＜＞〈〉\n]{{0,60}}+(>>|＞＞|〉〉)(?!>)")
_BRACKETS = re.compile(f"（[^（）《》\n]{{1,60}}+(（[{HAN_RANGE}]{{2}}[^（）\n]{{0,30}}+）)[^（）《》\n]{{0,60}}+）")
_OTHER_KIND = Message(
    "brackets inside brackets should be of another kind", "同一形式的括号应避免套用，可配合使用“［］”"
)
_TITLE = Message("a title stands in 《》", "书名号应为“《》”")


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for pattern, (typed, inner) in _PAIRS.items():
        for found in pattern.finditer(text):
            for at in range(found.start() + 1, found.end() - 1) if context.script == "simplified" else ():
                if text[at] in typed:
                    yield context.candidate(at, at + 1, inner[typed.index(text[at])])
    for found in _BRACKETS.finditer(text) if context.script == "simplified" else ():
        yield context.candidate(found.start(1), found.start(1) + 1, message=_OTHER_KIND)
    for found in _ANGLED.finditer(text):
        yield context.candidate(*found.span(1), "《", message=_TITLE)
        yield context.candidate(*found.span(2), "》", message=_TITLE)


RULE = Rule(
    "punctuation/nesting",
    find,
    Message(
        "marks inside their own kind are single: ‘’ or 〈〉",
        "引号里再用引号、书名号里再用书名号时，里面一层用单引号、单书名号",
    ),
    standard="GB/T 15834",
    mends={
        "他问：“老师，“七月流火”是什么意思？”": "他问：“老师，‘七月流火’是什么意思？”",
        "请看《关于修改《公司法》的决定》。": "请看《关于修改〈公司法〉的决定》。",
        "请看《关于修改<公司法>的决定》。": "请看《关于修改〈公司法〉的决定》。",
        "各单位（含直属单位（中心））都要报送。": "各单位（含直属单位（中心））都要报送。",
        "他在读<<红楼梦>>。": "他在读《红楼梦》。",
    },
    leaves=("他说“好”，又说“不好”。", "请看《关于修改〈公司法〉的决定》。"),
)
