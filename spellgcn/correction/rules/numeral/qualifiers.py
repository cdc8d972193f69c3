"""A number with two qualifiers that repeat or contradict each other: 约30人左右, 超过百人以上, 近百余人."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER, Fault, finder

_AMOUNT = rf" ?(?:{NUMBER} ?[万亿]{{0,2}}|[一二两三四五六七八九十百千万亿]{{1,8}}+)"
_UNIT = rf" ?(?:[%％℃]|{MEASURE}米?|[A-Za-z]{{1,3}})?"

RULE = Rule(
    "numeral/qualifiers",
    finder(
        Fault(
            rf"(?:大约|约)[为有在需是]?{_AMOUNT}[多余]?{_UNIT}(?:左右|上下(?![班游车]))",
            not_after="[预节合条签违公契相邀续履解特制纽旧新]",
        ),
        Fault(rf"(?:超过了?|不少于|不低于|至少[要有需]?){_AMOUNT}{_UNIT}(?:以上(?![的级])|左右)"),
        Fault(rf"(?:将近|[有了达到的]近){_AMOUNT}(?:[多余](?!年|[天个]|小时)|{_UNIT}左右)"),
    ),
    Message(
        "the words before and after this number repeat or contradict each other", "数字前后表示约数的词语重复或矛盾"
    ),
    standard="CY/T 266",
    mends={
        "到场的大约有30人左右。": "到场的大约有30人左右。",
        "合格率超过95%以上。": "合格率超过95%以上。",
        "展会吸引了近百余家企业。": "展会吸引了近百余家企业。",
    },
    leaves=("到场的约有30人。", "每年可节约20%左右。", "过去的近20多年里变化很大。", "报名的超过60岁以上的人数。"),
)
