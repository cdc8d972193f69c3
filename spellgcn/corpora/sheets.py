"""Named columns of a CSV, TSV or JSON Lines file."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from spellgcn.corpora.records import Names, find_field, is_json, json_records
from spellgcn.corpora.tables import Table, check_width, header_with, read_table
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import ENCODINGS, read_text

log = logging.getLogger(__name__)


class Record(NamedTuple):
    line: int
    cells: dict[str, str]
    """Under the header's names, as they are spelt there. A missing cell is empty."""


class Sheet(NamedTuple):
    path: Path
    names: list[str]
    rows: list[Record]

    def find(self, names: Names) -> str | None:
        return find_field(self.names, names)

    def require(self, names: Names, advice: str = "Rename the column that holds it.") -> str:
        if (found := self.find(names)) is None:
            shown = ", ".join(f"{name:.30}" for name in self.names[:12]) or "none"
            raise SpellGCNError(f"{self.path}: there is no column named {names[0]}; it has {shown}. {advice}")
        return found


def read_western_or_chinese(path: Path, encoding: str | None) -> str:
    """Spreadsheets of English text are often saved in Windows's Western encoding."""
    return read_text(path, encoding, (*ENCODINGS, "cp1252"))


def parse_sheet(path: Path, text: str, key: Names) -> Sheet:
    """The header is the first row that has one of the names in `key`. If `key` is a number, there is no header.

    Empty rows are dropped, except inside a sheet of one column, where they are its empty cells.
    """
    if is_json(path, text):
        return _parse_records(path, text)
    table = read_table(path, text, header_with(key))
    if not table.header and not key[0].isdecimal():  # With a header, the error can list its names.
        table = read_table(path, text, any, header_within=1)
    rows = table.filled_rows()
    if not rows and not table.header:
        raise SpellGCNError(f"{path} is empty. Check the path.")
    names = _names(path, table)
    if len(names) == 1 and rows:
        first = table.header.line + 1 if table.header else rows[0].line
        last = max(row.line for row in table.rows if not row.is_empty)
        rows = [row for row in table.rows if first <= row.line <= last]
    sheet = Sheet(path, names, [])
    for row in rows:
        check_width(path, row, len(names), table.separator)
        sheet.rows.append(Record(row.line, dict.fromkeys(names, "") | dict(zip(names, row.cells, strict=False))))
    return sheet


def _names(path: Path, table: Table) -> list[str]:
    if table.header is None:
        return [str(column + 1) for column in range(len(table.filled_rows()[0].cells))]
    line, names = table.header
    if table.above:
        log.info("%s: skipped the title above the header on line %d.", path, line)
    named = Counter(name.strip().lower() for name in names if name.strip())
    if repeated := next((name for name, count in named.items() if count > 1), None):
        raise SpellGCNError(f"{path}:{line}: two columns are named {repeated}. Rename one.")
    return names


def _parse_records(path: Path, text: str) -> Sheet:
    spellings: dict[str, str] = {}
    found = [
        (number, dict(_fields(record, f"{path}:{number}", spellings))) for number, record in json_records(path, text)
    ]
    names = list(spellings.values())
    return Sheet(path, names, [Record(number, dict.fromkeys(names, "") | cells) for number, cells in found])


def _fields(record: Any, place: str, spellings: dict[str, str]) -> Iterator[tuple[str, str]]:
    if not isinstance(record, Mapping):
        raise SpellGCNError(f'{place}: expected a record with named fields, as in {{"text": "...", "label": "..."}}.')
    for name, value in record.items():
        cell = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
        yield spellings.setdefault(name.strip().lower(), name), cell
