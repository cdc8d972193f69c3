"""The main jobs, with the shipped model and no torch. `scripts/check_install.sh` runs them on old dependencies."""

import re
from pathlib import Path

import docx
import httpx
import openpyxl

from tests.office import check, saved
from tests.web.scripted import Scripted, serving

README = Path(__file__).parent.parent / "README.md"


def test_the_readmes_example(python):
    example = re.search(r"```python\n(.*?)```", README.read_text("utf-8"), re.DOTALL)[1]
    run = python("-c", example, PYTHONIOENCODING="utf-8")
    assert run.returncode == 0, run.stderr.decode()
    assert "今天天气很好" in run.stdout.decode()


def test_text_with_nothing_to_correct(shipped):
    texts = ["今天天气很好。", "好", "abc", ""]
    assert [result.target for result in shipped.correct_batch(texts)] == texts


def test_a_folder_is_checked_and_written(cli, shipped, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    letter = docx.Document()
    letter.add_paragraph("今天天汽很好。")
    Path("a.docx").write_bytes(saved(letter))
    Path("b.md").write_text("# 日记\n\n今天天汽很好，`天汽`。\n", "utf-8")
    Path("c.txt").write_text("今天天汽很好，我们一起去公园散步吧。\n", "gbk")
    cli("check", ".", "--write", "--errata", "errata.xlsx")
    assert check(Path("a.spellgcn.docx").read_bytes(), "a.docx")[0].document.text == "今天天气很好。"
    assert Path("b.md").read_text("utf-8") == "# 日记\n\n今天天气很好，`天汽`。\n"
    assert Path("c.txt").read_text("gbk").startswith("今天天气很好")
    assert [row[0].value for row in openpyxl.load_workbook("errata.xlsx").active][1:] == ["a.docx", "b.md", "c.txt"]


def test_the_server_corrects_and_shows_its_page():
    with serving(Scripted()) as url, httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        assert client.post("/api/correct", json={"text": "我门"}).json()["target"] == "我们"
        assert client.post("/v2/check", data={"text": "我门", "language": "zh-CN"}).json()["matches"]
        assert [client.get(path).status_code for path in ("/", "/docs")] == [200, 200]
