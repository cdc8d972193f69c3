"""What a corrector asks of an engine."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Scored(NamedTuple):
    places: NDArray[np.int64]
    """The n positions that were scored, as rising indices into the flattened ids."""
    scores: NDArray[np.float32]
    """[n, n_han] logits, relation bias included."""


class Engine(Protocol):
    batch_tokens: int
    """How many tokens a batch should hold."""

    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_], cutoffs: Sequence[float] = ()) -> Scored:
        """Score every Han character at the `wanted` positions of `ids`, [batch, length].

        The rows of `ids` hold `[CLS]` and `[SEP]`, and no padding. Given `cutoffs`, one for each of the network's
        screens, an engine may leave out the positions that a screen puts at or below its own.
        """
        ...
