"""The kinds of finding, and the user's choice among them and their rules."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from spellgcn.correction.result import Language as Language
from spellgcn.correction.result import Message
from spellgcn.correction.rules import load, rule_ids
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr


class Category(NamedTuple):
    title: dict[Language, str]
    """What is wrong, in a few words for a heading or a switch."""
    group: Literal["default", "publishing", "all"] = "default"
    """The smallest that holds it."""
    reads_document: bool = False
    """Whether it judges a line by the rest of its document."""

    @property
    def is_default(self) -> bool:
        return self.group == "default"


CATEGORIES = {
    "spelling": Category({"en": "wrong character", "zh": "错别字"}),
    "particle": Category({"en": "的, 地 or 得", "zh": "的地得"}),
    "missing": Category({"en": "missing character", "zh": "漏字"}),
    "extra": Category({"en": "extra character", "zh": "多字"}),
    "order": Category({"en": "swapped characters", "zh": "字序颠倒"}),
    "rule": Category({"en": "your rule", "zh": "自定义规则"}),
    "term": Category({"en": "near-miss of your term", "zh": "术语有误"}),
    "name": Category({"en": "place or official title", "zh": "地名和职务"}),
    "lookalike": Category({"en": "look-alike sign", "zh": "形似符号"}),
    "punctuation": Category({"en": "punctuation", "zh": "标点"}, "publishing", reads_document=True),
    "numeral": Category({"en": "number or unit", "zh": "数字和单位"}, "publishing", reads_document=True),
    "date": Category({"en": "date or time", "zh": "日期和时间"}, "publishing", reads_document=True),
    "numbering": Category({"en": "numbering", "zh": "序号"}, "publishing", reads_document=True),
    "variant": Category({"en": "variant word", "zh": "异形词"}, "publishing"),
    "invisible": Category({"en": "invisible character", "zh": "不可见字符"}, "publishing"),
    "script": Category({"en": "simplified or traditional form", "zh": "繁简误用"}, "all", reads_document=True),
    "pinyin": Category({"en": "leftover pinyin", "zh": "残留拼音"}, "all"),
    "consistency": Category({"en": "inconsistent spelling", "zh": "写法不统一"}, "all", reads_document=True),
}
GROUPS = {
    "default": frozenset(name for name, category in CATEGORIES.items() if category.is_default),
    "publishing": frozenset(name for name, category in CATEGORIES.items() if category.group != "all"),
    "all": frozenset(CATEGORIES),
}
SUBSTITUTIONS = ("spelling", "particle")
"""The categories that put one character in the place of another, as SIGHAN's labels do."""
ACROSS_LINES = frozenset(name for name, category in CATEGORIES.items() if category.reads_document)


def choose(
    select: Iterable[str] | None = None, ignore: Iterable[str] = (), current: Iterable[str] | None = None
) -> frozenset[str]:
    """The ids in `select`, or else the `current` ones or the default, less `ignore`. The user's rules always fire."""
    if select is not None or current is None:
        current = expand(["default"] if select is None else select, "select")
    return (frozenset(current) - expand(ignore, "ignore")) | {"rule"}


def expand(names: Iterable[str], option: str) -> frozenset[str]:
    """The ids that groups, categories and ids stand for. A category is also the id of its findings by no named rule."""
    wanted = {one for name in known(names, option) for one in GROUPS.get(name, [name])}
    return frozenset(one for one in (*CATEGORIES, *rule_ids()) if one in wanted or category_in(one) in wanted)


def known(names: Iterable[str], option: str) -> set[str]:
    if isinstance(names, str):
        raise SpellGCNError(
            tr(
                "{option} takes a list of categories, not one string. Write {option}=[{names!r}].",
                option=option,
                names=names,
            )
        )
    found, every = {str(name).strip().lower().replace("_", "-") for name in names}, [*CATEGORIES, *GROUPS, *rule_ids()]
    for name in sorted(found.difference(every)):
        near = [one for one in every if one.endswith(f"/{name}")] or get_close_matches(name, every, n=1)
        advice = ", ".join(near or [*CATEGORIES, *GROUPS])
        raise SpellGCNError(
            tr(
                "There is no category or rule {name!r} for {option}. Use {advice}.",
                name=name,
                option=option,
                advice=advice,
            )
        )
    return found


def category_in(rule_id: str) -> str:
    return rule_id.partition("/")[0]


def title_of(rule_id: str) -> Message:
    if rule_id in CATEGORIES:
        return Message(**CATEGORIES[rule_id].title)
    return (rule := load(rule_id)).cite(rule.title)
