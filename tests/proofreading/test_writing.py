import io
import shutil
import subprocess
from pathlib import PureWindowsPath
from urllib.parse import quote

import pytest

from spellgcn.cli.main import main
from spellgcn.proofreading.anchors import Renames
from spellgcn.proofreading.reports.diff import unified_diff
from tests.scripted import SCRIPT, ScriptedCorrector

SAVED = [
    ("big5", "今天天氣好，男".encode("big5") + b"\xa1\xfe\xa2\xcc" + "女，我們們走吧。\n".encode("big5")),
    ("gbk", "今天天汽很好，只要5".encode("gbk") + b"\x80" + "，我们们走吧。".encode("gbk") + b"\x805"),
    ("gb18030", "今天天汽很好，只要5".encode("gbk") + b"\x80" + "，我们们走吧。".encode("gbk") + b"\x805"),
    ("utf-16", "\ufeff此，天汽\r\n".encode("utf-16-be")),
    ("utf-16", "\ufeff此，天汽\r\n".encode("utf-16-le")),
    ("utf-8-sig", "天汽".encode()),
    ("utf-8-sig", "\ufeff天汽".encode()),
]
FIXES = {"天汽": "天气", "们们": "们", "此，": "因此，"}


def stdin(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8", "strict"))


@pytest.mark.parametrize(("encoding", "data"), SAVED)
def test_only_the_edited_bytes_change(scripted, monkeypatch, capsysbinary, encoding, data):
    codec = {b"\xfe\xff": "utf-16-be", b"\xff\xfe": "utf-16-le"}.get(data[:2], encoding.removesuffix("-sig"))
    expected = data
    for wrong, right in ({"天氣好": "天氣佳"} if encoding == "big5" else FIXES).items():
        expected = expected.replace(wrong.encode(codec), right.encode(codec))
    monkeypatch.setattr("tests.scripted.SCRIPT", [*SCRIPT, ("天氣", "好", "佳", "", "spelling")])
    assert expected != data

    path = scripted("a.txt", data)
    assert main(["check", "a.txt", "--write"]) == 0 and path.read_bytes() == expected
    stdin(monkeypatch, data)
    capsysbinary.readouterr()
    assert main(["correct", "--encoding", encoding]) == 0 and capsysbinary.readouterr().out == expected


def test_a_japanese_document_in_a_pipe_keeps_its_headings(cli, project, monkeypatch):
    text = "予定\n明日は雨の予報です。\n"
    stdin(monkeypatch, text.encode())
    assert cli("correct", "--replace", "予=预")[1] == text


def test_what_is_skipped_is_counted_aloud(cli, scripted):
    files = {
        "old.doc": b"\xd0\xcf\x11\xe0\0",
        "a.WPS": b"\xd0\xcf\x11\xe0\0",
        "a.rtf": rb"{\rtf1 \'cc\'ec}",
        "latin.txt": "Größe für Müller, café au lait".encode("latin-1"),
        "japanese.txt": "確認画面を開きます。天汽".encode("euc_jp"),
        "korean.txt": "오늘 날씨가 좋습니다".encode("cp949"),
    }
    paths = {name: scripted(name, content) for name, content in files.items()}
    scripted("ascii.txt", "plain")
    scripted("utf8.txt", "a café " + "plain " * 500)
    scripted("a.png", b"\x89PNG\0")
    status, _, errors = cli("check", ".", "--write")
    assert status == 0 and "0 findings, 6 skipped." in errors and "Save it as .docx" in errors
    assert all(f"skipped: {name}" in errors and paths[name].read_bytes() == files[name] for name in files)
    assert cli("check", "old.doc")[0] == 2


def test_interactive_asks_again_after_an_invalid_byte(cli, scripted, monkeypatch):
    path = scripted("a.txt", "天汽。\n\n天汽。\n\n天汽。")
    stdin(monkeypatch, b"y\np\n\xe6\x88\xe9\x97\xa8\n\xff\nn\ny\n")
    assert cli("check", "-i", "a.txt")[0] == 1
    assert path.read_text("utf-8") == "天气。\n\n天汽。\n\n天气。"


def test_answers_that_cannot_be_saved_are_printed(cli, scripted, monkeypatch):
    path = scripted("a.txt", "天汽。\n")
    monkeypatch.setattr("builtins.input", lambda _: path.write_text("新的", "utf-8") and "y")
    status, output, errors = cli("check", "-i", "a.txt")
    assert (status, path.read_text("utf-8")) == (2, "新的") and "+天气。" in output and "printed above" in errors


TOOLS = [["git", "apply", "-p0", "--whitespace=nowarn"], ["patch", "-p0", "--binary"]]


@pytest.mark.parametrize("tool", [pytest.param(tool, id=tool[0]) for tool in TOOLS if shutil.which(tool[0])])
def test_the_diff_applies(scripted, capsysbinary, tmp_path, tool):
    texts = {
        "my docs/第 1 章.md": ("# 天汽\r\n\r\n[a](b.md#天汽)\r\n", "utf-8-sig"),
        "my docs/b.md": ("# 天汽\n\n[a](<第 1 章.md#天汽>)", "utf-8"),
        "old.txt": ("今天天汽很好，我们去公园。\r第二行\r", "gbk"),
    }
    paths = {name: scripted(name, text.encode(encoding)) for name, (text, encoding) in texts.items()}
    assert main(["check", "--diff", str(tmp_path)]) == 1
    subprocess.run(tool, input=capsysbinary.readouterr().out, check=True)
    for name, (text, encoding) in texts.items():
        assert paths[name].read_bytes() == text.replace("汽", "气").encode(encoding)


def test_the_diff_of_a_windows_path_and_of_a_new_line():
    diff = unified_diff(PureWindowsPath(r"docs\a b.md"), "a\nb\n", "a\nc\nd\n")
    assert diff == "--- docs/a b.md\t\n+++ docs/a b.md\t\n@@ -1,2 +1,3 @@\n a\n-b\n+c\n+d\n"


def test_links_follow_a_mended_heading(cli, scripted):
    texts = {
        "a.md": "[天★](guide/b.md#1-天★-api) [a](/guide/b.html#%) [[b#1. 天★ API]] [a](https://a.b/guide/b#1-天汽-api)",
        "guide/b.md": "# 1. 天★ `API`\n\n## 天★ {#天汽}\n\n[a](#1-天★-api) [a](#天汽) `[a](#1-天汽-api)`\n\n"
        "[r]: #1-天★-api",
        "guide/c.md": '<a href="./b#1-天★-api">a</a> [a](#1-天汽-api) [a](../b.md#1-天汽-api)',
    }

    def saved(text, char):
        return text.replace("★", char).replace("%", quote(f"1-天{char}-api"))

    paths = {name: scripted(name, saved(text, "汽")) for name, text in texts.items()}
    status, _, errors = cli("check", ".", "--write")
    assert {name: path.read_text("utf-8") for name, path in paths.items()} == {
        name: saved(text, "气") for name, text in texts.items()
    }
    assert status == 0 and "Mended 3 links in a.md" in errors and "Mended 2 links in guide" in errors


@pytest.mark.parametrize("anchor", ['<a id="天汽"></a>', "<a name=天汽></a>", "(天汽)=", "正文 {: #天汽}"])
def test_a_link_to_an_explicit_id_stays(cli, scripted, anchor):
    text = f"{anchor}\n\n## 天汽\n\n[a](#天汽) [a](#{quote('天汽')})"
    page, other = scripted("a.md", text), scripted("b.md", "[a](a.md#天汽)")
    cli("check", ".", "--write")
    assert page.read_text("utf-8").endswith(text.removeprefix(anchor).replace("## 天汽", "## 天气"))
    assert other.read_text("utf-8") == "[a](a.md#天汽)"


def test_links_follow_even_if_the_run_is_interrupted(cli, scripted, monkeypatch):
    scripted("a.md", "# 天汽")
    linking = scripted("b.md", "[stop](a.md#天汽)")

    def correct(self, text, correct=ScriptedCorrector.correct):
        if text == "stop":
            raise KeyboardInterrupt
        return correct(self, text)

    monkeypatch.setattr(ScriptedCorrector, "correct", correct)
    assert cli("check", ".", "--write")[0] == 130
    assert linking.read_text("utf-8") == "[stop](a.md#天气)"


@pytest.mark.parametrize(
    ("before", "after", "old", "new"),
    [
        (["导 了"], ["导致 了"], "导-了", "导致-了"),
        (["我们们"], ["我们"], "我们们", "我们"),
        (["天汽", "天汽"], ["天气", "天气"], "天汽-1", "天气-1"),
        (["天汽", "天汽"], ["天气", "天汽"], "天汽_1", "天汽"),
        (["天汽", "天气"], ["天气", "天气"], "天气", "天气-1"),
    ],
)
def test_anchors_keep_their_heading(before, after, old, new):
    assert Renames(before, after).follow(old) == new


def test_findings_follow_the_locale_and_json_does_not(cli, scripted, monkeypatch):
    scripted("a.txt", "导了")
    english = cli("check", "a.txt", "--format", "json")[1]
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "zh_TW.UTF-8")
    _, output, errors = cli("check", "a.txt")
    assert output.startswith("a.txt:1:2: 导了 -> 导致了 (漏字; 90%)") and errors == "已检查 1 个文件：1 处问题。\n"
    assert cli("check", "a.txt", "--format", "json")[1] == english


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8"])
def test_a_chinese_file_with_a_corrupt_byte_fails(cli, scripted, encoding):
    scripted("a.txt", "Some notes\n今天天汽很好，大家一起去看花。\n".encode(encoding) + b"\xff and more\n")
    status, _, errors = cli("check", ".")
    assert status == 2 and "a.txt" in errors and "--encoding" in errors and "skipped" not in errors
