"""The review page's routes, with files that are not text."""

import io
import json

import openpyxl
import pytest

from spellgcn.web.slices import slices
from tests.office import saved
from tests.proofreading.test_pdf import FULL, document, lines


def opened(client, name, data):
    file = client.post("/page/open", files={"file": (name, data)}).json()
    return {key: file[key] for key in ("text", "name", "fixed", "beyond")}


def check(client, draft):
    """The plan, and each finding's place in the text with its entry for the errata table."""
    plan, *turns = map(json.loads, client.post("/page/check", json=draft).text.splitlines())
    found = {key: findings for turn in turns for key, findings in turn["found"].items()}
    findings = [(start + one["start"], one) for key, start, _ in plan["plan"]["passages"] for one in found[key]]
    return plan["plan"], [(start, one | one["options"][0]) for start, one in findings]


def post(client, path, name, data, draft):
    return client.post(path, files={"file": (name, data), "draft": ("draft", json.dumps(draft))})


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["我门", "今天天汽好", '=COUNTIF(A1,"我门")'])
    return saved(book)


def test_a_cell_that_a_formula_reads_is_reported_and_not_written(client):
    draft = opened(client, "a.xlsx", data := workbook())
    (_, kept), (start, entry) = check(client, draft)[1]
    assert (kept["prefix"] + kept["original"], entry["prefix"], entry["original"]) == ("我门", "天", "汽")
    refused = post(client, "/page/save", "a.xlsx", data, {"changes": [(0, 2, "我们", None)]})
    assert "Sheet!A1, read by a formula" in refused.json()["detail"]
    copy = post(client, "/page/save", "a.xlsx", data, {"changes": [(start, start + 2, "天气", entry)]}).content
    assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(copy)).active[1]][:2] == ["我门", "今天天气好"]


def test_a_pdf_is_read_across_pages_and_its_errata_name_them(client):
    data = document(lines(FULL[:-1] + "好", FULL), lines("汽很好。", "我门走吧。"))
    draft = opened(client, "a.pdf", data)
    errata = draft | {"entries": check(client, draft)[1], "kind": "xlsx", "language": "zh"}
    table = openpyxl.load_workbook(io.BytesIO(post(client, "/page/errata", "a.pdf", data, errata).content)).active
    assert [(row[1].value, row[4].value) for row in table][1:] == [("第 2 页", "气"), ("第 2 页", "我们")]


def test_a_silencing_comment_changes_which_passages_are_known(client):
    texts = ("我门走。", "<!-- spellgcn: off -->\n\n我门走。", "别的。\n\n我门走。")
    plain, silenced, moved = (check(client, {"text": text}) for text in texts)
    assert [len(findings) for _, findings in (plain, silenced, moved)] == [1, 0, 1]
    assert plain[0]["passages"][-1][0] == moved[0]["passages"][-1][0] != silenced[0]["passages"][-1][0]


@pytest.mark.parametrize(("select", "is_kept"), [(["default"], True), (["punctuation"], False)])
def test_a_passage_is_read_again_if_its_quotation_may_close_elsewhere(client, select, is_kept):
    plans = [check(client, {"text": f"他说：“走吧。\n\n好{end}", "select": select})[0] for end in ("。", "。”")]
    assert (plans[0]["passages"][0] == plans[1]["passages"][0]) == is_kept


def test_no_slice_starts_inside_straight_quotes():
    text = ('他说"' + "今天很好。" * 30 + '"，就走了。') * 3
    assert all(text[one.start : one.end].count('"') % 2 == 0 for one in slices(text))


@pytest.mark.parametrize(
    ("name", "data", "status", "cause"),
    [
        ("a.txt", b"a" * ((1 << 20) + 1), 413, "over 1 MB"),
        ("a.txt", b"a" * 3_000_000, 413, "The request is over"),
        ("a.txt", b"a\n" * 10_001, 413, "20002 characters"),
        ("a.doc", b"a", 422, "Save it as .docx"),
        ("a.png", b"\x89PNG\0\0", 422, "a.png"),
    ],
    ids=range(5),
)
def test_a_file_that_is_refused_gets_its_cause(client, name, data, status, cause):
    response = client.post("/page/open", files={"file": (name, data)})
    assert response.status_code == status and cause in response.json()["detail"]


@pytest.mark.parametrize("changes", [[(0, 9, "", None)], [(1, 2, "", None), (0, 1, "", None)], [(0,)]])
def test_changes_that_do_not_fit_the_file_are_refused(client, changes):
    assert post(client, "/page/save", "a.txt", "我门".encode(), {"changes": changes}).status_code == 422
