"""Where a document uses a string."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_SETTING = 4
"""The characters on each side that tell one use from another."""
_MOST_USES = 500
"""Only this many are looked at, so that a question costs the same in a document of any length."""


class Concordance:
    """An index of a text's pairs of characters, which must be in simplified script. It is built when first asked."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._counts: dict[tuple[str, int], int] = {}

    def count_settings(self, term: str, enough: int) -> int:
        """Count, up to `enough`, the uses of `term` in different surroundings. It has two or more characters."""
        if (term, enough) not in self._counts:
            self._counts[term, enough] = self._count(term, enough)
        return self._counts[term, enough]

    def _count(self, term: str, enough: int) -> int:
        text, settings = self._text, set()
        for start in self._possible_starts(term):
            if text.startswith(term, start):
                end = start + len(term)
                before, after = text[max(start - _SETTING, 0) : start], text[end : end + _SETTING]
                settings.add((before.rpartition("\n")[2], after.partition("\n")[0]))
                if len(settings) == enough:
                    break
        return len(settings)

    def _possible_starts(self, term: str) -> list[int]:
        """Those at which the text has the rarest pair of `term`."""
        (keys, places), codes = self._index, _pair_codes(term)
        firsts, lasts = keys.searchsorted(codes), keys.searchsorted(codes, side="right")
        rarest = int((lasts - firsts).argmin())
        return [
            place - rarest for place in places[firsts[rarest] : lasts[rarest]][:_MOST_USES].tolist() if place >= rarest
        ]

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        codes = _pair_codes(self._text)
        places = np.argsort(codes, kind="stable")
        return codes[places], places


def _pair_codes(text: str) -> NDArray[np.int64]:
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    return points[:-1] << 21 | points[1:]
