"""The documented set-up, in a real Neovim with the shipped model."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TEXT = "😀 今天天汽很好。`天汽`\n\n他们明天去**学效**上课。\n\n这个问提很难回答。\n\n请输入帐号。\n"


@pytest.fixture(scope="module")
def neovim():
    check = ["--clean", "--headless", "-c", "if has('nvim-0.11') | quit | else | cquit | endif"]
    if not (path := shutil.which("nvim")) or subprocess.run([path, *check], capture_output=True).returncode:
        pytest.skip("Neovim 0.11 or later is not installed")
    return path


def test_a_writers_session(neovim, shipped, tmp_path):
    manual = (HERE.parents[1] / "docs/editors.md").read_text("utf-8")
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    (tmp_path / "spellgcn.toml").touch()
    (tmp_path / "a.md").write_text(TEXT, "utf-8")
    environment = os.environ | {f"XDG_{name}_HOME": str(tmp_path / "home") for name in ("CONFIG", "DATA", "STATE")}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [neovim, "--headless", "-n", "-u", "init.lua", "-l", HERE / "neovim.lua"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=600)
    assert run.returncode == 0, run.stderr.decode()
    assert json.loads(run.stdout) == {
        "open": ["天汽", "学效", "问提"],
        "accept": ["学效", "问提"],
        "type": ["学效", "问提", "我门"],
        "ignore": ["问提", "我门"],
        "add": ["我门"],
        "settings": ["帐号", "我门"],
        "accept all": [],
    }
    mended = TEXT.replace("天汽", "天气", 1).replace("帐号", "账号") + "\n我们一起去公园散步吧。\n"
    assert (tmp_path / "a.md").read_text("utf-8") == mended
    assert (tmp_path / "spellgcn-words.txt").read_text("utf-8") == "问提\n"
