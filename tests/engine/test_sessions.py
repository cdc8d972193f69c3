import os

import pytest

MULTIPLY = """
import os, signal, sys
import numpy as np
from onnx import parser
from spellgcn.engine.sessions import GraphSession

graph = parser.parse_model(
    '<ir_version: 9, opset_import: ["": 13]> product (uint8[m, k] a, int8[k, n] b) => (int32[m, n] c)'
    "{ c = MatMulInteger(a, b) }"
)
session = GraphSession(graph.SerializeToString(), threads=2)

def multiply():
    assert session.run(None, {"a": np.ones((2, 3), np.uint8), "b": np.ones((3, 2), np.int8)})[0].sum() == 12

multiply()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("child", ["pass", "multiply()", "del session"])
def test_a_forked_child_exits(python, child):
    code = f"""{MULTIPLY}
if os.fork() == 0:
    signal.alarm(60)
    {child}
    sys.exit()
assert os.wait()[1] == 0
multiply()"""
    run = python("-c", code)
    assert run.returncode == 0, run.stderr.decode()


def test_a_session_leaves_nothing_in_a_fresh_home(python, tmp_path, monkeypatch):
    # ONNX Runtime keeps its telemetry off in CI, which would hide the fault.
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    run = python("-c", MULTIPLY, HOME=str(tmp_path), TMPDIR=str(tmp_path))
    assert run.returncode == 0, run.stderr.decode()
    assert list(tmp_path.iterdir()) == []
