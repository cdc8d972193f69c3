"""Semi-supervised node classification (Kipf and Welling 2017)."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
import torch
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn.functional import dropout

from spellgcn.classify.fitting import InputError, check_settings, encode_labels, fit_graph, hold_out, seeded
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
        try:
            propagate = Propagation(_matrix(adjacency, len(labels), "adjacency matrix"), self.rule)
        except ValueError as error:
            raise InputError(str(error)) from error
        table = sparse.eye_array(len(labels)) if features is None else _matrix(features, len(labels), "features")
        with seeded(self.seed):
            network = _Network(propagate, table, self.width, len(self.classes_), self.dropout)
            groups: list[dict[str, Any]] = [
                {"params": network.first.parameters(), "weight_decay": self.weight_decay},
                {"params": network.second.parameters()},
            ]
            optimiser = torch.optim.Adam(groups, self.learning_rate)
            self.history_ = fit_graph(network, optimiser, targets, (training, held), self.epochs, self.patience)
        self.probabilities_ = network().detach().double().softmax(dim=1).numpy()
        self.transduction_ = self.classes_[self.probabilities_.argmax(axis=1)]
        return self


class _Network(nn.Module):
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


def _matrix(values: Any, n_nodes: int, name: str) -> sparse.csr_array:
    matrix = sparse.csr_array(values, dtype=np.float32)
    if matrix.ndim != 2 or matrix.shape[0] != n_nodes or not np.isfinite(matrix.data).all():
        raise InputError(f"The {name} must have a row of finite numbers for each of the {n_nodes} labels.")
    return matrix
