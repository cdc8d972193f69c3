from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.testing import assert_close
from transformers import BertForMaskedLM

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.engine import interface
from spellgcn.engine.conversion import convert
from spellgcn.engine.int8_engine import Int8Engine
from spellgcn.engine.interface import Query
from spellgcn.engine.torch_engine import TorchEngine
from spellgcn.model.adapter import AdaptedLinear
from spellgcn.model.layer import run_layer
from spellgcn.text.origins import ORIGINS
from spellgcn.training.recipe import RECIPES, Recipe
from spellgcn.training.start import build_network, from_encoder
from tests import tiny

PAPER, ADAPTER = RECIPES["paper"].network, RECIPES["adapter"].network
GRAPHS = [
    Graph("sound", (Relation("a", {"气": "汽气"}),)),
    Graph("shape", (Relation("b", {"己": "已巳", "汽": "已", "汔": "汽气"}),)),
]


def build(encoder, network, *, shaken=False):
    recipe = Recipe(network=network)
    model = build_network(from_encoder(encoder, None, GRAPHS, recipe), recipe, {}).eval()
    if shaken:
        for parameter in model.parameters():
            parameter.data += 0.05 * torch.randn_like(parameter)
    return model


def encode(model, *texts):
    vocabulary = model.blueprint.vocabulary
    return torch.tensor([[vocabulary.first, *vocabulary.encode(text).ids, vocabulary.last] for text in texts])


def engines(model):
    weights = {name: value.numpy() for name, value in model.export_weights(model.stored_parameters()).items()}
    graph = convert(model.blueprint, weights).SerializeToString()
    return TorchEngine.load(model.blueprint, weights, "cpu"), Int8Engine(model.blueprint, graph)


@pytest.mark.parametrize("n_layers", [1, 2, 3])
def test_classifier_follows_the_papers_equations(encoder, n_layers):
    model = build(encoder, replace(PAPER, graph_layers=n_layers), shaken=True)
    nodes = [tiny.TOKENS.index(char) for char in "己已巳气汽"]
    looped = [torch.eye(5), torch.eye(5)]
    looped[0][3, 4] = looped[0][4, 3] = 1
    looped[0][3, 3] = 2
    for a, b in [(0, 1), (0, 2), (1, 4)]:
        looped[1][a, b] = looped[1][b, a] = 1
    normalised = [a / torch.outer(a.sum(1), a.sum(1)).sqrt() for a in looped]

    table = model.bert.embeddings.word_embeddings.weight
    states = [table[nodes]]
    for layer in model.refiner.layers:
        f = [
            a @ (states[-1] @ b.convolution.weight + b.convolution.bias) for a, b in zip(normalised, layer, strict=True)
        ]
        alpha = torch.sigmoid((f[0] - f[1]) @ model.refiner.attention / 3)
        states.append(alpha * f[0] + (1 - alpha) * f[1] + sum(states))
    expected = table.clone()
    expected[nodes] = states[-1]
    assert_close(model.tables().classifier, expected)


def test_published_graph_network_starts_at_the_identity(encoder):
    refiner = build(encoder, PAPER).refiner
    assert sum(parameter.numel() for parameter in refiner.parameters()) == 4 * (48**2 + 48) + 48
    assert all(torch.equal(branch.convolution.weight, torch.eye(48)) for layer in refiner.layers for branch in layer)


@pytest.mark.parametrize(
    "network", [replace(PAPER, graph_layers=0), replace(ADAPTER, relation_bias=False, outside_rows=False)]
)
def test_without_graphs_or_with_fresh_adapters_it_is_berts_masked_lm(encoder, network):
    model = build(encoder, network)
    ids = encode(model, "今天天汽很好")
    expected = BertForMaskedLM.from_pretrained(encoder)(ids).logits[0]
    assert_close(model(ids, ids > 0).scores, expected[:, model.output_ids])


def test_padding_does_not_change_the_scores(encoder):
    model = build(encoder, ADAPTER, shaken=True)
    ids = encode(model, "今天天汽很好")
    padded = torch.nn.functional.pad(ids, (0, 5))
    assert_close(model(padded, padded > 0).scores, model(ids, ids > 0).scores)
    assert_close(model(padded, padded > 0).slips[:, 1:7], model(ids, ids > 0).slips[:, 1:7])


def test_relation_bias_moves_only_the_typed_character_and_its_neighbours(encoder):
    model = build(encoder, ADAPTER)
    ids = encode(model, "天汽")
    wanted = ids == tiny.TOKENS.index("汽")
    before = model(ids, wanted).scores
    model.gate.bias.data += 1
    moved = (model(ids, wanted).scores - before)[0].nonzero().flatten()
    assert {model.blueprint.vocabulary.han[index] for index in moved} == set("汽气已汔")


def test_a_character_outside_the_encoder_gets_its_rows_from_its_neighbours(encoder):
    model = build(encoder, ADAPTER)
    table, ids = model.bert.embeddings.word_embeddings.weight, model.blueprint.vocabulary.ids
    assert model.blueprint.outside == "汔" and ids["汔"] == len(table)
    mean = (table[ids["汽"]] + table[ids["气"]]) / 2
    assert_close(model.tables().outside[0], mean / 2)  # It has no neighbour in the other graph.
    assert_close(model.tables().classifier[model.column_of[ids["汔"]]], mean / 2)


def test_an_adapter_has_the_gradients_of_its_formula():
    layer = AdaptedLinear(torch.nn.Linear(5, 4), rank=2)
    torch.nn.init.normal_(layer.lora_B.weight)
    states, probe = torch.randn(2, 3, 5, requires_grad=True), torch.randn(2, 3, 4)
    plain = states @ (layer.weight + layer.lora_B.weight @ layer.lora_A.weight).T + layer.bias
    inputs = [states, *layer.parameters()]
    assert_close(layer(states), plain)
    assert_close(torch.autograd.grad(layer(states), inputs, probe), torch.autograd.grad(plain, inputs, probe))


def test_the_graph_passes_gradients_to_neighbours_embeddings(encoder):
    model = build(encoder, PAPER)
    model.tables().classifier[tiny.TOKENS.index("己")].sum().backward()
    touched = model.bert.embeddings.word_embeddings.weight.grad.abs().sum(1).nonzero().flatten()
    assert {tiny.TOKENS[index] for index in touched} >= set("己已巳")
    assert tiny.TOKENS.index("天") not in touched


@pytest.mark.parametrize("network", [PAPER, ADAPTER, replace(ADAPTER, graph_layers=0, relation_bias=False)])
@pytest.mark.parametrize("activation", ["gelu", "gelu_new", "relu"])
def test_both_engines_agree_with_the_network(tmp_path, network, activation):
    model = build(tiny.write_encoder(tmp_path, hidden_act=activation), network, shaken=True)
    texts = ["今天天汔很好？", "我门己去去图书官", "好", "老师在看电影吗" * 3]
    queries = [Query(tuple(encode(model, text)[0, 1:-1].tolist()), tuple(range(len(text)))) for text in texts]
    exact, fast = engines(model)
    for number, origin in enumerate(ORIGINS):
        exacts, fasts = (dict(engine.read(queries, origin)) for engine in (exact, fast))
        for index, (text, query) in enumerate(zip(texts, queries, strict=True)):
            ids = encode(model, text)
            with torch.no_grad():
                wanted = torch.isin(torch.arange(ids.numel()) - 1, torch.tensor(query.wanted))[None]
                output = model(ids, wanted, torch.tensor([number]))
            ((_, alone),) = fast.read([query], origin)
            by_token = [part[0, 1:-1] for part in (output.slips, output.doubts) if part is not None]
            for part, expected in enumerate([output.scores[:, model.han_columns], *by_token]):
                np.testing.assert_allclose(exacts[index][part], expected, atol=1e-4)
                assert np.linalg.norm(fasts[index][part] - expected.numpy()) < 0.07 * np.linalg.norm(expected)
                np.testing.assert_allclose(alone[part], fasts[index][part], atol=1e-5)


def test_only_doubted_and_needed_tokens_and_their_neighbours_go_on(tmp_path, monkeypatch):
    model = build(tiny.write_encoder(tmp_path), ADAPTER, shaken=True)
    exact, fast = engines(model)
    rows = [tuple(encode(model, text)[0, 1:-1].tolist()) for text in ("我门己去去图书官看电影", "老师在看电影吗", "好")]
    queries = [Query(ids, tuple(range(len(ids))), needed) for ids, needed in zip(rows, [(0, 6), (6,), ()], strict=True)]

    monkeypatch.setattr(interface, "LEAST_DOUBT", np.inf)
    exacts, fasts = (dict(engine.read(queries, "typing")) for engine in (exact, fast))
    for index, kept in enumerate([[0, 1, 5, 6, 7], [5, 6], []]):
        ((_, alone),) = fast.read([queries[index]], "typing")
        for answer in (exacts[index], fasts[index], alone):
            assert np.flatnonzero(answer.kept).tolist() == kept and len(answer.scores) == len(kept)
        expected = exacts[index].scores
        assert np.linalg.norm(fasts[index].scores - expected) <= 0.07 * np.linalg.norm(expected)
        np.testing.assert_array_equal(alone.scores, fasts[index].scores)
        np.testing.assert_allclose(alone.slips[kept], exacts[index].slips[kept], atol=0.1)

    doubts = fasts[0].doubts
    monkeypatch.setattr(interface, "LEAST_DOUBT", np.sort(doubts)[-2])
    ((_, answer),) = fast.read([queries[0]._replace(needed=())], "typing")
    assert answer.kept.tolist() == [abs(at - doubts.argmax()) <= 1 for at in range(len(doubts))]


def test_a_token_that_is_not_kept_keeps_its_state_and_is_still_read(encoder):
    layer, states = build(encoder, ADAPTER, shaken=True).bert.encoder.layer[1], torch.randn(2, 5, 48)
    filled, kept = torch.ones(2, 5, dtype=torch.bool), torch.rand(2, 5) < 0.5
    assert_close(
        run_layer(layer, states, filled, kept), run_layer(layer, states, filled).where(kept[..., None], states)
    )


def test_a_look_spends_the_last_layers_on_its_own_place_alone(tmp_path, monkeypatch):
    model = build(tiny.write_encoder(tmp_path), ADAPTER, shaken=True)
    ids = tuple(encode(model, "我门己去去图书官看电影")[0, 1:-1].tolist())
    monkeypatch.setattr(interface, "LEAST_DOUBT", -np.inf)
    for engine in engines(model):
        ((_, answer),) = engine.read([Query(ids, (4,))], "typing")
        assert np.flatnonzero(answer.kept).tolist() == [3, 4, 5] and len(answer.scores) == 1
