from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.testing import assert_close
from transformers import BertForMaskedLM

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.engine.conversion import convert
from spellgcn.engine.int8_engine import Int8Engine
from spellgcn.engine.torch_engine import TorchEngine
from spellgcn.model.adapter import AdaptedLinear
from spellgcn.training.recipe import RECIPES, Recipe
from spellgcn.training.start import build_network, from_encoder
from tests import tiny

PAPER, ADAPTER = RECIPES["paper"].network, RECIPES["adapter"].network
GRAPHS = [
    Graph("sound", (Relation("a", {"气": "汽气"}),)),
    Graph("shape", (Relation("b", {"己": "已巳", "汽": "已"}),)),
]


def build(encoder, network, *, shaken=False):
    recipe = Recipe(network=network)
    model = build_network(from_encoder(encoder, None, GRAPHS, recipe), recipe, []).eval()
    if shaken:
        for parameter in model.parameters():
            parameter.data += 0.05 * torch.randn_like(parameter)
    return model


def encode(model, *texts):
    vocabulary = model.blueprint.vocabulary
    return torch.tensor([[vocabulary.first, *vocabulary.encode(text).ids, vocabulary.last] for text in texts])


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
    assert_close(model.classifier(), expected)


def test_published_graph_network_starts_at_the_identity(encoder):
    refiner = build(encoder, PAPER).refiner
    assert sum(parameter.numel() for parameter in refiner.parameters()) == 4 * (48**2 + 48) + 48
    assert all(torch.equal(branch.convolution.weight, torch.eye(48)) for layer in refiner.layers for branch in layer)


@pytest.mark.parametrize("network", [replace(PAPER, graph_layers=0), replace(ADAPTER, relation_bias=False)])
def test_without_graphs_or_with_fresh_adapters_it_is_berts_masked_lm(encoder, network):
    model = build(encoder, network)
    ids = encode(model, "今天天汽很好")
    expected = BertForMaskedLM.from_pretrained(encoder)(ids).logits[0]
    assert_close(model(ids, ids > 0), expected[:, model.output_ids])


def test_padding_does_not_change_the_scores(encoder):
    model = build(encoder, ADAPTER, shaken=True)
    ids = encode(model, "今天天汽很好")
    padded = torch.nn.functional.pad(ids, (0, 5))
    assert_close(model(padded, padded > 0), model(ids, ids > 0))


def test_relation_bias_moves_only_the_typed_character_and_its_neighbours(encoder):
    model = build(encoder, ADAPTER)
    ids = encode(model, "天汽")
    wanted = ids == tiny.TOKENS.index("汽")
    before = model(ids, wanted)
    model.gate.bias.data += 1
    moved = (model(ids, wanted) - before)[0].nonzero().flatten()
    assert {model.blueprint.vocabulary.han[index] for index in moved} == set("汽气已")


def test_screens_drop_what_they_clear_and_leave_other_scores_as_they_were(encoder):
    recipe = Recipe(network=ADAPTER, ranker=True)
    model = build_network(from_encoder(encoder, None, GRAPHS, recipe), recipe, []).eval()
    weights = {name: value.numpy() for name, value in model.export_weights(model.stored_parameters()).items()}
    engine = Int8Engine(model.blueprint, convert(model.blueprint, weights).SerializeToString())
    ids = encode(model, "今天天汽很好？", "我门己去图书官", "老师在看电影吗")
    odds, wanted = engine.screen(ids.numpy())[..., 0], np.ones(ids.shape, bool)
    (expected,) = model.score_and_screen(ids, ids > 0, model.classifier())[1]
    np.testing.assert_allclose(odds.ravel(), expected.detach(), atol=0.02)

    whole = engine.score(ids.numpy(), wanted).scores
    for cutoff in (np.median(odds), *odds.max(axis=1)):
        places, scores = engine.score(ids.numpy(), wanted, [cutoff])
        assert places.tolist() == np.flatnonzero(odds > cutoff).tolist()
        np.testing.assert_allclose(scores, whole[places], atol=1e-5)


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
    model.classifier()[tiny.TOKENS.index("己")].sum().backward()
    touched = model.bert.embeddings.word_embeddings.weight.grad.abs().sum(1).nonzero().flatten()
    assert {tiny.TOKENS[index] for index in touched} >= set("己已巳")
    assert tiny.TOKENS.index("天") not in touched


@pytest.mark.parametrize("network", [PAPER, ADAPTER, replace(ADAPTER, graph_layers=0, relation_bias=False)])
@pytest.mark.parametrize("activation", ["gelu", "gelu_new", "relu"])
def test_both_engines_agree_with_the_network(tmp_path, network, activation):
    model = build(tiny.write_encoder(tmp_path, hidden_act=activation), network, shaken=True)
    weights = {name: value.numpy() for name, value in model.export_weights(model.stored_parameters()).items()}
    ids = encode(model, "今天天汽很好？", "我门己去图书官")
    wanted = torch.rand(ids.shape) < 0.8
    expected = model(ids, wanted)[:, model.han_columns].detach().numpy()

    exact = TorchEngine(model.blueprint, weights, "cpu").score(ids.numpy(), wanted.numpy()).scores
    np.testing.assert_allclose(exact, expected, atol=1e-4)
    engine = Int8Engine(model.blueprint, convert(model.blueprint, weights).SerializeToString())
    scores = engine.score(ids.numpy(), wanted.numpy()).scores
    assert np.linalg.norm(scores - expected) < 0.04 * np.linalg.norm(expected)
    alone = engine.score(ids[:1].numpy(), wanted[:1].numpy()).scores
    np.testing.assert_allclose(alone, scores[: len(alone)], atol=1e-5)
