"""The settings that site generators read at the top of a Markdown or HTML page."""

import re

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*(?P<body>[\r\n].*?)??[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL
)
_KEY = re.compile(r"""(?:[^\s:，。；！？][^:，。；！？]*|"[^"]*"|'[^']*'):(?:\s|$)|[A-Za-z_-]+[:：]|\{""")


def body_start(text: str) -> int:
    """Two rules with prose between them are no front matter: that starts with a key."""
    front = _FRONT_MATTER.match(text)
    if not front:
        return 0
    rows = (row.strip() for row in (front["body"] or "").splitlines())
    first = next((row for row in rows if row and not row.startswith("#")), "")
    return front.end() if front[1] == "+++" or _KEY.match(first) else 0
