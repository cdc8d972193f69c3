"""A stop at the end of a caption or of an attachment's name, neither of which is a sentence."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder

_NAME = r"[^，。；：！？\n]{2,40}+"

RULE = Rule(
    "punctuation/final-stop",
    finder(
        Fault(
            rf"^[ \u3000]*+附件\d?：(?:\d[.．、] ?)?{_NAME}(?P<at>[。；])$",
            "",
            when=lambda found, _: not re.search("[见无略]", found[0]),
        ),
        Fault(
            rf"^[ \u3000]*+[图表]\d\d?(?:[.-]\d\d?)?[ \u3000]{_NAME}(?P<at>。)$",
            "",
            Message("a caption takes no stop at its end", "图题、表题末尾不用句号"),
            when=lambda found, _: not re.search("[是为了中]|所示|[表说]明|可[见以知]", found[0]),
        ),
    ),
    Message("an attachment's name takes no mark at its end", "附件名称后不加标点符号"),
    standard="GB/T 15834, GB/T 9704",
    mends={"附件：1.报名表；": "附件：1.报名表", "图1 系统结构。": "图1 系统结构"},
    leaves=("附件：1.报名表", "附件：见下页。", "图1 显示了系统结构。"),
)
