"""The options and the output of the commands that score."""

import argparse
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spellgcn.corpora.pairs import Corpus
from spellgcn.errors import SpellGCNError
from spellgcn.scoring.formatting import mistake_record, report_record, report_table
from spellgcn.scoring.metrics import CONVENTIONS, Convention, score
from spellgcn.scoring.outcome import Outcome
from spellgcn.text.json_lines import json_line

log = logging.getLogger(__name__)


def add_report_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("report")
    group.add_argument(
        "--convention",
        choices=CONVENTIONS,
        action="append",
        help="strict (the default), the SpellGCN paper's or the bake-offs'; repeat it for several reports",
    )
    group.add_argument("--drop-de", action="store_true", help="ignore predicted edits to 地 and 得")
    group.add_argument("--json", action="store_true", help="print each report as a line of JSON")
    group.add_argument("--mistakes", type=Path, metavar="FILE", help="write the wrong sentences there, as JSON Lines")


def conventions(arguments: argparse.Namespace) -> list[Convention]:
    return arguments.convention or ["strict"]


def read_gold(path: Path) -> Corpus:
    """The pairs of a file, having counted aloud the rows that could not be read."""
    from spellgcn.corpora.reading import read_pairs

    corpus = read_pairs(path)
    for notice in corpus.skip_notices():
        log.warning("%s", notice)
    return corpus


def check_mistakes_path(arguments: argparse.Namespace, inputs: Iterable[Path]) -> None:
    path = arguments.mistakes
    if path and not path.parent.is_dir():
        raise SpellGCNError(f"{path.parent} is not a folder. Create it, or give --mistakes another path.")
    if not path or not path.is_file():
        return
    with path.open("rb") as file:
        is_earlier_list = b'{"set": '.startswith(file.read(8))
    if not is_earlier_list or path.resolve() in {source.resolve() for source in inputs}:
        raise SpellGCNError(f"--mistakes would overwrite {path}, which is no earlier list of them. Name another file.")


def print_reports(sets: Iterable[tuple[str, list[Outcome], str]], arguments: argparse.Namespace, **about: Any) -> None:
    """Score each set as it arrives, with its name and selected categories. `about` says what made the predictions."""
    mistakes = []
    if about and not arguments.json:
        print(", ".join(f"{name}: {value}" for name, value in about.items()), end="\n\n")
    for name, outcomes, select in sets:
        reports = [score(outcomes, rule, drop_de=arguments.drop_de) for rule in conventions(arguments)]
        for report in reports:
            record = json_line(report_record(name, report, select) | about)
            print(record if arguments.json else report_table(name, report, select) + "\n", flush=True)
        mistakes += [json_line(mistake_record(name, outcome)) for outcome in reports[0].mistakes]
    if arguments.mistakes:
        arguments.mistakes.write_text("".join(line + "\n" for line in mistakes), encoding="utf-8")
