"""Check text in an editor: a language server on standard input and output."""

import argparse
import os
import sys
from pathlib import Path

from spellgcn.cli.options import add_settings_options
from spellgcn.errors import require_extra
from spellgcn.messages import tr


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help=tr("has no effect; some editors pass it"))
    parser.add_argument("--strings", action="store_true", help=tr("in source code, check string literals too"))
    add_settings_options(parser)


def run(arguments: argparse.Namespace) -> int:
    require_extra(tr("The language server"), ["pygls"], "lsp")
    from spellgcn.cli.configured import ConfiguredCorrectors
    from spellgcn.lsp.projects import Projects
    from spellgcn.lsp.server import Server

    if sys.stdin.isatty():
        print(tr("This waits for an editor to speak to it. See docs/editors.md, or press Ctrl-D."), file=sys.stderr)
    named = [*filter(None, [arguments.config]), *map(Path, arguments.terms)]
    projects = Projects(ConfiguredCorrectors(arguments), named, strings=arguments.strings)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Anything that a library printed would break the protocol.
        return Server(projects, has_word_list=not arguments.no_config).serve(sys.stdin.buffer, output)
