"""The model's edits of whole texts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.ranker import Ranker
from spellgcn.correction.result import Alternative, Edit, Reason
from spellgcn.correction.suspects import Passage, Scanner, Suspect
from spellgcn.engine.interface import Engine
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import scripts
from spellgcn.text.windows import windows

_PASSAGES_AT_ONCE = 1024


class Speller:
    """Without a ranker, an edit is the arg-max of one pass, and its confidence is the network's probability."""

    def __init__(self, blueprint: Blueprint, engine: Engine, ranker: Ranker | None) -> None:
        self._blueprint, self._ranker = blueprint, ranker
        self._scanner = Scanner(blueprint.vocabulary, engine)

    def suggest(self, texts: Sequence[str], locked: Sequence[set[int]], threshold: float) -> list[list[Edit]]:
        """For each text, its edits in order. None is at a `locked` position."""
        places = []
        for index, text in enumerate(texts):
            script = scripts().detect(text)
            places += [(index, script, window) for window in windows(text, self._blueprint.network.window)]

        edits: list[list[Edit]] = [[] for _ in texts]
        for first in range(0, len(places), _PASSAGES_AT_ONCE):
            chunk, passages = places[first : first + _PASSAGES_AT_ONCE], []
            for index, script, window in chunk:
                piece = texts[index][window.start : window.end]
                editable = {at - window.start for at in range(window.first, window.last) if at not in locked[index]}
                passages.append(Passage(piece, scripts().detect(piece, script), editable))
            for suspect, probabilities in self._weigh(passages):
                if probabilities.max() >= threshold:
                    index, _, window = chunk[suspect.passage]
                    edits[index].append(self._edit(suspect, probabilities, window.start))
        return edits

    def _weigh(self, passages: Sequence[Passage]) -> list[tuple[Suspect, NDArray[np.float64]]]:
        suspects = self._scanner.scan(passages, look_again=self._ranker is not None)
        if self._ranker is None:
            return [
                (one, np.exp(one.scores[1:], dtype=np.float64)) for one in suspects if one.scores[1] > one.scores[0]
            ]
        return list(zip(suspects, self._ranker.probabilities(passages, suspects), strict=True))

    def _edit(self, suspect: Suspect, probabilities: NDArray[np.float64], passage_start: int) -> Edit:
        han, (typed, *candidates) = self._blueprint.vocabulary.han, suspect.options
        best, *others = (
            Alternative(
                han[candidates[rank]], round(float(probabilities[rank]), 4), self._reason(typed, candidates[rank])
            )
            for rank in np.argsort(-probabilities, kind="stable")
        )
        start = passage_start + suspect.offset
        alternatives = tuple(other for other in others if other.confidence > 0)
        return Edit(start, start + 1, han[typed], best.replacement, best.confidence, best.reason, alternatives)

    def _reason(self, typed: int, candidate: int) -> Reason:
        """The graph with the heaviest edge between the two, and of equals the first."""
        relations = self._blueprint.relations
        edges: dict[Reason, float] = {}
        for graph, label in zip(relations.graphs, relations.labels(relations.between(typed, candidate)), strict=True):
            if label and graph.name in ("sound", "shape"):
                edges.setdefault("sound" if graph.name == "sound" else "shape", graph.relations[label - 1].weight)
        return max(edges, key=lambda name: edges[name], default="context")
