"""The text of an HTML page, and of its images, and not its tags, other attributes, code or scripts."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import OPAQUE, Document, Paragraph, Piece, Span
from spellgcn.proofreading.formats import tags
from spellgcn.proofreading.formats.base import ReadError
from spellgcn.proofreading.formats.front_matter import body_start
from spellgcn.proofreading.formats.links import find_links
from spellgcn.proofreading.formats.pieces import MARKUP, blanked, collapsed, in_order, unescaped, unwrap

_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_BRACED = r"(?:[^{}]++|\{[^{}]*+\})"
_TEMPLATE = re.compile(
    rf"\{{\{{{_BRACED}*+\}}\}}|\{{%{_BRACED}*+(?<=%)\}}|\{{#[^{{}}]*#\}}|\$\{{{_BRACED}*+\}}"
    r"|<%(?:[^%]|(?<!<)%(?!>))*+%>|\$\$(?:[^$<]|<(?!/))++\$\$|\\\((?:[^\\<]|\\(?![()]))*+\\\)"
    f"|{tags.PHP}"
)
_VOID = frozenset(
    ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
)
_SELF_ENDING = frozenset(("dd", "dt", "li", "option", "p", "rp", "rt", "td", "th", "tr"))
"""Another of its kind ends one of these, with any inline element that was left open in it."""
_AFTER_P = tags.BLOCKS - {"br", "button", "label", "option", "select"}
_MOST_UNCLOSED = 10
_CODE_CLASSES = frozenset(("math", "mermaid", "katex"))
_OPENING = re.compile("<[A-Za-z/!?]")
_MOST_UNFINISHED = 10
"""Tags and comments that never end. For each, the parser searches the rest of the file before it takes it for text."""


def read_html(text: str) -> Document:
    start = body_start(text)
    front = re.sub(".", " ", text[:start])
    reader = _HtmlReader(front + _TEMPLATE.sub(blanked, text[start:]))
    skipped = []
    try:
        reader.read()
    except AssertionError:  # How the parser refuses a malformed <![ section.
        skipped.append(
            tr("from line {line} it is not HTML. ", line=reader.getpos()[0])
            + way_out(tr("Mend or exclude it."), tr("Mend it."))
        )
    links = [link for link in find_links(text) if link.page]
    return Document(text, in_order(reader.paragraphs), reader.code, skipped, links=links)


def decoded(piece: Piece) -> Iterator[Piece]:
    """With character references as their characters."""
    return iter([piece]) if piece.start is None else unescaped(piece, _REFERENCE, html.unescape)


def encoded(new: str, old: str) -> str:
    escaped = html.escape(new, quote=False)
    return escaped.encode("ascii", "xmlcharrefreplace").decode() if old.startswith("&#") else escaped


class _HtmlReader(HTMLParser):
    """The parser tells where each part starts, so a run of text ends where the next part does."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self.code: list[Span] = []
        self._text = text
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self._open: list[tuple[str, bool]] = []
        """Each open element, and whether its text is left alone."""
        self._n_open: Counter[str] = Counter()
        self._pieces: list[Piece] = []
        self._is_value = False
        """Whether the paragraph is an `<option>` with no value, whose text a form sends in its place."""
        self._data_start: int | None = None
        self._unfinished: list[int] | None = None
        """Their lines. The parser puts off the first of them, and all that follows, until it is closed."""

    def read(self) -> None:
        try:
            self.feed(self._text)
            self._unfinished = []
            self.close()
        finally:
            self._end_data()
            self._end_paragraph()

    def handle_data(self, data: str) -> None:
        if self._unfinished is not None and _OPENING.match(self._text, self._position()):
            self._unfinished.append(self.getpos()[0])
            if len(self._unfinished) > _MOST_UNFINISHED:
                raise ReadError(
                    tr(
                        ":{line}: from here, over {most_unfinished} tags or comments never end. ",
                        line=self._unfinished[0],
                        most_unfinished=_MOST_UNFINISHED,
                    )
                    + way_out(
                        tr("Close them, write < as &lt;, or exclude the file."), tr("Close them, or write < as &lt;.")
                    )
                )
        if self._data_start is None:
            self._data_start = self._position()

    def handle_comment(self, data: str) -> None:
        self._end_data()

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_data()
        if tag in _SELF_ENDING or tag in tags.BLOCKS:
            around = (name for name, _ in self._open[:-_MOST_UNCLOSED:-1] if name in tags.BLOCKS | _SELF_ENDING)
            if (name := next(around, None)) in _SELF_ENDING and (name == tag or (name == "p" and tag in _AFTER_P)):
                self.handle_endtag(name)
        values = {name: (value or "").lower() for name, value in attrs}
        # A page's own language is often a template's, so its text has to show it.
        is_foreign = tag not in ("html", "body") and values.get("lang", "").split("-")[0] in ("ja", "ko")
        is_fixed = is_foreign or tag in tags.CODE or not _CODE_CLASSES.isdisjoint(values.get("class", "").split())
        if tag in tags.BLOCKS or tag in tags.CODE_BLOCKS:
            self._end_paragraph()
        elif (is_fixed or tag not in tags.INLINE | tags.GLOSSES) and not self._is_hidden:
            self._pieces.append(Piece(OPAQUE))
        self._mark(tag)
        self._is_value |= tag == "option" and not any(name.endswith("value") for name in values)
        if tag == "img" and not (self._is_hidden or is_fixed):
            start = self._position()
            for span in tags.image_texts(self._text, start, start + len(self.get_starttag_text() or "")):
                self._add(unwrap(self._prose(*span), encoded))
        if tag not in _VOID:
            self._open.append((tag, self._is_hidden or is_fixed or tag in tags.GLOSSES))
            self._n_open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._end_data()
        if tag in tags.BLOCKS:
            self._end_paragraph()
        self._mark(tag)
        name = None
        while self._n_open[tag] and name != tag:
            name = self._open.pop()[0]
            self._n_open[name] -= 1

    def _mark(self, tag: str) -> None:
        if tag in tags.INLINE and not self._is_hidden:
            self._pieces += [MARKUP] * (1 + (tag in tags.STYLED))

    @property
    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _end_data(self) -> None:
        start, end, self._data_start = self._data_start, self._position(), None
        if start is not None and self._is_hidden:
            self.code.append((start, end))
        elif start is not None:
            self._pieces += self._prose(start, end)

    def _prose(self, start: int, end: int) -> Iterator[Piece]:
        return (part for piece in collapsed([Piece(self._text[start:end], start)]) for part in decoded(piece))

    def _end_paragraph(self) -> None:
        self._add(unwrap(self._pieces, encoded, is_writable=not self._is_value))
        self._pieces, self._is_value = [], False

    def _add(self, paragraph: Paragraph) -> None:
        if paragraph.text.strip(f" {OPAQUE}"):
            self.paragraphs.append(paragraph)
