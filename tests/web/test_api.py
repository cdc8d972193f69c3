import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.web.slices import slices
from tests.web.scripted import BREAKS


def correct(client, text, **options):
    return client.post("/api/correct", json={"text": text, **options})


def test_an_edit_has_the_fields_that_the_reference_lists(client):
    answer = correct(client, "😀\n明天我门去学校。").json()
    (edit,) = answer["edits"]
    assert answer["target"] == "😀\n明天我们去学校。"
    assert (edit["start"], edit["end"], edit["reason"], edit["readings"]) == (5, 6, "sound", ["mén", "men"])
    assert (edit["category"], edit["prefix"], edit["has_fix"]) == ("spelling", "我", True)
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert edit.keys() == schemas["EditRecord"]["properties"].keys()


def test_edits_of_every_shape(client):
    answer = correct(client, "们好，《图书书馆导了平水，谢").json()
    assert answer["target"] == "你们好，《图书馆导致了水平，谢谢"
    assert [edit["has_fix"] for edit in answer["edits"]] == [True, False, True, True, True, True]


def test_categories_and_origin(client, corrector):
    assert correct(client, "我门的平水", select=["order"]).json()["target"] == "我门的水平"
    assert correct(client, "我门的平水", ignore=["order"], origin="ocr").json()["target"] == "我们的平水"
    assert corrector.asked[-1].origin == "ocr"
    assert "Use order" in correct(client, "好", select=["ordr"]).json()["detail"]
    assert correct(client, "好", origin="learner").is_success and corrector.asked[-1].origin == "learner"
    assert "typing, speech, ocr or learner" in correct(client, "好", origin="pen").json()["detail"]


@pytest.mark.parametrize("filler", ["", "。", "，", "\n", "。Some English. "])
def test_slicing_loses_and_repeats_no_edit(client, corrector, filler):
    text = "".join(
        f"{word}{'好' * (n % 7)}{filler}" for n, word in enumerate(["我门", "导了", "图书书馆", "平水"] * 22)
    )
    assert len(slices(text, 150)) > 1
    assert correct(client, text).json()["target"] == corrector.correct(text).target


@given(st.lists(st.sampled_from(["好" * 40, "。", "，", "\n", "a" * 70, "“", "”"]), max_size=40), st.integers(0, 200))
def test_slices_add_up_to_the_text(parts, least):
    text = "".join(parts)
    cut = slices(text, least)
    assert "".join(text[window.first : window.last] for window in cut) == text
    assert all(window.start <= window.first <= window.last <= window.end for window in cut)


@pytest.mark.parametrize("whole", ["“" + "他说的话很长。" * 50 + "”", "https://example.com/a?" + "文" * 60])
def test_no_cut_falls_in_a_quotation_or_an_address(whole):
    text = "开头的一句话。" * 30 + whole + " 结尾的一句话。" * 30
    assert any(whole in text[window.start : window.end] for window in slices(text))


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"text": 1}', b'{"txt": "\\ud800"}', b'{"text": "a", "protect": ["%s"]}' % (b"a" * 101)]
)
def test_malformed_requests(client, body):
    response = client.post("/api/correct", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and isinstance(response.json()["detail"], str)


def test_size_limits(client):
    assert correct(client, "好" * 2000).status_code == 200
    assert correct(client, "好" * 2001).status_code == 413
    assert client.post("/v2/check", data={"text": "好" * 2001}).status_code == 413
    for path, kind in (("/api/correct", "application/json"), ("/v2/check", "application/x-www-form-urlencoded")):
        for body in (b"a" * 1_100_000, iter([b"a=" + b"a" * 100_000 + b"&"] * 11)):
            assert client.post(path, content=body, headers={"Content-Type": kind}).status_code == 413


def test_a_failure_is_named(client):
    response = client.post("/api/correct", json={"text": BREAKS}, headers={"Connection": "close"})
    assert response.status_code == 500 and "MemoryError" in response.json()["detail"]


def test_a_batch_gives_what_each_text_gives_alone(client):
    texts = ["我门", "", "导了。" * 200, "好", "平水"]
    answer = client.post("/api/correct", json={"texts": texts, "ignore": ["order"]}).json()
    assert answer == {"results": [correct(client, text, ignore=["order"]).json() for text in texts]}
    assert client.post("/api/correct", json={"texts": []}).json() == {"results": []}


def test_a_format_leaves_code_and_markup(client):
    text = "# 天汽\n\n[看](#天汽) 我**门** `我门`\n\n```\n我门\n```\n"
    expected = "# 天气\n\n[看](#天气) 我**们** `我门`\n\n```\n我门\n```\n"
    answer = correct(client, text, format="markdown").json()
    assert answer["target"] == expected
    assert all(text[edit["start"] : edit["end"]] == edit["original"] for edit in answer["edits"])
    batch = client.post("/api/correct", json={"texts": ["`我门`", text], "format": "md"}).json()
    assert batch["results"][0]["edits"] == [] and batch["results"][1] == answer


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 422, "either text or texts"),
        ({"text": "a", "texts": ["a"]}, 422, "either text or texts"),
        ({"texts": ["a"] * 1001}, 422, "at most 1000"),
        ({"texts": ["好" * 1001] * 2}, 413, "2002 characters"),
        ({"text": "a", "format": "docx"}, 422, "no text format 'docx'"),
        ({"texts": ['{"cells": []}', "{好"], "format": "ipynb"}, 422, "index 1"),
    ],
)
def test_bad_batches_and_formats(client, body, status, cause):
    response = client.post("/api/correct", json=body)
    assert response.status_code == status and cause in response.json()["detail"]
