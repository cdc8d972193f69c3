"""Pairs in the columns of a TSV or CSV file."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.corpora.records import SOURCE_NAMES, Names, find_field
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines
from spellgcn.text.han import HAN

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
MOST_ROWS_ABOVE_HEADER = 10

Rows = list[tuple[int, list[str]]]


class _Header(NamedTuple):
    index_of_row: int
    cells: list[str]
    columns: tuple[int, int]
    """Of the source and the target."""


def parse_table(path: Path, text: str, target_names: Names) -> Corpus:
    """Parse the columns that a header names or, without one, two columns that a number or id may precede."""
    rows = [(number, cells) for number, cells in _split(path, text) if "".join(cells).strip()]
    corpus = Corpus(str(path))
    header = _find_header(rows, target_names)
    if header:
        if header.index_of_row:
            corpus.skipped["they stand above the header"] = [f"line {n}" for n, _ in rows[: header.index_of_row]]
        rows = [(number, cells) for number, cells in rows[header.index_of_row :] if cells != header.cells]
    for number, cells in rows:
        source, target = _texts(cells, header, f"{path}:{number}")
        if len(source) != len(target):  # Perhaps only by a stray space beside the separator.
            source, target = source.strip(), target.strip()
        corpus.pairs.append(Pair(source, target, f"line {number}"))
    if not header and corpus.pairs and _is_unknown_header(*corpus.pairs[:2]):
        raise SpellGCNError(
            f"{path}:{rows[0][0]}: this looks like a header, but does not say which column is which. "
            "Name the columns source and target."
        )
    return corpus


def _texts(cells: list[str], header: _Header | None, place: str) -> list[str]:
    if header is None:
        texts = [cell for cell in cells if cell.strip()]
        if len(texts) == 3 and re.fullmatch(r"[A-Za-z_-]*\d[\d-]*", texts[0].strip()):
            del texts[0]
    elif "".join(cells[len(header.cells) :]).strip():
        raise SpellGCNError(f"{place}: the row has more fields than the header. Quote a text that holds the separator.")
    else:
        texts = [cells[column] for column in header.columns if column < len(cells) and cells[column]]
    if len(texts) != 2:
        raise SpellGCNError(
            f"{place}: expected a source and a target, but found {len(texts)} field{'s' * (len(texts) != 1)}. "
            "Separate the two with a tab, or name the columns in a header row: source, target."
        )
    return texts


def _is_unknown_header(first: Pair, second: Pair | None = None) -> bool:
    """Two differing names with no Chinese in them, above a row that has some."""
    is_latin = first.source != first.target and not HAN.search(first.source + first.target)
    return is_latin and second is not None and HAN.search(second.source) is not None


def unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting. Most TSV has none, so a quote that does not wrap the whole cell is text."""
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _split(path: Path, text: str) -> Rows:
    lines = list(numbered_lines(text))
    separator = max("\t,;|", key=lambda mark: sum(mark in line for _, line in lines))
    if separator == "\t" or (path.suffix.lower() != ".csv" and "\t" in text):
        return [(number, [unquote(cell) for cell in line.split("\t")]) for number, line in lines]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise SpellGCNError(f"{path}:{reader.line_num}: this is not valid CSV ({error}). Check its quotes.") from error


def _find_header(rows: Rows, target_names: Names) -> _Header | None:
    for index, (_, cells) in enumerate(rows[:MOST_ROWS_ABOVE_HEADER]):
        source, target = find_field(cells, SOURCE_NAMES), find_field(cells, target_names)
        if source and target:
            return _Header(index, cells, (cells.index(source), cells.index(target)))
    return None
