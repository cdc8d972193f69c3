"""Score a model on the SIGHAN13, 14 and 15 test sets. They are learners' essays, so the origin is learner."""

import argparse
import sys
from pathlib import Path

from spellgcn import SpellGCNError
from spellgcn.cli.evaluate import add_evaluation_options, evaluate
from spellgcn.cli.running import run_command

YEARS = (13, 14, 15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR", help="made by spellgcn download-sighan DIR")
    parser.add_argument("--years", type=int, nargs="+", choices=YEARS, default=YEARS)
    add_evaluation_options(parser)
    parser.set_defaults(origin="learner")
    arguments = parser.parse_args()

    folder = arguments.data / "sighan" if (arguments.data / "sighan").is_dir() else arguments.data
    files = {f"SIGHAN{year}": folder / f"sighan{year}" / "TestInput.txt" for year in arguments.years}
    for path in files.values():
        if not path.exists():
            raise SpellGCNError(f"{path} does not exist. Get the files with: spellgcn download-sighan {folder}")
    evaluate(files, arguments)


if __name__ == "__main__":
    sys.exit(run_command(main))
