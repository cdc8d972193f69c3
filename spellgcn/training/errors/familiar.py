"""Which words a reader knows how to write. Errors are made in those alone, as no sentence shows how to mend others."""

from collections import Counter
from collections.abc import Iterable

from spellgcn.text.alignment import PARTICLES
from spellgcn.text.han import simplified
from spellgcn.text.names import SURNAMES
from spellgcn.text.words import dictionary, segment

LEAST_PASSAGES = 3
_LEAST_NAME_FREQUENCY = 500
_LEAST_PLAIN_FREQUENCY = 3000


class FamiliarWords:
    """The dictionary's words, less its rare names, and those that several passages of `prose` use, such as 新冠.

    All words are in simplified script.
    """

    def __init__(self, prose: Iterable[str]) -> None:
        uses = Counter(word for text in prose for word in {word for word, _ in segment(simplified(text))})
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

    def is_rare_name(self, word: str) -> bool:
        fits = len(word) == 3 or (len(word) == 2 and word not in dictionary())
        return fits and word[0] in SURNAMES and word not in self
