"""The comments and docstrings of source code and, on request, its string literals."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document, Paragraph, Piece, Span
from spellgcn.proofreading.formats.base import ReadError
from spellgcn.proofreading.formats.javascript import GRAMMARS, SourceParts, javascript_parts
from spellgcn.proofreading.formats.pieces import NEW_LINE, in_order
from spellgcn.proofreading.formats.strings import may_hold_chinese, read_string, unbackslashed
from spellgcn.text.han import HAN

_SUFFIXES = {
    "arkts": ".ets",
    "bash": ".sh .bash .zsh",
    "batch": ".bat .cmd",
    "c": ".c",
    "cmake": ".cmake",
    "cpp": ".h .cc .cpp .cxx .hh .hpp .cu .ino",
    "csharp": ".cs",
    "css": ".css .wxss",
    "dart": ".dart",
    "elixir": ".ex .exs",
    "go": ".go",
    "groovy": ".groovy .gradle",
    "haskell": ".hs",
    "java": ".java",
    "javascript": ".js .mjs .cjs",
    "jsx": ".jsx",
    "julia": ".jl",
    "kotlin": ".kt .kts",
    "less": ".less",
    "lua": ".lua",
    "perl": ".pl .pm",
    "php": ".php",
    "powershell": ".ps1",
    "protobuf": ".proto",
    "python": ".py .pyi .pyw",
    "r": ".r",
    "ruby": ".rb",
    "rust": ".rs",
    "scala": ".scala",
    "scss": ".scss",
    "sql": ".sql",
    "swift": ".swift",
    "terraform": ".tf",
    "toml": ".toml",
    "tsx": ".tsx",
    "typescript": ".ts .mts .cts",
    "zig": ".zig",
}
"""By Pygments' name for the language, but for ArkTS."""
_BY_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_NAME = {
    "cmake": re.compile(r"cmake(?:lists|cache)\.txt"),
    "docker": re.compile("dockerfile"),
    "make": re.compile("(?:gnu)?makefile"),
    # These are lists of names, with comments as in a shell.
    "bash": re.compile(
        r"(?:.*[._-])?(?:requirements|constraints)(?:[._-][a-z0-9._-]*)?\.txt"
        r"|(?:robots|runtime|conanfile|meson_options|entry_points|top_level|compile_flags|apt|packages)\.txt"
    ),
}
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_MARKER = re.compile(r"""\s*(?:[rRuU]?(?:\"\"\"|''')|/[/*]+!?|\*+(?!/)|#+:?|--+|;+|<!--)? ?""")
_CLOSER = re.compile(r"""(?:\*/|\"\"\"|'''|-->)\s*$""")
_DIRECTIVE = re.compile(r"\s*(?://go:|/// *<reference|//# *source)")
_INTERPRETERS = {
    "bash": "sh bash zsh dash ksh",
    "javascript": "node nodejs",
    "powershell": "pwsh",
    "r": "Rscript",
    "typescript": "deno bun tsx ts-node",
}
"""Those that are not called after their language."""
_SHEBANG = re.compile(r"#! ?(?:\S*/)?(?:env +(?:-\S+ +|\w+=\S* +)*)?([A-Za-z-]+)")

_Role = Literal["comment", "string", "code"]


def language_of(path: Path) -> str | None:
    name = path.name.lower()
    if path.parent.name == "requirements" and name.isascii() and name.endswith(".txt"):
        return "bash"
    named = (language for language, pattern in _BY_NAME.items() if pattern.fullmatch(name))
    return next(named, None) or _BY_SUFFIX.get(path.suffix.lower())


def language_of_script(text: str) -> str | None:
    """By its `#!` line."""
    name = found[1] if (found := _SHEBANG.match(text)) else ""
    named = (language for language, names in _INTERPRETERS.items() if name in names.split())
    return next(named, name if name in _SUFFIXES else None)


def suffix_of(language: str) -> str | None:
    return _SUFFIXES[language].split()[0] if language in _SUFFIXES else None


def read_code(text: str, language: str, *, strings: bool = False) -> Document:
    if not (may_hold_chinese(text) if strings else HAN.search(text)):
        return Document(text, [])
    parts = javascript_parts(text, language) if language in GRAMMARS else _lexed_parts(text, language)
    paragraphs = list(read_comments(text, parts.comments, is_writable=parts.is_parsed))
    for pieces in parts.strings if strings else ():
        paragraphs += read_string(Paragraph(pieces, is_writable=parts.is_parsed))
    # What a backslash escapes in a docstring, or joins at a comment's end, differs by language.
    return Document(text, in_order(paragraphs), code=parts.literals, structure=[parts.is_parsed, text.count("\\")])


def read_comments(text: str, comments: Iterable[Span], *, is_writable: bool = True) -> Iterator[Paragraph]:
    """Comments on neighbouring lines are read as one text."""
    pieces: list[Piece] = []
    done = 0
    for start, end in comments:
        gap = text[done:start]
        if gap.strip() or gap.count("\n") + (text[done - 1 : done] == "\n") > 1:
            yield from read_string(Paragraph(pieces, is_writable=is_writable))
            pieces = []
        for line in _LINE.finditer(text, start, end):
            if line[0] and not _DIRECTIVE.match(line[1]):
                marker, content = _MARKER.match(line[1]), _CLOSER.sub("", line[1])
                skipped = marker.end() if marker else 0
                pieces += [Piece(content[skipped:], line.start() + skipped), NEW_LINE]
        done = end
    yield from read_string(Paragraph(pieces, is_writable=is_writable))


def _lexed_parts(text: str, language: str) -> SourceParts:
    spans: dict[_Role, list[Span]] = defaultdict(list)
    for role, run in groupby(_tokens(text, language), key=lambda token: token[0]):
        tokens = list(run)
        spans[role].append((tokens[0][1], tokens[-1][2]))
    return SourceParts(spans["comment"], spans["string"], (unbackslashed(text, *span) for span in spans["string"]))


def _tokens(text: str, language: str) -> Iterator[tuple[_Role, int, int]]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Punctuation, String

    source = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    position = done = depth = 0
    last = ""
    for _, kind, value in get_lexer_by_name("typescript" if language == "arkts" else language).get_tokens_unprocessed(
        source
    ):
        if not source.startswith(value, done):  # Any later place would be wrong.
            line = source.count("\n", 0, done) + 1
            raise ReadError(
                tr(":{line}: this can't be read as {language}. ", line=line, language=language)
                + way_out(tr("Exclude the file."), tr("Paste the text itself."))
            )
        start, done = position, done + len(value)
        for index, part in enumerate(value.split("\n")):  # The lexer saw each line end as one character.
            position += len(part) + (1 + text.startswith("\r\n", position) if index else 0)
        if kind in Punctuation:
            depth += sum(map(value.count, "([{")) - sum(map(value.count, ")]}"))
        # Pygments takes any long string that starts a line of Python for a docstring.
        is_docstring = kind in String.Doc and (language != "python" or (depth == 0 and last != "\\"))
        is_disabled = kind is Comment and language in ("c", "cpp")  # The code under #if 0.
        is_directive = kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
        if is_docstring or (kind in Comment and not (is_disabled or is_directive)):
            yield "comment", start, min(position, len(text))
        elif kind in String and kind not in (String.Regex, String.Symbol, String.Interpol, String.Char):
            yield "string", start, min(position, len(text))
        elif value:
            yield "code", start, position
        last = value.strip() or last
