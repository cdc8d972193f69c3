"""The numbers that Word puts before paragraphs by itself, such as 一、 or 图 2. They are in no paragraph's text."""

import re
from collections.abc import Callable

from spellgcn.proofreading.formats.office.package import Element, Package, attribute
from spellgcn.proofreading.formats.office.word_styles import Styles
from spellgcn.text.numerals import CAPITALS, DIGITS, in_chinese

_PLACEHOLDER = re.compile("%([1-9])")
_LONGEST_PATTERN = 60
_TO_CAPITALS = str.maketrans(DIGITS + "十百千", CAPITALS + "拾佰仟")


def _one_of(signs: str) -> Callable[[int], str]:
    return lambda number: signs[number - 1] if 0 < number <= len(signs) else str(number)


_FORMATS: dict[str, Callable[[int], str]] = {
    "decimal": str,
    "decimalZero": str,
    "decimalFullWidth": str,
    "decimalHalfWidth": str,
    "chineseCounting": in_chinese,
    "chineseCountingThousand": in_chinese,
    "japaneseCounting": in_chinese,
    "taiwaneseCounting": in_chinese,
    "taiwaneseCountingThousand": in_chinese,
    "chineseLegalSimplified": lambda number: in_chinese(number).translate(_TO_CAPITALS),
    "decimalEnclosedCircle": _one_of("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
    "decimalEnclosedCircleChinese": _one_of("①②③④⑤⑥⑦⑧⑨⑩"),
    "lowerLetter": _one_of("abcdefghijklmnopqrstuvwxyz"),
    "upperLetter": _one_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
}
"""A paragraph in another format, such as a bullet or a Roman numeral, gets no label."""


class Numbering:
    """Give it the paragraphs in their order."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        roots = [package.xml(link.part) for link in package.links(package.main, "numbering")]
        schemes = {
            attribute(one, "abstractNumId"): one for root in roots for one in root.iterchildren("{*}abstractNum")
        }
        shared = {_value(one, "{*}styleLink"): one for one in schemes.values() if _value(one, "{*}styleLink")}
        self._lists: dict[str | None, tuple[Element, Element]] = {}
        for one in (one for root in roots for one in root.iterchildren("{*}num")):
            if (scheme := schemes.get(_value(one, "{*}abstractNumId"))) is not None:
                self._lists[attribute(one, "numId")] = one, shared.get(_value(scheme, "{*}numStyleLink"), scheme)
        self._counts: dict[Element, dict[int, int]] = {}
        """Each level's last number. Lists of one scheme count on from each other, unless they name a new start."""
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Element) -> str:
        """With a space after it, or else empty."""
        name = self._styles.inherited(paragraph, "{*}pPr/{*}numPr/{*}numId")
        if name not in self._lists or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            return ""
        own, scheme = self._lists[name]
        changes = {_integer(attribute(one, "ilvl")): one for one in own.iterchildren("{*}lvlOverride")}
        levels = {_integer(attribute(one, "ilvl")): one for one in (*scheme.iter("{*}lvl"), *own.iter("{*}lvl"))}
        depth = _integer(self._styles.inherited(paragraph, "{*}pPr/{*}numPr/{*}ilvl"))
        if depth not in levels:
            return ""
        starts = {at: _integer(_value(level, "{*}start")) for at, level in levels.items()}
        counts = self._counts.setdefault(scheme, {})
        restart = _value(changes[depth], "{*}startOverride") if depth in changes else None
        if restart is not None and (name, depth) not in self._begun:
            counts[depth] = _integer(restart) - 1
        self._begun.add((name, depth))
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        for at, level in levels.items():
            if at < depth:
                counts.setdefault(at, starts[at])
            elif at > depth and depth < _integer(_value(level, "{*}lvlRestart"), at):
                counts.pop(at, None)
        return _written(levels, depth, counts)


def _written(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    pattern = (_value(levels[depth], "{*}lvlText") or "")[:_LONGEST_PATTERN]
    is_decimal = levels[depth].find("{*}isLgl") is not None
    numbers = {}
    for at in (int(place) - 1 for place in _PLACEHOLDER.findall(pattern)):
        kind = "decimal" if is_decimal or at not in levels else _value(levels[at], "{*}numFmt") or "decimal"
        if kind not in _FORMATS or at not in counts:
            return ""
        numbers[str(at + 1)] = _FORMATS[kind](counts[at])
    return " ".join(_PLACEHOLDER.sub(lambda found: numbers[found[1]], pattern).split()) + " " if numbers else ""


def _value(element: Element, path: str) -> str | None:
    return attribute(element.find(path), "val")


def _integer(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default
