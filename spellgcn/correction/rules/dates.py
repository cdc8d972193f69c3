"""The dates in a text, in Arabic or Chinese numerals."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spellgcn.text.numerals import DIGITS, read_number

SMALL_NUMBER = r"(?:\d{1,2}+|[一二三四五六七八九十]{1,3}+)"
YEAR = rf"(?:[12]\d{{3}}|[一二][{DIGITS}零○]{{3}})"

_IN_WORDS = re.compile(
    rf"(?<![\d.{DIGITS}十])(?:(?P<year>{YEAR}) ?年 ?)?(?P<month>{SMALL_NUMBER}) ?月"
    rf"(?: ?(?P<day>{SMALL_NUMBER}) ?[日号號])?"
)
_IN_DIGITS = re.compile(
    r"(?<![A-Za-z\d./_-])(?P<year>(?:19|20)\d\d)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?![A-Za-z\d_]|[-/.]\d)"
)
_LUNAR = re.compile("[农農阴陰旧舊夏藏回][历曆][^，。；（(]{0,8}\\Z|[闰閏]\\Z")


class Date(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int | None
    is_lunar: bool
    mark: str
    """What parts its numbers, as in 2024-05-01. It is empty for a date with 月."""


def dates(text: str) -> Iterator[Date]:
    """In order. They may not exist."""
    for found in sorted((*_IN_WORDS.finditer(text), *_IN_DIGITS.finditer(text)), key=lambda found: found.start()):
        year, month, day = (read_number(found[name] or "") for name in ("year", "month", "day"))
        # 七八月 and 二三号 are rough numbers, and no dates.
        if month is not None and not any(
            re.fullmatch(f"[{DIGITS}]{{2,}}", found[name] or "") for name in ("month", "day")
        ):
            is_lunar = bool(_LUNAR.search(text, max(found.start() - 10, 0), found.start()))
            yield Date(*found.span(), year, month, day, is_lunar, found.groupdict().get("mark", ""))
