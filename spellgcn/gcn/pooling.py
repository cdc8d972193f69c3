"""Top-k graph pooling (Gao, Chen and Ji 2019)."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn


class Graphs(NamedTuple):
    """Several graphs as one. Each one's nodes follow those of the one before, so there is no padding."""

    adjacency: sparse.csr_array
    sizes: NDArray[np.int64]

    def starts(self) -> NDArray[np.int64]:
        """Each graph's first node."""
        return np.cumsum(self.sizes) - self.sizes

    def owners(self) -> NDArray[np.int64]:
        """Each node's graph."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def positions(self) -> NDArray[np.int64]:
        """Each node's place in its graph."""
        return np.arange(self.sizes.sum()) - np.repeat(self.starts(), self.sizes)


class TopKPooling(nn.Module):
    """Score nodes by X·p, and keep the k best of each graph, in their order, each scaled by its score's sigmoid."""

    def __init__(self, width: int, k: int) -> None:
        super().__init__()
        self.k = k
        self.direction = nn.Parameter(torch.randn(width) / width**0.5)

    def forward(self, features: Tensor, graphs: Graphs) -> tuple[Tensor, Graphs]:
        """[n_nodes, width] -> [n_kept, width], and the subgraphs of those nodes."""
        scores = (features * self.direction).sum(dim=1)
        ranked = np.lexsort((-scores.detach().cpu().numpy(), graphs.owners()))
        kept = np.sort(ranked[graphs.positions() < self.k])
        pooled = Graphs(graphs.adjacency[kept][:, kept], np.minimum(graphs.sizes, self.k))
        return (features * scores.sigmoid()[:, None]).index_select(0, torch.from_numpy(kept)), pooled
