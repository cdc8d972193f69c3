"""Turn the evidence for a suspect's candidates into their probabilities."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.features import Features
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.suspects import Passage, Suspect
from spellgcn.storage.folder import Blueprint


class Ranker:
    """A candidate with features x scores x·linear + tanh(x·hidden + hidden_bias)·output + bias.

    Leaving the character scores 0, and a softmax over all of these gives the probabilities.
    """

    def __init__(self, blueprint: Blueprint, record: dict[str, Any]) -> None:
        self.lexicon = Lexicon(record["words"])
        self.cutoffs: list[float] = record.get("cutoffs", [])
        """For each of the network's screens, the log-odds up to which a character needs no further look."""
        self._features = Features(blueprint, self.lexicon, record["confusions"])
        self._weights = {name: np.array(values) for name, values in record["weights"].items()}

    def probabilities(self, passages: Sequence[Passage], suspects: Sequence[Suspect]) -> list[NDArray[np.float64]]:
        return [candidate_probabilities(self._weights, rows) for rows in self._features.of(passages, suspects)]


def candidate_probabilities(weights: dict[str, NDArray[np.float64]], rows: NDArray[np.float32]) -> NDArray[np.float64]:
    inner = np.tanh(rows @ weights["hidden"] + weights["hidden_bias"])
    scores = rows @ weights["linear"] + inner @ weights["output"] + weights["bias"]
    return np.exp(scores - np.logaddexp.reduce([0.0, *scores]))
