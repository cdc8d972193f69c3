"""Rectangles of a sheet's cells, as formulas and settings name them."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

LAST_ROW, LAST_COLUMN = 1 << 20, 1 << 14

_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
AREA = re.compile(f"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})*|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}")
_COORDINATE = re.compile(r"(\$?)(?:([A-Za-z]+)|([0-9]+))")


class Area(NamedTuple):
    """Rows and columns count from 1, and the last ones belong to it."""

    top: int = 1
    left: int = 1
    bottom: int = LAST_ROW
    right: int = LAST_COLUMN

    @classmethod
    def parse(cls, name: str, n_down: int = 0, n_across: int = 0) -> "Area":
        """All that `B2`, `A$1:C3` or `A:A` covers as it is filled down and across. A bad name covers the sheet."""
        rows: list[int] = []
        columns: list[int] = []
        for is_fixed, letters, digits in _COORDINATE.findall(name) if AREA.fullmatch(name) else ():
            found, at, reach = (columns, column_number(letters), n_across) if letters else (rows, int(digits), n_down)
            found += [at] if is_fixed else [at, at + reach]
        return cls(
            min(rows, default=1),
            min(columns, default=1),
            max(rows, default=LAST_ROW),
            max(columns, default=LAST_COLUMN),
        )

    @classmethod
    def around(cls, areas: Iterable["Area"]) -> "Area":
        tops, lefts, bottoms, rights = zip(*(list(areas) or [cls()]), strict=True)
        return cls(min(tops), min(lefts), max(bottoms), max(rights))

    @property
    def reach(self) -> tuple[int, int]:
        """How far a formula in its first cell is filled down and across."""
        return self.bottom - self.top, self.right - self.left

    def column(self, index: int) -> "Area":
        """One of its columns, counted from 0."""
        return self._replace(left=self.left + index, right=self.left + index)


@lru_cache(LAST_COLUMN)
def column_number(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters.upper(), 0)


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return f"{letters}{row}"
