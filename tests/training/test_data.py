import random
from collections import Counter
from dataclasses import replace

import pytest
import torch
from datasets import Dataset

from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.text.alignment import align
from spellgcn.text.han import in_script, simplified
from spellgcn.text.slips import Slip
from spellgcn.text.vocabulary import Vocabulary
from spellgcn.training.batches import Batches, group_bounds
from spellgcn.training.data import LAST_KEY, split_data
from spellgcn.training.errors.corruptor import Corruptor
from spellgcn.training.inputs import Input
from spellgcn.training.labels import label, mask
from spellgcn.training.objective import Objective
from spellgcn.training.plan import plan_steps
from spellgcn.training.recipe import RECIPES, Recipe
from spellgcn.training.start import build_network, from_encoder
from tests import tiny

PAIRS = tiny.training_and_test_pairs()[0]
VOCABULARY = Vocabulary([*tiny.TOKENS, *"阀值"], fold=True)


@pytest.fixture(scope="module")
def blueprint(encoder):
    return from_encoder(encoder, None, None, RECIPES["adapter"]).blueprint


@pytest.fixture
def split(blueprint, tmp_path):
    def run(pairs=(), prose=(), share=0.05, unseen_up_to=LAST_KEY, weight=1.0):
        (tmp_path / "prose.txt").write_text("\n".join(prose), "utf-8")
        records = [(pair.source, pair.target) for pair in pairs]
        inputs = [Input(records)] if pairs else [], [Input(tmp_path / "prose.txt", weight)] if prose else []
        return split_data(*inputs, [], Recipe(validation_share=share), blueprint, tmp_path, unseen_up_to)

    return run


def trained(part):
    return [part[index] for index in range(len(part.training))]


def test_no_form_of_a_validation_sentence_is_trained_on(split):
    traditional = [Pair(*(in_script(text, "traditional") for text in (p.source, p.target))) for p in PAIRS]
    pairs, prose = split(PAIRS * 2 + traditional, tiny.SENTENCES, share=0.2).parts

    def sentences(pairs):
        return {simplified(pair.target) for pair in pairs}

    assert len(pairs.training) + len(pairs.validation) == len({*PAIRS, *traditional})
    assert 0.15 < len(pairs.validation) / len({*PAIRS, *traditional}) < 0.25
    assert prose.validation and len(prose.training)
    assert sentences(pairs.validation + prose.validation).isdisjoint(sentences(trained(pairs) + trained(prose)))


def test_neighbouring_passages_stay_on_one_side(split):
    lines = list({simplified(text): text for text in tiny.SENTENCES if text.endswith("了。")})[:200]
    runs = [lines[start : start + 10] for start in range(0, 200, 10)]
    (part,) = split(prose=["\n".join(run) + "\n" for run in runs], share=0.2).parts
    held = {pair.source for pair in part.validation}
    assert held and all(held.issuperset(run) or held.isdisjoint(run) for run in runs)


def test_a_continued_run_validates_only_on_what_the_first_held_out(split):
    first = split(PAIRS)
    assert split(PAIRS, share=0.3, unseen_up_to=first.last_held_out).parts[0].validation == first.parts[0].validation


def test_long_pairs_are_cut_and_nothing_is_dropped(split):
    (part,) = split([Pair("天汽很好好。" * 50, "天气很好。" * 50), Pair("我门", "我们")]).parts
    pieces = trained(part) + part.validation
    assert max(len(pair.source) for pair in pieces) <= 64
    assert count_confusions(pieces) == {("汽", "气"): 50, ("门", "们"): 1}
    assert sum(change.category == "extra" for pair in pieces for change in align(pair.source, pair.target)) == 50


def test_a_dataset_in_memory_or_on_disk(tmp_path):
    dataset = Dataset.from_dict({"source": ["天汽"], "target": ["天气"]})
    dataset.save_to_disk(tmp_path)
    assert [Input(data).corpus().pairs for data in (dataset, tmp_path)] == [[Pair("天汽", "天气", "row 1")]] * 2


@pytest.mark.parametrize(
    ("source", "target", "slips"),
    [
        ("去去学校", "去学校", {1: Slip.EXTRA}),
        ("在图馆", "在图书馆", {1: Slip.GAP_AFTER}),
        ("好， 果", "好， 苹果", {1: Slip.GAP_AFTER}),
        ("参加议会", "参加会议", {2: Slip.SWAP_WITH_NEXT}),
    ],
)
def test_slips_are_labelled(source, target, slips):
    cells = label(Pair(source, target), VOCABULARY)
    assert {place: cell.slip for place, cell in enumerate(cells) if cell.slip} == slips
    assert all(cell.id == cell.label for cell in cells)


def test_a_customary_miswriting_in_the_target_is_not_learned():
    assert [cell.weight for cell in label(Pair("看阀值", "看阀值"), VOCABULARY)] == [1, 0, 0]


def test_masking_spares_errors_and_adds_masks_that_hide_nothing():
    cells = mask(label(Pair("天汽。", "天气。"), VOCABULARY), 1, VOCABULARY, random.Random(0), empty=False)
    assert [tiny.TOKENS[cell.id] for cell in cells] == ["[MASK]", "汽", "。"]
    assert [tiny.TOKENS[cell.label] for cell in cells if cell.weight] == ["天", "气"]
    text = "今天天气很好" * 20
    cells = mask(label(Pair(text, text), VOCABULARY), 0.3, VOCABULARY, random.Random(0), empty=True)
    assert len(cells) > len(text)
    assert "".join(tiny.TOKENS[cell.label] for cell in cells if cell.slip != Slip.EXTRA) == text


def test_a_doubted_de_hardly_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(tiny, "TOKENS", [*tiny.TOKENS, *"的地得"])
    recipe = RECIPES["adapter"]
    model = build_network(from_encoder(tiny.write_encoder(tmp_path), None, None, recipe), recipe, {})
    de, di = (model.column_of[model.blueprint.vocabulary.ids[char]] for char in "的地")
    scores = torch.zeros(3, len(model.output_ids))
    scores[0, de] = scores[1:, di] = 1
    trust = Objective(model, 0.2)._trust(scores, de.repeat(3), torch.tensor([True, True, False]))
    assert trust.tolist() == pytest.approx([1, 0.2, 1])


def test_inputs_are_mixed_by_weight_over_the_whole_run(split):
    data = split(PAIRS, [f"{text}好" for text in tiny.SENTENCES], weight=0.5)
    rows = [row for step in plan_steps(data, Recipe(epochs=2, batch_tokens=200)) for row in step]
    assert Counter(row["index"] for row in rows if row["part"] == 0) == dict.fromkeys(
        range(len(data.parts[0].training)), 2
    )
    prose = [place for place, row in enumerate(rows) if row["part"] == 1]
    assert len(prose) == len({rows[place]["index"] for place in prose}) == round(len(data.parts[1].training) / 2)
    assert 0.4 < sum(prose) / len(prose) / len(rows) < 0.6


@pytest.mark.parametrize("n_processes", [2, 50])
def test_processes_share_the_rows_that_one_would_make(split, blueprint, n_processes):
    data, recipe = split(PAIRS), replace(RECIPES["adapter"], batch_tokens=200)
    shared = (
        plan_steps(data, recipe),
        data,
        Corruptor(blueprint.graphs, blueprint.vocabulary.han, {}),
        blueprint,
        recipe,
    )

    def rows(count):
        groups = (group for process in range(count) for group in Batches(*shared, process, count)[3])
        return sorted(row[row > 0].tolist() for group in groups for row in group.ids if len(row) > 2)

    assert rows(n_processes) == rows(1) != []


def test_rows_are_grouped_where_that_saves_padding():
    assert list(group_bounds([200, 190, 7, 3])) == [(0, 2), (2, 4)]
    assert list(group_bounds([20, 19, 7, 3])) == [(0, 4)]
