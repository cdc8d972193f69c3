"""Where the marks stand at the edge of a quotation or a note in brackets."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.correction.rules.prose import HAN_RANGE

_INSIDE = Message("a whole quoted sentence has its stop inside the quotation", "独立成句的引文，句末点号应放在引号里")
_TWICE = Message("one stop is enough here", "引号或括号内外的点号不应重复")
_INTERRUPTED = Message("a comma follows the 说 that interrupts a speech", "插在话语中间的“某某说”后应用逗号")
_SAYS = "(?:[说道问答]|表示|指出|强调)"

RULE = Rule(
    "punctuation/quotation",
    finder(
        Fault(
            rf"(?:[誉称视喻评]为|[称叫]作|叫做|所谓的?|被称|堪称|号称|俗称|成为|成了|[{HAN_RANGE}]的)“[{HAN_RANGE}]{{2,10}}(?P<at>[。，]”)(?![，。“])",
            lambda found: found["at"][::-1],
        ),
        Fault(rf"{_SAYS}：“[^“”\n]{{4,200}}(?<=[{HAN_RANGE}])(?P<at>”。)", "。”", _INSIDE),
        Fault(rf"(?<=[{HAN_RANGE}])。”(?P<at>。)(?!。)", "", _TWICE),
        Fault(rf"[{HAN_RANGE}”》]（[^（）。\n]{{1,80}}(?P<at>。)）[，。；、]", "", _TWICE),
        Fault(rf"，”[{HAN_RANGE}]{{1,12}}?{_SAYS}(?P<at>：)“", "，", _INTERRUPTED),
        Fault(rf"^\s{{0,4}}“[^“”\n]{{1,200}}[。！？]”[{HAN_RANGE}]{{1,12}}?{_SAYS}(?P<at>：)“", "，", _INTERRUPTED),
    ),
    Message(
        "after quoted words that are part of the sentence, the mark stands outside",
        "引文作为句子的一部分时，点号应放在引号外",
    ),
    standard="GB/T 15834",
    mends={
        "这座城市被誉为“东方明珠。”": "这座城市被誉为“东方明珠”。",
        "他说：“我明天一定来”。": "他说：“我明天一定来。”",
        "他说：“我明天一定来。”。": "他说：“我明天一定来。”",
        "请带好证件（身份证或护照。），按时到场。": "请带好证件（身份证或护照），按时到场。",
        "“别着急，”他笑着说：“我们再想办法。”": "“别着急，”他笑着说，“我们再想办法。”",
    },
    leaves=(
        "他说：“我明天一定来。”",
        "这座城市被誉为“东方明珠”。",
        "他说自己“一定会来”。",
        "请带好证件。（复印件无效。）",
    ),
)
