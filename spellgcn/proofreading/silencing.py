"""Comments that switch checking off, in whatever syntax the file has for comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from spellgcn.proofreading.document import Document, Lines, Paragraph
from spellgcn.text.han import HAN

_VISIBLE = re.compile(r"\S")
_DIRECTIVE = re.compile(r"spellgcn[:：][ \t]*(ignore-next-line|ignore|off|on)(?![A-Za-z])", re.IGNORECASE)
_OPENER = re.compile(r"""(?:<!--|/[/*]+!?|(?<!\w)(?:[#%;]+|--|\.\.|NOTE|REM|\{)|^ +\*|\"\"\")[ \t]*\Z""")
_CLOSER = re.compile(r"""(?:[\s*/>#%})\]-]|\"\"\")*""")
_LETTER = re.compile(r"\w")
_REACH = 200


def silenced_lines(document: Document, lines: Lines) -> set[int]:
    silenced: set[int] = set()
    code = sorted(document.code)
    off_since = None
    for found in _DIRECTIVE.finditer(document.text):
        before = bisect_right(code, (found.start(), len(document.text)))
        if (before and found.start() < code[before - 1][1]) or _is_mentioned(found, document, lines):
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


def _is_mentioned(directive: re.Match[str], document: Document, lines: Lines) -> bool:
    """Whether a sentence only speaks of the directive. A real one starts a comment, ends one, or stands alone."""
    text, line, start = document.text, lines.number(directive.start()), directive.start()
    first = max(lines.starts[line], start - _REACH)
    before, after = text[first:start], text[directive.end() : min(lines.ends[line], directive.end() + _REACH)]
    is_first, is_last = _OPENER.search(before), _CLOSER.fullmatch(after)
    if directive[1].lower() == "ignore":
        return not (is_first or is_last)
    if not document.prose_mask[start]:
        return not (is_first or is_last or not before.strip())
    # In plain text and in source code, comments are prose too.
    follows_prose = any(document.prose_mask[first + letter.start()] for letter in _LETTER.finditer(before))
    is_heading = any(directive[0] in heading for heading in document.headings)
    return follows_prose or is_heading or not (is_first or (is_last and not before.strip()))
