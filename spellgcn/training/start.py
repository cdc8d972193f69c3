"""Build the network that a run starts from: a pretrained encoder, or a trained model."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from spellgcn.confusion.graph import Graph
from spellgcn.confusion.outside import outside_characters
from spellgcn.confusion.relations import RelationTable, count_classes
from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights, load_encoder
from spellgcn.storage.folder import Blueprint, ModelFolder, merge_adapters
from spellgcn.storage.network import NetworkConfig
from spellgcn.text.han import is_han
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.training.recipe import Recipe

MOST_RELATION_CLASSES = 10_000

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
    graphs, outside = _cut_graphs(graphs, encoder.tokens, recipe.network)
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
    network = replace(recipe.network, window=window, outside_rows=bool(outside))
    blueprint = Blueprint(network, encoder.architecture, encoder.base, encoder.tokens, graphs, outside)
    return Start(blueprint, encoder.weights)


def from_model(model: ModelFolder, recipe: Recipe, *, grow: bool = False) -> Start:
    """Keep the model's network. The recipe decides whether adapters or all weights are trained.

    With `grow`, the network gains what it lacks of the recipe's: heads, a probe, inputs, characters, adapter ranks.
    """
    blueprint, weights = model.blueprint, model.all_weights()
    network = blueprint.network
    if recipe.network.adapter_rank is None:
        network, weights = replace(network, adapter_rank=None), merge_adapters(weights)
    elif network.adapter_rank is None:
        network = replace(network, adapter_rank=recipe.network.adapter_rank)
    blueprint = replace(blueprint, network=network)
    if grow:
        blueprint = _grown(blueprint, recipe.network)
        weights = _with_wider_adapters(weights, blueprint.network.adapter_rank or 0, recipe.seed)
    return Start(blueprint, weights, frozenset(model.own_weights().keys() & weights), model)


def build_network(
    start: Start, recipe: Recipe, examples: Mapping[Origin, Sequence[Pair]], device: torch.device | None = None
) -> SpellGCN:
    """What the start has no weights for is trained whatever the recipe, as is the head of a bare encoder.

    The errors of `examples` give the relation bias its first values.
    """
    torch.manual_seed(recipe.seed)
    model = SpellGCN(start.blueprint, dropout=recipe.dropout)
    fresh = model.load_weights(start.weights)
    if missing := sorted(name for name in fresh if name.startswith("bert.") and ".lora_" not in name):
        raise SpellGCNError(f"{start.blueprint.base.name} lacks the weight {missing[0]}. Use a whole BERT encoder.")
    for name, parameter in model.stored_parameters().items():
        if name in fresh:
            parameter.requires_grad_(True)
    index = start.blueprint.vocabulary.han_index
    typing, *others = (_relation_prior(model.relations, index, examples.get(origin, ())) for origin in ORIGINS)
    if model.gate is not None and "gate.bias" in fresh:
        model.gate.bias.data.copy_(typing)
    if model.origins is not None and "origins.gate_bias" in fresh:
        # The encoder's own leaning gives part of each difference, so half of it is a safe start.
        model.origins.gate_bias.data.copy_((torch.stack(others) - typing) / 2)
    if model.outside is not None and "outside.output_bias" in fresh:
        known = [start.blueprint.vocabulary.ids[char] for char in index if char not in start.blueprint.outside]
        model.outside.output_bias.data.fill_(model.head.bias[known].quantile(0.05).item())
    return model.to(device)


def _cut_graphs(
    given: Sequence[Graph] | None, tokens: Sequence[str], network: NetworkConfig
) -> tuple[list[Graph], str]:
    """The graphs on the encoder's characters and, if the network takes them, on others, which are given too."""
    known = list(filter(is_han, tokens))
    outside = (
        outside_characters(given or [shape_graph()], known) if network.outside_rows and network.graph_layers else ""
    )
    characters = [*known, *outside]
    return [graph.among(characters) for graph in given or (sound_graph(characters), shape_graph())], outside


def _grown(blueprint: Blueprint, wanted: NetworkConfig) -> Blueprint:
    had = blueprint.network
    network = replace(
        had,
        slip_head=had.slip_head or wanted.slip_head,
        reads_origin=had.reads_origin or wanted.reads_origin,
        sparse_layers=had.sparse_layers or wanted.sparse_layers,
        adapter_rank=had.adapter_rank and max(had.adapter_rank, wanted.adapter_rank or 0),
    )
    graphs, outside = _cut_graphs(None, blueprint.tokens, replace(network, outside_rows=wanted.outside_rows))
    # A model keeps only the part of its graphs that its encoder knows, and only the shipped ones can be rebuilt.
    if blueprint.outside or not outside or _relation_names(graphs) != _relation_names(blueprint.graphs):
        return replace(blueprint, network=network)
    return replace(blueprint, network=replace(network, outside_rows=True), graphs=graphs, outside=outside)


def _relation_names(graphs: Sequence[Graph]) -> list[list[str]]:
    return [[relation.name for relation in graph.relations] for graph in graphs]


def _with_wider_adapters(weights: Weights, rank: int, seed: int) -> Weights:
    """New ranks start as a new adapter does, so that the network computes what it did."""
    rng, widened = np.random.default_rng(seed), dict(weights)
    for name, matrix in weights.items():
        if name.endswith(".lora_A.weight"):
            rows = rng.uniform(-1, 1, (rank - len(matrix), matrix.shape[1])) / matrix.shape[1] ** 0.5
            widened[name] = np.concatenate([matrix, rows], dtype=np.float32)
        elif name.endswith(".lora_B.weight"):
            widened[name] = np.pad(matrix, ((0, 0), (0, rank - matrix.shape[1])))
    return widened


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
