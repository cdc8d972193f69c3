"""Comments that switch checking off, in whatever syntax the file has for comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from spellgcn.proofreading.document import Document, Lines, Paragraph
from spellgcn.text.han import HAN

_VISIBLE = re.compile(r"\S")
_DIRECTIVE = re.compile(r"spellgcn[:：][ \t]*(ignore-next-line|ignore|off|on)(?![A-Za-z])", re.IGNORECASE)


def silenced_lines(document: Document, lines: Lines) -> set[int]:
    silenced: set[int] = set()
    code = sorted(document.code)
    off_since = None
    for found in _DIRECTIVE.finditer(document.text):
        before = bisect_right(code, (found.start(), len(document.text)))
        if before and found.start() < code[before - 1][1]:
            continue
        line, directive = lines.number(found.start()), found[1].lower()
        if directive == "ignore":
            silenced.add(line)
        elif directive == "ignore-next-line":
            if following := _VISIBLE.search(document.text, lines.ends[line]):
                silenced.add(lines.number(following.start()))
        elif directive == "off" and off_since is None:
            off_since = line
        elif directive == "on" and off_since is not None:
            silenced.update(range(off_since, line + 1))
            off_since = None
    if off_since is not None:
        silenced.update(range(off_since, len(lines.starts)))
    return silenced


def silenced_pieces(paragraph: Paragraph, lines: Lines, silenced: set[int]) -> Iterator[bool]:
    """For each piece of Chinese in the paragraph, whether all of it is silenced."""
    for text, start, _ in paragraph.pieces:
        if start is not None and HAN.search(text):
            yield silenced.issuperset(range(lines.number(start), lines.number(start + len(text) - 1) + 1))
