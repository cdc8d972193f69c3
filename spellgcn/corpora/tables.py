"""Pairs in the columns of a TSV or CSV file."""

import csv
import io
import re
from pathlib import Path

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.corpora.records import SOURCE_NAMES, TARGET_NAMES, find_field
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_MOST_ROWS_ABOVE_HEADER = 10

Rows = list[tuple[int, list[str]]]


def parse_table(path: Path, text: str) -> Corpus:
    """Parse the columns that a header names or, without one, two columns that a number or id may precede."""
    rows = [(number, cells) for number, cells in _split(path, text) if "".join(cells).strip()]
    header = _find_header(rows)
    corpus = Corpus(str(path))
    for number, cells in rows[header[0] + 1 if header else 0 :]:
        if header:
            texts = [cells[column] for column in header[1:] if column < len(cells) and cells[column]]
        else:
            texts = [cell for cell in cells if cell.strip()]
            if len(texts) == 3 and re.fullmatch(r"[A-Za-z_-]*\d[\d-]*", texts[0].strip()):
                del texts[0]
        if len(texts) != 2:
            raise SpellGCNError(
                f"{path}:{number}: expected a source and a target, but found {len(texts)} "
                f"{'field' if len(texts) == 1 else 'fields'}. Separate the two with a tab, "
                "or name the columns in a header row: source, target."
            )
        corpus.pairs.append(Pair(texts[0], texts[1], f"line {number}"))
    return corpus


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


def _find_header(rows: Rows) -> tuple[int, int, int] | None:
    """The index of the header row, and of the source and target columns."""
    for index, (_, cells) in enumerate(rows[:_MOST_ROWS_ABOVE_HEADER]):
        source, target = find_field(cells, SOURCE_NAMES), find_field(cells, TARGET_NAMES)
        if source and target:
            return index, cells.index(source), cells.index(target)
    return None
