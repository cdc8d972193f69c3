"""Count the `punctuation` category's findings on the clean sets by rule, beside the changes of huacnlee's autocorrect.

The peer is measured if `autocorrect-py` is installed.
"""

import argparse
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from spellgcn import Corrector
from spellgcn.cli.running import run_command

SETS = ("clean_news", "clean_tech", "clean_traditional")
_CONTEXT = 14


class Found(NamedTuple):
    rule: str
    line: str
    start: int
    end: int
    replacement: str

    def __str__(self) -> str:
        before, after = self.line[max(self.start - _CONTEXT, 0) : self.start], self.line[self.end :][:_CONTEXT]
        return f"{before}[{self.line[self.start : self.end]} -> {self.replacement}]{after}"


def ours(corrector: Corrector, lines: list[str]) -> Iterator[Found]:
    for result in corrector.correct_iter(lines, parts_of="\n".join(lines)):
        yield from (Found(edit.rule, result.source, edit.start, edit.end, edit.replacement) for edit in result.edits)


def peers(lines: list[str]) -> Iterator[Found]:
    for line in lines if find_spec("autocorrect_py") else ():
        formatted = import_module("autocorrect_py").format(line)
        for tag, start, end, first, last in SequenceMatcher(None, line, formatted, autojunk=False).get_opcodes():
            old, new = line[start:end].strip(), formatted[first:last].strip()
            if tag != "equal":
                rule = "spacing" if old == new else "letters and digits" if any(map(str.isalnum, old)) else "marks"
                yield Found(f"autocorrect: {rule}", line, start, end, formatted[first:last])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds test/clean_news.txt and the other clean sets")
    parser.add_argument("--sample", type=int, default=0, help="show this many findings of each rule in each set")
    arguments = parser.parse_args()

    corrector = Corrector.load(select=["punctuation"])
    found: dict[str, dict[str, list[Found]]] = defaultdict(lambda: defaultdict(list))
    for name in SETS:
        lines = (arguments.data / "test" / f"{name}.txt").read_text("utf-8").splitlines()
        for one in (*ours(corrector, lines), *peers(lines)):
            found[one.rule][name].append(one)
    print(f"| Rule | {' | '.join(SETS)} |\n|---|{'---:|' * len(SETS)}")
    for rule in sorted(found):
        print(f"| {rule} | {' | '.join(str(len(found[rule][name])) for name in SETS)} |")
    for rule in sorted(found):
        for name, findings in found[rule].items():
            for one in random.Random(0).sample(findings, min(arguments.sample, len(findings))):
                print(f"{rule}, {name}: {one}")


if __name__ == "__main__":
    sys.exit(run_command(main))
