"""Ask the network which characters fit a blank, apart from its reading of whole passages."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from spellgcn.correction.evidence import LOWEST_SCORE
from spellgcn.correction.passage import Scores
from spellgcn.engine.interface import Engine, Query
from spellgcn.text.han import Script, forms_in
from spellgcn.text.origins import Origin
from spellgcn.text.vocabulary import Vocabulary

_SIDE = 12
"""The tokens that the network reads on each side of a blank."""


class Blank(NamedTuple):
    before: str
    size: int
    after: str

    @classmethod
    def at(cls, text: str, start: int, end: int, size: int = 1) -> "Blank":
        """A blank of `size` characters in the place of `text[start:end]`, with what is near it on its line."""
        before, after = text[max(start - 4 * _SIDE, 0) : start], text[end : end + 4 * _SIDE]
        return cls(before.rpartition("\n")[2], size, after.partition("\n")[0])


class Filling:
    def __init__(self, scores: Sequence[Scores], vocabulary: Vocabulary) -> None:
        self._scores, self._known = scores, vocabulary.han_index

    def score(self, piece: str) -> float:
        """The log-probability of `piece` in the blank. A character that the model lacks scores the lowest."""
        return sum(self._score(scores, char) for scores, char in zip(self._scores, piece, strict=True))

    def written(self, piece: str, script: Script) -> str:
        """The simplified `piece` in `script`, with the forms that fit the blank best."""
        pairs = zip(self._scores, piece, strict=True)
        return "".join(max(forms_in(char, script), key=partial(self._score, scores)) for scores, char in pairs)

    def _score(self, scores: Scores, char: str) -> float:
        return max(scores[char], LOWEST_SCORE) if char in self._known else LOWEST_SCORE


class Filler:
    def __init__(self, vocabulary: Vocabulary, engine: Engine) -> None:
        self._vocabulary, self._engine = vocabulary, engine

    def fill(self, blanks: Sequence[Blank], origin: Origin) -> dict[Blank, Filling]:
        distinct, vocabulary = list(dict.fromkeys(blanks)), self._vocabulary
        answers = self._engine.read([self._query(blank) for blank in distinct], origin) if distinct else ()
        return {
            distinct[index]: Filling([Scores(row, vocabulary) for row in answer.scores], vocabulary)
            for index, answer in answers
        }

    def _query(self, blank: Blank) -> Query:
        before, after = (self._vocabulary.encode(side).ids for side in (blank.before, blank.after))
        before, masks = before[-_SIDE:], [self._vocabulary.mask] * blank.size
        return Query((*before, *masks, *after[:_SIDE]), tuple(range(len(before), len(before) + blank.size)))
