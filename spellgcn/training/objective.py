"""The loss of one step."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from spellgcn.model.network import SpellGCN, Tables
from spellgcn.text.slips import Slip
from spellgcn.training.batches import Batch

DOUBTED_SHARE = 0.07
"""Of a batch's tokens, those that the probe doubts most. They are the hard right ones that the last layers learn on."""
RANDOM_SHARE = 0.015
"""Errors are always kept. Without a few others, being kept against the probe's opinion would give them away."""
PROBE_WEIGHT = 0.5


class Objective(nn.Module):
    """The cross-entropies of the right characters, the slips and the probe. One call covers a step, as DDP requires."""

    def __init__(self, model: SpellGCN, doubted_particle_weight: float) -> None:
        super().__init__()
        self.model, self._doubted_weight = model, doubted_particle_weight
        ids = model.blueprint.vocabulary.ids
        self._particles = [int(model.column_of[ids[char]]) for char in "的地得" if char in ids]

    def forward(self, batches: Sequence[Batch], *, keeps_all: bool = True, n_frozen: int = 0) -> Tensor:
        """The three losses: [3]. Unless it `keeps_all`, the sparse layers read only errors and doubted tokens."""
        tables = self.model.tables()
        return torch.stack([self._losses(batch, tables, keeps_all, n_frozen) for batch in batches]).sum(dim=0)

    def _losses(self, batch: Batch, tables: Tables, keeps_all: bool, n_frozen: int) -> Tensor:
        ids, labels, weights, slips, slip_weights, origins, is_proofread = batch
        model, columns = self.model, self.model.column_of[labels]
        is_masked = ids == model.blueprint.vocabulary.mask
        is_wrong = ((ids != labels) & (weights > 0)) | (slips != Slip.NONE)
        pick = partial(_pick, needed=is_wrong | is_masked, is_known=slip_weights > 0)
        output = model(ids, (weights > 0) & (columns >= 0), origins, tables, None if keeps_all else pick, n_frozen)
        scored, trust = output.scored, torch.ones_like(weights)
        is_unchecked = (ids == labels) & ~is_proofread[:, None]
        trust[scored] = self._trust(output.scores.detach(), columns[scored], is_unchecked[scored])
        of_characters = (
            cross_entropy(output.scores, columns[scored], reduction="none") * (weights * trust)[scored]
        ).sum()
        of_slips = of_probe = torch.zeros_like(of_characters)
        if output.slips is not None:
            losses = cross_entropy(output.slips.transpose(1, 2), slips, reduction="none")
            of_slips = (losses * slip_weights * output.kept).sum()
        if output.doubts is not None:
            shares = PROBE_WEIGHT * slip_weights * trust * ~is_masked
            of_probe = binary_cross_entropy_with_logits(output.doubts, is_wrong.float(), shares, reduction="sum")
        return torch.stack([of_characters, of_slips, of_probe])

    def _trust(self, scores: Tensor, columns: Tensor, is_unchecked: Tensor) -> Tensor | float:
        """People write 的 for 地 and 得 so freely that their text would teach the network to leave it."""
        if len(self._particles) < 3:
            return 1.0
        is_doubted = is_unchecked & (columns == self._particles[0]) & (scores[:, self._particles].argmax(dim=1) > 0)
        return torch.where(is_doubted, self._doubted_weight, 1.0)


def _pick(doubts: Tensor, *, needed: Tensor, is_known: Tensor) -> Tensor:
    others = doubts.masked_fill(needed | ~is_known, -torch.inf)
    least = others.flatten().topk(int(DOUBTED_SHARE * others.numel()) + 1).values[-1]
    return needed | (others > least) | (torch.rand_like(doubts) < RANDOM_SHARE)
