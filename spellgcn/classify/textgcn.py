"""TextGCN (Yao, Mao and Luo 2019): one graph of documents and words."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from itertools import chain
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray

from spellgcn.classify import tokens
from spellgcn.classify.base import TextClassifier, check_texts
from spellgcn.classify.features import EncoderSetting, link_encoder, standardiser
from spellgcn.classify.fitting import Epoch, Indices, InputError, check_settings, fit_graph, hold_out, seeded, sharpness
from spellgcn.classify.normalised_graph import NormalisedGraph
from spellgcn.classify.paper_graph import PaperGraph
from spellgcn.classify.saving import Saved
from spellgcn.classify.text_graph import count_terms, encode, positive_pmi
from spellgcn.classify.textgcn_network import Attached, Edges, Matrix, Shape, TextGCN, TextGraph, TrainedTables

GRAPHS: dict[str, Any] = {"normalised": NormalisedGraph, "paper": PaperGraph}
PAPER: dict[str, Any] = {
    "graph": "paper",
    "stop_words": True,
    "min_count": 5,
    "pieces": False,
    "width": 200,
    "dropout": 0.5,
    "learning_rate": 0.02,
    "epochs": 200,
    "refit": False,
}
_LEAST_TOP_COUNT = 5


class GraphCounts(NamedTuple):
    terms: int
    windows: int
    word_pairs: int
    document_edges: int
    seconds: float


class TextGCNClassifier(TextClassifier):
    """The defaults are made for labelling new documents. `TextGCNClassifier.paper()` has the published settings.

    `docs/classifying.md` lists the settings.
    """

    def __init__(
        self,
        *,
        graph: Literal["normalised", "paper"] = "normalised",
        encoder: EncoderSetting = None,
        clean: bool = True,
        stop_words: bool | Iterable[str] = False,
        min_count: int = 1,
        pieces: bool = True,
        max_terms: int = 200_000,
        window: int = 20,
        width: int = 64,
        dropout: float = 0.2,
        learning_rate: float = 0.2,
        epochs: int = 100,
        patience: int = 10,
        validation_share: float = 0.1,
        refit: bool = True,
        seed: int = 0,
    ) -> None:
        self.graph, self.clean, self.stop_words, self.min_count = graph, clean, stop_words, min_count
        self.encoder, self.pieces, self.max_terms, self.window = encoder, pieces, max_terms, window
        self.width, self.dropout, self.learning_rate, self.epochs = width, dropout, learning_rate, epochs
        self.patience, self.validation_share, self.refit, self.seed = patience, validation_share, refit, seed

    @classmethod
    def paper(cls, **settings: Any) -> Self:
        return cls(**PAPER | settings)

    def fit(self, texts: Iterable[str], labels: Iterable[Any], *, unlabelled: Iterable[str] = ()) -> Self:
        """`unlabelled` texts join the graph, as the paper's test texts do, and `transduction_` gets their labels."""
        documents, targets = self._start_fit(texts, labels)
        self.history_ = self._fit(documents + check_texts(unlabelled), targets)
        return self

    def top_words(self, n_words: int = 10) -> dict[Any, list[str]]:
        """For each class, the words that speak most for it, of those that are neither rare nor stop words."""
        words, rows = self._words()
        is_telling = np.array([word not in tokens.STOP_WORDS for word in words], bool)
        if len(common := np.flatnonzero(is_telling & (self._term_counts[rows] >= _LEAST_TOP_COUNT))) >= n_words:
            words, rows = [words[index] for index in common], rows[common]
        scores = self._graph.word_states(self._tables, rows) @ self._tables.output
        scores -= scores.mean(axis=1, keepdims=True)
        ranked = np.argsort(-scores, axis=0, kind="stable")[:n_words].T
        return {
            label: [words[row] for row in best if scores[row].argmax() == column]
            for column, (label, best) in enumerate(zip(self.classes_.tolist(), ranked, strict=True))
        }

    def word_embeddings(self) -> tuple[list[str], Matrix]:
        """The words, and their hidden layer."""
        words, rows = self._words()
        return words, self._tables.term_states[rows]

    def document_embeddings(self, texts: Iterable[str]) -> Matrix:
        self._require_fitted()
        return self._tables.states(self._attach(check_texts(texts)))

    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]:
        counted = "min_count", "max_terms", "window", "width", "epochs", "patience"
        check_settings(self, counts=counted, shares=("dropout", "validation_share"))
        if self.graph not in tuple(GRAPHS):
            raise InputError(f"The setting graph must be 'normalised' or 'paper', not {self.graph!r}.")
        if isinstance(self.stop_words, str):
            raise InputError("The setting stop_words must be True, False or a list of words, not one string.")
        edges = self._build_edges(texts, GRAPHS[self.graph])
        self.encoder_ = link_encoder(self.encoder, texts)
        if self.encoder_:
            self._standardiser = standardiser(self.encoder_.open(self.encoder).encode(texts))
        features = self._features(texts)
        training, validation = hold_out(targets, self.validation_share, self.seed)
        network, history = self._train(edges, features, targets, (training, validation), self.epochs)
        factor = 1.0
        if self.refit and len(validation):
            with torch.no_grad():
                factor = sharpness(network()[validation], targets[validation])
            del network
            every_row = np.arange(len(targets)), validation[:0]
            network, _ = self._train(edges, features, targets, every_row, len(history))
        tables = network.tables()
        self._tables = tables._replace(output=tables.output * np.float32(factor))
        with torch.no_grad():
            best = network()[len(targets) :].argmax(dim=1).numpy()
        known = self._or_readable(np.diff(edges.counts.indptr)[len(targets) :] > 0, texts[len(targets) :])
        self.transduction_ = self.classes_[np.where(known, best, self.class_shares_.argmax())]
        return history

    def _build_edges(self, texts: list[str], kind: type[TextGraph]) -> Edges:
        """Choose the terms, and give their counts in each text and the PMI between them."""
        started = time.perf_counter()
        documents = self._cut(texts)
        frequencies = Counter(chain.from_iterable(self._terms(texts, documents)))
        kept = [entry for entry in frequencies.most_common(self.max_terms) if entry[1] >= self.min_count]
        if not kept:
            raise InputError(
                f"No word is left in the texts with min_count={self.min_count}. Lower it, or check the text column."
            )
        self._set_terms([term for term, _ in kept])
        self._term_counts = np.array([count for _, count in kept])
        linked = {term: index for term, index in self._index.items() if frequencies[term] >= kind.least_linked_count}
        del frequencies
        counts = count_terms(encode(self._terms(texts, documents), self._index), len(kept))
        pmi, n_windows = positive_pmi(encode(documents, linked), len(kept), self.window)
        pmi = kind.prune(pmi)
        self.graph_counts_ = GraphCounts(len(kept), n_windows, pmi.nnz // 2, counts.nnz, time.perf_counter() - started)
        return Edges(list(self._index), counts, pmi)

    def _set_terms(self, terms: list[str]) -> None:
        self._index = {term: index for index, term in enumerate(terms)}
        self._is_wordlike = np.array([any(map(str.isalnum, term)) for term in terms], np.float32)

    def _train(
        self, edges: Edges, features: Matrix | None, targets: Indices, rows: tuple[Indices, Indices], epochs: int
    ) -> tuple[TextGCN, list[Epoch]]:
        self._graph, matrix = GRAPHS[self.graph].build(edges, rows[0], targets)
        with seeded(self.seed):
            network = self._graph.network(matrix, features, Shape(self.width, len(self.classes_), self.dropout))
            del matrix
            groups = network.parameter_groups(self.learning_rate, len(rows[0]))
            optimiser = torch.optim.Adam(groups, lr=self.learning_rate, fused=True)
            offsets = self._graph.rare_class_margin * torch.from_numpy(self.class_shares_).float().log()
            return network, fit_graph(network, optimiser, targets, rows, epochs, self.patience, offsets)

    def _cut(self, texts: list[str]) -> list[list[str]]:
        stop = self._stop_list()
        cut = tokens.words if self.clean else str.split
        return [[word for word in cut(text) if word not in stop] for text in texts]

    def _stop_list(self) -> frozenset[str]:
        if not isinstance(self.stop_words, Iterable):
            return tokens.STOP_WORDS if self.stop_words else frozenset()
        return frozenset(map(tokens.normalise, self.stop_words) if self.clean else self.stop_words)

    def _terms(self, texts: list[str], documents: list[list[str]]) -> Iterable[list[str]]:
        if not self.pieces:
            return documents
        return ([*words, *tokens.pieces(text, words)] for text, words in zip(texts, documents, strict=True))

    def _features(self, texts: list[str]) -> Matrix | None:
        if not self.encoder_:
            return None
        centre, scale = self._standardiser
        return (self.encoder_.open(self.encoder).encode(texts) - centre) * scale

    def _attach(self, texts: list[str]) -> Attached:
        terms = encode(self._terms(texts, self._cut(texts)), self._index)
        return self._graph.attach(count_terms(terms, len(self._index)))._replace(features=self._features(texts))

    def _words(self) -> tuple[list[str], Indices]:
        self._require_fitted()
        words = [term for term in self._index if " " not in term]
        return words, np.array([self._index[word] for word in words], np.int64)

    def _score(self, texts: list[str]) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        documents = self._attach(texts)
        return self._tables.scores(documents), self._or_readable(documents.edges @ self._is_wordlike > 0, texts)

    def _to_saved(self) -> Saved:
        arrays = self._tables._asdict() | vars(self._graph) | {"term_counts": self._term_counts}
        arrays["standardiser"] = self._standardiser if self.encoder_ else None
        return Saved({"terms": list(self._index)}, {name: part for name, part in arrays.items() if part is not None})

    def _from_saved(self, saved: Saved) -> None:
        arrays, kind = saved.arrays, GRAPHS[self.graph]
        self._set_terms(saved.record["terms"])
        self._tables = TrainedTables(**{name: arrays[name] for name in TrainedTables._fields if name in arrays})
        self._graph = kind(*(arrays[field.name] for field in fields(kind)))
        self._term_counts = arrays["term_counts"]
        if self.encoder_:
            self._standardiser = arrays["standardiser"]
