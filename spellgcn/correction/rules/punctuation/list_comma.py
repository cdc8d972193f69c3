"""A 、 before the 和, 及 or 或 that joins a list's last item, or before the 等 that ends it."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.text.numerals import DIGITS

_LAST_ITEM = "(?=[^、，。；：！？\n]{1,40}+(?!、))"


def _stands_alone(found: re.Match[str], context: Context) -> bool:
    """Not in 、和平, 、及时 or 、等待."""
    return len(found["word"]) > 1 or not context.makes_word(*found.span("word"), found["word"])


def _joins(found: re.Match[str], context: Context) -> bool:
    """In 看书、和朋友聊天, the 和 means "with". In 或降门槛、或提额度, each item has its own 或."""
    is_with = found["word"] in "和与" and _WITH.match(context.text, found.end("word"))
    is_parallel = _PARALLEL[found["word"][0] == "或"].search(context.text, max(found.start() - 40, 0), found.start())
    return _stands_alone(found, context) and not is_with and not is_parallel


_PARALLEL = {True: re.compile("或[^，。；\n]*\\Z"), False: re.compile("(?:^|[，、])[同与跟和][^，。；\n]*\\Z")}
_WITH = re.compile(
    "[而美合]|[^，。；\n]{1,12}?(?:一起|一同|共同|相[关处比]|有关|无关|一[样致]|之间|的[关联]系|聊|交[流谈往]|沟通|合作|打交道|[见会]面|商量|分享|玩|说|接触|打电话|竞争|见|吃饭|下棋)"
)

RULE = Rule(
    "punctuation/list-comma",
    finder(
        Fault(
            f"(?<![\\d{DIGITS}十])(?P<at>、)(?=(?P<word>以及|或者(?!说)|或(?!者)|[和及]){_LAST_ITEM})", "", when=_joins
        ),
        Fault(
            "、[^、，。；\n]{1,8}(?P<at>、)(?=(?P<word>与)(?:[^、，。；\n]{1,4}?(?:都(?!市)|[等。]|三者)))",
            "",
            when=_joins,
        ),
        Fault(
            f"(?<![\\d{DIGITS}十])(?P<at>、)(?=(?P<word>等等|等))(?!等[^，。；、\n]{{0,3}}、)",
            "",
            Message("no 、 comes before the 等 that ends a list", "表示列举未尽的“等”前不用顿号"),
            not_after="等[^，。；、]{1,4}",
            when=_stands_alone,
        ),
    ),
    Message("no 、 comes before 和, 及 or 或", "“和”“及”“或”等连词前不用顿号"),
    standard="GB/T 15834",
    mends={
        "我买了苹果、香蕉、和橘子。": "我买了苹果、香蕉和橘子。",
        "请带好身份证、户口簿、以及两张照片。": "请带好身份证、户口簿以及两张照片。",
        "园里有桃树、梨树、等果树。": "园里有桃树、梨树等果树。",
    },
    leaves=(
        "我们要发展、和平，要准确、及时。",
        "他喜欢看书、和朋友聊天。",
        "只能观望、等待。",
        "等车、等人时，要想到美美与共、和合共生。",
        "一、和田的玉",
    ),
)
