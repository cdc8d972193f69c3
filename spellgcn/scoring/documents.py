"""Score the findings in whole documents against their labelled errors. `docs/evaluation.md` defines each number."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rapidfuzz.distance import OSA

from spellgcn.corpora.proofread import LabelledText
from spellgcn.scoring.metrics import PrecisionRecall, Ratio
from spellgcn.text.alignment import Change, applied

CATEGORIES = ("spelling", "particle", "extra", "missing", "order")
BANDS = (0.0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1.0)
"""The edges of the bands of confidence."""
NEARBY = 10
"""Changes further apart than this many characters are not taken for accounts of one error."""
N_RESAMPLES = 2000
_SHOWN = 20

Interval = tuple[float, float]
Checked = tuple[LabelledText, Mapping[Change, float]]
"""A document with its findings, in order, and their confidences."""


@dataclass(frozen=True)
class Band:
    least: float
    most: float
    right: Ratio
    confidence: float
    """The mean of its findings."""


@dataclass(frozen=True)
class DocumentReport:
    n_documents: int
    n_characters: int
    scores: dict[str, PrecisionRecall]
    """For "all", for "all but particles", and for each category."""
    intervals: dict[str, tuple[Interval, Interval]]
    """For the same: 95% intervals of precision and recall, from resampling the documents."""
    bands: list[Band]

    @property
    def headline(self) -> PrecisionRecall:
        return self.scores["all"]

    @property
    def f1(self) -> float:
        return self.headline.f1

    def __str__(self) -> str:
        (mended, errors), (right, findings) = self.headline.recall, self.headline.precision
        return (
            f"F1 {100 * self.f1:.1f}, with {mended} of {errors} errors mended, and {right} of {findings} findings right"
        )


def is_right(text: LabelledText, finding: Change) -> bool:
    """Whether it makes all or part of an error's fix, or of an allowed change. Only the resulting text counts."""
    errors, allowed = _near(text.errors, finding), _near(text.allowed, finding)
    return any(_is_part(text.source, finding, whole) for whole in (errors, *([one] for one in (*errors, *allowed))))


def is_mended(text: LabelledText, error: Change, findings: Sequence[Change]) -> bool:
    """`findings` are in order, and do not overlap."""
    return _is_part(text.source, error, _near(findings, error))


def score_documents(documents: Iterable[Checked]) -> DocumentReport:
    tallies, judged, n_characters = [], [], 0
    for text, confidences in documents:
        tally, findings = Counter[tuple[str, str]](), list(confidences)
        for finding in findings:
            judged.append((confidences[finding], right := is_right(text, finding)))
            tally.update({(finding.category, "right"): right, (finding.category, "findings"): 1})
        for error in text.errors:
            tally.update({(error.category, "mended"): is_mended(text, error, findings), (error.category, "errors"): 1})
        tallies.append(
            [[tally[name, count] for count in ("right", "findings", "mended", "errors")] for name in CATEGORIES]
        )
        n_characters += len(text.source)
    import numpy as np  # The command line starts faster without it.

    table = np.array(tallies, int).reshape(-1, len(CATEGORIES), 4)
    rows = dict(zip(CATEGORIES, table.swapaxes(0, 1), strict=True))
    rows = {"all": table.sum(axis=1), "all but particles": table.sum(axis=1) - rows["particle"]} | rows
    sums = {name: counts.sum(axis=0).tolist() for name, counts in rows.items()}
    return DocumentReport(
        len(table),
        n_characters,
        {name: PrecisionRecall(Ratio(*counts[:2]), Ratio(*counts[2:])) for name, counts in sums.items()},
        {name: _intervals(counts) for name, counts in rows.items()},
        _bands(judged),
    )


def mistakes(text: LabelledText, findings: Mapping[Change, float]) -> Iterator[dict[str, Any]]:
    """The errors that are not mended and the findings that are not right, each with the text around it."""
    made = list(findings)
    missed = [("missed", error) for error in text.errors if not is_mended(text, error, made)]
    wrong = [("wrong", finding) for finding in made if not is_right(text, finding)]
    for kind, one in sorted(missed + wrong, key=lambda item: item[1].start):
        before, after = text.source[max(one.start - _SHOWN, 0) : one.start], text.source[one.end : one.end + _SHOWN]
        change = {"start": one.start, "before": before, "original": one.original, "after": after}
        yield {"mistake": kind} | change | {"replacement": one.replacement, "confidence": findings.get(one)}


def _near(changes: Sequence[Change], change: Change) -> Sequence[Change]:
    first = bisect_left(changes, change.start - NEARBY, key=lambda one: one.start)
    return changes[first : bisect_right(changes, change.end + NEARBY, key=lambda one: one.start)]


def _is_part(source: str, part: Change, whole: Sequence[Change]) -> bool:
    """Whether making `part` lies on a shortest way from the source to the text with the `whole` made."""
    if not whole:
        return False
    first, last = min(part.start, whole[0].start), max(part.end, whole[-1].end)
    before, between, after = (applied(source, changes, first, last) for changes in ((), [part], whole))
    return OSA.distance(before, between) + OSA.distance(between, after) == OSA.distance(before, after)


def _intervals(counts: Any) -> tuple[Interval, Interval]:
    """`counts` is an array, [n_documents, 4]."""
    import numpy as np

    draws = np.random.default_rng(0).multinomial(len(counts), np.ones(len(counts)) / len(counts), N_RESAMPLES) @ counts
    (least_precision, least_recall), (most_precision, most_recall) = np.percentile(
        draws[:, ::2] / np.maximum(draws[:, 1::2], 1), [2.5, 97.5], axis=0
    ).tolist()
    return (least_precision, most_precision), (least_recall, most_recall)


def _bands(judged: Sequence[tuple[float, bool]]) -> list[Band]:
    bands = []
    for least, most in pairwise(BANDS):
        inside = [(sure, right) for sure, right in judged if least <= sure < most or sure == most == 1]
        if inside:
            confidences, rights = zip(*inside, strict=True)
            bands.append(Band(least, most, Ratio(sum(rights), len(inside)), sum(confidences) / len(inside)))
    return bands
