"""What the training of every classifier shares: checks, the validation split and the whole-graph loop."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from sklearn.exceptions import NotFittedError
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from spellgcn.errors import SpellGCNError

Indices = NDArray[np.int64]
MOST_CLASSES = 1000


class InputError(SpellGCNError, ValueError):
    """Bad data or settings. scikit-learn's tools expect a `ValueError`."""


class UntrainedError(SpellGCNError, NotFittedError):
    pass


class Epoch(NamedTuple):
    loss: float
    validation_loss: float | None
    validation_accuracy: float | None


def require_fitted(estimator: Any) -> None:
    if not hasattr(estimator, "history_"):
        raise UntrainedError(f"This {type(estimator).__name__} is not trained. Call fit, or load a saved one.")


def check_settings(estimator: Any, *, counts: Iterable[str], shares: Iterable[str]) -> None:
    """`counts` and `shares` name the estimator's settings of each kind."""
    rules: list[tuple[Iterable[str], Callable[[Any], bool], str]] = [
        (counts, lambda value: isinstance(value, Integral) and int(value) >= 1, "a whole number from 1"),
        (shares, lambda value: isinstance(value, Real) and 0 <= float(value) < 1, "from 0 to below 1"),
        (["learning_rate"], lambda value: isinstance(value, Real) and 0 < float(value) < 1e37, "a number above 0"),
        (["seed"], lambda value: isinstance(value, Integral) and 0 <= int(value) < 2**63, "a whole number from 0"),
    ]
    for names, holds, rule in rules:
        for name in names:
            if not holds(value := getattr(estimator, name)):
                raise InputError(f"The setting {name} must be {rule}, not {value!r}.")


def encode_labels(labels: Iterable[Any]) -> tuple[NDArray[Any], Indices]:
    """The classes in order, and each label's index among them."""
    values = [label.item() if isinstance(label, np.generic) else label for label in labels]
    for index, label in enumerate(values):
        if not isinstance(label, str | int | float) or label != label or label == "":
            raise InputError(f"Label {index} is {label!r}. Give each one a string or a number, or drop its row.")
    if len({isinstance(label, str) for label in values}) > 1:
        raise InputError("Some labels are strings and some are numbers. Make them all of one kind.")
    classes, targets = np.unique(values, return_inverse=True)
    if len(classes) < 2:
        found = f"all the labels are {values[0]!r}" if values else "there are no labels"
        raise InputError(f"Training needs two or more classes, but {found}. Add examples of another class.")
    if len(classes) > MOST_CLASSES:
        raise InputError(f"There are {len(classes)} classes, and the limit is {MOST_CLASSES}. Are these labels ids?")
    return classes, targets


def hold_out(targets: Indices, share: float, seed: int) -> tuple[Indices, Indices]:
    """Training and validation rows. Each class gives its share, rounded down, so a small one stays whole."""
    generator, is_held = np.random.default_rng(seed), np.zeros(len(targets), bool)
    for target in np.unique(targets):
        rows = generator.permutation(np.flatnonzero(targets == target))
        is_held[rows[: int(share * len(rows))]] = True
    return np.flatnonzero(~is_held), np.flatnonzero(is_held)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Leaves the caller's random state as it was."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


def descend(optimisers: Iterable[torch.optim.Optimizer], loss: Tensor, epoch: int) -> float:
    value = require_finite(loss.item(), epoch)
    loss.backward()
    for optimiser in optimisers:
        optimiser.step()
        optimiser.zero_grad()
    return value


def require_finite(loss: float, epoch: int) -> float:
    if not isfinite(loss):
        raise InputError(f"The loss became {loss} in epoch {epoch + 1}. Lower the learning rate.")
    return loss


def measure(loss: float, scores: Tensor, targets: Tensor, epoch: int) -> Epoch:
    if not len(targets):
        return Epoch(loss, None, None)
    accuracy = (scores.argmax(dim=1) == targets).double().mean().item()
    return Epoch(loss, require_finite(cross_entropy(scores, targets).item(), epoch), accuracy)


def fit_graph(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    targets: Indices,
    rows: tuple[Indices, Indices],
    epochs: int,
    patience: int,
    offsets: Tensor | float = 0.0,
) -> list[Epoch]:
    """Train on a whole graph until the validation loss exceeds its mean over the `patience` epochs before.

    `network()` scores every row of `targets`. `rows` are those to train and to validate on. `offsets` are added to
    each class's scores in training alone. The network is left in evaluation mode.
    """
    (training, validation), answers = rows, torch.from_numpy(targets)
    history: list[Epoch] = []
    for epoch in range(epochs):
        loss = descend([optimiser], cross_entropy(network.train()()[training] + offsets, answers[training]), epoch)
        with torch.no_grad():
            scores = network.eval()()[validation] if len(validation) else torch.empty(0)
        history.append(measure(loss, scores, answers[validation], epoch))
        *earlier, last = (one.validation_loss or 0.0 for one in history[-patience - 1 :])
        if len(earlier) == patience and last > np.mean(earlier):
            break
    with torch.no_grad():
        require_finite(network.eval()().sum().item(), len(history) - 1)
    return history


def sharpness(scores: Tensor, targets: Indices) -> float:
    """The factor on validation scores that makes their probabilities likeliest. A few rows move it little from 1."""

    def cost(log_factor: float) -> float:
        scaled = scores * np.exp(log_factor)
        return cross_entropy(scaled, torch.from_numpy(targets), reduction="sum").item() + 2 * log_factor**2

    return float(np.exp(minimize_scalar(cost, bounds=(-3, 3), method="bounded").x))
