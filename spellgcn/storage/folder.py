"""The model folder: safetensors and JSON, with a format version. `docs/models.md` describes it."""

import hashlib
import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from spellgcn.atomic import read_json, write_json
from spellgcn.confusion.graph import Graph
from spellgcn.confusion.relations import RelationTable
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.storage import migration
from spellgcn.storage.encoder import Base, Weights, load_base_weights, read_tensors
from spellgcn.storage.network import NetworkConfig
from spellgcn.text.vocabulary import Vocabulary

FORMAT_VERSION = 3
SHIPPED = Path(__file__).parents[1] / "pretrained"

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
TOKENS = "vocabulary.json"
GRAPHS = "graphs.json"
RANKER = "ranker.json"
CARD = "README.md"


@dataclass(frozen=True)
class Blueprint:
    """All that it takes to build a network, short of its weights."""

    network: NetworkConfig
    architecture: dict[str, Any]
    base: Base
    tokens: list[str] = field(repr=False)
    graphs: list[Graph] = field(repr=False)
    outside: str = field(default="", repr=False)
    """The characters that the model reads and writes though the encoder has no rows for them."""

    @property
    def encoder_tokens(self) -> list[str]:
        """One for each row of the encoder's embeddings, some of which may be unused."""
        return [*self.tokens, *[""] * (self.architecture["vocab_size"] - len(self.tokens))]

    @property
    def slip_layers(self) -> tuple[int, int]:
        """The slip head reads the states after these many layers."""
        depth = self.architecture["num_hidden_layers"]
        return max(2 * depth // 3, 1), depth

    @property
    def dense_layers(self) -> int:
        """How many layers read every token. The probe, if there is one, reads their result."""
        return max(self.architecture["num_hidden_layers"] - self.network.sparse_layers, 1)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The ids of the outside characters follow the encoder's rows."""
        return Vocabulary([*self.encoder_tokens, *self.outside], fold=self.network.fold)

    @cached_property
    def relations(self) -> RelationTable:
        return RelationTable(self.graphs, self.vocabulary.han)


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    blueprint: Blueprint
    needs_base: bool
    """Whether the folder holds only what was learned on top of the base encoder."""
    threshold: float
    ranker: dict[str, Any] | None = field(repr=False)
    training: dict[str, Any] = field(repr=False)
    """How the model was made. For people; nothing depends on it."""

    @classmethod
    def open(cls, path: str | os.PathLike[str] | None = None) -> "ModelFolder":
        """Open the folder at `path`, or the shipped model."""
        folder = SHIPPED if path is None else Path(path).expanduser()
        if not (folder / CONFIG).is_file():
            raise SpellGCNError(
                tr(
                    "{folder} is not a finished model folder: it has no {config}. "
                    "Name the --output folder of a training run, and run that again if it was cut short.",
                    folder=folder,
                    config=CONFIG,
                )
            )
        config = read_json(folder / CONFIG)
        version = config.get("format_version") if isinstance(config, dict) else None
        if version is None:
            raise SpellGCNError(
                tr("{folder} holds no SpellGCN model. If it is an encoder, train with --encoder on it.", folder=folder)
            )
        if version not in range(1, FORMAT_VERSION + 1):
            raise SpellGCNError(
                tr(
                    "{folder} has format version {version}, and this release writes {format_version}. "
                    "Upgrade SpellGCN.",
                    folder=folder,
                    version=version,
                    format_version=FORMAT_VERSION,
                )
            )
        try:
            config = migration.config_from_1(config) if version == 1 else config
            blueprint = Blueprint(
                NetworkConfig(**config["network"]),
                config["architecture"],
                Base(**config["base"]),
                read_json(folder / TOKENS),
                [Graph.from_json(graph) for graph in read_json(folder / GRAPHS)],
                config["outside_characters"],
            )
            ranker = read_json(folder / RANKER) if config["has_ranker"] else None
            ranker = migration.ranker_from_1(ranker, blueprint.graphs) if ranker and version == 1 else ranker
            return cls(folder, blueprint, config["needs_base"], config["threshold"], ranker, config["training"])
        except (KeyError, TypeError) as error:
            raise SpellGCNError(
                tr("{folder} is damaged ({error!r}). Copy the folder again.", folder=folder, error=error)
            ) from error

    def write_description(self) -> None:
        """Write all but the weights and the card. The config goes last, since it marks the model as finished."""
        write_json(self.path / TOKENS, self.blueprint.tokens)
        write_json(self.path / GRAPHS, [asdict(graph) for graph in self.blueprint.graphs])
        if self.ranker is not None:
            write_json(self.path / RANKER, self.ranker)
        config = {
            "format_version": FORMAT_VERSION,
            "base": asdict(self.blueprint.base),
            "needs_base": self.needs_base,
            "architecture": self.blueprint.architecture,
            "network": asdict(self.blueprint.network),
            "has_ranker": self.ranker is not None,
            "threshold": self.threshold,
            "training": self.training,
            "outside_characters": self.blueprint.outside,
        }
        write_json(self.path / CONFIG, config, indent=2)

    def own_weights(self) -> Weights:
        return migration.current_weights(read_tensors(self.path / WEIGHTS))

    def all_weights(self, encoder: str | os.PathLike[str] | None = None) -> Weights:
        """The folder's weights over those of the base encoder, a copy of which `encoder` may name."""
        own = self.own_weights()
        return (load_base_weights(self.blueprint.base, encoder) if self.needs_base else {}) | own

    @cached_property
    def digest(self) -> str:
        """Changes whenever the network's output might."""
        blueprint = self.blueprint
        shape = blueprint.network, blueprint.architecture, blueprint.base.digest, blueprint.outside
        return self._digest(repr(shape), WEIGHTS, TOKENS, GRAPHS)

    @property
    def ranker_digest(self) -> str:
        return self._digest("", RANKER) if self.ranker else ""

    def _digest(self, head: str, *names: str) -> str:
        digest = hashlib.sha256(head.encode())
        for name in names:
            try:
                with (self.path / name).open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError as error:
                raise SpellGCNError(
                    tr("{path}: {cause}. Copy the whole folder again.", path=self.path / name, cause=cause_of(error))
                ) from error
        return digest.hexdigest()


def merge_adapters(weights: Weights) -> Weights:
    """Fold each low-rank adapter into the matrix that it adapts: W + B·A."""
    merged = {name: tensor for name, tensor in weights.items() if ".lora_" not in name}
    for name, down in weights.items():
        if name.endswith(".lora_A.weight"):
            layer = name.removesuffix(".lora_A.weight")
            merged[f"{layer}.weight"] = weights[f"{layer}.weight"] + weights[f"{layer}.lora_B.weight"] @ down
    return merged
