"""A linear path from a text's words to the hybrid network's output.

The network reads only a text's first content words, once each, and forgets rare ones. This path counts them all.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax
from torch import Tensor

from spellgcn.classify.baseline import LinearBaseline
from spellgcn.classify.fitting import Indices, InputError
from spellgcn.classify.saving import Saved

_USUAL_FACTORS = np.array([0.5, 4.0])
"""Of the network's scores and the SVM's margins. A few validation rows move them little."""
_PREFIX = "shortcut."


class Shortcut(NamedTuple):
    machine: LinearBaseline
    factor: float

    @classmethod
    def fit(
        cls, texts: list[str], targets: Indices, rows: tuple[Indices, Indices], scores: Tensor
    ) -> tuple[Self | None, float]:
        """The shortcut, and the factor for the network, which gave the validation `rows` these `scores`."""
        (training, validation), factors = rows, _USUAL_FACTORS
        try:
            first = LinearBaseline().fit([texts[row] for row in training], targets[training])
        except InputError:  # No word is long enough for it.
            return None, 1.0
        if len(validation):
            both = np.stack([scores.numpy(), first.margins([texts[row] for row in validation])], axis=-1)

            def cost(logs: NDArray[np.float64]) -> float:
                likelihoods = log_softmax(both @ (_USUAL_FACTORS * np.exp(logs)), axis=1)
                return 2 * logs @ logs - likelihoods[np.arange(len(both)), targets[validation]].sum()

            factors = _USUAL_FACTORS * np.exp(minimize(cost, np.zeros(2), bounds=[(-3, 3)] * 2).x)
        return cls(LinearBaseline().fit(texts, targets), float(factors[1])), float(factors[0])

    def scores(self, texts: list[str]) -> NDArray[np.floating]:
        return self.factor * self.machine.margins(texts)

    def to_saved(self) -> Saved:
        record, arrays = self.machine._to_saved()
        return Saved(record | {"factor": self.factor}, {_PREFIX + name: array for name, array in arrays.items()})

    @classmethod
    def take_from(cls, saved: Saved) -> Self:
        """Its arrays are removed from `saved`."""
        own = {name.removeprefix(_PREFIX): saved.arrays.pop(name) for name in list(saved.arrays) if _PREFIX in name}
        (machine := LinearBaseline())._from_saved(Saved(saved.record["shortcut"], own))
        return cls(machine, saved.record["shortcut"]["factor"])
