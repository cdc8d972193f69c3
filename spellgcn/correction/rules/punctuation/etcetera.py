"""An ellipsis beside the 等 that ends a list. Each says that the list goes on."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder

_DOTS = r"(?:…{1,4}+|\.{3,6}+)"
_LIST = re.compile(r"(?:(?:、|[》”][《“])[^，。！？；\n]{0,30}|，[^，。\n]{1,4}，[^，。\n]{1,6})\Z")
_WAITS = "[一着待到候我你他她咱会下了不]"


def _ends_list(found: re.Match[str], context: Context) -> bool:
    """In 你……等我, the 等 means "wait"."""
    return bool(
        re.match("等?[。；）]", context.text[found.end() : found.end() + 2]) and found[0].endswith("等")
    ) or bool(_LIST.search(context.text, max(found.start() - 50, 0), found.start()))


RULE = Rule(
    "punctuation/etcetera",
    finder(
        Fault(
            rf"(?P<at>、?(?<![….]){_DOTS}[，、]?)等(?!等?{_WAITS}(?![系些类列切同]))(?!等[！？])", "", when=_ends_list
        ),
        Fault(rf"等(?P<at>{_DOTS})(?=[，。；）])", "", not_after="[平相同对均高优劣稍再]", when=_ends_list),
        Fault(rf"等(?P<at>{_DOTS})(?![，。；）])", "。", not_after="[平相同对均高优劣稍再]", when=_ends_list),
    ),
    Message("an ellipsis and 等 say the same, so use only one", "省略号不与“等”“等等”同时使用"),
    standard="GB/T 15834",
    mends={
        "园里有桃树、梨树、杏树……等果树。": "园里有桃树、梨树、杏树等果树。",
        "他爱好书法、绘画、摄影等等……": "他爱好书法、绘画、摄影等等。",
    },
    leaves=("你……等我一下。", "他带了纸、笔……等他到了再说。", "我们追求自由、平等……"),
)
