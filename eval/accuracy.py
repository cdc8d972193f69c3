"""Score a model on every test set of its card, at three thresholds, and plot how far its confidence can be trusted."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from spellgcn import Corrector, Result
from spellgcn.cli.reports import scorable
from spellgcn.cli.running import run_command
from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.reading import read_pairs, read_prose
from spellgcn.correction.result import apply_edits
from spellgcn.correction.thresholds import NAMED_THRESHOLDS
from spellgcn.scoring.metrics import Ratio, Report, score
from spellgcn.scoring.outcome import Outcome

SETS = {
    **{f"SIGHAN{year}": f"sighan/sighan{year}/TestInput.txt" for year in (13, 14, 15)},
    "SIGHAN15 in traditional script": "test/sighan15_traditional.tsv",
    **{f"SIGHAN{year}, revised": f"test/sighan{year}_revised.tsv" for year in (13, 14, 15)},
    "CSCD-NS": "test/cscd_ns.tsv",
    "ECSpell, law": "test/ecspell_law.tsv",
    "ECSpell, medicine": "test/ecspell_med.tsv",
    "ECSpell, official documents": "test/ecspell_odw.tsv",
    "OCR": "test/ocr.tsv",
    "CCTC": "test/cctc.tsv",
    "Correct news": "test/clean_news.txt",
    "Correct technical text": "test/clean_tech.txt",
    "Correct traditional text": "test/clean_traditional.txt",
}
PLOTTED = ("CSCD-NS", "SIGHAN15", "CCTC")
LOWEST_THRESHOLD = 0.05
"""A threshold only filters the edits, so one run at this one gives the results of all higher ones."""
BINS = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1.001)

Run = list[tuple[Pair, Result]]


def correct(corrector: Corrector, path: Path) -> Run:
    is_prose = path.stem.startswith("clean")
    pairs = [Pair(line, line) for line in read_prose(path)] if is_prose else scorable(read_pairs(path)).pairs
    return list(zip(pairs, corrector.correct_iter(pair.source for pair in pairs), strict=True))


def report(run: Run, threshold: float, *, drop_de: bool = False) -> Report:
    outcomes = (
        Outcome.of(pair, apply_edits(pair.source, (edit for edit in result.edits if edit.confidence >= threshold)))
        for pair, result in run
    )
    return score(outcomes, drop_de=drop_de)


def row(name: str, scored: Report) -> str:
    def percent(ratio: Ratio) -> str:
        return f"{100 * ratio.value:.1f} ({ratio.hits}/{ratio.total})"

    sentences = scored.scores["sentence correction"]
    cells = [percent(sentences.precision), percent(sentences.recall), f"{100 * sentences.f1:.1f}"]
    return " | ".join(
        ["", name, *(cells if sentences.recall.total else [""] * 3), percent(scored.false_positive_rate), ""]
    ).strip()


def reliability(run: Run) -> Iterator[tuple[float, float, int]]:
    """For each band of confidence: its mean, the share of its edits that are right, and their number."""
    edits = np.array(
        [
            (edit.confidence, pair.target[edit.start] == edit.replacement)
            for pair, result in run
            for edit in result.edits
        ]
    )
    bands = np.digitize(edits[:, 0], BINS)
    for band in np.unique(bands):
        confidence, right = edits[bands == band].mean(axis=0)
        yield confidence, right, int((bands == band).sum())


def plot(runs: dict[str, Run], marks: Sequence[float], path: Path) -> None:
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.plot([0, 1], [0, 1], color="grey", linestyle=":")
    thresholds = sorted({*(step / 20 for step in range(1, 20)), 0.98, *marks})
    for name, run in runs.items():
        left.plot(*list(zip(*reliability(run), strict=True))[:2], marker="o", label=name)
        curve = [report(run, threshold).scores["character correction"] for threshold in thresholds]
        recalls, precisions = [one.recall.value for one in curve], [one.precision.value for one in curve]
        right.plot(recalls, precisions, marker="o", markevery=[thresholds.index(mark) for mark in marks], label=name)
    left.set(title="Reliability", xlabel="Confidence", ylabel="Share of edits that match the labels")
    right.set(title="Edits (dots: cautious, default, thorough)", xlabel="Recall", ylabel="Precision")
    for axes in (left, right):
        axes.set(xlim=(0, 1), ylim=(0, 1))
        axes.grid(alpha=0.3)
    left.legend()
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="laid out as the shipped model's card says")
    parser.add_argument("--model", type=Path, metavar="DIR")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write the two plots there, as PNG or SVG")
    arguments = parser.parse_args()

    corrector = Corrector.load(arguments.model)
    default, eager = corrector.threshold, corrector.with_options(threshold=LOWEST_THRESHOLD)
    header = "| Precision | Recall | F1 | False alarms |\n|---|---:|---:|---:|---:|"
    print(f"| Test set, at {default} {header}")
    runs = {}
    for name, path in SETS.items():
        runs[name] = correct(eager, arguments.data / path)
        print(row(name, report(runs[name], default)), flush=True)
        if name == "SIGHAN13":
            print(row(f"{name}, dropping 地/得 edits", report(runs[name], default, drop_de=True)))

    print(f"\n| Test set and setting {header}")
    for name in (*PLOTTED, "Correct news"):
        for setting, threshold in NAMED_THRESHOLDS.items():
            print(row(f"{name}, {setting}", report(runs[name], threshold)))
    for name in PLOTTED:
        print(
            f"\n{name}, confidence and share right:",
            *(f"{c:.2f} {r:.2f} ({n});" for c, r, n in reliability(runs[name])),
        )
    if arguments.plot:
        plot({name: runs[name] for name in PLOTTED}, [default, *NAMED_THRESHOLDS.values()], arguments.plot)


if __name__ == "__main__":
    sys.exit(run_command(main))
