"""The shipped lists, their index, and text that is written so on purpose."""

import random

import pytest

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.choice import choose
from spellgcn.correction.context import Context
from spellgcn.correction.deliberate import outside_deliberate
from spellgcn.correction.expressions import expressions, uses_in
from spellgcn.correction.places import stem
from spellgcn.correction.result import Edit
from spellgcn.text.han import HAN
from tests.correction.unaided import edits_by

LISTED = {one.text: one for one in expressions()}


def test_the_index_finds_what_a_plain_search_does():
    rng = random.Random(0)
    for entry in rng.sample(sorted(text for text, one in LISTED.items() if one.level), 12):
        at = rng.randrange(len(entry))
        text = f"{entry[:at]}龘{entry[at + 1 :]}"
        near = {
            (start, other)
            for other, one in LISTED.items()
            for start in range(len(text) - len(other) + 1)
            if one.level and text[start:][: len(other)].count("龘") == sum(map(str.__ne__, other, text[start:])) == 1
        }
        assert (0, entry) in near
        assert {(miss.start, miss.expression.text) for miss in uses_in(text).misses if miss.at == at} == near


@pytest.mark.parametrize("before", ["", "\U00020000\ud800", *("a" * size for size in range(16380, 16386))], ids=len)
def test_a_miss_is_found_once_at_any_offset(before):
    found = [miss.at for miss in uses_in(f"{before}惮精竭虑").misses if miss.expression.text == "殚精竭虑"]
    assert found == [len(before)]


def test_entries_are_han_and_none_is_a_listed_miswriting():
    assert [text for text in LISTED if len(text) < 3 or HAN.sub("", text)] == []
    assert [text for text in LISTED if confusables().is_always_wrong(text)] == []


@pytest.mark.parametrize(
    ("name", "short"),
    [("恩施土家族苗族自治州", "恩施"), ("内蒙古自治区", "内蒙古"), ("随县", "随县"), ("浦东新区", "浦东")],
)
def test_a_stem_has_no_rank(name, short):
    assert stem(name) == short


def guess(text, original, replacement, confidence=0.9, category="spelling"):
    start = text.rindex(original)
    return Edit(start, start + len(original), original, replacement, confidence, "sound", (), category, rule=category)


@pytest.mark.parametrize(
    ("text", "original", "replacement"),
    [
        ("不要写成“布署”。", "布", "部"),
        ("常被误作「按装」或「布署」。", "布", "部"),
        ("“布署”是常见的错别字。", "布", "部"),
        ("是“部署”，不是“布署”。", "布", "部"),
        ("他写了《天汽之子》。", "汽", "气"),
        ("车行的口号是“骑乐无穷”。", "骑", "其"),
        ("喜剧《窈窕熟女》", "熟", "淑"),
        ("止咳糖浆，咳不容缓。", "咳", "刻"),
        ("为有源头活水来。", "为", "唯"),
        ("他一心一意地学。", "一", ""),
    ],
)
def test_what_is_written_on_purpose_is_left_but_for_the_users_rules(text, original, replacement):
    assert outside_deliberate(Context(text), [guess(text, original, replacement)]) == []
    rule = guess(text, original, replacement, 1.0, "rule")
    assert outside_deliberate(Context(text), [rule]) == [rule]


@pytest.mark.parametrize(
    ("text", "original", "replacement", "confidence"),
    [
        ("他说：“布署已经完成”。", "布", "部", 0.7),
        ("他写了《天汽之子》。", "汽", "气", 0.99),
        ("真是“一愁莫展”。", "愁", "筹", 0.7),
        ("改革咳不容缓。", "咳", "刻", 0.7),
        ("他一心一意意地学。", "意", "", 0.7),
    ],
)
def test_a_plain_error_is_still_mended(text, original, replacement, confidence):
    edit = guess(text, original, replacement, confidence)
    assert outside_deliberate(Context(text), [edit]) == [edit]


def test_a_listed_idiom_beats_the_networks_other_guess():
    (listed,) = edits_by(["spelling/idiom"], "他惮精竭虑", "他殚精竭虑")
    assert choose([guess("他惮精竭虑", "惮", "耽", 0.9999), listed], 0.6) == [listed]


def test_a_place_in_the_wrong_parent_is_named_and_has_no_fix():
    (edit,) = edits_by(["name"], "另一支队伍来自江西省长沙市。")
    assert (edit.original, edit.has_fix, edit.message.zh) == ("江西省长沙市", False, "长沙市不在江西省")
