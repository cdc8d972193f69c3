"""`python -m spellgcn.train`, which is the same command as `spellgcn train`."""

import sys
from collections.abc import Sequence

from spellgcn.cli import main as commands


def main(argv: Sequence[str] | None = None) -> int:
    return commands.main(["train", *(sys.argv[1:] if argv is None else argv)])


if __name__ == "__main__":
    sys.exit(main())
