"""Files of protected words and of replacement rules."""

import csv
import logging
import re
from pathlib import Path

from spellgcn.correction.result import Edit
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.rewriting import rewrite
from spellgcn.proofreading.textfile import TextFile
from spellgcn.text.files import LINE_END, decode, numbered_lines, read_bytes
from spellgcn.text.han import HAN

_LIST_SEPARATOR = re.compile("[\t,，、;；]")
_COMMENT = re.compile(r"(^|\s)#.*")
_DICTIONARY_TAIL = re.compile(r"( +\d+)?( +[a-z]{1,4})?$")
"""The frequency and tag after a word in jieba's and pycorrector's dictionaries."""
_ARROW = re.compile(r"(?<![-=—])[-=—]+>|[→⇒=]|(?<=\s)[-:：—]+(?=\s)")
_MARKS = ",，;；|:："
_NOUN = "(字|词|詞|词语|詞語|词汇|别字|別字|写法|寫法|用法|文)?"
_WRONG = re.compile(f"wrong|error|typo|source|original|from|(错误|錯誤|错|錯|误|变体|原){_NOUN}", re.IGNORECASE)
_RIGHT = re.compile(
    f"right|correct(ion)?|target|replacement|to|(正确|正確|正|本体|替换为?|[应改]为|[應改]為){_NOUN}", re.I
)
_MOST_ROWS_ABOVE_HEADER = 5
_FEW_ENTRIES = 10
"""Fewer give the detection of GBK or Big5 little to go on."""

log = logging.getLogger(__name__)


def read_words(path: Path) -> list[str]:
    """One word on each line, or several between commas or tabs."""
    words: list[str] = []
    for _, line in _entries(path):
        for cell in filter(None, (cell.strip().strip('"') for cell in _LIST_SEPARATOR.split(line))):
            parts = _DICTIONARY_TAIL.sub("", cell).split()
            # Spaces separate Chinese words, but belong to a name such as iPhone 15.
            words += parts if parts and all(map(HAN.search, parts)) else [cell]
    return words


def read_rules(path: Path) -> dict[str, str]:
    """A wrong form and its right form on each line, as in pycorrector's confusion files. Later columns are ignored."""
    rows = [(number, cells) for number, line in _entries(path) if any(cells := _cells(line))]
    wrong_column, right_column = 0, 1
    for index, (_, cells) in enumerate(rows[:_MOST_ROWS_ABOVE_HEADER]):
        wrong, right = ([n for n, cell in enumerate(cells) if name.fullmatch(cell)] for name in (_WRONG, _RIGHT))
        if wrong and right:
            wrong_column, right_column, rows = wrong[0], right[0], rows[index + 1 :]
            break
    rules: dict[str, str] = {}
    for number, cells in rows:
        is_numbered = len(cells) > 2 and cells[0].isdecimal() and HAN.search(cells[2]) and wrong_column == 0
        old, new = ("".join(cells[column + bool(is_numbered) :][:1]) for column in (wrong_column, right_column))
        if not old or not new:
            # pycorrector passes over such lines, and its files must work as they are.
            log.warning("%s:%d: skipped. A rule is a wrong form and a right one, as in: 帐号 账号", path, number)
            continue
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
    added = ("" if text[-1] in "\r\n" else line_end) + word + line_end
    rewrite(path, source.data, source.changed([Edit(len(text), len(text), "", added, 1.0, "rule")]))


def _entries(path: Path) -> list[tuple[int, str]]:
    text, encoding = decode(read_bytes(path), path)
    lines = (
        (number, _COMMENT.sub("", line).strip(" ")) for number, line in numbered_lines(text.removeprefix("\ufeff"))
    )
    entries = [(number, line) for number, line in lines if line.strip()]
    if 0 < len(entries) < _FEW_ENTRIES and not encoding.lower().startswith("utf"):
        log.info(
            "%s is read as %s, and starts with %s. If that is wrong, save it as UTF-8.", path, encoding, entries[0][1]
        )
    return entries


def _cells(line: str) -> list[str]:
    """The columns of a rule, with the empty ones in their places."""
    if "\t" in line.strip():
        return _split(line, "\t")
    if len(sides := _ARROW.split(line, maxsplit=1)) == 2 and all(side.strip() for side in sides):
        return [side.strip() for side in sides]
    words = line.split()
    mark = next((mark for mark in _MARKS if mark in line), None)
    if mark is None or (len(words) > 1 and _is_text(mark, *words[:2])):
        return words
    return _split(line, mark)


def _is_text(mark: str, first: str, second: str) -> bool:
    """Whether spaces separate the line, as in `因此,我门 因此,我们` and `帐号 账号 见规范,第3条`."""
    if mark in first:
        return mark in first[1:-1] and mark in second[1:-1]
    return mark not in second[:-1] and second != mark


def _split(line: str, separator: str) -> list[str]:
    if len(line) > csv.field_size_limit():
        return [line]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
