"""Write files so that a reader, or a kill, finds the old content or the new and nothing in between."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write, which then takes the place of `path`.

    The name is fixed, so the next attempt reuses what a killed one left. Rival writers must hold a lock.
    """
    partial = path.with_name(path.name + ".partial")
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, record: Any, *, indent: int | None = None) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(record, ensure_ascii=False, indent=indent) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise SpellGCNError(
            tr("{path}: {cause}. Copy the whole folder again.", path=path, cause=cause_of(error))
        ) from error
    except ValueError as error:
        raise SpellGCNError(
            tr("{path} is damaged ({error}). Copy the folder again.", path=path, error=error)
        ) from error
