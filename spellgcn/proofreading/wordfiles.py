"""Files of protected words and of replacement rules."""

import logging
import re
from pathlib import Path

from spellgcn.correction.result import Edit
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.rewriting import rewrite, writing
from spellgcn.proofreading.rule_lines import parse_rules
from spellgcn.proofreading.textfile import TextFile
from spellgcn.text.files import LINE_END, decode, read_bytes
from spellgcn.text.han import HAN

_LIST_SEPARATOR = re.compile("[\t,，、;；]")
_COMMENT = re.compile(r'((?:^|(?<=[\t,;]))"[^"]*"(?=[\t,;]|$))|(?:^|\s)#.*')
"""A quoted cell, in which `#` is text, or else a comment."""
_DICTIONARY_TAIL = re.compile(r"( +\d+)?( +[a-z]{1,4})?$")
"""The frequency and tag after a word in jieba's and pycorrector's dictionaries."""
_FEW_ENTRIES = 10
"""Fewer give the detection of GBK or Big5 little to go on."""

log = logging.getLogger(__name__)


def read_words(path: Path) -> list[str]:
    """One word on each line, or several between commas or tabs."""
    words: list[str] = []
    for line in _lines(path):
        for cell in filter(None, (cell.strip().strip('"') for cell in _LIST_SEPARATOR.split(line))):
            parts = _DICTIONARY_TAIL.sub("", cell).split()
            # Spaces separate Chinese words, but belong to a name such as iPhone 15.
            words += parts if parts and all(map(HAN.search, parts)) else [cell]
    return words


def read_rules(path: Path) -> dict[str, str]:
    """A wrong form and its right form on each line, as in pycorrector's confusion files. Later columns are ignored."""
    rules: dict[str, str] = {}
    for number, old, new in parse_rules(path, _lines(path)):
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
    with writing(path):
        _append(path, word)


def _append(path: Path, word: str) -> None:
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


def _lines(path: Path) -> list[str]:
    """Every line, less its comment."""
    text, encoding = decode(read_bytes(path), path)
    lines = [_COMMENT.sub(r"\1", line).strip(" ") for line in LINE_END.split(text.removeprefix("\ufeff"))]
    entries = [line for line in lines if line.strip()]
    if 0 < len(entries) < _FEW_ENTRIES and not encoding.lower().startswith("utf"):
        log.info(
            "%s is read as %s, and starts with %s. If that is wrong, save it as UTF-8.", path, encoding, entries[0]
        )
    return lines
