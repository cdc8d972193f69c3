"""Gather the training text, drop its repeats and hold out a validation split."""

import hashlib
import logging
import os
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.corpora.reading import read_pairs
from spellgcn.corpora.records import corpus_from_records
from spellgcn.errors import SpellGCNError
from spellgcn.text.han import scripts
from spellgcn.text.windows import windows
from spellgcn.training.recipe import Recipe

PairSource = str | os.PathLike[str] | Iterable[Any]
"""A file, the folder of a saved `datasets.Dataset`, a `Dataset` itself, or any iterable of records."""

LAST_KEY = 2**64 - 1
MOST_VALIDATION_PAIRS = 4000
MOST_VALIDATION_PASSAGES = 1000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingData:
    """Every text here fits one window. Prose is held as pairs with no error."""

    pairs: list[Pair]
    prose: list[Pair]
    validation_pairs: list[Pair]
    validation_prose: list[Pair]
    sources: list[str]
    """A line about each input, for the model card."""
    last_held_out: int = LAST_KEY
    """No pair with a key up to this one was trained on."""

    def digest(self) -> str:
        digest = hashlib.sha256()
        for part in (self.pairs, self.prose, self.validation_pairs, self.validation_prose):
            digest.update(ascii([(pair.source, pair.target) for pair in part]).encode())
        return digest.hexdigest()


def read_sources(sources: Sequence[PairSource]) -> list[Corpus]:
    corpora = [_read(source).substitutions() for source in sources]
    for corpus in corpora:
        for notice in corpus.skip_notices():
            log.warning("%s", notice)
    return corpora


def split_data(
    corpora: Sequence[Corpus], texts: dict[Path, list[str]], recipe: Recipe, window: int, unseen_up_to: int = LAST_KEY
) -> TrainingData:
    """Split the pairs of `corpora`, and the lines of prose in `texts`.

    A starting model may have trained on any pair whose key is above `unseen_up_to`, so none of those is held out.
    """
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    sources = [f"`{Path(corpus.name).name}`: {len(corpus.pairs):,} pairs" for corpus in corpora]
    prose: list[Pair] = []
    for path, lines in texts.items():
        passages = _sample(list(_cut((Pair(line, line) for line in lines), window)), recipe)
        prose += passages
        sources.append(f"`{path.name}`: {sum(len(pair.source) for pair in passages):,} characters of prose")

    distinct_pairs, distinct_prose = _distinct(pairs), _distinct(prose)
    repeats = len(pairs) + len(prose) - len(distinct_pairs) - len(distinct_prose)
    held_out = _hold_out(distinct_pairs, recipe.validation_share, MOST_VALIDATION_PAIRS)
    held_out = {key for key in held_out if key <= unseen_up_to} or set(sorted(held_out)[:1])
    last_held_out = min(max(held_out, default=LAST_KEY), unseen_up_to)
    paired = {_key(pair) for pair in distinct_pairs}
    unpaired = [passage for passage in distinct_prose if _key(passage) not in paired]
    held_out |= _hold_out(unpaired, recipe.validation_share, MOST_VALIDATION_PASSAGES)

    def side(texts: list[Pair], *, validation: bool) -> list[Pair]:
        return list(_cut((pair for pair in texts if (_key(pair) in held_out) == validation), window))

    data = TrainingData(
        side(distinct_pairs, validation=False),
        side(distinct_prose, validation=False),
        side(distinct_pairs, validation=True),
        side(unpaired, validation=True),
        sources,
        last_held_out,
    )
    if not (data.pairs or data.prose) or not (data.validation_pairs or data.validation_prose):
        raise SpellGCNError("Too little Chinese text to train on and validate on. Give more with --pairs or --prose.")
    log.info(
        "Dropped %d repeats. Training on %d pairs and %d prose passages; validating on %d and %d.",
        *(repeats, len(data.pairs), len(data.prose), len(data.validation_pairs), len(data.validation_prose)),
    )
    return data


def _read(source: PairSource) -> Corpus:
    if not isinstance(source, str | os.PathLike):
        return corpus_from_records(type(source).__name__, source)
    path = Path(source)
    if not path.is_dir():
        return read_pairs(path)
    if not (path / "state.json").exists():
        raise SpellGCNError(f"{path} is a folder, but not one Dataset from save_to_disk. Name a file or a split in it.")
    from datasets import Dataset

    return corpus_from_records(str(path), Dataset.load_from_disk(path))


def _cut(pairs: Iterable[Pair], window: int) -> Iterator[Pair]:
    for pair in pairs:
        for _, _, first, last in windows(pair.source, window):
            yield Pair(pair.source[first:last], pair.target[first:last])


def _sample(passages: list[Pair], recipe: Recipe) -> list[Pair]:
    if recipe.prose_limit is None:
        return passages
    random.Random(recipe.seed).shuffle(passages)
    size = 0
    return [passage for passage in passages if (size := size + len(passage.source)) <= recipe.prose_limit]


def _distinct(pairs: list[Pair]) -> list[Pair]:
    return list({(pair.source, pair.target): pair for pair in pairs}.values())


def _key(pair: Pair) -> int:
    """The same for all misspellings of a sentence, in either script, so that they stay on one side of the split."""
    skeleton = scripts().skeleton(pair.target) or ascii(pair.target)
    return int.from_bytes(hashlib.sha256(skeleton.encode()).digest()[:8])


def _hold_out(pairs: list[Pair], share: float, most: int) -> set[int]:
    """The lowest keys. No seed moves them, so a later run on the same pairs can hold out the same ones."""
    keys = sorted({_key(pair) for pair in pairs})
    return set(keys[: min(max(round(share * len(keys)), 1), len(keys) - 1, most)])
