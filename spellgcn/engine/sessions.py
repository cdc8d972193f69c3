"""Open ONNX Runtime sessions that send no telemetry, keep to the allowed cores, and survive a fork.

No other module may import `onnxruntime`, since telemetry has to be turned off first.
"""

import ctypes
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakSet

# The import itself stores a device id and queues events, so the call below is too late for those.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

onnxruntime.disable_telemetry_events()

_open: WeakSet[onnxruntime.InferenceSession] = WeakSet()


class GraphSession:
    """A graph ready to run. A forked process opens it anew at its first run."""

    def __init__(self, graph: Path | bytes, threads: int | None = None) -> None:
        self._graph, self._threads = graph, threads
        self._by_process = {os.getpid(): open_session(graph, threads)}

    def run(self, outputs: Sequence[str] | None, inputs: Mapping[str, Any]) -> list[Any]:
        if os.getpid() not in self._by_process:
            self._by_process.setdefault(os.getpid(), open_session(self._graph, self._threads))
        return self._by_process[os.getpid()].run(outputs, inputs)


def open_session(graph: Path | bytes, threads: int | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or allowed_threads()
    options.enable_mem_pattern = False  # Each batch has its own shape, so a plan would only take memory.
    # Idle threads must not spin between calls, on cores that the caller needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    _open.add(session)
    return session


def _abandon_inherited() -> None:
    """A forked process inherits each session without its threads, and freeing one would wait for them for ever.

    A reference that is never given back keeps Python from freeing it, even at exit.
    """
    for session in _open:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_inherited)


def allowed_threads() -> int:
    """ONNX Runtime heeds neither `OMP_NUM_THREADS`, which Spark sets, nor `taskset`. 0 leaves the choice to it."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return int(asked)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return allowed if allowed != os.cpu_count() else 0
