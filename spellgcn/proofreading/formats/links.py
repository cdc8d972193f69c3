"""Links to headings, as Markdown, HTML, Hugo and wikis write them."""

import re
from collections.abc import Iterator

from spellgcn.proofreading.document import Link, Paragraph, Piece

_LINKS = [
    re.compile(r"""\]\(\s*(?P<page>[^\s()<>#]*)#(?P<fragment>[^\s()<>"]+)"""),
    re.compile(r"""\]:[ \t]*(?P<page>[^\s<>#\]]*)#(?P<fragment>[^\s<>"]+)"""),
    re.compile(r"""\][(:]\s*<(?P<page>[^<>#\n]*)#(?P<fragment>[^<>\n]+)>"""),
    re.compile(r"""\b(?:(?:href|to)=|(?:rel)?ref\s+)["'](?P<page>[^"'#\n]*)#(?P<fragment>[^"'\n]+)"""),
    re.compile(r"\[\[(?P<name>[^\[\]#|\n]*)#(?P<fragment>[^\[\]#|\n]+)"),
]


def find_links(text: str) -> Iterator[Link]:
    for pattern in _LINKS if "#" in text else ():
        for found in pattern.finditer(text):
            parts = found.groupdict()
            # A wiki link names a page in any folder.
            page = f"/{parts['name']}" if parts.get("name") else parts.get("page", "")
            yield Link(page, Paragraph([Piece(found["fragment"], found.start("fragment"))]))
