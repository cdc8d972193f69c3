"""How Arabic digits are set: their width, their groups, the decimal point and the colon of a time."""

import re
import unicodedata

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER_START, Fault, finder

_GROUPS = Message("digits are grouped in threes, by a half-width comma", "多位数应每三位一节，用半角逗号分节")
_POINT = Message("a decimal has a half-width point, with a digit before it", "小数点应为半角“.”，前面的“0”不能省略")
_TIME = re.compile(r"(?:[午晨晚早夜日天]|时间|[早晚]上|周.|\d[:：]\d\d ?[至到~～—-])[：:为 ）]{0,2}\Z")
_UNIT = rf"(?:[%％]|{MEASURE})"

RULE = Rule(
    "numeral/digits",
    finder(
        Fault(r"[０-９]++(?:[.．][０-９]++)?", lambda found: unicodedata.normalize("NFKC", found[0])),
        Fault(
            rf"{NUMBER_START}(?<!\d，)[1-9]\d{{0,2}}(?:(?:，\d{{3}}){{2,4}}|，0\d\d|(?<=[^\d]\d)，\d00|(?<=[^\d]\d\d)，\d00)(?=\.\d|[多余]?{_UNIT})",
            lambda found: found[0].replace("，", ","),
            _GROUPS,
        ),
        Fault(
            rf"{NUMBER_START}(?:[1-9]\d{{0,2}}(?:,\d{{3}}){{0,3}},(?:\d{{4}}|0\d)|[1-9]\d?,\d\d,\d{{3}}|[1-9]\d{{3}},000)(?=(?:\.\d\d?)?{MEASURE})",
            message=_GROUPS,
        ),
        Fault(
            rf"{NUMBER_START}[0-9]{{1,6}}(?P<at>[．·]|。(?=\d\d?[%％]))[0-9]{{1,4}}(?={_UNIT})",
            ".",
            _POINT,
            not_after=r"^\s*|[\s：；。]",
        ),
        Fault(rf"(?<=[为是达约仅了有至到])\.(?=\d{{1,4}}{_UNIT})", "0.", _POINT),
        Fault(
            rf"{NUMBER_START}(?:[01]?[0-9]|2[0-4])(?P<at>：)[0-5][0-9](?![\d.%％]|{MEASURE})",
            ":",
            Message("a time is written with a half-width colon", "时、分之间应用半角“:”"),
            when=lambda found, context: bool(_TIME.search(context.text, max(found.start() - 12, 0), found.start())),
        ),
    ),
    Message("Arabic digits are set half-width", "阿拉伯数字应用半角"),
    standard="GB/T 15835",
    mends={
        "今年产量为３５０吨。": "今年产量为350吨。",
        "合同金额为12，000元。": "合同金额为12,000元。",
        "合同金额为12,3456元。": "合同金额为12,3456元。",
        "增幅为3。5%，误差仅.5毫米。": "增幅为3.5%，误差仅0.5毫米。",
        "会议上午8：30开始。": "会议上午8:30开始。",
    },
    leaves=("合同金额为1,234,567.50元。", "房间号是101，205人住在隔壁。", "两者的比例是1：20。", "1．5个问题"),
)
