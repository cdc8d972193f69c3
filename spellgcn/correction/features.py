"""The evidence for each candidate, as the numbers that the ranker reads.

Stored rankers depend on the order and meaning of these columns, so a change here needs a new model format version.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import log1p

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.suspects import Passage, Suspect
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import PRONOUNS, scripts

_PARTICLES = frozenset("的地得")
_FLOOR = -16.0


class Features:
    def __init__(self, blueprint: Blueprint, lexicon: Lexicon, confusions: Mapping[str, int]) -> None:
        """`confusions` counts errors in training under two characters: the wrong one, then the right one."""
        self._han, self._relations = blueprint.vocabulary.han, blueprint.relations
        self._uses_graphs = bool(blueprint.network.graph_layers or blueprint.network.relation_bias)
        self._lexicon, self._confusions = lexicon, confusions

    def of(self, passages: Sequence[Passage], suspects: Sequence[Suspect]) -> list[NDArray[np.float32]]:
        """For each suspect, [n_candidates, n_features]."""
        rows = []
        for index, group in groupby(suspects, lambda suspect: suspect.passage):
            members, text = list(group), passages[index].text
            likely = {one.offset: self._han[one.options[1]] for one in members if one.is_outscored}
            mended = "".join(likely.get(offset, char) for offset, char in enumerate(text))
            texts = _simplified(text), _simplified(mended)
            rows += [self._candidates(suspect, *texts, likely.keys() - {suspect.offset}) for suspect in members]
        return rows

    def _candidates(self, suspect: Suspect, text: str, mended: str, others: set[int]) -> NDArray[np.float32]:
        """`mended` is `text` with the first pass's edits, so that two wrong characters can make one right word."""
        assert suspect.masked_scores is not None
        chars = [self._han[option] for option in suspect.options]
        seen, masked = np.maximum(suspect.scores, _FLOOR), np.maximum(suspect.masked_scores, _FLOOR)
        typed_fit, *typed_word = self._lexicon.evidence(text, suspect.offset, _simplified(chars[0]))
        has_wrong_neighbour = not others.isdisjoint((suspect.offset - 1, suspect.offset + 1))
        shared = [
            seen[0],
            masked[0],
            masked[-1],
            *typed_word,
            typed_word[0] > 0,
            has_wrong_neighbour,
            log1p(len(others)),
        ]
        rows = []
        for rank, char in enumerate(chars[1:], start=1):
            fit, *word = self._lexicon.evidence(mended, suspect.offset, _simplified(char))
            pair = {chars[0], char}
            labels = self._relations.labels(self._relations.between(suspect.options[0], suspect.options[rank]))
            relation = [
                label == value
                for label, graph in zip(labels, self._relations.graphs, strict=True)
                for value in range(len(graph.relations) + 1)
                if self._uses_graphs
            ]
            counts = [log1p(self._confusions.get(key, 0)) for key in (chars[0] + char, char + chars[0])]
            own = [
                seen[rank],
                masked[rank],
                np.exp(seen[rank]),
                np.exp(masked[rank]),
                fit - typed_fit,
                *word,
                word[0] > 0,
            ]
            rows.append([*shared, *own, *counts, pair <= PRONOUNS, pair <= _PARTICLES, *relation])
        return np.array(rows, np.float32)


def _simplified(text: str) -> str:
    return text.translate(scripts().to_simplified)
