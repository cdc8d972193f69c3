"""Fit the ranker and choose the threshold, through the pipeline that users run, on text that was not trained on."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.evidence import document, precedents
from spellgcn.correction.passage import Examined
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.proposers.reach import Reach
from spellgcn.correction.ranker import KINDS, LOOK_PREFIX, ArgMax, Ranker, rivalries
from spellgcn.correction.result import Edit
from spellgcn.engine.interface import Engine
from spellgcn.scoring.documents import is_right
from spellgcn.storage.folder import Blueprint
from spellgcn.text.alignment import Change, align
from spellgcn.text.han import simplified
from spellgcn.training.data import split_key
from spellgcn.training.ranking import Case, fit_ranker
from spellgcn.training.recipe import Recipe
from spellgcn.training.start import Start
from spellgcn.training.validation import Sample, Validation, report, scored_indices, validate

REACH = Reach(
    character=-2.0,
    option=-2.5,
    word=-4.0,
    customary=-2.5,
    gap=-1.3,
    slip=-1.3,
    plain_slip=-4.0,
    look_width=15,
)
"""Looking further, or at more tokens, cost time and gained nothing on validation data."""
MADE_ERROR_WEIGHT = 0.2
"""A typist's real errors are rarer and subtler than made ones. At full weight, these make the ranker too bold."""
PAIR_PARTICLE_WEIGHT = 0.5
"""Sets of sentence pairs leave many wrong particles unlabelled."""
LEAST_ERRORS = 200
"""With fewer validation errors than this, a ranker would learn noise."""
THRESHOLDS = [step / 20 for step in range(10, 20)]
"""None is below a half: an edit must be likelier right than wrong."""
N_FOLDS = 3

log = logging.getLogger(__name__)


class Decoding(NamedTuple):
    ranker: dict[str, Any] | None
    threshold: float
    report: Validation
    """On the scored validation samples."""
    is_cross_validated: bool = False
    """A new ranker is judged only on samples that it was not fitted on."""


def calibrate(
    start: Start, engine: Engine, samples: Sequence[Sample], examples: Sequence[Pair], recipe: Recipe
) -> Decoding:
    """`examples` are training pairs, whose errors the ranker counts."""

    def keep(ranker: dict[str, Any] | None, threshold: float) -> Decoding:
        threshold = threshold if recipe.threshold is None else recipe.threshold
        pipeline = Pipeline(start.blueprint, engine, Ranker(ranker) if ranker else ArgMax())
        return Decoding(ranker, threshold, validate(pipeline, threshold, samples))

    if not recipe.ranker:
        return keep(None, 0.0)
    inherited = start.model.ranker if start.model else None
    if start.model and inherited and _count_errors([one for one in samples if one.kind != "prose"]) < LEAST_ERRORS:
        log.info("Keeping the starting model's ranker and threshold, for want of real errors to fit new ones on.")
        return keep(inherited, start.model.threshold)
    if (n_errors := _count_errors(samples)) < LEAST_ERRORS:
        log.info("The model gets no ranker: that takes %d validation errors, and there are %d.", LEAST_ERRORS, n_errors)
        return keep(None, THRESHOLDS[0])

    log.info("Fitting the ranker on %d held-out texts.", len(samples))
    record = blank_ranker(examples, inherited)
    contexts, blank = [sample.context for sample in samples], Ranker(record)
    examined = list(Pipeline(start.blueprint, engine, blank).examine(contexts))
    cases = [judged(one, samples[one.owner]) for one in document.add(examined, contexts, blank.lexicon)]
    if (n_found := sum(case.is_right.sum() for case in cases)) < LEAST_ERRORS / 4:
        log.info("The model gets no ranker: it finds only %d validation errors.", n_found)
        return keep(None, THRESHOLDS[0])

    chosen = scored_indices(samples)
    edits = _cross_validate(start.blueprint, engine, record, contexts, examined, cases)
    scored = partial(report, [samples[index] for index in chosen], [edits[index] for index in chosen])
    threshold = recipe.threshold
    if threshold is None:
        threshold = max(THRESHOLDS, key=lambda least: (scored(least).f1, least))
    return Decoding(record | fit_weights(cases), threshold, scored(threshold), is_cross_validated=True)


def blank_ranker(examples: Sequence[Pair], inherited: dict[str, Any] | None) -> dict[str, Any]:
    """A ranker that has all that evidence is gathered with, and no opinion yet."""
    counts = Counter({wrong + right: count for (wrong, right), count in count_confusions(examples).items()})
    counts.update(key for pair in examples for key in _precedents(pair))
    counts |= Counter(inherited["confusions"] if inherited else {})  # The greater, since the pairs may be the same.
    blank = {"evidence": {}, "bias": 0.0, "hidden_bias": [], "output": []}
    return {
        "reach": REACH._asdict(),
        "weights": dict.fromkeys(KINDS, blank),
        "confusions": dict(counts),
    }


def judged(examined: Examined, sample: Sample) -> Case:
    """A candidate is right if all of it is part of a fix, and no rival is a larger part."""
    candidates, rivals = examined.candidates, rivalries(examined.candidates)
    placed = (Change(examined.start + one.start, one.original, one.replacement) for one in candidates)
    gains = np.array([is_right(sample.text, one) * OSA.distance(one.original, one.replacement) for one in placed])
    are_right = (gains > 0) & (gains == (rivals * gains).max(axis=1))
    are_particles = np.array([one.category == "particle" for one in candidates])
    weights = np.full(len(gains), sample.weight)
    if sample.kind == "prose":  # Nobody has checked it, so it says nothing reliable about its particles.
        weights *= ~are_particles * np.where(rivals @ are_right & (sample.origin == "typing"), MADE_ERROR_WEIGHT, 1)
    elif sample.kind == "pairs" and sample.origin == "typing":
        weights *= np.where(are_particles, PAIR_PARTICLE_WEIGHT, 1)
    return Case(candidates, are_right, weights)


def fit_weights(cases: Sequence[Case]) -> dict[str, Any]:
    """A gap gets no quick weights, since only a look names its character."""
    quick = fit_ranker([case._replace(candidates=list(map(_without_look, case.candidates))) for case in cases])
    quick.pop("missing", None)
    return {"weights": fit_ranker(cases), "quick_weights": quick}


def triaged(candidates: Sequence[Candidate], ranker: Ranker) -> list[Candidate]:
    """What the examiner would have left of `candidates`, had it had this ranker."""
    steps = zip(candidates, ranker.triage(candidates), strict=True)
    return [one if step == "look" else _without_look(one) for one, step in steps if step != "drop"]


def _without_look(candidate: Candidate) -> Candidate:
    evidence = {name: value for name, value in candidate.evidence.items() if not name.startswith(LOOK_PREFIX)}
    return replace(candidate, evidence=evidence)


def _precedents(pair: Pair) -> Iterator[str]:
    """Two wrong characters side by side also count as one wrong word."""
    changes, text = align(pair.source, pair.target), simplified(pair.source)
    changes += [
        Change(one.start, one.original + other.original, one.replacement + other.replacement)
        for one, other in pairwise(changes)
        if one.end == other.start and one.substitutions and other.substitutions
    ]
    return (key for change in changes for key in precedents.keys(change, text))


def _count_errors(samples: Sequence[Sample]) -> int:
    return sum(len(sample.text.errors) for sample in samples)


def _cross_validate(
    blueprint: Blueprint,
    engine: Engine,
    record: dict[str, Any],
    contexts: Sequence[Context],
    examined: list[Examined],
    cases: list[Case],
) -> list[list[Edit]]:
    """Each text's edits, from a ranker that did not see it. A sentence is in the same fold in either script."""
    folds = [split_key(context.text) % N_FOLDS for context in contexts]
    edits: list[list[Edit]] = [[] for _ in contexts]
    for fold in range(N_FOLDS):
        others = [case for case, one in zip(cases, examined, strict=True) if folds[one.owner] != fold]
        ranker = Ranker(record | fit_weights(others))
        own = (one for one in examined if folds[one.owner] == fold)
        left = (one._replace(candidates=kept) for one in own if (kept := triaged(one.candidates, ranker)))
        for found, more in zip(edits, Pipeline(blueprint, engine, ranker).decide(contexts, left, 0.05), strict=True):
            found += more
    return edits
