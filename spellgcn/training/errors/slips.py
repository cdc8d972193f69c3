"""Add, drop and swap characters."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from spellgcn.corpora.pairs import Pair
from spellgcn.text.alignment import align
from spellgcn.text.han import HAN, Script, in_script, simplified
from spellgcn.text.reduplication import may_stand_twice
from spellgcn.text.words import dictionary
from spellgcn.training.errors.characters import CharacterErrors
from spellgcn.training.errors.familiar import FamiliarWords

SHARES = {
    "double a character": 10,
    "double the word": 6,
    "add a stray word": 8,
    "echo a nearby word": 9,
    "keep a discarded word": 30,
    "start another word": 5,
    "add a homophone": 3,
    "drop a character": 45,
    "swap": 14,
}
"""How often each is tried. Real extra words are mostly an edit's leftovers, such as one of 需要必须."""
ECHO_REACH = 4
FUNCTION_WORDS = "的的的的了了是是在有到从和中来要这会将为用以不就能对一个也与等上"
_LEAST_WORD_FREQUENCY = 200
_STANDS_ALONE = 8000
"""A character this frequent as a word often still makes sense without its partner, as 已 does without 经."""


class SlipErrors:
    """Stray words are drawn from the real extra characters of `pairs`, and from `FUNCTION_WORDS`."""

    def __init__(self, characters: CharacterErrors, familiar: FamiliarWords, pairs: Sequence[Pair]) -> None:
        self._characters, self._familiar = characters, familiar
        strays = Counter(FUNCTION_WORDS * 6)
        for pair in pairs:
            extras = (old for _, old, new in align(pair.source, pair.target) if not new and len(old) <= 2)
            strays.update(old for old in extras if old in dictionary())
        self._strays = [word for word in strays.elements() if characters.knows(word)]
        partners: dict[tuple[str, int], dict[str, float]] = defaultdict(dict)
        for text, word in dictionary().items():
            if len(text) == 2 and word.frequency >= _LEAST_WORD_FREQUENCY and characters.knows(text):
                partners[text[0], 0][text[1]] = partners[text[1], 1][text[0]] = word.frequency**0.7
        self._partners = {key: (list(found), list(accumulate(found.values()))) for key, found in partners.items()}

    def slip(self, words: Sequence[str], index: int, script: Script, rng: random.Random) -> list[str]:
        """`words[index]` and the word after it, with a slip. They come back unchanged where none fits."""
        word, following = words[index], "".join(words[index + 1 : index + 2])
        place = rng.randrange(len(word))
        match rng.choices(list(SHARES), list(SHARES.values()))[0]:
            case "double a character":
                word = word[: place + 1] + word[place:]
            case "double the word" if len(word) <= 4 and not may_stand_twice(simplified(word)):
                word += word
            case "add a stray word" if self._strays:
                stray = in_script(rng.choice(self._strays), script)
                word = stray + word if rng.random() < 0.5 else word + stray
            case "echo a nearby word":
                near = words[max(index - ECHO_REACH + 2, 0) : index + ECHO_REACH + 1]
                word += rng.choice([other for other in near if len(other) <= 2 and HAN.match(other)] or [""])
            case "keep a discarded word":
                other = in_script(self._familiar.stand_in([simplified(one) for one in words], index), script)
                word = other + word if rng.random() < 0.7 else word + other
            case "start another word":
                word = self._with_partner(word, script, rng)
            case "add a homophone":
                at = place + rng.randrange(2)
                word = word[:at] + self._characters.miswrite(word[place], script, rng) + word[at:]
            case "drop a character" if rng.random() < _plainness(word, place):
                word = word[:place] + word[place + 1 :]
            case "swap" if place + 1 < len(word):
                word = word[:place] + word[place + 1] + word[place] + word[place + 2 :]
            case "swap" if len(word) > 1 and rng.random() < 0.7:
                word = word[:-2] + word[-1] + word[-2]
            case "swap" if HAN.match(following) and rng.random() < 0.6:
                word, following = word[:-1] + following[0], word[-1] + following[1:]
        return [word, following][: len(words) - index]

    def _with_partner(self, word: str, script: Script, rng: random.Random) -> str:
        """A character beside `word` that makes another word with its first or last, as 加强 becomes 加强化."""
        side = rng.randrange(2)
        edge = simplified(word[0 if side else -1])
        options, cumulative = self._partners.get((edge, side), ([""], [1.0]))
        partner = in_script(rng.choices(options, cum_weights=cumulative)[0], script)
        return partner + word if side else word + partner


def _plainness(word: str, place: int) -> float:
    """How likely it is that the text is wrong without the character at `place`, and not merely terser."""
    rest = dictionary().get(simplified(word[:place] + word[place + 1 :]))
    if len(word) == 1:
        return 0.25
    return 0.35 if rest and (rest.frequency >= _STANDS_ALONE or len(word) == 3) else 1.0
