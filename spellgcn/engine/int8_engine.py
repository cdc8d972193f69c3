"""The fast CPU engine."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from spellgcn.engine.interface import Scored
from spellgcn.storage.folder import Blueprint

_PRODUCT = bytes.fromhex(
    "08093a3e0a180a01610a0162120163220d4d61744d756c496e74656765721201705a090a016112040a0208025a090a016212"
    "040a02080362090a016312040a02080642040a00100d"
)
"""An ONNX graph of one node, c = MatMulInteger(a, b). Building it would mean importing onnx at every start."""


class Int8Engine:
    batch_tokens = 512

    def __init__(self, blueprint: Blueprint, graph: Path | bytes, threads: int | None = None) -> None:
        vocabulary = blueprint.vocabulary
        self._han_of = np.array([vocabulary.han_index.get(token, -1) for token in vocabulary.tokens])
        self._blueprint, self._graph, self._threads = blueprint, graph, threads
        self._outputs = ["places", "scores", *(["gates"] if blueprint.network.relation_bias else [])]
        self._sessions = {os.getpid(): open_session(graph, threads)}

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
        # A forked process inherits the session without its threads. Freeing that one would wait for them for ever.
        if os.getpid() not in self._sessions:
            self._sessions.setdefault(os.getpid(), open_session(self._graph, self._threads))
        floors = np.array(cutoffs or [-np.inf] * len(self._blueprint.network.screen_layers), np.float32)
        return self._sessions[os.getpid()].run(outputs, {"ids": ids, "wanted": wanted, "cutoffs": floors})


def open_session(graph: Path | bytes, threads: int | None = None) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or _allowed_threads()
    if _products_saturate():
        options.add_session_config_entry("session.x64quantprecision", "1")
    # Idle threads must not spin between calls, on cores that the caller needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _allowed_threads() -> int:
    """ONNX Runtime heeds neither `OMP_NUM_THREADS`, which Spark sets, nor `taskset`. 0 leaves the choice to it."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return int(asked)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return allowed if allowed != os.cpu_count() else 0


@cache
def _products_saturate() -> bool:
    """Without VNNI, the int8 product has 16-bit sums that can overflow. The safe one is half as fast."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    probe = onnxruntime.InferenceSession(_PRODUCT, options, providers=["CPUExecutionProvider"])
    (sums,) = probe.run(None, {"a": np.full((8, 64), 255, np.uint8), "b": np.full((64, 16), 127, np.int8)})
    return bool((sums != 255 * 127 * 64).any())
