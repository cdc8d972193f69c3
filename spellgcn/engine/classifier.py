"""The classifier's weights, computed once and without torch. Tests hold this equal to `model.refiner`."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from spellgcn.confusion.graph import graph_nodes
from spellgcn.gcn.propagation import propagation_matrix
from spellgcn.storage.encoder import EMBEDDINGS, Weights
from spellgcn.storage.folder import Blueprint


def output_embeddings(blueprint: Blueprint, weights: Weights) -> NDArray[np.float32]:
    """The embedding table, with the refined rows of the graphs' characters: [n_tokens, width]."""
    table = weights[EMBEDDINGS].copy()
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
