"""Find a pretrained BERT encoder, on the Hugging Face Hub or in a folder, and read it into arrays."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellgcn.atomic import read_json
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.han import is_han
from spellgcn.text.vocabulary import SPECIAL_TOKENS

Weights = dict[str, NDArray[np.float32]]

EMBEDDINGS = "bert.embeddings.word_embeddings.weight"
ARCHITECTURE = {
    "vocab_size": None,
    "hidden_size": None,
    "num_hidden_layers": None,
    "num_attention_heads": None,
    "intermediate_size": None,
    "max_position_embeddings": 512,
    "type_vocab_size": 2,
    "layer_norm_eps": 1e-12,
    "hidden_act": "gelu",
}
"""The settings that define a BERT, with their defaults."""
ACTIVATIONS = ("gelu", "gelu_new", "gelu_pytorch_tanh", "relu")

_IN_USE = ("bert.embeddings.", "bert.encoder.", "cls.predictions.transform.", "cls.predictions.bias")


@dataclass(frozen=True)
class Base:
    """The encoder that a model was trained on top of."""

    name: str
    """A Hub name, or the absolute path of a folder."""
    revision: str | None
    """The Hub commit."""
    digest: str
    """Tells these weights from any others, wherever they are kept."""


@dataclass(frozen=True)
class Encoder:
    base: Base
    architecture: dict[str, Any]
    tokens: list[str]
    weights: Weights


def load_encoder(name: str, revision: str | None = None) -> Encoder:
    """Read the encoder in the folder `name`, or else download the one of that name."""
    if Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        name, revision = str(folder), None
    else:
        from spellgcn.storage.hub import encoder_folder

        folder = encoder_folder(name, revision)
        revision = folder.name
    architecture = _read_architecture(folder)
    weights = _read_weights(folder, name)
    return Encoder(Base(name, revision, _digest(weights)), architecture, _read_tokens(folder), weights)


def load_base_weights(base: Base, folder: str | os.PathLike[str] | None = None) -> Weights:
    """The weights that `base` describes, from `folder` or `$SPELLGCN_ENCODER` if the user keeps a copy."""
    folder = folder or os.environ.get("SPELLGCN_ENCODER")
    if folder and not Path(folder).expanduser().is_dir():
        raise SpellGCNError(
            tr(
                "The encoder folder {folder} does not exist. Name a folder that holds {name}.",
                folder=folder,
                name=base.name,
            )
        )
    encoder = load_encoder(str(folder or base.name), base.revision)
    if encoder.base.digest != base.digest:
        wanted = tr("{name} at {revision}", name=base.name, revision=base.revision) if base.revision else base.name
        raise SpellGCNError(
            tr(
                "{name} holds other weights than those that this model was trained on. "
                "Set SPELLGCN_ENCODER to a copy of {wanted}.",
                name=encoder.base.name,
                wanted=wanted,
            )
        )
    return encoder.weights


def read_tensors(path: Path) -> Weights:
    import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16, in which some encoders are saved.
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, "np") as file:
            return {name: file.get_tensor(name).astype(np.float32, copy=False) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise SpellGCNError(
            tr("{path} can't be read ({error}). Copy or download it again.", path=path, error=error)
        ) from error


def _read_architecture(folder: Path) -> dict[str, Any]:
    path = folder / "config.json"
    config = read_json(path)
    architecture = {key: config.get(key, default) for key, default in ARCHITECTURE.items()}
    if (
        config.get("model_type", "bert") != "bert"
        or config.get("position_embedding_type", "absolute") != "absolute"
        or architecture["hidden_act"] not in ACTIVATIONS
        or None in architecture.values()
    ):
        raise SpellGCNError(
            tr("{path} does not describe a standard BERT. Use one like google-bert/bert-base-chinese.", path=path)
        )
    return architecture


def _read_tokens(folder: Path) -> list[str]:
    if (folder / "vocab.txt").exists():
        # The Chinese vocabulary holds U+2028, which `splitlines` would take for a line end.
        tokens = (folder / "vocab.txt").read_text(encoding="utf-8").removesuffix("\n").split("\n")
    elif (folder / "tokenizer.json").exists():
        ids = read_json(folder / "tokenizer.json")["model"]["vocab"]
        by_id = {index: token for token, index in ids.items()}
        tokens = [by_id.get(index, "") for index in range(max(by_id) + 1)]
    else:
        raise SpellGCNError(
            tr("{folder} holds no vocab.txt or tokenizer.json. Save the encoder's tokenizer there too.", folder=folder)
        )
    if not set(tokens) >= set(SPECIAL_TOKENS) or not any(map(is_han, tokens)):
        raise SpellGCNError(
            tr(
                "{folder}: the vocabulary must hold Han characters and {names}.",
                folder=folder,
                names=", ".join(SPECIAL_TOKENS),
            )
        )
    return tokens


def _read_weights(folder: Path, name: str) -> Weights:
    weights = {}
    for path in sorted(folder.glob("model*.safetensors")):
        for stored, tensor in read_tensors(path).items():
            key = stored.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
            key = key if key.startswith(("bert.", "cls.")) else f"bert.{key}"
            if key.startswith(_IN_USE) and not key.endswith("_ids"):
                weights[key] = tensor
    if EMBEDDINGS not in weights:
        raise SpellGCNError(
            tr(
                "{name} has no BERT weights in model.safetensors, and pickled weights are never loaded. "
                "If you trust it, convert it with transformers: from_pretrained(NAME).save_pretrained(FOLDER).",
                name=name,
            )
        )
    return weights


def _digest(weights: Weights) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(np.ascontiguousarray(weights[name]).data)
    return digest.hexdigest()
