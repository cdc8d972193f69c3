"""The package's fixed expressions, and the places in a text that spell one in all characters but one."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.lexicon import read_list
from spellgcn.correction.places import places, stem

Shelf = Literal["idiom", "quotation", "name", "field word"]

_HEAD = 4
_PLACES_AT_ONCE = 1 << 14
_SHIFTS = np.arange(_HEAD, dtype=np.uint64) * np.uint64(16)
_GAPS = ~(np.uint64(0xFFFF) << _SHIFTS)
"""A key is a head's characters, 16 bits each, with one of them blanked by one of these."""
_MASKS = np.concatenate([_GAPS, _GAPS[:-1] & _GAPS[-1]])
"""The last three match expressions of three characters."""


class Expression(NamedTuple):
    text: str
    shelf: Shelf
    level: int
    """0 is accepted and never suggested. 2 is a famous quotation, and 1 is any other entry."""


class Miss(NamedTuple):
    start: int
    at: int
    """The offset in the text of the character that differs."""
    expression: Expression

    @property
    def end(self) -> int:
        return self.start + len(self.expression.text)

    @property
    def meant(self) -> str:
        return self.expression.text[self.at - self.start]


class Uses(NamedTuple):
    exact: list[tuple[int, Expression]]
    misses: list[Miss]
    """None would change a character of an exact use."""


def uses_in(text: str) -> Uses:
    """`text` is in simplified script."""
    exact, misses = [], []
    for start, expression in _index().matches(text):
        typed = text[start : start + len(expression.text)]
        if typed == expression.text:
            exact.append((start, expression))
        elif expression.level and len(typed) == len(expression.text):
            differs = [at for at, char in enumerate(expression.text) if char != typed[at]]
            if len(differs) == 1:
                misses.append(Miss(start, start + differs[0], expression))
    right = {start + at for start, expression in exact for at in range(len(expression.text))}
    return Uses(exact, [miss for miss in misses if miss.at not in right])


def expressions() -> Iterator[Expression]:
    for level, *idioms in read_list("idioms.txt"):
        yield from (Expression(text, "idiom", int(level)) for text in idioms)
    for level, *lines in read_list("verse.txt"):
        yield from (Expression(text, "quotation", int(level)) for text in lines)
    yield from (Expression(text, "quotation", 2) for row in read_list("quotations.txt") for text in row)
    yield from (
        Expression(text.rstrip("*"), "name", int("*" not in text)) for row in read_list("names.txt") for text in row
    )
    yield from (Expression(text, "name", int(now)) for text, now in places().is_current.items() if len(text) > 2)
    yield from (Expression(f"{stem(text)}县", "name", 0) for text in places().is_current if text.endswith("自治县"))
    yield from (Expression(stem(parent) + stem(name), "name", 1) for name, parent in places().prefectures.items())
    yield from (Expression(text, "field word", 1) for row in read_list("fields.txt") for text in row if len(text) > 3)


class _Index:
    def __init__(self) -> None:
        """Of an expression that is in two lists, the later entry counts."""
        self._expressions = list({one.text: one for one in expressions()}.values())
        chars = np.array([one.text for one in self._expressions], f"U{_HEAD}").view(np.uint32).reshape(-1, _HEAD)
        is_short = chars[:, -1:] == 0
        owners, masks = np.nonzero(is_short == (np.arange(len(_MASKS)) >= _HEAD))
        keys = _pack(chars)[owners] & _MASKS[masks]
        order = keys.argsort()
        self._keys, self._owners = keys[order], owners[order].astype(np.int32)

    def matches(self, text: str) -> Iterator[tuple[int, Expression]]:
        """Where the head of an expression stands, with at most one other character."""
        for first in range(0, len(text), _PLACES_AT_ONCE):
            piece = text[first : first + _PLACES_AT_ONCE + _HEAD - 1] + " " * (_HEAD - 1)
            chars = np.frombuffer(piece.encode("utf-32-le", "surrogatepass"), "<u4")
            heads = np.lib.stride_tricks.sliding_window_view(chars, _HEAD)[:_PLACES_AT_ONCE]
            keys = (_pack(heads)[:, None] & _MASKS).ravel()
            lows = self._keys.searchsorted(keys)
            (hits,) = np.nonzero(self._keys.take(lows, mode="clip") == keys)
            runs = zip(hits.tolist(), lows[hits].tolist(), self._keys.searchsorted(keys[hits], "right"), strict=True)
            pairs = {(hit // len(_MASKS), one) for hit, low, high in runs for one in self._owners[low:high].tolist()}
            yield from ((first + start, self._expressions[owner]) for start, owner in sorted(pairs))


def _pack(heads: NDArray[np.uint32]) -> NDArray[np.uint64]:
    return np.bitwise_or.reduce(heads.astype(np.uint16).astype(np.uint64) << _SHIFTS, axis=1)


@cache
def _index() -> _Index:
    return _Index()
