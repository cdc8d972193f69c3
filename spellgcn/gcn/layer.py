"""The sparse graph convolution."""

import warnings
from typing import Any

import torch
from scipy import sparse
from torch import Tensor, nn

from spellgcn.gcn.propagation import Rule, propagation_matrix


class Propagation(nn.Module):
    """Multiply by a graph's fixed propagation matrix P: [n_nodes, width] -> [n_nodes, width]."""

    matrix: Tensor
    transposed: Tensor

    def __init__(self, adjacency: sparse.sparray, rule: Rule = "renormalised") -> None:
        super().__init__()
        matrix = propagation_matrix(adjacency, rule)
        self.register_buffer("matrix", _to_torch(matrix), persistent=False)
        self.register_buffer("transposed", _to_torch(sparse.csr_array(matrix.T)), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        # Sparse products have no half-precision kernels.
        with torch.autocast(features.device.type, enabled=False):
            return _SparseProduct.apply(self.matrix, self.transposed, features.float())


class GraphConvolution(nn.Module):
    """Compute P(HW + b): [n_nodes, in_width] -> [n_nodes, out_width].

    The bias goes in before propagation, as in SpellGCN. The activation is the caller's.
    """

    def __init__(self, in_width: int, out_width: int, *, bias: bool = True) -> None:
        super().__init__()
        self.weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(in_width, out_width)))
        self.bias = nn.Parameter(torch.zeros(out_width)) if bias else None

    def forward(self, features: Tensor | None, propagate: Propagation) -> Tensor:
        """`features` may be sparse, or None for one-hot features, which makes W a lookup table."""
        projected = self.weight if features is None else features @ self.weight
        return propagate(projected if self.bias is None else projected + self.bias)


class _SparseProduct(torch.autograd.Function):
    """P·H with Pᵀ at hand. Autograd alone would transpose and sort P again in every backward pass."""

    @staticmethod
    def forward(context: Any, matrix: Tensor, transposed: Tensor, features: Tensor) -> Tensor:
        context.transposed = transposed
        return matrix @ features

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, context.transposed @ gradients[0]


def _to_torch(matrix: sparse.csr_array) -> Tensor:
    matrix.sum_duplicates()
    starts, columns, values = (torch.from_numpy(part) for part in (matrix.indptr, matrix.indices, matrix.data))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        return torch.sparse_csr_tensor(starts, columns, values, size=matrix.shape, check_invariants=True)
