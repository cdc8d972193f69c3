"""The graph of Yao, Mao and Luo (2019), in which every node has a one-hot feature."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn.functional import dropout

from spellgcn.classify.fitting import Indices
from spellgcn.classify.textgcn_network import Attached, Edges, Matrix, Shape, TextGCN, TextGraph, TrainedTables
from spellgcn.gcn.propagation import degree_scales, propagation_matrix


@dataclass(frozen=True)
class PaperGraph(TextGraph):
    """Count × ln(N / df) between documents and words, PMI between words, and the renormalised rule."""

    term_weights: Matrix
    term_scales: Matrix
    """D̃^-½ of the terms."""

    @classmethod
    def build(cls, edges: Edges, training: Indices, targets: Indices) -> tuple[Self, sparse.csr_array]:
        idf = np.log(edges.counts.shape[0] / edges.counts.sign().sum(axis=0)).astype(np.float32)
        weights = edges.counts.astype(np.float32) @ sparse.diags_array(idf)
        adjacency = sparse.block_array([[edges.pmi, weights.T], [weights, None]], format="csr")
        return cls(idf, degree_scales(1 + adjacency.sum(axis=1))[: len(idf)]), propagation_matrix(adjacency)

    def attach(self, counts: sparse.csr_array) -> Attached:
        weights = counts.astype(np.float32)
        weights.data *= self.term_weights[weights.indices]
        scales = degree_scales(1 + weights.sum(axis=1))
        return Attached(sparse.diags_array(scales) @ weights @ sparse.diags_array(self.term_scales), scales**2)

    def network(self, matrix: sparse.csr_array, features: Matrix | None, shape: Shape) -> TextGCN:
        return _PaperNetwork(matrix, len(self.term_weights), matrix.shape[0], features, shape)

    @staticmethod
    def word_states(tables: TrainedTables, rows: Indices) -> Matrix:
        return tables.term_states[rows]


class _PaperNetwork(TextGCN):
    def parameter_groups(self, learning_rate: float, n_training: int) -> list[dict[str, Any]]:
        return [{"params": list(self.parameters())}]

    def _spread(self, rows: Tensor) -> Tensor:
        """Dropout on one-hot features drops whole rows of W₀."""
        return self.to_all(rows * dropout(torch.ones(len(rows), 1), self.dropout) if self.training else rows)

    def _drop(self, states: Tensor) -> Tensor:
        return dropout(states, self.dropout, self.training)
