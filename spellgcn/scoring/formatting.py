"""A report as a table for people, or as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from spellgcn import __version__
from spellgcn.scoring.documents import DocumentReport, Interval
from spellgcn.scoring.metrics import PrecisionRecall, Ratio, Report
from spellgcn.scoring.outcome import Outcome


def signature(report: Report | DocumentReport, settings: Mapping[str, str]) -> str:
    """What a reader needs to compare this score with another. `settings` are the corrector's, such as its origin."""
    rules = {"convention": "documents"}
    if isinstance(report, Report):
        rules = {"convention": report.convention, "de": "dropped" if report.drops_de else "kept"}
    return "|".join(f"{name}:{value}" for name, value in {**rules, **settings, "version": __version__}.items())


def report_table(name: str, report: Report, settings: Mapping[str, str]) -> str:
    rows = [["", "precision", "recall", "F1", "accuracy"]]
    rows += [
        [level, _cell(scores.precision), _cell(scores.recall), f"{100 * scores.f1:.1f}", _cell(scores.accuracy)]
        for level, scores in report.scores.items()
    ]
    rows.append(["false-positive rate", _cell(report.false_positive_rate), "", "", ""])
    if report.categories:
        rows += [[""] * 5, ["by category", "precision", "recall", "F1", "sentences mended"]]
    rows += [
        [category, _cell(scores.precision), _cell(scores.recall), f"{100 * scores.f1:.1f}", _cell(sentences)]
        for category, (scores, sentences) in report.categories.items()
    ]
    return "\n".join([f"{name}: {report.n_sentences} sentences, {signature(report, settings)}", *_aligned(rows)])


def documents_table(name: str, report: DocumentReport, settings: Mapping[str, str]) -> str:
    rows = [["", "findings right", "95% interval", "errors mended", "95% interval", "F1"]]
    for category, scores in report.scores.items():
        of_precision, of_recall = map(_interval, report.intervals[category])
        rows.append(
            [category, _cell(scores.precision), of_precision, _cell(scores.recall), of_recall, f"{100 * scores.f1:.1f}"]
        )
    bands = [["confidence", "mean", "findings right"]]
    bands += [[f"{one.least:g} to {one.most:g}", f"{one.confidence:.2f}", _cell(one.right)] for one in report.bands]
    head = f"{name}: {report.n_documents} documents, {report.n_characters:,} characters, {signature(report, settings)}"
    return "\n".join([head, *_aligned(rows), "", *_aligned(bands)])


def documents_record(name: str, report: DocumentReport, settings: Mapping[str, str]) -> dict[str, Any]:
    intervals = {name: dict(zip(("precision", "recall"), both, strict=True)) for name, both in report.intervals.items()}
    return {
        "set": name,
        "convention": "documents",
        "signature": signature(report, settings),
        "documents": report.n_documents,
        "characters": report.n_characters,
        "categories": {
            name.replace(" ", "_"): _scores(scores) | {"intervals": intervals[name]}
            for name, scores in report.scores.items()
        },
        "bands": [asdict(band) | {"right": _ratio(band.right)} for band in report.bands],
    }


def report_record(name: str, report: Report, settings: Mapping[str, str]) -> dict[str, Any]:
    scores = {level.replace(" ", "_"): _scores(scores) for level, scores in report.scores.items()}
    return {
        "set": name,
        "convention": report.convention,
        "drop_de": report.drops_de,
        "signature": signature(report, settings),
        "sentences": report.n_sentences,
        **scores,
        "false_positive_rate": _ratio(report.false_positive_rate),
        "categories": {
            category: _scores(scores) | {"sentences_mended": _ratio(sentences)}
            for category, (scores, sentences) in report.categories.items()
        },
    }


def mistake_record(name: str, outcome: Outcome) -> dict[str, Any]:
    return {
        "set": name,
        "id": outcome.id,
        "source": outcome.source,
        "target": outcome.target,
        "prediction": outcome.prediction,
        "missed": sorted(set(outcome.gold) - set(outcome.predicted)),
        "wrong": sorted(set(outcome.predicted) - set(outcome.gold)),
    }


def _scores(scores: PrecisionRecall) -> dict[str, Any]:
    accuracy = {} if scores.accuracy is None else {"accuracy": _ratio(scores.accuracy)}
    return {"precision": _ratio(scores.precision), "recall": _ratio(scores.recall), "f1": scores.f1, **accuracy}


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


def _interval(interval: Interval) -> str:
    return f"{100 * interval[0]:.0f} to {100 * interval[1]:.0f}"


def _cell(ratio: Ratio | None) -> str:
    if ratio is None:
        return ""
    return f"{100 * ratio.value:.1f} ({ratio.hits}/{ratio.total})" if ratio.total else "- (0/0)"


def _ratio(ratio: Ratio) -> dict[str, float]:
    return {"value": ratio.value, "hits": ratio.hits, "total": ratio.total}
