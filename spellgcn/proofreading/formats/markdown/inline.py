"""What each character of a Markdown paragraph is: prose, markup, code or a name."""

import re
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from spellgcn.proofreading.formats.rst import LINKING_ROLE
from spellgcn.text.addresses import ADDRESS

_SYNTAX = re.compile(r"[`\[<&*_~]|\\\n")
LOOSE_HEADING = r"(?m:^#{1,6}[^\s#][^#\r\n]*+$)"
"""A line that starts with a heading's marks and no space. It may be a tag."""
_NAMES = re.compile(
    r"\[\[[^\[\]]*\]\]|\[\^[^\[\]]*\]|\[@[^\[\]]*\]"  # Wiki links, footnote labels and citations.
    r"|\]\([^()\[\n]*\)"  # Targets with spaces.
    rf"|(?!{LOOSE_HEADING})(?<![^\s，。；、（(])#[\w/-]*[^\W\d][\w/-]*#?"  # Tags.
    r"|(?m:^\([^()\n]+\)=$|^;?-+8<-+ .*)"  # MyST's targets and MkDocs' snippets.
    r"|@(?:fig|tbl|sec|eq|lst|thm)[-:][\w-]+"  # Quarto's and Pandoc's cross-references.
)
_FORMULA = re.compile(r"(?<![\\$])\$(?:[^$，。；！？{]|\{[^${}]*\}|\{)++\$(?![0-9A-Za-z{($])|\\\([^\n]{1,500}?\\\)")
_PRICE = re.compile(r"(?:\$\s*\d|(?<=[0-9A-Z])\$)[^\\^_=]*")
"""What lies between two prices, as in $5, 5$ or HK$."""
_PAIRING = tuple(map(re.compile, (r"~+", r"\^+", r"==+")))
"""Beyond CommonMark, a pair of these strikes text out, lowers it, raises it or highlights it."""
_TOUCHING = re.compile(r"~[*_]|[*_]~|\[\^|\^\[")
"""GitHub looks past a tilde to decide on emphasis, and a caret at a bracket starts a footnote."""
_TITLE = re.compile(r"""\s(?:"([^"]*)"|'([^']*)')\s*\)\Z""")
_ROLE = re.compile(rf"\{{{LINKING_ROLE}\}}\Z")
_LABELLED = re.compile(r"`([^`<>]*[^`<>\s])\s*<[^`<>]+>`")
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
    APART = 5
    """An image's alt text or title, which is prose but no part of the sentence around it."""
    ADDRESS = 6
    """Its stars and underscores are no emphasis."""


_ENTITY = 255
"""It is fixed, unless it turns out to be part of an address."""


def classify(content: str, environment: dict[str, object], structure: list[Hashable]) -> bytearray:
    """`structure` receives the kinds of the inline elements."""
    kinds, prose = bytearray(len(content)), content
    if _SYNTAX.search(content):
        tokens = _parser().inline.parse(content, _parser(), environment | {"source": content, "kinds": kinds}, [])
        structure += (token.type for token in tokens if token.type not in ("text", "softbreak"))
        characters = zip(content, kinds, strict=True)
        prose = "".join(char if kind in (CharacterRole.PROSE, _ENTITY) else " " for char, kind in characters)
    formulas = (found for found in _FORMULA.finditer(prose) if not _PRICE.fullmatch(prose, *found.span()))
    for found in (*ADDRESS.finditer(prose), *_NAMES.finditer(prose), *formulas):
        kind = CharacterRole.ADDRESS if found.re is ADDRESS else CharacterRole.FIXED
        kinds[found.start() : found.end()] = bytes([kind]) * len(found[0])
    structure += (*_pairing_signs(content, kinds), *_TOUCHING.findall(content))
    return kinds.replace(bytes([_ENTITY]), bytes([CharacterRole.FIXED]))


def _pairing_signs(content: str, kinds: bytearray) -> Iterator[Hashable]:
    """Whether each run can open or close a span. One with no partner, as in 3~5, is text to every renderer."""
    state = StateInline(content, _parser(), {}, [])
    for pattern in _PAIRING:
        runs = [run for run in pattern.finditer(content) if kinds[run.start()] != CharacterRole.CODE]
        if len(runs) > 1:
            yield from ((run[0], *state.scanDelims(run.start(), True)) for run in runs)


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
        if not silent and state.src is state.env["source"]:  # An image's text is parsed apart.
            for first, last, kind in _marks(name, state, start):
                state.env["kinds"][first:last] = bytes([kind]) * (last - first)
        return True

    return marking_rule


def _marks(name: str, state: StateInline, start: int) -> Iterator[tuple[int, int, int]]:
    end = state.pos
    if name == "link":
        label_end = state.md.helpers.parseLinkLabel(state, start, True)
        if state.src[label_end:end] in ("]", "][]"):  # The text is the reference's name.
            yield start, end, CharacterRole.FIXED
        else:
            yield from ((start, start + 1, CharacterRole.MARKUP), (label_end, end, CharacterRole.MARKUP))
        return
    roles = {"backticks": CharacterRole.CODE, "html_inline": CharacterRole.MARKUP, "entity": _ENTITY}
    yield start, end, roles.get(name, CharacterRole.FIXED)
    if name == "image":
        label_end = state.md.helpers.parseLinkLabel(state, start + 1, False)
        if state.src[label_end:end] not in ("]", "][]"):
            yield start + 2, label_end, CharacterRole.APART
        if title := _TITLE.search(state.src, label_end, end):
            yield *title.span(title.lastindex or 0), CharacterRole.APART
    elif name == "backticks" and _ROLE.search(state.src, max(start - 40, 0), start):  # MyST's {ref}`label <target>`.
        yield from (
            [(*label.span(1), CharacterRole.PROSE)] if (label := _LABELLED.fullmatch(state.src, start, end)) else ()
        )
