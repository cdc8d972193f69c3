"""The graph network's results, computed once and without torch. Tests hold them equal to `SpellGCN.tables`."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from spellgcn.confusion.graph import graph_nodes
from spellgcn.confusion.outside import neighbour_means
from spellgcn.gcn.propagation import propagation_matrix
from spellgcn.storage.encoder import EMBEDDINGS, Weights
from spellgcn.storage.folder import Blueprint


def input_embeddings(blueprint: Blueprint, weights: Weights) -> NDArray[np.float32]:
    """The encoder's embedding table, and then the rows of the outside characters: [n_tokens, width]."""
    table = weights[EMBEDDINGS]
    if not blueprint.outside:
        return table
    means = (neighbour_means(graph, blueprint.encoder_tokens, blueprint.outside) @ table for graph in blueprint.graphs)
    scaled = (mean * scale for mean, scale in zip(means, weights["outside.scales"], strict=True))
    return np.concatenate([table, sum(scaled, weights["outside.bias"])])


def output_bias(blueprint: Blueprint, weights: Weights) -> NDArray[np.float32]:
    """[n_tokens]"""
    bias = weights["cls.predictions.bias"]
    return np.append(bias, weights["outside.output_bias"].repeat(len(blueprint.outside))) if blueprint.outside else bias


def output_embeddings(blueprint: Blueprint, weights: Weights) -> NDArray[np.float32]:
    """The embedding table, with the refined rows of the graphs' characters: [n_tokens, width]."""
    table = input_embeddings(blueprint, weights).copy()
    nodes = graph_nodes(blueprint.graphs)
    node_ids = [blueprint.vocabulary.ids[char] for char in nodes]
    propagations = [propagation_matrix(graph.adjacency(nodes)) for graph in blueprint.graphs]
    states = [table[node_ids]]
    for layer in range(blueprint.network.graph_layers):
        views = []
        for index, propagation in enumerate(propagations):
            branch = f"refiner.layers.{layer}.{index}"
            weight, bias = weights[f"{branch}.convolution.weight"], weights[f"{branch}.convolution.bias"]
            view = propagation @ (states[-1] @ weight + bias)
            views.append(view @ weights[f"{branch}.expansion"] if blueprint.network.graph_rank else view)
        stacked = np.stack(views)
        shares = softmax(stacked @ weights["refiner.attention"] / blueprint.network.temperature, axis=0)
        states.append((shares * stacked).sum(axis=0) + sum(states))
    table[node_ids] = states[-1]
    return table
