"""The one reader of CSV and TSV: it finds the separator and the header, and undoes the quoting."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from spellgcn.corpora.records import Names, find_field
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.files import LINE_END

SEPARATORS = "\t,;|"
LONGEST_CELL = 10_000_000
"""In characters. Without a limit, one unclosed quote would take the rest of a stream into memory."""
_OPENING = re.compile(' *"')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_empty(self) -> bool:
        return not "".join(self.cells).strip()


class Table(NamedTuple):
    separator: str
    width: int
    """The header's number of cells, or else that of most lines."""
    above: list[int]
    """The lines above the header that hold something, such as a title."""
    header: Row | None
    rows: list[Row]
    """Those below the header, with the empty ones."""

    def filled_rows(self) -> list[Row]:
        """Without the empty rows, and without the header's repeats in files that were joined."""
        return [row for row in self.rows if not row.is_empty and not (self.header and row.cells == self.header.cells)]


def read_table(
    path: Path,
    text: str,
    is_header: Callable[[list[str]], object],
    *,
    separators: str = SEPARATORS,
    header_within: int = 10,
    strict: bool = True,
) -> Table:
    """The separator is the header's or, without a header, the one that most lines hold.

    Unless `strict`, a row whose quotes are not valid CSV is cut at every separator in place of being refused.
    """
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = LINE_END.split(text)
    if path.suffix.lower() == ".csv":
        separators = "," + separators
    filled = (number for number, line in enumerate(lines, start=1) if line.strip().strip(separators + " "))
    top = list(islice(filled, header_within))
    options = [(Row(number, split_line(lines[number - 1], mark)), mark) for number in top for mark in separators]
    if headers := [(row, mark) for row, mark in options if is_header(row.cells)]:
        # A title such as "Reviews" can look like a header of one column, so a wider one below it wins.
        header, separator = max(headers, key=lambda one: (len(one[0].cells) > 1, -one[0].line, len(one[0].cells)))
        width, above, start = len(header.cells), top[: top.index(header.line)], header.line
    else:
        separator = max(separators, key=lambda mark: sum(mark in line for line in lines))
        if path.suffix.lower() != ".csv" and any("\t" in line.strip() for line in lines):
            separator = "\t"  # Prose holds commas, but no tabs.
        width = 1 + mode([line.count(separator) for line in lines if line.strip()] or [0])
        header, above, start = None, [], 0
    table = Table(separator, width, above, header, [])
    table.rows.extend(row for row, _ in split_rows(path, (f"{line}\n" for line in lines[start:]), table, strict=strict))
    return table


def header_with(key: Names) -> Callable[[list[str]], object]:
    """For `read_table`: a header has one of the names in `key`. If `key` is a column's number, there is none."""
    return lambda cells: not key[0].isdecimal() and find_field(cells, key)


def split_rows(path: Path, lines: Iterable[str], table: Table, *, strict: bool = True) -> Iterator[tuple[Row, str]]:
    """The rows in the lines below the header, as they arrive, each with its text as written. Lines keep their ends.

    Most TSV has no quoting. A quote there spans tabs or lines only if those lines don't fit the table as they are.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    separator, is_tsv, rest = table.separator, table.separator == "\t", iter(lines)
    number = table.header.line + 1 if table.header else 1
    ahead: deque[str] = deque()

    def upcoming() -> Iterator[str]:
        yield from ahead
        for line in rest:
            ahead.append(line)
            yield line

    while line := next(upcoming(), None):
        cells, n_lines = None, 1
        if not is_tsv or '"' in line:
            reader = csv.reader(upcoming(), delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, n_lines = next(reader), reader.line_num
            except csv.Error as error:
                if strict and not is_tsv:
                    message = tr(
                        "{path}:{number}: this row is not valid CSV ({error}). Check its quotes.",
                        path=path,
                        number=number,
                        error=error,
                    )
                    raise SpellGCNError(message) from error
        if cells is None or (is_tsv and _is_plain_tsv(cells, islice(ahead, n_lines), table.width)):
            cells, n_lines = [unquote(cell) for cell in line.rstrip("\r\n").split(separator)], 1
        yield Row(number, cells), "".join(ahead.popleft() for _ in range(n_lines))
        number += n_lines


def find_cell(row: Row, written: str, separator: str, index: int) -> tuple[int, bool]:
    """Where a cell's text starts in its row as that is `written`, and whether it is inside quotes."""
    at = 0
    for cell in row.cells[: index + 1]:
        opening, inner = _OPENING.match(written, at), double_quotes(cell) + '"'
        if opening and written.startswith(inner, opening.end()):
            start, end, is_quoted = opening.end(), opening.end() + len(inner), True
        else:
            start = written.index(cell, at)
            end, is_quoted = start + len(cell), False
        at = written.find(separator, end) + 1
    return start, is_quoted


def check_width(path: Path, row: Row, width: int, separator: str) -> None:
    if "".join(row.cells[width:]).strip():
        raise SpellGCNError(
            tr(
                "{path}:{line}: the row has more fields than the first. Quote a text that holds {separator!r}.",
                path=path,
                line=row.line,
                separator=separator,
            )
        )


def double_quotes(text: str) -> str:
    return text.replace('"', '""')


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting. Most TSV has none, so a quote that does not wrap the whole cell is text."""
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _is_plain_tsv(as_csv: list[str], lines: Iterable[str], width: int) -> bool:
    n_tabs = [line.count("\t") for line in lines if line.strip()]
    return set(n_tabs) == {width - 1} or (len(as_csv) == 1 and n_tabs[0] > 0)
