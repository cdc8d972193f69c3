"""A classifier's folder: one safetensors file, with a JSON record in its header."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from spellgcn.atomic import replacing
from spellgcn.errors import SpellGCNError

CLASSIFIER_VERSION = 1
FILE = "classifier.safetensors"

Arrays = dict[str, NDArray[Any]]


class Saved(NamedTuple):
    record: dict[str, Any]
    arrays: Arrays


def write(folder: str | os.PathLike[str], saved: Saved) -> None:
    path = Path(folder).expanduser() / FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    record = json.dumps(saved.record, default=_plain)
    arrays = {name: np.ascontiguousarray(array) for name, array in saved.arrays.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(arrays, {"format_version": str(CLASSIFIER_VERSION), "record": record}))


def read(folder: str | os.PathLike[str]) -> Saved:
    path = Path(folder).expanduser() / FILE
    if not path.is_file():
        raise SpellGCNError(f"{folder} holds no {FILE}. Name a folder that a classifier was saved to.")
    try:
        with safe_open(path, "np") as file:
            header = file.metadata() or {}
            if header["format_version"] != str(CLASSIFIER_VERSION):
                raise SpellGCNError(
                    f"{path} has format version {header['format_version']}, and this release reads "
                    f"{CLASSIFIER_VERSION}. Upgrade SpellGCN."
                )
            return Saved(json.loads(header["record"]), {name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (KeyError, ValueError, SafetensorError) as error:
        raise SpellGCNError(f"{path} is damaged ({error}). Copy it again.") from error


def _plain(value: Any) -> Any:
    """Settings may be NumPy's numbers, from a grid search, or paths, or sets of words."""
    if isinstance(value, np.generic):
        return value.item()
    return os.fspath(value) if isinstance(value, os.PathLike) else sorted(value)
