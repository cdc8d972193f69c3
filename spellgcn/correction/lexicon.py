"""Whether a character makes words with those around it."""

from collections.abc import Mapping

LONGEST_WORD = 4
_WORD_COST = 18.0
"""The log of the number of words that the dictionary counted."""


class Lexicon:
    """Simplified words, each with its rounded log-frequency."""

    def __init__(self, words_by_level: Mapping[str, str]) -> None:
        """Take the stored form, in which a level maps to its words, separated by spaces."""
        self._levels: dict[str, int] = {}
        for level, words in words_by_level.items():
            self._levels |= dict.fromkeys(words.split(), int(level))

    def level(self, word: str) -> int:
        """0 for a string that is no word."""
        return self._levels.get(word, 0)

    def evidence(self, text: str, offset: int, char: str) -> tuple[float, float, float]:
        """With `char` at `offset`: the log-likelihood of the nearby words, and the level and length of its own."""
        left = text[max(offset - LONGEST_WORD, 0) : offset]
        near = left + char + text[offset + 1 : offset + 1 + LONGEST_WORD]
        best = [0.0]  # Of the likeliest way to cut each prefix into words.
        level = length = 0
        for end in range(1, len(near) + 1):
            best.append(best[-1] + self._levels.get(near[end - 1], 0) - _WORD_COST)
            for start in range(max(end - LONGEST_WORD, 0), end - 1):
                if found := self._levels.get(near[start:end]):
                    best[end] = max(best[end], best[start] + found - _WORD_COST)
                    if start <= len(left) < end:
                        level, length = max(level, found), max(length, end - start)
        return best[-1], level, length
