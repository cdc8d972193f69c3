"""A weekday that does not match its date."""

import datetime
import re
from bisect import bisect_left
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.dates import SMALL_NUMBER, YEAR, Date, dates
from spellgcn.text.numerals import read_number

_NAMES = "一二三四五六日"
_ENGLISH = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = f"(?P<at>(?:星期|[周週]|礼拜|禮拜)(?P<name>[{_NAMES}天]))"
_AFTER = re.compile(
    rf"(?:[上下]午|晚上?)?[ \u3000，,]{{0,2}}"
    rf"(?:[（(]|(?:[这那当]一?天)?(?:[正恰]逢|[正恰]?好?[是为]))? ?[本下]?{_WEEKDAY}"
    rf"(?![至到、~～—-][周星{_NAMES}]|年|次)"
)
_BEFORE = re.compile(rf"(?<![至到每]){_WEEKDAY} ?[（(]\Z")
_LATER_DAY = re.compile(rf"(?:[（(][^（()）\n]{{1,12}}[）)])? ?[至到、和及~～—-] ?(?P<day>{SMALL_NUMBER})[日号]")
_YEAR = re.compile(rf"(?<!\d)(?:({YEAR})(?: ?年|[-/.]\d)|[今去明前次翌后每]年)")
_STATED = re.compile(
    rf"\A\s*.{{0,60}}?(?P<title>{YEAR})年|^\s*(?P<signed>{YEAR})年{SMALL_NUMBER}月{SMALL_NUMBER}日\s*$", re.M
)
_FIRST_YEAR = 1900
"""Before it, some countries kept another calendar."""
_NEAR = 200
_OTHER_DAY = Message("{year}-{month}-{day} is a {english}", "{year}年{month}月{day}日是星期{name}")


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    mentions = list(_YEAR.finditer(text))
    usual, previous = _year_of_notice(text, mentions), None
    for date in _with_later_days(text):
        before = (
            _BEFORE.search(text, max(date.start - 6, 0), date.start) if text.startswith(("）", ")"), date.end) else None
        )
        found = _AFTER.match(text, date.end) or before
        if found and date.day and not date.is_lunar:
            years = [date.year] if date.year else _years(date, previous, text, mentions, usual)
            weekdays = [_weekday(year, date.month, date.day) for year in years]
            if (
                weekdays
                and (real := weekdays[0]) is not None
                and _NAMES.index(found["name"].replace("天", "日")) not in weekdays
            ):
                values = {"year": years[0], "month": date.month, "day": date.day}
                message = _OTHER_DAY.format(**values, english=_ENGLISH[real], name=_NAMES[real])
                yield context.candidate(*found.span("at"), message=message)
        previous = date if date.year else previous


def _with_later_days(text: str) -> Iterator[Date]:
    """In 5月1日至5日, the second day has the month of the first."""
    for date in dates(text):
        yield date
        while date.day and (later := _LATER_DAY.match(text, date.end)) and (read_number(later["day"]) or 0) > date.day:
            date = date._replace(start=later.start("day"), end=later.end(), day=read_number(later["day"]))
            yield date


def _year_of_notice(text: str, mentions: list[re.Match[str]]) -> int | None:
    """The one year that a document names, if it does so in its first line or where it is signed."""
    years = {read_number(found[1]) for found in mentions if found[1]}
    return years.pop() if len(years) == 1 and _STATED.search(text) else None


def _years(date: Date, previous: Date | None, text: str, mentions: list[re.Match[str]], usual: int | None) -> list[int]:
    """Those that a date with no year may have, the likeliest first. Near New Year there are two."""
    index = bisect_left(mentions, date.start, key=lambda found: found.start()) - 1
    last = mentions[index] if index >= 0 and date.start - mentions[index].end() < _NEAR else None
    if last and "\n" not in text[last.end() : date.start]:
        is_dated = previous and previous.start == last.start()
        year = read_number(last[1] or "") if is_dated or usual else None
    else:
        year = usual
    if year is None:
        return []
    return [year, year + 1] if date.month <= 2 else [year, year - 1] if date.month == 12 else [year]


def _weekday(year: int, month: int, day: int) -> int | None:
    try:
        return datetime.date(year, month, day).weekday() if year >= _FIRST_YEAR else None
    except ValueError:
        return None


RULE = Rule(
    "date/weekday",
    find,
    Message("the weekday does not match the date", "星期与日期不符"),
    standard="GB/T 7408",
    reads_document=True,
    mends={
        text: text
        for text in (
            "会议定于2024年5月1日（星期五）举行。",
            "二〇二三年十月一日是周一。",
            "活动在周六（2024-06-02）举行。",
            "2024年5月1日（星期三）至5日（星期六）放假。",
            "关于2024年劳动节放假的通知\n5月11日（星期日）上班。",
        )
    },
    leaves=(
        "2024年2月29日是星期四。",
        "2024年5月5日（星期天）休息。",
        "2023年12月30日（周六）至1月1日（周一）放假。",
        "会议定于5月1日（星期五）举行。",
        "公司成立于2008年。\n年会在2009年办过。\n下一次是5月1日（星期二）。",
        "2011年3月25日逢星期一至五播出。",
        "自2024年5月1日，周一至周五开放。",
    ),
)
