"""The numbers of headings, items and captions."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from spellgcn.correction.context import Context
from spellgcn.correction.rules.faults import MEASURE
from spellgcn.correction.rules.prose import HAN_RANGE
from spellgcn.text.han import HAN
from spellgcn.text.numerals import in_chinese, read_number

Numerals = Literal["arabic", "chinese", "circled", "upper", "lower"]

UNNUMBERED = -1
NUMERAL = r"(?:\d{1,3}+|[一二三四五六七八九十][一二三四五六七八九十百零]{0,5}+)"

_SIGNS: dict[Numerals, str] = {"circled": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", "upper": "ABCDEFGH", "lower": "abcdefgh"}
_LINE = re.compile(r"[^\r\n\u2028]*+(?:\r\n|[\r\n\u2028]|\Z)")
_LEAD = re.compile(r"[\s>\ufeff\u200b]*+(?P<heading>#{1,6} +)?[\s*]*+")
_ITEM = re.compile(
    rf"(?:附[件录錄] ?(?P<annex>{NUMERAL})(?=[\s：:]|$)"
    rf"|第 ?(?P<ordinal>{NUMERAL}) ?(?:部分|[章节節条條编編篇步讲課课])"
    rf"(?=[\s：:、，.【]|$|(?<=[章节節编編分])[^，。；\n]{{1,20}}$)"
    rf"|(?:\d{{1,2}}\.){{1,4}}(?P<dotted>\d\d?)"
    rf"(?!\d|\.\d|\s?(?:[%％:/+~～-]|[节章条]\s|{MEASURE}[^\w]|[万亿倍元米吨]|[A-Za-z]{{1,3}}\b[^ ]))"
    rf"|(?P<bare>[1-9]\d?)(?=[ \t\u3000]++(?![月日年时点]|{MEASURE})[{HAN_RANGE}][^，。；：\d]{{1,24}}$)"
    rf"|[（(](?P<enclosed>{NUMERAL}|[A-Ha-h])[）)]|\[(?P<cited>\d{{1,3}})\]|(?P<circled>[①-⑳])"
    rf"|(?P<plain>{NUMERAL}|[A-Ha-h])(?:[）)]|[.．](?!\d{{1,3}}(?!\d)|[A-Za-z]\.|[a-z]{{1,4}}\b[ -~]*+$)"
    rf"|、(?!(?:{NUMERAL}|[A-Z])(?:[、月号]|年级))))"
)
_SHOWN = 6
_ONE_FORM = str.maketrans("()．—–－", "（）.---")


class Style(NamedTuple):
    """What the items of one list share."""

    before: str
    numerals: Numerals
    after: str
    heading: str = ""
    """Markdown's marks, which keep a heading apart from the lists under it."""

    def write(self, number: int) -> str:
        signs = _SIGNS.get(self.numerals, "")
        numeral = in_chinese(number) if self.numerals == "chinese" else signs[number - 1 : number] or str(number)
        return self.before + numeral + self.after


class Item(NamedTuple):
    style: Style
    number: int
    start: int
    end: int
    """Of its number. If the format adds that by itself, they are of the first words after it."""


class Line(NamedTuple):
    text: str
    """With the label that the format puts before it, and with no indent or marks of a heading."""
    heading: str
    start: int
    own_start: int
    """Of what follows the label."""

    def item(self, found: re.Match[str], group: str) -> Item | None:
        """From a match in `text` that is the whole of an item's number."""
        numeral = found[group]
        numerals, number = _read(numeral)
        before, after = found.string[found.start() : found.start(group)], found.string[found.end(group) : found.end()]
        style = Style(one_form(before).replace(" ", ""), numerals, one_form(after).strip(), self.heading)
        start, end = self.start + found.start(), self.start + found.end()
        if start < self.own_start:
            start, end = self.own_start, min(self.own_start + _SHOWN, self.start + len(self.text))
        return None if number is None else Item(style, number, start, max(start, end))


def lines(context: Context) -> Iterator[Line]:
    for found in _LINE.finditer(context.text):
        whole, start = found[0].rstrip(), found.start()
        if whole and (lead := _LEAD.match(whole)):
            heading = (lead["heading"] or "").strip()
            yield Line(whole[lead.end() :], heading, start + lead.end(), context.labels.get(start, start))


def items(context: Context) -> Iterator[Item]:
    """Those that begin a line. A Markdown heading with no number is an item too, with `UNNUMBERED`."""
    for line in lines(context) if HAN.search(context.text) else ():
        if (found := _ITEM.match(line.text)) and found.lastgroup and (item := line.item(found, found.lastgroup)):
            yield item
        elif line.heading:
            yield Item(Style("", "arabic", "", line.heading), UNNUMBERED, line.own_start, line.own_start)


def _read(numeral: str) -> tuple[Numerals, int | None]:
    for numerals, signs in _SIGNS.items():
        if numeral in signs:
            return numerals, signs.index(numeral) + 1
    return "arabic" if numeral.isdecimal() else "chinese", read_number(numeral)


def one_form(marks: str) -> str:
    """(1) and （1） are one style."""
    return marks.translate(_ONE_FORM)
