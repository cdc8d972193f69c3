"""What a corrector asks of an engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from spellgcn.text.origins import Origin

LEAST_DOUBT = -3.0
"""The probe's log-odds above which a token goes on. `docs/speed.md` has what other values cost."""


class Query(NamedTuple):
    ids: tuple[int, ...]
    """One sentence, without `[CLS]` and `[SEP]`."""
    wanted: tuple[int, ...]
    """The rising positions at which to score the Han characters."""
    needed: tuple[int, ...] | None = None
    """If given, a network with a probe scores only these, the positions that it doubts, and their neighbours.

    Otherwise the wanted positions and their neighbours go through all layers, whatever the probe thinks of the rest.
    """


class Answer(NamedTuple):
    scores: NDArray[np.float32]
    """[n_scored, n_han] logits, relation bias included. There is a row for each wanted position that is kept."""
    slips: NDArray[np.float32] | None
    """[n_tokens, n_slips] logits, if the network has that head."""
    doubts: NDArray[np.float32] | None = None
    """[n_tokens]: the log-odds of an error, if the network has a probe."""
    kept: NDArray[np.bool_] | None = None
    """[n_tokens]: which went through all layers, if the network has a probe. The others have no error to speak of."""


class Engine(Protocol):
    def read(self, queries: Sequence[Query], origin: Origin) -> Iterator[tuple[int, Answer]]:
        """Yield each query's index and answer, in any order. Scores are large, so use each answer as it comes."""
        ...
