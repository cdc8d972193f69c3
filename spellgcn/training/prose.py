"""Prose that stays on disk, and is read a passage at a time."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np


class ProseOnDisk:
    """Writes `passages` to the scratch file `path`, and keeps only where each starts. Workers can share it."""

    def __init__(self, path: Path, passages: Iterable[str], rare: str = "") -> None:
        """`has_rare` tells which passages hold one of the `rare` characters."""
        self._path, marked = path, frozenset(rare)
        with path.open("wb") as file:
            facts = (
                (file.write(text.encode("utf-8", "surrogatepass")), len(text), not marked.isdisjoint(text))
                for text in passages
            )
            n_bytes, self.lengths, self.has_rare = np.fromiter(facts, np.dtype((np.int64, 3))).T
        self._starts = np.concatenate([[0], n_bytes.cumsum()])

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int) -> str:
        start, end = self._starts[index : index + 2]
        with self._path.open("rb", buffering=0) as file:
            file.seek(start)
            return file.read(end - start).decode("utf-8", "surrogatepass")
