"""Write SIGHAN's simplified training pairs as TSV, less the artefacts of their conversion from traditional script.

The conversion left 著 for 着, wrote 余 as 馀, and wrote 覆 as 复. A model must not learn those.
"""

import argparse
import re
import sys
from pathlib import Path

from spellgcn.cli.running import run_command
from spellgcn.corpora.reading import read_pairs

REPAIRS = {
    # 著 stays where it is read zhù.
    "(?<![显名原巨土昭卓编专论])著(?![名称述]|作[家品权者，。的])": "着",
    "馀": "余",
    "(?<=颠)复|复(?=[盖辙没灭])|(?<=天翻地)复": "覆",
}


def repair(text: str) -> str:
    for pattern, replacement in REPAIRS.items():
        text = re.sub(pattern, replacement, text)
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path, help="TrainingInputAll.txt, with its truth file beside it")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()

    rows = []
    for pair in read_pairs(arguments.input).pairs:
        target = repair(pair.target)
        # The target decides wherever the writer made no error, so that a repair never invents one.
        aligned = zip(pair.source, repair(pair.source), pair.target, target, strict=True)
        source = "".join(right if typed == old else wrong for typed, wrong, old, right in aligned)
        rows.append("\t".join(text.replace("\t", " ") for text in (source, target)) + "\n")
    arguments.output.write_text("".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    sys.exit(run_command(main))
