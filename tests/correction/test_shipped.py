"""The shipped model on the real encoder. The sentences are model-written and model-labelled."""

import json
import re
from pathlib import Path

import pytest
from scipy.special import softmax

from spellgcn.corpora.reading import read_pairs
from spellgcn.engine.cache import load_int8_engine
from spellgcn.engine.interface import Query
from spellgcn.engine.torch_engine import TorchEngine
from spellgcn.scoring.metrics import score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.folder import SHIPPED, ModelFolder
from spellgcn.text.han import HAN

WRONG, RIGHT = "今天天汽很好", "今天天气很好"


def test_the_readmes_sentence(shipped):
    result = shipped.correct(WRONG)
    assert result.target == RIGHT
    assert [(edit.start, edit.end, edit.reason) for edit in result.edits] == [(3, 4, "sound")]


def test_it_fits_in_32_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 32_000_000


@pytest.mark.parametrize(
    "frame",
    [
        "  你看\u3000{} ",
        "{}，带上MacBook Pro和ＵＳＢ线吧。",
        "气温18到26度，湿度45%，{}。",
        "𠮷田说：“{}😀”",
        "“女”读作nǚ,对吗?\r\n\r\n{}\r\n",
        "\ufeff{}\x00\udcff",
        "我们每天早上八点上课，下午五点放学。" * 40 + "{}。",
        "大家坐在院子里一边喝茶一边聊天" * 40 + "都说{}",
    ],
    ids=["spaces", "latin", "digits", "rare", "line ends", "controls", "long", "no punctuation"],
)
def test_surrounding_text_survives_and_does_not_stop_correction(shipped, frame):
    assert shipped.correct(frame.format(WRONG)).target == frame.format(RIGHT)


def test_traditional_text_is_corrected_in_its_own_script(shipped):
    assert shipped.correct("今天天汽很好，我們去公園。").target == "今天天氣很好，我們去公園。"


@pytest.mark.parametrize("text", ["这件事我还要考虑考虑。", "这里的网速非常非常慢。", "他的脸涨得通红通红的。"])
def test_a_word_that_stands_twice_on_purpose_stays(shipped, text):
    assert shipped.correct(text).target == text


def test_a_word_that_is_doubled_by_mistake_is_dropped(shipped):
    assert shipped.correct("这个问题问题已经解决了。").target == "这个问题已经解决了。"


def test_int8_engine_agrees_with_the_torch_model(shipped):
    folder = ModelFolder.open()
    vocabulary = folder.blueprint.vocabulary
    text = "他的建意得到了大家的支持，因为这个方按既省钱又省时间。我門下個月要搬到台北，離公司比較進。"
    ids = tuple(vocabulary.encode(text).ids)
    query = Query(ids, tuple(found.start() for found in HAN.finditer(text)))
    engines = load_int8_engine(folder), TorchEngine.load(folder.blueprint, folder.all_weights(), "cpu")
    fast, exact = (softmax(next(engine.read([query], "typing"))[1].scores, axis=1) for engine in engines)
    assert abs(fast - exact).max() < 0.1
    assert (fast.argmax(axis=1) == exact.argmax(axis=1)).mean() > 0.97


def test_known_faults_of_other_correctors_do_no_damage(shipped):
    """Whether a Han character is fixed measures the model. All else here is a promise."""
    path = Path(__file__).parents[1] / "fixtures/known_faults.jsonl"
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        protect, replace = case.get("protect", []), case.get("replace", {})
        target = shipped.with_options(protect=protect, replace=replace).correct(case["input"]).target
        assert re.sub(f"{HAN.pattern}+", "字", target) == re.sub(f"{HAN.pattern}+", "字", case["input"]), case["kind"]
        assert all(target.count(word) == case["expected"].count(word) for word in [*protect, *replace.values()])


def test_sighan15_score(data, shipped):
    pairs = read_pairs(data / "sighan/sighan15/TestInput.txt").pairs
    results = shipped.with_options(select=["spelling", "particle"]).correct_batch(pair.source for pair in pairs)
    assert score(Outcome.of(pair, result.target) for pair, result in zip(pairs, results, strict=True)).f1 >= 0.64


def test_a_typo_that_is_pasted_on_many_lines_is_mended_on_each(shipped):
    lines = "".join(f"第{number}步，{{0}}。\n" for number in range(200))
    assert shipped.correct(lines.format(WRONG)).target == lines.format(RIGHT)
