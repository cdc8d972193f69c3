"""Score any system's predictions, with no model."""

import argparse
from pathlib import Path

from spellgcn.cli.reports import ScorePrinter, add_report_options, check_mistakes_path, conventions, read_gold
from spellgcn.errors import SpellGCNError
from spellgcn.scoring.outcome import Outcome


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="a file of pairs, or a SIGHAN input or truth file")
    parser.add_argument(
        "predictions", type=Path, metavar="PREDICTIONS", help="one sentence a line, pairs, or SIGHAN result lines"
    )
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from spellgcn.corpora.predictions import read_predictions
    from spellgcn.corpora.reading import is_truth_file

    check_mistakes_path(arguments, [arguments.gold, arguments.predictions])
    if is_truth_file(arguments.gold):
        outcomes = _compare_labels(arguments)
    else:
        corpus = read_gold(arguments.gold)
        predictions = read_predictions(arguments.predictions, corpus.pairs)
        aligned = zip(corpus.pairs, predictions, strict=True)
        outcomes = [Outcome.of(one, its.target, its.labels) for one, its in aligned]
    printer = ScorePrinter(arguments)
    printer.sentences(str(arguments.gold), outcomes, {})
    printer.write_mistakes()


def _compare_labels(arguments: argparse.Namespace) -> list[Outcome]:
    """Compare two files of labels, as the bake-offs' tools do."""
    from spellgcn.corpora.predictions import entries_by_id
    from spellgcn.corpora.sighan import parse_truth
    from spellgcn.text.files import read_text

    if "strict" in conventions(arguments):
        raise SpellGCNError(
            f"{arguments.gold} holds labels alone, and the strict convention needs the sentences. "
            "Name the input file instead, or pass --convention bakeoff or paper."
        )
    truth, results = (parse_truth(path, read_text(path)) for path in (arguments.gold, arguments.predictions))
    found = entries_by_id(arguments.predictions, results, [entry.id for entry in truth])
    reported = (found[entry.id].labels if entry.id in found else () for entry in truth)
    return [
        Outcome(one.id, one.labels, one.labels, labels, labels) for one, labels in zip(truth, reported, strict=True)
    ]
