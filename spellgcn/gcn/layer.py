"""The sparse graph convolution."""

from collections.abc import Callable
from typing import Any

import torch
from scipy import sparse
from torch import Tensor, nn

from spellgcn.gcn.propagation import Rule, propagation_matrix


class SparseMatrix(nn.Module):
    """Multiply by a fixed matrix: [n_columns, width] -> [n_rows, width]."""

    def __init__(self, matrix: sparse.sparray) -> None:
        super().__init__()
        self.rows, self.columns = _Rows(matrix), _Rows(matrix.T)

    def forward(self, features: Tensor) -> Tensor:
        with torch.autocast(features.device.type, enabled=False):
            return _SparseProduct.apply(self.rows, self.columns, features.float())


class Propagation(SparseMatrix):
    """Multiply by a graph's propagation matrix P: [n_nodes, width] -> [n_nodes, width]."""

    def __init__(self, adjacency: sparse.sparray, rule: Rule = "renormalised") -> None:
        super().__init__(propagation_matrix(adjacency, rule))


class GraphConvolution(nn.Module):
    """Compute P(HW + b): [n_nodes, in_width] -> [n_nodes, out_width].

    The bias goes in before propagation, as in SpellGCN. The activation is the caller's.
    """

    def __init__(self, in_width: int, out_width: int, *, bias: bool = True) -> None:
        super().__init__()
        self.weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(in_width, out_width)))
        self.bias = nn.Parameter(torch.zeros(out_width)) if bias else None

    def forward(self, features: Tensor | SparseMatrix | None, propagate: Callable[[Tensor], Tensor]) -> Tensor:
        """`features` are None if they are one-hot, which makes W a lookup table."""
        projected: Tensor = self.weight
        if features is not None:
            projected = features(self.weight) if isinstance(features, SparseMatrix) else features @ self.weight
        return propagate(projected if self.bias is None else projected + self.bias)


class _Rows(nn.Module):
    starts: Tensor
    columns: Tensor
    values: Tensor

    def __init__(self, matrix: sparse.sparray) -> None:
        super().__init__()
        rows = sparse.csr_array(matrix, dtype="float32")
        for name, part in (("starts", rows.indptr), ("columns", rows.indices), ("values", rows.data)):
            self.register_buffer(name, torch.from_numpy(part), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        # A weighted bag of rows is the same product. On a CPU it is six times as fast as torch's sparse kernel.
        return nn.functional.embedding_bag(
            self.columns,
            features.detach().contiguous(),
            self.starts,
            mode="sum",
            per_sample_weights=self.values,
            include_last_offset=True,
        )


class _SparseProduct(torch.autograd.Function):
    """P·H with Pᵀ at hand. Autograd alone would transpose and sort P again in every backward pass."""

    @staticmethod
    def forward(context: Any, matrix: _Rows, transposed: _Rows, features: Tensor) -> Tensor:
        context.transposed = transposed
        return matrix(features)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, context.transposed(gradients[0])
