"""The network itself as an engine: for a GPU, and as the reference for the int8 engine."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from spellgcn.engine.interface import Scored
from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint, merge_adapters


class TorchEngine:
    """Computes in half precision on CUDA, and in float32 elsewhere. It runs every layer, whatever the cutoffs."""

    def __init__(self, blueprint: Blueprint, weights: Weights, device: str | torch.device) -> None:
        self._model = SpellGCN(replace(blueprint, network=replace(blueprint.network, adapter_rank=None))).eval()
        if missing := self._model.load_weights(merge_adapters(weights)):
            raise SpellGCNError(f"The model lacks the weight {min(missing)}. Copy its folder again.")
        self._model.to(device)
        with torch.no_grad():
            self._classifier = self._model.classifier()
        self._half = self._classifier.is_cuda
        self.batch_tokens = 8192 if self._half else 512
        for layer in self._model.bert.modules():
            if self._half and isinstance(layer, torch.nn.Linear):
                layer.half()

    @torch.inference_mode()
    def score(self, ids: NDArray[np.int64], wanted: NDArray[np.bool_], cutoffs: Sequence[float] = ()) -> Scored:
        device = self._classifier.device
        with torch.autocast(device.type, torch.float16) if self._half else nullcontext():
            scores = self._model(*(torch.from_numpy(array).to(device) for array in (ids, wanted)), self._classifier)
        return Scored(np.flatnonzero(wanted), scores[:, self._model.han_columns].cpu().numpy())


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:  # torch asserts when it was built without CUDA.
        reason = str(error).splitlines()[0]
        raise SpellGCNError(f"The device {device!r} can't be used ({reason}). Use 'cpu'.") from error
