"""Markdown and MDX: their prose, and not their code, link targets, tags, maths or front matter."""

import re
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from functools import partial

from spellgcn.proofreading.document import OPAQUE, Document, Guess, Paragraph, Piece, Span
from spellgcn.proofreading.formats import tags
from spellgcn.proofreading.formats.links import find_ids, find_links
from spellgcn.proofreading.formats.markdown.blocks import Leaf, leaves
from spellgcn.proofreading.formats.markdown.embedded import embedded
from spellgcn.proofreading.formats.markdown.inline import LOOSE_HEADING, CharacterRole, classify
from spellgcn.proofreading.formats.pieces import MARKUP, join_lines, without

_EMPHASIS = re.compile(r"\*+|~~|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])")
_DIVIDING = re.compile(rf"(?:[)>]|.\])(?:\[|<(?!/))|</?(?:{'|'.join(sorted(tags.STYLED))})\b")
"""Markup between two links or elements that touch, or at the edge of one that may be styled as a block."""
_TITLE_LINE = re.compile(rf"\[![\w-]+\]|{LOOSE_HEADING}")
"""The first line of an alert, or a heading that lacks its space. Neither runs on."""
_TAG = re.compile(r"#[\w/-]+")
_IN_IMAGE = re.compile(r"`[^`]*`|\$[^$]*\$|&#?\w+;|<[^<>]*>|\{[^{}]*\}+|\]\([^()]*\)|[\[\]\\]")
_RUN = re.compile(b"|".join(bytes([kind]) + b"+" for kind in CharacterRole))
_DOCUSAURUS = re.compile(r"""\sfrom ["']@(?:theme|site)/""")
"""It reads .md files as MDX."""
_OWN_ANCHOR = re.compile(r"\{:?\s*#[^{}]+\}\s*$")
_CODE_ITEM = re.compile(r"[ \t>]*+(\d{1,9}[.)] ) *(?:```|~~~)")
"""It has no prose of its own, and still takes its number."""
_FIGURE = re.compile(r"(?<=!\[)[图圖表] ?\d[\d.-]{0,8}")
_LABEL = re.compile(r"(?<![^\s>])(?:#{1,6}|\d{1,9}[.)])(?=[ \t]+\Z)")


def read_mdx(text: str) -> Document:
    return read_markdown(text, is_mdx=True)


def read_markdown(text: str, *, is_mdx: bool = False) -> Document:
    is_mdx = is_mdx or bool(_DOCUSAURUS.search(text))
    environment: dict[str, object] = {}
    structure: list[Hashable] = []
    blocks = deque(leaves(text, environment, structure, has_indented_code=not is_mdx))
    kinds = bytearray([CharacterRole.MARKUP]) * len(text)
    for leaf in blocks:
        content = "\n".join(text[start:end] for start, end in leaf.lines)
        found = (
            bytes([CharacterRole.CODE]) * len(content)
            if leaf.role == "code"
            else classify(content, environment, structure)
        )
        done = 0
        for start, end in leaf.lines:
            kinds[start:end] = found[done : done + end - start]
            done += end - start + 1
    for start, end, kind in embedded(_without_code(text, kinds), is_mdx=is_mdx):
        kinds[start:end] = bytes([kind]) * (end - start)

    code = [(start, end) for start, end, kind in _runs(kinds, 0, len(text)) if kind == CharacterRole.CODE]
    headings = [_heading(text, kinds, leaf.lines) for leaf in blocks if leaf.role == "heading"]
    paragraphs: list[Paragraph] = []
    while blocks:  # Each is let go once it is read, since a table can have very many.
        if (leaf := blocks.popleft()).role != "code":
            found_in_leaf = list(_paragraphs(text, kinds, leaf))
            found_in_leaf[0].label = _label(text, leaf.lines[0][0]) if leaf.lines else ""
            paragraphs += (paragraph for paragraph in found_in_leaf if paragraph.text or paragraph.label)
        elif item := _CODE_ITEM.match(text, leaf.lines[0][0]):
            paragraphs.append(Paragraph([]))
            paragraphs[-1].label = item[1]
    outside = _without_code(text, kinds)
    links, ids = list(find_links(outside)), find_ids(outside)
    return Document(text, paragraphs, code, headings=headings, links=links, ids=ids, structure=structure)


def _label(text: str, start: int) -> str:
    """The marks of a heading, or the number of a list's item, whose text begins at `start`. Or a figure's number."""
    found = _LABEL.search(text, max(start - 16, 0), start) or _FIGURE.match(text, start + 2)
    return f"{found[0]} " if found else ""


def _runs(kinds: bytearray, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    return ((*run.span(), kinds[run.start()]) for run in _RUN.finditer(kinds, start, end))


def _without_code(text: str, kinds: bytearray) -> str:
    runs = _runs(kinds, 0, len(text))
    return "".join(
        OPAQUE * (end - start) if kind == CharacterRole.CODE else text[start:end] for start, end, kind in runs
    )


def _paragraphs(text: str, kinds: bytearray, leaf: Leaf) -> Iterator[Paragraph]:
    """One, unless HTML's block tags or a title divide it. The texts of its images come last."""
    # To CommonMark a line end is soft, but many editors and sites show it as a break.
    join = partial(join_lines, is_writable=not leaf.may_be_code, bare_break=Guess.LIKELY)
    rows: list[list[Piece]] = []
    images: list[Piece] = []
    for line in leaf.lines:
        if (title := _TITLE_LINE.match(text[slice(*line)])) and rows:
            yield join(rows)
            rows = []
        rows.append([])
        for start, end, kind in _runs(kinds, *line):
            piece = Piece(text[start:end], start)
            if kind == CharacterRole.PROSE:
                rows[-1] += without(_EMPHASIS, [piece])
            elif kind == CharacterRole.ADDRESS:
                rows[-1].append(piece)
            elif kind == CharacterRole.APART:
                images.append(piece)
            elif kind == CharacterRole.BREAK:
                yield join(rows)
                rows = [[]]
            elif kind == CharacterRole.MARKUP:
                rows[-1] += [MARKUP] * (1 + bool(_DIVIDING.search(piece.text)))
            elif not (start and kinds[start - 1] == CharacterRole.APART):
                rows[-1].append(Piece(OPAQUE))
        if title:
            yield _with_tag(join(rows))
            rows = []
        elif line != leaf.lines[-1] and (text.startswith("  ", line[1]) or text[line[1] - 1] == "\\"):
            rows[-1].append(Piece("\u2028"))
    yield join(rows)
    yield from (join([list(without(_IN_IMAGE, [piece], OPAQUE))]) for piece in images)


def _with_tag(title: Paragraph) -> Paragraph:
    """Other notes may have the same tag, so a fix in it is left to the user."""
    if tag := _TAG.match(title.text):
        title.possible_names = [(0, tag.end() + 1), *title.possible_names]  # A character added at its end joins it.
    return title


def _heading(text: str, kinds: bytearray, lines: Iterable[Span]) -> str:
    runs = [run for line in lines for run in _runs(kinds, *line)]
    if runs and _OWN_ANCHOR.search(text, runs[0][0], runs[-1][1]):
        return ""
    return "".join(
        text[start:end]
        for start, end, kind in runs
        if kind in (CharacterRole.PROSE, CharacterRole.CODE, CharacterRole.ADDRESS)
    )
