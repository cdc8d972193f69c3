"""Cut text of any length into pieces that an encoder can read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spellgcn.text.han import HAN

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_THROUGH_SENTENCE_END = re.compile(r".*[。！？!?；;…][”’」』）)\"']*")
_THROUGH_CLAUSE_END = re.compile(r".*[，,、：:\s]")


class Window(NamedTuple):
    """The encoder reads `text[start:end]`, and may edit `text[first:last]`. The rest is context."""

    start: int
    end: int
    first: int
    last: int


def windows(text: str, width: int) -> Iterator[Window]:
    """Yield windows of at most `width` characters, whose editable parts hold each Han character once.

    A window stays within one line. A long line is cut after a sentence if it can be, else after a clause, else
    anywhere. At a cut inside a sentence the windows overlap, so that no character loses half of its context.
    """
    margin = width // 8
    for line in _LINE.finditer(text):
        start = first = line.start()
        while first < line.end():
            limit = start + width
            if limit >= line.end():
                last = end = following = line.end()
            elif sentence := _THROUGH_SENTENCE_END.match(text, first + margin, limit):
                last = end = following = sentence.end()
            else:
                clause = _THROUGH_CLAUSE_END.match(text, first + 2 * margin, limit - margin)
                last = clause.end() if clause else limit - margin
                end, following = last + margin, last - margin
            if HAN.search(text, first, last):
                yield Window(start, end, first, last)
            start, first = following, last
