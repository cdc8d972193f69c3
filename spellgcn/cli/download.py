"""Download the SIGHAN training and test files, and check their hashes."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to put them")
    parser.add_argument("--source", metavar="URL", help="a mirror of the data folder of ACL2020SpellGCN/SpellGCN")


def run(arguments: argparse.Namespace) -> None:
    from spellgcn.corpora.download import SOURCE, download_sighan

    download_sighan(arguments.folder, arguments.source or SOURCE)
    print(
        f"The SIGHAN files are in {arguments.folder}. The bake-offs' organisers labelled them and hold the copyright; "
        "check their terms before any use but research."
    )
