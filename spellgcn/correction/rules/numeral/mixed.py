"""One number or date in both Arabic and Chinese numerals. Only 万 and 亿 may follow Arabic digits."""

import re
from decimal import Decimal

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER, NUMBER_START, Fault, finder
from spellgcn.text.numerals import DIGITS

_SIZES = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_COUNTED = (
    "(?=[多余万亿元人名个家户只条件张辆台套份次年岁块亩斤所种棵株位本册场座间，。；、]"
    "|公[里斤]|平方米|[美欧日港]元|左右|以[上下内])"
)
"""Not 千米, 千克 or 百帕, which are units."""
_NUMERAL = "[一二三四五六七八九十]"
_DATE = Message("this date mixes Arabic and Chinese numerals", "同一日期中，阿拉伯数字和汉字数字不应混用")


def _in_digits(found: re.Match[str]) -> str:
    total = sum(Decimal(digits) * _SIZES.get(size, 1) for digits, size in re.findall(r"([\d.]+)(\D?)", found[0]))
    return f"{Decimal(total).normalize():f}"


RULE = Rule(
    "numeral/mixed",
    finder(
        Fault(
            rf"{NUMBER_START}(?:(?:\d{{1,4}}万)?\d(?:\.\d{{1,2}})?千(?:\d百)?|\d百|\d十)(?:{_COUNTED}|(?<=[百十])(?=[米克吨]))",
            _in_digits,
            not_after=r"[十百千万]|\d[、~～到至]",
        ),
        Fault(rf"{NUMBER_START}\d[百千]零?\d{{1,2}}(?![\d.百千])(?={MEASURE})"),
        Fault(
            rf"{NUMBER_START}\d{{1,3}}万[1-9](?=[元块人左，。；])|[一二两三四五六七八九][百千][零\d]\d{{1,2}}(?={MEASURE})"
        ),
        Fault(rf"(?<![\d{DIGITS}两几])百分之 ?({NUMBER})(?![%％~～到至点多几-])", r"\1%"),
        Fault(rf"{NUMBER_START}\d{{1,3}}分之(?:\d{{1,3}}|{_NUMERAL})|{_NUMERAL}分之\d{{1,3}}"),
        Fault(
            rf"[一二][{DIGITS}零○]{{3}}年\d{{1,2}}月|(?<![\d.])\d{{1,2}}月{_NUMERAL}{{1,3}}日(?![游均内三])"
            rf"|{_NUMERAL}{{1,2}}月\d{{1,2}}[日号]|(?<!\d)\d{{4}}年{_NUMERAL}{{1,2}}月{_NUMERAL}{{1,3}}日"
            rf"|{_NUMERAL}{{2,3}}世纪\d0年代|(?<!\d)\d\d世纪{_NUMERAL}十年代(?<!世纪{_NUMERAL}{{3}}年代)",
            message=_DATE,
            not_after="[农阴旧夏]历.{0,6}",
        ),
    ),
    Message(
        "one number should not mix Arabic digits with 十, 百, 千 or 分之",
        "除“万”“亿”外，一个数不应混用阿拉伯数字和汉字数字",
    ),
    standard="GB/T 15835",
    mends={
        "现场来了4千多人，筹款3千万元。": "现场来了4000多人，筹款3000万元。",
        "全厂有3万5千名工人。": "全厂有35000名工人。",
        "产量增长了百分之20。": "产量增长了20%。",
        "约有3分之1的人反对。": "约有3分之1的人反对。",
        "会议于二〇二四年5月举行。": "会议于二〇二四年5月举行。",
        "那是二十世纪80年代的事。": "那是二十世纪80年代的事。",
    },
    leaves=(
        "全长5千米，重3千克，功率为2千瓦。",
        "共有4万人，上升3百分点。",
        "他生于1898年八月初六。",
        "那是20世纪八九十年代的事。",
        "我们报了5月一日游的团。",
    ),
)
