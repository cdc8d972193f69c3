"""The network itself as an engine: for a GPU, during training, and as the reference for the int8 engine."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace

import torch

from spellgcn.engine.batching import QueryBatch, batches
from spellgcn.engine.interface import Answer, Query
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint, merge_adapters
from spellgcn.text.origins import ORIGINS, Origin


class TorchEngine:
    def __init__(self, model: SpellGCN, *, half: bool = False) -> None:
        """Run `model` as it is now, on its own device."""
        self._model, self._half = model, half
        with torch.no_grad():
            self._tables = model.tables()

    @classmethod
    def load(cls, blueprint: Blueprint, weights: Weights, device: str | torch.device) -> "TorchEngine":
        """It computes in half precision on CUDA, and in float32 elsewhere."""
        half = torch.device(device).type == "cuda"
        merged = replace(blueprint, network=replace(blueprint.network, adapter_rank=None))
        model = SpellGCN(merged).eval()
        if missing := model.load_weights(merge_adapters(weights)):
            raise SpellGCNError(tr("The model lacks the weight {name}. Copy its folder again.", name=min(missing)))
        for layer in model.to(device).bert.modules():
            if half and isinstance(layer, torch.nn.Linear):
                layer.half()
        return cls(model, half=half)

    def read(self, queries: Sequence[Query], origin: Origin) -> Iterator[tuple[int, Answer]]:
        n_tokens = 8192 if self._tables.classifier.is_cuda else 512
        for batch in batches(queries, self._model.blueprint.vocabulary, n_tokens):
            yield from self._run(batch, origin)

    @torch.inference_mode()
    def _run(self, batch: QueryBatch, origin: Origin) -> Iterator[tuple[int, Answer]]:
        device, length = self._tables.classifier.device, batch.filled.sum(axis=1).max()
        ids, filled, wanted, least = (torch.from_numpy(array[:, :length]).to(device) for array in batch[1:])
        origins = torch.full((len(ids),), ORIGINS.index(origin), device=device)
        with torch.autocast(device.type, torch.float16) if self._half else nullcontext():
            output = self._model(ids, wanted, origins, self._tables, least.lt)
        outputs = {"scores": output.scores[:, self._model.han_columns]}
        if output.slips is not None:
            outputs["slips"] = output.slips[filled]
        if output.doubts is not None:
            outputs |= {"doubts": output.doubts[filled], "kept": output.kept[filled]}
        return batch.answers({name: value.cpu().numpy() for name, value in outputs.items()})


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:  # torch asserts when it was built without CUDA.
        reason = str(error).splitlines()[0]
        raise SpellGCNError(
            tr("The device {device!r} can't be used ({reason}). Use 'cpu'.", device=device, reason=reason)
        ) from error
