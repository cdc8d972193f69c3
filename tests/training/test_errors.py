import random
from collections import Counter

import pytest

from spellgcn.confusion.confusables import confusables
from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.text.alignment import align
from spellgcn.text.han import HAN, is_han, scripts
from spellgcn.text.words import dictionary, segment
from spellgcn.training.errors.corruptor import Corruptor, Rates
from spellgcn.training.errors.familiar import FamiliarWords
from spellgcn.training.errors.recorded import RecordedErrors, as_written
from spellgcn.training.errors.unrelated import UnrelatedErrors

TEXT = "学校的 CPU 在3月出现问题，大家必须认真检查。"


@pytest.fixture(scope="module")
def corruptor():
    characters = sorted(shape_graph().characters())
    return Corruptor([sound_graph(characters), shape_graph()], characters, {"typing": [Pair("他在", "她再")]})


def corruptions(corruptor, text, rates, origin="typing", count=400):
    rng = random.Random(0)
    return [Pair(corruptor.corrupt(Pair(text, text), rates, rng, origin), text) for _ in range(count)]


@pytest.mark.parametrize("rate", [0, 0.05, 0.2])
def test_corruption_keeps_to_its_rate_and_to_han_characters(corruptor, rate):
    errors = count_confusions(corruptions(corruptor, TEXT, Rates(rate)))
    assert errors.total() / (400 * sum(map(is_han, TEXT))) == pytest.approx(rate, rel=0.3)
    assert all(is_han(wrong) and is_han(right) for wrong, right in errors)


def test_corruption_types_whole_words_and_real_errors_but_spares_pronouns(corruptor):
    assert "权力" in {pair.source for pair in corruptions(corruptor, "权利", Rates(0.5))}
    errors = count_confusions(corruptions(corruptor, "她，再", Rates(1)))
    assert errors["在", "再"] > 100 and errors["他", "她"] == 0


def test_a_word_that_the_dictionary_lacks_is_familiar_once_several_passages_use_it():
    passages = ["车企发布了新车。", "多家车企降价。", "車企的利潤下降。", "潘苗伟说，潘苗伟和潘苗伟同名。"]
    assert "车企" not in FamiliarWords(passages[1:])
    familiar = FamiliarWords(passages)
    assert "车企" in familiar and "很难" in familiar and "潘苗伟" not in familiar
    assert familiar.is_rare_name("潘苗伟") and not familiar.is_rare_name("车企")


def test_an_unrelated_error_is_another_word_an_echo_or_has_the_same_initial():
    rng, unrelated = random.Random(0), UnrelatedErrors()
    assert {"直角", "直使"} <= {unrelated.mistype("直接", "能直接使用", rng) for _ in range(500)}
    assert {"到", "对"} <= {unrelated.mistype("的", "", rng) for _ in range(500)}


def test_homophone_errors_are_real_words_and_idioms(corruptor):
    rights, idioms = (
        {pair.source for pair in corruptions(corruptor, text, Rates(homophones=1), count=50)}
        for text in ("权利", "迫不及待")
    )
    assert "权力" in rights and rights <= dictionary().keys()
    assert "迫不急待" in idioms and len(idioms) > 5


def test_slips_of_each_kind_touch_han_characters_alone(corruptor):
    pairs = corruptions(corruptor, TEXT, Rates(slips=0.04))
    kinds = Counter(change.category for pair in pairs for change in align(pair.source, pair.target))
    assert min(kinds["extra"], kinds["missing"]) > kinds["order"] > 10
    assert {HAN.sub("", pair.source) for pair in pairs} == {HAN.sub("", TEXT)}


def test_a_scanner_confuses_shapes_and_a_recogniser_sounds(corruptor):
    alike = shape_graph().neighbours("己")
    scanned, heard = (
        sum(pair.source in alike for pair in corruptions(corruptor, "己", Rates(1), origin))
        for origin in ("ocr", "speech")
    )
    assert scanned > 200 > heard


def test_a_respelt_name_is_no_error(corruptor):
    pair = corruptor.rename(Pair("我门见到了郭桂彬。", "我们见到了郭桂彬。"), 1, random.Random(0))
    assert pair.target.startswith("我们见到了郭") and "郭桂彬" not in pair.target
    assert count_confusions([pair]) == {("门", "们"): 1}


def test_corruption_keeps_the_script(corruptor):
    for text, script in [("我们的问题已经解决", "simplified"), ("我們的問題已經解決", "traditional")]:
        sources = "".join(pair.source for pair in corruptions(corruptor, text, Rates(0.3, slips=0.2)))
        assert scripts().foreign(script).isdisjoint(sources)


def test_confusable_words_are_simplified_and_equally_long():
    for wrong, rights in confusables().meant.items():
        assert all(len(right) == len(wrong) and right != wrong for right in rights)
        assert scripts().traditional_only.isdisjoint(wrong)


def test_a_pair_whose_length_changes_keeps_its_errors_and_gets_more(corruptor):
    pair = Pair("的学校出现了了问题，大家必须真检查。", "学校出现了问题，大家必须认真检查。")
    assert as_written(pair, segment(pair.target))[:3] == ["的学校", "出现", "了了"]
    assert "".join(as_written(pair, segment(pair.target))) == pair.source
    sources = {corruptor.corrupt(pair, Rates(0.3), random.Random(seed)) for seed in range(20)}
    assert len(sources) > 10 and all(source.startswith("的学校") and "了了" in source for source in sources)


def test_a_real_error_is_repeated_for_its_word_and_a_dropped_word_in_its_setting():
    real = [
        Pair("请按照软件。", "请安装软件。"),
        Pair("前面提到软件。", "前面提到的软件。"),
        Pair("放在到桌上。", "放在桌上。"),
    ]
    recorded, rng = RecordedErrors(real), random.Random(0)

    def written(text):
        words = segment(text)
        return {"".join(recorded.mistype(words, at, 1, rng) for at in range(len(words))) for _ in range(200)}

    assert written("先安装它") == {"先安装它", "先按照它"}
    assert written("昨天提出的方法") == {"昨天提出的方法", "昨天提出方法"}
    assert written("我的方法") == {"我的方法"}


def test_a_discarded_word_is_one_that_the_prose_has_in_the_same_place():
    familiar = FamiliarWords(["我们需要检查。"])
    assert familiar.stand_in(["我们", "开始", "检查"], 1) == "需要"
    assert familiar.stand_in(["他们", "开始", "检查"], 1) == familiar.stand_in(["我们", "需要", "检查"], 1) == ""
