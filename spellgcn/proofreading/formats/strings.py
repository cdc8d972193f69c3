"""Prose that a program holds in a string or a comment: it has placeholders, tags and bits of code in it."""

import re
from collections.abc import Iterator
from json import dumps

from spellgcn.proofreading.document import OPAQUE, Paragraph, Piece
from spellgcn.proofreading.formats.pieces import blanked, collapsed, join_lines, nested, unescaped, without
from spellgcn.proofreading.formats.plain import paragraph_lines
from spellgcn.proofreading.formats.rst import LINKING_ROLE, PROSE_ROLE
from spellgcn.text.han import HAN

_EXAMPLE = re.compile(
    r"^[ \t]*(?:```|~~~).*?(?:^[ \t]*(?:```|~~~)|\Z)|^[ \t]*>>> .*?(?=\n[ \t]*\n|\Z)", re.DOTALL | re.MULTILINE
)
PLACEHOLDER = re.compile(
    r"`+[^`\n]+`+|<code>[^<>]*</code>"
    r"|\{\{[^{}]*\}\}|[$#%]?\{[^{}，。]*\}|%(?:\([^()]*\)|\d+\$)?[-+#0-9.*]*[hlz]*[A-Za-z@]|%\d|\$\w+\$"
    r"|\([&_][A-Za-z0-9]\)|\]\([^()\s]*\)|&#?\w+;"
    r"|@(?:\.[a-z]+)?:[\w.-]+|\$t\([^()]*\)"  # Links to other messages.
    r"|\A#?/[^\s，。]+\Z|:(?:param|type|ivar) [^:\n]{1,80}:"  # Routes, JSON pointers and the names of parameters.
)
_LABELLED = re.compile(
    rf"(?:[:{{]{LINKING_ROLE}[:}}]`|(?<!`)`(?=[^`<>]+<[^`<>]+>`_))(?P<label>[^`<>]*[^`<>\s])\s*<[^`<>]+>`_{{0,2}}"
    rf"|:{PROSE_ROLE}:`(?P<content>[^`]+)`"
)
"""Sphinx's links and roles, which its catalogues and docstrings are full of."""
_TAG = re.compile(r"</?[A-Za-z0-9][^<>，。]*>|</?[A-Za-z][^<>=]*=[^<>]*>|\*\*")
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_ESCAPE = re.compile(
    r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|\r\n|.)",
    re.DOTALL,
)
_MEANINGS = {"n": "\n", "r": "\r", "t": "\t", "\n": "", "\r": "", **{char: char for char in "\"'\\/ "}}
_ESCAPED_HAN = re.compile(r"\\[uU]")


def may_hold_chinese(text: str) -> bool:
    return bool(HAN.search(text) or _ESCAPED_HAN.search(text))


def read_string(string: Paragraph) -> Iterator[Paragraph]:
    """The paragraphs of a string. One with no Chinese is left, since it is likely a name."""
    if not HAN.search(string.text):
        return
    text = _EXAMPLE.sub(lambda found: "\n" * len(found[0]), string.text)
    text = PLACEHOLDER.sub(blanked, _without_choices(_LABELLED.sub(_label_alone, text)))
    for lines in paragraph_lines(text):
        yield nested(join_lines(list(without(_TAG, collapsed([line]))) for line in lines), string)


def _label_alone(found: re.Match[str]) -> str:
    start, end = found.span(found.lastindex or 0)
    return OPAQUE * (start - found.start()) + found.string[start:end] + OPAQUE * (found.end() - end)


def _without_choices(text: str) -> str:
    """In an ICU message such as `{n, plural, other {# 个文件}}`, syntax and prose take turns at each brace."""
    if not _CHOICE.search(text):
        return text
    parts, is_syntax = [], False
    for part in re.split("([{}])", text):
        is_brace = part in ("{", "}")
        parts.append(OPAQUE * len(part) if is_brace or is_syntax else part)
        is_syntax ^= is_brace
    return "".join(parts)


def unbackslashed(text: str, start: int, end: int) -> Iterator[Piece]:
    """The content of a string with the escapes that JSON, YAML, gettext and C share."""
    return unescaped(Piece(text[start:end], start), _ESCAPE, _meaning)


def backslashed(new: str, old: str) -> str:
    """Where the file escapes Chinese, so does the edit."""
    return dumps(new, ensure_ascii=old.startswith("\\u"))[1:-1]


def _meaning(escape: str) -> str:
    if len(escape) < len("\\u0000"):
        return _MEANINGS.get(escape[1], OPAQUE)
    return escape.encode().decode("unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
