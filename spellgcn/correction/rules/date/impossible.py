"""Dates and times that don't exist: 13月, 2月30日, 25时, 星期八."""

import re
from calendar import monthrange
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.dates import SMALL_NUMBER, Date, dates
from spellgcn.correction.rules.faults import MEASURE, is_among_chinese
from spellgcn.text.numerals import DIGITS, read_number

_LEAP_YEAR = 2000
_MONTHS = Message("a year has 12 months", "一年只有 12 个月")
_DAYS = Message("month {month} has at most {days} days", "{month}月最多只有 {days} 天")
_FEBRUARY = Message("February of {year} has {days} days", "{year}年2月只有 {days} 天")
_LUNAR_DAYS = Message("a lunar month has at most 30 days", "农历一个月最多只有 30 天")
_CALENDAR_MONTH = re.compile(r"(?:[今去明前同次当本]年|截至|定于|将于) ?\Z")
_PART_OF_MONTH = re.compile("份|[初底末]|[上中下]旬")
_VERSION = re.compile(r"(?:[A-Za-z]|版本号?|编号|型号)[为是：: ]{0,2}\Z")
_TIME = re.compile(
    rf"(?P<period>[上中下]午|凌晨|[清早]晨|[早晚]上|傍晚|当晚|时间[为是：]|[\d一二三四五六七八九十][日号])? ?"
    rf"(?<![\d.:：一二三四五六七八九十])(?P<at>(?P<hour>{SMALL_NUMBER}) ?"
    rf"(?:[时時点點](?: ?(?P<minute>{SMALL_NUMBER}) ?分(?![钟鐘之])(?:(?P<second>{SMALL_NUMBER})秒)?)?"
    rf"|[:：](?P<digital>\d\d)(?![\d.%])))"
)
_LAST_HOURS = {"上午": 12, "凌晨": 12, "清晨": 12, "早晨": 12, "早上": 12, "中午": 14}
_NO_TIME = Message("there is no such time of day", "没有这个时刻")
_OTHERS = {
    re.compile(rf"(?<![每个個一两几这本上\d])(?:星期|礼拜)[七八九](?![十百千点月折八九]|{MEASURE})"): Message(
        "a week has no such day", "一星期没有这一天"
    ),
    re.compile(r"(?<=年)第?[五六5-6]季度"): Message("a year has four quarters", "一年只有四个季度"),
    re.compile(
        "[正腊]月三十[一二三四五六七八九](?![个天岁年])|(?<=[农阴]历)[一二三四五六七八九十]{1,2}月三十[一二三四五六七八九](?![日号])"
    ): _LUNAR_DAYS,
}


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for date in dates(text):
        if (message := _fault(date, text)) and is_among_chinese(context, date.start, date.end):
            yield context.candidate(date.start, date.end, message=message)
    for found in _TIME.finditer(text):
        if _is_no_time(found) and is_among_chinese(context, *found.span()):
            yield context.candidate(*found.span("at"), message=_NO_TIME)
    for pattern, message in _OTHERS.items():
        yield from (context.candidate(*found.span(), message=message) for found in pattern.finditer(text))


def _fault(date: Date, text: str) -> Message | None:
    before = max(date.start - 6, 0), date.start
    if date.mark and (_VERSION.search(text, *before) or (date.mark == "." and not (date.month and date.day))):
        return None
    if not 1 <= date.month <= 12:
        # 随访18月 and 13月龄 are lengths of time.
        is_date = date.year or date.day or _CALENDAR_MONTH.search(text, *before) or _PART_OF_MONTH.match(text, date.end)
        return _MONTHS if is_date and not text.startswith(("薪", "龄", "工资"), date.end) else None
    days = 30 if date.is_lunar else monthrange(date.year or _LEAP_YEAR, date.month)[1]
    is_lunar_too = date.day in (29, 30) and not text[date.start].isdecimal() and (date.year or 0) < 1912
    if date.day is None or 1 <= date.day <= days or (is_lunar_too and re.search(r"年\Z", text[slice(*before)])):
        return None
    if date.is_lunar:
        return _LUNAR_DAYS
    return (_FEBRUARY if date.month == 2 and date.year else _DAYS).format(year=date.year, month=date.month, days=days)


def _is_no_time(found: re.Match[str]) -> bool:
    """With no word such as 上午 before it, only 10时65分 is surely a time: 25点 and 3:75 may be points and scores."""
    if not found["period"] and not (found["minute"] and found["hour"].isdecimal()):
        return False
    parts = found["hour"], found["minute"] or found["digital"], found["second"]
    if any(re.fullmatch(f"[{DIGITS}]{{2,}}", part or "") for part in parts):
        return False
    hour, minute, second = (read_number(part or "0") or 0 for part in parts)
    return hour > _LAST_HOURS.get(found["period"], 24) or minute > 59 or second > 60


RULE = Rule(
    "date/impossible",
    find,
    Message("no such date", "日期不存在"),
    standard="GB/T 7408",
    mends={
        text: text
        for text in (
            "工程将于2024年13月完工。",
            "报名在4月31日截止。",
            "他生于2023年2月29日。",
            "本规定自二〇二四年六月三十一日起施行。",
            "合同签订于2023-02-30，随即生效。",
            "列车于10时65分到站。",
            "会议在上午15:30开始。",
            "我们约在星期八见面。",
            "那天是腊月三十一。",
        )
    },
    leaves=(
        "2024年2月29日是星期四。",
        "她的生日是2月29日。",
        "农历二月三十日是他的生日。",
        "康熙三年二月三十日，大雨。",
        "患儿13月龄，随访18月。",
        "请升级到 IDEA 2023.2.30 再试。",
        "他下午15:30到，晚上七八点走，指数涨了25点。",
    ),
)
