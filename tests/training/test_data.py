import random
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from datasets import Dataset

from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.corpora.pairs import Corpus, Pair, count_confusions
from spellgcn.text.han import is_han, scripts
from spellgcn.text.vocabulary import Vocabulary
from spellgcn.text.words import dictionary
from spellgcn.training.batches import Step, make_batch, plan_steps
from spellgcn.training.corruption import Corruptor
from spellgcn.training.data import TrainingData, read_sources, split_data
from spellgcn.training.optimiser import make_optimiser, schedule
from spellgcn.training.recipe import Recipe
from tests import tiny

PAIRS = tiny.training_and_test_pairs()[0]


@pytest.fixture(scope="module")
def corruptor():
    characters = sorted(shape_graph().characters())
    return Corruptor([sound_graph(characters), shape_graph()], characters, [Pair("他在", "她再")])


def corruptions(corruptor, text, rate, count=400):
    rng = random.Random(0)
    return [Pair(corruptor.corrupt(Pair(text, text), rate, rng), text) for _ in range(count)]


def test_no_form_of_a_validation_sentence_is_trained_on():
    traditional = [Pair(*(text.translate(scripts().to_traditional) for text in (p.source, p.target))) for p in PAIRS]
    corpus = Corpus("a", PAIRS * 2 + traditional)
    data = split_data([corpus], {Path("prose"): tiny.SENTENCES}, Recipe(validation_share=0.2), 64)

    def sentences(pairs):
        return {pair.target.translate(scripts().to_simplified) for pair in pairs}

    assert len(data.pairs) + len(data.validation_pairs) == len({*PAIRS, *traditional})
    assert 0.15 < len(data.validation_pairs) / len({*PAIRS, *traditional}) < 0.25
    assert sentences(data.validation_pairs + data.validation_prose).isdisjoint(sentences(data.pairs + data.prose))


def test_a_continued_run_validates_only_on_what_the_first_held_out():
    first = split_data([Corpus("a", PAIRS)], {}, Recipe(validation_share=0.05), 64)
    second = split_data([Corpus("a", PAIRS)], {}, Recipe(validation_share=0.3), 64, first.last_held_out)
    assert second.validation_pairs == first.validation_pairs


def test_long_pairs_are_cut_and_nothing_is_dropped():
    long = Pair("天汽很好" * 50, "天气很好" * 50)
    data = split_data([Corpus("a", [long, Pair("我门", "我们")])], {}, Recipe(), 64)
    pieces = data.pairs + data.validation_pairs
    assert max(len(pair.source) for pair in pieces) <= 64
    assert count_confusions(pieces) == {("汽", "气"): 50, ("门", "们"): 1}


def test_a_dataset_in_memory_or_on_disk(tmp_path):
    dataset = Dataset.from_dict({"source": ["天汽"], "target": ["天气"]})
    dataset.save_to_disk(tmp_path)
    assert [corpus.pairs for corpus in read_sources([dataset, tmp_path])] == [[Pair("天汽", "天气", "row 1")]] * 2


@pytest.mark.parametrize("rate", [0, 0.05, 0.2])
def test_corruption_keeps_to_its_rate_and_to_han_characters(corruptor, rate):
    text = "学校的 CPU 在3月出现问题，大家必须认真检查。"
    errors = count_confusions(corruptions(corruptor, text, rate))
    assert errors.total() / (400 * sum(map(is_han, text))) == pytest.approx(rate, rel=0.3)
    assert all(is_han(wrong) and is_han(right) for wrong, right in errors)


def test_corruption_types_whole_words_and_real_errors_but_spares_pronouns(corruptor):
    assert "权力" in {pair.source for pair in corruptions(corruptor, "权利", 0.5)}
    errors = count_confusions(corruptions(corruptor, "她，再", 1))
    assert errors["在", "再"] > 100 and errors["他", "她"] == 0


def test_homophone_errors_are_real_words_and_idioms(corruptor):
    rng = random.Random(0)
    rights, idioms = (
        {corruptor.corrupt(Pair(text, text), 0, rng, 1) for _ in range(50)} for text in ("权利", "迫不及待")
    )
    assert "权力" in rights and rights <= dictionary().keys()
    assert len(idioms) > 5 and all(sum(a != b for a, b in zip(one, "迫不及待", strict=True)) <= 1 for one in idioms)


def test_a_respelt_name_is_no_error(corruptor):
    pair = corruptor.rename(Pair("我门见到了郭桂彬。", "我们见到了郭桂彬。"), 1, random.Random(0))
    assert pair.target.startswith("我们见到了郭") and "郭桂彬" not in pair.target
    assert count_confusions([pair]) == {("门", "们"): 1}


def test_corruption_keeps_the_script(corruptor):
    for text, script in [("我们的问题已经解决", "simplified"), ("我們的問題已經解決", "traditional")]:
        assert scripts().foreign(script).isdisjoint("".join(pair.source for pair in corruptions(corruptor, text, 0.3)))


def test_masking_spares_errors(corruptor):
    vocabulary = Vocabulary(tiny.TOKENS)
    batch = make_batch(
        Step([Pair("天汽。", "天气。")], 0), Recipe(mask_rate=1), vocabulary, corruptor, random.Random(0)
    )
    assert [tiny.TOKENS[token] for token in batch.ids[0]] == ["[CLS]", "[MASK]", "汽", "。", "[SEP]"]
    assert [tiny.TOKENS[token] for token in batch.labels[batch.weights > 0]] == ["天", "气"]


def test_prose_comes_first_and_each_epoch_sees_each_pair_once():
    prose = [Pair(text, text, "prose") for text in tiny.SENTENCES[:100]]
    recipe = Recipe(epochs=2, batch_tokens=200)
    seen = [pair for step in plan_steps(TrainingData(PAIRS, prose, [], [], []), recipe) for pair in step.pairs]
    assert set(seen[:100]) == set(prose)
    assert sorted(pair.target for pair in seen[100:]) == sorted(pair.target for pair in PAIRS * 2)


def test_the_papers_optimiser_is_adam_without_bias_correction():
    recipe = replace(Recipe(), learning_rate=0.1, warmup_share=0.2)
    parameters = {name: torch.nn.Parameter(torch.ones(1)) for name in ("dense.weight", "dense.bias")}
    optimiser = make_optimiser(parameters)
    weight, bias, first, second = 1.0, 1.0, 0.0, 0.0
    for step in range(10):
        gradient = 1e-5 * (step - 2.5)
        for parameter in parameters.values():
            parameter.grad = torch.tensor([gradient])
        schedule(optimiser, recipe, step, 10)
        optimiser.step()
        first, second = 0.9 * first + 0.1 * gradient, 0.999 * second + 0.001 * gradient**2
        rate, update = 0.1 * (step / 2 if step < 2 else 1 - step / 10), first / (second**0.5 + 1e-6)
        weight, bias = weight - rate * (update + 0.01 * weight), bias - rate * update
    assert [parameter.item() for parameter in parameters.values()] == pytest.approx([weight, bias], abs=1e-5)
