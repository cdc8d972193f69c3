"""Slips: the errors that are no wrong character, but an extra, a missing or a swapped one."""

import re
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from spellgcn.text.han import HAN

LONGEST_EXTRA = 4
DOUBLED_WORD = re.compile(rf"({HAN.pattern}{{2,{LONGEST_EXTRA}}})\1")
REPEAT_DISTANCES = (-4, -3, -2, -1, 1, 2, 3, 4)


class Slip(IntEnum):
    """What the network says of each token. Of a `[MASK]`, `EXTRA` says that nothing belongs in its place."""

    NONE = 0
    EXTRA = 1
    GAP_AFTER = 2
    SWAP_WITH_NEXT = 3


def repeats(ids: NDArray[np.int64]) -> NDArray[np.float32]:
    """Whether each token stands again at each of the distances: [batch, length] -> [batch, length, n_distances]."""
    reach, length = max(REPEAT_DISTANCES), ids.shape[1]
    padded = np.pad(ids, ((0, 0), (reach, reach)), constant_values=-1)
    shifted = [padded[:, reach + distance : reach + distance + length] for distance in REPEAT_DISTANCES]
    return (np.stack(shifted, axis=-1) == ids[..., None]).astype(np.float32)
