"""The review page's routes."""

import io
import json
import random
import re
import zipfile

import docx
import openpyxl
import pytest

from spellgcn.web.page.drafts import Draft
from spellgcn.web.page.passages import Passages
from spellgcn.web.slices import slices
from tests.office import saved
from tests.proofreading.test_pdf import FULL, document, lines


def opened(client, name, data):
    file = client.post("/page/open", files={"file": (name, data)}).json()
    return {key: file[key] for key in ("text", "name", "fixed", "beyond", "labels", "locked")}


def check(client, draft):
    """The plan, and each finding as the page sends it once it is accepted."""
    plan, *turns = map(json.loads, client.post("/page/check", json=draft).text.splitlines())
    found = {key: findings for turn in turns for key, findings in turn["found"].items()}
    findings = [(start + one["start"], one) for key, start, _ in plan["plan"]["passages"] for one in found[key]]
    return plan["plan"], [decision(start, one | one["options"][0]) for start, one in findings]


def decision(start, entry):
    text = entry["prefix"] + entry["replacement"] + entry["suffix"]
    return {"start": start, "end": start + entry["length"], "text": text, "entry": entry}


def post(client, path, name, data, draft):
    files = {"draft": ("draft", json.dumps(draft))} | ({"file": (name, data)} if name else {})
    return client.post(path, files=files)


def errata(client, name, data, draft):
    """The place, the original and the suggestion of each row, once every finding is accepted."""
    source = {key: value for key, value in draft.items() if key != "pasted"}
    review = draft | {"accepted": check(client, source)[1], "kind": "xlsx", "language": "zh"}
    table = openpyxl.load_workbook(io.BytesIO(post(client, "/page/errata", name, data, review).content)).active
    return [(row[1].value, row[3].value or "", row[4].value) for row in table][1:]


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["我门", "今天天汽好", '=COUNTIF(A1,"我门")'])
    return saved(book)


def test_a_cell_that_a_formula_reads_is_reported_and_not_written(client):
    draft = opened(client, "a.xlsx", data := workbook())
    kept, fix = check(client, draft)[1]
    assert (kept["text"], kept["entry"]["hasFix"], fix["text"]) == ("我门", False, "天气")
    assert [option["changes"] for option in kept["entry"]["options"]] == [[], [], []]
    refused = post(client, "/page/save", "a.xlsx", data, draft | {"text": draft["text"].replace("门", "们")})
    assert "Sheet!A1, read by a formula" in refused.json()["detail"]
    copy = post(client, "/page/save", "a.xlsx", data, draft | {"accepted": [fix]}).content
    assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(copy)).active[1]][:2] == ["我门", "今天天气好"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("今天天汽好\n有一个错字\n合计\n完", ["我门", "今天天气好", "待定", "有一个错字", "合计", "完"]),
        ("今天天汽好\n有一个错自\n总数\n完", ["我门", "今天天气好", "待定", "有一个错自", "总数", "完"]),
        ("今天天汽好\n整格重写\n合计\n完", None),
    ],
    ids=["typed", "rewritten", "unclear"],
)
def test_a_workbooks_draft_from_release_0_2_lacks_cells_and_still_fits(client, text, cells):
    book = openpyxl.Workbook()
    book.active.append(["我门", "今天天汽好", "待定", "有一个错自", "合计", "完", '=IF(A1="我门","待定",0)'])
    draft = {"text": text, "name": "a.xlsx", "fixed": []}
    copy = post(client, "/page/save", "a.xlsx", saved(book), draft | {"accepted": check(client, draft)[1]})
    if cells:
        assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(copy.content)).active[1]][:-1] == cells
    else:
        assert copy.json()["detail"] == ["misfit"]


def test_a_pdf_is_read_across_pages_and_its_errata_name_them(client):
    data = document(lines(FULL[:-1] + "好", FULL), lines("汽很好。", "我门走吧。"))
    rows = errata(client, "a.pdf", data, opened(client, "a.pdf", data))
    assert rows == [("第 2 页", "汽", "气"), ("第 2 页", "我门", "我们")]


ORIGINAL = "😀第一段写得很长，里面没有错字。今天天汽很好。\n\n第二段也不短，有一个错自。\n第三段。\n"
WEATHER = ("第 1 行第 20 列", "天汽", "天气")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (ORIGINAL.replace("错自", "错字"), [WEATHER, ("第 3 行第 12 列", "自", "字")]),
        ("".join(reversed(ORIGINAL.splitlines(keepends=True))), [WEATHER]),
        (ORIGINAL.replace("字。", "字。\n"), [WEATHER]),
        (ORIGINAL.replace("第三段。", ""), [WEATHER, ("第 4 行第 1 列", "第三段。", "（删除）")]),
        (
            ORIGINAL.replace("第二段也不短", "这一节同样不算短"),
            [WEATHER, ("第 3 行第 1 列", "第二段也不", "这一节同样不算")],
        ),
        (ORIGINAL.replace("天汽很", "很"), [("第 1 行第 19 列", "天汽", "（删除）")]),
    ],
    ids=["typed", "moved", "split", "removed", "rewritten", "fix removed"],
)
def test_the_table_is_what_differs_from_the_file(client, text, rows):
    assert errata(client, "a.txt", ORIGINAL.replace("\n", "\r\n").encode(), {"text": text, "name": "a.txt"}) == rows


def test_with_no_file_a_new_paragraph_is_its_own_original(client):
    draft = {"text": "我门新写了一段。\n有一个错字。", "pasted": ["后来删掉的话。", "有一个错自。"]}
    assert [row[1:] for row in errata(client, None, None, draft)] == [("我门", "我们"), ("自", "字")]


def test_the_workbook_counts_the_rows_and_gives_each_its_reason(client):
    draft = {"text": "今天天汽很好，有错字。"}
    review = draft | {"accepted": check(client, draft)[1], "pasted": ["今天天汽很好，有错自。"], "kind": "xlsx"}
    table, summary = openpyxl.load_workbook(io.BytesIO(post(client, "/page/errata", None, None, review).content))
    assert [row[-1] for row in table.values] == ["理由", "读音相近：qì、qì", "手动修改"]
    assert {("检查字数", 11), ("合计", 2)} <= {row[:2] for row in summary.values}


def test_a_rules_own_message_is_the_reason_of_its_row(client):
    entry = {"prefix": "", "original": "三", "suffix": "", "replacement": "三", "length": 1, "confidence": 1}
    entry |= {"category": "numbering", "rule": "numbering/sequence", "reason": "rule"}
    noted = [decision(5, entry | {"why": {"en": "二 is missing", "zh": "缺少“二”"}})]
    draft = {"text": "一、目标\n三、措施", "noted": noted, "kind": "csv"}
    assert post(client, "/page/errata", None, None, draft).text.splitlines()[1].endswith('"序号","100%","缺少“二”"')


def test_a_text_file_comes_back_as_the_editor_has_it_whatever_was_typed(client):
    rng = random.Random(0)
    for _ in range(40):
        original, text = ("".join(rng.choices(["天汽", "😀", "好", "，", "\n"], k=12)) for _ in range(2))
        draft = {"text": text, "name": "a.txt"}
        review = draft | {"accepted": check(client, draft)[1]}
        copy = post(client, "/page/save", "a.txt", ("\ufeff" + original).encode(), review).content
        assert copy.decode("utf-8-sig") == text.replace("汽", "气")


def test_in_word_typing_stays_on_its_side_of_a_tab_and_a_note_is_a_comment(client):
    word = docx.Document()
    word.add_paragraph("甲乙\t丙《丁")
    draft = opened(client, "a.docx", data := saved(word)) | {"text": "甲\t乙丙《丁", "fixed": [(1, 2)]}
    copy = post(client, "/page/save", "a.docx", data, draft | {"noted": check(client, draft)[1]}).content
    body, comments = (
        docx.oxml.parse_xml(zipfile.ZipFile(io.BytesIO(copy)).read(f"word/{part}.xml"))
        for part in ("document", "comments")
    )
    assert body.xpath("//w:tab/preceding::w:t/text()") == ["甲"] and "".join(body.xpath("//w:t/text()")) == "甲乙丙《丁"
    assert "《" in comments.xpath("//w:t/text()")[-1]


@pytest.mark.parametrize(
    ("text", "n_findings"),
    [
        ("如果 a<b，那么 c>d。\n\n    今天天汽很好。", 1),
        ("用 `ls` 查看。\n\n    今天天汽很好。\n\n\t2024年天汽很好。", 2),
        ("例如：\n\n    print('天汽')\n\n```\n    天汽\n```", 0),
        ('<img alt="图" src="天汽.png">', 0),
    ],
)
def test_a_pasted_text_has_its_prose_read_and_its_code_left(client, text, n_findings):
    assert len(check(client, {"text": text})[1]) == n_findings


def test_fixes_that_break_markup_only_together_are_not_downloaded(client):
    def fix(start):
        entry = {"prefix": "", "original": "的", "suffix": "", "replacement": "", "category": "extra", "length": 1}
        return decision(start, entry | {"confidence": 1, "reason": "rule", "why": {"en": "", "zh": ""}})

    draft = {"text": "他**的的**书", "name": "a.md"}
    assert post(client, "/page/save", None, None, draft | {"accepted": [fix(3)]}).text == "他**的**书"
    for name, data in ((None, None), ("a.md", draft["text"].encode())):
        refused = post(client, "/page/save", name, data, draft | {"accepted": [fix(3), fix(4)]})
        assert refused.json()["detail"] == ["breaksMarkup", "的", 1]


def test_each_passage_is_read_at_its_own_place_and_under_the_number_that_word_gives_it():
    draft = Draft(text="概述\n概述", fixed=[], labels=[(0, "一、"), (1, "三、")])
    passages = Passages(None, draft.read(), ())
    places = [passages.in_document(passage) for passage in passages.other_than([], 0)]
    assert [(whole.text, offset) for whole, offset in places] == [("一、概述\n三、概述", 2), ("一、概述\n三、概述", 7)]


def test_equal_paragraphs_never_get_each_others_findings():
    def keys(*numbers):
        draft = Draft(text="\n\n".join(f"{number}、概述" for number in numbers))
        return [key for key, _, _ in Passages(None, draft.read(), {"numbering/sequence"}).plan()["passages"]]

    skipping, mended = keys(*"一三一二三"), keys(*"一二一二三")
    assert skipping[1] != skipping[4] == mended[4]
    assert keys(*"一二三")[2] == mended[4]


def test_findings_come_first_from_the_readers_place(client, corrector):
    corrector.calls.clear()
    check(client, {"text": "一。\n\n二。\n\n三。", "start": 4})
    assert corrector.calls == [["二。", "三。", "一。"]]


def test_a_silencing_comment_changes_which_passages_are_known(client):
    texts = ("我门走。", "<!-- spellgcn: off -->\n\n我门走。", "别的。\n\n我门走。")
    plain, silenced, moved = (check(client, {"text": text}) for text in texts)
    assert [len(findings) for _, findings in (plain, silenced, moved)] == [1, 0, 1]
    assert plain[0]["passages"][-1][0] == moved[0]["passages"][-1][0] != silenced[0]["passages"][-1][0]


def test_no_slice_starts_inside_straight_quotes():
    text = ('他说"' + "今天很好。" * 30 + '"，就走了。') * 3
    assert all(text[one.start : one.end].count('"') % 2 == 0 for one in slices(text))


@pytest.mark.parametrize(
    ("name", "data", "status", "cause"),
    [
        ("a.txt", b"a" * ((1 << 20) + 1), 413, "tooLarge"),
        ("a.txt", b"a" * 3_000_000, 413, "The request is over"),
        ("a.txt", b"a\n" * 10_001, 413, "tooLong"),
        ("a.doc", b"a", 422, "Save it as .docx"),
        ("a.png", b"\x89PNG\0\0", 422, "a.png"),
    ],
    ids=range(5),
)
def test_a_file_that_is_refused_gets_its_cause(client, name, data, status, cause):
    response = client.post("/page/open", files={"file": (name, data)})
    assert response.status_code == status and cause in response.json()["detail"]
    assert not re.search("--|exclude|spellgcn ", response.text)


@pytest.mark.parametrize("accepted", [[{"start": 0, "end": 9, "text": "", "entry": None}], [{"start": 0}]])
def test_decisions_that_do_not_fit_the_text_are_refused(client, accepted):
    response = post(client, "/page/save", "a.txt", "我门".encode(), {"text": "我门", "accepted": accepted})
    assert response.json()["detail"] == ["misfit"]
