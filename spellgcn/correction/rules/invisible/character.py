"""Characters that take no room, and so break a search or a line unseen. Text copied from the web often has them."""

import re
import unicodedata
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import HAN_RANGE

_INVISIBLE = re.compile(
    "[\x01-\x08\x0e-\x19\x1c-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u2064\u2066-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb\U000e0001\U000e0020-\U000e007f]+"
    f"|(?<=[{HAN_RANGE}，。、；：])[\ufe0e\ufe0f]+"
)
_NEEDS_THEM = re.compile(
    "[\u0590-\u0dff\u0e00-\u109f\u1780-\u18af\u2600-\u27bf\ufb1d-\ufdff\ufe0f\ufe70-\ufefc\U0001f000-\U0001faff]"
)
"""Emoji and the scripts that are joined, broken or turned with such characters."""
_CHINESE = re.compile(f"[{HAN_RANGE}，。、；：！？]")
_NEAR = 30
_NAMED = Message("invisible character U+{code}, {name}", "不可见字符 U+{code}")


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for found in _INVISIBLE.finditer(text):
        (start, end), char = found.span(), found[0][0]
        is_needed = char not in "\ufe0e\ufe0f\ufeff" and (
            _NEEDS_THEM.match(text, end) or (start and _NEEDS_THEM.match(text, start - 1))
        )
        is_byte_order_mark = found[0] == "\ufeff" and start == context.offset == 0
        if not is_needed and not is_byte_order_mark and _CHINESE.search(text, max(start - _NEAR, 0), end + _NEAR):
            name = unicodedata.name(char, "a control code").lower()
            yield context.candidate(start, end, "", message=_NAMED.format(code=f"{ord(char):04X}", name=name))


RULE = Rule(
    "invisible/character",
    find,
    Message("invisible character", "不可见字符"),
    standard="Unicode",
    mends={"请提交\u200b申请\ufeff材料。\u202c": "请提交申请材料。", "请提交\xad申请。": "请提交申请。"},
    leaves=(
        "\ufeff请提交申请。",
        "这是一家人👨\u200d👩\u200d👧。",
        "波斯语写作 می\u200cخواهم。",
        "a zero\u200bwidth space",
    ),
)
