"""Adapters in 8 bits, which halves a model folder."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellgcn.storage.encoder import Weights

_SCALE = ".scale"
_HIGHEST = 127


def packed(tensors: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Each adapter matrix becomes integers, with a scale for each of its ranks. Other tensors stay as they are."""
    result = dict(tensors)
    for name, tensor in tensors.items():
        if ".lora_" in name and tensor.dtype != np.int8 and not name.endswith(_SCALE):
            matrix = tensor.astype(np.float32)
            scale = np.abs(matrix).max(axis=1 if ".lora_A" in name else 0, keepdims=True).clip(min=1e-12) / _HIGHEST
            result |= {name: np.rint(matrix / scale).astype(np.int8), name + _SCALE: scale}
    return result


def unpacked(weights: Weights) -> Weights:
    return {
        name: tensor * weights[name + _SCALE] if name + _SCALE in weights else tensor
        for name, tensor in weights.items()
        if not name.endswith(_SCALE)
    }
