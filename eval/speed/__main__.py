"""Measure time and memory. docs/speed.md explains each table."""

import argparse
import sys
from pathlib import Path

from eval.speed import documents, fairness, interfaces, peer, rechecking, sameness
from spellgcn.cli.running import run_command

PARTS = {
    "peer": peer,
    "documents": documents,
    "interfaces": interfaces,
    "rechecking": rechecking,
    "fairness": fairness,
    "sameness": sameness,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.speed", description=__doc__)
    parts = parser.add_subparsers(required=True, metavar="PART")
    for name, module in PARTS.items():
        part = parts.add_parser(name, help=(module.__doc__ or "").splitlines()[0], description=module.__doc__)
        part.add_argument("data", type=Path, metavar="DATA", help="laid out as the shipped model's card says")
        part.set_defaults(run=module.run)
        module.configure(part)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    sys.exit(run_command(main))
