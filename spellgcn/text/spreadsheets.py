"""Users' text in the cells of a CSV or TSV file."""

import re

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def without_surrogates(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair, which no file can."""
    return text.encode(errors="replace").decode()


def as_text(cell: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    cell = without_surrogates(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
