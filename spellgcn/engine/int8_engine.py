"""The fast CPU engine."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from spellgcn.storage.folder import Blueprint


class Int8Engine:
    def __init__(self, blueprint: Blueprint, session: onnxruntime.InferenceSession) -> None:
        vocabulary = blueprint.vocabulary
        self._han_of = np.array([vocabulary.han_index.get(token, -1) for token in vocabulary.tokens])
        self._relations = blueprint.relations
        self._session = session

    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_]) -> NDArray[np.float32]:
        scores, *gates = self._session.run(None, {"ids": ids, "positions": np.flatnonzero(wanted).astype(np.int64)})
        if gates:
            rows, candidates, classes = self._relations.related(self._han_of[ids[wanted]])
            scores[rows, candidates] += gates[0][rows, classes]
        return scores


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Processors without VNNI would otherwise use a product whose 16-bit sums can overflow.
    options.add_session_config_entry("session.x64quantprecision", "1")
    # Idle threads must not spin between calls, on cores that the caller needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
