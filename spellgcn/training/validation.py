"""The held-out text that a run is judged on, and a model's score on it."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.proofread import LabelledText
from spellgcn.correction.context import Context
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.result import Edit, apply_edits, character_fixes
from spellgcn.scoring.documents import DocumentReport, score_documents
from spellgcn.scoring.metrics import Report, score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.network import NetworkConfig
from spellgcn.text.han import scripts
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.training.data import PartKind, TrainingData
from spellgcn.training.errors.corruptor import Corruptor, Rates
from spellgcn.training.examples import error_rates, shorten
from spellgcn.training.memory import release_free_memory
from spellgcn.training.recipe import Recipe

MOST_PROSE: dict[Origin, int] = {"typing": 4000, "speech": 500, "ocr": 1500}
"""In sentences."""
MADE_DENSITIES: dict[Origin, float] = {"typing": 0.4, "speech": 0.5, "ocr": 1.5}
"""Beside the errors made for training, which are far denser than people's."""
MOST_SCORED = 1000
MOST_SCORED_CHARACTERS = 120_000
"""The most sentences that a model is scored on, or else the most characters of documents."""
LEAST_DECISIVE_ERRORS = 30

_SCORED_AT_ONCE = 125
_SENTENCE = re.compile(r"[^。！？]+[。！？]*[”’」』）]*")

Validation = Report | DocumentReport


class Sample(NamedTuple):
    text: LabelledText
    origin: Origin
    kind: PartKind
    """The errors of prose are made ones, and nobody has checked the rest of it."""
    weight: float = 1.0
    """Pairs count in the ranker's fit as much as their file does in training."""

    @property
    def context(self) -> Context:
        return Context(self.text.source, self.origin)


def validation_samples(
    data: TrainingData, corruptor: Corruptor, recipe: Recipe, network: NetworkConfig
) -> list[Sample]:
    """The held-out documents and pairs, and the held-out prose with a few made errors."""
    paired = [(pair, part) for part in data.parts if not part.is_prose for pair in part.validation]
    prose = [pair.source for part in data.parts if part.is_prose for pair in part.validation]
    if not prose:
        # Most real sentences are right, and most in a training set are not. Adding the targets narrows the gap.
        paired += [(Pair(pair.target, pair.target), part) for pair, part in paired]
    samples = [Sample(LabelledText.of(pair), part.origin, "pairs", part.weight) for pair, part in paired]
    samples += [Sample(text, part.origin, "documents") for part in data.parts for text in part.documents]
    rng = random.Random(0)
    sentences = [sentence for text in prose for sentence in (_SENTENCE.findall(text) if rng.random() < 0.8 else [text])]
    for origin in MOST_PROSE if network.reads_origin else ORIGINS[:1]:
        rates = Rates(*(rate * MADE_DENSITIES[origin] for rate in error_rates(recipe, origin, is_dense=False)))
        rates = rates._replace(slips=rates.slips * network.slip_head)
        share = MOST_PROSE[origin] / MOST_PROSE["typing"]
        chosen = rng.sample(sentences, min(int(share * len(sentences)), MOST_PROSE[origin]))
        samples += _with_errors(chosen, rates, origin, corruptor, recipe, rng)
    distinct = {(one.text, one.origin): one for one in samples}.values()
    return sorted(distinct, key=lambda one: scripts().skeleton(one.text.pair.target))


def scored_indices(samples: Sequence[Sample]) -> list[int]:
    """The samples that tell one model from another. Whole documents do that best, if they hold errors enough."""
    order = random.Random(0).sample(range(len(samples)), len(samples))
    whole = [index for index in order if samples[index].kind == "documents" and "\n" in samples[index].text.source]
    before = accumulate((len(samples[index].text.source) for index in whole), initial=0)
    whole = [index for index, size in zip(whole, before, strict=False) if size < MOST_SCORED_CHARACTERS]
    is_decisive = sum(len(samples[index].text.errors) for index in whole) >= LEAST_DECISIVE_ERRORS
    return sorted(whole if is_decisive else order[:MOST_SCORED])


def validate(pipeline: Pipeline, threshold: float, samples: Sequence[Sample]) -> Validation:
    """Run the pipeline that users run."""
    chosen = [samples[index] for index in scored_indices(samples)]
    edits: list[list[Edit]] = []
    for first in range(0, len(chosen), _SCORED_AT_ONCE):
        edits += pipeline.suggest([sample.context for sample in chosen[first : first + _SCORED_AT_ONCE]], threshold)
        release_free_memory()
    return report(chosen, edits)


def report(samples: Sequence[Sample], edits: Sequence[Sequence[Edit]], threshold: float = 0.0) -> Validation:
    made = [[edit for edit in found if edit.confidence >= threshold] for found in edits]
    checked = [(one.text, found) for one, found in zip(samples, made, strict=True)]
    if all(one.kind == "documents" for one in samples):
        return score_documents((text, character_fixes(found)) for text, found in checked)
    return score(Outcome.of(text.pair, apply_edits(text.source, found)) for text, found in checked)


def is_worse(new: Validation, old: Validation) -> bool:
    """By F1, and then by the number of wrong findings."""
    of_new, of_old = ((one.f1, one.headline.precision.hits - one.headline.precision.total) for one in (new, old))
    return of_new < of_old


def _with_errors(
    texts: list[str], rates: Rates, origin: Origin, corruptor: Corruptor, recipe: Recipe, rng: random.Random
) -> Iterator[Sample]:
    for whole in texts:
        text = shorten(whole, 24, origin, rng) if rng.random() < (0.05 if origin == "typing" else 0.7) else whole
        pair = corruptor.rename(Pair(text, text), recipe.name_rate, rng)
        yield Sample(LabelledText.of(Pair(corruptor.corrupt(pair, rates, rng, origin), pair.target)), origin, "prose")
