"""Cut a text into the passages that are sent: its Chinese prose, without code, addresses or other languages."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spellgcn.llm.prompt import HIDDEN
from spellgcn.text.addresses import ADDRESS
from spellgcn.text.alignment import Change
from spellgcn.text.languages import foreign_spans
from spellgcn.text.windows import windows

WIDTH = 300
"""A longer line is cut between sentences."""

_NOT_PROSE = re.compile(
    r"(?ms:^[ \t]*(`{3,}+|~{3,}+(?=\w))[^`\n]*\n.*?(?:^[ \t]*\1|\Z))"  # A fenced block,
    r"|`[^`\n]{1,300}`|</?[A-Za-z][^<>\n]{0,300}>"  # code and tags in a line,
    r"|[!-~]{20,}+"  # what may be a key or an address,
    r"|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffc]"  # and what a format's reader has left out, or JSON can't hold.
)


class SentPassage(NamedTuple):
    text: str
    offsets: list[int]
    """Of each character in the whole text."""
    first: int
    last: int
    """`text[first:last]` may be changed. The rest is context, which the next passage or the last one owns."""

    def placed(self, changes: Iterable[Change]) -> Iterator[Change]:
        """Those that it owns, with offsets into the whole text."""
        offsets = [*self.offsets, self.offsets[-1] + 1]
        for change in changes:
            is_next_ones = change.start == self.last < len(self.text)
            if self.first <= change.start and change.end <= self.last and not is_next_ones:
                yield Change(offsets[change.start], change.original, change.replacement)


def passages_of(text: str) -> list[SentPassage]:
    found = (match.span() for pattern in (_NOT_PROSE, ADDRESS) for match in pattern.finditer(text))
    pieces: list[str] = []
    offsets: list[int] = []
    done = 0
    for start, end in sorted([*found, *foreign_spans(text, False)]):
        if start >= done:
            pieces += [text[done:start], HIDDEN]
            offsets += range(done, start + 1)
        done = max(done, end)
    prose = "".join([*pieces, text[done:]]).replace("\t", " ")
    offsets += range(done, len(text))
    return [
        SentPassage(prose[start:end], offsets[start:end], first - start, last - start)
        for start, end, first, last in windows(prose, WIDTH)
    ]
