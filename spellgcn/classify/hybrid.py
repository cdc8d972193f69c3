"""Classify each document by its own graph of words (Zheng, Chen and Dong, after Gao, Chen and Ji 2019)."""

import os
from collections.abc import Collection, Iterator, Sequence
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from spellgcn.classify import tokens
from spellgcn.classify.base import TextClassifier
from spellgcn.classify.document_graph import DocumentGraph, document_graph, join
from spellgcn.classify.fitting import (
    Epoch,
    Indices,
    InputError,
    check_settings,
    descend,
    hold_out,
    measure,
    require_finite,
    seeded,
    sharpness,
)
from spellgcn.classify.hybrid_network import BLOCKS, KERNELS, HybridNetwork
from spellgcn.classify.saving import Saved
from spellgcn.classify.vectors import CHINESE, ENGLISH, WordVectors, load_vectors
from spellgcn.gcn.pooling import Graphs

_BATCHES_IN_POOL = 8
_LEAST_BATCHES = 8
"""In an epoch. A small training set would otherwise get too few steps."""


class HybridClassifier(TextClassifier):
    """`docs/classifying.md` lists the settings."""

    def __init__(
        self,
        *,
        vectors: str | os.PathLike[str] | None = None,
        without: Collection[str] = (),
        window: int = 4,
        k: int = 50,
        max_nodes: int = 100,
        adverbs: bool = True,
        width: int = 64,
        dropout: float = 0.55,
        input_dropout: float = 0.4,
        learning_rate: float = 0.001,
        epochs: int = 10,
        batch_size: int = 64,
        validation_share: float = 0.1,
        seed: int = 0,
    ) -> None:
        self.vectors, self.without, self.window, self.k = vectors, without, window, k
        self.max_nodes, self.adverbs, self.width = max_nodes, adverbs, width
        self.dropout, self.input_dropout, self.learning_rate = dropout, input_dropout, learning_rate
        self.epochs, self.batch_size, self.validation_share, self.seed = epochs, batch_size, validation_share, seed

    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]:
        self._check_settings()
        words = [tokens.words(text) for text in texts]
        is_chinese = 2 * sum(map(tokens.is_chinese, words)) > len(words)
        source = os.fspath(self.vectors or (CHINESE if is_chinese else ENGLISH))
        self._vectors = load_vectors(source, {word for document in words for word in document})
        documents = self._graphs(words)
        usable = np.flatnonzero([len(document.nodes) for document in documents])
        if not len(usable):
            raise InputError(f"No text has a content word that {source} knows. Name vectors of the texts' language.")
        training, validation = (usable[rows] for rows in hold_out(targets[usable], self.validation_share, self.seed))
        with seeded(self.seed):
            self._network = self._new_network()
            return self._train(_Batcher(documents, self._vectors, self.max_nodes), targets, training, validation)

    def _train(self, batcher: "_Batcher", targets: Indices, training: Indices, validation: Indices) -> list[Epoch]:
        """The rate falls tenfold at a half and at five sixths of the epochs, as in the paper."""
        optimiser = torch.optim.Adam(self._network.parameters(), self.learning_rate, fused=True)
        answers, generator = torch.from_numpy(targets), np.random.default_rng(self.seed)
        size = min(self.batch_size, max(len(training) // _LEAST_BATCHES, 1))
        history = []
        for epoch in range(self.epochs):
            n_cuts = sum(epoch >= share * self.epochs for share in (1 / 2, 5 / 6))
            optimiser.param_groups[0]["lr"] = self.learning_rate / 10**n_cuts
            self._network.train()
            losses = [
                descend(
                    optimiser, cross_entropy(self._network(*batcher(rows, self.input_dropout)), answers[rows]), epoch
                )
                for rows in batcher.shuffled(training, size, generator)
            ]
            scores = self._run(batcher, validation)
            history.append(measure(float(np.mean(losses)), scores, answers[validation], epoch))
        require_finite(self._run(batcher, training[:size]).sum().item(), self.epochs - 1)
        factor = sharpness(scores, targets[validation]) if len(validation) else 1.0
        for parameter in self._network.output.parameters():
            parameter.data *= factor
        return history

    @torch.no_grad()
    def _run(self, batcher: "_Batcher", rows: Indices) -> Tensor:
        self._network.eval()
        parts = (self._network(*batcher(rows[start : start + 256])) for start in range(0, len(rows), 256))
        return torch.cat([torch.empty(0, len(self.classes_)), *parts])

    def _check_settings(self) -> None:
        counted = "window", "k", "max_nodes", "width", "epochs", "batch_size"
        check_settings(self, counts=counted, shares=("dropout", "input_dropout", "validation_share"))
        if isinstance(self.without, str) or not set(self.without) <= set(BLOCKS):
            raise InputError(f"The setting without must list blocks from {', '.join(BLOCKS)}, not {self.without!r}.")
        if {"gcn", "lstm", "cnn"} <= set(self.without):
            raise InputError("Without gcn, lstm and cnn there is no network. Keep one of them.")
        if self.width < len(KERNELS):
            raise InputError(f"The setting width must be at least {len(KERNELS)}, not {self.width}.")

    def _graphs(self, documents: list[list[str]]) -> list[DocumentGraph]:
        is_known = cache(lambda word: bool(self._vectors.pieces(word)))
        return [
            document_graph(words, is_known, window=self.window, max_nodes=self.max_nodes, adverbs=self.adverbs)
            for words in documents
        ]

    def _new_network(self) -> HybridNetwork:
        in_width, blocks = self._vectors.table.shape[1] + self.max_nodes, set(BLOCKS) - set(self.without)
        return HybridNetwork(in_width, self.width, len(self.classes_), blocks, self.k, self.dropout)

    def _score(self, texts: list[str]) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        documents = self._graphs([tokens.words(text) for text in texts])
        known = np.array([bool(document.nodes) for document in documents])
        scores = np.zeros((len(texts), len(self.classes_)), np.float32)
        scores[known] = self._run(_Batcher(documents, self._vectors, self.max_nodes), np.flatnonzero(known)).numpy()
        return scores, known

    def _to_saved(self) -> Saved:
        weights = {name: tensor.numpy() for name, tensor in self._network.state_dict().items()}
        return Saved({"tokenizer": self._vectors.tokenizer}, weights | {"word_vectors": self._vectors.table})

    def _from_saved(self, saved: Saved) -> None:
        self._vectors = WordVectors(saved.record["tokenizer"], saved.arrays.pop("word_vectors"))
        self._network = self._new_network()
        self._network.load_state_dict({name: torch.from_numpy(array) for name, array in saved.arrays.items()})


class _Batcher:
    """Turns some of a list of documents into the network's input."""

    def __init__(self, documents: Sequence[DocumentGraph], vectors: WordVectors, n_positions: int) -> None:
        index: dict[str, int] = {}
        self._ids = [np.array([index.setdefault(word, len(index)) for word in one.nodes]) for one in documents]
        self._documents, self._n_positions = documents, n_positions
        self._table = torch.from_numpy(vectors.of(list(index)))

    def __call__(self, rows: Indices, dropout: float = 0.0) -> tuple[Tensor, Graphs]:
        graphs = join([self._documents[row] for row in rows])
        features = self._table[np.concatenate([self._ids[row] for row in rows])]
        if dropout:
            features *= (torch.rand_like(features) >= dropout) / (1 - dropout)
        return torch.cat([features, one_hot(torch.from_numpy(graphs.positions()), self._n_positions)], dim=1), graphs

    def shuffled(self, rows: Indices, size: int, generator: np.random.Generator) -> Iterator[Indices]:
        """Batches of like length, which spares the LSTM most padding."""
        order, batches = generator.permutation(rows), []
        for start in range(0, len(order), size * _BATCHES_IN_POOL):
            pool = np.array(sorted(order[start : start + size * _BATCHES_IN_POOL], key=lambda row: len(self._ids[row])))
            batches += np.split(pool, range(size, len(pool), size))
        return (batches[index] for index in generator.permutation(len(batches)))
