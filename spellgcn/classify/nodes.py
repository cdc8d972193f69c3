"""Semi-supervised node classification (Kipf and Welling 2017)."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn.functional import dropout

from spellgcn.classify import saving
from spellgcn.classify.fitting import (
    InputError,
    check_settings,
    encode_labels,
    fit_graph,
    hold_out,
    require_fitted,
    seeded,
)
from spellgcn.gcn.layer import GraphConvolution, Propagation, SparseMatrix
from spellgcn.gcn.propagation import Rule


class NodeClassifier(BaseEstimator):
    """Two layers, with the paper's settings for Cora.

    After `fit`, `transduction_` has every node's label, and `probabilities_` its row in the order of `classes_`.
    """

    def __init__(
        self,
        *,
        rule: Rule = "renormalised",
        width: int = 16,
        dropout: float = 0.5,
        learning_rate: float = 0.01,
        weight_decay: float = 5e-4,
        epochs: int = 200,
        patience: int = 10,
        validation_share: float = 0.1,
        seed: int = 0,
    ) -> None:
        self.rule, self.width, self.dropout, self.learning_rate = rule, width, dropout, learning_rate
        self.weight_decay, self.epochs, self.patience = weight_decay, epochs, patience
        self.validation_share, self.seed = validation_share, seed

    def fit(
        self, adjacency: Any, labels: Sequence[Any], features: Any = None, *, validation: Iterable[int] | None = None
    ) -> Self:
        """`adjacency` and `features` are dense or sparse, with a row for each node. With no features, each is one-hot.

        A label is None or NaN where it is unknown. `validation` lists labelled nodes to stop early on and not train on.
        """
        shares = "dropout", "weight_decay", "validation_share"
        check_settings(self, counts=("width", "epochs", "patience"), shares=shares)
        self.__dict__.pop("history_", None)  # A fit that fails must not leave half of the one before.
        labels = list(labels)
        labelled = np.flatnonzero([label is not None and label == label for label in labels])
        self.classes_, known = encode_labels(labels[node] for node in labelled)
        targets = np.zeros(len(labels), np.int64)
        targets[labelled] = known
        if validation is None:
            training, held = (labelled[rows] for rows in hold_out(known, self.validation_share, self.seed))
        else:
            held = np.array(list(validation), np.int64)
            training = np.setdiff1d(labelled, held)
            if not len(training) or not np.isin(held, labelled).all():
                raise InputError("Validation nodes need labels, and some labelled nodes must be left to train on.")
        propagate, table = self._inputs(adjacency, features, len(labels), "labels")
        with seeded(self.seed):
            network = _NodeNetwork(propagate, table, self.width, len(self.classes_), self.dropout)
            groups: list[dict[str, Any]] = [
                {"params": network.first.parameters(), "weight_decay": self.weight_decay},
                {"params": network.second.parameters()},
            ]
            optimiser = torch.optim.Adam(groups, self.learning_rate)
            history = fit_graph(network, optimiser, targets, (training, held), self.epochs, self.patience)
        self._weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
        self._set_probabilities(network.probabilities())
        self.history_, self._has_features = history, features is not None
        return self

    def predict_proba(self, adjacency: Any, features: Any = None) -> NDArray[np.float64]:
        """[n_nodes, n_classes] for another graph, whose features have the same columns.

        A model that was trained with no features knows its nodes by their rows, so only the edges can differ.
        """
        require_fitted(self)
        n_columns, width = self._weights["first.weight"].shape
        propagate, table = self._inputs(adjacency, features, sparse.csr_array(adjacency).shape[0], "nodes")
        if self._has_features != (features is not None) or table.shape[1] != n_columns:
            needed = f"{n_columns} features for each node" if self._has_features else f"{n_columns} nodes, no features"
            raise InputError(f"This model was trained on a graph with {needed}. Give it one like that.")
        with seeded(self.seed):
            network = _NodeNetwork(propagate, table, width, len(self.classes_), self.dropout)
        network.load_state_dict({name: torch.from_numpy(array) for name, array in self._weights.items()})
        return network.probabilities()

    def predict(self, adjacency: Any, features: Any = None) -> NDArray[Any]:
        best = self.predict_proba(adjacency, features).argmax(axis=1)
        return self.classes_[best]

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a folder that `load` opens. It holds the weights and each node's probabilities, but not the graph."""
        require_fitted(self)
        arrays = self._weights | {"probabilities": self.probabilities_}
        saving.write(folder, self, saving.Saved({"has_features": self._has_features}, arrays))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Self:
        with saving.opened(folder, cls) as (model, saved):
            model._weights = {name: saved.arrays[name] for name in ("first.weight", "second.weight")}
            model._has_features = saved.record["has_features"]
            model._set_probabilities(saved.arrays["probabilities"])
        return model

    def _set_probabilities(self, probabilities: NDArray[np.float64]) -> None:
        self.probabilities_, self.transduction_ = probabilities, self.classes_[probabilities.argmax(axis=1)]

    def _inputs(self, adjacency: Any, features: Any, count: int, counted: str) -> tuple[Propagation, Any]:
        rows = f"{count} {counted}"
        try:
            propagate = Propagation(_matrix(adjacency, count, "adjacency matrix", rows), self.rule)
        except ValueError as error:
            raise InputError(str(error)) from error
        return propagate, sparse.eye_array(count) if features is None else _matrix(features, count, "features", rows)


class _NodeNetwork(nn.Module):
    def __init__(self, propagate: Propagation, features: Any, width: int, n_classes: int, rate: float) -> None:
        super().__init__()
        self.propagate, self.rate = propagate, rate
        self.features = normalize(sparse.csr_array(features), "l1")
        self.first = GraphConvolution(features.shape[1], width, bias=False)
        self.second = GraphConvolution(width, n_classes, bias=False)

    def forward(self) -> Tensor:
        features = self.features.copy()
        features.data = dropout(torch.from_numpy(features.data), self.rate, self.training).numpy()
        hidden = self.first(SparseMatrix(features), self.propagate).relu()
        return self.second(dropout(hidden, self.rate, self.training), self.propagate)

    @torch.no_grad()
    def probabilities(self) -> NDArray[np.float64]:
        return self.eval()().double().softmax(dim=1).numpy()


def _matrix(values: Any, n_nodes: int, name: str, rows: str) -> sparse.csr_array:
    matrix = sparse.csr_array(values, dtype=np.float32)
    if matrix.ndim != 2 or matrix.shape[0] != n_nodes or not np.isfinite(matrix.data).all():
        raise InputError(f"The {name} must have a row of finite numbers for each of the {rows}.")
    return matrix
