"""Files of protected words and of replacement rules."""

import logging
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from spellgcn.corpora.tables import read_table, unquote
from spellgcn.correction.result import Edit
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.rewriting import rewrite, writing
from spellgcn.proofreading.rule_lines import parse_rules
from spellgcn.proofreading.textfile import TextFile
from spellgcn.text.files import LINE_END, decode, read_bytes
from spellgcn.text.han import HAN

_LIST_SEPARATOR = re.compile("[\t,，、;；]")
_COMMENT = re.compile(r'((?:^|(?<=[\t,;]))"(?:[^"]|"")*"(?=[\t,;]|$))|(?:^|\s)#.*')
"""A quoted cell, in which `#` is text, or else a comment."""
_CELL = re.compile(r' *"(?:[^"]|"")*" *(?![^\t,，、;；])|[^\t,，、;；]+')
_WORD_COLUMNS = frozenset(
    re.split(
        r"\s+",
        """word words term terms name names phrase entry keyword chinese zh
        词 词语 词条 词汇 单词 关键词 保护词 术语 术语名称 名词 专有名词 名称 姓名 人名 地名
        中文 中文名 中文名称 中文术语 正确写法 规范写法
        詞 詞語 詞條 詞彙 單詞 關鍵詞 術語 名詞 專有名詞 名稱 中文名稱 正確寫法""",
    )
)
_OTHER_COLUMNS = frozenset(
    re.split(
        r"\s+",
        """note notes comment comments description definition english frequency id
        备注 说明 注释 释义 解释 定义 英文 序号 编号 类别 词频 備註 說明 註釋 釋義 解釋 定義 序號 編號 類別 詞頻""",
    )
)
_DICTIONARY_TAIL = re.compile(r"( +\d+)?( +[a-z]{1,4})?$")
"""The frequency and tag after a word in jieba's and pycorrector's dictionaries."""
_FEW_ENTRIES = 10
"""Fewer give the detection of GBK or Big5 little to go on."""

log = logging.getLogger(__name__)


def read_words(path: Path) -> list[str]:
    return parse_words(path, _text(path))


def parse_words(path: Path, text: str) -> list[str]:
    """One word on each line, several between commas or tabs, or a table whose header names the column of words."""
    text = text.removeprefix("\ufeff")
    table = read_table(path, text, partial(_is_header, path), separators="\t,;，", header_within=3, strict=False)
    if table.header and (len(table.header.cells) > 1 or not table.above):
        names = [name.strip().lower() for name in table.header.cells]
        columns = [index for index, name in enumerate(names) if name in _WORD_COLUMNS]
        columns = columns or [index for index, name in enumerate(names) if name not in _OTHER_COLUMNS][:1]
        if not columns:
            log.warning(tr("{path} has no column of words, so it adds none. Name that column 词语.", path=path))
        cells = (cell for row in table.filled_rows() for index, cell in enumerate(row.cells) if index in columns)
        return [word for cell in cells for word in map(str.strip, LINE_END.split(cell)) if word]
    return [word for line in _uncommented(text) for cell in _CELL.findall(line) for word in _words_in(cell.strip())]


def words_text(words: Iterable[str]) -> str:
    """A file that `parse_words` reads as just these words. Those that it would cut or pass over are quoted."""
    is_plain = re.compile(r"[^\s,，、;；#\"]+").fullmatch
    return "".join(f"{word}\n" if is_plain(word) else '"{}"\n'.format(word.replace('"', '""')) for word in words)


def _is_header(path: Path, cells: list[str]) -> bool:
    """In a plain list, 术语 may be one of the words, so there a header must name a column of notes as well."""
    names = {cell.strip().lower() for cell in cells}
    has_words, has_others = (not names.isdisjoint(known) for known in (_WORD_COLUMNS, _OTHER_COLUMNS))
    if path.suffix.lower() in (".csv", ".tsv"):
        return has_words or (has_others and len(cells) > 1)
    return has_words and has_others


def _words_in(cell: str) -> list[str]:
    if (quoted := unquote(cell)) != cell:
        return [quoted.strip()] if quoted.strip() else []
    parts = _DICTIONARY_TAIL.sub("", cell).split()
    # Spaces separate Chinese words, but belong to a name such as iPhone 15.
    return parts if not cell or (parts and all(map(HAN.search, parts))) else [cell]


def read_rules(path: Path) -> dict[str, str]:
    """A wrong form and its right form on each line, as in pycorrector's confusion files. Later columns are ignored."""
    rules: dict[str, str] = {}
    for number, old, new in parse_rules(path, _uncommented(_text(path))):
        if not old or not new:
            # pycorrector passes over such lines, and its files must work as they are.
            log.warning(
                tr(
                    "{path}:{number}: skipped. A rule is a wrong form and a right one, as in: 帐号 账号",
                    path=path,
                    number=number,
                )
            )
            continue
        if rules.get(old, new) != new:
            log.warning(
                tr(
                    "{path}:{number}: {old} already has a rule, which this one replaces.",
                    path=path,
                    number=number,
                    old=old,
                )
            )
        rules[old] = new
    return rules


def add_word(path: Path, word: str) -> None:
    """Append to a file of protected words, in its own encoding and line ends."""
    if _LIST_SEPARATOR.search(word) or word.startswith("#"):
        raise SpellGCNError(
            tr(
                "{path} can't hold {word!r}, which has a separator in it. List it in spellgcn.toml.",
                path=path,
                word=word,
            )
        )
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


def _text(path: Path) -> str:
    text, encoding = decode(read_bytes(path), path)
    entries = [line for line in _uncommented(text) if line.strip()]
    if 0 < len(entries) < _FEW_ENTRIES and not encoding.lower().startswith("utf"):
        log.info(
            tr(
                "{path} is read as {encoding}, and starts with {entry}. If that is wrong, save it as UTF-8.",
                path=path,
                encoding=encoding,
                entry=entries[0],
            )
        )
    return text


def _uncommented(text: str) -> list[str]:
    """Every line, less its comment."""
    return [_COMMENT.sub(r"\1", line).strip(" ") for line in LINE_END.split(text.removeprefix("\ufeff"))]
