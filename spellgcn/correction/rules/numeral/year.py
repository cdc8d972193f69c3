"""A year cut to two digits, and a month or a day padded with a zero."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER_START, Fault, finder

_ERA = r"(?:民国|公元前?|前|[平昭令]\w|大正|明治|第|\d{4}年?[至到、/~～—-]) ?"

RULE = Rule(
    "numeral/year",
    finder(
        Fault(
            rf"{NUMBER_START}(?:0\d ?年(?!代)|\d\d ?年(?= ?(?:1[0-2]|0?[1-9]) ?月|[上下]半年|第?[一二三四]季度)"
            r"|[6-9][1-9] ?年(?=[春夏秋冬初底]|出生|毕业|入[学党伍职]|参加工作|的事|的时候|那年)"
            r"|(?<=[于自从])[6-9][1-9]年(?![的前来间以之后])|(?<![〇○零一二三四五六七八九十百千两])"
            r"(?:[〇零][一二三四五六七八九]|九[〇零一二三四五六七八九]|八[〇零一二三四五六七八]|七[〇零一二三四五六七九])年(?!级))",
            not_after=_ERA,
        ),
        Fault(
            r"(?<![\d.-])(19|20)(\d\d)[—–~～-](?P<at>\d\d)(?=年(?!代))",
            r"\1\g<at>",
            when=lambda found, _: found["at"] > found[2],
        ),
        Fault(
            r"(?<![\d.:-])(?:0[1-9]月\d\d?[日号]|\d\d?月0[1-9][日号]|(?<=\d年)0[1-9]月)",
            lambda found: re.sub(r"(?<!\d)0", "", found[0]),
            Message("a month or a day before 月 or 日 takes no leading zero", "用“年”“月”“日”写日期时，月、日不编虚位"),
        ),
    ),
    Message("a year is written with all four digits", "四位数的年份不应简写为两位"),
    standard="GB/T 15835",
    mends={
        "他于98年7月参加工作。": "他于98年7月参加工作。",
        "那是08年的事。": "那是08年的事。",
        "他出生于九八年。": "他出生于九八年。",
        "他在1990—98年任教。": "他在1990—1998年任教。",
        "本办法自2024年05月01日起施行。": "本办法自2024年5月1日起施行。",
    },
    leaves=(
        "他工作了30年3个月。",
        "一九九八年起，他教了七八年书。",
        "事在民国38年10月。",
        "那是2008年10月10日的事。",
        "建厂75年来一直如此。",
    ),
)
