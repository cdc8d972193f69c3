"""The held-out text that a run is judged on, and a model's score on it."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spellgcn.corpora.pairs import Pair
from spellgcn.correction.context import Context
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.result import Edit, apply_edits
from spellgcn.scoring.metrics import Report, score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.network import NetworkConfig
from spellgcn.text.han import scripts
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.training.data import TrainingData
from spellgcn.training.errors.corruptor import Corruptor, Rates
from spellgcn.training.examples import error_rates, shorten
from spellgcn.training.memory import release_free_memory
from spellgcn.training.recipe import Recipe

MOST_PROSE: dict[Origin, int] = {"typing": 5000, "speech": 500, "ocr": 1500}
"""In sentences."""
MADE_DENSITIES: dict[Origin, float] = {"typing": 0.3, "speech": 0.5, "ocr": 1.2}
"""Beside the errors made for training, which are far denser than people's."""
MOST_SCORED = 1000

_SCORED_AT_ONCE = 125
_SENTENCE = re.compile(r"[^。！？]+[。！？]*[”’」』）]*")


class Sample(NamedTuple):
    pair: Pair
    origin: Origin
    is_prose: bool
    """Its errors are made ones, and nobody has checked the rest."""
    weight: float = 1.0
    """Pairs count in the ranker's fit as much as their file does in training."""

    @property
    def job(self) -> Context:
        return Context(self.pair.source, self.origin)


def validation_samples(
    data: TrainingData, corruptor: Corruptor, recipe: Recipe, network: NetworkConfig
) -> list[Sample]:
    """The held-out pairs, and the held-out prose with a few made errors. A sentence's forms stand together."""
    paired = (part for part in data.parts if not part.is_prose)
    samples = [Sample(pair, part.origin, False, part.weight) for part in paired for pair in part.validation]
    prose = [pair.source for part in data.parts if part.is_prose for pair in part.validation]
    if not prose:
        # Most real sentences are right, and most in a training set are not. Adding the targets narrows the gap.
        samples += [one._replace(pair=Pair(one.pair.target, one.pair.target)) for one in samples]
    rng = random.Random(0)
    sentences = [sentence for text in prose for sentence in (_SENTENCE.findall(text) if rng.random() < 0.8 else [text])]
    for origin in ORIGINS if network.reads_origin else ORIGINS[:1]:
        rates = Rates(*(rate * MADE_DENSITIES[origin] for rate in error_rates(recipe, origin, is_prose=True)))
        rates = rates._replace(slips=rates.slips * network.slip_head)
        share = MOST_PROSE[origin] / MOST_PROSE["typing"]
        chosen = rng.sample(sentences, min(int(share * len(sentences)), MOST_PROSE[origin]))
        samples += _with_errors(chosen, rates, origin, corruptor, recipe, rng)
    distinct = {(one.pair.source, one.pair.target, one.origin): one for one in samples}
    return [distinct[key] for key in sorted(distinct, key=lambda key: (scripts().skeleton(key[1]), *key))]


def scored_indices(samples: Sequence[Sample]) -> list[int]:
    """The samples that tell one model from another. They are spread evenly, and few enough to score often."""
    return sorted(random.Random(0).sample(range(len(samples)), min(len(samples), MOST_SCORED)))


def validate(pipeline: Pipeline, threshold: float, samples: Sequence[Sample]) -> Report:
    """Run the pipeline that users run."""
    chosen = [samples[index] for index in scored_indices(samples)]
    edits: list[list[Edit]] = []
    for first in range(0, len(chosen), _SCORED_AT_ONCE):
        edits += pipeline.suggest([sample.job for sample in chosen[first : first + _SCORED_AT_ONCE]], threshold)
        release_free_memory()
    return report(chosen, edits)


def report(samples: Sequence[Sample], edits: Sequence[Sequence[Edit]], threshold: float = 0.0) -> Report:
    return score(
        Outcome.of(one.pair, apply_edits(one.pair.source, (edit for edit in found if edit.confidence >= threshold)))
        for one, found in zip(samples, edits, strict=True)
    )


def is_worse(new: Report, old: Report) -> bool:
    return (new.f1, -new.false_positive_rate.hits) < (old.f1, -old.false_positive_rate.hits)


def _with_errors(
    texts: list[str], rates: Rates, origin: Origin, corruptor: Corruptor, recipe: Recipe, rng: random.Random
) -> Iterator[Sample]:
    for whole in texts:
        text = shorten(whole, 24, origin, rng) if rng.random() < (0.05 if origin == "typing" else 0.7) else whole
        pair = corruptor.rename(Pair(text, text), recipe.name_rate, rng)
        yield Sample(Pair(corruptor.corrupt(pair, rates, rng, origin), pair.target), origin, True)
