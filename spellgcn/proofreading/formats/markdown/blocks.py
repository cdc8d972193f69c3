"""Markdown's blocks, with the containers that MkDocs, MyST, Docusaurus and Pandoc add."""

import re
from collections.abc import Hashable, Iterator
from functools import cache
from textwrap import dedent
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import Lines, Span
from spellgcn.proofreading.formats.base import MOST_CELLS, MOST_DEPTH, ReadError, too_deep
from spellgcn.proofreading.formats.front_matter import body_start

_TITLED = re.compile(r"(?:!!!|\?\?\?\+?|===[+!]*)[ \t]+(?=\S)|:{3,}")
"""An admonition or a tab. Its title is on this line, and its content may be indented below."""
_LABELLED = re.compile(r"\[\^[^\[\]\s]+\]:[ \t]*|:[ \t]+(?=\S)")
"""A footnote or a definition. Its content starts on this line."""
_PROSE_FENCE = re.compile(
    r"\s*(?:ad-|\{)(?:(?:admonition|attention|caution|danger|dropdown|error|hint|important|info|note|seealso|tip|warning"
    r"|card|grid-item-card|margin|sidebar|topic|tab-item|(?:list-)?table|epigraph)\b\}?(?P<title>.*)"
    r"|(?:figure|grid|grid-item|tab-set|only)\})"
)
"""A directive whose content is prose. So is its argument, if that is a title."""
_COLON_FENCE = re.compile(r"(:{3,})(\{[a-z][\w:-]*\}.*)")
"""MyST's other way to write a directive."""
_CODE_DIRECTIVE = re.compile(r"\{(?:[\w-]*(?:code|include|math)|mermaid|toctree|raw|eval-rst|image)")
_WRAPPER = re.compile(r"<(/?)(?:div|section|center|table|[uo]l|blockquote|figure|[A-Z][a-z]\w*)\b[^<>]*+(?<!/)>")
_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)*")
_MOST_FENCES = 8
_CELL = re.compile(r"(?:\\.|[^|])++")


class Leaf(NamedTuple):
    role: Literal["prose", "heading", "code"]
    lines: list[Span]
    """Without their prefixes and the spaces around them. Code is one span."""
    may_be_code: bool = False
    """As in an unknown directive. Indented text in an HTML element is code to CommonMark, and prose to MkDocs."""


def leaves(
    text: str, environment: dict[str, object], structure: list[Hashable], *, has_indented_code: bool
) -> Iterator[Leaf]:
    """`environment` receives the definitions of links, and `structure` the kinds of the blocks."""
    lines, start, parser = Lines(text), body_start(text), _parser(has_indented_code)

    def parse(source: str, first_line: int, depth: int, n_open: int = 0) -> Iterator[Leaf]:
        """`n_open` counts the HTML elements around."""
        environment["first_line"], previous = first_line, ""
        for token in parser.parse(source, environment):
            is_heading, previous = previous == "heading_open", token.type
            structure.append(token.type)
            if token.map is None:
                continue
            first, last = first_line + token.map[0], first_line + token.map[1] - 1
            if token.type == "html_block":
                n_open = max(n_open + sum(-1 if slash else 1 for slash in _WRAPPER.findall(token.content)), 0)
            if token.type == "code_block" and n_open and depth < _MOST_FENCES:
                inner = parse(dedent(token.content), first, depth + 1, n_open)
                yield from (leaf._replace(may_be_code=True) for leaf in inner)
            elif token.type == "fence" and depth < _MOST_FENCES and (directive := _PROSE_FENCE.match(token.info)):
                yield Leaf("prose", _locate(directive["title"] or "", first, text, lines))
                options = "".join(_OPTIONS.findall(token.content)[:1])
                yield from parse(token.content[len(options) :], first + 1 + options.count("\n"), depth + 1)
            elif token.type == "fence" and depth < _MOST_FENCES and _is_unknown_directive(token.markup, token.info):
                yield from (leaf._replace(may_be_code=True) for leaf in parse(token.content, first + 1, depth + 1))
            elif token.type in ("fence", "code_block"):
                yield Leaf("code", [(lines.starts[first], lines.ends[last])])
            elif token.type == "table":
                yield from (cell for row in _locate(token.content, first, text, lines) for cell in _cells(text, row))
            elif token.type in ("inline", "html_block"):
                yield Leaf("heading" if is_heading else "prose", _locate(token.content, first, text, lines))

    return parse(text[start:], lines.number(start), 0)


def _is_unknown_directive(marks: str, info: str) -> bool:
    """Colons are the usual fence for prose, so the content is checked unless the directive is plainly code."""
    return marks.startswith(":") and not _CODE_DIRECTIVE.match(info)


def _locate(content: str, first_line: int, text: str, lines: Lines) -> list[Span]:
    """The parser drops each line's prefix, so the rest is found again in the document."""
    spans = []
    for number, row in enumerate(content.split("\n"), first_line):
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
    ruler.before("container", "colon_fence", _colon_fence, {"alt": ["paragraph", "reference", "blockquote"]})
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
            raise ReadError(
                tr(":{number}: this table has over {most_cells:,} cells. ", number=number, most_cells=MOST_CELLS)
                + way_out(tr("Split it, or exclude the file."), tr("Split it."))
            )
        last += 1
    rows = [_line(state, number) * (number != line + 1) for number in range(line, last)]
    _push(state, "table", "\n".join(rows), line, last)
    return True


def _colon_fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line) or not (fence := _COLON_FENCE.match(_line(state, line))):
        return False
    if silent:
        return True
    last = next((number for number in range(line + 1, end) if _line(state, number).rstrip() == fence[1]), end)
    _push(state, "fence", state.getLines(line + 1, last, state.sCount[line], True), line, min(last + 1, end))
    state.tokens[-1].markup, state.tokens[-1].info = fence.groups()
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
