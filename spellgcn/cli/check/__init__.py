"""Check documents, and the comments of code. Exits with 0 if they are clean, 1 on findings and 2 on a failure."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from spellgcn.cli.options import NAMES, Paths, add_settings_options, encoding_name
from spellgcn.cli.second_reader import add_llm_options
from spellgcn.messages import tr


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", action=Paths, metavar="PATH", help=tr("a file, a folder, or - for standard input"))
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--diff", action="store_true", help=tr("print the changes as a unified diff"))
    mode.add_argument("-w", "--write", action="store_true", help=tr("fix the files; an Office file gets a copy"))
    mode.add_argument("-i", "--interactive", action="store_true", help=tr("ask about each finding, then write"))
    mode.add_argument(
        "--update-baseline", action="store_true", help=tr("accept today's findings, to see only new ones")
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument(
        "--baseline", type=Path, metavar="FILE", help=tr("default: the nearest spellgcn-baseline.json")
    )
    baseline.add_argument("--no-baseline", action="store_true", help=tr("show accepted findings too"))
    parser.add_argument(
        "--changed-since", metavar="REF", help=tr("check only the lines changed since leaving this Git ref")
    )
    parser.add_argument(
        "--format", choices=("text", "json", "sarif", "github"), default="text", help=tr("json prints a line a finding")
    )
    parser.add_argument(
        "--warn", default=[], help=tr("report these categories or rules without failing (repeatable)"), **NAMES
    )
    parser.add_argument("--errata", type=Path, metavar="FILE", help=tr("also list the findings in a new .xlsx or .csv"))
    parser.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help=tr("as in .gitignore"))
    parser.add_argument("--encoding", type=encoding_name, help=tr("of text files (default: detect it)"))
    parser.add_argument("--strings", action="store_true", help=tr("in source code, check string literals too"))
    parser.add_argument("--stdin-name", type=Path, metavar="NAME", help=tr("read - as if it were this file"))
    parser.add_argument("--no-cache", action="store_true", help=tr("neither use nor keep the results of earlier runs"))
    add_settings_options(parser)
    add_llm_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from spellgcn.cli.check.inputs import STDIN
    from spellgcn.cli.check.pipes import outliving_readers
    from spellgcn.cli.check.session import Session

    writes_files = arguments.errata or arguments.update_baseline or (arguments.write and arguments.paths != [STDIN])
    with outliving_readers() if writes_files else nullcontext():
        return Session(arguments).run()
