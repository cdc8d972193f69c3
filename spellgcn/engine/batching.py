"""Group queries into batches, and share a batch's results out among its queries."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.engine.interface import Answer, Query
from spellgcn.text.vocabulary import Vocabulary

LENGTH_STEP = 16
"""Rows are padded to a multiple of this. More padding then adds only whole vectors of zeros, and changes no sum."""


class Batch(NamedTuple):
    indices: list[int]
    """Of its queries."""
    ids: NDArray[np.int64]
    """[batch, length], with `[CLS]`, `[SEP]` and padding."""
    filled: NDArray[np.bool_]
    wanted: NDArray[np.bool_]

    def answers(self, scores: NDArray[np.float32], slips: NDArray[np.float32] | None) -> Iterator[tuple[int, Answer]]:
        """`scores` has a row for each wanted position, and `slips` one for each filled position."""
        scored = np.split(scores, self.wanted.sum(axis=1).cumsum()[:-1])
        rows = [] if slips is None else np.split(slips, self.filled.sum(axis=1).cumsum()[:-1])
        for row, index in enumerate(self.indices):
            yield index, Answer(scored[row], rows[row][1:-1] if rows else None)


def batches(queries: Sequence[Query], vocabulary: Vocabulary, n_tokens: int, multiple: int = 1) -> Iterator[Batch]:
    """Cut the queries, the longest first, into equal shares of at most about `n_tokens`.

    Their number is a `multiple` of that argument, if there are queries enough.
    """
    sizes = np.array([len(query.ids) + 2 for query in queries], int)
    order, total = np.argsort(-sizes, kind="stable"), sizes.sum()
    n_batches = -(-total // (n_tokens * multiple)) * multiple
    shares = (sizes[order].cumsum() - sizes[order] // 2) * n_batches // max(total, 1)
    for part in np.split(order, np.flatnonzero(np.diff(shares)) + 1) if total else ():
        ids = np.full((len(part), -(-sizes[part[0]] // LENGTH_STEP) * LENGTH_STEP), vocabulary.pad, np.int64)
        filled, wanted = np.zeros((2, *ids.shape), bool)
        for row, index in enumerate(part):
            ids[row, : sizes[index]] = vocabulary.first, *queries[index].ids, vocabulary.last
            filled[row, : sizes[index]] = True
            wanted[row, 1:][list(queries[index].wanted)] = True
        yield Batch(part.tolist(), ids, filled, wanted)
