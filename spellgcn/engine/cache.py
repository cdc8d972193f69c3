"""Convert each model once, into the user's cache, and again if what is there is damaged."""

import hashlib
import logging
import os
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from xxhash import xxh3_128

from spellgcn.engine.int8_engine import Int8Engine
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.storage.folder import ModelFolder

ENGINE_VERSION = 10
"""Raise this whenever `conversion` writes a different graph."""
_PARTS = (".onnx", ".weights")
"""The suffixes of an engine's files."""
_CHECKSUM = ".checksum"

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("SPELLGCN_CACHE") or user_cache_path("spellgcn", appauthor=False)).expanduser()


def load_int8_engine(
    model: ModelFolder, encoder: str | os.PathLike[str] | None = None, threads: int | None = None
) -> Int8Engine:
    path = engine_file(model, encoder)
    try:
        return Int8Engine(model.blueprint, path, threads)
    except Exception as error:  # ONNX Runtime's errors have no base class of their own.
        raise SpellGCNError(
            tr("The engine {path} can't be loaded ({error}). Delete it to have it rebuilt.", path=path, error=error)
        ) from error


def engine_name(model: ModelFolder) -> str:
    return f"engine-{ENGINE_VERSION}-{model.digest[:24]}.onnx"


def engine_file(model: ModelFolder, encoder: str | os.PathLike[str] | None = None) -> Path:
    """The model's engine, converted now if need be. Once it exists, neither the network nor the encoder is needed."""
    path = cache_folder() / engine_name(model)
    if _is_sound(path):
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # The system frees the lock of a process that is killed, and a rival that waited finds the work done.
        with FileLock(path.with_suffix(".lock")):
            if not _is_sound(path):
                _convert(model, encoder, path)
    except OSError as error:
        raise SpellGCNError(
            tr(
                "The engine can't be written to {parent} ({cause}). Set SPELLGCN_CACHE to another folder.",
                parent=path.parent,
                cause=cause_of(error),
            )
        ) from error
    return path


def _is_sound(path: Path) -> bool:
    """ONNX Runtime takes any bytes for weights, and an engine whose weights are zeros finds nothing in any text."""
    try:
        return path.with_suffix(_CHECKSUM).read_bytes() == _checksum(path)
    except OSError:
        return False


def _checksum(path: Path) -> bytes:
    """Every start pays for this, and XXH3 is ten times as fast as SHA-256."""
    digest = xxh3_128()
    for suffix in _PARTS:
        with path.with_suffix(suffix).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest().encode()


def _convert(model: ModelFolder, encoder: str | os.PathLike[str] | None, path: Path) -> None:
    from spellgcn.engine.conversion import convert, save

    if path.exists():
        log.warning(tr("The engine {path} is damaged or incomplete, and is being made again.", path=path))
    else:
        log.info(tr("Preparing the model for this computer. This happens once."))
    weights = model.all_weights(encoder)
    try:
        graph = convert(model.blueprint, weights)
    except KeyError as error:
        raise SpellGCNError(
            tr("{path} lacks the weight {error}. Copy the folder again.", path=model.path, error=error)
        ) from error
    save(graph, path)
    path.with_suffix(_CHECKSUM).write_bytes(_checksum(path))
