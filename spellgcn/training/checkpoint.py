"""The state of an unfinished run, in one safetensors file."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file
from safetensors.torch import save_file
from torch import Tensor, nn

from spellgcn.atomic import replacing
from spellgcn.errors import SpellGCNError
from spellgcn.storage import migration
from spellgcn.storage.network import NetworkConfig
from spellgcn.training.recipe import Recipe

CHECKPOINT = "checkpoint.safetensors"
CHECKPOINT_VERSION = 3

_CHANGED_DEFAULTS = (
    *("corruption_rate", "pair_corruption_rate", "recorded_rate", "homophone_rate", "slip_rate", "particle_rate"),
    *("doubted_particle_weight", "mask_rate", "clean_share"),
)
_CHANGED_SINCE = {
    1: (*_CHANGED_DEFAULTS, "learning_rate", "speech_share", "ocr_share", "short_share"),
    2: _CHANGED_DEFAULTS,
}
"""For each older version, the settings that have other defaults now, or that it lacks."""


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    validation: list[tuple[int, float]] = field(default_factory=list)
    """Each validated step, with its F1."""
    best_step: int = 0
    best_f1: float = -1.0


@dataclass
class Checkpoint:
    """Saves and restores the trained parameters, their optimiser and the best values that they have had."""

    path: Path
    settings: dict[str, Any]
    """All that the result depends on. A run resumes only under the same."""
    parameters: dict[str, nn.Parameter]
    optimiser: torch.optim.Optimizer
    progress: Progress = field(default_factory=Progress)
    best: dict[str, Tensor] = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)
    """See `kept_settings`."""

    def record(self, f1: float, *, decisive: bool) -> None:
        """Note the validation F1 of this step. The later step wins a tie, and any score that is not `decisive`."""
        self.progress.validation.append((self.progress.step, f1))
        if not decisive or f1 >= self.progress.best_f1:
            self.progress.best_step, self.progress.best_f1 = self.progress.step, f1
            self.best = {name: value.detach().to("cpu", copy=True) for name, value in self.parameters.items()}

    def restore_best(self) -> None:
        for name, value in self.best.items():
            self.parameters[name].data.copy_(value)

    def save(self) -> None:
        tensors = {f"best/{name}": value for name, value in self.best.items()}
        for name, parameter in self.parameters.items():
            tensors[f"current/{name}"] = parameter.detach()
            tensors |= {f"{key}/{name}": value for key, value in self.optimiser.state.get(parameter, {}).items()}
        header = {
            "version": CHECKPOINT_VERSION,
            "settings": self.settings,
            "progress": asdict(self.progress),
            "kept": self.kept,
        }
        with replacing(self.path) as partial:
            save_file(tensors, partial, {"run": json.dumps(header)})

    def resume(self) -> None:
        header = _read_header(self.path)
        self._check(header)
        tensors = {key: torch.tensor(array) for key, array in migration.current_weights(load_file(self.path)).items()}
        self.progress, self.kept = Progress(**header["progress"]), header["kept"]
        for key, tensor in tensors.items():
            kind, name = key.split("/")
            parameter = self.parameters[name]
            if kind == "best":
                self.best[name] = tensor
            elif kind == "current":
                parameter.data.copy_(tensor)
            else:
                self.optimiser.state[parameter][kind] = tensor.to(parameter.device)

    def _check(self, header: dict[str, Any]) -> None:
        current = json.loads(json.dumps(self.settings))
        changed = [name.replace("_", " ") for name, value in header["settings"].items() if current.get(name) != value]
        if changed:
            raise SpellGCNError(
                f"{self.path.parent} holds an unfinished run that differs in: {', '.join(changed)}. "
                "Repeat its command to resume it, choose another --output, or pass --overwrite to start again."
            )


def kept_settings(path: Path, recipe: Recipe) -> Recipe:
    """`recipe`, with what the run in `path` keeps of the release that began it, whose defaults were others."""
    header = _read_header(path)
    kept, settings = header["kept"], header["settings"]
    is_same_command = all(
        settings.get(name, value) == value for name, value in asdict(recipe).items() if name not in kept
    )
    return (
        replace(recipe, **kept | {"network": NetworkConfig(**kept["network"])}) if kept and is_same_command else recipe
    )


def _read_header(path: Path) -> dict[str, Any]:
    try:
        with safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["run"])
    except SafetensorError as error:
        raise SpellGCNError(f"{path} is damaged ({error}). Pass --overwrite to start again.") from error
    if header["version"] > CHECKPOINT_VERSION:
        raise SpellGCNError(f"{path} has format version {header['version']}. Upgrade SpellGCN to resume it.")
    return header if header["version"] == CHECKPOINT_VERSION else _migrated(header)


def _migrated(header: dict[str, Any]) -> dict[str, Any]:
    """The run keeps its network and rates. Its digests of the data and the starting model can't be computed now."""
    settings = header["settings"]
    kept = {name: settings.get(name, getattr(Recipe, name)) for name in _CHANGED_SINCE[header["version"]]}
    kept["network"] = migration.config_from_1(settings)["network"]
    checked = {name: value for name, value in settings.items() if name not in ("network", "data", "starting_weights")}
    return header | {"settings": checked, "kept": header.get("kept", {}) | kept}
