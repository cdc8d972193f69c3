"""The `spellgcn` command."""

from collections.abc import Sequence

from spellgcn import __version__
from spellgcn.cli import check, classify, correct, download, evaluate, export, label, lsp, score, serve, similar, train
from spellgcn.cli.parser import Parser
from spellgcn.cli.running import run_command
from spellgcn.messages import tr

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
    parser = Parser(prog="spellgcn", description=tr("Correct Chinese spelling."))
    parser.add_argument(
        "--version", action="version", version=f"spellgcn {__version__}", help=tr("show the version and exit")
    )
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary = tr(module.__doc__ or "")
        module.configure(commands.add_parser(name, help=summary, description=summary))

    def command() -> int | None:
        arguments = parser.parse_args(argv)
        return COMMANDS[arguments.command].run(arguments)

    return run_command(command)
