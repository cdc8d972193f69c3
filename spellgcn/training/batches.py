"""The run's batches. Each follows from the seed and its step alone, so a resumed run repeats an unbroken one."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from spellgcn.corpora.pairs import Pair
from spellgcn.text.vocabulary import Vocabulary
from spellgcn.training.corruption import Corruptor
from spellgcn.training.data import TrainingData
from spellgcn.training.recipe import Recipe

MASKED_WEIGHT = 0.3
"""Guessing a masked character costs far more loss than fixing a typo, and would otherwise drown it."""
PASS_TOKENS = 150
"""On a CPU, one more pass through the network costs about as much as this many tokens."""


class Step(NamedTuple):
    pairs: list[Pair]
    corruption_rate: float
    homophone_rate: float = 0.0


class Batch(NamedTuple):
    ids: Tensor
    """[batch, length]"""
    labels: Tensor
    """The right token at each position."""
    weights: Tensor
    """Each position's share in the loss, 0 where there is nothing to learn."""


def plan_steps(data: TrainingData, recipe: Recipe) -> list[Step]:
    """Synthetic errors in prose first, real errors last."""
    rng = random.Random(recipe.seed)
    steps = []
    for pairs, epochs, rates in (
        (data.prose, recipe.prose_epochs, (recipe.corruption_rate, recipe.homophone_rate)),
        (data.pairs, recipe.epochs, (recipe.pair_corruption_rate, 0.0)),
    ):
        while epochs > 0 and pairs:
            groups = _epoch(pairs, recipe, rng)
            steps += [Step(group, *rates) for group in groups[: max(round(epochs * len(groups)), 1)]]
            epochs -= 1
    return steps


def make_batch(step: Step, recipe: Recipe, vocabulary: Vocabulary, corruptor: Corruptor, rng: random.Random) -> Batch:
    rows = []
    for given in step.pairs:
        pair = corruptor.rename(given, recipe.name_rate, rng)
        clean = rng.random() < recipe.clean_share
        source = pair.target if clean else corruptor.corrupt(pair, step.corruption_rate, rng, step.homophone_rate)
        row = [(vocabulary.first, vocabulary.first, 0.0)]
        for token, offset in zip(*vocabulary.encode(source), strict=True):
            typed, right = source[offset], pair.target[offset]
            label = vocabulary.ids.get(right, vocabulary.unknown)
            editable = typed in vocabulary.han_index and right in vocabulary.han_index
            if editable and typed == right and rng.random() < recipe.mask_rate:
                row.append((vocabulary.mask, label, MASKED_WEIGHT))
            else:
                # The published network learns every position. A folded one learns only those that it may edit.
                row.append((token, label, float(editable or not vocabulary.fold)))
        rows.append([*row, (vocabulary.last, vocabulary.last, 0.0)])
    return Batch(*(_pad(rows, column, filler) for column, filler in enumerate((vocabulary.pad, vocabulary.pad, 0.0))))


def split_batch(batch: Batch, pad: int, process: int, n_processes: int, *, trim: bool) -> Iterator[Batch]:
    """One process's rows of `batch`. With `trim`, they come in groups of like length, to save work on padding."""
    lengths, rows = (batch.ids != pad).sum(dim=1).sort(descending=True, stable=True)
    lengths, rows = lengths[process::n_processes], rows[process::n_processes]
    while len(rows):
        savings = (lengths[0] - lengths) * torch.arange(len(rows), 0, -1, device=rows.device)
        cut = int(savings.argmax()) if trim and savings.max() > PASS_TOKENS else len(rows)
        yield Batch(*(tensor[rows[:cut], : int(lengths[0])] for tensor in batch))
        lengths, rows = lengths[cut:], rows[cut:]


def _pad(rows: Sequence[Sequence[tuple[int, int, float]]], column: int, filler: float) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([[cell[column] for cell in row] + [filler] * (length - len(row)) for row in rows])


def _epoch(pairs: list[Pair], recipe: Recipe, rng: random.Random) -> list[list[Pair]]:
    shuffled = rng.sample(pairs, len(pairs))
    if recipe.batch_tokens is None:
        return [shuffled[start : start + recipe.batch_size] for start in range(0, len(pairs), recipe.batch_size)]
    groups: list[list[Pair]] = [[]]
    for pair in sorted(shuffled, key=lambda pair: len(pair.source)):
        if groups[-1] and (len(groups[-1]) + 1) * (len(pair.source) + 2) > recipe.batch_tokens:
            groups.append([])
        groups[-1].append(pair)
    return rng.sample(groups, len(groups))
