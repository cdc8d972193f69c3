"""The model's edits of whole texts."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.decoding import Decoder
from spellgcn.correction.guards import Guards
from spellgcn.correction.ranker import Ranker
from spellgcn.correction.result import Alternative, Edit, Reason
from spellgcn.correction.suspects import Passage, Suspect
from spellgcn.correction.terms import Concordance
from spellgcn.engine.interface import Engine
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import scripts
from spellgcn.text.windows import windows

_PASSAGES_AT_ONCE = 1024


class Speller:
    def __init__(self, blueprint: Blueprint, engine: Engine, ranker: Ranker | None) -> None:
        self._blueprint = blueprint
        self._decoder = Decoder(blueprint.vocabulary, engine, ranker)
        self._guards = Guards(ranker.lexicon) if ranker else None

    def suggest(
        self, texts: Sequence[str], locked: Sequence[set[int]], documents: Sequence[Concordance], threshold: float
    ) -> list[list[Edit]]:
        """For each text, its edits in order. None is at a `locked` position, or in a term of the text's document."""
        places = []
        for index, text in enumerate(texts):
            script = scripts().detect(text)
            places += [(index, script, window) for window in windows(text, self._blueprint.network.window)]

        edits: list[list[Edit]] = [[] for _ in texts]
        for first in range(0, len(places), _PASSAGES_AT_ONCE):
            uses = defaultdict(list)  # A passage that repeats is read once.
            for index, script, window in places[first : first + _PASSAGES_AT_ONCE]:
                piece = texts[index][window.start : window.end]
                editable = (at - window.start for at in range(window.first, window.last) if at not in locked[index])
                uses[Passage(piece, scripts().detect(piece, script), frozenset(editable))].append((index, window.start))
            passages = list(uses)
            for one in self._decoder.weigh(passages):
                if one.probabilities.max() >= threshold:
                    passage = passages[one.suspect.passage]
                    for index, start in uses[passage]:
                        if not self._is_guarded(passage.text, one.suspect.offset, one.best, documents[index]):
                            edits[index].append(self._edit(*one, start))
        return [sorted(found, key=lambda edit: edit.start) for found in edits]

    def _is_guarded(self, passage: str, offset: int, candidate: int, document: Concordance) -> bool:
        if self._guards is None:
            return False
        text, new = (
            part.translate(scripts().to_simplified) for part in (passage, self._blueprint.vocabulary.han[candidate])
        )
        return (
            self._guards.swaps_pronoun_blindly(text, offset, new)
            or self._guards.respells_name(text, offset, new)
            or self._guards.respells_term(text, offset, new, document)
        )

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
