"""The manual's Python, with new processes started by `spawn`, as they are on Windows and macOS."""

import json
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from spellgcn.training.recipe import DEFAULT_ENCODER
from tests import tiny

ROOT = Path(__file__).parent.parent
PRELUDE = """
import multiprocessing, multiprocess
from spellgcn import Corrector

for module in (multiprocessing, multiprocess):
    module.set_start_method("spawn", force=True)
"""


def scripts():
    """Each page's blocks as one script, which pays for its imports once. A translation's copy is not run again."""
    by_script = {}
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]):
        blocks = re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8"))
        if script := "".join(block for block in blocks if "pyspark" not in block or find_spec("pyspark")):
            by_script.setdefault(re.sub(r" *#.*", "", script), pytest.param(script, id=page.name))
    return list(by_script.values())


@pytest.mark.parametrize("script", scripts())
def test_a_pages_scripts_run(script, request, python, cli, tmp_path, monkeypatch):
    """They find the files that they name. The tiny encoder and model stand in where torch would be slow."""
    monkeypatch.chdir(tmp_path)
    if "pairs.jsonl" in script:
        records = ({"source": one.source, "target": one.target} for one in tiny.training_and_test_pairs()[0][:40])
        Path("pairs.jsonl").write_text("\n".join(map(json.dumps, records)))
        shutil.copytree(request.getfixturevalue("encoder"), DEFAULT_ENCODER)
    if '"exported"' in script:
        assert cli("export", "transformers", "exported", "--model", request.getfixturevalue("tiny_model"))[0] == 0
    if "Corrector.load(" in script:
        request.getfixturevalue("shipped")
    for name in re.findall(r'"(\w+\.md)"', script):
        Path(name).write_text("今天天汽很好。", "utf-8")
    Path("script.py").write_text(PRELUDE + script, "utf-8")
    caches = {"HF_DATASETS_CACHE": str(tmp_path / "datasets"), "HF_MODULES_CACHE": str(tmp_path / "modules")}
    run = python("script.py", PYSPARK_PYTHON=sys.executable, **caches)
    assert run.returncode == 0, run.stderr.decode()
