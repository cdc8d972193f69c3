"""Build the network that a run starts from: a pretrained encoder, or a trained model."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch

from spellgcn.confusion.graph import Graph
from spellgcn.confusion.relations import RelationTable, count_classes
from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights, load_encoder
from spellgcn.storage.folder import Blueprint, ModelFolder, merge_adapters
from spellgcn.text.han import is_han
from spellgcn.training.recipe import Recipe

MOST_RELATION_CLASSES = 10_000
SCREEN_DEPTHS = (1 / 3, 1 / 2, 3 / 4)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Start:
    blueprint: Blueprint
    weights: Weights
    own: frozenset[str] = frozenset()
    """The weights that the base encoder can't supply, so that the new folder must keep them."""
    model: ModelFolder | None = None


def from_encoder(
    name: str | os.PathLike[str], revision: str | None, graphs: Sequence[Graph] | None, recipe: Recipe
) -> Start:
    encoder = load_encoder(str(name), revision)
    characters = list(filter(is_han, encoder.tokens))
    graphs = [graph.among(characters) for graph in graphs or (sound_graph(characters), shape_graph())]
    for graph in graphs:
        n_characters, n_pairs = len(graph.characters()), len(graph.listed_pairs())
        if not n_pairs:
            raise SpellGCNError(
                f"No edge of the {graph.name} graph joins two characters of {name}. Use other --graphs."
            )
        log.info("The %s graph has %s characters and %s listed pairs.", graph.name, f"{n_characters:,}", f"{n_pairs:,}")
    if (n_classes := count_classes(graphs)) > MOST_RELATION_CLASSES:
        raise SpellGCNError(
            f"The graphs' relations combine in {n_classes:,} ways, and the limit is {MOST_RELATION_CLASSES:,}. "
            "Give more of them the same number in relation_vocab.txt."
        )
    window = min(recipe.network.window, encoder.architecture["max_position_embeddings"] - 2)
    network = replace(recipe.network, window=window, screen_layers=_screen_layers(encoder.architecture, recipe))
    return Start(Blueprint(network, encoder.architecture, encoder.base, encoder.tokens, graphs), encoder.weights)


def from_model(model: ModelFolder, recipe: Recipe) -> Start:
    """Keep the model's network. The recipe decides whether adapters or all weights are trained, and on screens."""
    screen_layers = _screen_layers(model.blueprint.architecture, recipe)
    network, weights = replace(model.blueprint.network, screen_layers=screen_layers), model.all_weights()
    if not screen_layers:
        weights = {name: value for name, value in weights.items() if not name.startswith("screens.")}
    if recipe.network.adapter_rank is None:
        network, weights = replace(network, adapter_rank=None), merge_adapters(weights)
    elif network.adapter_rank is None:
        network = replace(network, adapter_rank=recipe.network.adapter_rank)
    return Start(
        replace(model.blueprint, network=network), weights, frozenset(model.own_weights().keys() & weights), model
    )


def build_network(start: Start, recipe: Recipe, examples: Sequence[Pair]) -> SpellGCN:
    """What the start has no weights for is trained whatever the recipe, as is the head of a bare encoder."""
    torch.manual_seed(recipe.seed)
    model = SpellGCN(start.blueprint, dropout=recipe.dropout)
    fresh = model.load_weights(start.weights)
    if missing := sorted(name for name in fresh if name.startswith("bert.") and ".lora_" not in name):
        raise SpellGCNError(f"{start.blueprint.base.name} lacks the weight {missing[0]}. Use a whole BERT encoder.")
    for name, parameter in model.stored_parameters().items():
        if name in fresh:
            parameter.requires_grad_(True)
    if model.gate is not None and "gate.bias" in fresh:
        prior = _relation_prior(model.relations, start.blueprint.vocabulary.han_index, examples)
        model.gate.bias.data.copy_(prior)
    return model


def _screen_layers(architecture: dict[str, Any], recipe: Recipe) -> tuple[int, ...]:
    """Screens are set to spare what the ranker would edit, so a model with no ranker has none."""
    layers = {int(depth * architecture["num_hidden_layers"]) for depth in SCREEN_DEPTHS if recipe.ranker}
    return tuple(sorted(layers - {0}))


def _relation_prior(relations: RelationTable, index: dict[str, int], examples: Sequence[Pair]) -> torch.Tensor:
    """The log-odds that a character is typed for one neighbour of each class, against one unrelated character."""
    typed = np.ones(relations.n_classes)
    for (wrong, right), count in count_confusions(examples).items():
        if wrong in index and right in index:
            typed[relations.between(index[wrong], index[right])] += count
    sizes = np.bincount(relations.classes.data, minlength=relations.n_classes) + 1.0
    sizes[0] += len(index) ** 2 - relations.classes.nnz
    odds = np.log(typed / sizes)
    odds -= odds[0]
    # BERT already leans to the character that it is shown, so the true odds of no error would count twice.
    odds[relations.identical] = odds[: relations.identical].max() + 1
    return torch.from_numpy(odds)
