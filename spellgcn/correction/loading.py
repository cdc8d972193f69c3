"""Load a model's pipeline, here or again in another process."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spellgcn import __version__
from spellgcn.correction.cache import Cache
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.ranker import ArgMax, Judge, Ranker
from spellgcn.engine.interface import Engine
from spellgcn.errors import SpellGCNError, missing_extra
from spellgcn.messages import tr
from spellgcn.storage.folder import RANKER, ModelFolder
from spellgcn.storage.results import ResultStore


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
            raise SpellGCNError(tr("The engine must be 'int8' or 'torch', not {engine!r}.", engine=self.engine))
        if self.threads is not None and not (isinstance(self.threads, int) and 0 < self.threads <= 1024):
            raise SpellGCNError(
                tr(
                    "The number of threads must be a whole number from 1 to 1024, not {threads!r}.",
                    threads=self.threads,
                )
            )


class Loaded(NamedTuple):
    """Pickles as its source and fingerprint alone."""

    pipeline: Pipeline
    threshold: float
    source: Source
    fingerprint: str
    """Changes whenever the edits might, so that `datasets` never reuses the results of another model."""

    def with_cache(self, store: ResultStore) -> "Loaded":
        model = f"{self.fingerprint} {self.source.engine or 'int8'} {self.source.device}"
        return self._replace(pipeline=self.pipeline.with_cache(Cache(store, model)))

    def __reduce__(self) -> tuple[object, ...]:
        return _load_again, (self.source, self.fingerprint)


def load(source: Source) -> Loaded:
    folder = ModelFolder.open(source.model)
    pipeline = Pipeline(folder.blueprint, _load_engine(folder, source), load_judge(folder))
    fingerprint = hashlib.sha256(f"{__version__} {folder.digest} {folder.ranker_digest}".encode()).hexdigest()
    return Loaded(pipeline, folder.threshold, source, fingerprint)


def load_judge(folder: ModelFolder) -> Judge:
    try:
        return Ranker(folder.ranker) if folder.ranker else ArgMax()
    except (KeyError, TypeError, ValueError) as error:
        raise SpellGCNError(
            tr("{path} is damaged ({error!r}). Copy the folder again.", path=folder.path / RANKER, error=error)
        ) from error


@lru_cache(maxsize=2)
def _load_again(source: Source, fingerprint: str) -> Loaded:
    """A worker unpickles its corrector for every task, and loads the model for the first."""
    loaded = load(source)
    if loaded.fingerprint != fingerprint:
        raise SpellGCNError(
            tr(
                "{model} is not the model that this corrector was pickled with. "
                "Give every machine the same release and model folder, or call Corrector.load again.",
                model=source.model or tr("The shipped model"),
            )
        )
    return loaded


def _load_engine(folder: ModelFolder, source: Source) -> Engine:
    if source.device == "cpu" and source.engine != "torch":
        from spellgcn.engine.cache import load_int8_engine

        return load_int8_engine(folder, source.encoder, source.threads)
    if source.engine == "int8":
        raise SpellGCNError(
            tr("The int8 engine runs on the CPU only. Leave the engine unset to use {device!r}.", device=source.device)
        )
    try:
        from spellgcn.engine.torch_engine import TorchEngine, check_device
    except ModuleNotFoundError as error:
        raise missing_extra(tr("The torch engine on {device!r}", device=source.device), str(error.name)) from error
    check_device(source.device)
    return TorchEngine.load(folder.blueprint, folder.all_weights(source.encoder), source.device)
