"""Score a model on the sets of its card, at three thresholds."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from spellgcn import Corrector, Result
from spellgcn.cli.running import run_command
from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.corpora.proofread import LabelledText, read_proofread
from spellgcn.corpora.reading import read_pairs, read_prose
from spellgcn.correction.categories import SUBSTITUTIONS
from spellgcn.correction.result import apply_edits, character_fixes
from spellgcn.correction.thresholds import NAMED_THRESHOLDS
from spellgcn.scoring.documents import score_documents
from spellgcn.scoring.formatting import documents_table
from spellgcn.scoring.metrics import Ratio, Report, score
from spellgcn.scoring.outcome import Outcome

SETS = {
    "C2EC documents": "test/c2ec_documents.tsv",
    "Midu": "test/midu.tsv",
    "Git typos": "test/git_typos.tsv",
    "Correct news": "test/clean_news.txt",
    "Correct technical text": "test/clean_tech.txt",
    "CSCD-NS": "test/cscd_ns.tsv",
    **{f"SIGHAN{year}": f"sighan/sighan{year}/TestInput.txt" for year in (13, 14, 15)},
    "SIGHAN15 in traditional script": "test/sighan15_traditional.tsv",
    "ECSpell, law": "test/ecspell_law.tsv",
    "ECSpell, medicine": "test/ecspell_med.tsv",
    "ECSpell, official documents": "test/ecspell_odw.tsv",
    "OCR": "test/ocr.tsv",
    "Speech": "test/speech.tsv",
    "Traditional news": "test/clean_traditional.txt",
}
ORIGINS = {"OCR": "ocr", "Speech": "speech"}
LEARNERS = "SIGHAN"
"""The sets with this in their name are scored both by default and as a learner's writing."""
NATIVE = ("C2EC documents", "Midu", "Git typos")
LOWEST_THRESHOLD = 0.05
"""A threshold only filters the edits, so one run at this one gives the results of all higher ones."""
HEADER = "| Precision | Recall | F1 | False alarms |\n|---|---:|---:|---:|---:|"

Run = list[tuple[Pair, Result]]


def correct(corrector: Corrector, path: Path, origin: str) -> Run:
    is_prose = path.stem.startswith("clean")
    corpus = Corpus("", [Pair(line, line) for line in read_prose(path)]) if is_prose else read_pairs(path)
    select = SUBSTITUTIONS if corpus.has_only_substitutions() else None
    eager = corrector.with_options(threshold=LOWEST_THRESHOLD, select=select, origin=origin)
    return list(zip(corpus.pairs, eager.correct_iter(pair.source for pair in corpus.pairs), strict=True))


def outcomes(run: Run, threshold: float) -> Iterator[Outcome]:
    for pair, result in run:
        yield Outcome.of(
            pair, apply_edits(pair.source, (edit for edit in result.edits if edit.confidence >= threshold))
        )


def percent(ratio: Ratio) -> str:
    return f"{100 * ratio.value:.1f} ({ratio.hits}/{ratio.total})" if ratio.total else ""


def row(name: str, report: Report) -> str:
    sentences = report.headline
    cells = [percent(sentences.precision), percent(sentences.recall), f"{100 * sentences.f1:.1f}"]
    cells = cells if sentences.recall.total else [""] * 3
    return f"| {name} | {' | '.join(cells)} | {percent(report.false_positive_rate)} |"


def print_categories(run: Run, threshold: float) -> None:
    print("\n| The three native sets | Precision | Recall | Sentences mended |\n|---|---:|---:|---:|")
    for category, (changes, sentences) in score(outcomes(run, threshold)).categories.items():
        print(f"| {category} | {percent(changes.precision)} | {percent(changes.recall)} | {percent(sentences)} |")


def print_error_rates(name: str, run: Run, threshold: float) -> None:
    found, size = list(outcomes(run, threshold)), sum(len(pair.target) for pair, _ in run)
    before = sum(Levenshtein.distance(one.source, one.target) for one in found)
    after = sum(Levenshtein.distance(one.prediction, one.target) for one in found)
    print(f"\n{name}, character error rate: {percent(Ratio(before, size))} before, {percent(Ratio(after, size))} after")


def print_cases(corrector: Corrector, path: Path) -> None:
    """Each line has a `kind`, an `input`, the `expected` text, and arguments of `with_options`."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        kind, text, expected = (case.pop(key) for key in ("kind", "input", "expected"))
        right[kind] += corrector.with_options(**case).correct(text).target == expected
        total[kind] += 1
    print(
        "\n| Kind | Right |\n|---|---:|", *(f"| {kind} | {right[kind]} of {total[kind]} |" for kind in total), sep="\n"
    )


def print_documents(corrector: Corrector, path: Path) -> None:
    texts = [LabelledText.joined(paragraphs) for paragraphs in (read_proofread(path) or {}).values()]
    results = corrector.with_options(threshold=LOWEST_THRESHOLD).correct_batch(text.source for text in texts)
    for setting, threshold in {"default": corrector.threshold, **NAMED_THRESHOLDS}.items():
        found = (character_fixes(edit for edit in one.edits if edit.confidence >= threshold) for one in results)
        report = score_documents(zip(texts, found, strict=True))
        print(documents_table(path.name, report, {"threshold": setting}), end="\n\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="laid out as the shipped model's card says")
    parser.add_argument("--model", type=Path, metavar="DIR")
    parser.add_argument("--cases", type=Path, metavar="FILE", help="also report these JSON Lines cases, by kind")
    arguments = parser.parse_args()

    corrector = Corrector.load(arguments.model)
    default, runs = corrector.threshold, {}
    print_documents(corrector, arguments.data / "documents/test.jsonl")
    print(f"| Test set, at {default} {HEADER}")
    for name, path in SETS.items():
        origins = {name: ORIGINS.get(name, "typing")} | ({f"{name}, `learner`": "learner"} if LEARNERS in name else {})
        for title, origin in origins.items():
            runs[title] = correct(corrector, arguments.data / path, origin)
            print(row(title, score(outcomes(runs[title], default))), flush=True)
            if name == "SIGHAN13":
                print(row(f"{title}, dropping 地/得 edits", score(outcomes(runs[title], default), drop_de=True)))
    print_categories([one for name in NATIVE for one in runs[name]], default)
    for name in ORIGINS:
        print_error_rates(name, runs[name], default)

    print(f"\n| Test set and setting {HEADER}")
    for name in (*NATIVE, "CSCD-NS", "Correct news"):
        for setting, threshold in NAMED_THRESHOLDS.items():
            print(row(f"{name}, {setting}", score(outcomes(runs[name], threshold))))
    if arguments.cases:
        print_cases(corrector, arguments.cases)


if __name__ == "__main__":
    sys.exit(run_command(main))
