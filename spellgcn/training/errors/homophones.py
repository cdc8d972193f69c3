"""Type one word for another, as a pinyin input method invites."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from spellgcn.confusion.confusables import confusables
from spellgcn.confusion.sound import fuzzy_syllables, syllables
from spellgcn.corpora.pairs import Pair
from spellgcn.text.han import simplified
from spellgcn.text.words import dictionary, segment

FUZZY_WEIGHT = 0.12
UNLIKE_WEIGHT = 0.35
"""Of a homophone that shares no character with the word."""
ABBREVIATED_WEIGHT = 0.1
"""Input methods take a syllable's first letter for all of it. So 按照 is offered for 安装, and 已经 for 以及."""
CUSTOMARY_WEIGHT = 1.0
_LEAST_OFFERED_FREQUENCY = 1000
_LEAST_WORD_FREQUENCY = 10


class HomophoneErrors:
    """All words are in simplified script."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._seen = _miswritten_words(pairs)
        self._by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_abbreviation: dict[str, list[str]] = defaultdict(list)
        for text, word in dictionary().items():
            if len(text) > 1 and word.frequency >= _LEAST_WORD_FREQUENCY and not word.is_name:
                self._by_sound[_sound(text)].append(text)
                if len(text) == 2 and word.frequency >= _LEAST_OFFERED_FREQUENCY:
                    self._by_abbreviation[_abbreviation(text)].append(text)
        self._rivals: dict[str, dict[str, float]] = {}

    def rivals(self, word: str) -> dict[str, float]:
        """What is typed for `word`, with a weight of 1 for a homophone that is as common and shares a character.

        An input method offers common words first, and the eye misses those that look alike.
        """
        if word not in self._rivals:
            frequency = dictionary()[word].frequency if word in dictionary() else _LEAST_WORD_FREQUENCY
            rivals: dict[str, float] = defaultdict(float)
            for other, nearness in self._sounding_like(word).items():
                likeness = 1.0 if any(a == b for a, b in zip(word, other, strict=True)) else UNLIKE_WEIGHT
                rivals[other] += nearness * likeness * min((dictionary()[other].frequency / frequency) ** 0.3, 1.5)
            for other, count in self._seen.get(word, {}).items():
                rivals[other] += (0.3 if other in dictionary() else 0.06) * count**0.5
            for other in confusables().written.get(word, ()):
                rivals[other] += CUSTOMARY_WEIGHT
            self._rivals[word] = dict(rivals)
        return self._rivals[word]

    def mistype(self, word: str, rng: random.Random) -> str:
        """A rival of `word`, or of two characters inside a long one (自负串). It is `word` if none is tempting."""
        start = rng.randrange(len(word) - 1) if len(word) > 2 and (not self.rivals(word) or rng.random() < 0.3) else -1
        part = word if start < 0 else word[start : start + 2]
        rivals = self.rivals(part)
        if rng.random() >= sum(rivals.values()) ** 0.5:
            return word
        return word.replace(part, rng.choices(list(rivals), list(rivals.values()))[0], 1)

    def _sounding_like(self, word: str) -> dict[str, float]:
        sound = _sound(word)
        offered = self._by_abbreviation.get(_abbreviation(word), ()) if len(word) == 2 else ()
        found = dict.fromkeys(offered, ABBREVIATED_WEIGHT / max(len(offered) / 3, 1))
        found |= dict.fromkeys(self._by_sound.get(sound, ()), 1.0)
        for place, syllable in enumerate(sound):
            for near in sorted(fuzzy_syllables(syllable)):
                found |= dict.fromkeys(
                    self._by_sound.get((*sound[:place], near, *sound[place + 1 :]), ()), FUZZY_WEIGHT
                )
        found.pop(word, None)
        return found


def _miswritten_words(pairs: Sequence[Pair]) -> dict[str, Counter[str]]:
    """For each word, what people wrote in its place."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        if pair.source != pair.target and len(pair.source) == len(pair.target):
            source, target = (simplified(text) for text in (pair.source, pair.target))
            for word, start in segment(target):
                if len(word) > 1 and (written := source[start : start + len(word)]) != word:
                    seen[word][written] += 1
    return seen


def _abbreviation(word: str) -> str:
    first, second = _sound(word)
    return first + second[0]


def _sound(word: str) -> tuple[str, ...]:
    return tuple((syllables(char) or (char,))[0] for char in word)
