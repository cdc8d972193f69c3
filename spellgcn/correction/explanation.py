"""Why an edit is suggested, in the reader's language."""

import locale
import os
from itertools import product
from typing import NamedTuple

from spellgcn.correction.categories import CATEGORIES, SUBSTITUTIONS, Language, title_of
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
    """Why `edit`, or one of its options, is suggested. Its rule's title serves where there is no more to say."""
    chosen = option or edit
    if edit.message:
        return edit.message[language]
    if edit.category == "particle" and chosen.replacement in _PARTICLES:
        return _PARTICLES[chosen.replacement][language]
    if edit.category in SUBSTITUTIONS and edit.has_fix:
        return explain(edit.original, chosen.replacement, chosen.reason).text(language)
    return title_of(edit.rule)[language]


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
