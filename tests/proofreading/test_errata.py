import csv
import io

import openpyxl
import pytest

from spellgcn.proofreading.checker import Checker, read_document
from spellgcn.proofreading.reports.errata import errata_table
from tests.scripted import SCRIPT, ScriptedCorrector


def table(text, kind, language="zh", name="a.md", script=SCRIPT):
    findings = Checker(ScriptedCorrector(script), read_document(text, name)).check()
    data = errata_table([(name, finding) for finding in findings], kind, language)
    if kind == "csv":
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    rows = list(openpyxl.load_workbook(io.BytesIO(data)).active)
    assert all(cell.data_type == "s" and not cell.hyperlink for row in rows for cell in (*row[:-2], row[-1]))
    return [[cell.value for cell in row] for row in rows]


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_row_has_the_place_the_sentence_and_the_whole_word(kind):
    rows = table("早。今天天**汽**很好。走吧\n\n这导了`x`故障，咋办", kind)
    assert [row[:-2] for row in rows] == [
        ["文件", "位置", "上下文", "原文", "建议", "类别"],
        ["a.md", "第 1 行第 8 列", "今天天汽很好。", "天汽", "天气", "错别字"],
        ["a.md", "第 3 行第 3 列", "这导了…故障，咋办", "导了", "导致了", "漏字"],
        ["a.md", "第 3 行第 10 列", "这导了…故障，咋办", "咋办", "（请核对）", "错别字"],
    ]
    assert rows[1][-2] == {"xlsx": 0.9, "csv": "90%"}[kind]
    assert [rows[0][-1], rows[2][-1]] == ["理由", "漏字"]


def test_english_a_long_sentence_and_a_deletion():
    rows = table("一" * 50 + "的" + "二" * 50, "csv", "en", script=[("", "的", "", "", "extra")])
    assert rows[1][1:6] == ["line 1, column 51", f"…{'一' * 30}的{'二' * 30}…", "的", "(delete)", "extra character"]


@pytest.mark.parametrize("text", ["=1+天汽", "@ 天汽", "-天汽", "{=天汽}", "http://a.cn 天汽", "\x01天汽"])
def test_users_text_stays_text(text):
    name = "=\udcff.txt"
    assert table(text, "xlsx", name=name)[1][0] == "=?.txt"
    assert not any(cell.startswith(tuple("=+-@")) for cell in table(text, "csv", name=name)[1])


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_no_findings_give_the_header_alone(kind):
    assert len(table("很好", kind)) == 1


def test_markup_stays_text():
    assert table("甲", "xlsx", name="a.txt", script=[("", "甲", "<r>&</r>", "", "rule")])[1][4] == "<r>&</r>"


def test_the_command_writes_one_table_for_all_files(cli, scripted, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    scripted("a.txt", "天汽")
    scripted("b/c.md", "果如")
    assert cli("check", ".", "--errata", "勘误表.XLSX")[0] == 1
    rows = list(openpyxl.load_workbook("勘误表.XLSX").active.values)
    assert [row[3:5] for row in rows] == [("原文", "建议"), ("天汽", "天气"), ("果如", "如果")]
    errors = cli("check", ".")[2]
    assert "这是勘误表" in errors and "2 处问题" in errors


@pytest.mark.parametrize(("name", "message"), [("a.csv", "exists"), ("a.md", ".xlsx or"), ("b/a.csv", "no folder")])
def test_a_bad_name_is_refused_before_the_check(cli, scripted, name, message):
    path = scripted("a.csv", "天汽")
    status, output, errors = cli("check", ".", "--errata", name)
    assert (status, output, path.read_text("utf-8")) == (2, "", "天汽") and message in errors


def test_the_summary_counts_the_prose_and_the_findings_of_each_kind(cli, scripted, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    scripted("a.md", "# 天汽\n\n天汽 `code` 果如" + "好" * 1994)
    scripted("b.txt", "好" * 2000)
    errors = cli("check", "a.md", "b.txt", "--errata", "errata.xlsx")[2]
    rows = list(openpyxl.load_workbook("errata.xlsx")["Summary"].values)
    assert rows[0][:2] == ("Characters read", 4000) and "not an official grade" in rows[-1][0]
    assert rows[3:6] == [("wrong character", 2, 5), ("swapped characters", 1, 2.5), ("All findings", 3, 7.5)]
    assert "Characters read: 4,000. Findings in 10,000 characters: 7.50. Wrong character: 2;" in errors


def test_the_summary_of_no_prose(cli, scripted, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    scripted("a.md", "")
    assert "检查字数：0。每万字问题数：0.00。" in cli("check", "a.md", "--errata", "errata.csv")[2]
