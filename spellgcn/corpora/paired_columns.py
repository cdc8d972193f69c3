"""Pairs in the columns of a TSV or CSV file."""

import re
from pathlib import Path
from typing import NamedTuple

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.corpora.records import SOURCE_NAMES, Names, find_field
from spellgcn.corpora.tables import read_table
from spellgcn.errors import SpellGCNError
from spellgcn.text.han import HAN


class _Header(NamedTuple):
    cells: list[str]
    columns: tuple[int, int]
    """Of the source and the target."""


def parse_table(path: Path, text: str, target_names: Names) -> Corpus:
    """Parse the columns that a header names or, without one, two columns that a number or id may precede."""
    table = read_table(path, text, lambda cells: _as_header(cells, target_names))
    header, rows = _as_header(table.header.cells, target_names) if table.header else None, table.filled_rows()
    corpus = Corpus(str(path))
    if table.above:
        corpus.skipped["they stand above the header"] = [f"line {number}" for number in table.above]
    for number, cells in rows:
        source, target = _texts(cells, header, f"{path}:{number}")
        if len(source) != len(target):  # Perhaps only by a stray space beside the separator.
            source, target = source.strip(), target.strip()
        corpus.pairs.append(Pair(source, target, f"line {number}"))
    if not header and corpus.pairs and _is_unknown_header(*corpus.pairs[:2]):
        raise SpellGCNError(
            f"{path}:{rows[0].line}: this looks like a header, but does not say which column is which. "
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


def _as_header(cells: list[str], target_names: Names) -> _Header | None:
    source, target = find_field(cells, SOURCE_NAMES), find_field(cells, target_names)
    return _Header(cells, (cells.index(source), cells.index(target))) if source and target else None
