"""Fit the ranker, and choose the threshold and the screens' cutoffs, on text that the network was not trained on."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import log as ln
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.correction.features import Features
from spellgcn.correction.lexicon import LONGEST_WORD, Lexicon
from spellgcn.correction.ranker import candidate_probabilities
from spellgcn.correction.suspects import Passage, Scanner, Suspect
from spellgcn.correction.thresholds import NAMED_THRESHOLDS
from spellgcn.engine.conversion import convert
from spellgcn.engine.int8_engine import Int8Engine
from spellgcn.scoring.metrics import Report, score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import scripts
from spellgcn.text.words import dictionary
from spellgcn.training.data import TrainingData
from spellgcn.training.ranking import fit_ranker
from spellgcn.training.recipe import Recipe
from spellgcn.training.start import Start

LEAST_ERRORS = 200
"""With fewer validation errors than this, a ranker would learn noise."""
THRESHOLDS = [step / 20 for step in range(10, 20)]
"""None is below a half: an edit must be likelier right than wrong."""
N_FOLDS = 5
SCREENED_SHARE = 0.003
"""A cutoff is set from this lowest share of the errors that the ranker would catch."""
SCREEN_SLACK = 2.0
"""Native writers' errors are the hardest to see early. Without this, they lose 0.9 F1 on the validation split."""
HIGHEST_CUTOFF = -4.0
"""Even if all validation errors are plain to see, no screen clears a character that it doubts by 2%."""
_LEAST_WORD_FREQUENCY = 4

log = logging.getLogger(__name__)


class Decoding(NamedTuple):
    ranker: dict[str, Any] | None
    threshold: float


def calibrate(
    start: Start,
    weights: Weights,
    validation: Sequence[Pair],
    data: TrainingData,
    confusions: Counter[tuple[str, str]],
    recipe: Recipe,
) -> Decoding:
    if not recipe.ranker:
        return Decoding(None, 0.0)
    n_errors = count_confusions(validation).total()
    inherited = start.model.ranker if start.model else None
    if start.model and inherited and count_confusions(data.validation_pairs).total() < LEAST_ERRORS:
        log.info("Keeping the starting model's ranker and threshold, for want of real errors to fit new ones on.")
        return Decoding(inherited, start.model.threshold)
    if n_errors < LEAST_ERRORS:
        log.info("The model gets no ranker: that takes %d validation errors, and there are %d.", LEAST_ERRORS, n_errors)
        return Decoding(None, THRESHOLDS[0])

    pairs = _with_clean_text(validation, data.validation_prose)
    log.info("Fitting the ranker on %d validation sentences.", len(pairs))
    counts = Counter({wrong + right: count for (wrong, right), count in confusions.items()})
    counts.update(inherited["confusions"] if inherited else {})
    words, han = _words_by_level(), start.blueprint.vocabulary.han
    passages = [Passage(pair.source, scripts().detect(pair.source), range(len(pair.source))) for pair in pairs]
    engine = Int8Engine(start.blueprint, convert(start.blueprint, weights).SerializeToString())
    suspects = Scanner(start.blueprint.vocabulary, engine).scan(passages, look_again=True)
    if len(suspects) < LEAST_ERRORS / 2:
        log.info("The model gets no ranker: it suspects only %d validation characters.", len(suspects))
        return Decoding(None, THRESHOLDS[0])
    features = Features(start.blueprint, Lexicon(words), counts).of(passages, suspects)
    answers = [_answer(suspect, pairs[suspect.passage], han) for suspect in suspects]

    probabilities = _cross_validate(features, answers)
    reports = {threshold: _report(pairs, suspects, probabilities, threshold, han) for threshold in THRESHOLDS}
    threshold = max(THRESHOLDS, key=lambda threshold: (reports[threshold].f1, threshold))
    log.info(
        "Threshold %.2f: cross-validated F1 %.1f, with %.1f%% of clean sentences changed.",
        *(threshold, 100 * reports[threshold].f1, 100 * reports[threshold].false_positive_rate.value),
    )
    fitted = {name: values.tolist() for name, values in fit_ranker(features, answers).items()}
    catches = [
        suspect
        for suspect, answer, shares in zip(suspects, answers, probabilities, strict=True)
        if answer and shares[answer - 1] >= NAMED_THRESHOLDS["thorough"]
    ]
    cutoffs = _cutoffs(engine, start.blueprint, passages, catches)
    return Decoding({"weights": fitted, "cutoffs": cutoffs, "confusions": dict(counts), "words": words}, threshold)


def _cutoffs(
    engine: Int8Engine, blueprint: Blueprint, passages: Sequence[Passage], catches: Sequence[Suspect]
) -> list[float]:
    """For each screen, the log-odds below which it puts only a few of the errors that the ranker catches."""
    if not blueprint.network.screen_layers or not catches:
        return []
    vocabulary, odds = blueprint.vocabulary, []
    for index, group in groupby(catches, lambda suspect: suspect.passage):
        ids = np.array([[vocabulary.first, *vocabulary.encode(passages[index].text).ids, vocabulary.last]])
        odds.append(engine.screen(ids)[0, [1 + suspect.token for suspect in group]])
    lowest = np.quantile(np.concatenate(odds), SCREENED_SHARE, axis=0)
    return (lowest - SCREEN_SLACK).clip(max=HIGHEST_CUTOFF).tolist()


def _with_clean_text(validation: Sequence[Pair], prose: Sequence[Pair]) -> list[Pair]:
    """Most real sentences are right, and most in a training set are not. Adding the targets narrows the gap."""
    clean = (Pair(pair.target, pair.target) for pair in (*validation, *prose))
    return sorted({*validation, *clean}, key=lambda pair: (scripts().skeleton(pair.target), pair.target, pair.source))


def _words_by_level() -> dict[str, str]:
    levels = defaultdict(list)
    for text, word in dictionary().items():
        if len(text) <= LONGEST_WORD and word.frequency >= _LEAST_WORD_FREQUENCY:
            levels[round(ln(word.frequency))].append(text)
    return {str(level): " ".join(levels[level]) for level in sorted(levels)}


def _answer(suspect: Suspect, pair: Pair, han: Sequence[str]) -> int:
    options = [han[option] for option in suspect.options]
    right = pair.target[suspect.offset]
    return options.index(right) if right in options else 0


def _cross_validate(features: list[NDArray[np.float32]], answers: list[int]) -> list[NDArray[np.float64]]:
    """Probabilities from rankers that did not see the suspect. Folds are runs, to keep a sentence's forms in one."""
    probabilities = []
    for fold in range(N_FOLDS):
        first, last = (len(features) * edge // N_FOLDS for edge in (fold, fold + 1))
        weights = fit_ranker(features[:first] + features[last:], answers[:first] + answers[last:])
        probabilities += [candidate_probabilities(weights, rows) for rows in features[first:last]]
    return probabilities


def _report(
    pairs: Sequence[Pair],
    suspects: Sequence[Suspect],
    probabilities: Sequence[NDArray[np.float64]],
    threshold: float,
    han: Sequence[str],
) -> Report:
    predictions = [list(pair.source) for pair in pairs]
    for suspect, shares in zip(suspects, probabilities, strict=True):
        if shares.max() >= threshold:
            predictions[suspect.passage][suspect.offset] = han[suspect.options[1 + shares.argmax()]]
    return score(Outcome.of(pair, "".join(chars)) for pair, chars in zip(pairs, predictions, strict=True))
