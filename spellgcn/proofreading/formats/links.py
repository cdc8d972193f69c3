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
_ID = re.compile(
    r"""\b(?:id|name)\s*=\s*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'<>{}]+))"""
    r"|\{:?(?:\s*\.[\w-]+)*\s*\\?#([^\s{}]+)|^\(([^()\n]+)\)=|^:name: +(\S+)",
    re.MULTILINE,
)


def find_ids(text: str) -> set[str]:
    """The anchors that HTML's attributes, `{#name}` and MyST's targets make."""
    return {found[found.lastindex or 0] for found in _ID.finditer(text)}


def find_links(text: str) -> Iterator[Link]:
    for pattern in _LINKS if "#" in text else ():
        for found in pattern.finditer(text):
            parts = found.groupdict()
            # A wiki link names a page in any folder.
            page = f"/{parts['name']}" if parts.get("name") else parts.get("page", "")
            yield Link(page, Paragraph([Piece(found["fragment"], found.start("fragment"))]))
