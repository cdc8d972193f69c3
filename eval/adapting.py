"""Cut the labelled documents of one kind in two: earlier paragraphs to adapt a model on, and later ones to score it on.

The labels stand in for the replies that `spellgcn label` gets, and the halves for a team's past and future writing.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path

from spellgcn.cli.running import run_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path, metavar="FILE", help="such as documents/validation.jsonl")
    parser.add_argument("output", type=Path, metavar="DIR", help="gets labels.jsonl and check.jsonl")
    parser.add_argument("--kind", default="blog", help="default: %(default)s")
    arguments = parser.parse_args()

    documents = defaultdict(list)
    with arguments.documents.open(encoding="utf-8") as lines:
        for line in lines:
            if (record := json.loads(line))["kind"] == arguments.kind:
                documents[record["document"]].append(line)
    earlier = [line for lines in documents.values() for line in lines[: len(lines) // 2]]
    later = [line for lines in documents.values() for line in lines[len(lines) // 2 :]]
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, half in (("labels.jsonl", earlier), ("check.jsonl", later)):
        (arguments.output / name).write_text("".join(half), encoding="utf-8")


if __name__ == "__main__":
    sys.exit(run_command(main))
