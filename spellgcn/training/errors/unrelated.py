"""Wrong characters that neither sound nor look like the right one. They are a tenth to a quarter of real ones."""

import random
from collections import defaultdict

from spellgcn.confusion.sound import syllables
from spellgcn.text.han import HAN
from spellgcn.text.words import dictionary

ECHO_SHARE = 0.2
OTHER_WORD_SHARE = 0.7
SAME_INITIAL_APPEAL = 12
"""Input methods complete a word from the first letters of its syllables."""
_LEAST_FREQUENCY = 100


class UnrelatedErrors:
    """All text is in simplified script."""

    def __init__(self) -> None:
        self._fillers: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        self._by_initial: dict[str, dict[str, float]] = defaultdict(dict)
        for text, word in dictionary().items():
            if len(text) == 2 and word.frequency >= _LEAST_FREQUENCY and not word.is_name:
                self._fillers[text[0], ""][text[1]] = self._fillers["", text[1]][text[0]] = word.frequency**0.7
            elif len(text) == 1 and word.frequency >= _LEAST_FREQUENCY:
                self._by_initial[_initial(text)][text] = word.frequency

    def mistype(self, word: str, nearby: str, rng: random.Random) -> str:
        """`word` with a character of `nearby`, of another word (直角 for 直接), or of the same initial (到 for 的)."""
        place = rng.randrange(len(word))
        before, char, after = word[:place], word[place], word[place + 1 :]
        if rng.random() < ECHO_SHARE:
            options = dict.fromkeys(HAN.findall(nearby), 1.0)
        elif len(word) > 1 and rng.random() < OTHER_WORD_SHARE:
            fillers = self._fillers.get((before[-1], "") if place % 2 or not after else ("", after[0]), {})
            options = {
                other: weight * (SAME_INITIAL_APPEAL if _initial(other) == _initial(char) else 1)
                for other, weight in fillers.items()
            }
        else:
            options = dict(self._by_initial.get(_initial(char), {}))
        options.pop(char, None)
        return before + rng.choices(list(options), list(options.values()))[0] + after if options else word


def _initial(char: str) -> str:
    return (syllables(char) or (char,))[0][0]
