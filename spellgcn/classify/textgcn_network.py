"""TextGCN's two layers, over the paper's graph or over one that is made for new documents."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn.functional import pad

from spellgcn.gcn.layer import GraphConvolution, SparseMatrix
from spellgcn.gcn.propagation import degree_scales, propagation_matrix

NEIGHBOUR_WEIGHT = 0.25
"""In the normalised graph, how much the words' own hidden states count beside the document's."""

Matrix = NDArray[np.float32]


class Attachment(NamedTuple):
    """How a document joins a graph: its row of P, from its counts of terms."""

    term_weights: Matrix
    term_scales: Matrix | None
    """D̃^-½ of the terms in the paper's graph. None in the normalised graph."""

    def rows(self, counts: sparse.csr_array) -> tuple[sparse.csr_array, Matrix]:
        """The weights of each document's terms, and of its self-loop."""
        edges = counts.astype(np.float32)
        if self.term_scales is None:
            edges.data = (1 + np.log(edges.data)) * self.term_weights[edges.indices]
            return normalize(edges), np.ones(counts.shape[0], np.float32)
        edges.data *= self.term_weights[edges.indices]
        scales = degree_scales(1 + edges.sum(axis=1))
        return sparse.diags_array(scales) @ edges @ sparse.diags_array(self.term_scales), scales**2


class TextGraph(NamedTuple):
    matrix: sparse.csr_array
    """P. The terms come first, and then the documents."""
    attachment: Attachment


def paper_graph(counts: sparse.csr_array, pmi: sparse.csr_array) -> TextGraph:
    """Count × ln(N / df) between documents and words, PMI between words, and the renormalised rule."""
    idf = np.log(counts.shape[0] / counts.sign().sum(axis=0)).astype(np.float32)
    edges = counts.astype(np.float32) @ sparse.diags_array(idf)
    adjacency = sparse.block_array([[pmi, edges.T], [edges, None]], format="csr")
    scales = degree_scales(1 + adjacency.sum(axis=1))[: len(idf)]
    return TextGraph(propagation_matrix(adjacency), Attachment(idf, scales))


def normalised_graph(counts: sparse.csr_array, pmi: sparse.csr_array, emphasis: NDArray[np.float64]) -> TextGraph:
    """A document's edges are its sublinear TF-IDF × `emphasis`, of length 1, and carry nothing back to the words.

    So a new document is scored exactly as one in training was.
    """
    idf = 1 + np.log((1 + counts.shape[0]) / (1 + counts.sign().sum(axis=0)))
    attachment = Attachment((idf * emphasis).astype(np.float32), None)
    edges, loops = attachment.rows(counts)
    blocks = [[NEIGHBOUR_WEIGHT * propagation_matrix(pmi), None], [edges, sparse.diags_array(loops)]]
    return TextGraph(sparse.block_array(blocks, format="csr"), attachment)


class Tables(NamedTuple):
    """All that a new document needs of a trained network."""

    term_features: Matrix
    """The terms' rows of W₀."""
    term_states: Matrix
    """Their hidden layer."""
    output: Matrix
    """W₁."""

    def states(self, edges: sparse.csr_array) -> Matrix:
        return np.maximum(edges @ self.term_features, 0)

    def scores(self, edges: sparse.csr_array, loops: Matrix) -> Matrix:
        return (loops[:, None] * self.states(edges) + edges @ self.term_states) @ self.output


class TextGCN(nn.Module):
    """P·ReLU(P·X·W₀)·W₁ at the documents, [n_documents, n_classes].

    X is the identity in the paper's graph. In the normalised graph, documents have no feature of their own.
    """

    def __init__(self, graph: TextGraph, width: int, n_classes: int, dropout: float) -> None:
        super().__init__()
        self.n_terms, self.n_nodes = len(graph.attachment.term_weights), graph.matrix.shape[0]
        self.is_paper = graph.attachment.term_scales is not None
        n_featured = self.n_nodes if self.is_paper else self.n_terms
        self.to_all = SparseMatrix(graph.matrix if self.is_paper else graph.matrix[:, :n_featured])
        self.to_documents = SparseMatrix(graph.matrix[self.n_terms :])
        self.first = GraphConvolution(n_featured, width, bias=False)
        self.second = GraphConvolution(width, n_classes, bias=False)
        if not self.is_paper:
            nn.init.normal_(self.first.weight, std=1e-3)
        self.dropout = dropout

    def forward(self) -> Tensor:
        return self.second(self._drop(self._hidden()), self.to_documents)

    @torch.no_grad()
    def tables(self) -> Tables:
        parts = self.first.weight[: self.n_terms], self._hidden()[: self.n_terms], self.second.weight
        return Tables(*(part.detach().clone().numpy() for part in parts))

    def _hidden(self) -> Tensor:
        if self.training and self.is_paper:  # Dropout on one-hot features drops whole rows of W₀.
            kept = nn.functional.dropout(torch.ones(self.n_nodes, 1), self.dropout)
            return self.first(None, lambda rows: self.to_all(rows * kept)).relu()
        return self.first(None, self.to_all).relu()

    def _drop(self, states: Tensor) -> Tensor:
        if self.is_paper or not self.training:
            return nn.functional.dropout(states, self.dropout, self.training)
        kept = nn.functional.dropout(torch.ones_like(states[self.n_terms :]), self.dropout)
        return states * pad(kept, (0, 0, self.n_terms, 0), value=1.0)
