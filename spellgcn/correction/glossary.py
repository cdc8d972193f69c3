"""The user's terms, and the places in a text that nearly spell one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.text.han import HAN, is_han, simplified

_HEAD = 4
_PATTERNS = ("cs", "sc", "sss", "cc.", "c.c", ".cc", "sss.", "ss.s", "s.ss", ".sss")
"""Ways for a text to match a term's head: c is the same character, s the same syllable, and a dot anything."""
_SIZES = np.array([len(pattern) for pattern in _PATTERNS])
_HASHES = np.random.default_rng(0).integers(1, 1 << 62, (2 * _HEAD, len(_PATTERNS))) * np.array(
    [[pattern[place : place + 1] == kind for pattern in _PATTERNS] for kind in "cs" for place in range(_HEAD)]
)
"""[2 * head, n_patterns]: a head's characters and syllables, times this, give its key under each pattern."""
_PLACES_AT_ONCE = 256
_LONGEST_TERM = 50
"""A longer entry is a phrase to protect, and nothing is mended toward it."""


class Match(NamedTuple):
    start: int
    term: str


class Glossary:
    """It adds to `base`, which is shared and not copied. Its index is built when first asked, and is never pickled."""

    def __init__(self, terms: Iterable[str] = (), base: "Glossary | None" = None) -> None:
        self._terms = [term for term in dict.fromkeys(terms) if 2 <= len(term) <= _LONGEST_TERM and HAN.search(term)]
        self._base = base

    def __len__(self) -> int:
        return len(self._terms) + len(self._base or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Glossary, (self._terms, self._base)

    def matches(self, text: str) -> Iterator[Match]:
        """Where `text` sounds like a term in all characters but one, in either script. Exact uses are among them."""
        if self._base:
            yield from self._base.matches(text)
        if self._terms:
            yield from (Match(start, self._terms[index]) for start, index in self._index.matches(text))

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self._terms)


class _Index:
    def __init__(self, terms: Sequence[str]) -> None:
        self._lengths = np.array([len(term) for term in terms])
        self._firsts = self._lengths.cumsum() - self._lengths
        chars, self._syllables = _codes("".join(terms))
        owners, patterns = np.nonzero(np.minimum(self._lengths, _HEAD)[:, None] == _SIZES)
        keys = _keys(chars, self._syllables, self._firsts)[owners, patterns]
        order = keys.argsort()
        self._keys, self._owners = keys[order], owners[order]

    def matches(self, text: str) -> Iterator[tuple[int, int]]:
        """The start in `text` and the term's index."""
        chars, syllables = _codes(text)
        for first in range(0, len(text), _PLACES_AT_ONCE):
            keys = _keys(chars, syllables, np.arange(first, min(first + _PLACES_AT_ONCE, len(text)))).ravel()
            lows = self._keys.searchsorted(keys)
            rows, steps = _runs(self._keys.searchsorted(keys, side="right") - lows)
            pairs = np.unique((first + rows // len(_PATTERNS)) * len(self._lengths) + self._owners[lows[rows] + steps])
            starts, terms = np.divmod(pairs, len(self._lengths))
            fits = starts + self._lengths[terms] <= len(text)
            starts, terms = starts[fits], terms[fits]
            rows, steps = _runs(self._lengths[terms])
            differs = syllables[starts[rows] + steps] != self._syllables[self._firsts[terms][rows] + steps]
            is_near = np.bincount(rows[differs], minlength=len(terms)) <= 1
            yield from zip(starts[is_near].tolist(), terms[is_near].tolist(), strict=True)


def _runs(lengths: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For runs of these lengths, end to end: each item's run, and its place in that run."""
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return rows, np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]


def _keys(chars: NDArray[np.int64], syllables: NDArray[np.int64], starts: NDArray[np.int64]) -> NDArray[np.int64]:
    heads = np.minimum(starts[:, None] + np.arange(_HEAD), len(chars) - 1)
    return np.hstack([chars[heads], syllables[heads]]) @ _HASHES


def _codes(text: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    chars = np.frombuffer(simplified(text).encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    distinct, places = np.unique(chars, return_inverse=True)
    return chars, np.array([_syllable_code(code) for code in distinct.tolist()], np.int64)[places]


@cache
def _syllable_code(code: int) -> int:
    """The same for characters whose usual reading is the same syllable."""
    from spellgcn.confusion.sound import syllables

    found = syllables(chr(code)) if is_han(chr(code)) else ()
    return -int.from_bytes(found[0].encode()[:7]) if found else code
