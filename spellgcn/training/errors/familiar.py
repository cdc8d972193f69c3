"""Which words a reader knows how to write. Errors are made in those alone, as no sentence shows how to mend others."""

from collections import Counter
from collections.abc import Iterable, Sequence

from spellgcn.text.alignment import PARTICLES
from spellgcn.text.han import simplified
from spellgcn.text.names import SURNAMES
from spellgcn.text.words import dictionary, segment

LEAST_PASSAGES = 3
_LEAST_NAME_FREQUENCY = 500
_LEAST_PLAIN_FREQUENCY = 3000
_WAVERING_TAGS = frozenset("vdcpf")
"""Verbs, adverbs, conjunctions, prepositions and words of place. Two nouns in a row are mostly right."""


class FamiliarWords:
    """The dictionary's words, less its rare names, and those that several passages of `prose` use, such as 新冠.

    All words are in simplified script.
    """

    def __init__(self, prose: Iterable[str]) -> None:
        uses: Counter[str] = Counter()
        self._fillers: dict[str, str] = {}
        for text in prose:
            words = [word for word, _ in segment(simplified(text))]
            uses.update(set(words))
            self._fillers |= {frame: words[at] for at in range(len(words)) if (frame := _frame(words, at))}
        self._words = {word for word, count in uses.items() if count >= LEAST_PASSAGES}
        self._plain = set(PARTICLES)
        for text, word in dictionary().items():
            if not word.is_name or word.frequency >= _LEAST_NAME_FREQUENCY:
                self._words.add(text)
            if len(text) == 1 and word.frequency >= _LEAST_PLAIN_FREQUENCY and not word.tag.startswith(("n", "j")):
                self._plain.add(text)

    def __contains__(self, word: str) -> bool:
        """The segmenter also joins common words of one character, as in 很难. Nouns and short forms don't count."""
        return word in self._words or (word not in dictionary() and self._plain.issuperset(word))

    def stand_in(self, words: Sequence[str], index: int) -> str:
        """A word of the same class that the prose has between the neighbours of `words[index]`, or an empty one."""
        other = self._fillers.get(_frame(words, index), "")
        return "" if other == words[index] else other

    def is_rare_name(self, word: str) -> bool:
        fits = len(word) == 3 or (len(word) == 2 and word not in dictionary())
        return fits and word[0] in SURNAMES and word not in self


def _frame(words: Sequence[str], index: int) -> str:
    entry = dictionary().get(words[index])
    if not entry or entry.tag not in _WAVERING_TAGS or len(words[index]) > 2 or not 0 < index < len(words) - 1:
        return ""
    return words[index - 1] + entry.tag + words[index + 1]
