"""The prose of reStructuredText, and not its code, targets, options or comments.

docutils keeps no columns, and runs the directives that it meets, so the lines are read here. The content of a directive
that is not listed is checked, but its fixes are left to the user.
"""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from wcwidth import wcswidth

from spellgcn.proofreading.document import OPAQUE, Document, Lines, Link, Paragraph, Piece, Span
from spellgcn.proofreading.formats.pieces import MARKUP, NEW_LINE, stripped, unwrap, without

_DIRECTIVE = re.compile(r"\.\.\s+(?P<name>[\w:+.-]+?)\s?::(?:\s+|$)")
_FOOTNOTE = re.compile(r"\.\.\s+\[[^\]\s]+\]\s*")
_SUBSTITUTION = re.compile(r"\.\.\s+\|[^|]+\|\s+replace::\s*")
_ALIAS = re.compile(r"(?:\.\.\s+_[^:]+:|__)\s+`?([^`]+)`?_")
_EXPLICIT = re.compile(r"\.\.(?:\s|$)|__ ")
_TARGET = re.compile(r"\.\.\s+_`?([^`:\r\n]+)`?:|:name: +(.*\S)|(?<![\w`])_`([^`]+)`")
_ANY_TARGET = re.compile(r"\.\.\s+_.+:(?:\s|$)|__ ")
_IMAGE = re.compile(r"\.\.\s+(?:\|[^|]+\|\s+)?(?:image|figure)::")
_ALT = ":alt:"
_TITLED = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|topic|sidebar|rubric|"
    "version(?:added|changed)|deprecated|(?:list-|flat-)?table|dropdown|card|tab|tab-item|centered|contents"
)
"""Both the argument and the content of these are prose."""
_CONTAINER = re.compile(
    r"figure|only|container|compound|epigraph|highlights|pull-quote|hlist|tabs|tab-set|group-tab|grid.*|\w+:\w+|"
    r"function|class|method|attribute|data|exception|option|envvar|describe|auto(?!summary)\w+|ifconfig"
)
_FIXED = re.compile(
    r".*(?:code|literal|include|math|python|toctree|uml).*|doctest|test\w+|graphviz|(?:di)?graph|raw|image|index|"
    r"highlight|mermaid|plot|meta|productionlist|prompt|autosummary|kernel-\w+"
)
_FIELD = re.compile(r":[^:`\s](?:[^:`]|:(?![\s`]|$))*+:(?:\s+|$)")
_ITEM = re.compile(rf"(?:(?:[-*+•|]|\(?(?:\d+|#|[A-Za-z])[.)])(?:\s+|$))+|{_FIELD.pattern}")
_NUMBER = re.compile(r"(\(?\d+[.)])\s+")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_TABLE_BORDER = re.compile(r"=+(?: +=+)+|\+(?:[-=]+\+)+")
_CELL = re.compile(r"(?:[^\s|]| (?! ))++")
_INLINE = re.compile(
    r"(?P<literal>``.+?``)"
    r"|(?P<role>:[A-Za-z][A-Za-z0-9:+._-]{0,40}:|_)?`(?P<content>[^`]+)`(?P<tail>__?|:[A-Za-z][\w:-]*:)?"
    r"|\|[^|\s][^|]*\|_{0,2}|\[[^\[\]\s]+\]_|(?<![\w.-])(?P<name>[\w.-]*[^\W_]_)(?!\w)",
    re.DOTALL,
)
_LABELLED = re.compile(r"(.*?\S)\s*<(?:([^<>]+)_|[^<>]+)>", re.DOTALL)
LINKING_ROLE = (
    r"(?:[a-z]+[:+]){0,3}(?:[a-z]*ref|doc|term|download|any|func|meth|class|mod|attr|data|const|exc|obj|keyword|option"
    r"|envvar|pep|rfc)"
)
"""In these, a label in prose may stand before the target: :ref:`label <target>`."""
PROSE_ROLE = "(?:emphasis|strong|guilabel|menuselection|abbr|dfn)"
_LINKING_ROLE, _PROSE_ROLE = re.compile(f":{LINKING_ROLE}:"), re.compile(f":{PROSE_ROLE}:")
_CELL_CODE = re.compile(r"::|>>>|`")
_SIGNS = re.compile(r"\*+|[`|\\]")
_STARS = re.compile(r"\*+")
_UNSEEN = re.compile(r"\\(?: |$)|::$")
"""An escaped space is how markup is put inside a word."""


class _Line(NamedTuple):
    indent: int
    text: str
    start: int

    def rest(self, skipped: int) -> Piece:
        return Piece(self.text[skipped:], self.start + skipped)


def read_rst(text: str) -> Document:
    reader = _RstReader(text)
    reader.read()
    ids = {found[found.lastindex or 0] for found in _TARGET.finditer(text)}
    return Document(
        text,
        reader.paragraphs,
        reader.code,
        headings=reader.headings,
        links=reader.links,
        ids=ids,
        structure=reader.structure,
    )


class _RstReader:
    def __init__(self, text: str) -> None:
        self.paragraphs: list[Paragraph] = []
        self.code: list[Span] = []
        self.headings: list[str] = []
        self.links: list[Link] = []
        self.structure: list[Hashable] = []
        self._lines = []
        for start, end in Lines(text).spans():
            content, at, _ = stripped(text[start:end], start)
            self._lines.append(_Line(len(text[start:at].expandtabs()), content, at or 0))
        self._lines.append(_Line(0, "", len(text)))
        self._unknown_until = 0

    def read(self) -> None:
        number = 0
        while number < len(self._lines) - 1:
            number = self._block(number) if self._lines[number].text else number + 1

    def _block(self, number: int) -> int:
        """Read what starts on a line, and give the number of the line after it."""
        line, below = self._lines[number : number + 2]
        if _IMAGE.match(line.text):
            self._alt_text(number)
        if directive := _DIRECTIVE.match(line.text):
            return self._directive(number, directive)
        if label := _FOOTNOTE.match(line.text) or _SUBSTITUTION.match(line.text):
            return self._paragraph(number, label.end())
        if alias := _ALIAS.fullmatch(line.text):
            self.links.append(Link("", Paragraph([Piece(alias[1], line.start + alias.start(1))])))
        if _ANY_TARGET.match(line.text):  # It ends at a blank line, unlike a comment.
            return self._hanging_end(number)
        if _EXPLICIT.match(line.text):
            return number + 1 if line.text == ".." and not below.text else self._indented_end(number + 1, line.indent)
        if line.text.startswith(">>> "):
            return self._code(number, self._filled_end(number))
        if _TABLE_BORDER.fullmatch(line.text):
            return self._table(number)
        if line.text != "::" and _ADORNMENT.fullmatch(line.text):
            return number + 1
        if below.text != "::" and _ADORNMENT.fullmatch(below.text):
            self.headings.append(line.text)
            width = wcswidth(line.text) + line.indent - below.indent  # With an overline, a title may be inset.
            self.structure.append(("title", width <= len(below.text), bool(_ITEM.match(line.text))))
            self._add([line.rest(0)], number)
            return number + 2
        item = _ITEM.match(line.text)
        if item and _EXPLICIT.match(line.text, item.end()):
            self._lines[number] = _Line(line.indent + item.end(), line.text[item.end() :], line.start + item.end())
            return number
        return self._paragraph(number, item.end() if item else 0)

    def _alt_text(self, number: int) -> None:
        indent = self._lines[number].indent
        while (option := self._lines[number := number + 1]).text and option.indent > indent:
            if option.text.startswith(_ALT):
                end = self._hanging_end(number)
                rest = (piece for line in self._lines[number + 1 : end] for piece in (NEW_LINE, line.rest(0)))
                self.paragraphs.append(unwrap([stripped(option.text[len(_ALT) :], option.start + len(_ALT)), *rest]))

    def _directive(self, number: int, directive: re.Match[str]) -> int:
        name, line = directive["name"].lower(), self._lines[number]
        if _FIXED.fullmatch(name):
            return self._code(number, self._indented_end(number + 1, line.indent))
        is_titled = _TITLED.fullmatch(name)
        if not (is_titled or _CONTAINER.fullmatch(name)) and number >= self._unknown_until:
            self._unknown_until = self._indented_end(number + 1, line.indent)
        number = self._paragraph(number, directive.end()) if is_titled else number + 1
        while (below := self._lines[number]).text and below.indent > line.indent:
            if is_titled and not _FIELD.match(below.text):
                break
            number += 1
        return number

    def _paragraph(self, first: int, skipped: int) -> int:
        line, end = self._lines[first], first + 1
        pieces = [line.rest(skipped)]
        self.structure.append(bool(_ITEM.match(line.text, skipped)))  # A list may start on a directive's own line.
        while (below := self._lines[end]).text and (
            below.indent > line.indent if skipped else below.indent == line.indent
        ):
            if skipped and (_ITEM.match(below.text) or _EXPLICIT.match(below.text)):
                break
            pieces += [NEW_LINE, below.rest(0)]
            end += 1
        self.structure += (bool(_ADORNMENT.fullmatch(piece.text * 2)) for piece in pieces)  # One sign can underline.
        number = _NUMBER.fullmatch(line.text, 0, skipped)
        self._add(pieces, first, label=f"{number[1]} " if number else "")
        if not pieces[-1].text.endswith("::"):
            return end
        hang = min(skipped, 3) if line.text.startswith((":", "..")) else skipped
        indent = self._lines[end - 1].indent if end > first + 1 else line.indent + hang
        last = self._indented_end(end, indent)
        is_empty, following = not any(one.text for one in self._lines[end:last]), self._lines[last].text
        if is_empty and following.startswith(tuple(">$%!")):  # A literal block may be quoted in place of indented.
            last = self._filled_end(last)
        return self._code(end, last)

    def _table(self, number: int) -> int:
        """Its columns are aligned, so no edit may change a cell's width.

        Each line of a cell is read alone, so a table with code that is not whole on one takes no edit.
        """
        end = self._filled_end(number)
        while not _TABLE_BORDER.fullmatch(self._lines[end - 1].text) or end == number + 1:
            if end + 1 >= len(self._lines) or not self._lines[end + 1].text:
                break
            end = self._filled_end(end + 1)  # A simple table may have blank lines in it.
        lines = self._lines[number:end]
        cells = [stripped(cell[0], line.start + cell.start()) for line in lines for cell in _CELL.finditer(line.text)]
        has_code = any(_CELL_CODE.search(_INLINE.sub("", cell.text)) for cell in cells)
        self.structure += (wcswidth(line.text) for line in lines)
        for cell in cells:
            if any(map(str.isalpha, cell.text)):
                self._add([cell], number, is_writable=not has_code)
        return end

    def _filled_end(self, number: int) -> int:
        while self._lines[number].text:
            number += 1
        return number

    def _hanging_end(self, first: int) -> int:
        end = first + 1
        while self._lines[end].text and self._lines[end].indent > self._lines[first].indent:
            end += 1
        return end

    def _indented_end(self, number: int, indent: int) -> int:
        while number < len(self._lines) - 1 and (not self._lines[number].text or self._lines[number].indent > indent):
            number += 1
        return number

    def _code(self, first: int, end: int) -> int:
        self.code.append((self._lines[first].start, self._lines[end].start))
        return end

    def _add(self, pieces: list[Piece], number: int, *, is_writable: bool = True, label: str = "") -> None:
        source = Paragraph(pieces)
        marks = (*_SIGNS.finditer(source.text), *_INLINE.finditer(source.text))
        self.structure += (_recognition(source.text, *mark.span()) for mark in marks)
        prose = without(_UNSEEN, self._inline(source), None)
        paragraph = unwrap(without(_STARS, prose), is_writable=is_writable and number >= self._unknown_until)
        paragraph.label = label
        if label or paragraph.text.strip(f" {OPAQUE}"):
            self.paragraphs.append(paragraph)

    def _inline(self, source: Paragraph) -> Iterator[Piece]:
        done = 0
        for found in _INLINE.finditer(source.text):
            yield from source.cut(done, found.start())
            done, start = found.end(), found.start("content")
            is_reference = found["tail"] in ("_", "__") or _LINKING_ROLE.fullmatch(found["role"] or "")
            if is_reference and (label := _LABELLED.fullmatch(found["content"])):
                self.headings += [label[1]] * (found["tail"] == "_")  # Later references may use the label as a name.
                if label[2]:
                    self.links.append(Link("", Paragraph(source.cut(start + label.start(2), start + label.end(2)))))
                yield from (MARKUP, *source.cut(start, start + label.end(1)), MARKUP)
                continue
            if _PROSE_ROLE.fullmatch(found["role"] or ""):
                yield from (MARKUP, *source.cut(*found.span("content")), MARKUP)
                continue
            yield Piece(OPAQUE)
            if found["name"] or found["tail"] == "_" or found["role"] == ":ref:":
                span = (found.start(), found.end() - 1) if found["name"] else found.span("content")
                self.links.append(Link("", Paragraph(source.cut(*span))))
            elif found["literal"]:
                parts = source.cut(*found.span())
                self.code += ((at, at + len(part)) for part, at, _ in parts if at is not None)
        yield from source.cut(done, len(source.text))


def _recognition(text: str, start: int, end: int) -> Hashable:
    """What docutils asks of the characters around markup, which is literal text if they are letters."""
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    may_open = before in "-:/'\"<([{" or _is_delimiter(before, "Ps")
    may_close = after in "-.,:;!?\\/'\")]}>" or _is_delimiter(after, "Pe")
    if text[start] == "*":
        return may_open and not after.isspace(), may_close and not before.isspace()
    return may_open, may_close


def _is_delimiter(char: str, bracket: str) -> bool:
    return char.isspace() or (not char.isascii() and unicodedata.category(char) in (bracket, "Pi", "Pf", "Pd", "Po"))
