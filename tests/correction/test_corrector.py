import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import Corrector, Edit, SpellGCNError
from spellgcn.correction.result import apply_edits
from spellgcn.text.han import HAN, scripts
from tests import tiny

PIECES = [
    *tiny.TIMES,
    "我门",
    "天汽",
    "图书官",
    "平果",
    "去学笑",
    "學書",
    "我門",
    "。",
    "，",
    " ",
    "\r\n",
    "CPU",
    "３.5",
    "𠮷",
    "👩‍💻",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=3), max_size=60).map("".join)
WORDS = st.text("我门天汽平果官", min_size=1, max_size=3)


@pytest.fixture(scope="module")
def eager(tiny_model):
    """Makes every edit that it can think of, so that the properties are put to the test."""
    return Corrector.load(tiny_model, threshold=0)


@given(TEXTS)
def test_only_han_characters_change_and_the_edits_say_which(eager, text):
    result = eager.correct(text)
    assert result.source == text
    assert result.target == apply_edits(text, result.edits) == apply_edits(text, map(Edit.whole_word, result.edits))
    assert HAN.sub("", result.target) == HAN.sub("", text)
    assert all(one.end <= two.start for one, two in itertools.pairwise(map(Edit.whole_word, result.edits)))
    for edit in result.edits:
        assert edit.original == text[edit.start : edit.end] != edit.replacement
        assert not HAN.sub("", edit.original + edit.replacement + edit.prefix + edit.suffix)
        confidences = [edit.confidence, *(other.confidence for other in edit.alternatives)]
        assert confidences == sorted(confidences, reverse=True) and 0 <= sum(confidences) <= 1.001


@given(TEXTS)
def test_selecting_substitutions_keeps_the_length(eager, text):
    result = eager.with_options(select=["spelling", "particle"]).correct(text)
    assert len(result.target) == len(text) and {edit.category for edit in result.edits} <= {"spelling", "particle"}


def test_rules_fire_whatever_is_selected(tiny_corrector):
    corrector = tiny_corrector.with_options(replace={"学校": "学堂"}, select=["all"], ignore=["Spelling", "rule"])
    assert corrector.correct("明天我门去学校。").target == "明天我门去学堂。"
    assert corrector.with_options(select=["default"]).correct("明天我门去学校。").target == "明天我们去学堂。"


@given(st.lists(st.sampled_from(["我門", "天汽", "平果", "去學笑", "今天", "書"]), max_size=8).map("".join))
def test_the_script_is_kept(eager, text):
    traditional = eager.correct("學" + text).target
    assert scripts().simplified_only.isdisjoint(traditional)
    simplified = eager.correct("学" + text.translate(scripts().to_simplified)).target
    assert scripts().traditional_only.isdisjoint(simplified)


@given(st.lists(TEXTS, max_size=5))
def test_a_batch_gives_what_each_text_gives_alone(eager, texts):
    assert eager.correct_batch(texts) == [eager.correct(text) for text in texts]


@given(TEXTS, st.lists(WORDS, max_size=3), st.dictionaries(WORDS, st.text("好x", max_size=3), max_size=3))
def test_protected_words_survive_the_model_and_the_rules(eager, text, protect, rules):
    result = eager.with_options(protect=protect, replace=rules).correct(text)
    assert result.target == apply_edits(text, result.edits)
    assert all(one.end <= two.start for one, two in itertools.pairwise(result.edits))
    assert all(result.target.count(word) >= text.count(word) for word in protect)


@given(TEXTS, st.sampled_from([0.1, 0.6, "cautious", "thorough"]))
def test_a_threshold_only_filters(eager, text, threshold):
    stricter = eager.with_options(threshold=threshold)
    kept = [edit for edit in eager.correct(text).edits if edit.confidence >= stricter.threshold]
    assert [replace(edit, prefix="", suffix="") for edit in stricter.correct(text).edits] == [
        replace(edit, prefix="", suffix="") for edit in kept
    ]


def test_an_edit(tiny_corrector):
    (edit,) = tiny_corrector.correct("😀\n明天我门去学校。").edits
    assert (edit.start, edit.end, edit.original, edit.replacement, edit.reason) == (5, 6, "门", "们", "sound")
    assert tiny_corrector.threshold <= edit.confidence <= 1


@pytest.mark.parametrize(
    ("lists", "text", "expected"),
    [
        ({"protect": ["我门"]}, "明天我门买平果。", "明天我门买苹果。"),
        ({"terms": ["我门"]}, "明天我门买平果。", "明天我门买苹果。"),
        ({"replace": {"老师": "教师们"}}, "明天老师买平果。\n老师", "明天教师们买苹果。\n教师们"),
        ({"replace": {"ab": "", "abc": "x", "bc": "y"}}, "abc ab bc", "x  y"),
        ({"replace": {"帐号": "账号"}, "protect": ["旧帐"]}, "旧帐号新帐号", "旧帐号新账号"),
        ({"replace": {"银行帐号": "银行的账号"}, "protect": ["银行"]}, "银行帐号", "银行的账号"),
        ({"replace": {"银行": "银的行"}, "protect": ["银行"]}, "银行", "银行"),
        ({"replace": {"苹果": "平果"}}, "明天我们买平果。", "明天我们买平果。"),
        ({"replace": {"苹果": "apple"}}, "明天我们买平果。", "明天我们买apple。"),
        ({"replace": {"北京大": "北京大学"}}, "北京大学和北京大", "北京大学和北京大学"),
        ({}, "https://a.b/明天我门去学校", "https://a.b/明天我门去学校"),
        ({"replace": {"a": "b", "b": "c"}}, "明天我门关门ab", "明天我们关门bc"),
    ],
)
def test_word_lists(tiny_model, lists, text, expected):
    assert Corrector.load(tiny_model, **lists).correct(text).target == expected


def test_a_rules_edit_has_offsets_into_the_source(tiny_model):
    edits = Corrector.load(tiny_model, replace={"ab": "xyz"}).correct("ab ab").edits
    assert [(edit.start, edit.end, edit.reason, edit.confidence) for edit in edits] == [
        (0, 2, "rule", 1),
        (3, 5, "rule", 1),
    ]


def test_the_lazy_form_reads_an_endless_iterable(tiny_corrector):
    results = tiny_corrector.correct_iter(itertools.repeat("明天我门去学校。"))
    assert next(results).target == "明天我们去学校。"


def test_a_document_of_many_windows(tiny_corrector):
    assert tiny_corrector.correct("明天我门去学校。\n" * 1500).target == "明天我们去学校。\n" * 1500


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 50}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"threshold": "bold"}, "cautious, thorough"),
        ({"select": ["speling"]}, "Use spelling"),
        ({"ignore": "extra"}, "list of categories"),
        ({"origin": "fax"}, "must be typing, speech, ocr"),
        ({"threads": 0}, "from 1 to"),
        ({"protect": "鲜果食光"}, "list of words"),
        ({"terms": "鲜果食光"}, "terms takes a list of words"),
        ({"replace": {"": "好"}}, "key is empty"),
        ({"replace": ["帐号"]}, "takes a dict"),
        ({"device": "gpu"}, "can't be used"),
        ({"device": "cuda", "engine": "int8"}, "CPU only"),
    ],
)
def test_bad_options(tiny_model, options, message):
    with pytest.raises(SpellGCNError, match=message):
        Corrector.load(tiny_model, **options)


def test_texts_of_the_wrong_type(tiny_corrector):
    with pytest.raises(TypeError, match="not one string"):
        tiny_corrector.correct_batch("天汽")
    with pytest.raises(TypeError, match="index 1 is of type NoneType"):
        tiny_corrector.correct_batch(["天汽", None])
