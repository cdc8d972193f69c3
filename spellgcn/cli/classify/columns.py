"""The columns that `predict` does not read, and passes on to its output."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spellgcn.corpora.documents import TEXT_NAMES, DocumentOptions, TextToClassify
from spellgcn.corpora.records import Names, find_field, is_json, json_records
from spellgcn.corpora.sheets import read_western_or_chinese
from spellgcn.corpora.tables import header_with, read_table

Columns = tuple[list[str], dict[int, list[Any]]]
"""Names, and each document's cells by its index."""


@contextmanager
def readable_twice(path: Path) -> Iterator[Path]:
    if not path.is_fifo():
        yield path
        return
    with TemporaryDirectory() as folder:
        with path.open("rb") as pipe, (copy := Path(folder, path.name)).open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def other_columns(
    path: Path, reading: DocumentOptions, documents: Sequence[TextToClassify], taken: Iterable[str]
) -> Columns:
    """JSON's values keep their types. A name that is `taken` gets input_ before it, and a missing one is a number."""
    text = read_western_or_chinese(path, reading.encoding)
    key = (reading.text_column.strip().lower(),) if reading.text_column else TEXT_NAMES
    names, rows = _of_records(path, text, key) if is_json(path, text) else _of_table(path, text, key, documents)
    used, unique = set(taken), []
    for name in names:
        while name.strip().lower() in used:
            name = f"input_{name}"
        used.add(name.strip().lower())
        unique.append(name)
    return unique, rows


def _of_records(path: Path, text: str, key: Names) -> Columns:
    records = [record for _, record in json_records(path, text)]
    names = list(dict.fromkeys(name for record in records for name in record))
    read = (find_field(names, key) or "").strip().lower()
    names = [name for name in names if name.strip().lower() != read]
    return names, {index: [record.get(name) for name in names] for index, record in enumerate(records)}


def _of_table(path: Path, text: str, key: Names, documents: Sequence[TextToClassify]) -> Columns:
    table = read_table(path, text, header_with(key), strict=False)
    width = len(table.header.cells) if table.header else max((len(row.cells) for row in table.rows), default=0)
    header = table.header.cells if table.header else [""] * width
    names = [name if name.strip() else str(number) for number, name in enumerate(header, start=1)]
    by_line = {line: cells + [""] * (width - len(cells)) for line, cells in table.rows}
    rows = [by_line.get(document.line, [""] * width) for document in documents]
    read = names.index(found) if (found := find_field(names, key)) else None
    if read is None or any(row[read] != document.text for row, document in zip(rows, documents, strict=True)):
        return [], {}  # The documents are plain lines, and not cells.
    kept = [at for at in range(width) if at != read and (header[at].strip() or any(row[at] for row in rows))]
    return [names[at] for at in kept], {index: [row[at] for at in kept] for index, row in enumerate(rows)}
