"""Group queries into batches, and share a batch's results out among its queries."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.engine import interface
from spellgcn.engine.interface import Answer, Query
from spellgcn.text.vocabulary import Vocabulary

LENGTH_STEP = 16
"""Rows are padded to a multiple of this. More padding then adds only whole vectors of zeros, and changes no sum."""


class QueryBatch(NamedTuple):
    indices: list[int]
    """Of its queries."""
    ids: NDArray[np.int64]
    """[batch, length], with `[CLS]`, `[SEP]` and padding."""
    filled: NDArray[np.bool_]
    wanted: NDArray[np.bool_]
    least_doubts: NDArray[np.float32]
    """The doubt above which each token goes on. It is -inf at a needed one, and inf where the probe has no say."""

    def answers(self, outputs: Mapping[str, NDArray[Any]]) -> Iterator[tuple[int, Answer]]:
        """`scores` has a row for each wanted position that is kept. The others have one for each filled position."""
        ends = self.filled.sum(axis=1).cumsum()
        scores = np.split(outputs["scores"], self.scored(outputs).cumsum()[ends[:-1] - 1])
        for index, own, start, end in zip(self.indices, scores, [0, *ends], ends, strict=False):
            by_token = (outputs[name][start + 1 : end - 1] if name in outputs else None for name in Answer._fields[1:])
            yield index, Answer(own, *by_token)

    def scored(self, outputs: Mapping[str, NDArray[Any]]) -> NDArray[np.bool_]:
        """For each filled position, whether it has scores."""
        return self.wanted[self.filled] & outputs.get("kept", True)


def batches(queries: Sequence[Query], vocabulary: Vocabulary, n_tokens: int, multiple: int = 1) -> Iterator[QueryBatch]:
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
        least_doubts = np.full(ids.shape, np.inf, np.float32)
        for row, index in enumerate(part):
            query, size = queries[index], sizes[index]
            ids[row, :size], filled[row, :size] = (vocabulary.first, *query.ids, vocabulary.last), True
            wanted[row, 1:][list(query.wanted)] = True
            if query.needed is None:
                least_doubts[row, wanted[row]] = -np.inf
            else:
                least_doubts[row, 1 : size - 1] = interface.LEAST_DOUBT
                least_doubts[row, 1:][list(query.needed)] = -np.inf
        yield QueryBatch(part.tolist(), ids, filled, wanted, least_doubts)
