import json

import pytest

from spellgcn import SpellGCNError
from spellgcn.corpora.proofread import LabelledText, read_proofread
from spellgcn.scoring.documents import is_mended, is_right, score_documents
from spellgcn.text.alignment import Change

TEXT = LabelledText(
    "服务态态度很好，我们按照了软件，慢慢的走。",
    (Change(2, "态", ""), Change(10, "按照", "安装")),
    allowed=(Change(18, "的", "地"),),
)


def write(path, *records):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), "utf-8")
    return path


@pytest.mark.parametrize(
    ("finding", "expected"),
    [
        (Change(3, "态", ""), True),
        (Change(10, "按", "安"), True),
        (Change(18, "的", "地"), True),
        (Change(18, "的", "得"), False),
        (Change(10, "按", ""), False),
        (Change(10, "按照", "安排"), False),
        (Change(5, "很", "恨"), False),
    ],
)
def test_a_finding_is_right_if_it_makes_part_of_a_fix(finding, expected):
    assert is_right(TEXT, finding) == expected


def test_an_error_is_mended_only_wholly_but_in_any_way():
    doubling, word = TEXT.errors
    assert is_mended(TEXT, doubling, [Change(3, "态", ""), Change(5, "很", "恨")])
    assert is_mended(TEXT, word, [Change(10, "按", "安"), Change(11, "照", "装")])
    assert not is_mended(TEXT, word, [Change(10, "按", "安")]) and not is_mended(TEXT, word, [])


def test_counts_intervals_and_bands():
    found = {Change(3, "态", ""): 0.97, Change(5, "很", "恨"): 0.55, Change(18, "的", "地"): 0.6}
    report = score_documents([(TEXT, found), (TEXT, {})])
    assert (report.headline.precision, report.headline.recall) == ((2, 3), (1, 4))
    assert report.scores["all but particles"].precision == (1, 2) and report.scores["extra"].recall == (1, 2)
    assert report.intervals["all"][1] == (0, 0.5)
    assert [(band.least, band.right) for band in report.bands] == [(0.5, (1, 2)), (0.95, (1, 1))]


def test_paragraphs_are_joined_by_document_and_errors_may_be_left_out(tmp_path):
    first = {"document": "a", "source": "天汽", "target": "天气"}
    last = {
        "document": "a",
        "source": "我门走",
        "target": "我们走",
        "errors": [[1, 2, "们"]],
        "allowed": [[3, 3, "吧"]],
    }
    documents = read_proofread(write(tmp_path / "a.jsonl", first, first | {"document": "b"}, last))
    assert LabelledText.joined(documents["a"]) == (
        "天汽\n我门走",
        (Change(1, "汽", "气"), Change(4, "门", "们")),
        (Change(6, "", "吧"),),
    )
    assert read_proofread(write(tmp_path / "b.jsonl", {"source": "天汽", "target": "天气"})) is None


@pytest.mark.parametrize(
    ("errors", "message"), [([[1, 9, "气"]], "within the source"), ("气", "within the source"), ([], "do not turn")]
)
def test_bad_labels_are_named_by_line(tmp_path, errors, message):
    record = {"document": "a", "source": "天汽", "target": "天气"}
    with pytest.raises(SpellGCNError, match=f"a.jsonl:2: .*{message}"):
        read_proofread(write(tmp_path / "a.jsonl", record, record | {"errors": errors}))


def test_evaluate_reports_documents_and_their_mistakes(cli, tiny_model, tmp_path):
    rows = [("明天我门去学校。", "明天我们去学校。"), ("今天老师看电影。", "今天老师看电视。")]
    path = write(
        tmp_path / "a.jsonl", *({"document": "a", "source": source, "target": target} for source, target in rows)
    )
    status, output, _ = cli("evaluate", path, "--model", tiny_model, "--json", "--mistakes", tmp_path / "mistakes")
    recall = json.loads(output)["categories"]["all"]["recall"]
    assert (status, recall["hits"], recall["total"]) == (0, 1, 2)
    assert json.loads((tmp_path / "mistakes").read_text("utf-8"))["replacement"] == "视"
    assert "origin:learner" in cli("evaluate", path, "--model", tiny_model, "--origin", "learner")[1]
