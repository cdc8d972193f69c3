"""The kinds of finding, and the user's choice among them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from spellgcn.errors import SpellGCNError

Language = Literal["en", "zh"]


class Category(NamedTuple):
    is_default: bool
    title: dict[Language, str]
    """What is wrong, in a few words for a heading or a switch."""


CATEGORIES = {
    "spelling": Category(True, {"en": "wrong character", "zh": "错别字"}),
    "particle": Category(True, {"en": "的, 地 or 得", "zh": "的地得"}),
    "missing": Category(True, {"en": "missing character", "zh": "漏字"}),
    "extra": Category(True, {"en": "extra character", "zh": "多字"}),
    "order": Category(True, {"en": "swapped characters", "zh": "字序颠倒"}),
    "rule": Category(True, {"en": "your rule", "zh": "自定义规则"}),
    "term": Category(True, {"en": "near-miss of your term", "zh": "术语有误"}),
    "lookalike": Category(True, {"en": "look-alike sign", "zh": "形似符号"}),
    "punctuation": Category(False, {"en": "punctuation", "zh": "标点"}),
    "script": Category(False, {"en": "simplified or traditional form", "zh": "繁简误用"}),
    "pinyin": Category(False, {"en": "leftover pinyin", "zh": "残留拼音"}),
    "consistency": Category(False, {"en": "inconsistent spelling", "zh": "写法不统一"}),
}
GROUPS = {
    "default": frozenset(name for name, category in CATEGORIES.items() if category.is_default),
    "all": frozenset(CATEGORIES),
}
SUBSTITUTIONS = ("spelling", "particle")
"""The categories that put one character in the place of another, as SIGHAN's labels do."""
ACROSS_LINES = frozenset({"consistency", "punctuation", "script"})
"""The categories that judge a line by the rest of its document."""


def choose(
    select: Iterable[str] | None, ignore: Iterable[str] = (), current: frozenset[str] = GROUPS["default"]
) -> frozenset[str]:
    """`select`, or else `current`, less `ignore`. The user's rules always fire."""
    selected = current if select is None else _expand(select, "select")
    return (selected - _expand(ignore, "ignore")) | {"rule"}


def _expand(names: Iterable[str], option: str) -> frozenset[str]:
    if isinstance(names, str):
        raise SpellGCNError(f"{option} takes a list of categories, not one string. Write {option}=[{names!r}].")
    found: set[str] = set()
    for given in names:
        name, known = str(given).strip().lower(), [*CATEGORIES, *GROUPS]
        if name not in known:
            advice = ", ".join(get_close_matches(name, known, n=1) or known)
            raise SpellGCNError(f"There is no category {given!r} to {option}. Use {advice}.")
        found |= GROUPS.get(name, {name})
    return frozenset(found)
