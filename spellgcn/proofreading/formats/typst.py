"""The prose of Typst, and not its code, labels, references, maths, raw text or comments.

Markup and code nest in each other: `#` starts code in markup, and `[` starts markup in code.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field

from spellgcn.proofreading.document import OPAQUE, Document, Lines, Paragraph, Piece, Span
from spellgcn.proofreading.formats.base import MOST_DEPTH, too_deep
from spellgcn.proofreading.formats.pieces import MARKUP, in_order, unwrap
from spellgcn.proofreading.formats.strings import backslashed, read_string, unbackslashed

_NAME = r"[^\W\d][\w-]*"
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_SHARED = (
    r"(?P<comment>//[^\r\n]*)|(?P<long_comment>/\*)|(?P<raw>(?P<fence>`{3,}+).*?(?:(?P=fence)|\Z)|`[^`]*+`?)"
    rf'|(?P<maths>\$(?:[^$\\"/]++|\\.|{_STRING}|//[^\r\n]*|/)*+\$?)'
)
_ITEM = r"[ \t]*+(?:(?P<marker>=+|[-+/]|\d+\.)(?=\s)[ \t]*+)++"
_IN_MARKUP = re.compile(
    rf"(?P<link>https?://[A-Za-z0-9_!#$%&*+,./:;=?@~'-]*(?<![!,.:;?']))|{_SHARED}"
    rf"|(?:(?<![^\r\n])|(?<=\[)){_ITEM}"
    r"|(?P<blank>(?:\r\n?+|\n)[ \t]*(?=[\r\n])|\\(?=\s))"
    r"|(?P<label><[\w-][\w.:-]*+>?)|(?P<fixed>@[\w.:-]*[\w-]|\\u\{\w*\}|\\.)|[#*_\[\]~]",
    re.DOTALL,
)
_IN_CODE = re.compile(rf"{_SHARED}|(?P<string>{_STRING})|[()\[\]{{}};\r\n]", re.DOTALL)
_COMMENT_STEP = re.compile(r"/\*|\*/")
_LINE_END = re.compile(r"[\r\n]|\Z")
_START = re.compile(rf"{_NAME}|{_STRING}|\d[\w.%]*|(?=[(\[{{])", re.DOTALL)
_FIELD = re.compile(rf"\.{_NAME}")
_ELSE = re.compile(r"[ \t]*else\b")
_STATEMENTS = ("let", "set", "show", "import", "include", "return")
_INLINE = re.compile("|strong|emph|text|underline|overline|strike|highlight|smallcaps|link|quote|box")
"""A sentence is read straight through the content of these, and of a bare `#[…]`."""
_PROSE_ARGUMENT = re.compile(r"\b(?:alt|caption|title):\s*\Z")
_COMPARISON = re.compile(r"(?:[=!]=|\bbody:)\s*\Z")
_OPERATOR = re.compile(r"(?:[=+<>]|\b(?:in|and|or|not))\s*\Z")
_LOOK_BACK = 20
_LATIN_WORD = re.compile(r"[^\W_\u3040-\u9fff][*_][^\W_\u3040-\u9fff]")


def read_typst(text: str) -> Document:
    reader = _Reader(text)
    reader.markup(0, is_nested=False)
    reader.end_paragraph()
    return Document(text, in_order(reader.paragraphs), reader.code, structure=reader.structure)


@dataclass
class _Reader:
    """Each method that reads takes a position, and gives the one after what it has read."""

    text: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    structure: list[Hashable] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _label: str = ""
    _depth: int = 0
    _is_writable: bool = True

    def markup(self, position: int, *, is_nested: bool) -> int:
        """To the end of the text, or past the `]` that ends a nested block."""
        n_open, heading_end = 0, None
        while True:
            token = _IN_MARKUP.search(self.text, position)
            start = token.start() if token else len(self.text)
            if heading_end is not None and heading_end <= start:
                self._pieces.append(Piece(self.text[position:heading_end], position))
                self.end_paragraph()
                position, heading_end = max(position, heading_end), None
            self._pieces.append(Piece(self.text[position:start], position))
            if not token or (token[0] == "]" and is_nested and not n_open):
                return token.end() if token else start
            n_open = max(n_open + (token[0] == "[") - (token[0] == "]"), 0)
            if (token["marker"] or "").startswith("=") and (line_end := _LINE_END.search(self.text, token.end())):
                heading_end = line_end.start()
            position = self._step(token)

    def end_paragraph(self) -> None:
        paragraph = unwrap(self._pieces, is_writable=self._is_writable)
        paragraph.label, self._pieces, self._label = self._label, [], ""
        if paragraph.text.strip(f" {OPAQUE}"):
            self.paragraphs.append(paragraph)

    def _step(self, token: re.Match[str]) -> int:
        if token[0] == "#":
            return self._expression(token.end())
        if marker := token["marker"]:
            self.end_paragraph()
            self._label = "" if marker in "-+/" else f"{marker.replace('=', '#')} "
        elif token["blank"]:
            self.end_paragraph()
        elif token[0] in "*_":  # Inside a Latin word it is no emphasis.
            self.structure.append(bool(token.start() and _LATIN_WORD.match(self.text, token.start() - 1)))
            self._pieces.append(MARKUP)
        elif token[0] in "[]~":
            self._pieces.append(Piece(token[0].replace("~", " ")))
        elif not (token["comment"] or token["long_comment"]):
            self._pieces.append(MARKUP if token["label"] else Piece(OPAQUE))
        return self._past(token)

    def _past(self, token: re.Match[str]) -> int:
        if token["raw"]:
            self.code.append(token.span())
        depth = 1
        for step in _COMMENT_STEP.finditer(self.text, token.end()) if token["long_comment"] else ():
            if not (depth := depth + (1 if step[0] == "/*" else -1)):
                return step.end()
        return len(self.text) if token["long_comment"] else token.end()

    def _expression(self, position: int) -> int:
        """What follows a `#`."""
        head = _START.match(self.text, position)
        name, position = (head[0], head.end()) if head else ("?", position)
        while name == "context" and (head := _START.match(self.text, position + 1)):
            name, position = head[0], head.end()
        if name in _STATEMENTS:
            self.end_paragraph()
            return self._code(position, until=";\r\n")
        is_inline = _INLINE.fullmatch(name) and not self.text.startswith(("(", "{") if not name else ".", position)
        self._pieces.append(MARKUP if is_inline else Piece(OPAQUE))
        if name in ("if", "for", "while"):
            position = self._code(position, until="[{")
            while otherwise := _ELSE.match(self.text, position):
                position = self._code(otherwise.end(), until="[{")
            return position
        has_content = False
        while True:
            if self.text.startswith("[", position) and is_inline:
                position, has_content = self._block(position, is_apart=False), True
            elif self.text.startswith(("(", "[") if name else ("(", "[", "{"), position):
                position, name = self._block(position), name or "?"
            elif member := _FIELD.match(self.text, position):
                position = member.end()
            else:
                self._pieces += [MARKUP if has_content else Piece(OPAQUE)] if is_inline else []
                return position + self.text.startswith(";", position)

    def _code(self, position: int, *, until: str) -> int:
        """Past one of the signs `until`, or past the block that it opens. Another's closing bracket is left."""
        while token := _IN_CODE.search(self.text, position):
            sign, position = token[0], self._past(token)
            if token["string"]:
                self._string(token)
            elif sign in ("(", "[", "{"):
                position = self._block(token.start())
            elif sign in (")", "]", "}") and sign not in until:
                return token.start()
            is_operand = sign in "[{" and _OPERATOR.search(self.text, max(token.start() - _LOOK_BACK, 0), token.start())
            if not token.lastgroup and sign in until and not is_operand:
                return token.start() if sign.isspace() else position
        return len(self.text)

    def _block(self, start: int, *, is_apart: bool = True) -> int:
        """Code in round or curly brackets, or markup in square ones."""
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise too_deep(Lines(self.text).number(start) + 1)
        if self.text[start] != "[":
            end = self._code(start + 1, until=")}")
        elif is_apart:
            outer = self._pieces, self._label, self._is_writable
            self._pieces, self._label = [], ""
            self._is_writable &= not _COMPARISON.search(self.text, max(start - _LOOK_BACK, 0), start)
            end = self.markup(start + 1, is_nested=True)
            self.end_paragraph()
            self._pieces, self._label, self._is_writable = outer
        else:
            end = self.markup(start + 1, is_nested=True)
        self._depth -= 1
        return end

    def _string(self, token: re.Match[str]) -> None:
        self.code.append(token.span())
        if _PROSE_ARGUMENT.search(self.text, max(token.start() - _LOOK_BACK, 0), token.start()):
            pieces = unbackslashed(self.text, token.start() + 1, token.end() - 1)
            self.paragraphs += read_string(Paragraph(pieces, escape=backslashed))
