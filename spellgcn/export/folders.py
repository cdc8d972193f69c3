"""Export a model as a `transformers` folder, or as an ONNX graph. `docs/exporting.md` says what they leave out."""

import logging
import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
from transformers import BertConfig, BertForMaskedLM, BertTokenizer

from spellgcn.engine.embeddings import input_embeddings, output_bias, output_embeddings
from spellgcn.errors import SpellGCNError
from spellgcn.export import modeling_spellgcn
from spellgcn.export.modeling_spellgcn import SpellGCNConfig, SpellGCNForMaskedLM
from spellgcn.storage.encoder import EMBEDDINGS
from spellgcn.storage.folder import ModelFolder, merge_adapters

Format = Literal["transformers", "onnx"]


def export(model: ModelFolder, output: Path, kind: Format) -> None:
    """Write the new folder `output`, which appears only when it is whole."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise SpellGCNError(f"{output} already exists. Name a new or empty folder.")
    network = _masked_lm(model)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch) / "export"
        BertTokenizer(vocab=dict(model.blueprint.vocabulary.ids)).save_pretrained(folder)
        if kind == "onnx":
            _write_onnx(network, folder / "model.onnx")
        else:
            _write_transformers(network, folder)
        if output.exists():
            output.rmdir()
        folder.rename(output)


def _masked_lm(model: ModelFolder) -> BertForMaskedLM:
    """Adapters are merged, and the graph network's result is the decoder's matrix."""
    blueprint, weights = model.blueprint, merge_adapters(model.all_weights())
    vocabulary = blueprint.vocabulary
    state = {name: value for name, value in weights.items() if name.startswith(("bert.", "cls."))}
    state["cls.predictions.decoder.weight"] = output_embeddings(blueprint, weights)
    state["cls.predictions.decoder.bias"], state["cls.predictions.bias"] = [output_bias(blueprint, weights)] * 2
    state[EMBEDDINGS] = input_embeddings(blueprint, weights)
    settings: dict[str, Any] = blueprint.architecture | {"tie_word_embeddings": False, "pad_token_id": vocabulary.pad}
    settings["vocab_size"] = len(vocabulary.tokens)
    tensors = {name: torch.from_numpy(value) for name, value in state.items()}
    if blueprint.network.relation_bias:
        for part in ("weight", "bias"):
            name = f"cls.predictions.decoder.{part}"
            tensors[name] = torch.cat([tensors[name], torch.from_numpy(weights[f"gate.{part}"])])
        relations = blueprint.relations
        settings |= {"n_relation_classes": relations.n_classes, "n_relation_rows": 1 + len(vocabulary.han)}
        tensors["relation_row"] = torch.tensor([1 + vocabulary.han_index.get(token, -1) for token in vocabulary.tokens])
        table = relations.classes.astype(np.int16).toarray()
        tensors["relation_classes"] = torch.from_numpy(np.pad(table, (1, 0)))
        network: BertForMaskedLM = SpellGCNForMaskedLM(SpellGCNConfig(**settings))
    else:
        network = BertForMaskedLM(BertConfig(**settings))
    network.load_state_dict(tensors)
    return network.eval()


def _write_transformers(network: BertForMaskedLM, folder: Path) -> None:
    if isinstance(network, SpellGCNForMaskedLM):
        network.config.auto_map = {
            "AutoConfig": "modeling_spellgcn.SpellGCNConfig",
            "AutoModelForMaskedLM": "modeling_spellgcn.SpellGCNForMaskedLM",
        }
        shutil.copy(modeling_spellgcn.__file__, folder)
    network.save_pretrained(folder)


def _write_onnx(network: BertForMaskedLM, path: Path) -> None:
    axes = {0: "batch", 1: "length"}
    ids = torch.ones(2, 5, dtype=torch.long)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # It lists the torchvision operators that it lacks.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            kwargs={"input_ids": ids, "attention_mask": ids.clone()},
            f=path,
            output_names=["logits"],
            dynamic_shapes={"input_ids": axes, "attention_mask": axes},
            dynamo=True,
            external_data=False,
            verbose=False,
        )
