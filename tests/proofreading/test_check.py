import codecs
import io
import json
import os
import re
import stat
import subprocess

import pytest

from spellgcn.proofreading.checker import Checker


def places(output):
    return [(one["path"], one["line"], one["column"]) for one in map(json.loads, output.splitlines())]


def test_the_report_marks_the_character_and_changes_nothing(cli, project, tiny_model):
    path = project("a.txt", "很好。\n\n\ta b 我门去学校。\n")
    status, output, errors = cli("check", "a.txt", "--no-config", "--model", tiny_model)
    heading, line, pointer = output.splitlines()
    assert re.match(r"a.txt:3:7: 我?门 -> 我?们 \(similar sound: mén, men; ", heading)
    assert (line, pointer) == ("    a b 我门去学校。", "    " + " " * 6 + "^^")
    assert status == 1 and errors.endswith("Checked 1 file: 1 finding.\n")
    assert "我门" in path.read_text("utf-8")


def test_exit_status_and_going_on_after_failures(cli, project):
    project("clean.txt", "天气")
    project("wrong.txt", "天汽")
    project("broken.txt", "很好\n".encode() * 9 + b"\xff\xff\x81")
    project("old.docx", b"\xd0\xcf\x11\xe0")
    project("image.png", b"\x89PNG\0\0")
    assert cli("check", "clean.txt")[0] == 0
    status, output, errors = cli(
        "check", "missing", "broken.txt", "old.docx", "image.png", "wrong.txt", "--format", "json"
    )
    assert (status, places(output)) == (2, [("wrong.txt", 1, 1)])
    assert all(f"error: {name}" in errors for name in ("missing", "broken.txt:10", "old.docx", "image.png"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        *((b"", name) for name in ("utf-8", "gbk", "gb18030", "big5", "utf-16-le")),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_each_way_of_saving_gives_the_same_findings_and_survives_writing(cli, project, bom, encoding, line_end):
    def saved(word):
        return bom + f"今天{word}。\n\n 我們 go 去公園，因為{word}。".replace("\n", line_end).encode(encoding)

    path = project("a.txt", saved("天氣好"))
    path.chmod(0o640)
    assert places(cli("check", "a.txt", "--format", "json")[1]) == [("a.txt", 1, 3), ("a.txt", 3, 14)]
    assert cli("check", "a.txt", "--write")[0] == 0
    assert path.read_bytes() == saved("天氣佳")
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert sorted(file.name for file in path.parent.iterdir()) == ["a.txt", "spellgcn.toml"]


def test_encoding_overrides_detection(cli, project):
    project("a.txt", "今天天汽很好".encode("euc_jp"))
    assert places(cli("check", "a.txt", "--encoding", "euc_jp", "--format", "json")[1]) == [("a.txt", 1, 3)]


def test_what_cannot_be_written_faithfully_is_left_alone(cli, project):
    files = {
        "narrow.txt": "今天天汽很好".encode("cp950"),  # Big5 has no 账 either.
        "locked.txt": "天氣好".encode("cp950"),
        "linked.txt": "天氣好".encode("cp950"),
    }
    paths = {name: project(name, content) for name, content in files.items()}
    paths["locked.txt"].chmod(0o444)
    os.link("linked.txt", "twin")
    fine = project("fine.txt", "天氣好".encode("cp950"))
    status, _, errors = cli("check", *files, "fine.txt", "--write", "--encoding", "cp950", "--replace", "天汽=账")
    assert status == 2 and errors.count("left as it is") == 3
    assert {name: path.read_bytes() for name, path in paths.items()} == files
    assert fine.read_bytes() == "天氣佳".encode("cp950")


def test_a_file_that_changed_meanwhile_is_left_alone(cli, project, monkeypatch):
    path = project("a.txt", "天汽")

    def find_while_the_user_saves(*arguments, find=Checker.locate):
        path.write_text("新的", "utf-8")
        return find(*arguments)

    monkeypatch.setattr(Checker, "locate", find_while_the_user_saves)
    status, _, errors = cli("check", "a.txt", "--write")
    assert (status, path.read_text("utf-8")) == (2, "新的") and "changed while" in errors


def test_writing_through_a_symbolic_link_keeps_it(cli, project, tmp_path):
    target = project("a.txt", "天汽")
    (tmp_path / "link.txt").symlink_to(target)
    cli("check", "link.txt", "--write")
    assert (tmp_path / "link.txt").is_symlink() and target.read_text("utf-8") == "天气"


@pytest.mark.parametrize(("bom", "ending"), [("", ""), ("\ufeff", "\r\n")])
def test_the_diff_applies_and_equals_writing(cli, project, bom, ending):
    text = bom + "\r\n".join("天汽。" if number in (0, 5, 12, 30) else f"{number}。" for number in range(31)) + ending
    path = project("a.txt", text)
    status, diff, _ = cli("check", "a.txt", "--diff")
    assert (status, diff.count("@@ -"), path.read_bytes()) == (1, 2, text.encode())
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=diff.encode(), check=True)
    assert path.read_bytes() == text.replace("汽", "气").encode()


def test_folders(cli, project, tmp_path):
    project(".git/HEAD", "天汽")
    project(".gitignore", "\ufeff*.log\r\nbuild/\r\nbin\\\n[z-a]\n")
    project("docs/.gitignore", "!keep.log\n/local.txt\n")
    project("docs/blob.bin", "天汽\0")
    project("docs/venv/pyvenv.cfg", "天汽")
    kept = ["docs/a.md", "docs/deep/local.txt", "docs/keep.log"]
    for name in (*kept, "docs/b.log", "docs/build/c.txt", "docs/local.txt", "docs/drafts/d.txt", "docs/~$e.docx"):
        project(name, "天汽")
    for paths in (
        [".", "--exclude", "drafts/"],
        ["docs", "docs/a.md", "--exclude", "./docs/drafts", "--encoding", "utf-8"],
        [".", "--exclude", tmp_path / "docs/drafts"],
    ):
        status, output, _ = cli("check", *paths, "--format", "json")
        assert (status, [path for path, _, _ in places(output)]) == (1, kept)


def test_writing_a_folder_spares_code_and_settings(cli, project, tiny_model, tmp_path):
    code, settings = project("a.py", 'table["天汽"]  # 天汽'), (tmp_path / "spellgcn.toml").read_bytes()
    options = ["--write", "--no-config", "--model", tiny_model, "--threshold", 1, "--replace", "天汽=天气"]
    assert cli("check", ".", *options)[0] == 1
    assert (code.read_text("utf-8"), (tmp_path / "spellgcn.toml").read_bytes()) == ('table["天汽"]  # 天汽', settings)
    assert cli("check", "a.py", *options)[0] == 0
    assert code.read_text("utf-8") == 'table["天汽"]  # 天气'


def test_standard_input(project, python):
    text = "`天汽`天汽\r\n".encode("gbk")
    assert python("-m", "spellgcn", "check", "-", stdin=text).stdout.startswith(b"-:1:2: ")
    run = python("-m", "spellgcn", "check", "-", "--write", "--stdin-name", "a.md", stdin=text)
    assert (run.returncode, run.stdout) == (0, "`天汽`天气\r\n".encode("gbk"))


def test_a_document_cannot_steer_the_terminal(cli, project):
    project("a.txt", "\x1b[2J" + "长" * 500 + "天汽\x07" + "长" * 500)
    output = cli("check", "a.txt")[1]
    assert "\x1b" not in output and "\x07" not in output and len(output) < 250


def test_a_file_past_the_limit_is_refused(cli, project):
    project("a.txt", "a" * (21 << 20))
    assert "a.txt is over 20 MB" in cli("check", "a.txt")[2]


def test_interactive(cli, project, monkeypatch, tmp_path):
    path = project("a.txt", "天汽。\n天汽。\n旧帐号。\n旧帐号。\n天汽。\n天汽。\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("what\nｙ\nn\np\n别的\np\n旧帐号\n1\nq\n"))
    assert cli("check", "-i", "a.txt")[0] == 1
    assert path.read_text("utf-8") == "天气。\n天汽。\n旧帐号。\n旧帐号。\n天气。\n天汽。\n"
    assert (tmp_path / "spellgcn-words.txt").read_text("utf-8") == "旧帐号\n"
    assert [line for _, line, _ in places(cli("check", ".", "--format", "json")[1])] == [2, 6]


def test_interactive_picks_an_alternative_and_keeps_it_when_input_ends(cli, scripted, monkeypatch):
    path = scripted("a.txt", "明天我门去学校。\n明天我门去学校。\n")
    monkeypatch.setattr("tests.scripted.SCRIPT", [("我", "门", "们", "", "spelling", "俩")])
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    cli("check", "-i", "a.txt")
    assert path.read_text("utf-8") == "明天我俩去学校。\n明天我门去学校。\n"


def test_files_that_share_batches_keep_their_own_findings_and_settings(cli, project, monkeypatch):
    monkeypatch.setattr("spellgcn.cli.check.session._FILES_AT_ONCE", 4)
    texts = {"a.txt": "天汽", "b.txt": "", "c.doc": "天汽", "d.txt": "好\n天汽", "e/f.txt": "天汽", "g.txt": "好天汽"}
    for name, text in (texts | {"e/spellgcn-words.txt": "天汽"}).items():
        project(name, text)
    together = cli("check", ".", "--format", "json")[1]
    assert together == "".join(cli("check", name, "--format", "json")[1] for name in sorted(texts, key=len))
    assert len(together.splitlines()) == 3
