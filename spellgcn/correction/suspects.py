"""Find the characters that may be wrong, and what may belong in their place."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.engine.interface import Engine
from spellgcn.text.han import Script, scripts
from spellgcn.text.vocabulary import Tokens, Vocabulary

MARGIN = 2.0
"""A character is suspect when another scores within this many nats of it, or better."""
N_CANDIDATES = 5
MASKED_WIDTH = 25
"""The tokens around a suspect that its second look reads."""


class Passage(NamedTuple):
    """Text that fits one window."""

    text: str
    script: Script
    editable: Container[int]


@dataclass
class Suspect:
    passage: int
    offset: int
    token: int
    options: NDArray[np.int64]
    """Indices of Han characters: the typed one, and then the candidates, the likeliest first."""
    scores: NDArray[np.float32]
    """The log-probability of each option."""
    masked_scores: NDArray[np.float32] | None = None
    """The same with the character masked and the other likely edits made, and last that of the likeliest of all."""

    @property
    def is_outscored(self) -> bool:
        """Whether the first pass prefers a candidate to the typed character."""
        return bool(self.scores[1] > self.scores[0])


class _Query(NamedTuple):
    ids: list[int]
    wanted: list[int]


class Scanner:
    def __init__(self, vocabulary: Vocabulary, engine: Engine, cutoffs: Sequence[float] = ()) -> None:
        self._vocabulary, self._engine, self._cutoffs = vocabulary, engine, cutoffs
        names: tuple[Script, ...] = ("simplified", "traditional")
        self._native = {
            name: np.array([char not in scripts().foreign(name) for char in vocabulary.han]) for name in names
        }

    def scan(self, passages: Sequence[Passage], *, look_again: bool) -> list[Suspect]:
        """The suspects of all passages, in text order."""
        encoded = [self._vocabulary.encode(passage.text) for passage in passages]
        queries = [self._query(passage, tokens) for passage, tokens in zip(passages, encoded, strict=True)]
        suspects: list[Suspect] = []
        for index, scored, scores in self._run(queries, self._cutoffs):
            suspects += self._suspects(index, passages[index], encoded[index], scored, scores)
        suspects.sort(key=lambda suspect: (suspect.passage, suspect.offset))
        if look_again:
            mended = [list(tokens.ids) for tokens in encoded]
            for suspect in suspects:
                if suspect.is_outscored:
                    mended[suspect.passage][suspect.token] = self._vocabulary.ids[
                        self._vocabulary.han[suspect.options[1]]
                    ]
            masked = [self._masked(mended[suspect.passage], suspect.token) for suspect in suspects]
            for index, _, (scores,) in self._run(masked, ()):
                suspects[index].masked_scores = _log_softmax(scores)[[*suspects[index].options, scores.argmax()]]
        return suspects

    def _query(self, passage: Passage, tokens: Tokens) -> _Query:
        """Characters that the model can't read stay as they are, and so do those of the other script."""
        known, foreign = self._vocabulary.han_index, scripts().foreign(passage.script)
        wanted = [
            token
            for token, offset in enumerate(tokens.offsets)
            if passage.text[offset] in known and passage.text[offset] not in foreign and offset in passage.editable
        ]
        return _Query(tokens.ids, wanted)

    def _suspects(
        self, index: int, passage: Passage, tokens: Tokens, wanted: list[int], scores: NDArray[np.float32]
    ) -> Iterator[Suspect]:
        han = self._vocabulary.han
        typed = [self._vocabulary.han_index[passage.text[tokens.offsets[token]]] for token in wanted]
        n_leading = min(4 * N_CANDIDATES, len(han))
        floors = scores[np.arange(len(typed)), typed] - MARGIN
        for row in np.flatnonzero((scores > floors[:, None]).sum(axis=1) > 1):
            leading = np.flatnonzero(scores[row] >= np.partition(scores[row], -n_leading)[-n_leading])
            best = leading[np.argsort(-scores[row, leading], kind="stable")]
            candidates = [
                other
                for other in best[self._native[passage.script][best]]
                if other != typed[row] and scripts().may_edit(han[typed[row]], han[other], passage.script)
            ]
            if candidates and scores[row, candidates[0]] > floors[row]:
                options = np.array([typed[row], *candidates[:N_CANDIDATES]])
                yield Suspect(
                    index, tokens.offsets[wanted[row]], wanted[row], options, _log_softmax(scores[row])[options]
                )

    def _masked(self, ids: list[int], token: int) -> _Query:
        start = max(min(token - MASKED_WIDTH // 2, len(ids) - MASKED_WIDTH), 0)
        return _Query(
            [*ids[start:token], self._vocabulary.mask, *ids[token + 1 : start + MASKED_WIDTH]], [token - start]
        )

    def _run(
        self, queries: Sequence[_Query], cutoffs: Sequence[float]
    ) -> Iterator[tuple[int, list[int], NDArray[np.float32]]]:
        """Yield each query's index, the tokens that the screens left, and their scores.

        A batch holds one length, so no padding can sway a result.
        """
        by_length = defaultdict(list)
        for index, query in enumerate(queries):
            if query.wanted:
                by_length[len(query.ids) + 2].append(index)
        for length, indices in by_length.items():
            size = max(self._engine.batch_tokens // length, 1)
            for batch in (indices[start : start + size] for start in range(0, len(indices), size)):
                rows = [[self._vocabulary.first, *queries[index].ids, self._vocabulary.last] for index in batch]
                wanted = np.zeros((len(batch), length), bool)
                for row, index in enumerate(batch):
                    wanted[row, 1:][queries[index].wanted] = True
                places, scores = self._engine.score(np.array(rows, np.int64), wanted, cutoffs)
                edges = np.searchsorted(places, length * np.arange(len(batch) + 1))
                for index, first, last in zip(batch, edges, edges[1:], strict=False):
                    if first < last:
                        yield index, (places[first:last] % length - 1).tolist(), scores[first:last]


def _log_softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = scores - scores.max()
    return shifted - np.log(np.exp(shifted).sum())
