"""Comments that switch checking off, in whatever syntax the file has for comments."""

import re
from bisect import bisect_right

from spellgcn.proofreading.document import Document, Lines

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
