"""Files of protected words and of replacement rules."""

import csv
import logging
import re
from pathlib import Path

from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.rewriting import rewrite
from spellgcn.proofreading.textfile import TextFile
from spellgcn.text.files import LINE_END, numbered_lines, read_bytes, read_text

_LIST_SEPARATOR = re.compile("[\t,，、;；]")
_DICTIONARY_TAIL = re.compile(r"(?<=[^\x00-\x7f])\s+\d+(\s+[a-z]+)?$")
"""The frequency and tag after a word in jieba's and pycorrector's dictionaries."""
_RULE_SEPARATORS = ("\t", "->", "=>", "→", "=", ",", "，", ";", "；", "|")
_WRONG = re.compile(
    "wrong|error|source|original|from|(错误|錯誤|错|錯|误|变体|原)(字|词|詞|别字|別字|写法|文)?", re.IGNORECASE
)
_RIGHT = re.compile(
    "right|correct(ion)?|target|replacement|to|(正确|正確|正|本体|替换)(字|词|詞|写法|为)?", re.IGNORECASE
)
_MOST_ROWS_ABOVE_HEADER = 5

log = logging.getLogger(__name__)


def read_words(path: Path) -> list[str]:
    """One word on each line, or several between commas or tabs."""
    cells = (cell.strip().strip('"') for _, line in _entries(path) for cell in _LIST_SEPARATOR.split(line))
    return [_DICTIONARY_TAIL.sub("", cell) for cell in cells if cell]


def read_rules(path: Path) -> dict[str, str]:
    """A wrong form and its right form on each line, as in pycorrector's confusion files. Later columns are ignored."""
    rows = [(number, cells) for number, line in _entries(path) if (cells := _cells(line))]
    wrong_column, right_column = 0, 1
    for index, (_, cells) in enumerate(rows[:_MOST_ROWS_ABOVE_HEADER]):
        wrong, right = ([n for n, cell in enumerate(cells) if name.fullmatch(cell)] for name in (_WRONG, _RIGHT))
        if wrong and right:
            wrong_column, right_column, rows = wrong[0], right[0], rows[index + 1 :]
            break
    rules: dict[str, str] = {}
    for number, cells in rows:
        if len(cells) <= max(wrong_column, right_column):
            # pycorrector passes over such lines, and its files must work as they are.
            log.warning("%s:%d: skipped %r. A rule is a wrong form and a right one: 帐号 账号", path, number, cells[0])
            continue
        old, new = cells[wrong_column], cells[right_column]
        if rules.get(old, new) != new:
            log.warning("%s:%d: %s already has a rule, which this one replaces.", path, number, old)
        rules[old] = new
    return rules


def add_word(path: Path, word: str) -> None:
    """Append to a file of protected words, in its own encoding and line ends."""
    if _LIST_SEPARATOR.search(word) or word.startswith("#"):
        raise SpellGCNError(f"{path} can't hold {word!r}, which has a separator in it. List it in spellgcn.toml.")
    if not path.exists() or not path.stat().st_size:
        path.write_text(f"{word}\n", encoding="utf-8")
        return
    source = TextFile(path, read_bytes(path))
    text = source.text
    if not text:
        rewrite(path, source.data, f"{word}\n".encode())
        return
    line_end = found[0] if (found := LINE_END.search(text)) else "\n"
    source.write({len(text) - 1: text[-1] + ("" if text[-1] in "\r\n" else line_end) + word + line_end})


def _entries(path: Path) -> list[tuple[int, str]]:
    return [(number, line.strip()) for number, line in numbered_lines(read_text(path)) if line.lstrip()[0] != "#"]


def _cells(line: str) -> list[str]:
    line = re.split(r"\s+#", line, maxsplit=1)[0]
    for separator in _RULE_SEPARATORS:
        if separator in line and not _is_inside_spaced_words(line, separator):
            cells = next(csv.reader([line.replace(separator, "\t")], delimiter="\t", skipinitialspace=True))
            cells = [cell.strip().replace("\t", separator) for cell in cells if cell.strip()]
            if len(cells) != 1 or len(line.split()) == 1:
                return cells
    return line.split()


def _is_inside_spaced_words(line: str, separator: str) -> bool:
    """Whether the line is like `因此,我门 因此,我们`, in which the space separates and the mark is text."""
    words = line.split()
    return separator != "\t" and len(words) >= 2 and all(separator in word[1:-1] for word in words[:2])
