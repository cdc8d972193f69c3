"""Classify each document by its own graph of words (Zheng, Chen and Dong, after Gao, Chen and Ji 2019)."""

import os
from collections.abc import Collection
from functools import cache
from math import ceil
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from spellgcn.classify import tokens
from spellgcn.classify.base import TextClassifier
from spellgcn.classify.document_graph import DocumentGraph, document_graph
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
from spellgcn.classify.hybrid_batches import Batcher
from spellgcn.classify.hybrid_network import BLOCKS, KERNELS, HybridNetwork
from spellgcn.classify.hybrid_shortcut import Shortcut
from spellgcn.classify.pretrained import name_for_language
from spellgcn.classify.saving import Saved
from spellgcn.classify.vectors import WordVectors, load_vectors

VECTOR_RATE = 0.5
"""For each document of a batch. Plain descent moves a word as far as its uses warrant, where Adam would overfit."""
_LEAST_BATCHES = 64
"""In an epoch. A small training set would otherwise get too few steps."""


class HybridClassifier(TextClassifier):
    """`docs/classifying.md` lists the settings."""

    def __init__(
        self,
        *,
        vectors: str | os.PathLike[str] | None = None,
        tune_vectors: bool = True,
        without: Collection[str] = (),
        window: int = 4,
        k: int = 50,
        max_nodes: int = 100,
        adverbs: bool = True,
        linear: bool = True,
        width: int = 64,
        dropout: float = 0.55,
        input_dropout: float = 0.5,
        learning_rate: float = 0.001,
        epochs: int = 8,
        batch_size: int = 64,
        validation_share: float = 0.1,
        seed: int = 0,
    ) -> None:
        self.vectors, self.without, self.window, self.k = vectors, without, window, k
        self.linear = linear
        self.tune_vectors, self.max_nodes, self.adverbs, self.width = tune_vectors, max_nodes, adverbs, width
        self.dropout, self.input_dropout, self.learning_rate = dropout, input_dropout, learning_rate
        self.epochs, self.batch_size, self.validation_share, self.seed = epochs, batch_size, validation_share, seed

    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]:
        self._check_settings()
        words = [tokens.words(text) for text in texts]
        source = os.fspath(self.vectors or name_for_language(words))
        self._vectors = load_vectors(source, {word for document in words for word in document})
        documents = self._graphs(words)
        usable = np.flatnonzero([len(document.nodes) for document in documents])
        if not len(usable):
            raise InputError(f"No text has a content word that {source} knows. Name vectors of the texts' language.")
        training, validation = (usable[rows] for rows in hold_out(targets[usable], self.validation_share, self.seed))
        with seeded(self.seed):
            self._network = self._new_network()
            batcher = Batcher(documents, self._vectors, self.max_nodes)
            history = self._train(batcher, targets, training, validation)
        scores, self._shortcut = self._run(batcher, validation), None
        if self.linear and len(np.unique(targets[training])) == len(self.classes_):
            self._shortcut, factor = Shortcut.fit(texts, targets, (training, validation), scores)
        else:
            factor = sharpness(scores, targets[validation]) if len(validation) else 1.0
        for parameter in self._network.output.parameters():
            parameter.data *= factor
        if self.tune_vectors:
            self._vectors.set_tuned(batcher.words, batcher.table.detach().numpy())
        return history

    def _train(self, batcher: Batcher, targets: Indices, training: Indices, validation: Indices) -> list[Epoch]:
        """The rate falls tenfold at a half and at five sixths of the epochs, as in the paper."""
        size = min(self.batch_size, max(len(training) // _LEAST_BATCHES, 4))
        optimisers: list[torch.optim.Optimizer] = [
            torch.optim.Adam(self._network.parameters(), self.learning_rate, fused=True)
        ]
        if self.tune_vectors:
            optimisers.append(torch.optim.SGD([batcher.table.requires_grad_()], VECTOR_RATE * size))
        cuts = [ceil(self.epochs / 2), ceil(5 * self.epochs / 6)]
        schedules = [torch.optim.lr_scheduler.MultiStepLR(optimiser, cuts) for optimiser in optimisers]
        answers, generator = torch.from_numpy(targets), np.random.default_rng(self.seed)
        history = []
        for epoch in range(self.epochs):
            self._network.train()
            losses = []
            for rows in batcher.shuffled(training, size, generator):
                scores = self._network(*batcher(rows, self.input_dropout))
                losses.append(descend(optimisers, cross_entropy(scores, answers[rows]), epoch))
            for schedule in schedules:
                schedule.step()
            scores = self._run(batcher, validation)
            history.append(measure(float(np.mean(losses)), scores, answers[validation], epoch))
        require_finite(self._run(batcher, training[:size]).sum().item(), self.epochs - 1)
        return history

    @torch.no_grad()
    def _run(self, batcher: Batcher, rows: Indices) -> Tensor:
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
        scores[known] = self._run(Batcher(documents, self._vectors, self.max_nodes), np.flatnonzero(known)).numpy()
        return scores + (self._shortcut.scores(texts) if self._shortcut else 0), known

    def _to_saved(self) -> Saved:
        weights = {name: tensor.numpy() for name, tensor in self._network.state_dict().items()}
        record: dict[str, Any] = {"tokenizer": self._vectors.tokenizer, "tuned_words": list(self._vectors.tuned_rows)}
        if self._shortcut:
            record["shortcut"], arrays = self._shortcut.to_saved()
            weights |= arrays
        return Saved(record, weights | {"word_vectors": self._vectors.table, "tuned_vectors": self._vectors.tuned})

    def _from_saved(self, saved: Saved) -> None:
        self._vectors = WordVectors(saved.record["tokenizer"], saved.arrays.pop("word_vectors"))
        self._vectors.set_tuned(saved.record["tuned_words"], saved.arrays.pop("tuned_vectors"))
        self._shortcut = Shortcut.take_from(saved) if "shortcut" in saved.record else None
        self._network = self._new_network()
        self._network.load_state_dict({name: torch.from_numpy(array) for name, array in saved.arrays.items()})
