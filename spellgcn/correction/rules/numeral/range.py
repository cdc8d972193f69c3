"""A range whose first number lacks the %, 万 or 亿 of its second, and so can be misread."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER, NUMBER_START, Fault, finder, value


def _rises(found: re.Match[str], _context: Context) -> bool:
    """Not 5000～1万, where the first number is whole as it is."""
    return 0 < value(found["at"]) < value(found["last"]) and not re.fullmatch(r"(?:19|20)\d\d", found["at"])


RULE = Rule(
    "numeral/range",
    finder(
        Fault(
            rf"{NUMBER_START}(?P<at>{NUMBER}) ?(?:[~～〜–－至到-]|—{{1,2}}) ?"
            rf"(?P<last>{NUMBER}) ?(?P<unit>[%％‰]|万亿|[万亿])",
            r"\g<at>\g<unit>",
            not_after="[第图表] ?",
            when=_rises,
        )
    ),
    Message("both numbers of a range need the %, 万 or 亿", "数值范围中，前一个数的“%”“万”“亿”不能省略"),
    standard="GB/T 15835",
    mends={
        "合格率提高了20~30%。": "合格率提高了20%~30%。",
        "每台售价为13～16万元。": "每台售价为13万～16万元。",
        "预计投资1.5至2亿元。": "预计投资1.5亿至2亿元。",
    },
    leaves=("增幅为20%～30%。", "月薪为5000～1万元。", "取值在0～100%之间。", "行程有400～429千米。"),
)
