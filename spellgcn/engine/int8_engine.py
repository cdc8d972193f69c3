"""The fast CPU engine."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from spellgcn.engine.batching import QueryBatch, batches
from spellgcn.engine.interface import Answer, Query
from spellgcn.engine.sessions import GraphSession, allowed_threads
from spellgcn.storage.folder import Blueprint
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.text.slips import repeats

BATCH_TOKENS = 512
LEAST_SHARE = 128
"""The tokens that make it worth a thread's while to read all the weights for itself."""


class Int8Engine:
    def __init__(self, blueprint: Blueprint, graph: Path | bytes, threads: int | None = None) -> None:
        vocabulary, network = blueprint.vocabulary, blueprint.network
        self._han_of = np.array([vocabulary.han_index.get(token, -1) for token in vocabulary.tokens])
        self._blueprint = blueprint
        self._outputs = ["scores", *["gates"] * network.relation_bias, *["slips"] * network.slip_head]
        self._outputs += ["doubts", "kept"] if network.sparse_layers else []
        self._graph, self._session = graph, GraphSession(graph, threads)
        self._n_workers = threads or allowed_threads() or os.cpu_count() or 1

    def read(self, queries: Sequence[Query], origin: Origin) -> Iterator[tuple[int, Answer]]:
        """It is faster for each thread to take whole batches, but too few tokens for that go through all threads."""
        is_split = sum(len(query.ids) for query in queries) >= LEAST_SHARE * self._n_workers
        work = list(batches(queries, self._blueprint.vocabulary, BATCH_TOKENS, self._n_workers if is_split else 1))
        if not is_split or not 1 < self._n_workers <= len(work):
            for batch in work:
                yield from self._run(self._session, batch, origin)
            return
        with ThreadPoolExecutor(self._n_workers) as workers:
            started = (workers.submit(self._run, self._serial_session, batch, origin) for batch in work)
            running = set(islice(started, self._n_workers + 1))
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                running.update(islice(started, len(done)))
                for finished in done:
                    yield from finished.result()

    @cached_property
    def _serial_session(self) -> GraphSession:
        return GraphSession(self._graph, 1)

    def _run(self, session: GraphSession, batch: QueryBatch, origin: Origin) -> Iterator[tuple[int, Answer]]:
        outputs = dict(zip(self._outputs, session.run(self._outputs, graph_inputs(batch, origin)), strict=True))
        if "gates" in outputs:
            typed = self._han_of[batch.ids[batch.filled][batch.scored(outputs)]]
            rows, candidates, classes = self._blueprint.relations.related(typed)
            outputs["scores"][rows, candidates] += outputs["gates"][rows, classes]
        return batch.answers(outputs)


def graph_inputs(batch: QueryBatch, origin: Origin) -> dict[str, Any]:
    """The batch without its padding, as `conversion.convert` describes."""
    filled = batch.filled
    return {
        "ids": batch.ids[filled],
        "positions": filled.nonzero()[1].astype(np.int64),
        "slots": (filled.cumsum(dtype=np.int64) - 1).reshape(filled.shape),
        "padding": np.where(filled, 0, -np.inf).astype(np.float32)[:, None, None],
        "filled": np.flatnonzero(filled).astype(np.int64),
        "wanted": batch.wanted[filled],
        "least_doubts": batch.least_doubts[filled],
        "repeats": repeats(batch.ids)[filled],
        "origin": np.array(ORIGINS.index(origin), np.int64),
    }
