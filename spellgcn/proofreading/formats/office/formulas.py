"""What an Excel formula refers to, where the spelling of the text that it finds there can change its result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LETTER = r"""[^\s"'()\[\]{},;:!&=<>+\-*/^%@#]"""
_TOKEN = re.compile(
    rf"""
    "(?P<text>(?:[^"]|"")*+)"
    | (?P<function>{_LETTER}*+)\(
    | (?P<close>\))
    | (?:(?:'(?P<quoted_sheet>(?:[^']|'')*+)'|(?P<sheet>{_LETTER}++(?::{_LETTER}++)?))!)?
      (?={_LETTER}|\[)(?P<name>{_LETTER}*+(?::{_LETTER}++(?![(!]))*+)
      (?P<columns>\[(?:'.|\[(?:'.|[^\[\]'])*+\]|[^\[\]'])*+\]|\[.*)?
    | '(?:[^']|'')*+'?
    """,
    re.VERBOSE | re.DOTALL,
)
_COLUMN = re.compile(r"\[@?((?:'.|[^\[\]'#@])(?:'.|[^\[\]'])*+)\]", re.DOTALL)
_ESCAPE = re.compile("'(.)")
_BLIND_TO_SPELLING = frozenset(
    ("SUM", "AVERAGE", "MEDIAN", "MIN", "MAX", "PRODUCT", "SUBTOTAL", "RANK", "RANK.EQ", "LARGE", "SMALL")
) | frozenset(("COUNT", "COUNTA", "COUNTBLANK", "ISBLANK", "ISTEXT", "ISNUMBER", "ROW", "ROWS", "COLUMN", "COLUMNS"))
"""Functions that pass over text, or only count it."""


class Reference(NamedTuple):
    sheet: str | None
    """In lower case. `first:last` stands for a run of sheets."""
    name: str
    """Of an area, a table or a defined name, in lower case. It is empty for the table that holds the formula."""
    columns: list[str] | None
    """The names of a table's columns, if the reference has brackets."""
    reads_text: bool = True
    is_open: bool = False
    """The formula starts from it and goes on to other cells of its sheet, as with OFFSET or `A1:INDEX(...)`."""


def references(formula: str) -> Iterator[Reference]:
    """Numbers come out as names too, and name nothing. `INDIRECT` is the name of whatever that function looks up."""
    functions = [""]
    for token in _TOKEN.finditer(formula):
        if (function := token["function"]) is not None:
            function = function.upper().removeprefix("_XLFN.")
            if function == "INDIRECT":
                yield Reference(None, function, None)
            functions.append(function)
        elif token["close"]:
            functions[1:] = functions[1:-1]
        elif token["name"] is not None:
            before, after = formula[token.start() - 1], formula[token.end() : token.end() + 1]
            sheet = token["sheet"] or (token["quoted_sheet"] or "").replace("''", "'")
            brackets = token["columns"]
            columns = [_ESCAPE.sub(r"\1", one).lower() for one in _COLUMN.findall(brackets)] if brackets else None
            reads_text = not (before in "(," and after in ",)" and functions[-1] in _BLIND_TO_SPELLING)
            is_open = functions[-1] == "OFFSET" or ":" in (before, after)
            yield Reference(sheet.lower() or None, token["name"].lower(), columns, reads_text, is_open)
