"""Find one column's cells in the lines of a CSV, TSV or JSON Lines file, as they arrive."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import NamedTuple

from spellgcn.corpora.records import find_field, is_json
from spellgcn.corpora.tables import check_width, double_quotes, find_cell, header_with, read_table, split_rows
from spellgcn.correction.result import Edit, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.textfile import BOM
from spellgcn.text.json_lines import json_line

_HEAD_LINES = 30
_JSON_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")
_JSON_ITEM = re.compile(r"[^\s,:]")


class CellInFile(NamedTuple):
    text: str
    start: int
    """Where the text starts in its row, inside any quotes."""
    spelling: Sequence[str]
    """How the row writes each character of the text."""
    escape: Callable[[str], str] = str
    reserved: str = ""
    """A cell with no quotes needs them once it holds one of these."""

    def in_row(self, edits: Sequence[Edit]) -> list[Edit]:
        """Edits of the cell's text, as edits of its row."""
        if any(char in self.reserved for edit in edits for char in edit.replacement):
            quoted = f'"{double_quotes(apply_edits(self.text, edits))}"'
            return [replace(edits[0], start=self.start, end=self.start + len(self.text), replacement=quoted)]
        places = list(accumulate(map(len, self.spelling), initial=self.start)) if edits else []
        return [
            replace(edit, start=places[edit.start], end=places[edit.end], replacement=self.escape(edit.replacement))
            for edit in edits
        ]


class RawRow(NamedTuple):
    line: int
    text: str
    """As it was written, with its line end."""
    cell: CellInFile | None = None


def read_rows(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    """Every line is in one row. `column` is a name or, in a table with no header, a number from 1."""
    head = []
    for line in lines:
        head.append(line)
        if line.strip(BOM).strip():
            break
    if head and head[0].startswith(BOM):
        yield RawRow(1, BOM)
        head[0] = head[0].removeprefix(BOM)
    has_records = is_json(path, "".join(head))
    rows = (_records if has_records else _table_rows)(path, chain(head, lines), column.strip())
    is_found = is_filled = False
    for row in rows:
        is_found, is_filled = is_found or row.cell is not None, is_filled or bool(row.text.strip(BOM).strip())
        yield row
    if is_filled and not is_found and (has_records or column.strip().isdecimal()):
        raise SpellGCNError(
            tr(
                "{path}: no row has text under {column}, so nothing was corrected. Check --column.",
                path=path,
                column=column,
            )
        )


def _records(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    for number, line in enumerate(lines, start=1):
        try:
            record = json.loads(line.removeprefix(BOM).strip() or "{}")
        except (RecursionError, ValueError):
            record = None
        if not isinstance(record, dict):
            raise SpellGCNError(
                tr(
                    '{path}:{number}: this is not a JSON record. Write one on each line, as in {{"{column}": "..."}}.',
                    path=path,
                    number=number,
                    column=column,
                )
            )
        name = column if column in record else find_field(record, (column.lower(),))
        yield RawRow(number, line, _json_cell(line, name) if name and isinstance(record[name], str) else None)


def _json_cell(line: str, name: str) -> CellInFile:
    decoder, end = json.JSONDecoder(), line.index("{") + 1
    items: list[tuple[object, int, int]] = []  # Names and their values, in turn.
    while (found := _JSON_ITEM.search(line, end)) and found[0] != "}":
        item, end = decoder.raw_decode(line, found.start())
        items.append((item, found.start(), end))
    text, start, end = dict(zip((key for key, _, _ in items[::2]), items[1::2], strict=True))[name]
    written = line[start + 1 : end - 1]
    dump = json.dumps if written.isascii() and "\\u" in written else json_line
    return CellInFile(str(text), start + 1, _JSON_CHARACTER.findall(written), lambda new: dump(new)[1:-1])


def _table_rows(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    head, key = list(islice(lines, _HEAD_LINES)), (column.lower(),)
    table = read_table(path, "".join(head), header_with(key), strict=False)
    header = table.header
    if header:
        indices = [at for at, name in enumerate(header.cells) if find_field([name], key)]
        if len(indices) > 1:
            raise SpellGCNError(
                tr(
                    "{path}:{line}: two columns are named {column}. Rename one.",
                    path=path,
                    line=header.line,
                    column=column,
                )
            )
        index, width = indices[0], len(header.cells)
    elif filled := table.filled_rows():
        if not column.isdecimal() or not int(column):
            shown = ", ".join(f"{name:.30}" for name in filled[0].cells[:12])
            raise SpellGCNError(
                tr(
                    "{path}: there is no column named {column}; it has {shown}. "
                    "If it has no header, give a number from 1.",
                    path=path,
                    column=column,
                    shown=shown,
                )
            )
        index, width = int(column) - 1, max(len(row.cells) for row in filled)
    else:
        index, width = 0, 0
    n_above = header.line if header else 0 if width else len(head)
    yield from (RawRow(number, line) for number, line in enumerate(head[:n_above], start=1))
    reserved = f"{table.separator}\r\n" + ("" if table.separator == "\t" else '"')
    for row, written in split_rows(path, chain(head[n_above:], lines), table):
        check_width(path, row, width, table.separator)
        is_header = header and [cell.strip() for cell in row.cells] == [name.strip() for name in header.cells]
        if is_header or index >= len(row.cells):
            yield RawRow(row.line, written)
            continue
        text, (start, is_quoted) = row.cells[index], find_cell(row, written, table.separator, index)
        if is_quoted:
            yield RawRow(row.line, written, CellInFile(text, start, list(map(double_quotes, text)), double_quotes))
        else:
            yield RawRow(row.line, written, CellInFile(text, start, text, reserved=reserved))
