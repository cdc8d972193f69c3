"""Fit the ranker and choose the threshold, through the pipeline that users run, on text that was not trained on."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.passage import Examined
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.proposers.reach import Reach
from spellgcn.correction.ranker import KINDS, LOOK_PREFIX, ArgMax, Ranker, rivalries
from spellgcn.correction.result import Edit
from spellgcn.engine.interface import Engine
from spellgcn.scoring.metrics import Report
from spellgcn.storage.folder import Blueprint
from spellgcn.text.alignment import align
from spellgcn.training.ranking import Case, fit_ranker
from spellgcn.training.recipe import Recipe
from spellgcn.training.start import Start
from spellgcn.training.validation import Sample, report, scored_indices, validate

REACH = Reach(
    character=-2.0, option=-4.0, word=-4.0, customary=-2.5, gap=-1.8, slip=-1.0, plain_slip=-4.0, look_width=15
)
"""Looking further, or at more tokens, cost time and gained nothing on validation data."""
MADE_ERROR_WEIGHT = 0.15
"""A typist's real errors are rarer and subtler than made ones. At full weight, these make the ranker too bold."""
MADE_GAP_WEIGHT = 0.45
"""Few real pairs lack a character, so made gaps must stand in for them."""
MADE_DOUBLING_WEIGHT = 0.9
"""A doubled word is seldom made, and a made one is just like a real one."""
LEAST_ERRORS = 200
"""With fewer validation errors than this, a ranker would learn noise."""
THRESHOLDS = [step / 20 for step in range(10, 20)]
"""None is below a half: an edit must be likelier right than wrong."""
N_FOLDS = 5

log = logging.getLogger(__name__)


class Decoding(NamedTuple):
    ranker: dict[str, Any] | None
    threshold: float
    report: Report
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
    if start.model and inherited and _count_errors([one for one in samples if not one.is_prose]) < LEAST_ERRORS:
        log.info("Keeping the starting model's ranker and threshold, for want of real errors to fit new ones on.")
        return keep(inherited, start.model.threshold)
    if (n_errors := _count_errors(samples)) < LEAST_ERRORS:
        log.info("The model gets no ranker: that takes %d validation errors, and there are %d.", LEAST_ERRORS, n_errors)
        return keep(None, THRESHOLDS[0])

    log.info("Fitting the ranker on %d validation sentences.", len(samples))
    record = blank_ranker(examples, inherited)
    examined = list(Pipeline(start.blueprint, engine, Ranker(record)).examine([sample.job for sample in samples]))
    cases = [judged(one, samples[one.owner]) for one in examined]
    if (n_found := sum(case.is_right.sum() for case in cases)) < LEAST_ERRORS / 4:
        log.info("The model gets no ranker: it finds only %d validation errors.", n_found)
        return keep(None, THRESHOLDS[0])

    edits = _cross_validate(start.blueprint, engine, record, samples, examined, cases)
    threshold = recipe.threshold
    if threshold is None:
        threshold = max(THRESHOLDS, key=lambda least: (report(samples, edits, least).f1, least))
    log.info("Threshold %.2f, cross-validated: %s", threshold, report(samples, edits, threshold))
    chosen = scored_indices(samples)
    scored = report([samples[index] for index in chosen], [edits[index] for index in chosen], threshold)
    return Decoding(record | fit_weights(cases), threshold, scored, is_cross_validated=True)


def blank_ranker(examples: Sequence[Pair], inherited: dict[str, Any] | None) -> dict[str, Any]:
    """A ranker that has all that evidence is gathered with, and no opinion yet."""
    counts = Counter({wrong + right: count for (wrong, right), count in count_confusions(examples).items()})
    counts |= Counter(inherited["confusions"] if inherited else {})  # The greater, since the pairs may be the same.
    blank = {"evidence": {}, "bias": 0.0, "hidden_bias": [], "output": []}
    return {
        "reach": REACH._asdict(),
        "weights": dict.fromkeys(KINDS, blank),
        "confusions": dict(counts),
    }


def judged(examined: Examined, sample: Sample) -> Case:
    """A candidate is right if all of it brings the source nearer to the target, and no rival brings it nearer still."""
    source, target = sample.pair.source, sample.pair.target
    distance, gains = OSA.distance(source, target), []
    for one in examined.candidates:
        changed = source[: examined.start + one.start] + one.replacement + source[examined.start + one.end :]
        gain = distance - OSA.distance(changed, target)
        gains.append(gain * (gain == OSA.distance(one.original, one.replacement)))
    rivals = rivalries(examined.candidates)
    is_right = (np.array(gains) > 0) & (np.array(gains) == (rivals * gains).max(axis=1))
    weights = np.full(len(gains), sample.weight)
    if sample.is_prose:  # Nobody has checked it, so it says nothing reliable about its particles.
        weights *= [one.category != "particle" for one in examined.candidates]
    if sample.is_prose and sample.origin == "typing":
        is_gap = rivals @ (is_right & [one.kind == "missing" for one in examined.candidates])
        is_doubling = rivals @ (is_right & ["doubled_word" in one.evidence for one in examined.candidates])
        made = MADE_GAP_WEIGHT, MADE_DOUBLING_WEIGHT, MADE_ERROR_WEIGHT
        weights *= np.select([is_gap, is_doubling, rivals @ is_right], made, 1)
    return Case(examined.candidates, is_right, weights)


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


def _count_errors(samples: Sequence[Sample]) -> int:
    return sum(len(align(sample.pair.source, sample.pair.target)) for sample in samples)


def _cross_validate(
    blueprint: Blueprint,
    engine: Engine,
    record: dict[str, Any],
    samples: Sequence[Sample],
    examined: list[Examined],
    cases: list[Case],
) -> list[list[Edit]]:
    """Each sample's edits, from a ranker that did not see it. Folds are runs, to keep a sentence's forms in one."""
    jobs = [sample.job for sample in samples]
    edits: list[list[Edit]] = [[] for _ in samples]
    for fold in range(N_FOLDS):
        first, last = (len(cases) * edge // N_FOLDS for edge in (fold, fold + 1))
        ranker = Ranker(record | fit_weights(cases[:first] + cases[last:]))
        left = (
            one._replace(candidates=kept) for one in examined[first:last] if (kept := triaged(one.candidates, ranker))
        )
        for found, more in zip(edits, Pipeline(blueprint, engine, ranker).decide(jobs, left, 0.05), strict=True):
            found += more
    return edits
