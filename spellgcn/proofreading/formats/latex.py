"""The prose of LaTeX, and not its commands, labels, file names, maths, code or comments.

Only TeX knows what a macro does with its arguments. Those of a macro that is not listed here are checked, but their
fixes are left to the user.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from spellgcn.correction.result import Edit
from spellgcn.proofreading.document import OPAQUE, Document, Lines, Paragraph, Piece, Span
from spellgcn.proofreading.formats.base import MOST_DEPTH, ReadError, too_deep
from spellgcn.proofreading.formats.pieces import Seeker, unwrap

_BLANK_LINE = r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]"
_TOKEN = re.compile(
    r"(?P<comment>%[^\r\n]*)"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]]*\])?|mintinline\{\w+\})(?P<mark>[^A-Za-z\s{\[])[^\r\n]*?(?P=mark)"
    r"|(?P<maths>\$\$|\$|\\\(|\\\[)"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[^{}]*)\}"
    r"|\\(?P<command>[A-Za-z@]+)\*?[ \t]*"
    rf"|(?P<end>{_BLANK_LINE}|\\\\|&)"
    r"|\\(?P<symbol>.)|[{}~]"
)
_GROUP_STEP = re.compile(r"\\.|[{}]", re.DOTALL)
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*\}){0,2000}+\]")
_DEFINED = re.compile(r"\\[^\s{}\[\\#=]+(?:#\d)*\s*")
_SPECIAL = re.compile(r"[#$%&_{}]")

_FIXED_ENVIRONMENT = re.compile(
    r"(?i).*(?:verbatim|listing|code|matrix|picture|math).*|minted|comment|filecontents\*?|alltt|forest|tikzcd|"
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|algorithmic)\*?"
)
_TITLED_ENVIRONMENT = re.compile("frame|(?:alert|example)?block")
_INLINE = re.compile(
    r"text(?:bf|it|sl|sc|sf|rm|md|up|normal)|emph|underline|uline|uwave|sout|hl|alert|[mf]box|enquote|hyperref|"
    r"CJKunder\w+"
)
_AFTER_SETTINGS = {"href": 1, "hyperlink": 1, "hypertarget": 1, "textcolor": 1, "colorbox": 1, "parbox": 1}
_AFTER_SETTINGS |= {"multicolumn": 2, "multirow": 2}
"""How many arguments come before the prose."""
_APART = re.compile(
    r"part|chapter|(?:sub)*(?:section|paragraph|title|caption)|frame(?:sub)?title|footnote(?:text)?|thanks|marginpar"
)
_BREAK = re.compile(r"item|par|newline|newpage|clearpage|maketitle|[hc]line|(?:top|mid|bottom)rule")
_DECLARATION = re.compile(
    r"bf|it|em|\w+(?:series|shape|family|size)|heiti|kaishu|songti|fangsong|(?i:tiny|small|large|huge)|centering|"
    r"(?:no)?indent"
)
_UNSEEN = re.compile(r"label|index|color|zihao|[hv]space")
_DEFINITION = re.compile(r"[egx]?def|let|(?:re)?new\w+|provide\w+|Declare\w+")
_NAMING = re.compile(
    r"(?i).*(?:ref|cite|label|input|include|import|url|path|file|font|style|bib|setup|package|class|inline).*|"
    r"gls\w*|set\w+|\w+set|texttt|code|author|CJKfamily|addtocounter|ensuremath"
)


@dataclass
class _Group:
    start: int
    is_unknown: bool = False
    outer: list[Piece] | None = None
    """For a heading or a note, which is read apart, the sentence that it interrupts."""


@dataclass
class _Reader:
    text: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _groups: list[_Group] = field(default_factory=list)
    _unknown: list[Span] = field(default_factory=list)

    def read(self) -> None:
        self._seeker, position = Seeker(self.text), 0
        while token := _TOKEN.search(self.text, position):
            self._pieces.append(Piece(self.text[position : token.start()], position))
            position = self._step(token)
        self._pieces.append(Piece(self.text[position:], position))
        while self._groups:
            self._close(len(self.text))
        self._end_paragraph()
        self.paragraphs.sort(key=lambda one: next((piece.start for piece in one.pieces if piece.start is not None), 0))

    def _step(self, token: re.Match[str]) -> int:
        """Where to go on."""
        if token["command"]:
            return self._command(token["command"], token.end())
        if token["edge"]:
            return self._environment(token)
        if token["maths"]:
            closer = {"$": r"(?<!\\)\$", "$$": r"\$\$", "\\(": r"\\\)", "\\[": r"\\\]"}[token[0]]
            end = self._seeker.end(closer, token.end())
            self._pieces.append(Piece(OPAQUE))
            return end if end and end <= (self._seeker.end(_BLANK_LINE, token.end()) or end) else token.end()
        if token["end"]:
            self._end_paragraph()
        elif token[0] == "{":
            self._open(_Group(token.start()))
        elif token[0] == "}":
            return self._close(token.end())
        elif token["mark"]:
            self.code.append(token.span())
            self._pieces.append(Piece(OPAQUE))
        elif not token["comment"]:
            self._pieces.append(Piece(token["symbol"] if _SPECIAL.match(token["symbol"] or "") else " "))
        return token.end()

    def _command(self, name: str, position: int) -> int:
        if _BREAK.fullmatch(name):
            self._end_paragraph()
            return position
        if _DECLARATION.fullmatch(name):
            return position
        is_apart, is_inline = _APART.fullmatch(name), _INLINE.fullmatch(name) or name in _AFTER_SETTINGS
        if not (is_apart or is_inline) and any(kind.fullmatch(name) for kind in (_UNSEEN, _DEFINITION, _NAMING)):
            if _DEFINITION.fullmatch(name) and (defined := _DEFINED.match(self.text, position)):
                position = defined.end()
            self._pieces.append(Piece("" if _UNSEEN.fullmatch(name) else OPAQUE))
            return self._skip_arguments(position)
        position = self._skip_arguments(position, _AFTER_SETTINGS.get(name, 0))
        if not self.text.startswith("{", position) or self.text.startswith("{}", position):
            self._pieces.append(Piece(OPAQUE))
            return position
        self._open(_Group(position, not (is_apart or is_inline), self._pieces if is_apart else None))
        return position + 1

    def _environment(self, token: re.Match[str]) -> int:
        name = token["environment"]
        if token["edge"] == "begin" and _FIXED_ENVIRONMENT.fullmatch(name):
            end = self._seeker.end(rf"\\end\s*\{{{re.escape(name)}\}}", token.end()) or len(self.text)
            self.code.append((token.start(), end))
            self._pieces.append(Piece(OPAQUE))
            return end
        self._end_paragraph()
        if token["edge"] == "end":
            return token.end()
        if not _TITLED_ENVIRONMENT.fullmatch(name):
            return self._skip_arguments(token.end())
        position = self._skip_arguments(token.end(), 0)
        if self.text.startswith("{", position):
            self._open(_Group(position, outer=self._pieces))
            return position + 1
        return position

    def _skip_arguments(self, position: int, n_groups: int = 9) -> int:
        """Past the options that follow, and up to `n_groups` arguments in braces."""
        while True:
            if option := _OPTION.match(self.text, position):
                position = option.end()
            elif n_groups and self.text.startswith("{", position):
                position, n_groups = self._group_end(position), n_groups - 1
            else:
                return position

    def _group_end(self, start: int) -> int:
        depth = 0
        for step in _GROUP_STEP.finditer(self.text, start):
            depth += (step[0] == "{") - (step[0] == "}")
            if not depth:
                return step.end()
        raise ReadError(
            f":{Lines(self.text).number(start) + 1}: this {{ is never closed. Mend it, or exclude the file."
        )

    def _open(self, group: _Group) -> None:
        if len(self._groups) >= MOST_DEPTH:
            raise too_deep(Lines(self.text).number(group.start) + 1)
        self._groups.append(group)
        if group.outer is not None:
            self._pieces = []

    def _close(self, end: int) -> int:
        group = self._groups.pop() if self._groups else _Group(end)
        if group.outer is not None:
            self._end_paragraph()
            self._pieces = group.outer
        if group.is_unknown and not any(outer.is_unknown for outer in self._groups):
            self._unknown.append((group.start, end))
        if group.is_unknown and self.text.startswith("{", end):  # The macro's next argument.
            self._pieces.append(Piece(OPAQUE))
            self._open(_Group(end, is_unknown=True))
            return end + 1
        return end

    def _end_paragraph(self) -> None:
        paragraph, self._pieces = unwrap(self._pieces, _escaped, self._allows), []
        if paragraph.text.strip(f" {OPAQUE}"):
            self.paragraphs.append(paragraph)

    def _allows(self, edit: Edit, position: int) -> bool:
        index = bisect_right(self._unknown, position + max(len(edit.original) - 1, 0), key=lambda span: span[0])
        return not (index and position < self._unknown[index - 1][1]) and not set(edit.replacement) & set("\\^~")


def read_latex(text: str) -> Document:
    reader = _Reader(text)
    reader.read()
    return Document(text, reader.paragraphs, reader.code)


def _escaped(new: str, _old: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", new)
