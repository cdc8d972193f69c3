"""A period that ends before it begins."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.dates import dates
from spellgcn.correction.rules.faults import is_among_chinese

_UNTIL = re.compile(r"(?:[（(][^（()）\n]{1,8}[）)])? ?(?:起?[至到]|[~～–－-]|—{1,2}) ?")
_LATER_DAY = re.compile(rf"{_UNTIL.pattern}(\d\d?)日")
_YEARS = re.compile(rf"(?<![\d.A-Za-z/-])((?:19|20)\d\d)年?{_UNTIL.pattern}((?:19|20)\d\d)(?=年(?! ?\d)|[）)])")
_BACKWARD = re.compile("(?:前|距今|[追回上]溯|倒)[^，。\n]{0,6}\\Z")
_HALF_YEAR = 6


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for start, end in _backward_periods(text):
        if not _BACKWARD.search(text, max(start - 10, 0), start) and is_among_chinese(context, start, end):
            yield context.candidate(start, end)


def _backward_periods(text: str) -> Iterator[tuple[int, int]]:
    yield from (found.span() for found in _YEARS.finditer(text) if int(found[1]) > int(found[2]))
    every = list(dates(text))
    for first, last in pairwise(every):
        if not _UNTIL.fullmatch(text, first.end, last.start) or (last.year and not first.year):
            continue
        # With no year, 11月至3月 runs into the next one.
        is_comparable = (
            last.year
            or (first.month == last.month and first.day)
            or (first.year and 0 < first.month - last.month < _HALF_YEAR)
        )
        if is_comparable and (last.year or first.year or 0, last.month, last.day or 31) < (
            first.year or 0,
            first.month,
            first.day or 1,
        ):
            yield first.start, last.end
    for date in every:
        if date.day and (later := _LATER_DAY.match(text, date.end)) and int(later[1]) < date.day <= 24:
            yield date.start, later.end()


RULE = Rule(
    "date/order",
    find,
    Message("this period ends before it begins", "结束时间早于开始时间"),
    standard="GB/T 7408",
    mends={
        text: text
        for text in (
            "合同期为2024年5月1日至2023年4月30日。",
            "展览于5月10日至5月3日举行。",
            "展览于5月10日至3日举行。",
            "他在2018—2015年任校长。",
        )
    },
    leaves=("供暖期为11月15日至3月15日。", "合同期为2023年5月至2024年4月。", "遗址的年代为公元前2070—1900年。"),
)
