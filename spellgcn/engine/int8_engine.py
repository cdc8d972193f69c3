"""The fast CPU engine."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from spellgcn.storage.folder import Blueprint

_PRODUCT = bytes.fromhex(
    "08093a3e0a180a01610a0162120163220d4d61744d756c496e74656765721201705a090a016112040a0208025a090a016212"
    "040a02080362090a016312040a02080642040a00100d"
)
"""An ONNX graph of one node, c = MatMulInteger(a, b). Building it would mean importing onnx at every start."""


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
    if _products_saturate():
        options.add_session_config_entry("session.x64quantprecision", "1")
    # Idle threads must not spin between calls, on cores that the caller needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


@cache
def _products_saturate() -> bool:
    """Without VNNI, the int8 product has 16-bit sums that can overflow. The safe one is half as fast."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    probe = onnxruntime.InferenceSession(_PRODUCT, options, providers=["CPUExecutionProvider"])
    (sums,) = probe.run(None, {"a": np.full((8, 64), 255, np.uint8), "b": np.full((64, 16), 127, np.int8)})
    return bool((sums != 255 * 127 * 64).any())
