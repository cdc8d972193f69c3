"""`action.yml`, as far as it can be tried without GitHub."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}


def run_step(name, folder, **variables):
    environment = os.environ | {"SCRIPTS": str(Path(sys.executable).parent)} | variables
    command = ["bash", "-e", "-o", "pipefail", "-c", STEPS[name]["run"]]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def test_it_fits_githubs_schema(python):
    run = python("-m", "check_jsonschema", "--builtin-schema", "vendor.github-actions", ROOT / "action.yml")
    assert run.returncode == 0, run.stdout.decode()


@pytest.mark.skipif(not (shutil.which("actionlint") and shutil.which("shellcheck")), reason="needs both linters")
def test_it_and_the_documented_workflow_pass_actionlint(tmp_path):
    """actionlint reads steps only in a workflow, so the action's are put in one."""
    workflows = tmp_path / ".github/workflows"
    workflows.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path)
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)[1]
    (workflows / "example.yml").write_text(example.replace("OWNER/REPOSITORY@COMMIT", "./"))
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    (workflows / "steps.yml").write_text(yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}))
    run = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr


def test_its_steps_check_the_named_paths_and_name_the_engine(shipped, tmp_path):
    for name in ("a b.md", "-c.md", "other.md"):
        (tmp_path / name).write_text("今天天汽很好。请输入帐号。", "utf-8")
    inputs = {"PATHS": "a b.md\n-c.md\n", "OPTIONS": "--threshold 0.5\n--replace 帐号=账号", "CHANGED_SINCE": ""}
    run = run_step("check", tmp_path, **inputs, SARIF_FILE="")
    assert run.returncode == 1, run.stderr
    assert re.findall("^::warning file=(.*?),", run.stdout, re.MULTILINE) == ["a b.md"] * 2 + ["-c.md"] * 2
    assert run_step("check", tmp_path, **inputs, SARIF_FILE="out.sarif").returncode == 1
    assert len(json.loads((tmp_path / "out.sarif").read_bytes())["runs"][0]["results"]) == 4
    run_step("engine", tmp_path, GITHUB_OUTPUT=str(tmp_path / "output"))
    assert Path(os.environ["SPELLGCN_CACHE"], (tmp_path / "output").read_text().strip().removeprefix("name=")).is_file()


def test_each_step_gives_python_the_path_of_its_library(tmp_path):
    """In a container job, the Python that setup-python brings does not start without it."""
    fake = tmp_path / "tool/bin/python"
    fake.parent.mkdir(parents=True)
    (tmp_path / "tool/lib").mkdir()
    fake.write_text(
        '#!/bin/sh\ntest -d "${LD_LIBRARY_PATH%%:*}" || exit 127\n'
        'if [ "$2" = venv ]; then mkdir -p "$3/bin" && cp "$0" "$3/bin"; fi\n'
    )
    fake.chmod(0o700)
    folders = dict.fromkeys(("RUNNER_TEMP", "GITHUB_ACTION_PATH"), str(tmp_path))
    run = run_step("install", tmp_path, PYTHON=str(fake), RUNNER_OS="Linux", GITHUB_OUTPUT="output", **folders)
    assert run.returncode == 0 and f"libraries={tmp_path}/tool/bin/../lib" in (tmp_path / "output").read_text()
    assert all("outputs.libraries" in STEPS[name]["env"]["LD_LIBRARY_PATH"] for name in ("engine", "check"))
