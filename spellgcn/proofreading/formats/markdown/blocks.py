"""Markdown's blocks, with the containers that MkDocs, MyST, Docusaurus and Pandoc add."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from spellgcn.proofreading.document import Lines, Span
from spellgcn.proofreading.formats.base import MOST_CELLS, MOST_DEPTH, ReadError, too_deep

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*(?P<body>[\r\n].*?)??[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL
)
_KEY = re.compile(r"""(?:[^\s:，。；！？][^:，。；！？]*|"[^"]*"|'[^']*'):(?:\s|$)|[A-Za-z_-]+[:：]|\{""")
_TITLED = re.compile(r"(?:!!!|\?\?\?\+?|===[+!]*)[ \t]+(?=\S)|:{3,}")
"""An admonition or a tab. Its title is on this line, and its content may be indented below."""
_LABELLED = re.compile(r"\[\^[^\[\]\s]+\]:[ \t]*|:[ \t]+(?=\S)")
"""A footnote or a definition. Its content starts on this line."""
_PROSE_FENCE = re.compile(
    r"\s*(?:ad-|\{)(?:admonition|attention|caution|danger|dropdown|error|hint|important|info|note|seealso|tip|warning)\b"
)
_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)*")
_MOST_FENCES = 8
_CELL = re.compile(r"(?:\\.|[^|])++")


class Leaf(NamedTuple):
    role: Literal["prose", "heading", "code"]
    lines: list[Span]
    """Without their prefixes and the spaces around them. Code is one span."""


def leaves(text: str, environment: dict[str, object], *, has_indented_code: bool) -> Iterator[Leaf]:
    """`environment` receives the definitions of links."""
    lines, start, parser = Lines(text), _body_start(text), _parser(has_indented_code)

    def parse(source: str, first_line: int, depth: int) -> Iterator[Leaf]:
        environment["first_line"], previous = first_line, ""
        for token in parser.parse(source, environment):
            is_heading, previous = previous == "heading_open", token.type
            if token.map is None:
                continue
            first, last = first_line + token.map[0], first_line + token.map[1] - 1
            if token.type == "fence" and depth < _MOST_FENCES and _PROSE_FENCE.match(token.info):
                options = "".join(_OPTIONS.findall(token.content)[:1])
                yield from parse(token.content[len(options) :], first + 1 + options.count("\n"), depth + 1)
            elif token.type in ("fence", "code_block"):
                yield Leaf("code", [(lines.starts[first], lines.ends[last])])
            elif token.type == "table":
                yield from (cell for row in _locate(token, first, text, lines) for cell in _cells(text, row))
            elif token.type in ("inline", "html_block"):
                yield Leaf("heading" if is_heading else "prose", _locate(token, first, text, lines))

    return parse(text[start:], lines.number(start), 0)


def _body_start(text: str) -> int:
    """Two rules with prose between them are no front matter: that starts with a key."""
    front = _FRONT_MATTER.match(text)
    if not front:
        return 0
    rows = (row.strip() for row in (front["body"] or "").splitlines())
    first = next((row for row in rows if row and not row.startswith("#")), "")
    return front.end() if front[1] == "+++" or _KEY.match(first) else 0


def _locate(token: Token, first_line: int, text: str, lines: Lines) -> list[Span]:
    """The parser drops each line's prefix, so the rest is found again in the document."""
    spans = []
    for number, row in enumerate(token.content.split("\n"), first_line):
        if (row := row.strip()) and (start := text.rfind(row, lines.starts[number], lines.ends[number])) >= 0:
            spans.append((start, start + len(row)))
    return spans


def _cells(text: str, row: Span) -> Iterator[Leaf]:
    for cell in _CELL.finditer(text, *row):
        if any(map(str.isalpha, content := cell[0].strip())):
            start = cell.end() - len(cell[0].lstrip())
            yield Leaf("prose", [(start, start + len(content))])


@cache
def _parser(has_indented_code: bool) -> MarkdownIt:
    # Past its own limit the parser would drop the rest of the document, so ours comes first.
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * MOST_DEPTH}).disable(["inline", "text_join"])
    ruler = parser.block.ruler
    ruler.before("table", "depth", _depth)
    ruler.before("table", "whole_table", _table, {"alt": ["paragraph", "reference"]})
    ruler.before("fence", "container", _container, {"alt": ["paragraph", "reference", "blockquote"]})
    return parser if has_indented_code else parser.disable("code")


def _depth(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level > 2 * MOST_DEPTH:  # A list and its item are a level each.
        raise too_deep(state.env["first_line"] + line + 1)
    return False


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """One token for the whole table. The parser's own rule makes three for each cell, which takes gigabytes."""
    if not rules_block.table(state, line, end, True):
        return False
    if silent:
        return True
    last, enders = line + 2, state.md.block.ruler.getRules("blockquote")
    n_cells = 0
    while last < end and not state.isEmpty(last) and state.sCount[last] >= state.blkIndent:
        if state.is_code_block(last) or any(rule(state, last, end, True) for rule in enders):
            break
        n_cells += max(state.src.count("|", state.bMarks[last], state.eMarks[last]) - 1, 1)
        if n_cells > MOST_CELLS:
            number = state.env["first_line"] + line + 1
            raise ReadError(f":{number}: this table has over {MOST_CELLS:,} cells. Split it, or exclude the file.")
        last += 1
    rows = [_line(state, number) * (number != line + 1) for number in range(line, last)]
    _push(state, "table", "\n".join(rows), line, last)
    return True


def _container(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = _line(state, line)
    titled, labelled = _TITLED.match(text), _LABELLED.match(text)
    if state.is_code_block(line) or not (titled or labelled):
        return False
    if silent:
        return True
    saved = state.blkIndent, state.tShift[line], state.sCount[line]
    state.blkIndent = state.sCount[line] + 4
    if titled:
        _push(state, "inline", text[titled.end() :], line, line + 1)
    elif labelled:
        state.tShift[line], state.sCount[line] = state.tShift[line] + labelled.end(), state.blkIndent
    state.level += 2
    state.md.block.tokenize(state, line + bool(titled), end)
    state.level -= 2
    state.line = max(state.line, line + 1)
    state.blkIndent, state.tShift[line], state.sCount[line] = saved
    return True


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _push(state: StateBlock, kind: str, content: str, line: int, end: int) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map, state.line = content, [line, end], end
