"""Pairs as records with named fields: JSON, JSON Lines, or the rows of a `datasets.Dataset`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines

_JSON = re.compile(r'\s*(?:(?:[\[{]\s*){1,2}"|\[\s*\]\s*\Z)')
_ARRAY_ON_EACH_LINE = re.compile(r'\s*\[\s*"')

Names = tuple[str, ...]

SOURCE_NAMES = (
    *("source", "src", "original_text", "original", "wrong", "error", "input", "text"),
    *("原句", "原文", "错误", "错句", "错误句", "错误句子", "錯誤", "錯誤句子"),
)
TARGET_NAMES = (
    *("target", "tgt", "correct_text", "corrected", "correct", "correction", "right", "output"),
    *("正确", "正确句", "正确句子", "修改后", "正確", "正確句子"),
)
PREDICTION_NAMES = ("prediction", "predicted", "predict", "pred", "hypothesis", "output", "预测", *TARGET_NAMES)
"""A file of predictions may hold the gold as well, which must not be taken for them."""


def is_json(path: Path, text: str) -> bool:
    """Whether a file of records is JSON, and not a table. `text` may be just its start."""
    return path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON.match(text) is not None


def find_field(names: Iterable[str], accepted: Names) -> str | None:
    """The one of `names` that comes first in `accepted`, in any letter case."""
    spelled = {name.strip().lower(): name for name in names}
    return next((spelled[name] for name in accepted if name in spelled), None)


def pair_from_record(record: Any, place: str, id: str, target_names: Names = TARGET_NAMES) -> Pair:
    if isinstance(record, Mapping):
        record = [record.get(find_field(record, names)) for names in (SOURCE_NAMES, target_names)]
    if not isinstance(record, list | tuple) or len(record) != 2 or not all(isinstance(text, str) for text in record):
        raise SpellGCNError(f'{place}: expected two strings, as in {{"source": "天汽", "target": "天气"}}.')
    return Pair(record[0], record[1], id)


def corpus_from_records(name: str, records: Iterable[Any]) -> Corpus:
    numbered = enumerate(records, start=1)
    return Corpus(name, [pair_from_record(row, f"{name}, row {number}", f"row {number}") for number, row in numbered])


def json_records(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """The items of one array, or the record on each line, each with its line."""
    is_array = text.lstrip().startswith("[") and not _ARRAY_ON_EACH_LINE.match(text)
    return _array_items(path, text) if is_array else _lines(path, text)


def parse_json(path: Path, text: str, target_names: Names) -> Corpus:
    records = json_records(path, text)
    pairs = [pair_from_record(record, f"{path}:{number}", f"line {number}", target_names) for number, record in records]
    return Corpus(str(path), pairs)


def _lines(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    for number, line in numbered_lines(text):
        yield number, _loads(path, line, number)


def _array_items(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Yield each item with the line that it starts on, which `json.loads` does not tell."""
    count = len(_loads(path, text, 1))
    decoder, line, start, end = json.JSONDecoder(), 1, 0, text.index("[") + 1
    for _ in range(count):
        while text[end] in ", \t\r\n":
            end += 1
        line, start = line + text.count("\n", start, end), end
        item, end = decoder.raw_decode(text, start)
        yield line, item


def _loads(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise SpellGCNError(
            f"{path}:{first_line + error.lineno - 1}: this is not a JSON record or array "
            f"({error.msg}, column {error.colno}). Write one array of records, or one record on each line."
        ) from error
    except (RecursionError, ValueError) as error:
        raise SpellGCNError(
            f"{path}:{first_line}: this JSON is too deep or large. Write flat records of strings."
        ) from error
