"""A report as a table for people, or as JSON."""

from typing import Any

from spellgcn import __version__
from spellgcn.scoring.metrics import Ratio, Report, Scores
from spellgcn.scoring.outcome import Outcome


def signature(report: Report, select: str = "") -> str:
    """What a reader needs to compare this score with another. `select` names the categories that were on."""
    de, selected = "dropped" if report.drops_de else "kept", f"select:{select}|" if select else ""
    return f"convention:{report.convention}|de:{de}|{selected}version:{__version__}"


def report_table(name: str, report: Report, select: str = "") -> str:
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join([f"{name}: {report.n_sentences} sentences, {signature(report, select)}", *lines])


def report_record(name: str, report: Report, select: str = "") -> dict[str, Any]:
    scores = {level.replace(" ", "_"): _scores(scores) for level, scores in report.scores.items()}
    return {
        "set": name,
        "convention": report.convention,
        "drop_de": report.drops_de,
        "signature": signature(report, select),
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


def _scores(scores: Scores) -> dict[str, Any]:
    accuracy = {} if scores.accuracy is None else {"accuracy": _ratio(scores.accuracy)}
    return {"precision": _ratio(scores.precision), "recall": _ratio(scores.recall), "f1": scores.f1, **accuracy}


def _cell(ratio: Ratio | None) -> str:
    if ratio is None:
        return ""
    return f"{100 * ratio.value:.1f} ({ratio.hits}/{ratio.total})" if ratio.total else "- (0/0)"


def _ratio(ratio: Ratio) -> dict[str, float]:
    return {"value": ratio.value, "hits": ratio.hits, "total": ratio.total}
