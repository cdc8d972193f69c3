"""Correct the given text or, with none, standard input."""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, cast

from spellgcn.cli.options import add_settings_options, encoding_name
from spellgcn.correction.categories import ACROSS_LINES
from spellgcn.correction.result import Result
from spellgcn.errors import SpellGCNError
from spellgcn.text.json_lines import json_line
from spellgcn.text.languages import is_foreign

if TYPE_CHECKING:
    from spellgcn import Corrector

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
    _filter(corrector, cast(io.BufferedReader, sys.stdin.buffer), arguments.encoding, as_json=arguments.json)


def _filter(corrector: "Corrector", stream: io.BufferedReader, encoding: str, *, as_json: bool) -> None:
    from spellgcn.proofreading.textfile import BOM, Splicer, marked_encoding

    encoding = marked_encoding(encoding, stream.peek(4))
    splicer = Splicer("The rest of the input", encoding)

    def chunks() -> Iterator[bytes]:
        while chunk := stream.read1(_CHUNK_BYTES):
            if not as_json:
                splicer.feed(chunk)
            yield chunk

    for lines in _arriving_lines(chunks(), encoding, whole=as_json):
        # Each line is a text of its own, but a line of kanji alone can be known only by its neighbours.
        text = "".join(lines)
        document = text if corrector.categories & ACROSS_LINES or is_foreign(text) else None
        if as_json:
            results = corrector.correct_iter(
                (line.removeprefix(BOM).rstrip("\r\n") for line in lines), parts_of=document
            )
            sys.stdout.writelines(_json(result) + "\n" for result in results)
        else:
            results = corrector.correct_iter(lines, parts_of=document)
            sys.stdout.buffer.writelines(splicer.splice(result.source, result.edits) for result in results)
        sys.stdout.flush()


def _arriving_lines(chunks: Iterator[bytes], encoding: str, *, whole: bool) -> Iterator[list[str]]:
    """Yield the whole lines at hand, with their ends: many at once from a file, and one by one from a typist.

    Unless they must be `whole`, a very long line comes in parts, which end with a sentence if they can.
    """
    from spellgcn.text.files import WINDOWS

    decoder = codecs.getincrementaldecoder(encoding)(WINDOWS)
    unfinished: list[str] = []
    n_lines = n_waiting = 0
    while True:
        chunk = next(chunks, b"")
        try:
            text = decoder.decode(chunk) if chunk else decoder.getstate()[0].decode(encoding, WINDOWS)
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
