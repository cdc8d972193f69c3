"""The fast CPU engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellgcn.engine.interface import Scored
from spellgcn.engine.sessions import Session
from spellgcn.storage.folder import Blueprint


class Int8Engine:
    batch_tokens = 512

    def __init__(self, blueprint: Blueprint, graph: Path | bytes, threads: int | None = None) -> None:
        vocabulary = blueprint.vocabulary
        self._han_of = np.array([vocabulary.han_index.get(token, -1) for token in vocabulary.tokens])
        self._blueprint = blueprint
        self._outputs = ["places", "scores", *(["gates"] if blueprint.network.relation_bias else [])]
        self._session = Session(graph, threads)

    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_], cutoffs: Sequence[float] = ()) -> Scored:
        places, scores, *gates = self._run(self._outputs, ids, wanted, cutoffs)
        if gates and len(places):
            rows, candidates, classes = self._blueprint.relations.related(self._han_of[ids.flat[places]])
            scores[rows, candidates] += gates[0][rows, classes]
        return Scored(places, scores)

    def screen(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        """The log-odds that each character is wrong: [batch, length] -> [batch, length, n_screens]."""
        names = [f"odds{index}" for index in range(len(self._blueprint.network.screen_layers))]
        return np.stack(self._run(names, ids, np.broadcast_to(np.arange(ids.shape[1]) == 0, ids.shape), ()), axis=-1)

    def _run(
        self, outputs: list[str], ids: NDArray[np.int64], wanted: NDArray[np.bool_], cutoffs: Sequence[float]
    ) -> list[Any]:
        floors = np.array(cutoffs or [-np.inf] * len(self._blueprint.network.screen_layers), np.float32)
        return self._session.run(outputs, {"ids": ids, "wanted": wanted, "cutoffs": floors})
