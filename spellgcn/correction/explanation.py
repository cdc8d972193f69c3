"""Why one character may have been written for another, in words."""

from itertools import product
from typing import NamedTuple

from spellgcn.correction.categories import CATEGORIES, SUBSTITUTIONS
from spellgcn.correction.result import Alternative, Edit, Reason


class Explanation(NamedTuple):
    reason: Reason
    original: str
    replacement: str
    """For a sound, the two readings. Otherwise the two texts."""

    def __str__(self) -> str:
        return {
            "sound": f"similar sound: {self.original}, {self.replacement}",
            "shape": "similar shape",
            "context": "fits the context",
            "rule": "your rule",
        }[self.reason]


def explain_edit(edit: Edit, option: Alternative | None = None) -> str:
    """Why `edit`, or one of its options, is suggested, in a few words."""
    chosen = option or edit
    if edit.category not in SUBSTITUTIONS:
        return CATEGORIES[edit.category].title["en"]
    return str(explain(edit.original, chosen.replacement, chosen.reason))


def explain(original: str, replacement: str, reason: Reason) -> Explanation:
    if reason != "sound":
        return Explanation(reason, original, replacement)
    from pypinyin.contrib.tone_convert import to_normal

    from spellgcn.confusion.sound import readings

    pairs = product(readings(original) or [original], readings(replacement) or [replacement])
    closest = min(pairs, key=lambda pair: (pair[0] != pair[1], to_normal(pair[0]) != to_normal(pair[1])))
    return Explanation(reason, *closest)
