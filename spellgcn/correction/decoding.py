"""From passages to weighed candidates, in up to two passes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.ranker import Ranker
from spellgcn.correction.suspects import Passage, Scanner, Suspect
from spellgcn.engine.interface import Engine
from spellgcn.text.vocabulary import Vocabulary

SETTLED = 0.5
"""Edits of this confidence are made before the second pass. It is not the user's threshold, which only filters."""
REACH = 2
"""How far from an edit the second pass may make another."""
CONTEXT = 12
"""How much more it reads on each side."""


class Weighed(NamedTuple):
    suspect: Suspect
    probabilities: NDArray[np.float64]
    """Of each candidate."""

    @property
    def best(self) -> int:
        """The likeliest candidate, as an index of the Han characters."""
        return int(self.suspect.options[1 + self.probabilities.argmax()])


class Decoder:
    """Without a ranker there is one arg-max pass, and the probabilities are the network's."""

    def __init__(self, vocabulary: Vocabulary, engine: Engine, ranker: Ranker | None) -> None:
        self._han, self._ranker = vocabulary.han, ranker
        self._scanner = Scanner(vocabulary, engine, ranker.cutoffs if ranker else ())

    def weigh(self, passages: Sequence[Passage]) -> list[Weighed]:
        """In text order."""
        if self._ranker is None:
            suspects = (one for one in self._scanner.scan(passages, look_again=False) if one.is_outscored)
            return [Weighed(one, np.exp(one.scores[1:], dtype=np.float64)) for one in suspects]
        first = self._rank(passages, self._ranker)
        found = {(one.suspect.passage, one.suspect.offset): one for one in first}
        origins, pieces = self._around_edits(passages, first)
        for suspect, probabilities in self._rank(pieces, self._ranker):
            index, start = origins[suspect.passage]
            place = index, start + suspect.offset
            found[place] = Weighed(replace(suspect, passage=index, offset=place[1]), probabilities)
        return [found[place] for place in sorted(found)]

    def _rank(self, passages: Sequence[Passage], ranker: Ranker) -> list[Weighed]:
        suspects = self._scanner.scan(passages, look_again=True)
        return list(map(Weighed, suspects, ranker.probabilities(passages, suspects)))

    def _around_edits(
        self, passages: Sequence[Passage], weighed: Sequence[Weighed]
    ) -> tuple[list[tuple[int, int]], list[Passage]]:
        """Pieces with the settled edits made, each with its passage and start. One error can hide the next."""
        origins, pieces = [], []
        settled = (one for one in weighed if one.probabilities.max() >= SETTLED)
        for index, group in groupby(settled, lambda one: one.suspect.passage):
            text, script, editable = passages[index]
            edits = {one.suspect.offset: self._han[one.best] for one in group}
            mended = "".join(edits.get(offset, char) for offset, char in enumerate(text))
            done = set(edits)
            for offset in edits:
                near = {place for place in range(offset - REACH, offset + REACH + 1) if place in editable} - done
                done |= near
                start = max(offset - REACH - CONTEXT, 0)
                piece = mended[start : offset + REACH + CONTEXT + 1]
                origins.append((index, start))
                pieces.append(Passage(piece, script, frozenset(place - start for place in near)))
        return origins, pieces
