"""The hybrid network's input."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding, one_hot

from spellgcn.classify.document_graph import DocumentGraph, join
from spellgcn.classify.fitting import Indices
from spellgcn.classify.vectors import WordVectors
from spellgcn.gcn.pooling import Graphs

_BATCHES_IN_POOL = 8


class Batcher:
    """Turns some of a list of documents into the network's input."""

    def __init__(self, documents: Sequence[DocumentGraph], vectors: WordVectors, n_positions: int) -> None:
        index: dict[str, int] = {}
        self._ids = [np.array([index.setdefault(word, len(index)) for word in one.nodes]) for one in documents]
        self._documents, self._n_positions = documents, n_positions
        self.words = list(index)
        self.table = torch.from_numpy(vectors.of(self.words))
        """The vectors of `words`, which training may tune."""

    def __call__(self, rows: Indices, dropout: float = 0.0) -> tuple[Tensor, Graphs]:
        graphs = join([self._documents[row] for row in rows])
        ids = torch.from_numpy(np.concatenate([self._ids[row] for row in rows]))
        features = embedding(ids, self.table, sparse=True)
        if dropout:
            features = features * ((torch.rand_like(features) >= dropout) / (1 - dropout))
        return torch.cat([features, one_hot(torch.from_numpy(graphs.positions()), self._n_positions)], dim=1), graphs

    def shuffled(self, rows: Indices, size: int, generator: np.random.Generator) -> Iterator[Indices]:
        """Batches of like length, which spares the LSTM most padding."""
        order, batches = generator.permutation(rows), []
        for start in range(0, len(order), size * _BATCHES_IN_POOL):
            pool = np.array(sorted(order[start : start + size * _BATCHES_IN_POOL], key=lambda row: len(self._ids[row])))
            batches += np.split(pool, range(size, len(pool), size))
        return (batches[index] for index in generator.permutation(len(batches)))
