"""Arabic digits where only Chinese numerals will do: weekdays, lunar dates, reigns and set phrases."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER_START, Fault, finder
from spellgcn.correction.rules.prose import HAN_RANGE
from spellgcn.text.numerals import DIGITS, in_chinese

_REIGNS = (
    "顺治|康熙|雍正|乾隆|嘉庆|道光|咸丰|同治|光绪|宣统|洪武|建文|永乐|宣德|景泰|天顺|成化|弘治|正德|嘉靖|隆庆|万历|天启|崇祯"
    "|贞观|开元|天宝|元和|庆历|熙宁|元丰|元祐|宣和|靖康|淳熙|至正|建安|永和|元狩"
)
_NOT_GREGORIAN = Message(
    "a lunar date or a year of a reign is written in Chinese numerals", "农历日期和历史纪年应用汉字数字"
)


def _spelt(found: re.Match[str]) -> str:
    return re.sub(r"\d+", lambda digits: in_chinese(int(digits[0])), found[0])


def _lunar(found: re.Match[str]) -> str:
    month = (
        "正月" if found[1] in ("正", "1") else f"{in_chinese(int(found[1])) if found[1].isdecimal() else found[1]}月"
    )
    return month + "初" * (int(found[2]) <= 10) + in_chinese(int(found[2]))


def _is_set_phrase(found: re.Match[str], _context: Context) -> bool:
    """A count such as 3室2厅 or 1胜1负 is none, and nor is one that the dictionary lacks."""
    return (
        not re.search(f"{MEASURE}|[月日年时分点胜负平室厅男女死伤金银]", found[0])
        and lexicon().level(_spelt(found)) > 0
    )


RULE = Rule(
    "numeral/chinese",
    finder(
        Fault(
            rf"(?<=星期|礼拜)[1-6](?![\d.:：~～-]| ?{MEASURE}|[月日点时])",
            _spelt,
            not_after=r"[每个一两\d]星期|[每个一两\d]礼拜",
        ),
        Fault(
            r"(?:(?<=[农阴旧]历)|(?=[正腊]))(1[0-2]|[1-9正腊冬]|十[一二]?|[二三四五六七八九])月初?(30|[12]\d|[1-9])(?!\d)[日号]?",
            _lunar,
            _NOT_GREGORIAN,
        ),
        Fault(r"(?<=大年初)[1-9](?!\d)|(?<=大年)30(?!\d)", _spelt, _NOT_GREGORIAN),
        Fault(
            rf"(?:{_REIGNS})(?P<at>[1-9]\d?)(?=年(?![间来的多后前]))",
            lambda found: "元" if found["at"] == "1" else in_chinese(int(found["at"])),
            _NOT_GREGORIAN,
        ),
        Fault(rf"{NUMBER_START}[1-9][{HAN_RANGE}][1-9][{HAN_RANGE}]", _spelt, when=_is_set_phrase),
        Fault(
            rf"(?<=[{HAN_RANGE}])(?=([{HAN_RANGE}]))(?P<at>.[1-9][{HAN_RANGE}][1-9])(?![\d.])",
            _spelt,
            when=_is_set_phrase,
        ),
        Fault(r"(?<![\d.])1([1-5])[5五](?=”?(?:规划|期间|时期))", lambda found: f"十{DIGITS[int(found[1])]}五"),
        Fault(r"(?<![\d.])5[·.]?4(?=”?(?:运动|青年节))", "五四"),
    ),
    Message("a weekday, a name or a set phrase is written with Chinese numerals", "星期几和已定型的词语应用汉字数字"),
    standard="GB/T 15835",
    mends={
        "会议改在星期3举行。": "会议改在星期三举行。",
        "腊月23是小年，农历8月15是中秋。": "腊月二十三是小年，农历八月十五是中秋。",
        "这座桥建于乾隆25年。": "这座桥建于乾隆二十五年。",
        "他心里7上8下的。": "他心里七上八下的。",
        "这是“145”规划的重点。": "这是“十四五”规划的重点。",
    },
    leaves=("他每星期3次去游泳。", "这套房子是3室2厅。", "康熙在位61年。", "正月十五是2月24日。"),
)
