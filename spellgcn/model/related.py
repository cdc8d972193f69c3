"""The table of related characters, on the network's device."""

import numpy as np
import torch
from torch import Tensor, nn

from spellgcn.confusion.relations import RelationTable


class Related(nn.Module):
    """`RelationTable.related` for tensors. A GPU's batch has millions of such pairs, too many to list on the host."""

    starts: Tensor
    candidates: Tensor
    classes: Tensor

    def __init__(self, relations: RelationTable) -> None:
        super().__init__()
        table = relations.classes
        # An empty first row stands for -1, a token that is no character.
        parts = {"starts": np.pad(table.indptr, (1, 0)), "candidates": table.indices, "classes": table.data}
        for name, part in parts.items():
            self.register_buffer(name, torch.from_numpy(part), persistent=False)

    def forward(self, typed: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        ends = self.starts[typed + 2]
        counts = (ends - self.starts[typed + 1]).long()
        rows = torch.repeat_interleave(counts)
        places = torch.arange(len(rows), device=typed.device) + (ends - counts.cumsum(dim=0))[rows]
        return rows, self.candidates[places], self.classes[places]
