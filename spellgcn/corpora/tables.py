"""The one reader of CSV and TSV: it finds the separator and the header, and undoes the quoting."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spellgcn.errors import SpellGCNError
from spellgcn.text.files import LINE_END

SEPARATORS = "\t,;|"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_empty(self) -> bool:
        return not "".join(self.cells).strip()


class Table(NamedTuple):
    separator: str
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
        rows = _rows(path, lines, header.line, separator, strict)
        return Table(separator, top[: top.index(header.line)], header, list(rows))
    separator = max(separators, key=lambda mark: sum(mark in line for line in lines))
    if path.suffix.lower() != ".csv" and any("\t" in line.strip() for line in lines):
        separator = "\t"  # Prose holds commas, but no tabs.
    return Table(separator, [], None, list(_rows(path, lines, 0, separator, strict)))


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting. Most TSV has none, so a quote that does not wrap the whole cell is text."""
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _rows(path: Path, lines: Sequence[str], start: int, separator: str, strict: bool) -> Iterator[Row]:
    """A spreadsheet's TSV shows its quoting only where a cell holds a line end or a tab, which makes lines uneven."""
    is_tsv = separator == "\t"
    is_even = is_tsv and len({line.count("\t") for line in lines[max(start - 1, 0) :] if line.strip()}) <= 1
    while start < len(lines):
        line, cells, n_lines = lines[start], None, 1
        if not is_tsv or (not is_even and '"' in line):
            rest = (lines[index] + "\n" for index in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, n_lines = next(reader), reader.line_num
            except csv.Error as error:
                if strict and not is_tsv:
                    message = f"{path}:{start + 1}: this row is not valid CSV ({error}). Check its quotes."
                    raise SpellGCNError(message) from error
        if cells is None or (is_tsv and len(cells) == 1 and "\t" in line):
            cells, n_lines = [unquote(cell) for cell in line.split(separator)], 1
        yield Row(start + 1, cells)
        start += n_lines
