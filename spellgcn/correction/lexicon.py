"""The package's dictionary and lists, and which words a piece of text makes with those around it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

LONGEST_WORD = 4
# Levels: the rounded log of a word's count in 60 million.
FAMOUS = 5
COMMON = 7
EVERYDAY = 9
FUNCTION_WORD = 11
_WORD_COST = 18.0
"""The log of the number of words that the dictionary counted."""


class Fit(NamedTuple):
    likelihood: float
    """The log-likelihood of the likeliest way to cut the nearby text into words."""
    level: int
    length: int
    """The highest level and the greatest length of the words that hold the whole piece, or 0."""


class Lexicon:
    """Simplified words, each with its level: its rounded log-frequency."""

    def __init__(self, rows: Iterable[Iterable[str]] = ()) -> None:
        """Each row has a level, and then words of that level."""
        self._levels: dict[str, int] = {}
        for level, *words in rows:
            self._levels |= dict.fromkeys(words, int(level))

    def __iter__(self) -> Iterator[str]:
        return iter(self._levels)

    def level(self, word: str) -> int:
        """0 for a string that is no word."""
        return self._levels.get(word, 0)

    def fit(self, text: str, start: int, end: int, piece: str) -> Fit:
        """With `piece` in the place of `text[start:end]`. A word holds an empty piece if it spans the join."""
        near, first, last = _in_place(text, start, end, piece)
        level = length = 0
        for word_start in range(max(last - LONGEST_WORD, 0), first + bool(piece)):
            for word_end in range(
                max(last + (not piece), word_start + 2), min(word_start + LONGEST_WORD, len(near)) + 1
            ):
                if found := self._levels.get(near[word_start:word_end]):
                    level, length = max(level, found), max(length, word_end - word_start)
        return Fit(self._cut(near)[0], level, length)

    def word_around(self, text: str, start: int, end: int, piece: str) -> tuple[int, int]:
        """How many characters before and after `piece`, in the place of `text[start:end]`, belong to its words."""
        near, first, last = _in_place(text, start, end, piece)
        cuts = self._cut(near)[1]
        return first - max(cut for cut in cuts if cut <= first), min(cut for cut in cuts if cut >= last) - last

    def _cut(self, text: str) -> tuple[float, list[int]]:
        """The log-likelihood of the likeliest way to cut `text` into words, and its cuts."""
        best = [(0.0, [0])]  # For each prefix.
        for end in range(1, len(text) + 1):
            top, first = best[-1][0] + self._levels.get(text[end - 1], 0), end - 1
            for start in range(max(end - LONGEST_WORD, 0), end - 1):
                if (found := self._levels.get(text[start:end])) and best[start][0] + found > top:
                    top, first = best[start][0] + found, start
            best.append((top - _WORD_COST, [*best[first][1], end]))
        return best[-1]


@cache
def lexicon() -> Lexicon:
    return Lexicon(read_list("words.txt"))


def read_list(name: str) -> list[list[str]]:
    """The entries on each line of a list in `data`."""
    text = (files("spellgcn.correction") / "data" / name).read_text(encoding="utf-8")
    return [entries for line in re.sub("#.*", "", text).splitlines() if (entries := line.split())]


def _in_place(text: str, start: int, end: int, piece: str) -> tuple[str, int, int]:
    left = text[max(start - LONGEST_WORD, 0) : start]
    return left + piece + text[end : end + LONGEST_WORD], len(left), len(left) + len(piece)
