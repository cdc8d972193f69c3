"""What a corrector asks of an engine."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Engine(Protocol):
    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_]) -> NDArray[np.float32]:
        """Score every Han character at the `wanted` positions of `ids`: [batch, length] -> [n_wanted, n_han].

        The rows of `ids` hold `[CLS]` and `[SEP]`, and no padding. Scores are logits, relation bias included.
        """
        ...
