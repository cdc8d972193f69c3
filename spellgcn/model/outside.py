"""Embeddings for the characters that the encoder lacks."""

import torch
from torch import Tensor, nn

from spellgcn.confusion.outside import neighbour_means
from spellgcn.gcn.layer import SparseMatrix
from spellgcn.storage.folder import Blueprint


class OutsideRows(nn.Module):
    """Compute Σ_k N_k E diag(w_k) + b: [n_encoder_rows, width] -> [n_outside, width].

    This is a graph convolution from the encoder's characters to the others. N_k averages over the neighbours in graph
    k. No character has an embedding of its own, so those that training never met get as good a row as the rest.
    """

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__()
        graphs, width = blueprint.graphs, blueprint.architecture["hidden_size"]
        self.means = nn.ModuleList(
            SparseMatrix(neighbour_means(graph, blueprint.encoder_tokens, blueprint.outside)) for graph in graphs
        )
        self.scales = nn.Parameter(torch.full((len(graphs), width), 1 / len(graphs)))
        self.bias = nn.Parameter(torch.zeros(width))
        self.output_bias = nn.Parameter(torch.zeros(1))
        """Stands for the masked-LM head's bias of each of these characters."""

    def forward(self, embeddings: Tensor) -> Tensor:
        return sum((mean(embeddings) * scale for mean, scale in zip(self.means, self.scales, strict=True)), self.bias)
