"""The prose of LaTeX, and not its commands, labels, file names, maths, code or comments.

Only TeX knows what a macro or an environment does with its text. The text of one that `latex_names` does not list is
checked, but its fixes are left to the user.
"""

import re
from dataclasses import dataclass, field

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import OPAQUE, Document, Lines, Paragraph, Piece, Span
from spellgcn.proofreading.formats import latex_names as names
from spellgcn.proofreading.formats.base import MOST_DEPTH, ReadError, too_deep
from spellgcn.proofreading.formats.pieces import MARKUP, Seeker, in_order, unwrap, without
from spellgcn.text.han import HAN

_BLANK_LINE = r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]"
_TOKEN = re.compile(
    r"(?P<comment>%[^\r\n]*)"
    r"|\\(?:[Vv]erb\*?|path|url|lstinline(?:\[[^\]]*\])?|mint(?:inline)?(?:\[[^\]]*\])?\{[^{}]*\})"
    r"(?P<mark>[^A-Za-z\s{\[])[^\r\n]*?(?P=mark)"
    r"|(?P<bare>\\input[ \t]+[^\s{\\]+|\\tikz\b[^;\r\n]{0,2000};)"
    r"|(?P<maths>\$\$|\$|\\\(|\\\[)"
    r"|\\(?P<edge>begin|end)\s*\{(?P<environment>[^{}]*)\}"
    r"|\\(?P<command>[A-Za-z@]+)\*?[ \t]*"
    rf"|(?P<end>{_BLANK_LINE}|\\\\|&)"
    r"|\\(?P<symbol>.?)|[{}~]"
)
_GROUP_STEP = re.compile(r"\\.|[{}]", re.DOTALL)
_COMMENTED_STEP = re.compile(rf"%[^\r\n]*|{_GROUP_STEP.pattern}", re.DOTALL)
_GAP = re.compile(r"[ \t]*+(?:\r\n?+|\n)?+(?:[ \t]*+%[^\r\n]*+(?:\r\n?+|\n))*+[ \t]*+")
"""What TeX passes over before an argument."""
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*\}){0,2000}+\]|<[\d,+|-]+>")
_IN_OPTION = re.compile(r"\$[^$]*\$|\\[A-Za-z]+(?:\{[^{}]*\})?|[{}]")
_DEFINED = re.compile(r"\\[^\s{}\[\\]+(?:[ \t]*#\d[^{}\r\n]*)?")
_NEW_THEOREM = re.compile(r"\\newtheorem\*?\s*\{([^{}]+)\}")
_SHORT_VERB = re.compile(
    r"\\(?:MakeShortVerb\*?|DefineShortVerb|lstMakeShortInline)(?:\[[^\[\]]*\])?\s*\{?\\?([^\w\s{}])"
    r"|\\documentclass(?:\[[^\[\]]*\])?\{(?:ltx|l3|ctx)doc\}"
)
"""It makes a sign, which for those classes is |, open and close verbatim text."""
_SPECIAL = re.compile(r"[#$%&_{}]")
_ESCAPED = re.compile(r"[#$%&_{}^]")


@dataclass
class _Group:
    start: int
    is_unknown: bool = False
    outer: list[Piece] | None = None
    """For a heading, a note or an unknown macro's text, which is read apart, the sentence that it interrupts."""


@dataclass
class _LatexReader:
    text: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _groups: list[_Group] = field(default_factory=list)
    _unknown_from: int = 0
    _unknown_until: int = 0
    """The span of the last environment that is not known."""

    def read(self) -> None:
        self._seeker, position = Seeker(self.text), 0
        self._theorems = set(_NEW_THEOREM.findall(self.text))
        marks = {re.escape(mark or "|") for mark in _SHORT_VERB.findall(self.text)}
        short_verb = "|".join(rf"{mark}[^{mark}\r\n]*{mark}" for mark in sorted(marks)) or "(?!)"
        tokens = re.compile(f"{_TOKEN.pattern}|(?P<short>{short_verb})")
        while token := tokens.search(self.text, position):
            self._pieces.append(Piece(self.text[position : token.start()], position))
            position = self._step(token)
        self._pieces.append(Piece(self.text[position:], position))
        while self._groups:
            self._close(len(self.text))
        self._end_paragraph()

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
            return self._skip_arguments(token.end(), 0) if token[0] == "\\\\" else token.end()
        if token[0] == "{":
            self._open(_Group(token.start()))
        elif token[0] == "}":
            return self._close(token.end())
        elif token["mark"] or token["bare"] or token["short"]:
            self.code.append(token.span())
            self._pieces.append(Piece(OPAQUE))
        elif _SPECIAL.match(token["symbol"] or ""):
            self._pieces.append(Piece(token["symbol"], *token.span()))
        elif not token["comment"]:
            self._pieces.append(Piece(" "))
        return token.end()

    def _command(self, name: str, position: int) -> int:
        if names.BREAK.fullmatch(name):
            self._end_paragraph()
            return position
        if names.DECLARATION.fullmatch(name):
            return position
        if name in names.UNSEEN:
            return self._skip_arguments(position, names.UNSEEN[name], name)
        if name in names.DEFINITIONS:
            defined = _DEFINED.match(self.text, position)
            n_left = names.DEFINITIONS[name] - bool(defined)
            return self._skip_arguments(defined.end() if defined else position, n_left, name)
        is_apart = names.APART.fullmatch(name)
        is_known = is_apart or names.INLINE.fullmatch(name) or name in names.AFTER_SETTINGS
        if not is_known and names.NAMING.fullmatch(name):
            self._pieces.append(Piece(OPAQUE))
            return self._next_argument(self._skip_arguments(position, 1, name))
        position = self._skip_arguments(position, names.AFTER_SETTINGS.get(name, 0), name)
        start = self._past_gap(position := self._skip_arguments(position, 0))
        if not self.text.startswith("{", start) or self.text.startswith("{}", start):
            self._pieces.append(Piece(OPAQUE))
            return position
        if not is_known:
            return self._next_argument(position)
        self._open(_Group(start, outer=self._pieces if is_apart else None))
        return start + 1

    def _environment(self, token: re.Match[str]) -> int:
        name, closer = token["environment"], rf"\\end\s*\{{{re.escape(token['environment'])}\}}"
        if token["edge"] == "begin" and names.FIXED_ENVIRONMENT.fullmatch(name):
            end = self._seeker.end(closer, token.end()) or len(self.text)
            self.code.append((token.start(), end))
            self._pieces.append(Piece(OPAQUE))
            return end
        self._end_paragraph()
        if token["edge"] == "end":
            return token.end()
        name, position = name.removesuffix("*"), self._skip_arguments(token.end(), 0)
        if name in names.LAYOUTS:
            return self._skip_arguments(position, names.LAYOUTS[name] + (token["environment"] == "tabular*"))
        if name in self._theorems or names.THEOREM.fullmatch(name):
            return self._next_argument(position)
        if not names.TITLED_ENVIRONMENT.fullmatch(name):
            if position >= self._unknown_until:  # It may be one for code.
                self._unknown_from, self._unknown_until = position, self._seeker.end(closer, position) or len(self.text)
        elif self.text.startswith("{", position):
            self._open(_Group(position, outer=self._pieces))
            return position + 1
        return position

    def _skip_arguments(self, position: int, n_groups: int, command: str = "") -> int:
        """Past `n_groups` arguments in braces and the options before them. With none, past the options alone."""
        while True:
            start = self._past_gap(position)
            if option := _OPTION.match(self.text, start):
                if command not in ("hyperref", "documentclass", "usepackage"):
                    self._read_option(option)
                position = option.end()
            elif n_groups and self.text.startswith(("{", "*"), start):
                position = start + 1 if self.text[start] == "*" else self._group_end(start, command)
                if not (n_groups := n_groups - 1):
                    return position
            else:
                return position

    def _past_gap(self, position: int) -> int:
        gap = _GAP.match(self.text, position)
        return gap.end() if gap else position

    def _read_option(self, option: re.Match[str]) -> None:
        """It may be a short title or a theorem's name, or else a label."""
        if HAN.search(option[0]) and "=" not in option[0]:
            pieces = without(_IN_OPTION, [Piece(option[0][1:-1], option.start() + 1)], OPAQUE)
            self.paragraphs.append(unwrap(pieces, _escaped, is_writable=False))

    def _group_end(self, start: int, command: str) -> int:
        depth, steps = 0, _GROUP_STEP if names.VERBATIM_ARGUMENT.fullmatch(command) else _COMMENTED_STEP
        for step in steps.finditer(self.text, start):
            depth += (step[0] == "{") - (step[0] == "}")
            if not depth:
                return step.end()
        raise ReadError(
            tr(":{line}: this {{ is never closed. ", line=Lines(self.text).number(start) + 1)
            + way_out(tr("Mend it, or exclude the file."), tr("Mend it."))
        )

    def _open(self, group: _Group) -> None:
        if len(self._groups) >= MOST_DEPTH:
            raise too_deep(Lines(self.text).number(group.start) + 1)
        self._groups.append(group)
        if group.outer is not None:
            self._pieces = []
        else:
            self._pieces.append(MARKUP)

    def _close(self, end: int) -> int:
        group = self._groups[-1] if self._groups else _Group(end)
        if group.outer is not None:
            self._end_paragraph()
            self._pieces = group.outer
        else:
            self._pieces.append(MARKUP)
        del self._groups[-1:]
        return self._next_argument(end) if group.is_unknown else end

    def _next_argument(self, position: int) -> int:
        """A group that follows may be an argument, or may be prose."""
        start = self._past_gap(position := self._skip_arguments(position, 0))
        if not self.text.startswith("{", start):
            return position
        self._pieces.append(Piece(OPAQUE))
        self._open(_Group(start, is_unknown=True, outer=self._pieces))
        return start + 1

    def _end_paragraph(self) -> None:
        start = next((start for text, start, _ in self._pieces if text and start is not None), 0)
        is_unknown = self._unknown_from <= start < self._unknown_until or any(one.is_unknown for one in self._groups)
        paragraph, self._pieces = unwrap(self._pieces, _escaped, is_writable=not is_unknown), []
        if paragraph.text.strip(f" {OPAQUE}"):
            self.paragraphs.append(paragraph)


def read_latex(text: str) -> Document:
    reader = _LatexReader(text)
    reader.read()
    return Document(text, in_order(reader.paragraphs), reader.code)


def _escaped(new: str, _old: str) -> str:
    return _ESCAPED.sub(r"\\\g<0>", new)
