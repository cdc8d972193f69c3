"""The server in a process of its own, as an editor runs it."""

import re
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from eval.speed.editor import Editor
from spellgcn.proofreading.formats.registry import TEXT_FORMATS
from tests.scripted import ScriptedCorrector

ROOT = Path(__file__).parents[2]
SAMPLES = {
    ".srt": "1\n00:00:01,000 --> 00:00:02,000\n天汽\n",
    ".vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n天汽\n",
    ".ass": "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,天汽\n",
    ".ipynb": '{"cells": [{"cell_type": "markdown", "source": "天汽"}]}',
    ".po": 'msgid "天汽"\nmsgstr "天汽"\n',
    ".json": '{"天汽": "\\u5929\\u6c7d"}',
    ".yaml": "天汽: 天汽\n",
    ".py": "x = '天汽'  # 天汽\n",
}


def start(folder, **parameters):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        patch.setenv("LANGUAGE", "en")
        return Editor([sys.executable, "-m", "tests.lsp.scripted_server", "--stdio"], folder, **parameters)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("workspace")


@pytest.fixture(scope="module")
def editor(workspace):
    editor = start(workspace)
    yield editor
    assert editor.close() == 0


@pytest.fixture
def folder(workspace, request):
    """A project of the test's own."""
    folder = workspace / re.sub(r"\W", "_", request.node.name)
    folder.mkdir()
    (folder / "spellgcn.toml").touch()
    return folder


def place(diagnostic):
    start, end = diagnostic["range"]["start"], diagnostic["range"]["end"]
    return start["line"], start["character"], end["character"]


def actions_at(editor, uri, line, first, last=None):
    ends = {"start": {"line": line, "character": first}, "end": {"line": line, "character": last or first}}
    found = editor.request(
        "textDocument/codeAction", textDocument={"uri": uri}, range=ends, context={"diagnostics": []}
    )
    return {action["title"]: action for action in found}


def applied(text, edits):
    """In an editor that counts UTF-16 units."""
    lines = [line.encode("utf-16-le") for line in re.split(r"(?<=\n)", text)]
    for edit in reversed(edits):
        line, start, end = place(edit)
        lines[line] = lines[line][: 2 * start] + edit["newText"].encode("utf-16-le") + lines[line][2 * end :]
    return b"".join(lines).decode("utf-16-le")


def run(editor, action):
    command = action["command"]
    editor.request("workspace/executeCommand", command=command["command"], arguments=command["arguments"])


@pytest.mark.parametrize("suffix", [*(kind.suffixes[0] for kind in TEXT_FORMATS), ".py"])
def test_each_format_is_checked_and_mended(editor, folder, suffix):
    uri, text = (folder / f"文 档{suffix}").as_uri(), SAMPLES.get(suffix, "今天天汽好\n")
    (found,) = editor.diagnostics(editor.open(uri, text))
    assert found["message"] == "天汽 -> 天气 (fits the context; 90%)" and found["code"] == "spelling"
    edits = actions_at(editor, uri, *place(found))["Change 天汽 to 天气"]["edit"]["changes"][uri]
    expected = text.replace("6c7d", "6c14") if suffix == ".json" else "气".join(text.rsplit("汽", 1))
    assert applied(text, edits) == expected


def test_every_kind_of_fix_keeps_markup_and_links(editor, folder):
    uri, other = (folder / "a.md").as_uri(), (folder / "b.md").as_uri()
    text = "# 😀天汽\r\n\r\n\f\u2028[看](#天汽) 今天**天**汽，导了我们们果如咋办 `天汽`\r\n"
    editor.diagnostics(editor.open(other, "[看](a.md#天汽)"))
    found = editor.diagnostics(editor.open(uri, text))
    assert len(found) == 6 and place(found[0]) == (0, 4, 6) and place(found[1]) == (2, 15, 19)
    actions = actions_at(editor, uri, 0, 5)
    assert list(actions) == [
        "Change 天汽 to 天气",
        "Change 天汽 to 天色",
        "Add 天汽 to spellgcn-words.txt",
        "Ignore 天汽 here",
        "Accept all 5 fixes in this file",
    ]
    changes = actions["Change 天汽 to 天色"]["edit"]["changes"]
    assert applied(text, changes[uri]) == text.replace("天汽", "天色", 2)
    assert applied("[看](a.md#天汽)", changes[other]) == "[看](a.md#天色)"
    edits = actions["Accept all 5 fixes in this file"]["edit"]["changes"][uri]
    assert applied(text, edits) == "# 😀天气\r\n\r\n\f\u2028[看](#天气) 今天**天**气，导致了我们如果咋办 `天汽`\r\n"
    assert not any(title.startswith("Change 咋办") for title in actions_at(editor, uri, *place(found[-1])))
    assert not actions_at(editor, uri, 1, 0)


def test_an_ignored_finding_stays_ignored_and_check_agrees(editor, folder, cli, monkeypatch):
    path, text = folder / "a.txt", "今天天汽很好。\n明天天汽不好。\n"
    editor.diagnostics(editor.open(path.as_uri(), text))
    run(editor, actions_at(editor, path.as_uri(), 0, 3)["Ignore 天汽 here"])
    path.write_text(f"标题\n\n{text}", "utf-8")
    version = editor.change(path.as_uri(), path.read_text("utf-8"))
    assert [place(one) for one in editor.diagnostics(version)] == [(3, 2, 4)]
    monkeypatch.setattr("spellgcn.Corrector.load", lambda *_, **__: ScriptedCorrector())
    assert "1 finding, 1 more in the baseline" in cli("check", path)[2]


def test_the_second_of_two_equal_sentences_can_be_ignored(editor, folder):
    path, text = folder / "twice.txt", "今天天汽很好。\n" * 3
    path.write_text(text, "utf-8")
    editor.diagnostics(editor.open(path.as_uri(), text))
    run(editor, actions_at(editor, path.as_uri(), 1, 3)["Ignore 天汽 here"])
    assert [place(one)[0] for one in editor.diagnostics(editor.change(path.as_uri(), f"\n{text}"))] == [1, 3]
    assert editor.diagnostics(editor.change(path.as_uri(), "今天天汽很好。")) == []


def test_a_word_goes_to_the_workspace_when_there_are_no_settings(tmp_path):
    """This editor is in Chinese, counts columns in bytes, and started the server in another folder."""
    project = tmp_path / "project"
    (project / "docs").mkdir(parents=True)
    abilities = {"general": {"positionEncodings": ["utf-8"]}, "workspace": {"workspaceEdit": {"documentChanges": True}}}
    editor = start(tmp_path, rootUri=project.as_uri(), locale="zh-CN", capabilities=abilities)
    try:
        uri = (project / "docs/a.md").as_uri()
        version = editor.open(uri, "a蓝天汽水\n\n天汽")
        found = editor.diagnostics(version)
        assert place(found[0]) == (0, 4, 10) and "更合上下文" in found[0]["message"]
        actions = actions_at(editor, uri, 0, 1, 13)
        (change,) = actions["把“天汽”改为“天气”"]["edit"]["documentChanges"]
        assert change["textDocument"]["version"] == version
        run(editor, actions["把“蓝天汽水”加入 spellgcn-words.txt"])
        assert (project / "spellgcn-words.txt").read_text("utf-8") == "蓝天汽水\n"
        assert [place(one) for one in editor.diagnostics(editor.change(uri, "a蓝天汽水\n\n天汽"))] == [(2, 0, 6)]
    finally:
        editor.close()


def test_changed_settings_are_noticed_without_an_edit(editor, folder):
    wait, settings = (
        partial(editor.diagnostics, editor.open((folder / "a.md").as_uri(), "天汽")),
        folder / "spellgcn.toml",
    )
    assert len(wait()) == 1
    settings.write_text("protect-files = ['names.txt']")
    assert wait(lambda found: found and "names.txt" in found[0]["message"])[0]["severity"] == 1
    (folder / "names.txt").write_text("天汽", "utf-8")
    wait(lambda found: not found)
    (folder / "names.txt").write_text("别的词", "utf-8")
    wait(lambda found: found and found[0].get("code") == "spelling")
    settings.write_text("exclude = ['a.md']")
    wait(lambda found: not found)


def test_stale_work_is_dropped_and_the_edit_is_read_first(editor, folder, workspace):
    uri, log = (folder / "a.md").as_uri(), workspace / "read.log"
    rest = [f"第{number}段" + "字" * 500 for number in range(20)]
    log.write_text("")
    stale = editor.open(uri, "\n\n".join(["等待" + "字" * 500, *rest, "旧的天汽"]))
    while "等待".encode() not in log.read_bytes():
        time.sleep(0.01)
    version = editor.change(uri, "\n\n".join([*rest, "新的天汽"]))
    actions_at(editor, "file:///closed.md", 0, 0)  # Its answer shows that the change has arrived.
    (workspace / "go").touch()
    assert place(editor.diagnostics(version)[0]) == (40, 2, 4)
    read = re.findall("(?m)^(?:等待|第|新的|旧的).*", log.read_text("utf-8"))
    assert read[1] == "新的天汽" and "旧的天汽" not in read
    assert not any(message.get("params", {}).get("version") == stale for message in editor.received)
    editor.notify("textDocument/didClose", textDocument={"uri": uri})
    assert editor.diagnostics(None) == []


def test_an_edit_that_makes_a_term_clears_findings_elsewhere(editor, folder):
    uri = (folder / "a.md").as_uri()
    assert editor.diagnostics(editor.open(uri, "天汽\n\n导了"))
    version = editor.change(uri, "天汽\n\n导了\n\n天汽是品牌")
    assert editor.diagnostics(version, lambda found: len(found) == 1)[0]["code"] == "missing"


def test_what_cannot_be_checked_says_so_and_the_server_goes_on(editor, folder):
    for name, text in {"a.yaml": "a: [天汽", "a.ipynb": '{"天汽', "a.docx": "天汽", "a.md": "故障"}.items():
        *_, notice = editor.diagnostics(editor.open((folder / name).as_uri(), text))
        assert notice["message"].startswith("Not checked: ")
    assert editor.diagnostics(editor.open((folder / "b.yaml").as_uri(), "a: [")) == []
    assert len(editor.diagnostics(editor.open("untitled:Untitled-1", "天汽 `天汽` \ud83d"))) == 1


@pytest.mark.parametrize(
    ("name", "language", "lines"),
    [
        ("deploy", "python", [1]),
        ("deploy", "shellscript", [1]),
        ("a.txt", "markdown", [1, 2]),
        ("a.py", "markdown", [1]),
        ("a.txt", "plaintext", [0, 1, 2]),
        ("a.txt", "../no/such", [0, 1, 2]),
    ],
)
def test_the_editors_language_counts_where_the_name_says_nothing(editor, folder, name, language, lines):
    found = editor.diagnostics(editor.open((folder / name).as_uri(), "`天汽`\n# 天汽\nx = '天汽'\n", language))
    assert [place(one)[0] for one in found] == lines


def test_a_word_goes_to_a_workspace_folder_that_was_added_later(editor, tmp_path):
    uri = (tmp_path / "docs/a.md").as_uri()
    event = {"added": [{"uri": tmp_path.as_uri(), "name": "later"}], "removed": []}
    editor.notify("workspace/didChangeWorkspaceFolders", event=event)
    editor.diagnostics(editor.open(uri, "天汽"))
    run(editor, actions_at(editor, uri, 0, 1)["Ignore 天汽 here"])
    assert (tmp_path / "spellgcn-baseline.json").exists()


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("textDocument/codeAction", {"textDocument": {}}),
        ("textDocument/codeAction", {}),
        ("workspace/executeCommand", {"command": "spellgcn.addWord", "arguments": []}),
    ],
)
def test_a_request_with_bad_parameters_is_answered(editor, method, params):
    with pytest.raises(RuntimeError, match="-32602"):
        editor.request(method, **params)


def test_a_buffer_with_no_name_gets_a_notice_and_no_findings(editor, folder):
    editor.open("file://", "天汽")
    editor.diagnostics(editor.open((folder / "a.md").as_uri(), "天汽"))
    params = [message.get("params", {}) for message in editor.received]
    assert any("no name" in one.get("message", "") for one in params)
    assert not any(one.get("uri") == "file://" for one in params)


def test_equal_paragraphs_can_have_different_findings(editor, folder):
    found = editor.diagnostics(editor.open((folder / "a.md").as_uri(), "重复天汽\n\n重复天汽"))
    assert [place(one)[0] for one in found] == [2]
