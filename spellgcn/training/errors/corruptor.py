"""Choose the words of a passage that go wrong, and how."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spellgcn.confusion.graph import Graph
from spellgcn.corpora.pairs import Pair
from spellgcn.text.han import Script, in_script, respell, scripts, simplified
from spellgcn.text.origins import Origin
from spellgcn.text.words import segment
from spellgcn.training.errors.characters import CharacterErrors
from spellgcn.training.errors.familiar import FamiliarWords
from spellgcn.training.errors.homophones import HomophoneErrors
from spellgcn.training.errors.recorded import RecordedErrors, as_written
from spellgcn.training.errors.slips import SlipErrors
from spellgcn.training.errors.unrelated import UnrelatedErrors

WORD_SHARES: dict[Origin, float] = {"typing": 0.35, "speech": 0.65, "ocr": 0.0, "learner": 0.15}
"""How often a word that has a homophone is wrong as a whole."""
UNRELATED_SHARE = 0.16
"""Of a typist's wrong characters."""
IDIOM_LENGTH = 4
IDIOM_APPEAL = 1.5
CHARACTER_APPEAL = 0.2
PARTICLE_ERRORS = {"地": ("的" * 9 + "得", 1.0), "得": ("的" * 6 + "地", 1.0), "的": ("地得", 0.03)}
"""What is written for each particle, and how often beside the particle rate."""
RARE_NAME_SHARE = 0.4
ECHO_REACH = 3


class Rates(NamedTuple):
    """`Recipe` says what each is a share of."""

    characters: float = 0.0
    homophones: float = 0.0
    slips: float = 0.0
    particles: float = 0.0
    recorded: float = 0.0


class Corruptor:
    """Imitates typists, speech recognisers and scanners, and the real errors that `pairs` has for each origin."""

    def __init__(
        self,
        graphs: Sequence[Graph],
        characters: Sequence[str],
        pairs: Mapping[Origin, Sequence[Pair]],
        prose: Iterable[str] = (),
    ) -> None:
        """`prose` is a sample of the correct text, which shows the words in use that the dictionary lacks."""
        typed, self._familiar = pairs.get("typing", ()), FamiliarWords(prose)
        self._characters, self._homophones = CharacterErrors(graphs, characters, typed), HomophoneErrors(typed)
        self._slips, self._unrelated = SlipErrors(self._characters, self._familiar, typed), UnrelatedErrors()
        self._recorded = {origin: RecordedErrors(own) for origin, own in pairs.items()}

    def corrupt(self, pair: Pair, rates: Rates, rng: random.Random, origin: Origin = "typing") -> str:
        """The source of `pair` with more errors. Its own stay."""
        if not any(rates) or not pair.target:
            return pair.source
        script, recorded = scripts().detect(pair.target), self._recorded.get(origin) if rates.recorded else None
        words = segment(folded := simplified(pair.target))
        rights, written = [pair.target[at : at + len(word)] for word, at in words], as_written(pair, words)
        for index, ((word, at), right) in enumerate(zip(words, rights, strict=True)):
            if written[index] != right or not self._characters.knows(right):
                continue
            if recorded and (wrong := recorded.mistype(words, index, rates.recorded, rng)) != word:
                written[index] = respell(right, wrong, script) if len(wrong) == len(word) else in_script(wrong, script)
            elif origin == "ocr" or word in self._familiar:
                nearby = folded[max(at - ECHO_REACH, 0) : at + len(word) + ECHO_REACH]
                written[index] = self._write(word, right, nearby, rates, origin, script, rng)
        for index, (word, _) in enumerate(words if rates.slips else ()):
            if rng.random() < rates.slips * len(word):
                near = slice(max(index - 1, 0), index + 2)
                if written[near] == rights[near] and self._characters.knows(rights[index]) and word in self._familiar:
                    written[index : index + 2] = self._slips.slip(written, index, script, rng)
        return "".join(written)

    def rename(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Respell `rate` of the personal names on both sides, to teach that a name is right however it is written."""
        if not rate or len(pair.source) != len(pair.target):
            return pair
        script, source, target = scripts().detect(pair.target), list(pair.source), list(pair.target)
        for word, start in segment(simplified(pair.target)):
            written = pair.target[start : start + len(word)]
            if self._familiar.is_rare_name(word) and self._characters.knows(written) and rng.random() < rate:
                place, rare = start + rng.randrange(1, len(word)), rng.random() < RARE_NAME_SHARE
                source[place] = target[place] = self._characters.miswrite(target[place], script, rng, rare=rare)
        return Pair("".join(source), "".join(target))

    def _write(
        self, word: str, right: str, nearby: str, rates: Rates, origin: Origin, script: Script, rng: random.Random
    ) -> str:
        """`right`, whose simplified form is `word`, as it is written this time."""
        if word in PARTICLE_ERRORS and rng.random() < rates.particles * PARTICLE_ERRORS[word][1]:
            wrong = rng.choice(PARTICLE_ERRORS[word][0])
            return wrong if self._characters.knows(wrong) else right
        weights = [1.0 if origin == "ocr" else self._characters.proneness(char) for char in right]
        if rng.random() < rates.characters * sum(weights):
            if origin == "typing" and rng.random() < UNRELATED_SHARE:
                wrong = respell(right, self._unrelated.mistype(word, nearby, rng), script)
                return wrong if self._characters.is_error(wrong, right, script) else right
            as_whole = len(word) > 1 and rng.random() < WORD_SHARES[origin]
        elif rates.homophones and rng.random() < rates.homophones * self._appeal(word):
            as_whole = len(word) > 1 and (len(word) != IDIOM_LENGTH or rng.random() < 0.5)
        else:
            return right
        if as_whole:
            wrong = respell(right, self._homophones.mistype(word, rng), script)
            if self._characters.is_error(wrong, right, script):
                return wrong
        (place,) = rng.choices(range(len(right)), weights)
        return right[:place] + self._characters.miswrite(right[place], script, rng, origin) + right[place + 1 :]

    def _appeal(self, word: str) -> float:
        """How readily `word` is confused in a way that is hard to see, with 1 for a word that has one close rival."""
        if len(word) == 1:
            return CHARACTER_APPEAL * self._characters.proneness(word)
        return IDIOM_APPEAL if len(word) == IDIOM_LENGTH else min(sum(self._homophones.rivals(word).values()), 1.5)
