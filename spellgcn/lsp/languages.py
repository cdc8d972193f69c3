"""How to read a text, given its name and the editor's name for its language."""

from pathlib import Path

from spellgcn.proofreading.formats.code import suffix_of
from spellgcn.proofreading.formats.registry import TEXT_FORMATS, format_for

_NAMES = {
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


def name_to_read_by(path: Path, language: str, *, is_file: bool) -> Path:
    """A file's own name is more exact, as `a.mdx` is than `markdown`, unless it says no more than that it is text."""
    language = language.lower()
    suffix = suffix_of(language) or f".{language if language.isalnum() else ''}"
    named = Path(_BY_LANGUAGE.get(language, f"text{suffix}"))
    if is_file and (_says_how(path) or not _says_how(named)):
        return path
    return named if _says_how(named) else Path("text.txt")


def _says_how(name: Path) -> bool:
    return format_for(name).name not in (format_for(Path("text.txt")).name, format_for(Path("text.unknown")).name)
