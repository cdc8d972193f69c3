"""The three conventions for scoring a corrector. `docs/evaluation.md` defines each number."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from spellgcn.corpora.pairs import Label
from spellgcn.scoring.outcome import DROPPED_PARTICLES, Outcome
from spellgcn.text.alignment import align

Convention = Literal["strict", "paper", "bakeoff"]
CONVENTIONS: tuple[Convention, ...] = get_args(Convention)


class Ratio(NamedTuple):
    hits: int
    total: int

    @property
    def value(self) -> float:
        return self.hits / self.total if self.total else 0.0


@dataclass(frozen=True)
class PrecisionRecall:
    precision: Ratio
    recall: Ratio
    accuracy: Ratio | None = None

    @property
    def f1(self) -> float:
        precision, recall = self.precision.value, self.recall.value
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


class CategoryScores(NamedTuple):
    changes: PrecisionRecall
    sentences: Ratio
    """Of the sentences with such an error, those that came out wholly right."""


@dataclass(frozen=True)
class Report:
    convention: Convention
    drops_de: bool
    n_sentences: int
    scores: dict[str, PrecisionRecall]
    """By level and task, as in "sentence correction"."""
    false_positive_rate: Ratio
    mistakes: list[Outcome]
    categories: dict[str, CategoryScores]

    @property
    def headline(self) -> PrecisionRecall:
        return self.scores["sentence correction"]

    @property
    def f1(self) -> float:
        return self.headline.f1

    def __str__(self) -> str:
        (mended, wrong), (changed, clean) = self.headline.recall, self.false_positive_rate
        counts = f"{mended} of {wrong} wrong sentences mended, {changed} of {clean} correct ones changed"
        return f"F1 {100 * self.f1:.1f}, with {counts}"


def score(outcomes: Iterable[Outcome], convention: Convention = "strict", *, drop_de: bool = False) -> Report:
    counts: Counter[str] = Counter()
    by_category: dict[str, Counter[str]] = defaultdict(Counter)
    mistakes = []
    names_characters = True
    for given in outcomes:
        outcome = given if convention == "strict" else given.as_written()
        outcome = outcome.without_de() if drop_de else outcome
        gold, predicted = outcome.gold, outcome.predicted
        names_characters &= all(char for _, char in gold)
        # The paper's scorer compares lists, so it never matches a truth line that repeats an entry.
        tally = _tally(sorted(gold if convention == "paper" else set(gold)), sorted(predicted))
        counts.update(tally)
        _tally_categories(outcome, bool(tally["right"]), drop_de, by_category)
        if not tally["right"]:
            mistakes.append(outcome)
    scores = {"strict": _strict, "paper": _paper, "bakeoff": _bakeoff}[convention](counts)
    if not names_characters:  # The 2013 detection task lists positions alone.
        scores = {name: values for name, values in scores.items() if name.endswith(("detection", "location"))}
    false_positives = Ratio(counts["false alarms"], counts["sentences"] - counts["erroneous"])
    categories = {
        name: CategoryScores(
            PrecisionRecall(Ratio(own["right"], own["predicted"]), Ratio(own["right"], own["gold"])),
            Ratio(own["mended"], own["sentences"]),
        )
        for name, own in sorted(by_category.items())
    }
    return Report(convention, drop_de, counts["sentences"], scores, false_positives, mistakes, categories)


def _tally_categories(outcome: Outcome, is_right: bool, drop_de: bool, counts: dict[str, Counter[str]]) -> None:
    gold, predicted = (set(align(outcome.source, text)) for text in (outcome.target, outcome.prediction))
    predicted = {change for change in predicted if not (drop_de and change.replacement in DROPPED_PARTICLES)}
    for name, changes in (("gold", gold), ("predicted", predicted), ("right", gold & predicted)):
        for change in changes:
            counts[change.category][name] += 1
    for category in {change.category for change in gold}:
        counts[category].update(sentences=1, mended=is_right)


def _tally(gold: Sequence[Label], predicted: Sequence[Label]) -> dict[str, int]:
    gold_places, places = [place for place, _ in gold], [place for place, _ in predicted]
    erroneous, flagged = bool(gold), bool(predicted)
    tally = {
        "sentences": True,
        "erroneous": erroneous,
        "flagged": flagged,
        "false alarms": flagged and not erroneous,
        "unflagged errors": erroneous and not flagged,
        "placed": gold_places == places,
        "right": gold == predicted,
        "detected": erroneous and gold_places == places,
        "corrected": erroneous and gold == predicted,
        "errors": len(set(gold)),
        "edits": len(predicted),
        "edits in erroneous": len(predicted) * erroneous,
        "edits placed": len(set(gold_places) & set(places)),
        "edits right": len(set(gold) & set(predicted)),
    }
    return {name: int(count) for name, count in tally.items()}


def _sentence_level(counts: Counter[str]) -> dict[str, PrecisionRecall]:
    return {
        f"sentence {task}": PrecisionRecall(
            Ratio(counts[hits], counts["flagged"]),
            Ratio(counts[hits], counts["erroneous"]),
            Ratio(counts[agreeing], counts["sentences"]),
        )
        for task, hits, agreeing in (("detection", "detected", "placed"), ("correction", "corrected", "right"))
    }


def _strict(counts: Counter[str]) -> dict[str, PrecisionRecall]:
    return {
        f"character {task}": PrecisionRecall(
            Ratio(counts[hits], counts["edits"]), Ratio(counts[hits], counts["errors"])
        )
        for task, hits in (("detection", "edits placed"), ("correction", "edits right"))
    } | _sentence_level(counts)


def _paper(counts: Counter[str]) -> dict[str, PrecisionRecall]:
    """The reference scores characters in erroneous sentences only, and counts "no edits" as one wrong position."""
    placed, right, edits, errors = (
        counts[key] for key in ("edits placed", "edits right", "edits in erroneous", "errors")
    )
    return {
        "character detection": PrecisionRecall(
            Ratio(placed, edits + counts["unflagged errors"]), Ratio(placed, errors)
        ),
        "character correction": PrecisionRecall(Ratio(right, placed), Ratio(right, errors)),
        "character joint": PrecisionRecall(Ratio(right, edits), Ratio(right, errors)),
    } | _sentence_level(counts)


def _bakeoff(counts: Counter[str]) -> dict[str, PrecisionRecall]:
    """In 2014 and 2015, only a flagged clean sentence is a false positive. 2013 counted every flagged sentence."""
    sentence_level = _sentence_level(counts)
    alarms = counts["false alarms"]
    noticed = counts["flagged"] - alarms
    return {
        name: PrecisionRecall(Ratio(scores.recall.hits, scores.recall.hits + alarms), scores.recall, scores.accuracy)
        for name, scores in sentence_level.items()
    } | {
        "2013 detection": PrecisionRecall(
            Ratio(noticed, counts["flagged"]),
            Ratio(noticed, counts["erroneous"]),
            Ratio(counts["sentences"] - alarms - counts["unflagged errors"], counts["sentences"]),
        ),
        "2013 location": sentence_level["sentence detection"],
        "2013 correction": sentence_level["sentence correction"],
    }
