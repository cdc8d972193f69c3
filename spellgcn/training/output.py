"""The folder that a run writes."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout
from safetensors.torch import save
from torch import Tensor

from spellgcn.atomic import replacing
from spellgcn.errors import SpellGCNError
from spellgcn.storage.folder import CARD, CONFIG, GRAPHS, RANKER, TOKENS, WEIGHTS, ModelFolder
from spellgcn.training.card import model_card
from spellgcn.training.checkpoint import CHECKPOINT

LOCK = ".lock"
REJECTED = "rejected"
"""The subfolder for a continued model that validates worse than its start."""


def save_model(model: ModelFolder, weights: dict[str, Tensor]) -> None:
    with _unfinished(model) as partial:
        partial.write_bytes(save(weights))
        (model.path / CARD).write_text(model_card(model), encoding="utf-8")


def copy_model(model: ModelFolder, folder: Path) -> None:
    if folder.resolve() != model.path.resolve():
        with _unfinished(replace(model, path=folder)) as partial:
            shutil.copyfile(model.path / WEIGHTS, partial)
            if (model.path / CARD).exists():
                shutil.copyfile(model.path / CARD, folder / CARD)


@contextmanager
def _unfinished(model: ModelFolder) -> Iterator[Path]:
    """Yield the path for the weights. The folder counts as unfinished from the first write to the last."""
    model.path.mkdir(exist_ok=True)
    for name in (CONFIG, RANKER):
        (model.path / name).unlink(missing_ok=True)
    with replacing(model.path / WEIGHTS) as partial:
        yield partial
    model.write_description()


def check_output(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise SpellGCNError(f"{folder} is a file. Give --output a folder.")
    if overwrite:
        return
    if (folder / CONFIG).exists() and not (folder / CHECKPOINT).exists():
        raise SpellGCNError(f"{folder} already holds a model. Choose another --output, or pass --overwrite.")
    clashes = [name for name in (CARD, WEIGHTS, TOKENS, GRAPHS, RANKER) if (folder / name).exists()]
    if clashes and not (folder / CHECKPOINT).exists():
        raise SpellGCNError(
            f"Training would replace {folder / clashes[0]}. Choose another --output, or pass --overwrite."
        )


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise SpellGCNError(
            f"Another run is training into {folder}. Wait for it, or choose another --output."
        ) from error
    try:
        yield
    finally:
        lock.release()
        (folder / LOCK).unlink(missing_ok=True)
