"""SpellGCN's graph network, which turns character embeddings into the classifier's weights."""

from collections.abc import Sequence

import torch
from scipy import sparse
from torch import Tensor, nn

from spellgcn.gcn.layer import GraphConvolution, Propagation
from spellgcn.storage.network import NetworkConfig


class GraphRefiner(nn.Module):
    """Refine H⁰, [n_nodes, width] -> [n_nodes, width] (Cheng et al. 2020). For layer l and graph k:

        F_k = dropout(Â_k (H^l W_k^l + b_k^l))
        C^l = Σ_k softmax_k(F_k · w / β) F_k
        H^(l+1) = C^l + Σ_(i≤l) H^i

    As published, each W starts as the identity. With a rank, F_k goes through that many dimensions and starts at zero,
    so a network of one layer starts as pretrained BERT.
    """

    def __init__(
        self, adjacencies: Sequence[sparse.sparray], width: int, config: NetworkConfig, dropout: float
    ) -> None:
        super().__init__()
        self.temperature = config.temperature
        self.propagations = nn.ModuleList(Propagation(adjacency) for adjacency in adjacencies)
        self.layers = nn.ModuleList(
            nn.ModuleList(_Branch(width, config.graph_rank) for _ in adjacencies) for _ in range(config.graph_layers)
        )
        self.attention = nn.Parameter(nn.init.xavier_uniform_(torch.empty(width, 1)))
        self.dropout = nn.Dropout(dropout)

    def forward(self, embeddings: Tensor) -> Tensor:
        states = [embeddings]
        for layer in self.layers:
            branches = zip(layer.children(), self.propagations, strict=True)
            views = [self.dropout(branch(states[-1], propagate)) for branch, propagate in branches]
            scores = torch.stack([view @ self.attention for view in views]) / self.temperature  # [n_graphs, n_nodes, 1]
            combined = [share * view for share, view in zip(scores.softmax(dim=0), views, strict=True)]
            states.append(sum([*combined[1:], *states], combined[0]))
        return states[-1]


class _Branch(nn.Module):
    """One layer's convolution over one graph."""

    def __init__(self, width: int, rank: int | None) -> None:
        super().__init__()
        self.convolution = GraphConvolution(width, rank or width)
        self.expansion = nn.Parameter(torch.zeros(rank, width)) if rank else None
        if not rank:
            nn.init.eye_(self.convolution.weight)

    def forward(self, features: Tensor, propagate: Propagation) -> Tensor:
        convolved = self.convolution(features, propagate)
        return convolved if self.expansion is None else convolved @ self.expansion
