"""Correct the given text or, with none, standard input."""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from spellgcn.cli.options import add_settings_options, encoding_name
from spellgcn.correction.result import Result
from spellgcn.errors import SpellGCNError
from spellgcn.text.json_lines import json_line

_CHUNK_BYTES = 1 << 16
_LONGEST_LINE = 30_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", metavar="TEXT")
    parser.add_argument("--json", action="store_true", help="print JSON Lines: each text or line with its edits")
    parser.add_argument(
        "--encoding", default="utf-8", type=encoding_name, help="of standard input and its corrected copy"
    )
    add_settings_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from spellgcn.cli.configured import ConfiguredCorrectors

    corrector = ConfiguredCorrectors(arguments).for_folder(Path.cwd())
    if arguments.texts and arguments.texts != ["-"]:
        for result in corrector.correct_iter(arguments.texts):
            print(_json(result) if arguments.json else result.target)
        return
    if sys.stdin.isatty():
        print("Type some text, and end with Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    encoder = codecs.getincrementalencoder(arguments.encoding)()
    for lines in _arriving_lines(cast(io.BufferedReader, sys.stdin.buffer), arguments.encoding, whole=arguments.json):
        if arguments.json:
            results = corrector.correct_iter(line.rstrip("\r\n") for line in lines)
            sys.stdout.writelines(_json(result) + "\n" for result in results)
        else:
            corrected = "".join(result.target for result in corrector.correct_iter(lines))
            try:
                sys.stdout.buffer.write(encoder.encode(corrected))
            except UnicodeEncodeError as error:
                char = error.object[error.start]
                raise SpellGCNError(f"{arguments.encoding} can't hold {char!r}. Convert the input to UTF-8.") from error
        sys.stdout.flush()


def _arriving_lines(stream: io.BufferedReader, encoding: str, *, whole: bool) -> Iterator[list[str]]:
    """Yield the whole lines at hand, with their ends: many at once from a file, and one by one from a typist.

    Unless they must be `whole`, a very long line comes in parts, which end with a sentence if they can.
    """
    decoder = codecs.getincrementaldecoder(encoding)()
    unfinished: list[str] = []
    n_lines = n_waiting = 0
    while True:
        chunk = stream.read1(_CHUNK_BYTES)
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            n_lines += chunk[: getattr(error, "start", 0)].count(b"\n")
            raise SpellGCNError(
                f"Standard input, line {n_lines + 1}: this is not {encoding} text. "
                "Name its encoding, as in --encoding gb18030, big5 or utf-16."
            ) from error
        cut = text.rfind("\n") + 1 if chunk else len(text)
        if not cut and not whole and n_waiting > _LONGEST_LINE:
            cut = 1 + max(map(text.rfind, "\r。！？")) or len(text)
        if cut or not chunk:
            lines = re.findall(r"[^\n]*\n|[^\n]+", "".join([*unfinished, text[:cut]]))
            n_lines, n_waiting, unfinished = n_lines + text.count("\n"), 0, []
            yield lines
        if not chunk:
            return
        unfinished.append(text[cut:])
        n_waiting += len(text) - cut


def _json(result: Result) -> str:
    return json_line(result.to_dict())
