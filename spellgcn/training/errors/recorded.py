"""Repeat real errors in other sentences, as often as people make them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spellgcn.corpora.pairs import Pair
from spellgcn.text.alignment import align, category_of
from spellgcn.text.han import HAN, simplified
from spellgcn.text.words import dictionary, segment

HIGHEST_CHANCE = 0.25
"""A word that is wrong more often than this would teach the network to distrust its look-alike everywhere."""
PRIOR_USES = 30
"""Added to each word's count, so that one error in a rare word does not make it a certainty."""
SETTING_APPEAL = 2.2
"""Most settings of a dropped or an added word are rare, so the prior holds them down. This restores their share."""
_FUNCTION_WORD_FREQUENCY = 25_000
_MOST_COUNTED = 20_000

_Place = tuple[str, str, str]
"""A word between the classes of its neighbours. A part that does not matter is empty."""


class RecordedErrors:
    """Knows, for each word of `pairs`, what was written in its place and how often. All text is in simplified script.

    A word is mistyped in any setting. But whether a dropped or an added 的 is an error depends on its neighbours, so
    such an error is repeated only between words of the same classes.
    """

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._errors: dict[_Place, Counter[str]] = defaultdict(Counter)
        for pair in (pair for pair in pairs if pair.source != pair.target):
            pair = Pair(simplified(pair.source), simplified(pair.target))
            words = segment(pair.target)
            for index, written in enumerate(as_written(pair, words)):
                self._record(words, index, written)
        stride, self._uses = len(pairs) // _MOST_COUNTED + 1, Counter[_Place]()
        for pair in pairs[::stride]:
            words = segment(simplified(pair.target))
            places = (place for index in range(len(words)) for place in _places(words, index))
            self._uses.update({place: stride * n for place, n in Counter(places).items() if place in self._errors})
        n_errors = sum(errors.total() for errors in self._errors.values())
        self._characters_per_error = sum(len(pair.target) for pair in pairs) / max(n_errors, 1)

    def mistype(self, words: Sequence[tuple[str, int]], index: int, rate: float, rng: random.Random) -> str:
        """The word at `index`, wrong often enough to give about `rate` errors for each character of a text."""
        word = words[index][0]
        for place in _places(words, index):
            if errors := self._errors.get(place):
                chance = errors.total() / (self._uses[place] + PRIOR_USES) * rate * self._characters_per_error
                if rng.random() < min(chance * (SETTING_APPEAL if place[0] else 1), HIGHEST_CHANCE):
                    written = rng.choices(list(errors), list(errors.values()))[0]
                    return written if place[1] else word + written
        return word

    def _record(self, words: Sequence[tuple[str, int]], index: int, written: str) -> None:
        word = words[index][0]
        if written == word or HAN.sub("", word + written) or category_of(word, written) == "particle":
            return
        anywhere, dropped, added = _places(words, index)
        extra = written.removeprefix(word)
        if not written:
            self._errors[dropped][""] += 1
        elif extra == written:
            self._errors[anywhere][written] += 1
        elif _class_of(extra) == extra and not word.endswith(extra):
            self._errors[added][extra] += 1


def as_written(pair: Pair, words: Sequence[tuple[str, int]]) -> list[str]:
    """What the source has for each of the target's `words`. Extra characters go with the word before them."""
    pieces, shift, lead = list(pair.target), 0, ""
    for start, old, new in align(pair.source, pair.target):
        at = start + shift
        shift += len(new) - len(old)
        if new:
            pieces[at : at + len(new)] = old if len(old) == len(new) else [old, *[""] * (len(new) - 1)]
        elif at:
            pieces[at - 1] += old
        else:
            lead += old
    return [lead * (not at) + "".join(pieces[at : at + len(word)]) for word, at in words]


def _places(words: Sequence[tuple[str, int]], index: int) -> Iterator[_Place]:
    """Where the word at `index` may be mistyped, dropped, and followed by an extra one."""
    before, own, after = (
        _class_of(words[at][0]) if 0 <= at < len(words) else "." for at in range(index - 1, index + 2)
    )
    yield from (("", words[index][0], ""), (before, words[index][0], after), (own, "", after))


def _class_of(word: str) -> str:
    """A function word stands for itself, and any other for its part of speech."""
    if (entry := dictionary().get(word)) is None:
        return "n" if word[0].isalnum() else "."
    return word if entry.frequency >= _FUNCTION_WORD_FREQUENCY else entry.tag[0]
