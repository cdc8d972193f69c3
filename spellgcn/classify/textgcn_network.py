"""TextGCN's two layers, and what they ask of a kind of graph."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn

from spellgcn.classify.fitting import Indices
from spellgcn.gcn.layer import GraphConvolution, SparseMatrix

Matrix = NDArray[np.float32]


class Edges(NamedTuple):
    """What is counted in the texts, before a kind of graph weighs it."""

    terms: list[str]
    counts: sparse.csr_array
    """[n_documents, n_terms]."""
    pmi: sparse.csr_array


class Attached(NamedTuple):
    """Documents' rows of P, and their own features."""

    edges: sparse.csr_array
    loops: Matrix
    features: Matrix | None = None


class TrainedTables(NamedTuple):
    """All that a new document needs of a trained network."""

    term_features: Matrix
    """The terms' rows of W₀."""
    term_states: Matrix
    """Their hidden layer."""
    output: Matrix
    """W₁."""
    projection: Matrix | None = None
    """The rows of W₀ for an encoder's features."""

    def states(self, documents: Attached) -> Matrix:
        total = documents.edges @ self.term_features
        if documents.features is not None and self.projection is not None:
            total += documents.loops[:, None] * (documents.features @ self.projection)
        return np.maximum(total, 0)

    def scores(self, documents: Attached) -> Matrix:
        return (documents.loops[:, None] * self.states(documents) + documents.edges @ self.term_states) @ self.output


class TextGCN(nn.Module, ABC):
    """P·ReLU(P·X·W₀)·W₁ at the documents, [n_documents, n_classes].

    In P the terms come first, and then the documents. X is one-hot for the first `n_one_hot` nodes, and beside that
    holds the documents' `features`, if an encoder gave them any.
    """

    def __init__(
        self, matrix: sparse.csr_array, n_terms: int, n_one_hot: int, features: Matrix | None, shape: "Shape"
    ) -> None:
        super().__init__()
        self.n_terms, self.dropout = n_terms, shape.dropout
        self.to_all = SparseMatrix(matrix if n_one_hot == matrix.shape[1] else matrix[:, :n_one_hot])
        self.to_documents = SparseMatrix(matrix[n_terms:])
        self.first = GraphConvolution(n_one_hot, shape.width, bias=False)
        self.second = GraphConvolution(shape.width, shape.n_classes, bias=False)
        self.encoded = None if features is None else _Encoded(features, matrix[:, n_terms:], shape.width)

    def forward(self) -> Tensor:
        return self.second(self._drop(self._hidden()), self.to_documents)

    @torch.no_grad()
    def tables(self) -> TrainedTables:
        parts = [self.first.weight[: self.n_terms], self._hidden()[: self.n_terms], self.second.weight]
        parts += [self.encoded.layer.weight] if self.encoded else []
        return TrainedTables(*(part.detach().clone().numpy() for part in parts))

    @abstractmethod
    def parameter_groups(self, learning_rate: float, n_training: int) -> list[dict[str, Any]]:
        """For Adam."""

    def _hidden(self) -> Tensor:
        total = self.first(None, self._spread)
        return (total + self.encoded() if self.encoded else total).relu()

    def _spread(self, rows: Tensor) -> Tensor:
        return self.to_all(rows)

    @abstractmethod
    def _drop(self, states: Tensor) -> Tensor: ...


class Shape(NamedTuple):
    width: int
    n_classes: int
    dropout: float


class _Encoded(nn.Module):
    """The share of P·X·W₀ that comes from the documents' features."""

    def __init__(self, features: Matrix, from_documents: sparse.csr_array, width: int) -> None:
        super().__init__()
        self.features, self.spread = torch.from_numpy(features), SparseMatrix(from_documents)
        self.layer = GraphConvolution(features.shape[1], width, bias=False)

    def forward(self) -> Tensor:
        return self.layer(self.features, self.spread)


class TextGraph(ABC):
    """A way to weigh the edges. An instance is a dataclass of the arrays with which a new document joins the graph."""

    least_linked_count: ClassVar[int] = 1
    """A word that is rarer has no edge to other words."""
    rare_class_margin: ClassVar[float] = 0.0

    @staticmethod
    def prune(pmi: sparse.csr_array) -> sparse.csr_array:
        return pmi

    @classmethod
    @abstractmethod
    def build(cls, edges: Edges, training: Indices, targets: Indices) -> tuple[Self, sparse.csr_array]:
        """The graph and its P. Only the `targets` of the `training` rows are read."""

    @abstractmethod
    def attach(self, counts: sparse.csr_array) -> Attached: ...

    @abstractmethod
    def network(self, matrix: sparse.csr_array, features: Matrix | None, shape: Shape) -> TextGCN: ...

    @staticmethod
    @abstractmethod
    def word_states(tables: TrainedTables, rows: Indices) -> Matrix:
        """What these words add to a document's hidden layer."""
