"""Count each `publishing` rule's findings in real text, and print a sample of them to read. It needs no model."""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from spellgcn.cli.running import run_command
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.categories import choose
from spellgcn.correction.context import Context
from spellgcn.correction.rules import load, rule_ids
from spellgcn.proofreading.checker import open_file, whole_of

_CONTEXT = 16


def documents(path: Path) -> Iterator[Context]:
    """Labelled paragraphs, a corpus whose runs of passages stand between empty lines, or a folder of files."""
    if path.is_dir():
        files = sorted(one for one in path.rglob("*") if one.is_file())
        yield from (whole_of(open_file(file.read_bytes(), file).document) for file in files)
    elif path.suffix == ".jsonl":
        rows = map(json.loads, path.read_text("utf-8").rstrip("\n").split("\n"))
        for _, paragraphs in groupby(rows, lambda row: row["document"]):
            yield Context("\n".join(row["source"] for row in paragraphs))
    else:
        yield from map(Context, path.read_text("utf-8").split("\n\n"))


def shown(context: Context, found: Candidate) -> str:
    before, after = context.text[max(found.start - _CONTEXT, 0) : found.start], context.text[found.end :][:_CONTEXT]
    has_fix = found.replacement != found.original
    note = f" -> {found.replacement}" if has_fix else f" ? {found.message.zh if found.message else ''}"
    return f"{before}[{found.original}{note}]{after}".replace("\n", "⏎")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", metavar="TEXT", help="a .jsonl or .txt file, or a folder")
    parser.add_argument("--select", default="publishing", help="rules or categories, between commas")
    parser.add_argument("--sample", type=int, default=0, help="show this many findings of each rule")
    arguments = parser.parse_args()

    selected = choose(arguments.select.split(","), ["default"])
    sets = [list(documents(path)) for path in arguments.texts]
    names = (
        f"{path.name}, {sum(len(one.text) for one in own):,}" for path, own in zip(arguments.texts, sets, strict=True)
    )
    rows, samples = [f"| Rule | {' | '.join(names)} |", f"|---|{'---:|' * len(sets)}"], []
    for rule in (load(one) for one in rule_ids() if one in selected):
        found = [[(one, each) for one in own for each in one.found_by(rule) if one.allows(each)] for own in sets]
        rows.append(f"| `{rule.id}` | {' | '.join(f'{len(own):,}' for own in found)} |")
        pooled = [pair for own in found for pair in own]
        sample = random.Random(0).sample(pooled, min(arguments.sample, len(pooled)))
        samples += [f"\n{rule.id}", *(shown(*pair) for pair in sample)] if sample else []
    print("\n".join([*rows, *samples]))


if __name__ == "__main__":
    sys.exit(run_command(main))
