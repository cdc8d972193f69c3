"""A graph that is made for labelling new documents. Its constants were chosen on validation rows."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import torch
from scipy import sparse
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn.functional import dropout, pad

from spellgcn.classify import tokens
from spellgcn.classify.fitting import Indices
from spellgcn.classify.text_graph import class_information, strongest_edges
from spellgcn.classify.textgcn_network import Attached, Edges, Matrix, Shape, TextGCN, TextGraph, TrainedTables
from spellgcn.gcn.propagation import propagation_matrix

N_NEIGHBOURS = 20
NEIGHBOUR_WEIGHT = 0.25
"""How much the words' own hidden states count beside the document's."""
WORD_PAIR_WEIGHT = 0.5
INFORMATION_POWER = 0.3
SHORT_TERMS = 75
"""With fewer in a document, on average, terms overfit beside an encoder's features, and are held back more."""


@dataclass(frozen=True)
class NormalisedGraph(TextGraph):
    """A document's edges are its sublinear TF-IDF, raised for terms that tell the classes apart, and of length 1.

    Documents have no one-hot feature and pass nothing back to words, so a new one is scored exactly as one in training.
    """

    term_weights: Matrix
    least_linked_count: ClassVar[int] = 5
    rare_class_margin: ClassVar[float] = 0.5

    @staticmethod
    def prune(pmi: sparse.csr_array) -> sparse.csr_array:
        return strongest_edges(pmi, N_NEIGHBOURS)

    @classmethod
    def build(cls, edges: Edges, training: Indices, targets: Indices) -> tuple[Self, sparse.csr_array]:
        emphasis = class_information(edges.counts[training], targets[training]) ** INFORMATION_POWER
        emphasis[[tokens.is_word_pair(term) for term in edges.terms]] *= WORD_PAIR_WEIGHT
        idf = 1 + np.log((1 + edges.counts.shape[0]) / (1 + edges.counts.sign().sum(axis=0)))
        graph = cls((idf * emphasis).astype(np.float32))
        weights, loops, _ = graph.attach(edges.counts)
        blocks = [[NEIGHBOUR_WEIGHT * propagation_matrix(edges.pmi), None], [weights, sparse.diags_array(loops)]]
        return graph, sparse.block_array(blocks, format="csr")

    def attach(self, counts: sparse.csr_array) -> Attached:
        weights = counts.astype(np.float32)
        weights.data = (1 + np.log(weights.data)) * self.term_weights[weights.indices]
        return Attached(normalize(weights), np.ones(counts.shape[0], np.float32))

    def network(self, matrix: sparse.csr_array, features: Matrix | None, shape: Shape) -> TextGCN:
        network = _NormalisedNetwork(matrix, len(self.term_weights), len(self.term_weights), features, shape)
        documents = matrix[len(self.term_weights) :]
        network.is_short = documents.nnz < SHORT_TERMS * documents.shape[0]
        nn.init.normal_(network.first.weight, std=1e-3)
        return network

    @staticmethod
    def word_states(tables: TrainedTables, rows: Indices) -> Matrix:
        """A word's hidden state is mostly its neighbours' here, so this gives its own feature."""
        return np.maximum(tables.term_features[rows], 0)


class _NormalisedNetwork(TextGCN):
    is_short: bool

    def parameter_groups(self, learning_rate: float, n_training: int) -> list[dict[str, Any]]:
        """With Adam's usual ε, a word that one document uses would learn as fast as any, and overfit."""
        decay = 0.3 if self.encoded and self.is_short else 0.05
        groups: list[dict[str, Any]] = [
            {"params": [self.first.weight], "eps": 1 / n_training, "weight_decay": decay / n_training},
            {"params": [self.second.weight], "lr": learning_rate / 100},
        ]
        if self.encoded:
            rates = {"lr": learning_rate / 10, "weight_decay": 1 / n_training}
            groups.append({"params": list(self.encoded.parameters()), **rates})
        return groups

    def _drop(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        kept = dropout(torch.ones_like(states[self.n_terms :]), self.dropout)
        return states * pad(kept, (0, 0, self.n_terms, 0), value=1.0)
