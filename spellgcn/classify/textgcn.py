"""TextGCN (Yao, Mao and Luo 2019): one graph of documents and words."""

import time
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse

from spellgcn.classify import tokens
from spellgcn.classify.base import TextClassifier, check_texts
from spellgcn.classify.fitting import Epoch, Indices, InputError, check_settings, fit_graph, hold_out, seeded, sharpness
from spellgcn.classify.saving import Saved
from spellgcn.classify.text_graph import class_information, count_terms, encode, positive_pmi, strongest_edges
from spellgcn.classify.textgcn_network import Attachment, Matrix, Tables, TextGCN, normalised_graph, paper_graph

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

# These shape the normalised graph and its training. They were chosen on validation rows.
LEAST_PMI_COUNT = 5
N_NEIGHBOURS = 20
WORD_PAIR_WEIGHT = 0.5
INFORMATION_POWER = 0.3
RARE_CLASS_MARGIN = 0.5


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
        self.pieces, self.max_terms, self.window = pieces, max_terms, window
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
        if len(common := np.flatnonzero(is_telling & (self._term_counts[rows] >= LEAST_PMI_COUNT))) >= n_words:
            words, rows = [words[index] for index in common], rows[common]
        if self.graph == "normalised":  # A word's hidden state is mostly its neighbours' there.
            states = np.maximum(self._tables.term_features[rows], 0)
        else:
            states = self._tables.term_states[rows]
        scores = states @ self._tables.output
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
        return self._tables.states(self._attach(check_texts(texts))[0])

    def _fit(self, texts: list[str], targets: Indices) -> list[Epoch]:
        counted = "min_count", "max_terms", "window", "width", "epochs", "patience"
        check_settings(self, counts=counted, shares=("dropout", "validation_share"))
        if self.graph not in ("normalised", "paper"):
            raise InputError(f"The setting graph must be 'normalised' or 'paper', not {self.graph!r}.")
        if isinstance(self.stop_words, str):
            raise InputError("The setting stop_words must be True, False or a list of words, not one string.")
        counts, pmi = self._build_edges(texts)
        training, validation = hold_out(targets, self.validation_share, self.seed)
        network, history = self._train(counts, pmi, targets, (training, validation), self.epochs)
        factor = 1.0
        if self.refit and len(validation):
            with torch.no_grad():
                factor = sharpness(network()[validation], targets[validation])
            del network
            network, _ = self._train(counts, pmi, targets, (np.arange(len(targets)), validation[:0]), len(history))
        tables = network.tables()
        self._tables = tables._replace(output=tables.output * np.float32(factor))
        with torch.no_grad():
            best = network()[len(targets) :].argmax(dim=1).numpy()
        has_terms = np.diff(counts.indptr)[len(targets) :] > 0
        self.transduction_ = self.classes_[np.where(has_terms, best, self.class_shares_.argmax())]
        return history

    def _build_edges(self, texts: list[str]) -> tuple[sparse.csr_array, sparse.csr_array]:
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
        least = LEAST_PMI_COUNT if self.graph == "normalised" else 1
        linked = {term: index for term, index in self._index.items() if frequencies[term] >= least}
        del frequencies
        counts = count_terms(encode(self._terms(texts, documents), self._index), len(kept))
        pmi, n_windows = positive_pmi(encode(documents, linked), len(kept), self.window)
        if self.graph == "normalised":
            pmi = strongest_edges(pmi, N_NEIGHBOURS)
        self.graph_counts_ = GraphCounts(len(kept), n_windows, pmi.nnz // 2, counts.nnz, time.perf_counter() - started)
        return counts, pmi

    def _set_terms(self, terms: list[str]) -> None:
        self._index = {term: index for index, term in enumerate(terms)}
        self._is_wordlike = np.array([any(map(str.isalnum, term)) for term in terms], np.float32)

    def _train(
        self,
        counts: sparse.csr_array,
        pmi: sparse.csr_array,
        targets: Indices,
        rows: tuple[Indices, Indices],
        epochs: int,
    ) -> tuple[TextGCN, list[Epoch]]:
        training = rows[0]
        if self.graph == "paper":
            graph = paper_graph(counts, pmi)
        else:
            emphasis = class_information(counts[training], targets[training]) ** INFORMATION_POWER
            emphasis[[tokens.is_word_pair(term) for term in self._index]] *= WORD_PAIR_WEIGHT
            graph = normalised_graph(counts, pmi, emphasis)
        self._attachment = graph.attachment
        with seeded(self.seed):
            network = TextGCN(graph, self.width, len(self.classes_), self.dropout)
            del graph
            groups: list[dict[str, Any]] = [{"params": [network.first.weight]}, {"params": [network.second.weight]}]
            offsets = torch.zeros(len(self.classes_))
            if self.graph == "normalised":
                # With Adam's usual ε, a word that one document uses would learn as fast as any, and overfit.
                groups[0] |= {"eps": 1 / len(training), "weight_decay": 0.05 / len(training)}
                groups[1] |= {"lr": self.learning_rate / 100}
                offsets = RARE_CLASS_MARGIN * torch.from_numpy(self.class_shares_).float().log()
            optimiser = torch.optim.Adam(groups, lr=self.learning_rate, fused=True)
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

    def _attach(self, texts: list[str]) -> tuple[sparse.csr_array, Matrix]:
        terms = encode(self._terms(texts, self._cut(texts)), self._index)
        return self._attachment.rows(count_terms(terms, len(self._index)))

    def _words(self) -> tuple[list[str], Indices]:
        self._require_fitted()
        words = [term for term in self._index if " " not in term]
        return words, np.array([self._index[word] for word in words], np.int64)

    def _score(self, texts: list[str]) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        edges, loops = self._attach(texts)
        return self._tables.scores(edges, loops), edges @ self._is_wordlike > 0

    def _to_saved(self) -> Saved:
        arrays = self._tables._asdict() | self._attachment._asdict() | {"term_counts": self._term_counts}
        return Saved({"terms": list(self._index)}, {name: part for name, part in arrays.items() if part is not None})

    def _from_saved(self, saved: Saved) -> None:
        self._set_terms(saved.record["terms"])
        self._tables = Tables(*(saved.arrays[name] for name in Tables._fields))
        self._attachment = Attachment(saved.arrays["term_weights"], saved.arrays.get("term_scales"))
        self._term_counts = saved.arrays["term_counts"]
