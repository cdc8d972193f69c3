"""`warn`, and rule ids in the reports."""

import json

import pytest

from spellgcn.correction.result import Result
from tests.correction.unaided import edits_by
from tests.scripted import ScriptedCorrector


@pytest.fixture
def punctuated(scripted, monkeypatch):
    """A file with a half-width comma, which has a fix, and an unclosed quote, which has none."""
    monkeypatch.setattr(ScriptedCorrector, "correct", lambda _, text: Result(text, text, edits_by(["all"], text)))
    return scripted("a.txt", "他说,“今天很好。\n")


@pytest.mark.parametrize(
    ("warn", "status"), [([], 1), (["punctuation/unpaired"], 1), (["punctuation"], 0), (["publishing"], 0)]
)
def test_only_other_findings_fail_the_run(cli, scripted, punctuated, warn, status):
    scripted("spellgcn.toml", f"warn = {warn}")
    assert cli("check", "a.txt")[0] == status == cli("check", "a.txt", "--diff")[0]


def test_a_warning_is_reported_with_its_rule_in_every_format(cli, punctuated):
    def report(style):
        return cli("check", "a.txt", "--warn", "punctuation/unpaired", "--format", style)[1:]

    text, summary = report("text")
    assert "a.txt:1:4: warning: “ (this mark lacks its other half (GB/T 15834)) [punctuation/unpaired]" in text
    assert "2 findings (1 warning)" in summary
    rows = [(row["rule"], row["is_warning"]) for row in map(json.loads, report("json")[0].splitlines())]
    assert rows == [("punctuation/half-width", False), ("punctuation/unpaired", True)]
    assert [line.split()[0] for line in report("github")[0].splitlines()] == ["::warning", "::notice"]
    (run,) = json.loads(report("sarif")[0])["runs"]
    levels = {result["ruleId"]: result["level"] for result in run["results"]}
    assert levels == {"punctuation/half-width": "warning", "punctuation/unpaired": "note"}
    assert levels.keys() <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}


@pytest.mark.parametrize(("warn", "status"), [("punctuation/unpaired", 0), ("punctuation/half-width", 1)])
def test_a_mended_warning_does_not_excuse_what_is_left(cli, punctuated, warn, status):
    assert cli("check", "a.txt", "--write", "--warn", warn)[0] == status
    assert punctuated.read_text("utf-8") == "他说，“今天很好。\n"


def test_an_unknown_name_is_refused(cli, scripted, punctuated):
    scripted("spellgcn.toml", 'warn = ["partical"]')
    status, _, errors = cli("check", "a.txt")
    assert status == 2 and "spellgcn.toml" in errors and "Use particle" in errors
