"""What a Chinese user sees on the command line, from Python and from the server."""

import pickle
import re

import httpx
import pytest
from wcwidth import wcswidth

from spellgcn import SpellGCNError, check_file
from spellgcn.messages import speaking, tr_plural
from spellgcn.web.language import preferred_language
from tests.scripted import ScriptedCorrector
from tests.web.scripted import BREAKS, Scripted, serving

ENGLISH = re.compile(r"\b(?:the|is|it|or|of|and|not|this|for|usage|options|error)\b(?![-/])")


@pytest.fixture
def chinese(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("spellgcn.Corrector.load", lambda *_, **__: ScriptedCorrector())
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def client():
    with serving(Scripted()) as url, httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize("command", ["", "correct", "check", "lsp", "serve", "similar"])
def test_help_is_chinese_and_fits_the_terminal(cli, capsys, chinese, command):
    with pytest.raises(SystemExit):
        cli(*command.split(), "--help")
    usage, _, text = capsys.readouterr().out.partition("\n\n")
    assert usage.startswith("用法：spellgcn") and not ENGLISH.search(text)
    assert all(wcswidth(line) <= 80 and not line.lstrip().startswith(tuple("，。；）")) for line in text.splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check", "缺少必需的参数：PATH"),
        ("check a --format xml", "参数 --format：不能是 'xml'"),
        ("check a --diff -w", "不能与 --diff 同时使用"),
        ("serve --port x", "'x' 不是有效的 int 值"),
    ],
)
def test_wrong_usage(cli, capsys, chinese, arguments, message):
    with pytest.raises(SystemExit):
        cli(*arguments.split())
    assert message in capsys.readouterr().err


def test_a_runs_errors_notices_and_summary(cli, chinese, tmp_path):
    for name in ("a.doc", "b.docx", "c.txt"):
        (tmp_path / name).write_text("天汽", "utf-8")
    errors = cli("check", ".", "d.md", "--write")[2]
    assert "错误：d.md：文件或文件夹不存在。" in errors and "已跳过：a.doc：不支持 .doc 文件。" in errors
    assert "已把 1 处修改写入 c.txt。" in errors and "无法把 b.docx 作为 Word 文档读取" in errors


def test_an_exception_is_chinese_and_pickles(chinese):
    with pytest.raises(SpellGCNError, match="文件或文件夹不存在") as caught:
        check_file("a.md", ScriptedCorrector())
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_plurals():
    def counts():
        return [tr_plural("{count:,} finding", "{count:,} findings", count) for count in (1, 1200)]

    with speaking("zh"):
        assert counts() == ["1 处问题", "1,200 处问题"]
    assert counts() == ["1 finding", "1,200 findings"]


def test_english_never_reads_the_catalogue(python):
    run = python("-X", "importtime", "-m", "spellgcn", "check", "--help")
    assert b"spellgcn.messages" in run.stderr and b"polib" not in run.stderr


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh", "zh"),
        ("zh-TW,zh;q=0.9,en-US;q=0.8", "zh"),
        ("en-GB, zh-CN", "en"),
        ("fr, en;q=0.5, ZH-Hans ; q=0.7", "zh"),
        ("zh;q=0", None),
        ("zh;q=high", None),
        ("zha, *", None),
        ("", None),
    ],
)
def test_accept_language(header, language):
    assert preferred_language(header) == language


@pytest.mark.parametrize(
    ("body", "english", "chinese"),
    [
        ({"text": "好", "origin": "pen"}, "The origin must be", "文本来源只能是"),
        ({"text": "好" * 20_001}, "Send it in parts", "请分几次发送"),
        ({"text": BREAKS}, "The server failed", "服务器出错"),
        ({}, "give either text or texts", "必须给出一个"),
    ],
)
def test_each_request_gets_its_own_language(client, body, english, chinese):
    for language, expected in (("zh-CN", chinese), ("", english), ("zh", chinese), ("en", english)):
        headers = {"Accept-Language": language, "Connection": "close"}
        assert expected in client.post("/api/correct", json=body, headers=headers).json()["detail"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.doc", b"text", "请另存为 .docx 文件。"),
        ("a.xlsx", b"text", "无法把 a.xlsx 作为 Excel 工作簿读取"),
        ("a.tex", "\\label{天汽".encode(), "a.tex:1：此处的 { 没有配对的右括号。请修正后再检查。"),
        ("a.txt", bytes(range(256)), "UTF-8"),
    ],
)
def test_the_page_gets_chinese_with_no_command_line_advice(client, name, data, message):
    detail = client.post("/page/open", files={"file": (name, data)}, headers={"Accept-Language": "zh"}).json()["detail"]
    assert message in detail and not re.search("--|排除|spellgcn", detail)
