"""Measure time and memory. docs/speed.md explains each table."""

import argparse
import sys
from pathlib import Path

from eval.speed import fairness, interfaces, peer, rechecking, sameness
from spellgcn.cli.running import run_command

PARTS = {"peer": peer, "interfaces": interfaces, "rechecking": rechecking, "fairness": fairness, "sameness": sameness}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m eval.speed", description=__doc__)
    parts = parser.add_subparsers(required=True, metavar="PART")
    for name, module in PARTS.items():
        part = parts.add_parser(name, help=(module.__doc__ or "").splitlines()[0], description=module.__doc__)
        part.add_argument("data", type=Path, metavar="DATA", help="holds test/cscd_ns.tsv and test/cctc.tsv")
        part.set_defaults(run=module.run)
        module.configure(part)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    sys.exit(run_command(main))
