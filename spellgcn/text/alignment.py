"""The changes that turn one text into another, and what kind each is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Hamming, Levenshtein

PARTICLES = frozenset("的地得")


@dataclass(slots=True, unsafe_hash=True, order=True)
class Change:
    start: int
    original: str
    replacement: str

    def __iter__(self) -> Iterator[Any]:
        return iter((self.start, self.original, self.replacement))

    @property
    def end(self) -> int:
        return self.start + len(self.original)

    @property
    def category(self) -> str:
        return category_of(self.original, self.replacement)

    @property
    def substitutions(self) -> list[tuple[int, str, str]]:
        """The offset, typed character and new one of each place that changes. It is empty if the length changes."""
        if len(self.original) != len(self.replacement):
            return []
        aligned = enumerate(zip(self.original, self.replacement, strict=True), self.start)
        return [(offset, old, new) for offset, (old, new) in aligned if old != new]


def category_of(original: str, replacement: str) -> str:
    if len(original) != len(replacement):
        return "missing" if len(original) < len(replacement) else "extra"
    if sorted(original) == sorted(replacement):
        return "order"
    return "particle" if {*original, *replacement} <= PARTICLES else "spelling"


def align(source: str, target: str) -> list[Change]:
    """The fewest changes, in order. Each wrong character is a change of its own, and two swapped ones are one.

    Texts of equal length can still hold a deletion and an insertion. Those are found where they take fewer changes.
    """
    if len(source) == len(target) and Hamming.distance(source, target) == Levenshtein.distance(source, target):
        found = list(_substitutions(0, source, target))
    else:
        found = []
        for step in Levenshtein.opcodes(source, target):
            kind, start = step.tag, step.src_start
            old, new = source[start : step.src_end], target[step.dest_start : step.dest_end]
            found += _substitutions(start, old, new) if kind in ("replace", "equal") else [Change(start, old, new)]
    joined = _join_swaps(source, found)
    limits = [*(change.start for change in joined[1:]), len(source)]
    return [rightmost(source, change, limit) for change, limit in zip(joined, limits, strict=False)]


def applied(text: str, changes: Iterable[Change], first: int = 0, last: int | None = None) -> str:
    """`text[first:last]` with the `changes`, which lie within it and are in order."""
    pieces = []
    for change in changes:
        pieces += [text[first : change.start], change.replacement]
        first = change.end
    return "".join([*pieces, text[first:last]])


def rightmost(text: str, change: Change, limit: int) -> Change:
    """Either copy in 图书书馆 could go. So that equal changes compare equal, it is always the last before `limit`."""
    start, old, new = change
    while bool(old) != bool(new) and start + len(old) < limit and text[start + len(old)] == (old or new)[0]:
        start, old, new = start + 1, old[1:] + old[:1], new[1:] + new[:1]
    return Change(start, old, new)


def _substitutions(start: int, old: str, new: str) -> Iterator[Change]:
    return (Change(at, *chars) for at, chars in enumerate(zip(old, new, strict=True), start) if chars[0] != chars[1])


def _join_swaps(source: str, changes: list[Change]) -> list[Change]:
    joined: list[Change] = []
    for change in changes:
        if joined and change.end - joined[-1].start == 2:
            first, old = joined[-1], source[joined[-1].start : change.end]
            if first.replacement + source[first.end : change.start] + change.replacement == old[::-1]:
                joined[-1] = Change(first.start, old, old[::-1])
                continue
        joined.append(change)
    return joined
