"""A classifier's folder: one safetensors file, with a JSON record in its header."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

import spellgcn.classify
from spellgcn.atomic import replacing
from spellgcn.classify.fitting import Epoch
from spellgcn.errors import SpellGCNError

CLASSIFIER_VERSION = 2
FILE = "classifier.safetensors"

Arrays = dict[str, NDArray[Any]]
Model = TypeVar("Model")


class Saved(NamedTuple):
    record: dict[str, Any]
    arrays: Arrays


def write(folder: str | os.PathLike[str], model: Any, saved: Saved) -> None:
    """`saved` is what the model has beside its settings, classes and history."""
    path = Path(folder).expanduser() / FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    common = {"kind": type(model).__name__, "settings": model.get_params(), "classes": model.classes_.tolist()}
    record = json.dumps(common | {"history": model.history_} | saved.record, default=_plain)
    arrays = {name: np.ascontiguousarray(array) for name, array in saved.arrays.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(arrays, {"format_version": str(CLASSIFIER_VERSION), "record": record}))


@contextmanager
def opened(folder: str | os.PathLike[str], expected: type[Model]) -> Iterator[tuple[Model, Saved]]:
    """Yield a model with its settings, classes and history, for the caller to complete."""
    saved = _read(folder)
    record = saved.record
    try:
        kind = getattr(spellgcn.classify, record["kind"])
        if not issubclass(kind, expected):
            raise SpellGCNError(f"{folder} holds a {record['kind']}. Open it with {record['kind']}.load.")
        model = kind(**record["settings"])
        model.classes_, model.history_ = np.array(record["classes"]), [Epoch(*epoch) for epoch in record["history"]]
        yield model, saved
    except (AttributeError, KeyError, RuntimeError, TypeError) as error:
        raise SpellGCNError(f"The classifier in {folder} is damaged ({error!r}). Copy it again.") from error


def _read(folder: str | os.PathLike[str]) -> Saved:
    path = Path(folder).expanduser() / FILE
    if not path.is_file():
        raise SpellGCNError(f"{folder} holds no {FILE}. Name a folder that a classifier was saved to.")
    try:
        with safe_open(path, "np") as file:
            header = file.metadata() or {}
            if not 1 <= int(header["format_version"]) <= CLASSIFIER_VERSION:
                raise SpellGCNError(
                    f"{path} has format version {header['format_version']}, and this release reads up to "
                    f"{CLASSIFIER_VERSION}. Upgrade SpellGCN."
                )
            record = {"encoder": None} | json.loads(header["record"])  # Format 1 had no encoders.
            return Saved(record, {name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        raise SpellGCNError(f"{path} is damaged ({error}). Copy it again.") from error


def _plain(value: Any) -> Any:
    """Settings may be NumPy's numbers, from a grid search, or paths, or sets of words."""
    if isinstance(value, np.generic):
        return value.item()
    return os.fspath(value) if isinstance(value, os.PathLike) else sorted(value)
