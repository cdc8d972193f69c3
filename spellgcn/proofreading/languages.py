"""How to read a text whose language an editor or a program names, as in `markdown`, `md` or `python`."""

from pathlib import Path

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.formats.base import TextFormat
from spellgcn.proofreading.formats.code import suffix_of
from spellgcn.proofreading.formats.registry import TEXT_FORMATS, format_for

_PLAIN = Path("text.txt")
_NAMES = {
    "text.txt": "plain plaintext",
    "text.tex": "tex plaintex",
    "text.sh": "shellscript shell",
    "text.jsx": "javascriptreact",
    "text.tsx": "typescriptreact",
    "text.bat": "dosbatch",
    "text.patch": "diff",
    "Dockerfile": "dockerfile",
    "Makefile": "make makefile",
    "COMMIT_EDITMSG": "gitcommit git-commit scminput",
}
"""By a file's name, the languages that are read as it is, and are not called after their format or their suffix."""
_BY_LANGUAGE = {kind.name.lower(): f"text{kind.suffixes[0]}" for kind in TEXT_FORMATS if kind.suffixes} | {
    language: name for name, languages in _NAMES.items() for language in languages.split()
}


def name_for_format(format: str) -> Path:
    """The name of a file that is read in this format."""
    if name := _name_for(str(format)):
        return name
    raise SpellGCNError(
        tr(
            "There is no text format {format!r}. "
            "Name one such as markdown, html, latex, rst, python or text, or give a suffix such as md. "
            "For Office and PDF files, use check_file or spellgcn check.",
            format=format,
        )
    )


def name_to_read_by(path: Path | None, language: str) -> Path:
    """A file's own name is more exact, as `a.mdx` is than `markdown`, unless it says no more than that it is text."""
    named = _name_for(language) or _PLAIN
    if path is None or (format_for(named) != format_for(_PLAIN) and _is_bare_text(path)):
        return named
    return path


def _name_for(language: str) -> Path | None:
    language = language.strip().lower().removeprefix(".")
    if language in _BY_LANGUAGE:
        return Path(_BY_LANGUAGE[language])
    name = Path("text" + (suffix_of(language) or f".{language if language.isalnum() else 'unknown'}"))
    return name if isinstance(format_for(name), TextFormat) and not _is_unknown(name) else None


def _is_bare_text(name: Path) -> bool:
    return format_for(name) == format_for(_PLAIN) or _is_unknown(name)


def _is_unknown(name: Path) -> bool:
    return format_for(name).name == format_for(Path("text.unknown")).name
