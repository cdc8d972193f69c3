"""Products with a frozen matrix in 8-bit integers. On an x86 CPU they take half the time of float32."""

import torch
from torch import Tensor

_ROW_LEVELS = 63
"""AVX2 adds two products in 16 bits, so one side may use only 7."""
_MATRIX_LEVELS = 127
_TINY = 1e-30


class Int8Matrix:
    """Computes `rows @ matrix`. Each row and each column of the result has its own scale."""

    def __init__(self, matrix: Tensor) -> None:
        self._scales = matrix.abs().amax(dim=0).add_(_TINY) / _MATRIX_LEVELS
        self._zeros = torch.zeros_like(self._scales, dtype=torch.long)
        levels = (matrix / self._scales).round().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(levels.T.contiguous(), None)

    def __call__(self, rows: Tensor) -> Tensor:
        if not len(rows):
            return rows.new_zeros(0, len(self._scales))
        steps = rows.abs().amax(dim=1, keepdim=True).add_(_TINY) / _ROW_LEVELS
        levels = torch.addcdiv(torch.tensor(_ROW_LEVELS + 0.5), rows, steps).to(torch.uint8)
        operands = levels, 1.0, _ROW_LEVELS, self._packed, self._scales, self._zeros
        return torch.ops.onednn.qlinear_pointwise(*operands, None, 1.0, 0, torch.float32, "none", [], "").mul_(steps)
