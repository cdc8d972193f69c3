import io
import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.correction.result import Edit, apply_edits
from spellgcn.proofreading.checker import Checker, open_file, read_document
from spellgcn.proofreading.document import Paragraph, Piece
from spellgcn.proofreading.findings import accept_all
from tests.scripted import ScriptedCorrector

WRONG = "**此**，**导**了[果](a)如\n\n好\n我们们咋办，天汽\n"
RIGHT = "**因此**，**导致**了[如](a)果\n\n好\n我们咋办，天气\n"


def test_bytes_go_in_and_come_back_with_every_kind_of_edit():
    file = open_file(WRONG.encode("utf-16"), "a.md")
    findings = Checker(ScriptedCorrector(), file.document).check()
    assert [(one.line, one.column) for one in findings] == [(1, 3), (1, 10), (1, 14), (4, 3), (4, 4), (4, 8)]
    assert file.changed(accept_all(findings)) == RIGHT.encode("utf-16")


def test_parts_give_the_findings_of_the_whole():
    checker = Checker(ScriptedCorrector(), read_document(WRONG * 5, "a.md"))
    parts = [[paragraph] for paragraph in checker.document.paragraphs]
    assert len(parts) > 2 and [one for part in parts for one in checker.check(part)] == checker.check()


@given(st.text("abc", max_size=5), st.text("abc", max_size=5))
def test_changes_make_the_edit_and_spare_the_markup(original, replacement):
    prose = f"x{original}y"
    text = "*".join(prose)
    paragraph = Paragraph(Piece(char, 2 * index) for index, char in enumerate(prose))
    changed = apply_edits(text, paragraph.changes(Edit(1, len(prose) - 1, original, replacement, 1, "rule"), text))
    assert changed.replace("*", "") == f"x{replacement}y" and changed.count("*") == text.count("*")


def test_the_report_shows_whole_words(cli, scripted):
    scripted("a.txt", "导了，我们们咋办")
    lines = cli("check", "a.txt")[1].splitlines()
    assert lines[::3] == [
        "a.txt:1:2: 导了 -> 导致了 (missing character; 90%)",
        "a.txt:1:6: 我们们 -> 我们 (extra character; 90%)",
        "a.txt:1:7: 咋办 (wrong character; 90%)",
    ]
    assert lines[2] == "      ^"
    first = json.loads(cli("check", "a.txt", "--format", "json")[1].splitlines()[0])
    assert [first[key] for key in ("original", "replacement", "prefix", "category")] == ["", "致", "导", "missing"]


def test_a_finding_with_no_fix_stays_open(cli, scripted):
    path = scripted("a.md", WRONG)
    status, _, errors = cli("check", "a.md", "--write")
    assert (status, path.read_text("utf-8")) == (1, RIGHT) and "Wrote 5 changes" in errors


def test_the_diff_makes_every_kind_of_edit(cli, scripted):
    path = scripted("a.md", WRONG)
    _, diff, errors = cli("check", "a.md", "--diff")
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), check=True)
    assert path.read_text("utf-8") == RIGHT and "咋办" in errors


def test_interactive_takes_every_kind_of_edit(cli, scripted, monkeypatch):
    path = scripted("a.md", WRONG)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\ny\ny\ny\ny\nn\ny\n"))
    assert cli("check", "-i", "a.md")[0] == 1
    assert path.read_text("utf-8") == RIGHT


@pytest.mark.parametrize(
    ("options", "categories", "origin"),
    [
        ([], {"spelling", "rule"}, "ocr"),
        (["--select", "extra,missing", "--ignore", "missing", "--origin", "speech"], {"extra", "rule"}, "speech"),
    ],
)
def test_the_command_line_outranks_the_settings(cli, project, monkeypatch, tiny_model, options, categories, origin):
    keys = "select = ['spelling', 'extra']\nignore = ['extra']\norigin = 'ocr'"
    project("spellgcn.toml", f"model = '{tiny_model}'\n{keys}")
    used = []
    monkeypatch.setattr("spellgcn.Corrector.correct_iter", lambda self, *_, **__: used.append(self) or [])
    cli("correct", "天", *options)
    assert (used[0].categories, used[0].origin) == (categories, origin)
