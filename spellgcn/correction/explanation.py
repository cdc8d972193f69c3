"""Why an edit is suggested, in the reader's language."""

import locale
import os
from itertools import product
from typing import NamedTuple

from spellgcn.correction.categories import CATEGORIES, SUBSTITUTIONS, Language
from spellgcn.correction.result import Alternative, Edit, Reason

_REASONS: dict[Reason, dict[Language, str]] = {
    "sound": {"en": "similar sound: {}, {}", "zh": "读音相近：{}、{}"},
    "shape": {"en": "similar shape", "zh": "字形相近"},
    "context": {"en": "fits the context", "zh": "更合上下文"},
    "rule": CATEGORIES["rule"].title,
}
_PARTICLES: dict[str, dict[Language, str]] = {
    "的": {"en": "的 links a modifier to a noun", "zh": "修饰名词用“的”"},
    "地": {"en": "地 links a modifier to a verb", "zh": "修饰动词用“地”"},
    "得": {"en": "得 brings in a result or a degree", "zh": "引出补语用“得”"},
}
_FAULTS: dict[str, dict[Language, str]] = {
    "unpaired": {"en": "this mark lacks its other half", "zh": "标点没有配对"},
    "doubled": {"en": "doubled punctuation", "zh": "标点重复"},
    "ellipsis": {"en": "an ellipsis is six dots", "zh": "省略号应为“……”"},
    "half-width": {"en": "half-width mark in Chinese prose", "zh": "中文里应用全角标点"},
    "variant": {"en": "variant of the standard form", "zh": "异形词，宜用推荐词形"},
    "consistency": {"en": "the document spells it this way more often", "zh": "与文中更常用的写法不一致"},
    "lookalike": {"en": "only looks like this character", "zh": "形似该字，实为别的符号"},
    "term": {"en": "near-miss of your term", "zh": "与术语表中的写法不符"},
}


class Explanation(NamedTuple):
    reason: Reason
    original: str
    replacement: str
    """For a sound, the two readings. Otherwise the two texts."""

    def text(self, language: Language) -> str:
        return _REASONS[self.reason][language].format(self.original, self.replacement)


def user_language() -> Language:
    """Chinese in a Chinese locale, and otherwise English. The variables rank as they do for gettext."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)  # Windows sets no variable.
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def explain_edit(edit: Edit, option: Alternative | None = None, language: Language = "en") -> str:
    """Why `edit`, or one of its options, is suggested. A category's title serves where there is no more to say."""
    chosen = option or edit
    if edit.category == "particle" and chosen.replacement in _PARTICLES:
        return _PARTICLES[chosen.replacement][language]
    if edit.category in SUBSTITUTIONS and edit.has_fix:
        return explain(edit.original, chosen.replacement, chosen.reason).text(language)
    return _FAULTS.get(fault_of(edit), CATEGORIES[edit.category].title)[language]


def fault_of(edit: Edit) -> str:
    """Which of its category's rules found `edit`. For a category that has only one, it is the category."""
    if edit.category == "consistency":
        from spellgcn.correction.finders.variants import recommended

        return "variant" if edit.original in recommended() else "consistency"
    if edit.category != "punctuation":
        return edit.category
    marks, fix = edit.original.strip(), edit.replacement
    if fix == "……":
        return "ellipsis"
    if len(marks) > 1 and (len(fix) == 1 or not edit.has_fix):
        return "doubled"
    return "half-width" if edit.has_fix else "unpaired"


def explain(original: str, replacement: str, reason: Reason) -> Explanation:
    if reason != "sound" or len(original) != len(replacement):
        return Explanation(reason, original, replacement)
    pairs = [_closest_readings(old, new) for old, new in zip(original, replacement, strict=True)]
    return Explanation(reason, " ".join(old for old, _ in pairs), " ".join(new for _, new in pairs))


def _closest_readings(original: str, replacement: str) -> tuple[str, str]:
    from pypinyin.contrib.tone_convert import to_normal

    from spellgcn.confusion.sound import readings

    pairs = product(readings(original) or [original], readings(replacement) or [replacement])
    return min(pairs, key=lambda pair: (pair[0] != pair[1], to_normal(pair[0]) != to_normal(pair[1])))
