"""Correct one column of a table, and copy every other byte."""

import io
import re
import sys
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, cast

import chardet

from spellgcn.cli.cells import read_rows
from spellgcn.cli.second_reader import noting_reviews
from spellgcn.cli.streams import CHUNK_BYTES, arriving_chunks, arriving_lines
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.proofreading.textfile import Splicer, marked_encoding
from spellgcn.text.files import ENCODINGS
from spellgcn.text.json_lines import json_line

if TYPE_CHECKING:
    from spellgcn import Corrector

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def open_table(names: list[str]) -> tuple[Path, io.BufferedReader]:
    if names in ([], ["-"]):
        return Path(tr("Standard input")), cast(io.BufferedReader, sys.stdin.buffer)
    if len(names) > 1:
        raise SpellGCNError(tr("--column reads one file, and {count} were named. Run it for each.", count=len(names)))
    path = Path(names[0])
    try:
        return path, cast(io.BufferedReader, path.open("rb", CHUNK_BYTES))
    except OSError as error:
        raise SpellGCNError(
            tr("{path}: {cause}. With --column, name a CSV, TSV or JSON Lines file.", path=path, cause=cause_of(error))
        ) from error


def correct_column(
    corrector: "Corrector", path: Path, stream: io.BufferedReader, column: str, encoding: str | None, *, as_json: bool
) -> None:
    """Each cell is a text of its own. With no `encoding`, it is detected from the start of the stream."""
    head = stream.peek(CHUNK_BYTES)
    encoding = encoding or chardet.detect(head, include_encodings=ENCODINGS, no_match_encoding="utf-8")["encoding"]
    encoding = marked_encoding(encoding or "utf-8", head)
    splicer = Splicer(tr("The rest of {path}", path=path), encoding)
    batches = arriving_lines(path, arriving_chunks(stream, None if as_json else splicer.feed), encoding, whole=True)
    rows, ahead = tee(read_rows(path, (line for batch in batches for line in _LINE.findall("".join(batch))), column))
    results = corrector.correct_iter(row.cell.text if row.cell else "" for row in ahead)
    for result, row in zip(results if as_json else noting_reviews(results), rows, strict=True):
        if not as_json:
            edits = row.cell.in_row([edit for edit in result.edits if edit.has_fix]) if row.cell else []
            sys.stdout.buffer.write(splicer.splice(row.text, edits))
        elif row.cell:
            print(json_line({"line": row.line} | result.to_dict()))
