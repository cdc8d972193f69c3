"""Fit the ranker's small network."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from spellgcn.correction.suspects import N_CANDIDATES

N_HIDDEN = 16
HIDDEN_PENALTY = 10.0
"""Chosen by cross-validation on the shipped model's validation split. At 3, the ranker is no better than none."""
LINEAR_PENALTY = 0.5


def fit_ranker(features: Sequence[NDArray[np.float32]], answers: Sequence[int]) -> dict[str, NDArray[np.float64]]:
    """Fit the weights that `Ranker` describes. An answer is 1 + the index of the right candidate, or 0 for none."""
    everything = np.concatenate(features).astype(np.float64)
    mean, spread = everything.mean(axis=0), np.maximum(everything.std(axis=0), 0.25)
    inputs = torch.zeros(len(features), N_CANDIDATES, len(mean), dtype=torch.float64)
    absent = torch.ones(len(features), N_CANDIDATES, dtype=torch.bool)
    for index, rows in enumerate(features):
        inputs[index, : len(rows)] = torch.from_numpy((rows - mean) / spread)
        absent[index, : len(rows)] = False

    generator = torch.Generator().manual_seed(0)
    shapes = [(len(mean),), (len(mean), N_HIDDEN), (N_HIDDEN,), (N_HIDDEN,), ()]
    parameters = [(torch.randn(shape, generator=generator).double() / 10).requires_grad_() for shape in shapes]
    linear, hidden, hidden_bias, output, bias = parameters
    optimiser = torch.optim.LBFGS(parameters, max_iter=200, history_size=20, line_search_fn="strong_wolfe")
    targets = torch.tensor(answers)

    def objective() -> torch.Tensor:
        optimiser.zero_grad()
        scores = inputs @ linear + torch.tanh(inputs @ hidden + hidden_bias) @ output + bias
        scores = torch.nn.functional.pad(scores.masked_fill(absent, -torch.inf), (1, 0))
        loss = torch.nn.functional.cross_entropy(scores, targets, reduction="sum")
        loss += (
            HIDDEN_PENALTY * (hidden.square().sum() + output.square().sum()) + LINEAR_PENALTY * linear.square().sum()
        )
        loss.backward()
        return loss

    optimiser.step(objective)
    fitted = [parameter.detach().numpy() for parameter in parameters]
    # Fold the standardisation into the weights, so that the ranker reads raw features.
    return {
        "linear": fitted[0] / spread,
        "hidden": fitted[1] / spread[:, None],
        "hidden_bias": fitted[2] - mean / spread @ fitted[1],
        "output": fitted[3],
        "bias": fitted[4] - mean / spread @ fitted[0],
    }
