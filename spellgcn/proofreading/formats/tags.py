"""What each HTML element means for the prose around it, in HTML and in Markdown."""

import re
from collections.abc import Iterator


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


INLINE = names("a abbr b bdi bdo big cite del dfn em font i ins mark q rb ruby s small span strike strong time u wbr")
"""A sentence is read straight through these. Any element that is in no set stands in the sentence like a word."""
STYLED = names("cite small span time")
"""Style sheets often make labels or blocks of these, so their edges are guessed joins."""
BLOCKS = names(
    "address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li main nav ol option p section select "
    "summary table tbody td tfoot th thead title tr ul"
)
CODE_BLOCKS = names("pre script style textarea")
CODE = CODE_BLOCKS | names("code kbd math samp tt var")
GLOSSES = names("rp rt")
PHP = (
    r"<\?(?=[A-Za-z=$\s])(?!xml\b)(?s:"
    r"""(?:[^?"'/#<]++|"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|/\*.*?(?:\*/|\Z)|(?://|#)(?:[^?\r\n]|\?(?!>))*+"""
    r"""|<<<[ \t]*["']?(?P<heredoc>\w+).*?(?:\n[ \t]*(?P=heredoc)\b|\Z)|[/<]|\?(?!>))*+)(?:\?>|\Z)"""
)
"""It ends at the first `?>` that is in no string or block comment, or else with the file."""
_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s"'<>{]+))|[^\s"'<>/=]++""")


def image_texts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans of the alt text and the title in the tag at `text[start:end]`, if it is an image's."""
    if text[start : start + 4].lower() == "<img":
        attributes = _ATTRIBUTE.finditer(text, start, end)
        yield from (one.span(one.lastindex or 0) for one in attributes if (one[1] or "").lower() in ("alt", "title"))
