"""The options and the output of the commands that score."""

import argparse
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spellgcn.corpora.pairs import Corpus
from spellgcn.errors import SpellGCNError
from spellgcn.scoring.documents import Checked, mistakes, score_documents
from spellgcn.scoring.formatting import documents_record, documents_table, mistake_record, report_record, report_table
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
    group.add_argument("--mistakes", type=Path, metavar="FILE", help="write the mistakes there, as JSON Lines")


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


class ScorePrinter:
    """Prints each set's report as it arrives, and keeps the mistakes. `about` says what made the predictions."""

    def __init__(self, arguments: argparse.Namespace, **about: Any) -> None:
        self._arguments, self._about = arguments, about
        self._mistakes: list[dict[str, Any]] = []
        if about and not arguments.json:
            print(", ".join(f"{name}: {value}" for name, value in about.items()), end="\n\n")

    def sentences(self, name: str, outcomes: list[Outcome], settings: Mapping[str, str]) -> None:
        reports = [score(outcomes, rule, drop_de=self._arguments.drop_de) for rule in conventions(self._arguments)]
        for report in reports:
            self._print(report_record(name, report, settings), report_table(name, report, settings))
        self._mistakes += [mistake_record(name, outcome) for outcome in reports[0].mistakes]

    def documents(self, name: str, checked: Mapping[str, Checked], settings: Mapping[str, str]) -> None:
        report = score_documents(checked.values())
        self._print(documents_record(name, report, settings), documents_table(name, report, settings))
        for document, (text, findings) in checked.items():
            self._mistakes += [{"set": name, "document": document} | record for record in mistakes(text, findings)]

    def write_mistakes(self) -> None:
        if path := self._arguments.mistakes:
            path.write_text("".join(json_line(record) + "\n" for record in self._mistakes), encoding="utf-8")

    def _print(self, record: dict[str, Any], table: str) -> None:
        print(json_line(record | self._about) if self._arguments.json else table + "\n", flush=True)
