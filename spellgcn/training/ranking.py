"""Fit the ranker's small networks, one for each kind of candidate, all together."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.ranker import rivalries

N_HIDDEN = 16
HIDDEN_PENALTY = 20.0
LINEAR_PENALTY = 2.0
"""Both were chosen on validation data. With less, the ranker raises more false alarms for the same recall."""
LEAST_RIGHT = 10
"""A kind with fewer right candidates to learn from gets no weights, and so is never proposed."""
PRIORS = {
    "blind_pronoun": -4.0,
    "pronoun_changes_sex": -2.0,
    "pronoun_for_thing": 4.0,
    "own_term": -4.0,
    "own_word": -1.5,
    "in_name": -1.5,
    "in_announced_name": -2.0,
    "accepted_variant": -4.0,
    "doubled_on_purpose": -3.0,
    "listed_as_wrong": 3.0,
}
"""The penalty draws these weights to this value, and all others to 0. They are rare, so labels may not show them."""


class Case(NamedTuple):
    """The candidates of one passage."""

    candidates: list[Candidate]
    is_right: NDArray[np.bool_]
    weights: NDArray[np.float64]
    """Each candidate's share in the loss."""


def fit_ranker(cases: Sequence[Case]) -> dict[Kind, dict[str, Any]]:
    """The weights that `ranker.Scorer` reads, by kind."""
    candidates = [candidate for case in cases for candidate in case.candidates]
    is_right = torch.from_numpy(np.concatenate([case.is_right for case in cases]))
    weights = torch.from_numpy(np.concatenate([case.weights for case in cases]))
    starts = np.cumsum([0, *(len(case.candidates) for case in cases)])
    pairs = [np.argwhere(rivalries(case.candidates)) + start for case, start in zip(cases, starts, strict=False)]
    own, rival = torch.from_numpy(np.concatenate(pairs)).T
    counts = Counter(candidate.kind for candidate, right in zip(candidates, is_right.tolist(), strict=True) if right)
    networks = {kind: _Network(kind, candidates) for kind, count in sorted(counts.items()) if count >= LEAST_RIGHT}
    if not networks:
        return {}

    def over_rivals(values: Tensor) -> Tensor:
        return torch.zeros_like(values).index_add(0, own, values[rival])

    # Each place counts once: through its right candidates if it has any, and else through all of them.
    n_right, n_rivals = over_rivals(is_right.double()), over_rivals(torch.ones_like(weights))
    shares = weights * torch.where(n_right > 0, is_right / n_right.clamp(min=1), 1 / n_rivals)
    parameters = [parameter for network in networks.values() for parameter in network.parameters]
    optimiser = torch.optim.LBFGS(parameters, max_iter=200, history_size=20, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        optimiser.zero_grad()
        scores = torch.full_like(weights, -60.0)
        for network in networks.values():
            scores = scores.index_copy(0, network.rows, network.scores().clamp(-60, 60))
        strengths = scores.exp()
        chosen = torch.where(is_right, over_rivals(strengths * is_right), 1.0)
        loss = shares @ (over_rivals(strengths).log1p() - chosen.log()) + sum(
            one.penalty() for one in networks.values()
        )
        loss.backward()
        return loss

    optimiser.step(objective)
    return {kind: network.record() for kind, network in networks.items()}


class _Network:
    def __init__(self, kind: Kind, candidates: Sequence[Candidate]) -> None:
        self.rows = torch.tensor([row for row, candidate in enumerate(candidates) if candidate.kind == kind])
        evidence = [candidates[row].evidence for row in self.rows.tolist()]
        self._names = sorted(set().union(*evidence) | PRIORS.keys())
        raw = np.array([[facts.get(name, 0) for name in self._names] for facts in evidence], np.float64)
        self._mean, self._spread = raw.mean(axis=0), np.maximum(raw.std(axis=0), 0.25)
        self._inputs = torch.from_numpy((raw - self._mean) / self._spread)
        self._priors = np.array([PRIORS.get(name, 0) for name in self._names], np.float64)
        self._prior_scores = torch.from_numpy(raw @ self._priors)
        generator, width = torch.Generator().manual_seed(0), len(self._names)
        shapes = [(width,), (width, N_HIDDEN), (N_HIDDEN,), (N_HIDDEN,), ()]
        self.parameters = [(torch.randn(shape, generator=generator).double() / 10).requires_grad_() for shape in shapes]

    def scores(self) -> Tensor:
        linear, hidden, hidden_bias, output, bias = self.parameters
        return (
            self._inputs @ linear + torch.tanh(self._inputs @ hidden + hidden_bias) @ output + bias + self._prior_scores
        )

    def penalty(self) -> Tensor:
        linear, hidden, _, output, _ = (parameter.square().sum() for parameter in self.parameters)
        return HIDDEN_PENALTY * (hidden + output) + LINEAR_PENALTY * linear

    def record(self) -> dict[str, Any]:
        """The standardisation is folded into the weights, so that the ranker reads raw evidence."""
        linear, hidden, hidden_bias, output, bias = (parameter.detach().numpy() for parameter in self.parameters)
        rows = zip(self._names, linear / self._spread + self._priors, hidden / self._spread[:, None], strict=True)
        evidence = {name: {"linear": _stored(own), "hidden": _stored(inner)} for name, own, inner in rows}
        shift = self._mean / self._spread
        return {
            "evidence": evidence,
            "hidden_bias": _stored(hidden_bias - shift @ hidden),
            "output": _stored(output),
            "bias": _stored(bias - shift @ linear),
        }


def _stored(values: NDArray[np.float64]) -> Any:
    return np.round(values, 6).tolist()
