"""The run's batches, as a data set that `DataLoader` workers read step by step."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from spellgcn.corpora.pairs import Pair
from spellgcn.storage.folder import Blueprint
from spellgcn.text.origins import ORIGINS
from spellgcn.training.data import TrainingData
from spellgcn.training.errors.corruptor import Corruptor
from spellgcn.training.examples import error_rates, make_example, shorten
from spellgcn.training.labels import Cell, label, mask
from spellgcn.training.plan import Step
from spellgcn.training.recipe import Recipe

CPU_PASS_TOKENS = 150
GPU_PASS_TOKENS = 10_000
"""One more pass through the network costs about as much as this many tokens. The GPU's is an estimate."""
MASKED_ROW_SHARE = 0.5
"""The other rows have no mask, like the text that the first pass of a correction reads."""


class Batch(NamedTuple):
    """The fields of `Cell`, each [batch, length], and then each row's origin and whether it is from a document."""

    ids: Tensor
    labels: Tensor
    weights: Tensor
    slips: Tensor
    slip_weights: Tensor
    origins: Tensor
    is_proofread: Tensor


@dataclass
class Batches(Dataset[list[Batch]]):
    """One process's rows of each step. A row follows from the seed and its place in the plan, whoever makes it."""

    steps: Sequence[Step]
    data: TrainingData
    corruptor: Corruptor
    blueprint: Blueprint
    recipe: Recipe
    process: int = 0
    n_processes: int = 1
    pass_tokens: int = CPU_PASS_TOKENS
    """A step's rows come in groups of like length, where that saves more tokens of padding than this."""

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, number: int) -> list[Batch]:
        """The weights make a mean over the whole step's characters, once the processes' losses are averaged."""
        step, vocabulary = self.steps[number], self.blueprint.vocabulary
        rows = [
            (self._cells(step[place], random.Random(f"{self.recipe.seed} {number} {place}")), step[place])
            for place in range(self.process, len(step), self.n_processes)
        ]
        first, last, pad = (Cell(token, token) for token in (vocabulary.first, vocabulary.last, vocabulary.pad))
        # A process with no row of its own must still take part in the step.
        rows = sorted(rows, key=lambda row: -len(row[0])) or [([], step[0])]
        scale = self.n_processes / step["length"].sum()
        batches = []
        for start, end in group_bounds([len(cells) for cells, _ in rows], self.pass_tokens):
            group, length = rows[start:end], len(rows[start][0])
            padded = chain.from_iterable([first, *cells, last, *[pad] * (length - len(cells))] for cells, _ in group)
            table = np.fromiter(chain.from_iterable(padded), np.float32).reshape(len(group), length + 2, -1)
            ids, labels, weights, slips, slip_weights = torch.from_numpy(table).unbind(dim=-1)
            origins = torch.tensor([int(row["origin"]) for _, row in group])
            is_proofread = torch.tensor([self.data.parts[row["part"]].kind == "documents" for _, row in group])
            batches.append(
                Batch(
                    ids.long(),
                    labels.long(),
                    weights * scale,
                    slips.long(),
                    slip_weights * scale,
                    origins,
                    is_proofread,
                )
            )
        return batches

    def _cells(self, row: np.void, rng: random.Random) -> list[Cell]:
        part, origin, recipe = self.data.parts[row["part"]], ORIGINS[row["origin"]], self.recipe
        pair, network = part[row["index"]], self.blueprint.network
        if row["length"] < len(pair.source):
            text = shorten(pair.source, int(row["length"]), origin, rng)
            pair = Pair(text, text)
        rates = error_rates(recipe, origin, is_dense=part.kind == "pairs")
        rates = rates if network.slip_head else rates._replace(slips=0.0)
        cells = label(make_example(pair, rates, origin, recipe, self.corruptor, rng), self.blueprint.vocabulary)
        if recipe.mask_rate and rng.random() < (share := max(MASKED_ROW_SHARE, recipe.mask_rate)):
            cells = mask(cells, recipe.mask_rate / share, self.blueprint.vocabulary, rng, empty=network.slip_head)
        return cells[: self.blueprint.architecture["max_position_embeddings"] - 2]


def group_bounds(lengths: Sequence[int], pass_tokens: int = CPU_PASS_TOKENS) -> Iterator[tuple[int, int]]:
    """Cut falling `lengths` wherever that saves more padding than another pass costs."""
    start = 0
    while start < len(lengths):
        savings = (lengths[start] - np.array(lengths[start:])) * np.arange(len(lengths) - start, 0, -1)
        end = start + int(savings.argmax()) if savings.max() > pass_tokens else len(lengths)
        yield start, end
        start = end
