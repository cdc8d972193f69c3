"""The network itself as an engine: for a GPU, and as the reference for the int8 engine."""

from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint, merge_adapters


class TorchEngine:
    def __init__(self, blueprint: Blueprint, weights: Weights, device: str | torch.device) -> None:
        self._model = SpellGCN(replace(blueprint, network=replace(blueprint.network, adapter_rank=None))).eval()
        if missing := self._model.load_weights(merge_adapters(weights)):
            raise SpellGCNError(f"The model lacks the weight {min(missing)}. Copy its folder again.")
        with torch.no_grad():
            self._classifier = self._model.to(device).classifier()

    @torch.inference_mode()
    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_]) -> NDArray[np.float32]:
        inputs = (torch.from_numpy(array).to(self._classifier.device) for array in (ids, wanted))
        return self._model(*inputs, self._classifier)[:, self._model.han_columns].cpu().numpy()


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:  # torch asserts when it was built without CUDA.
        reason = str(error).splitlines()[0]
        raise SpellGCNError(f"The device {device!r} can't be used ({reason}). Use 'cpu'.") from error
