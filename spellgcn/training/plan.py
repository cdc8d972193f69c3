"""Which passages each step reads. The plan follows from the seed alone, so a resumed run repeats an unbroken one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from spellgcn.text.origins import ORIGINS
from spellgcn.training.data import Part, TrainingData
from spellgcn.training.prose import ProseOnDisk
from spellgcn.training.recipe import Recipe

ROW = np.dtype([("time", "f8"), ("part", "i4"), ("index", "i8"), ("origin", "i1"), ("length", "i4")])
"""One use of a passage. It is cut to about `length` characters, and its origin is an index into `ORIGINS`."""
Step = NDArray[np.void]

SHORT_LENGTHS = 10, 36
SHORT_MACHINE_SHARE = 0.6
"""Subtitles and utterances are short, but a scanned page is not."""
SORTED_TOGETHER = 4
"""Rows, for each token of a batch. With fewer, a batch mixes lengths and is much padding."""
RARE_APPEAL = 8
"""Part of a pass favours passages with a character that the encoder lacks. Else most of those would be made errors."""


def plan_steps(data: TrainingData, recipe: Recipe) -> list[Step]:
    """Each input is spread evenly over the whole run, one pass after another."""
    rng = np.random.default_rng(recipe.seed)
    rows = np.concatenate([_rows(number, part, recipe, rng) for number, part in enumerate(data.parts)])
    rows = rows[np.argsort(rows["time"], kind="stable")]
    if recipe.batch_tokens is None:
        return [rows[start : start + recipe.batch_size] for start in range(0, len(rows), recipe.batch_size)]
    steps = []
    size = min(SORTED_TOGETHER * max(recipe.batch_tokens, 1024), sum(len(part.training) for part in data.parts))
    for start in range(0, len(rows), size):
        groups = list(_of_like_length(rows[start : start + size], recipe.batch_tokens))
        steps += [groups[index] for index in rng.permutation(len(groups))]
    return steps


def _rows(number: int, part: Part, recipe: Recipe, rng: np.random.Generator) -> Step:
    lengths = part.lengths
    passes = part.weight * (recipe.prose_epochs if part.is_prose else recipe.epochs)
    if part.is_prose and recipe.prose_limit:
        passes *= min(recipe.prose_limit / max(lengths.sum(), 1), 1)
    n_whole, n_more = divmod(max(round(passes * len(lengths)), passes > 0), len(lengths) or 1)
    appeal = 1 + RARE_APPEAL * part.training.has_rare if isinstance(part.training, ProseOnDisk) else 1
    sample = rng.permutation(np.argsort(rng.random(len(lengths)) / appeal)[:n_more])
    order = np.concatenate([*(rng.permutation(len(lengths)) for _ in range(n_whole)), sample])
    rows = np.zeros(len(order), ROW)
    rows["time"] = (np.arange(len(order)) + rng.random(len(order))) / max(len(order), 1)
    rows["part"], rows["index"], rows["length"] = number, order, lengths[order]
    rows["origin"] = ORIGINS.index(part.origin)
    if part.is_prose:
        shares = [1 - recipe.speech_share - recipe.ocr_share, recipe.speech_share, recipe.ocr_share]
        rows["origin"] = rng.choice(len(shares), len(rows), p=np.clip(shares, 0, 1))
        is_short = rng.random(len(rows)) < np.where(rows["origin"] > 0, SHORT_MACHINE_SHARE, recipe.short_share)
        rows["length"][is_short] = np.minimum(rows["length"][is_short], rng.integers(*SHORT_LENGTHS, is_short.sum()))
    return rows


def _of_like_length(rows: Step, n_tokens: int) -> Iterator[Step]:
    rows, first = rows[np.argsort(rows["length"], kind="stable")], 0
    for index, length in enumerate(rows["length"].tolist()):
        if index > first and (index - first + 1) * (length + 2) > n_tokens:
            yield rows[first:index]
            first = index
    yield rows[first:]
