"""The edges of TextGCN's graph: counts of terms in documents, and PMI between words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

CELLS_AT_ONCE = 4_000_000
"""Windows are counted in runs of this many words, so memory follows the graph's size and not the corpus's."""


def encode(documents: Iterable[Sequence[str]], index: Mapping[str, int]) -> list[list[int]]:
    """Terms outside `index` are dropped."""
    return [[index[term] for term in document if term in index] for document in documents]


def count_terms(documents: Sequence[Sequence[int]], n_terms: int) -> sparse.csr_array:
    """[n_documents, n_terms]."""
    terms, lengths = _flatten(documents)
    return _tally(terms, lengths, n_terms)


def positive_pmi(documents: Sequence[Sequence[int]], n_words: int, window: int) -> tuple[sparse.csr_array, int]:
    """The symmetric matrix of ln(#W(i,j)·#W / (#W(i)·#W(j))) where that is positive, and the number of windows #W.

    A window counts once for each word or pair in it. With B the binary window-by-word matrix, the counts are BᵀB.
    """
    words, lengths = _flatten(documents)
    n_windows = np.maximum(lengths - window + 1, 1)
    window_ends, word_starts = np.cumsum(n_windows), np.cumsum(lengths) - lengths
    total, step = int(n_windows.sum()), max(CELLS_AT_ONCE // window, 1)
    together = sparse.csr_array((n_words, n_words), dtype=np.int32)
    for first in range(0, total, step):
        numbers = np.arange(first, min(first + step, total))
        owners = np.searchsorted(window_ends, numbers, side="right")
        starts = word_starts[owners] + numbers - (window_ends - n_windows)[owners]
        sizes = np.minimum(lengths[owners], window)
        places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        present = _tally(words[places], sizes, n_words).sign()
        together += sparse.csr_array(present.T) @ present

    alone, pairs = together.diagonal().astype(np.float64), together.tocoo(copy=False)
    ratios = pairs.data * float(total) / (alone[pairs.row] * alone[pairs.col])
    kept = (ratios > 1) & (pairs.row != pairs.col)
    weights = np.log(ratios[kept]).astype(np.float32)
    return sparse.csr_array((weights, (pairs.row[kept], pairs.col[kept])), shape=pairs.shape), total


def strongest_edges(adjacency: sparse.csr_array, n_neighbours: int) -> sparse.csr_array:
    """Keep the edges that are among the heaviest `n_neighbours` of either end."""
    kept = adjacency.copy()
    for start, end in pairwise(kept.indptr):
        weights = kept.data[start:end]
        weights[np.argsort(-weights, kind="stable")[n_neighbours:]] = 0
    kept.eliminate_zeros()
    return kept.maximum(kept.T)


def class_information(counts: sparse.csr_array, targets: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each term, how far the classes of its documents diverge from those of all, with a mean of about 1.

    Two documents of no class in particular are added to each term's, so that one use proves little.
    """
    _, classes, sizes = np.unique(targets, return_inverse=True, return_counts=True)
    members = sparse.csr_array((np.ones(len(classes)), (np.arange(len(classes)), classes)))
    uses = sparse.coo_array(counts.sign().T @ members)
    prior, totals = sizes[uses.col] / len(classes), uses.sum(axis=1) + 2
    shares = (uses.data + 2 * prior) / totals[uses.row]
    divergence = np.bincount(uses.row, shares * np.log(shares / prior), len(totals))
    absent = 1 - np.bincount(uses.row, prior, len(totals))  # The classes that never use the term, summed at once.
    divergence = (divergence + absent * 2 / totals * np.log(2 / totals)).clip(0)
    return divergence / (divergence.mean() + 1e-12) + 0.05


def _flatten(documents: Sequence[Sequence[int]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    return np.fromiter(chain.from_iterable(documents), np.int32), np.fromiter(map(len, documents), np.int64)


def _tally(terms: NDArray[np.int32], lengths: NDArray[np.int64], n_terms: int) -> sparse.csr_array:
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    counts = sparse.csr_array((np.ones(len(terms), np.int32), terms, starts), shape=(len(lengths), n_terms))
    counts.sum_duplicates()
    return counts
