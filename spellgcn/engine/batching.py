"""Group queries into batches, and share a batch's results out among its queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.engine.interface import Answer, Query
from spellgcn.text.vocabulary import Vocabulary

LENGTH_STEP = 16
"""A row is padded to a multiple of this. So its padding, and with it its result, is the same in any batch."""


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


def batches(queries: Sequence[Query], vocabulary: Vocabulary, n_tokens: int) -> Iterator[Batch]:
    """Each holds rows of one padded length, and about `n_tokens` in all. The longest rows come first."""
    by_length = defaultdict(list)
    for index, query in enumerate(queries):
        by_length[-(-(len(query.ids) + 2) // LENGTH_STEP) * LENGTH_STEP].append(index)
    for length, indices in sorted(by_length.items(), reverse=True):
        for part in np.array_split(indices, min(-(-len(indices) * length // n_tokens), len(indices))):
            ids = np.full((len(part), length), vocabulary.pad, np.int64)
            filled, wanted = np.zeros((2, *ids.shape), bool)
            for row, index in enumerate(part):
                size = len(queries[index].ids) + 2
                ids[row, :size] = vocabulary.first, *queries[index].ids, vocabulary.last
                filled[row, :size] = True
                wanted[row, 1:][list(queries[index].wanted)] = True
            yield Batch(part.tolist(), ids, filled, wanted)
