"""Correct the given text or, with none, standard input. With --column, correct one column of a table."""

import argparse
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, cast

from spellgcn.cli.options import add_settings_options, encoding_name
from spellgcn.cli.second_reader import add_llm_options, finish_reading, noting_reviews
from spellgcn.correction.categories import ACROSS_LINES
from spellgcn.correction.result import Result
from spellgcn.messages import tr
from spellgcn.text.json_lines import json_line
from spellgcn.text.languages import is_foreign

if TYPE_CHECKING:
    from spellgcn import Corrector


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", metavar="TEXT", help=tr("or, with --column, the table's file"))
    parser.add_argument(
        "--column",
        metavar="NAME",
        help=tr(
            "print a CSV, TSV or JSON Lines file with this column corrected (or its number, if there is no header)"
        ),
    )
    parser.add_argument("--json", action="store_true", help=tr("print JSON Lines: each text or line with its edits"))
    parser.add_argument(
        "--encoding",
        type=encoding_name,
        help=tr("of the input and its corrected copy (default: utf-8, or for a table, detected)"),
    )
    add_settings_options(parser)
    add_llm_options(parser)


def run(arguments: argparse.Namespace) -> None:
    _correct(arguments)
    finish_reading(arguments)


def _correct(arguments: argparse.Namespace) -> None:
    from spellgcn.cli.configured import ConfiguredCorrectors

    if arguments.column is not None:
        from spellgcn.cli.correct_column import correct_column, open_table

        path, stream = open_table(arguments.texts)
        with stream:
            corrector = ConfiguredCorrectors(arguments).for_folder(Path.cwd())
            correct_column(corrector, path, stream, arguments.column, arguments.encoding, as_json=arguments.json)
        return
    corrector = ConfiguredCorrectors(arguments).for_folder(Path.cwd())
    if arguments.texts and arguments.texts != ["-"]:
        results = corrector.correct_iter(arguments.texts)
        for result in results if arguments.json else noting_reviews(results):
            print(_json(result) if arguments.json else result.target)
        return
    if sys.stdin.isatty():
        print(tr("Type some text, and end with Ctrl-D (Ctrl-Z on Windows)."), file=sys.stderr)
    _filter(corrector, cast(io.BufferedReader, sys.stdin.buffer), arguments.encoding or "utf-8", as_json=arguments.json)


def _filter(corrector: "Corrector", stream: io.BufferedReader, encoding: str, *, as_json: bool) -> None:
    from spellgcn.cli.streams import arriving_chunks, arriving_lines
    from spellgcn.proofreading.textfile import BOM, Splicer, marked_encoding

    encoding = marked_encoding(encoding, stream.peek(4))
    splicer = Splicer(tr("The rest of the input"), encoding)

    chunks = arriving_chunks(stream, None if as_json else splicer.feed)
    for lines in arriving_lines(tr("Standard input"), chunks, encoding, whole=as_json):
        # Each line is a text of its own, but a line of kanji alone can be known only by its neighbours.
        text = "".join(lines)
        document = text if corrector.categories & ACROSS_LINES or is_foreign(text) else None
        if as_json:
            results = corrector.correct_iter(
                (line.removeprefix(BOM).rstrip("\r\n") for line in lines), parts_of=document
            )
            sys.stdout.writelines(_json(result) + "\n" for result in results)
        else:
            results = noting_reviews(corrector.correct_iter(lines, parts_of=document))
            sys.stdout.buffer.writelines(splicer.splice(result.source, result.edits) for result in results)
        sys.stdout.flush()


def _json(result: Result) -> str:
    return json_line(result.to_dict())
