import io
import json
import re
import threading
from pathlib import Path

import docx
import pytest
from fastapi.testclient import TestClient

from spellgcn import Corrector, SecondReader, check_file
from spellgcn.web.app import create_app
from spellgcn.web.limits import Limits
from tests.llm.mock import refusal, reply

PAGE = """\
# 生活很好

问提和**天汽**，见 `天汽 = 秘密`。

```py
秘密 = 1
```

<!-- spellgcn: off -->

秘密的话。
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, server, cues):
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(PAGE, encoding="utf-8")
    server.fixes = {"天汽": "天气", "很好": "很慢"}


def test_check_sends_prose_alone_and_writes_only_what_the_network_bears_out(cli, server):
    status, out, err = cli("check", "--write", "a.md", *server.options)
    assert server.passages == ["生活很好", "问提和天汽，见 ■。"]
    assert Path("a.md").read_text(encoding="utf-8") == PAGE.replace("问提和**天汽", "问题和**天气")
    assert status == 1
    assert f"is sent to big at {server.url}" in err
    assert "from the large model alone" in out and "the large model agrees" in out


def test_reports_name_the_reader(cli, server):
    out = cli("check", "--format", "json", "--errata", "a.csv", "a.md", *server.options)[1]
    found = [(one["reader"], one["needs_review"], one["has_fix"]) for one in map(json.loads, out.splitlines())]
    assert found == [("llm", True, False), ("spellgcn", False, True), ("both", False, True)]
    assert "慢 (from the large model alone)" in Path("a.csv").read_text(encoding="utf-8-sig")


def test_the_user_can_accept_what_needs_review(cli, server, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nn\nn\n"))
    cli("check", "--interactive", "a.md", *server.options)
    assert Path("a.md").read_text(encoding="utf-8") == PAGE.replace("很好", "很慢")


def test_a_suggestion_that_would_break_the_markup_cannot_be_accepted(cli, server):
    Path("b.md").write_text("生活[很](x)好\n", encoding="utf-8")
    server.fixes = {"活很好": "活好"}
    found = json.loads(cli("check", "--format", "json", "b.md", *server.options)[1])
    assert (found["reader"], found["needs_review"], found["has_fix"]) == ("llm", False, False)


def test_word_gets_a_comment_and_no_change_for_what_needs_review(cli, server):
    document = docx.Document()
    document.add_paragraph("生活很好")
    document.save("a.docx")
    cli("check", "--write", "a.docx", *server.options)
    copy = docx.Document(next(path for path in Path().glob("*.docx") if path.name != "a.docx"))
    assert copy.paragraphs[0].text == "生活很好"
    assert ["慢" in comment.text for comment in copy.comments] == [True]


def test_correct_names_what_it_did_not_apply(cli, server):
    status, out, err = cli("correct", "天汽，生活很好", *server.options)
    assert (status, out) == (0, "天气，生活很好\n")
    assert "Not applied" in err and "慢" in err


def test_evaluate_scores_the_applied_edits(cli, server):
    Path("pairs.tsv").write_text("天汽很好\t天气很好\n", encoding="utf-8")
    alone, joined = (
        cli("evaluate", "pairs.tsv", "--mistakes", f"{n}.jsonl", *o) for n, o in enumerate(([], server.options))
    )
    assert "llm: big" in joined[1] and "llm" not in alone[1]
    assert [bool(Path(f"{n}.jsonl").read_bytes()) for n in range(2)] == [True, False]


@pytest.mark.parametrize("command", [["check", "a.md"], ["correct", "问提\n天汽"], ["evaluate", "pairs.tsv"]])
def test_unread_passages_are_counted_and_fail_the_run(cli, server, command):
    Path("pairs.tsv").write_text("问提\t问题\n天汽\t天气\n", encoding="utf-8")
    server.queued = [reply("1 OK"), refusal(500)]
    status, out, err = cli(*command, *server.options)
    assert status == 2 and out
    assert "big failed to read 1 of 2 passages" in err
    assert cli(*command, *server.options)[0] != 2
    assert len(server.passages) == 4


def test_nothing_but_the_command_line_turns_it_on(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("SPELLGCN_LLM_KEY", "key")
    assert cli("check", "a.md")[0] == 1
    assert "go together" in cli("check", "a.md", "--llm", server.url)[2]
    Path("spellgcn.toml").write_text(f'llm = "{server.url}"\nllm-model = "big"\n')
    assert cli("check", "a.md")[0] == 2
    assert not server.requests


def test_label_writes_each_paragraph_that_the_model_is_sure_of(cli, server):
    Path("b.txt").write_text("我们走吧。\n\n会导系统崩溃。\n\n天汽预报员很好。\n\n锚点不对。\n", encoding="utf-8")
    Path("c.py").write_text("# 秘密\n", encoding="utf-8")
    Path("spellgcn.toml").write_text('protect = ["天汽预报"]\n', encoding="utf-8")
    server.fixes = {"天汽": "天气", "导系": "导致系", "锚点": "锚点, rewritten"}
    status, _, err = cli("label", ".", "--output", "labels.jsonl", *server.options)
    rows = [tuple(json.loads(line).values()) for line in Path("labels.jsonl").read_text(encoding="utf-8").splitlines()]
    assert rows == [
        ("a.md", "生活很好", "生活很好", []),
        ("a.md", "问提和天汽，见 \ufffc。", "问提和天气，见 \ufffc。", [[4, 5, "气"]]),
        ("b.txt", "我们走吧。", "我们走吧。", []),
        ("b.txt", "会导系统崩溃。", "会导致系统崩溃。", [[2, 2, "致"]]),
        ("b.txt", "天汽预报员很好。", "天汽预报员很好。", []),
    ]
    assert status == 0 and "no sure answer for them: 1." in err
    assert "秘密" not in "".join(server.passages)


def test_label_pays_for_nothing_that_it_cannot_write(cli, server):
    Path("old.jsonl").write_text("work")
    for output in ("old.jsonl", "none/new.jsonl", "new.tsv"):
        assert cli("label", "a.md", "--output", output, *server.options)[0] == 2
    assert not server.requests and Path("old.jsonl").read_text() == "work"


def test_label_leaves_out_what_was_not_read(cli, server):
    server.queued = [reply("1 OK"), refusal(500)]
    assert cli("label", "a.md", "--output", "labels.jsonl", *server.options)[0] == 2
    assert json.loads(Path("labels.jsonl").read_bytes())["source"] == "生活很好"


@pytest.fixture
def web(server):
    with TestClient(create_app(Corrector.load(llm=SecondReader(server.url, "big")), Limits())) as client:
        yield client


def test_the_page_is_told_where_text_goes_and_what_needs_review(web, server):
    assert web.get("/page/setup").json()["llm"] == {"address": server.url, "model": "big"}
    lines = web.post("/page/check", json={"text": PAGE, "name": "a.md"}).text.splitlines()
    found = [one for line in lines for listed in json.loads(line).get("found", {}).values() for one in listed]
    assert [(one["readers"], one["needsReview"], one["options"][0]["replacement"]) for one in found] == [
        (["llm"], True, "慢"),
        (["spellgcn"], False, "题"),
        (["spellgcn", "llm"], False, "气"),
    ]
    assert [request.passages for request in server.requests] == [["生活很好", "问提和天汽，见 ■。"]]


def test_each_of_the_server_s_answers_tells_of_unread_passages(web, server):
    server.respond = lambda _: refusal(401)
    assert web.post("/api/correct", json={"text": "问提"}).json()["n_unread"] == 1
    assert web.post("/v2/check", data={"text": "问提"}).json()["warnings"]["incompleteResults"]
    assert "unreadByLlm" in web.post("/page/check", json={"text": "问提", "name": "a.txt"}).text
    assert len(server.requests) == 3


def test_a_request_cannot_name_a_model_or_come_from_another_site(web, server):
    assert web.post("/api/correct", json={"text": "天汽", "llm": server.url}).status_code == 422
    assert web.post("/api/correct", json={"text": "天汽", "select": ["nonsense"]}).status_code == 422
    for headers in ({"Origin": "https://other.example"}, {}):
        response = web.post("/v2/check", data={"text": "天汽"}, headers=headers | {"Sec-Fetch-Site": "cross-site"})
        assert response.status_code == 403
    assert not server.requests


def test_a_slow_reply_holds_up_no_other_request(web, server):
    asked, done = threading.Event(), threading.Event()

    def respond(request):
        if "很慢" in request.passages:
            asked.set()
            done.wait(30)
        return server.proofread(request)

    server.respond = respond
    slow = threading.Thread(target=lambda: web.post("/api/correct", json={"text": "很慢"}))
    slow.start()
    assert asked.wait(30)
    assert web.post("/api/correct", json={"text": "天汽"}).json()["target"] == "天气"
    assert slow.is_alive()
    done.set()
    slow.join()


def test_the_manual_s_example_and_accepting_from_python(server):
    page = (Path(__file__).parents[2] / "docs" / "second-reader.md").read_text("utf-8")
    names = {}
    exec(re.search(r"(?s)```py\n(.*?)```", page)[1].replace("http://localhost:11434/v1", server.url), names)
    assert (names["result"].target, [edit.replacement for edit in names["to_review"]]) == ("今天天气很好", ["慢"])
    checked = check_file("a.md", Corrector.load(llm=names["reader"]))
    assert "很好".encode() in checked.mended()
    assert checked.mended([checked.findings[0].offered()]).decode() == PAGE.replace("很好", "很慢")
