"""Named columns of a CSV, TSV or JSON Lines file."""

import csv
import io
import json
import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from spellgcn.corpora.records import Names, find_field, json_records
from spellgcn.corpora.tables import MOST_ROWS_ABOVE_HEADER, Rows, unquote
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import ENCODINGS, LINE_END, read_text

log = logging.getLogger(__name__)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Under the header's names, as they are spelt there. A missing cell is empty."""


class Sheet(NamedTuple):
    path: Path
    names: list[str]
    rows: list[Row]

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
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson") or text.lstrip().startswith('{"'):
        return _parse_records(path, text)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = list(enumerate(LINE_END.split(text), start=1))
    start, separator, names = _find_header(path, lines, key)
    rows = _split(path, lines[start:], separator, len(names))
    while rows and not "".join(rows[-1][1]).strip():
        rows.pop()
    sheet = Sheet(path, names, [])
    for number, cells in rows:
        if "".join(cells[len(names) :]).strip():
            raise SpellGCNError(
                f"{path}:{number}: the row has more fields than the first. Quote a text that holds {separator!r}."
            )
        if len(names) == 1 or ("".join(cells).strip() and cells != names):
            sheet.rows.append(Row(number, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))))
    return sheet


def _find_header(path: Path, lines: list[tuple[int, str]], key: Names) -> tuple[int, str, list[str]]:
    """The number of lines up to the data, the separator, and the columns' names."""
    filled = list(islice(((number, line) for number, line in lines if line.strip(" \t,;")), MOST_ROWS_ABOVE_HEADER))
    if not filled:
        raise SpellGCNError(f"{path} is empty. Check the path.")
    marks = ",\t;|" if path.suffix.lower() == ".csv" else "\t,;|"
    if key[0].isdecimal():
        separator = max(marks, key=lambda mark: sum(mark in line for _, line in filled))
        number, line = filled[0]
        return number - 1, separator, [str(column + 1) for column in range(len(_cells(line, separator)))]
    options = [(number, mark, _cells(line, mark)) for number, line in filled for mark in marks]
    headers = [option for option in options if find_field(option[2], key)]
    if not headers:
        return max(options[: len(marks)], key=_n_names)
    # A title such as "Reviews" can look like a header of one column, so a wider one below it wins.
    first = max(headers, key=lambda option: min(_n_names(option), 2))
    number, separator, names = max((one for one in headers if one[0] == first[0]), key=_n_names)
    if number > filled[0][0]:
        log.info("%s: skipped the title above the header on line %d.", path, number)
    named = Counter(name.strip().lower() for name in names if name.strip())
    if repeated := next((name for name, count in named.items() if count > 1), None):
        raise SpellGCNError(f"{path}:{number}: two columns are named {repeated}. Rename one.")
    return number, separator, names


def _n_names(option: tuple[int, str, list[str]]) -> int:
    return len(option[2])


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _split(path: Path, lines: list[tuple[int, str]], separator: str, width: int) -> Rows:
    """Most TSV has no quoting. A spreadsheet's has, and shows it where a cell holds a line end."""
    if separator == "\t" and all(line.count("\t") == width - 1 for _, line in lines if line.strip()):
        return [(number, [unquote(cell) for cell in line.split("\t")]) for number, line in lines]
    text = io.StringIO("\n".join(line for _, line in lines))
    reader, rows, done = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True), [], 0
    try:
        for cells in reader:
            rows.append((lines[done][0], cells))
            done = reader.line_num
    except csv.Error as error:
        raise SpellGCNError(f"{path}:{lines[done][0]}: this row is not valid ({error}). Check its quotes.") from error
    return rows


def _parse_records(path: Path, text: str) -> Sheet:
    spellings: dict[str, str] = {}
    found = [
        (number, dict(_fields(record, f"{path}:{number}", spellings))) for number, record in json_records(path, text)
    ]
    names = list(spellings.values())
    return Sheet(path, names, [Row(number, dict.fromkeys(names, "") | cells) for number, cells in found])


def _fields(record: Any, place: str, spellings: dict[str, str]) -> Iterator[tuple[str, str]]:
    if not isinstance(record, Mapping):
        raise SpellGCNError(f'{place}: expected a record with named fields, as in {{"text": "...", "label": "..."}}.')
    for name, value in record.items():
        cell = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
        yield spellings.setdefault(name.strip().lower(), name), cell
