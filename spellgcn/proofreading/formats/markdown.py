"""Markdown: its prose, and not its code, link targets, HTML or front matter."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from spellgcn.proofreading.document import OPAQUE, Document, Lines, Paragraph, Piece, Span
from spellgcn.proofreading.formats.pieces import join_lines, stripped, without
from spellgcn.text.addresses import ADDRESS

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*(?:[\r\n].*?)??[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_EMPHASIS = re.compile(r"\*+|~~|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])")
# Names in common extensions: wiki links, footnote labels, heading ids, template tags, maths, and targets with spaces.
_NAMES = re.compile(r"\[\[[^\[\]]*\]\]|\[\^[^\[\]]*\]|\{[#{%<][^{}]*\}+|\$[^$\\^_]*[\\^_][^$]*\$|\]\([^()\[\n]*\)")
_FOOTNOTE = re.compile(r"(?<=\[\^)([^\[\]\s]+\]):")
_HARD_BREAK = re.compile(r"(?:  |\\)$")
_CODE_TAG = re.compile(r"<(/?)(?:code|kbd|samp|pre|tt)\b", re.IGNORECASE)
_CHUNK = re.compile(r"[^\n|]+|\|")

_PROSE, _MARKUP, _FIXED, _CODE = range(4)
_Rule = Callable[[StateInline, bool], bool]


def read_markdown(text: str) -> Document:
    front = _FRONT_MATTER.match(text)
    body_start = front.end() if front else 0
    lines = Lines(text)
    first_line = lines.number(body_start)
    environment: dict[str, object] = {}
    paragraphs: list[Paragraph] = []
    code: list[Span] = []
    cursor = body_start
    # A Chinese footnote has no spaces, so with its colon it would parse as a link's definition.
    body = _FOOTNOTE.sub(r"\1|", text[body_start:])
    for token in _parser(blocks_only=True).parse(body, environment):
        if token.map is None or token.type not in ("inline", "fence", "code_block"):
            continue
        start, end = lines.starts[first_line + token.map[0]], lines.ends[first_line + token.map[1] - 1]
        if token.type != "inline":
            code.append((start, end))
            continue
        kinds = _classify(token, environment)
        rows: list[list[Piece]] = [[]]
        cursor = max(cursor, start)
        # The parser drops line prefixes and cell borders, so each chunk is found again in the document.
        for chunk in _CHUNK.finditer(token.content):
            content, offset, _ = stripped(chunk[0], chunk.start())
            if token.content[chunk.start() - 1 : chunk.start()] == "\n":
                rows.append([])
            if chunk[0] == "|":
                rows[-1].append(Piece(OPAQUE))
                continue
            if (found := text.find(content, cursor, end)) >= 0 and offset is not None:
                cursor = found + len(content)
                rows[-1] += _pieces(content, found, kinds[offset : offset + len(content)], code)
            if _HARD_BREAK.search(chunk[0][-2:]):
                rows[-1].append(Piece("\u2028"))
        paragraphs.append(join_lines(list(without(_EMPHASIS, row)) for row in rows))
    return Document(text, paragraphs, code)


def _pieces(content: str, start: int, kinds: bytearray, code: list[Span]) -> Iterator[Piece]:
    done = 0
    for kind, run in groupby(kinds):
        size = sum(1 for _ in run)
        if kind == _PROSE:
            yield Piece(content[done : done + size], start + done)
        elif kind != _MARKUP:
            yield Piece(OPAQUE)
        if kind == _CODE:
            code.append((start + done, start + done + size))
        done += size


def _classify(token: Token, environment: dict[str, object]) -> bytearray:
    """The kind of each character of an inline token's content."""
    kinds = bytearray(len(token.content))
    _parser(blocks_only=False).inline.parse(
        token.content, _parser(blocks_only=False), environment | {"source": token.content, "kinds": kinds}, []
    )
    prose = "".join(" " if kind in (_CODE, _MARKUP) else char for char, kind in zip(token.content, kinds, strict=True))
    for found in (*ADDRESS.finditer(prose), *_NAMES.finditer(prose)):
        kinds[found.start() : found.end()] = bytes([_FIXED]) * len(found[0])
    return kinds


@cache
def _parser(*, blocks_only: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    if blocks_only:
        return parser.disable(["inline", "text_join"])
    rules = {
        "backticks": rules_inline.backtick,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "html_inline": rules_inline.html_inline,
        "entity": rules_inline.entity,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _marking(name, rule))
    return parser


def _marking(name: str, rule: _Rule) -> _Rule:
    """markdown-it keeps no inline positions, so its rules are wrapped to note what they consume."""

    def marking_rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        if not silent and state.src is state.env["source"]:  # An image's text is parsed apart, and is fixed whole.
            for first, last, kind in _marks(name, state, start):
                state.env["kinds"][first:last] = bytes([kind]) * (last - first)
        return True

    return marking_rule


def _marks(name: str, state: StateInline, start: int) -> Iterator[tuple[int, int, int]]:
    end = state.pos
    if name == "link":
        label_end = state.md.helpers.parseLinkLabel(state, start, True)
        if state.src[label_end:end] in ("]", "][]"):  # The text is the reference's name.
            yield start, end, _FIXED
        else:
            yield from ((start, start + 1, _MARKUP), (label_end, end, _MARKUP))
    elif name == "html_inline":
        tag = _CODE_TAG.match(state.src, start)
        if tag and not tag[1]:
            state.env["code_start"] = start
        yield (state.env.pop("code_start", start), end, _CODE) if tag and tag[1] else (start, end, _MARKUP)
    else:
        yield start, end, _CODE if name == "backticks" else _FIXED
