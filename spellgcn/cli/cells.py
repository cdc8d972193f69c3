"""Find one column's cells in the lines of a CSV, TSV or JSON Lines file, as they arrive."""

import csv
import json
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import NamedTuple

from spellgcn.corpora.records import find_field
from spellgcn.corpora.tables import read_table
from spellgcn.correction.result import Edit, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.textfile import BOM
from spellgcn.text.json_lines import json_line

LONGEST_CELL = 10_000_000
"""In characters. Without a limit, one unclosed quote would take the rest of the file into memory."""
_HEAD_LINES = 30
_QUOTED = r' *"(?P<quoted>(?:[^"]++|"")*+)"'
_CSV_CHARACTER = re.compile(r'""|.', re.DOTALL)
_JSON_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")
_JSON_ITEM = re.compile(r"[^\s,:]")


class Cell(NamedTuple):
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
            quoted = f'"{_double_quotes(apply_edits(self.text, edits))}"'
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
    cell: Cell | None = None


def read_rows(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    """Every line is in one row. `column` is a name or, in a table with no header, a number from 1."""
    head = []
    for line in lines:
        head.append(line)
        if line.strip(BOM).strip():
            break
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or re.match(r'\ufeff?\s*\{\s*"', "".join(head))
    rows = (_records if is_json else _table_rows)(path, chain(head, lines), column.strip())
    is_found = is_filled = False
    for row in rows:
        is_found, is_filled = is_found or row.cell is not None, is_filled or bool(row.text.strip(BOM).strip())
        yield row
    if is_filled and not is_found and (is_json or column.strip().isdecimal()):
        raise SpellGCNError(f"{path}: no row has text under {column}, so nothing was corrected. Check --column.")


def _records(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    for number, line in enumerate(lines, start=1):
        try:
            record = json.loads(line.removeprefix(BOM).strip() or "{}")
        except (RecursionError, ValueError):
            record = None
        if not isinstance(record, dict):
            raise SpellGCNError(
                f'{path}:{number}: this is not a JSON record. Write one on each line, as in {{"{column}": "..."}}.'
            )
        name = column if column in record else find_field(record, (column.lower(),))
        yield RawRow(number, line, _json_cell(line, name) if name and isinstance(record[name], str) else None)


def _json_cell(line: str, name: str) -> Cell:
    decoder, end = json.JSONDecoder(), line.index("{") + 1
    items: list[tuple[object, int, int]] = []  # Names and their values, in turn.
    while (found := _JSON_ITEM.search(line, end)) and found[0] != "}":
        item, end = decoder.raw_decode(line, found.start())
        items.append((item, found.start(), end))
    text, start, end = dict(zip((key for key, _, _ in items[::2]), items[1::2], strict=True))[name]
    written = line[start + 1 : end - 1]
    dump = json.dumps if written.isascii() and "\\u" in written else json_line
    return Cell(str(text), start + 1, _JSON_CHARACTER.findall(written), lambda new: dump(new)[1:-1])


def _table_rows(path: Path, lines: Iterator[str], column: str) -> Iterator[RawRow]:
    head, key = list(islice(lines, _HEAD_LINES)), (column.lower(),)
    text = "".join(head).removeprefix(BOM)
    table = read_table(path, text, lambda cells: not column.isdecimal() and find_field(cells, key), strict=False)
    header = table.header
    if header:
        indices = [at for at, name in enumerate(header.cells) if find_field([name], key)]
        if len(indices) > 1:
            raise SpellGCNError(f"{path}:{header.line}: two columns are named {column}. Rename one.")
        index, width = indices[0], len(header.cells)
    elif filled := table.filled_rows():
        if not column.isdecimal() or not int(column):
            shown = ", ".join(f"{name:.30}" for name in filled[0].cells[:12])
            raise SpellGCNError(
                f"{path}: there is no column named {column}; it has {shown}. If it has no header, give a number from 1."
            )
        index, width = int(column) - 1, max(len(row.cells) for row in filled)
    else:
        index, width = 0, 0
    n_above = header.line if header else 0 if width else len(head)
    yield from (RawRow(number, line) for number, line in enumerate(head[:n_above], start=1))
    rows = _split(path, chain(head[n_above:], lines), n_above + 1, table.separator, width)
    for number, row, cells in rows:
        if any(cell.text.strip() for cell in cells[width:]):
            raise SpellGCNError(
                f"{path}:{number}: the row has more fields than the first. Quote a text that holds {table.separator!r}."
            )
        is_header = header and [cell.text.strip() for cell in cells] == [name.strip() for name in header.cells]
        yield RawRow(number, row, cells[index] if index < len(cells) and not is_header else None)


def _split(
    path: Path, lines: Iterator[str], number: int, mark: str, width: int
) -> Iterator[tuple[int, str, list[Cell]]]:
    """Most TSV has no quoting. As in `read_table`, a quote there spans tabs or lines only where lines are uneven."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    ahead: deque[str] = deque()

    def upcoming() -> Iterator[str]:
        yield from ahead
        for line in lines:
            ahead.append(line)
            yield line

    while first := next(upcoming(), None):
        is_even = mark == "\t" and all(one.count(mark) == width - 1 for one in islice(upcoming(), 2) if one.strip())
        n_lines, is_quoted = 1, '"' in first and not is_even
        if is_quoted:
            unmarked = (one.removeprefix(BOM) for one in upcoming())
            reader = csv.reader(unmarked, delimiter=mark, skipinitialspace=True, strict=True)
            try:
                next(reader)
                n_lines = reader.line_num
            except csv.Error as error:
                if mark != "\t":
                    message = f"{path}:{number}: this row is not valid CSV ({error}). Check its quotes."
                    raise SpellGCNError(message) from error
                is_quoted = False
        row = "".join(ahead.popleft() for _ in range(n_lines))
        yield number, row, list(_cells(row, mark, spanning=is_quoted))
        number += n_lines


def _cells(row: str, mark: str, *, spanning: bool) -> Iterator[Cell]:
    """Unless quotes are `spanning`, every `mark` ends a cell."""
    quoted = _QUOTED if spanning else _QUOTED.replace('[^"]', f'[^"{mark}]')
    pattern = re.compile(rf"{quoted}(?=[{mark}]|\Z)|[^{mark}]*")
    start, end = int(row.startswith(BOM)), len(row.rstrip("\r\n"))
    reserved = f"{mark}\r\n" + ("" if mark == "\t" else '"')
    while start <= end and (found := pattern.match(row, start, end)):
        if (inner := found["quoted"]) is None:
            yield Cell(found[0], start, found[0], reserved=reserved)
        else:
            yield Cell(inner.replace('""', '"'), found.start("quoted"), _CSV_CHARACTER.findall(inner), _double_quotes)
        start = found.end() + 1


def _double_quotes(text: str) -> str:
    return text.replace('"', '""')
