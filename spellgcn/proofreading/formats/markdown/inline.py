"""What each character of a Markdown paragraph is: prose, markup, code or a name."""

import re
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from spellgcn.text.addresses import ADDRESS

_SYNTAX = re.compile(r"[`\[<&*_~]")
_NAMES = re.compile(
    r"\[\[[^\[\]]*\]\]|\[\^[^\[\]]*\]|\[@[^\[\]]*\]"  # Wiki links, footnote labels and citations.
    r"|\]\([^()\[\n]*\)"  # Targets with spaces.
    r"|(?<![^\s，。；、（(])#[\w/-]*[^\W\d][\w/-]*#?"  # Tags.
    r"|(?m:^\([^()\n]+\)=$|^;?-+8<-+ .*)"  # MyST's targets and MkDocs' snippets.
    r"|@(?:fig|tbl|sec|eq|lst|thm)[-:][\w-]+"  # Quarto's and Pandoc's cross-references.
)
_FORMULA = re.compile(r"(?<![\\$])\$(?:[^$，。；！？{]|\{[^${}]*\}|\{)++\$(?![0-9A-Za-z{($])|\\\([^\n]{1,500}?\\\)")
_PRICE = re.compile(r"(?:\$\s*\d|(?<=[0-9A-Z])\$)[^\\^_=]*")
"""What lies between two prices, as in $5, 5$ or HK$."""
_Rule = Callable[[StateInline, bool], bool]


class CharacterRole(IntEnum):
    PROSE = 0
    MARKUP = 1
    """Prose is read across it."""
    FIXED = 2
    """It stands in the sentence, and must not change."""
    CODE = 3
    BREAK = 4
    """It ends a paragraph."""


def classify(content: str, environment: dict[str, object], structure: list[Hashable]) -> bytearray:
    """`structure` receives the kinds of the inline elements."""
    kinds, prose = bytearray(len(content)), content
    if _SYNTAX.search(content):
        tokens = _parser().inline.parse(content, _parser(), environment | {"source": content, "kinds": kinds}, [])
        structure += (token.type for token in tokens if token.type != "text")
        hidden = (CharacterRole.CODE, CharacterRole.MARKUP)
        prose = "".join(" " if kind in hidden else char for char, kind in zip(content, kinds, strict=True))
    formulas = (found for found in _FORMULA.finditer(prose) if not _PRICE.fullmatch(prose, *found.span()))
    for found in (*ADDRESS.finditer(prose), *_NAMES.finditer(prose), *formulas):
        kinds[found.start() : found.end()] = bytes([CharacterRole.FIXED]) * len(found[0])
    return kinds


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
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


def _marks(name: str, state: StateInline, start: int) -> Iterator[tuple[int, int, CharacterRole]]:
    end = state.pos
    if name == "link":
        label_end = state.md.helpers.parseLinkLabel(state, start, True)
        if state.src[label_end:end] in ("]", "][]"):  # The text is the reference's name.
            yield start, end, CharacterRole.FIXED
        else:
            yield from ((start, start + 1, CharacterRole.MARKUP), (label_end, end, CharacterRole.MARKUP))
    else:
        yield (
            start,
            end,
            {"backticks": CharacterRole.CODE, "html_inline": CharacterRole.MARKUP}.get(name, CharacterRole.FIXED),
        )
