"""What a corrector asks of an engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from spellgcn.text.origins import Origin


class Query(NamedTuple):
    ids: tuple[int, ...]
    """One sentence, without `[CLS]` and `[SEP]`."""
    wanted: tuple[int, ...]
    """The rising positions at which to score the Han characters."""


class Answer(NamedTuple):
    scores: NDArray[np.float32]
    """[n_wanted, n_han] logits, relation bias included."""
    slips: NDArray[np.float32] | None
    """[n_tokens, n_slips] logits, if the network has that head."""


class Engine(Protocol):
    def read(self, queries: Sequence[Query], origin: Origin) -> Iterator[tuple[int, Answer]]:
        """Yield each query's index and answer, in any order. Scores are large, so use each answer as it comes."""
        ...
