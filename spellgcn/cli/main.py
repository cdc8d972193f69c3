"""The `spellgcn` command."""

import argparse
from collections.abc import Sequence

from spellgcn import __version__
from spellgcn.cli import check, classify, correct, download, evaluate, export, label, lsp, score, serve, similar, train
from spellgcn.cli.running import run_command

COMMANDS = {
    "correct": correct,
    "check": check,
    "lsp": lsp,
    "serve": serve,
    "similar": similar,
    "label": label,
    "train": train,
    "evaluate": evaluate,
    "score": score,
    "export": export,
    "classify": classify,
    "download-sighan": download,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="spellgcn", description="Correct Chinese spelling.")
    parser.add_argument("--version", action="version", version=f"spellgcn {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.configure(commands.add_parser(name, help=module.__doc__, description=module.__doc__))

    def command() -> int | None:
        arguments = parser.parse_args(argv)
        return COMMANDS[arguments.command].run(arguments)

    return run_command(command)
