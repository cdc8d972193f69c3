"""The one way to ask the network what fits a place that it can't see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from spellgcn.correction.evidence import LOWEST_SCORE
from spellgcn.correction.passage import Scores
from spellgcn.engine.interface import Answer, Engine, Query
from spellgcn.text.han import Script, forms_in, simplified
from spellgcn.text.origins import Origin
from spellgcn.text.slips import Slip
from spellgcn.text.vocabulary import Vocabulary

_SIDE = 12
"""The tokens that the network reads on each side of a question's mask."""
NEAR = 4 * _SIDE
"""Enough characters to make those tokens."""
_LOWEST_IN_MEAN = -10.0

Asked = tuple[Origin, Query]


class Look:
    def __init__(self, query: Query, answer: Answer, vocabulary: Vocabulary) -> None:
        self.scores, self._known = [Scores(row, vocabulary) for row in answer.scores], vocabulary.han_index
        odds = None if answer.slips is None else answer.slips[query.wanted[0]]
        self.emptiness = 0.0 if odds is None else min(max(float(odds[Slip.EXTRA] - odds[Slip.NONE]), -10), 10)
        """The log-odds that no character belongs at the first mask."""

    def score(self, char: str, mask: int = 0) -> float:
        """The log-probability. A character that the model lacks scores the lowest."""
        return max(self.scores[mask][char], LOWEST_SCORE) if char in self._known else LOWEST_SCORE


class Question(NamedTuple):
    """Which fits between `before` and `after`?"""

    before: str
    original: str
    replacement: str
    after: str
    origin: Origin
    script: Script | None
    """If given, each new character takes the form in that script that fits best."""


class Masker:
    def __init__(self, vocabulary: Vocabulary, engine: Engine) -> None:
        self._vocabulary, self._engine = vocabulary, engine

    def read(self, asked: Iterable[Asked]) -> Iterator[tuple[Asked, Answer]]:
        """Each distinct query is read once, and all of one origin in one batch."""
        batches = defaultdict(list)
        for origin, query in dict.fromkeys(asked):
            if query.wanted:
                batches[origin].append(query)
        for origin, queries in batches.items():
            yield from (((origin, queries[number]), answer) for number, answer in self._engine.read(queries, origin))

    def look(self, asked: Iterable[Asked]) -> dict[Asked, Look]:
        return {one: Look(one[1], answer, self._vocabulary) for one, answer in self.read(asked)}

    def answer(self, questions: Sequence[Question]) -> Iterator[tuple[str, dict[str, float]]]:
        """Each question's replacement in its fitting forms, and its evidence."""
        query = cache(self._query)
        plans = [[[(query(*mask), piece) for mask, piece in side] for side in _masks(one)] for one in questions]
        pairs = list(zip(questions, plans, strict=True))
        looks = self.look((one.origin, asked) for one, (typed, new) in pairs for asked, _ in typed + new)
        for one, (typed, new) in pairs:
            written, new_scores = list(one.replacement), []
            for asked, places in new:
                for mask, at in enumerate(places):
                    score = partial(looks[one.origin, asked].score, mask=mask)
                    forms = forms_in(simplified(written[at]), one.script) if one.script else written[at]
                    written[at] = max(forms, key=score)
                    new_scores.append(score(written[at]))
            typed_scores = [looks[one.origin, asked].score(one.original[at]) for asked, (at,) in typed]
            evidence = {"masked_emptiness": looks[one.origin, new[0][0]].emptiness} if new else {}
            for name, scores in (("masked_typed", typed_scores), ("masked_new", new_scores)):
                mean = fmean([max(score, _LOWEST_IN_MEAN) for score in scores] or [0])
                evidence |= {name: sum(scores), f"{name}_mean": mean}
            yield "".join(written), evidence

    def _query(self, before: str, size: int, after: str) -> Query:
        left, right = self._vocabulary.encode(before).ids[-_SIDE:], self._vocabulary.encode(after).ids[:_SIDE]
        return Query((*left, *[self._vocabulary.mask] * size, *right), tuple(range(len(left), len(left) + size)))


def _masks(question: Question) -> list[list[tuple[tuple[str, int, str], Sequence[int]]]]:
    """For the original and then the replacement: each run of masks with its sides, and the places that it hides.

    Characters that change in place are hidden one at a time. A replacement of another length is hidden whole.
    """
    before, old, new, after, *_ = question

    def each(piece: str, places: Iterable[int]) -> list[tuple[tuple[str, int, str], Sequence[int]]]:
        return [((before + piece[:at], 1, piece[at + 1 :] + after), [at]) for at in places]

    if len(old) == len(new):
        return [each(piece, (at for at, char in enumerate(old) if char != new[at])) for piece in (old, new)]
    han = (at for at, char in enumerate(old) if not char.isascii())
    return [each(old, han), [((before, min(max(len(new), 1), _SIDE), after), range(min(len(new), _SIDE)))]]
