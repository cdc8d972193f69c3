"""Load a model's speller, here or again in another process."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spellgcn import __version__
from spellgcn.correction.ranker import Ranker
from spellgcn.correction.speller import Speller
from spellgcn.engine.interface import Engine
from spellgcn.errors import SpellGCNError, missing_extra
from spellgcn.storage.folder import ModelFolder


@dataclass(frozen=True)
class Source:
    """What `Corrector.load` was asked for. Paths are absolute, so that they hold in a worker."""

    model: Path | None
    encoder: Path | None
    device: str
    engine: str | None
    threads: int | None

    def __post_init__(self) -> None:
        if self.engine not in (None, "int8", "torch"):
            raise SpellGCNError(f"The engine must be 'int8' or 'torch', not {self.engine!r}.")
        if self.threads is not None and not (isinstance(self.threads, int) and 0 < self.threads <= 1024):
            raise SpellGCNError(f"The number of threads must be a whole number from 1 to 1024, not {self.threads!r}.")


class Loaded(NamedTuple):
    """Pickles as its source and fingerprint alone."""

    speller: Speller
    threshold: float
    source: Source
    fingerprint: str
    """Changes whenever the edits might, so that `datasets` never reuses the results of another model."""

    def __reduce__(self) -> tuple[object, ...]:
        return _load_again, (self.source, self.fingerprint)


def load(source: Source) -> Loaded:
    folder = ModelFolder.open(source.model)
    ranker = Ranker(folder.blueprint, folder.ranker) if folder.ranker else None
    speller = Speller(folder.blueprint, _load_engine(folder, source), ranker)
    identity = __version__, folder.digest, folder.ranker
    return Loaded(speller, folder.threshold, source, hashlib.sha256(repr(identity).encode()).hexdigest())


@lru_cache(maxsize=2)
def _load_again(source: Source, fingerprint: str) -> Loaded:
    """A worker unpickles its corrector for every task, and loads the model for the first."""
    loaded = load(source)
    if loaded.fingerprint != fingerprint:
        raise SpellGCNError(
            f"{source.model or 'The shipped model'} is not the model that this corrector was pickled with. "
            "Give every machine the same release and model folder, or call Corrector.load again."
        )
    return loaded


def _load_engine(folder: ModelFolder, source: Source) -> Engine:
    if source.device == "cpu" and source.engine != "torch":
        from spellgcn.engine.cache import load_int8_engine

        return load_int8_engine(folder, source.encoder, source.threads)
    if source.engine == "int8":
        raise SpellGCNError(f"The int8 engine runs on the CPU only. Leave the engine unset to use {source.device!r}.")
    try:
        from spellgcn.engine.torch_engine import TorchEngine, check_device
    except ModuleNotFoundError as error:
        raise missing_extra(f"The torch engine on {source.device!r}", str(error.name)) from error
    check_device(source.device)
    return TorchEngine(folder.blueprint, folder.all_weights(source.encoder), source.device)
