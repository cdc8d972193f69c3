"""Gather the training text, drop its repeats and hold out a validation split."""

import hashlib
import logging
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.proofread import LabelledText
from spellgcn.errors import SpellGCNError
from spellgcn.storage.folder import Blueprint
from spellgcn.text.alignment import align
from spellgcn.text.han import scripts
from spellgcn.text.origins import Origin
from spellgcn.text.windows import windows
from spellgcn.training.inputs import Input
from spellgcn.training.prose import ProseOnDisk
from spellgcn.training.recipe import Recipe

LAST_KEY = 2**64 - 1
MOST_VALIDATION_PAIRS = 4000
MOST_VALIDATION_LINES = 1000
"""Of each file of prose."""
MOST_VALIDATION_CHARACTERS = 600_000
"""Of each file of documents."""
LEAST_VALIDATION_DOCUMENTS = 8
WRONG_PASSES = 2
RIGHT_PASSES = 1 / 3
"""How often one pass over documents reads a passage with an error, and any other. Particles alone are easy."""

PartKind = Literal["pairs", "prose", "documents"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Part:
    """What one input gives. Every text here fits one window."""

    name: str
    weight: float
    origin: Origin
    training: Sequence[Pair] | ProseOnDisk
    validation: list[Pair]
    """Prose is held as pairs with no error."""
    kind: PartKind = "pairs"
    documents: list[LabelledText] = field(default_factory=list)
    """Those that are held out. They stay whole."""

    @property
    def is_prose(self) -> bool:
        return self.kind == "prose"

    @property
    def lengths(self) -> NDArray[np.int64]:
        if isinstance(self.training, ProseOnDisk):
            return self.training.lengths
        return np.array([len(pair.source) for pair in self.training], np.int64)

    def __getitem__(self, index: int) -> Pair:
        found = self.training[index]
        return Pair(found, found) if isinstance(found, str) else found

    @property
    def summary(self) -> str:
        size = (
            f"{self.lengths.sum():,} characters of prose"
            if self.is_prose
            else f"{len(self.training) + len(self.validation):,} pairs"
        )
        return f"`{self.name}`: {size}"

    def __str__(self) -> str:
        return self.summary + f", at weight {self.weight:g}" * (self.weight != 1)


@dataclass(frozen=True)
class TrainingData:
    parts: list[Part]
    digest: str = ""
    last_held_out: int = LAST_KEY
    """No pair with a key up to this one was trained on."""

    def pairs(self, origin: Origin = "typing") -> list[Pair]:
        parts = (part for part in self.parts if not part.is_prose and part.origin == origin)
        return [part[index] for part in parts for index in range(len(part.training))]

    def has_new_pairs(self, earlier: Sequence[str]) -> bool:
        """`earlier` lists the parts of another run, as its model's record does."""
        paired = (part for part in self.parts if not part.is_prose)
        return not all(any(line.startswith(part.summary) for line in earlier) for part in paired)

    def prose_sample(self, size: int) -> list[str]:
        """About `size` training passages, spread evenly over the prose and the documents."""
        parts = [part for part in self.parts if part.kind != "pairs"]
        stride = sum(len(part.training) for part in parts) // size + 1
        return [part[index].target for part in parts for index in range(0, len(part.training), stride)]


def split_data(
    pairs: Sequence[Input],
    prose: Sequence[Input],
    documents: Sequence[Input],
    recipe: Recipe,
    blueprint: Blueprint,
    scratch: Path,
    unseen_up_to: int = LAST_KEY,
) -> TrainingData:
    """Split each input. The prose is kept in the folder `scratch`.

    A starting model may have trained on any pair whose key is above `unseen_up_to`, so none of those is held out.
    """
    corpora = [given.corpus().pairs for given in pairs]
    keys = {split_key(pair.target) for corpus in corpora for pair in corpus}
    held_out = _lowest(keys, recipe.validation_share, MOST_VALIDATION_PAIRS)
    held_out = {key for key in held_out if key <= unseen_up_to} or set(sorted(held_out)[:1])
    last_held_out = min(max(held_out, default=LAST_KEY), unseen_up_to)

    splitter = _Splitter(blueprint, held_out, keys - held_out)
    parts = [splitter.split_pairs(given, corpus) for given, corpus in zip(pairs, corpora, strict=True)]
    parts += [part for given in documents for part in splitter.split_documents(given, recipe.validation_share)]
    parts += [splitter.split_prose(given, recipe, scratch / f"{index}.txt") for index, given in enumerate(prose)]
    if not any(len(part.training) for part in parts) or not any(part.validation or part.documents for part in parts):
        raise SpellGCNError(
            "Too little Chinese text to train on and validate on. Give more --documents, --pairs or --prose."
        )
    log.info(
        "Dropped %d repeats. Training on %d pairs and %d prose passages; validating on %d and %d, and %d documents.",
        splitter.n_repeats,
        *(sum(len(part.training) for part in parts if part.is_prose == kind) for kind in (False, True)),
        *(sum(len(part.validation) for part in parts if part.is_prose == kind) for kind in (False, True)),
        sum(len(part.documents) for part in parts),
    )
    return TrainingData(parts, splitter.digest.hexdigest(), last_held_out)


class _Splitter:
    """Remembers the keys on each side, so that a text in several inputs is used once, and on one side."""

    def __init__(self, blueprint: Blueprint, held_out: set[int], trained: set[int]) -> None:
        self._window, self._outside = blueprint.network.window, blueprint.outside
        self._held_out, self._trained = held_out, trained
        self._seen: set[int] = set()
        self.n_repeats, self.digest = 0, hashlib.sha256()

    def split_pairs(self, given: Input, pairs: list[Pair]) -> Part:
        sides: dict[bool, list[Pair]] = {False: [], True: []}
        for pair in pairs:
            if self._is_new(f"{pair.source}\t{pair.target}"):
                sides[split_key(pair.target) in self._held_out] += _cut(pair, self._window)
        return self._part(given, sides[False], sides[True])

    def split_documents(self, given: Input, share: float) -> list[Part]:
        """The passages with errors, and the others. Whole documents are held out, or else the end of each."""
        documents = sorted(given.documents().items(), key=lambda item: _hash(item[0]))
        sizes = [sum(len(one.source) for one in paragraphs) for _, paragraphs in documents]
        room = wanted = min(share * sum(sizes), MOST_VALIDATION_CHARACTERS)
        held: list[list[LabelledText]] = []
        kept: list[list[LabelledText]] = []
        for size, (_, paragraphs) in zip(sizes, documents, strict=True):
            is_held = size <= min(room, wanted / LEAST_VALIDATION_DOCUMENTS)
            (held if is_held else kept).append(paragraphs)
            room -= size * is_held
        if room > wanted / 2:
            cuts = [len(paragraphs) - round(len(paragraphs) * room / sum(sizes)) for paragraphs in kept]
            held += [paragraphs[cut:] for paragraphs, cut in zip(kept, cuts, strict=True) if paragraphs[cut:]]
            kept = [paragraphs[:cut] for paragraphs, cut in zip(kept, cuts, strict=True)]
        unseen = {_hash(one.pair.target) for paragraphs in held for one in paragraphs}
        self._held_out |= {split_key(one.pair.target) for paragraphs in held for one in paragraphs} - self._trained
        sides: dict[bool, list[Pair]] = {False: [], True: []}
        for pair in (one.pair for paragraphs in kept for one in paragraphs):
            if _hash(pair.target) not in unseen and self._is_new(f"{pair.source}\t{pair.target}"):
                for piece in _cut(pair, self._window):
                    sides[any(one.category != "particle" for one in align(piece.source, piece.target))].append(piece)
        wrong, right = (replace(self._part(given, sides[side], []), kind="documents") for side in (True, False))
        return [
            replace(wrong, name=f"{given.name}, with errors", weight=given.weight * WRONG_PASSES),
            replace(right, weight=given.weight * RIGHT_PASSES, documents=list(map(LabelledText.joined, held))),
        ]

    def split_prose(self, given: Input, recipe: Recipe, path: Path) -> Part:
        """Only one file is in memory at a time."""
        runs = [[(split_key(line), line) for line in run if self._is_new(line)] for run in given.runs()]
        firsts = {run[0][0] for run in runs if run and run[0][0] not in self._trained}
        most = MOST_VALIDATION_LINES * len(runs) // (sum(map(len, runs)) or 1)
        chosen = _lowest(firsts, recipe.validation_share, most)
        held = [(key, line) for run in runs if run and run[0][0] in chosen for key, line in run]
        self._held_out |= {key for key, _ in held} - self._trained
        kept = [(key, line) for run in runs for key, line in run if key not in self._held_out]
        self._trained |= {key for key, _ in kept}
        validation = [Pair(text, text) for text in self._passages(line for key, line in held if key in self._held_out)]
        return self._part(given, ProseOnDisk(path, self._passages(line for _, line in kept), self._outside), validation)

    def _part(self, given: Input, training: Sequence[Pair] | ProseOnDisk, validation: list[Pair]) -> Part:
        self.digest.update(repr((float(given.weight), given.origin, len(training), len(validation))).encode())
        kind: PartKind = "prose" if isinstance(training, ProseOnDisk) else "pairs"
        return Part(given.name, given.weight, given.origin, training, validation, kind)

    def _passages(self, lines: Iterable[str]) -> Iterator[str]:
        return (line[first:last] for line in lines for _, _, first, last in windows(line, self._window))

    def _is_new(self, text: str) -> bool:
        size = len(self._seen)
        self._seen.add(code := _hash(text))
        self.digest.update(code.to_bytes(8))
        self.n_repeats += len(self._seen) == size
        return len(self._seen) > size


def _cut(pair: Pair, window: int) -> Iterator[Pair]:
    changes = align(pair.source, pair.target)
    starts = [change.start for change in changes]
    shifts = [0, *accumulate(len(change.replacement) - len(change.original) for change in changes)]

    def in_target(offset: int) -> int:
        return len(pair.target) if offset == len(pair.source) else max(offset + shifts[bisect_left(starts, offset)], 0)

    for _, _, first, last in windows(pair.source, window):
        yield Pair(pair.source[first:last], pair.target[in_target(first) : in_target(last)])


def split_key(text: str) -> int:
    """The same for a sentence in either script, so that all its misspellings stay on one side of the split."""
    return _hash(scripts().skeleton(text) or ascii(text))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:8])


def _lowest(keys: set[int], share: float, most: int) -> set[int]:
    """No seed moves them, so a later run on the same text can hold out the same ones."""
    return set(sorted(keys)[: min(max(round(share * len(keys)), 1), len(keys) - 1, most)])
