"""The loss of one step."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from spellgcn.model.network import SpellGCN
from spellgcn.training.batches import Batch


class Objective(nn.Module):
    """The cross-entropy of the right characters, plus that of the slips. One call covers a step, as DDP requires."""

    def __init__(self, model: SpellGCN, doubted_particle_weight: float) -> None:
        super().__init__()
        self.model, self._doubted_weight = model, doubted_particle_weight
        ids = model.blueprint.vocabulary.ids
        self._particles = [int(model.column_of[ids[char]]) for char in "的地得" if char in ids]

    def forward(self, batches: Sequence[Batch]) -> Tensor:
        """The loss of the characters, and that of the slips: [2]."""
        model, tables = self.model, self.model.tables()
        losses = []
        for ids, labels, weights, slips, slip_weights, origins in batches:
            columns = model.column_of[labels]
            wanted = (weights > 0) & (columns >= 0)
            output = model(ids, wanted, origins, tables)
            shares = weights[wanted] * self._trust(output.scores.detach(), columns[wanted], (ids == labels)[wanted])
            of_characters = (cross_entropy(output.scores, columns[wanted], reduction="none") * shares).sum()
            of_slips = torch.zeros_like(of_characters)
            if output.slips is not None:
                of_slips = (cross_entropy(output.slips.transpose(1, 2), slips, reduction="none") * slip_weights).sum()
            losses.append(torch.stack([of_characters, of_slips]))
        return torch.stack(losses).sum(dim=0)

    def _trust(self, scores: Tensor, columns: Tensor, is_unchanged: Tensor) -> Tensor | float:
        """People write 的 for 地 and 得 so freely that their text would teach the network to leave it."""
        if len(self._particles) < 3:
            return 1.0
        is_doubted = is_unchanged & (columns == self._particles[0]) & (scores[:, self._particles].argmax(dim=1) > 0)
        return torch.where(is_doubted, self._doubted_weight, 1.0)
