"""Tables of classifiers' scores and predictions."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from sklearn.metrics import precision_recall_fscore_support
from wcwidth import wcswidth

from spellgcn.atomic import replacing
from spellgcn.text.json_lines import json_line
from spellgcn.text.spreadsheets import as_text


def measure(gold: Sequence[str], predictions: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """For each named system, its accuracy, and the precision, recall and F1 of each class and of their mean."""
    classes = sorted({*gold, *(label for labels in predictions.values() for label in labels)})
    systems = {}
    for name, labels in predictions.items():
        *rates, supports = precision_recall_fscore_support(gold, labels, labels=classes, zero_division=0)
        columns = dict(zip(("precision", "recall", "f1"), rates, strict=True))
        correct = sum(truth == label for truth, label in zip(gold, labels, strict=True))
        systems[name] = {
            "accuracy": correct / len(gold),
            "correct": correct,
            "total": len(gold),
            "macro": {key: float(values[supports > 0].mean()) for key, values in columns.items()},
            "classes": {
                label: {key: float(values[row]) for key, values in columns.items()} | {"support": int(supports[row])}
                for row, label in enumerate(classes)
            },
        }
    return systems


def format_scores(systems: Mapping[str, Any]) -> str:
    """The systems that `measure` gives, side by side."""

    def rates(entries: Iterable[Mapping[str, float]]) -> list[str]:
        return [" ".join(f"{100 * one[key]:6.1f}" for key in ("precision", "recall", "f1")) for one in entries]

    scores = list(systems.values())
    rows = [["", "", *systems], ["class", "count", *["     P      R     F1"] * len(scores)]]
    for label, entry in scores[0]["classes"].items():
        shown = label if label.isprintable() else repr(label)
        rows.append([shown, str(entry["support"]), *rates(one["classes"][label] for one in scores)])
    rows.append(["macro mean", "", *rates(one["macro"] for one in scores)])
    accuracies = (f"{100 * one['accuracy']:.1f} ({one['correct']}/{one['total']})" for one in scores)
    rows.append(["accuracy", str(scores[0]["total"]), *accuracies])
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("   ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]))
    return "\n".join(lines)


def write_rows(file: TextIO, names: Sequence[str], rows: Iterable[Sequence[Any]], kind: str) -> None:
    """`kind` is tsv, csv or jsonl. In the first two, text that a spreadsheet would run gets an apostrophe before it."""
    if kind == "jsonl":
        file.writelines(json_line(dict(zip(names, row, strict=True))) + "\n" for row in rows)
        return
    writer = csv.writer(file, delimiter="," if kind == "csv" else "\t", lineterminator="\n")
    writer.writerow(names)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict | bool):
        return json_line(value)
    return as_text(value) if isinstance(value, str) else value


def save_rows(path: Path, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write the kind of file that `path` ends with."""
    kind = path.suffix.lower()[1:]
    encoding = "utf-8" if kind == "jsonl" else "utf-8-sig"  # Without the mark, Excel misreads Chinese.
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial, partial.open("w", encoding=encoding, newline="") as file:
        write_rows(file, names, rows, kind)
