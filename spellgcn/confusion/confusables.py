"""Words that people customarily write for one another, from a model-written list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Confusables:
    """All in simplified script. A word and its rivals are equally long."""

    meant: dict[str, list[str]]
    """What may have been meant where a word is written."""
    written: dict[str, list[str]]
    """What people write where a word is meant."""
    variants: frozenset[tuple[str, str]]
    """Two accepted spellings of a word of two characters, in both orders."""

    def is_always_wrong(self, word: str) -> bool:
        return word in self.meant and word not in self.written

    def accepts_both(self, text: str, at: int, char: str) -> bool:
        """Whether `char`, in the place of `text[at]`, only gives another accepted spelling of a word."""
        before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
        return not self.variants.isdisjoint([(before + text[at], before + char), (text[at] + after, char + after)])


@cache
def confusables() -> Confusables:
    meant, written = defaultdict(list), defaultdict(list)
    table = (files("spellgcn.confusion") / "data" / "confusables.txt").read_text(encoding="utf-8")
    entries = re.sub("#.*", "", table).split()
    for wrong, right in (pair for entry in entries for pair in _pairs(entry, "/")):
        meant[wrong].append(right)
        written[right].append(wrong)
    variants = frozenset(pair for entry in entries if "=" in entry for pair in _pairs(entry, "="))
    return Confusables(dict(meant), dict(written), variants)


def listed_words(text: str) -> Iterator[tuple[int, str]]:
    """Each word of the list in `text`, right or wrong, with its offset."""
    table, starts = confusables(), _first_two_characters()
    for start in range(len(text) - 1):
        if text[start : start + 2] in starts:
            for word in dict.fromkeys(text[start : start + size] for size in (2, 3, 4)):
                if word in table.meant or word in table.written:
                    yield start, word


@cache
def _first_two_characters() -> frozenset[str]:
    return frozenset(word[:2] for word in (*confusables().meant, *confusables().written))


def _pairs(entry: str, separator: str) -> Iterator[tuple[str, str]]:
    wrong, arrow, right = entry.partition(">")
    if arrow:
        return iter([(wrong, right)])
    words = entry.split(separator)
    return ((one, other) for one in words for other in words if one != other)
