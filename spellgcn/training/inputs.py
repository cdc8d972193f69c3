"""What a run is given to learn from."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from spellgcn.corpora.pairs import Corpus
from spellgcn.corpora.proofread import LabelledText, read_proofread
from spellgcn.corpora.reading import read_pairs
from spellgcn.corpora.records import corpus_from_records
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import LINE_END, read_text
from spellgcn.text.han import HAN
from spellgcn.text.origins import Origin, origin_named

Data = str | os.PathLike[str] | Iterable[Any]
"""A file or, for pairs, also the folder of a saved `datasets.Dataset`, a `Dataset` itself, or any records."""

LONGEST_RUN = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Input:
    data: Data
    weight: float = 1.0
    """Multiplies how much of it the run reads."""
    origin: Origin = "typing"
    """How the errors of pairs arose."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", origin_named(self.origin))
        if not 0 <= self.weight <= 1000:
            raise SpellGCNError(f"The weight of {self.name} must be from 0 to 1000, not {self.weight}.")

    @classmethod
    def of(cls, given: "Input | Data") -> "Input":
        return given if isinstance(given, Input) else cls(given)

    @property
    def name(self) -> str:
        return Path(self.data).name if isinstance(self.data, str | os.PathLike) else type(self.data).__name__

    def corpus(self) -> Corpus:
        corpus = self._read_pairs()
        for notice in corpus.skip_notices():
            log.warning("%s", notice)
        return corpus

    def documents(self) -> dict[str, list[LabelledText]]:
        """Each document's paragraphs. In a file of plain pairs, each pair is a document."""
        is_file = isinstance(self.data, str | os.PathLike) and not Path(self.data).is_dir()
        found = read_proofread(Path(str(self.data))) if is_file else None
        return found or {pair.target: [LabelledText.of(pair)] for pair in self.corpus().pairs}

    def runs(self) -> Iterator[list[str]]:
        """The lines of prose, in the groups that must stay on one side of a split.

        A few lines between empty ones are neighbours in one document. In a longer block, each stands for itself.
        """
        if not isinstance(self.data, str | os.PathLike):
            raise TypeError(f"Prose is read from files, not from a {self.name}.")
        text = read_text(Path(self.data))
        if not HAN.search(text):
            raise SpellGCNError(f"{self.data} holds no Chinese text. Give plain text, with one passage on each line.")
        blocks = [list(block) for filled, block in groupby(map(str.strip, LINE_END.split(text)), bool) if filled]
        for block in blocks:
            yield from [block] if len(block) <= LONGEST_RUN and len(blocks) > 1 else ([line] for line in block)

    def _read_pairs(self) -> Corpus:
        if not isinstance(self.data, str | os.PathLike):
            return corpus_from_records(self.name, self.data)
        path = Path(self.data)
        if not path.is_dir():
            return read_pairs(path)
        if not (path / "state.json").exists():
            raise SpellGCNError(
                f"{path} is a folder, but not one Dataset from save_to_disk. Name a file or a split in it."
            )
        from datasets import Dataset

        return corpus_from_records(str(path), Dataset.load_from_disk(path))
