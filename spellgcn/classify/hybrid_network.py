"""The hybrid network: graph convolutions beside a Bi-LSTM and CNNs, with top-k pooling between."""

from collections.abc import Collection

import torch
from torch import Tensor, nn

from spellgcn.gcn.layer import GraphConvolution, Propagation
from spellgcn.gcn.pooling import Graphs, TopKPooling

BLOCKS = ("gcn", "lstm", "cnn", "pooling", "second")
KERNELS = (2, 3, 4)


class HybridNetwork(nn.Module):
    """GCN ‖ Bi-LSTM, then GCN ‖ CNN, then pooling, then GCN ‖ CNN. A dense layer reads the maxima of all three.

    `blocks` are those of `BLOCKS` that are on. A layer with neither of its halves is left out.
    """

    def __init__(
        self, in_width: int, width: int, n_classes: int, blocks: Collection[str], k: int, dropout: float
    ) -> None:
        super().__init__()
        self.layers, self.dropout = nn.ModuleList(), nn.Dropout(dropout)
        self.pooling: TopKPooling | None = None
        read_width = 0
        for depth, sequential in enumerate(("lstm", "cnn", "cnn")[: 3 if "second" in blocks else 2]):
            if "gcn" not in blocks and sequential not in blocks:
                continue
            if depth == 2 and "pooling" in blocks:
                self.pooling = TopKPooling(in_width, k)
            layer = _Layer(in_width, width, "gcn" in blocks, sequential if sequential in blocks else None)
            self.layers.append(layer)
            in_width, read_width = layer.out_width, read_width + layer.out_width
        self.output = nn.Linear(read_width, n_classes)

    def forward(self, features: Tensor, graphs: Graphs) -> Tensor:
        """[n_nodes, in_width] -> [n_graphs, n_classes]. Every graph needs a node."""
        propagate, maxima = Propagation(graphs.adjacency), []
        for layer in self.layers:
            if self.pooling is not None and layer is self.layers[-1]:
                features, graphs = self.pooling(features, graphs)
                propagate = Propagation(graphs.adjacency)
            features = layer(features, graphs, propagate)
            nodes, starts = torch.arange(len(features)), torch.from_numpy(graphs.starts())
            maxima.append(nn.functional.embedding_bag(nodes, features, starts, mode="max"))
        return self.output(self.dropout(torch.cat(maxima, dim=1)))


class _Layer(nn.Module):
    def __init__(self, in_width: int, width: int, has_gcn: bool, sequential: str | None) -> None:
        super().__init__()
        self.gcn = GraphConvolution(in_width, width) if has_gcn else None
        self.sequential = {"lstm": _BiLSTM, "cnn": _CNN}[sequential](in_width, width) if sequential else None
        self.out_width = width * (has_gcn + bool(sequential))

    def forward(self, features: Tensor, graphs: Graphs, propagate: Propagation) -> Tensor:
        halves = [self.gcn(features, propagate).relu()] if self.gcn else []
        return torch.cat([*halves, self.sequential(features, graphs)] if self.sequential else halves, dim=1)


class _BiLSTM(nn.Module):
    """Each direction reads a row of its own, in which the padding comes last."""

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.directions = nn.ModuleList(nn.LSTM(in_width, half) for half in (width // 2, width - width // 2))

    def forward(self, features: Tensor, graphs: Graphs) -> Tensor:
        owners, positions = graphs.owners(), graphs.positions()
        length, count = graphs.sizes.max(), len(graphs.sizes)
        states = []
        for lstm, steps in zip(self.directions, (positions, graphs.sizes[owners] - 1 - positions), strict=True):
            places = torch.from_numpy(steps * count + owners)
            padded = features.new_zeros(length * count, features.shape[1]).index_copy(0, places, features)
            states.append(lstm(padded.view(length, count, -1))[0].flatten(0, 1).index_select(0, places))
        return torch.cat(states, dim=1)


class _CNN(nn.Module):
    """The graphs lie in one row, with gaps of zeros that no kernel spans."""

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        widths = [(width + index) // len(KERNELS) for index in range(len(KERNELS))]
        self.kernels = nn.ModuleList(nn.Conv1d(in_width, one, size) for one, size in zip(widths, KERNELS, strict=True))

    def forward(self, features: Tensor, graphs: Graphs) -> Tensor:
        gap = max(KERNELS) - 1
        places = torch.arange(len(features)) + gap * torch.from_numpy(graphs.owners() + 1)
        row = features.new_zeros(int(places[-1]) + gap + 1, features.shape[1]).index_copy(0, places, features).T
        outputs = (
            kernel(row).T.index_select(0, places - (size - 1) // 2)
            for kernel, size in zip(self.kernels, KERNELS, strict=True)
        )
        return torch.cat(list(outputs), dim=1).relu()
