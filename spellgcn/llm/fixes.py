"""From the large model's answer for a passage to small changes of Han characters. All else in it is dropped."""

import re
from typing import NamedTuple

from spellgcn.llm.prompt import ARROW, CLEAN, UNSURE
from spellgcn.text.alignment import Change, align, rightmost
from spellgcn.text.han import Script, is_chinese, is_han, scripts

MOST_CHARACTERS = 4
"""That one fix may change, which is enough for an idiom or a doubled word. More is a rewrite."""
MOST_ADDED = 2
MOST_CHANGED_SHARE = 0.2
"""Of a passage. More is a rewrite too, though it comes as many small fixes."""

_BETWEEN_FIXES = re.compile(r"[|｜\t]")
_WRAPPING = " \u3000`*"


class Fixes(NamedTuple):
    changes: list[Change]
    """In text order, and never overlapping."""
    n_dropped: int
    is_sure: bool
    """Whether the changes are all that the model sees wrong."""


def fixes_in(answer: str, passage: str, script: Script) -> Fixes:
    if answer in (CLEAN, UNSURE):
        return Fixes([], 0, answer == CLEAN)
    fixes = [ARROW.split(fix) for fix in dict.fromkeys(_BETWEEN_FIXES.split(answer)) if ARROW.search(fix)]
    kept: list[Change] = []
    n_dropped = 0
    for fix in fixes:
        changes = _changes(passage, *(side.strip(_WRAPPING) for side in fix)) if len(fix) == 2 else None
        new = [change for change in changes or () if change not in kept]
        if changes is None or not all(_is_allowed(one, script) and _is_apart(one, kept) for one in new):
            n_dropped += 1
        else:
            kept += new
    if _size(kept) > max(MOST_CHARACTERS, MOST_CHANGED_SHARE * len(passage)):
        return Fixes([], len(fixes), False)
    return Fixes(sorted(kept, key=lambda change: change.start), n_dropped, not n_dropped)


def _changes(passage: str, old: str, new: str) -> list[Change] | None:
    """None if `old` is not in exactly one place, or `new` rewrites it."""
    start = passage.find(old)
    if start < 0 or start != passage.rfind(old):
        return None
    changes = _joined(old, align(old, new))
    if _size(changes) > MOST_CHARACTERS or len(new) - len(old) > MOST_ADDED:
        return None
    placed = [Change(start + change.start, change.original, change.replacement) for change in changes]
    return [rightmost(passage, placed[0], len(passage))] if len(placed) == 1 else placed


def _joined(text: str, changes: list[Change]) -> list[Change]:
    """Changes that touch, or that move characters a short way, are one: half of such a fix would do harm."""
    joined: list[Change] = []
    for change in changes:
        if joined:
            last = joined[-1]
            old = text[last.start : change.end]
            new = last.replacement + text[last.end : change.start] + change.replacement
            if last.end == change.start or sorted(old) == sorted(new):
                joined[-1] = Change(last.start, old, new)
                continue
        joined.append(change)
    return joined


def _is_allowed(change: Change, script: Script) -> bool:
    """Only Han characters change, and the text keeps its script."""
    old, new = change.original, change.replacement
    if not all(map(is_han, old + new)) or not all(is_chinese(char) for char in new):
        return False
    if len(old) != len(new):
        return scripts().foreign(script).isdisjoint(new)
    return all(typed == char or scripts().may_edit(typed, char, script) for typed, char in zip(old, new, strict=True))


def _is_apart(change: Change, others: list[Change]) -> bool:
    return all(change.start != one.start and (change.start >= one.end or change.end <= one.start) for one in others)


def _size(changes: list[Change]) -> int:
    return sum(max(len(change.original), len(change.replacement)) for change in changes)
