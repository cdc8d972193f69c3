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

    def count_settings(self, term: str, enough: int) -> int:
        """Count, up to `enough`, the uses of `term` in different surroundings. It has two or more characters."""
        text, (keys, places) = self._text, self._index
        codes = _pair_codes(term)
        firsts, lasts = np.searchsorted(keys, codes), np.searchsorted(keys, codes, side="right")
        rarest = int((lasts - firsts).argmin())
        settings = set()
        for start in (places[firsts[rarest] : lasts[rarest]][:_MOST_USES] - rarest).tolist():
            if start >= 0 and text.startswith(term, start):
                end = start + len(term)
                before, after = text[max(start - _SETTING, 0) : start], text[end : end + _SETTING]
                settings.add((before.rpartition("\n")[2], after.partition("\n")[0]))
        return min(len(settings), enough)

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        codes = _pair_codes(self._text)
        places = np.argsort(codes, kind="stable")
        return codes[places], places


def _pair_codes(text: str) -> NDArray[np.int64]:
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    return points[:-1] << 21 | points[1:]
