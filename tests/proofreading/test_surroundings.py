"""`check` among shells, pipes, other users and other runs."""

import json
import os
import sqlite3
import stat
import sys
from pathlib import Path

import pytest

from spellgcn.cli.main import main
from spellgcn.storage.results import ResultStore


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize(("source", "report"), [(0o600, 0o600), (0o640, 0o600), (0o755, 0o644)])
def test_what_quotes_a_private_file_is_private(cli, scripted, usual_umask, source, report):
    scripted("a.md", "天汽").chmod(source)
    scripted("b.md", "天汽")
    cli("check", ".", "--errata", "errata.xlsx")
    cli("check", "a.md", "b.md", "--update-baseline")
    assert mode("errata.xlsx") == mode("spellgcn-baseline.json") == report


def test_a_private_baseline_stays_private(cli, scripted, usual_umask):
    scripted("a.md", "天汽")
    scripted("spellgcn-baseline.json", '{"version": 1, "findings": []}').chmod(0o600)
    assert "holds 1 finding" in cli("check", ".", "--update-baseline")[2]
    assert mode("spellgcn-baseline.json") == 0o600


def test_the_next_write_clears_away_what_a_killed_run_left(cli, scripted, python, tmp_path):
    file = scripted("a.md", "天汽")
    code = """
import os, pathlib
from spellgcn.proofreading.rewriting import rewrite
os.fsync = lambda _: os._exit(9)
rewrite(pathlib.Path("a.md"), "天汽".encode(), b"new")"""
    assert python("-c", code).returncode == 9 and len(list(tmp_path.iterdir())) > 1
    assert cli("check", ".", "--write")[0] == 0
    assert list(tmp_path.iterdir()) == [file] and file.read_text("utf-8") == "天气"


def test_files_are_written_though_nobody_reads_the_report(scripted, monkeypatch, capsys):
    files = [scripted(f"{name}.md", "天汽\n\n" * 300) for name in "ab"]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["check", "--write", "."]) == 0
    assert all("天汽" not in file.read_text("utf-8") for file in files)
    assert "Wrote 300 changes to b.md" in capsys.readouterr().err


def test_wildcards_that_the_shell_passed_on(cli, scripted):
    for name in ("稿[1]/a.md", "稿[1]/b.txt", "稿[1]/~$c.md", "稿[1]/下/d.md"):
        scripted(name, "天汽")

    def checked(pattern):
        return [
            Path(json.loads(line)["path"]).name for line in cli("check", pattern, "--format", "json")[1].splitlines()
        ]

    assert checked("稿[1]/*.md") == ["a.md"] and checked("**/?.md") == ["a.md", "d.md"]
    status, _, errors = cli("check", "*.rst")
    assert status == 2 and "*.rst" in errors


def test_json_says_whether_there_is_a_fix(cli, scripted):
    scripted("a.md", "天汽，咋办")
    checked = map(json.loads, cli("check", "a.md", "--format", "json")[1].splitlines())
    corrected = json.loads(cli("correct", "--json", "天汽，咋办")[1])["edits"]
    assert [one["has_fix"] for one in (*checked, *corrected)] == [True, False] * 2


def test_a_locked_cache_is_waited_for_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr("spellgcn.storage.results._PATIENCE", 0.01)
    rival, connect, waits = sqlite3.connect(tmp_path / "cache"), sqlite3.connect, []
    rival.execute("BEGIN EXCLUSIVE")
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, wait, **rest: waits.append(wait) or connect(path, wait, **rest)
    )
    store = ResultStore(tmp_path / "cache")
    for _ in range(3):
        assert store.get([b"key"]) == {}
        store.put({b"key": b"record"})
    rival.close()
    store.put({b"key": b"record"})
    assert store.get([b"key"]) == {b"key": b"record"} and sum(waits) == 0.01
