"""The dash that joins two things: — or ～ in a range, and a hyphen in a code."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER, NUMBER_START, Fault, finder, value
from spellgcn.correction.rules.prose import HAN_RANGE

_WRONG = "(?:--|——|—-|-—|－－|~~|～～|[-－–一])"
_YEAR = r"(?:19|20)\d\d"
_LONGEST_ERA = 400
_ROUTE = "(?:的?航[线班]|的?[特直]快|的?列车|的?高[铁速]|的?动车|的?班列|的?专列|的?直[飞航达]|的?往返)"
_AMOUNTS = Message("a range of numbers takes ～ or —", "数值范围应用浪纹线“～”或一字线“—”")
_CODE = Message("the parts of a number or a code are joined by a hyphen", "图表编号、电话号码等应用短横线“-”")


def _rises(found: re.Match[str], _context: Context) -> bool:
    """Not a score or a subtraction, nor a code such as 010-123."""
    return value(found["first"]) < value(found["last"]) and not re.match(r"0\d", found["first"])


RULE = Rule(
    "punctuation/connector",
    finder(
        Fault(
            rf"{NUMBER_START}(?P<first>{_YEAR})年?(?P<at> ?{_WRONG} ?)(?P<last>{_YEAR})(?![\d./-]|[A-Za-z])",
            "—",
            not_after=r"[A-Z] ?",
            when=_rises,
        ),
        Fault(
            rf"(?:（|\(|公元)(?:约|前)?(?P<first>\d{{3,4}})年?(?P<at> ?{_WRONG} ?)(?P<last>\d{{3,4}})(?=年|[）)])",
            "—",
            when=lambda found, _: (
                0 < int(found["last"]) - int(found["first"]) < _LONGEST_ERA and found["first"][-2:] != "00"
            ),
        ),
        Fault(rf"\d[月日时](?:[（(][^（()）\n]{{1,4}}[）)])?(?P<at> ?{_WRONG} ?)\d{{1,4}}[年月日时]", "—"),
        Fault(
            rf"{NUMBER_START}(?P<first>\d\d?)(?P<at>{_WRONG})(?P<last>\d\d?)(?=[月日时]|世纪|季度)", "—", when=_rises
        ),
        Fault(rf"(?<![\d:：])\d\d?[:：]\d\d(?P<at> ?{_WRONG} ?)\d\d?[:：]\d\d", "—"),
        Fault(r"(?:周|星期)[一二三四五六](?P<at>--|——|[-－–])(?:周|星期)[一二三四五六日]", "—"),
        Fault(rf"(?<=[{HAN_RANGE}]{{2}})(?P<at>--|——|[-－–])[{HAN_RANGE}]{{2,4}}?{_ROUTE}", "—"),
        Fault(
            rf"{NUMBER_START}(?P<first>{NUMBER})(?:[%％℃万亿]|{MEASURE})?(?P<at>{_WRONG})(?P<last>{NUMBER})"
            rf"(?= ?(?:[%％℃字章节级楼]|{MEASURE}|(?:[kcm]?[gm]|m[lL]|[hdL]|min|kW)(?![A-Za-z])))",
            "～",
            _AMOUNTS,
            not_after="[图表式] ?",
            when=_rises,
        ),
        Fault(
            r"(?<![A-Za-z])(?:GB|GF|CY)(?:/T)? ?\d{1,5}(?:\.\d{1,3})?(?P<at>--|——|[-－–])(?:19|20)\d\d(?!\d)",
            "—",
            Message("the year of a standard follows a —", "标准编号中，年份前应用一字线“—”"),
        ),
        Fault(r"[图表] ?\d\d?(?P<at>—{1,2})\d\d?(?!\d)(?=[ \u3000所中），。]|$)", "-", _CODE, not_after="[代发列地试]"),
        Fault(r"(?<!\d)0\d{2,3}(?P<at>—{1,2}|[～~])\d{7,8}(?!\d)", "-", _CODE),
    ),
    Message("a span of time or a route takes the dash —", "时间、地域的起止应用一字线“—”"),
    standard="GB/T 15834",
    mends={
        "他于2018-2022年在校任教。": "他于2018—2022年在校任教。",
        "展期为5月1日——5月3日，每天9:00-17:00开放。": "展期为5月1日—5月3日，每天9:00—17:00开放。",
        "鲁迅（1881-1936）是作家。": "鲁迅（1881—1936）是作家。",
        "一般需要3-5天。": "一般需要3～5天。",
        "他坐上了北京——上海的列车。": "他坐上了北京—上海的列车。",
        "结果见表2—8，电话是010—12345678。": "结果见表2-8，电话是010-12345678。",
        "本书执行GB/T 15834-2011的有关规定。": "本书执行GB/T 15834—2011的有关规定。",
    },
    leaves=(
        "他于2018—2022年任教，每周上3～5次课，增幅为20%~30%。",
        "会议在2024-05-01举行，见图3-1。",
        "主队以2-3不敌客队。",
        "飞机飞过吐鲁番-哈密盆地。",
    ),
)
