"""The page's state and messages need no browser. Their tests are in `state/`, and Node.js runs them."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("state").glob("*.test.js")), ids=lambda path: path.name
)
def test_in_node(path):
    run = subprocess.run(["node", path], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
