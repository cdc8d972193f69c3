"""A report as a table for people, or as JSON."""

from typing import Any

from spellgcn import __version__
from spellgcn.scoring.metrics import Ratio, Report
from spellgcn.scoring.outcome import Outcome


def signature(report: Report) -> str:
    """What a reader needs to compare this score with another."""
    return f"convention:{report.convention}|de:{'dropped' if report.drops_de else 'kept'}|version:{__version__}"


def report_table(name: str, report: Report) -> str:
    rows = [["", "precision", "recall", "F1", "accuracy"]]
    rows += [
        [level, _cell(scores.precision), _cell(scores.recall), f"{100 * scores.f1:.1f}", _cell(scores.accuracy)]
        for level, scores in report.scores.items()
    ]
    rows.append(["false-positive rate", _cell(report.false_positive_rate), "", "", ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join([f"{name}: {report.n_sentences} sentences, {signature(report)}", *lines])


def report_record(name: str, report: Report) -> dict[str, Any]:
    scores = {
        level.replace(" ", "_"): {
            "precision": _ratio(scores.precision),
            "recall": _ratio(scores.recall),
            "f1": scores.f1,
        }
        | ({} if scores.accuracy is None else {"accuracy": _ratio(scores.accuracy)})
        for level, scores in report.scores.items()
    }
    return {
        "set": name,
        "convention": report.convention,
        "drop_de": report.drops_de,
        "signature": signature(report),
        "sentences": report.n_sentences,
        **scores,
        "false_positive_rate": _ratio(report.false_positive_rate),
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


def _cell(ratio: Ratio | None) -> str:
    if ratio is None:
        return ""
    return f"{100 * ratio.value:.1f} ({ratio.hits}/{ratio.total})" if ratio.total else "- (0/0)"


def _ratio(ratio: Ratio) -> dict[str, float]:
    return {"value": ratio.value, "hits": ratio.hits, "total": ratio.total}
