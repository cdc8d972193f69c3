"""Find the files in a folder that are worth checking."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.proofreading.formats.registry import is_copy
from spellgcn.proofreading.history import repository_root
from spellgcn.proofreading.patterns import compile_patterns

_Ignores = list[tuple[Path, GitIgnoreSpec]]


def walk(folder: Path, is_excluded: Callable[[Path], bool]) -> Iterator[Path | SpellGCNError]:
    """Yield the files under `folder` in order, and an error for each folder that can't be read.

    Left out are what Git ignores, hidden files, symbolic links, virtual environments, Word's lock files and our copies.
    """
    real = folder.resolve()
    top = repository_root(real) or real
    above = [parent for parent in reversed(real.parents) if parent.is_relative_to(top)]
    ignores = _patterns(top, top / ".git/info/exclude")
    ignores += [entry for parent in above for entry in _patterns(parent, parent / ".gitignore")]
    yield from _walk(folder, real, ignores, is_excluded)


def _walk(
    shown: Path, real: Path, ignores: _Ignores, is_excluded: Callable[[Path], bool]
) -> Iterator[Path | SpellGCNError]:
    try:
        ignores = ignores + _patterns(real, real / ".gitignore")
        entries = sorted(real.iterdir())
    except OSError as error:
        yield SpellGCNError(
            tr("{shown}: {cause}. Exclude it, or check its permissions.", shown=shown, cause=cause_of(error))
        )
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")) or is_copy(entry) or entry.is_symlink():
            continue
        if _is_ignored(entry, ignores) or is_excluded(entry):
            continue
        if entry.is_file():
            yield shown / entry.name
        elif entry.is_dir() and not os.path.exists(entry / "pyvenv.cfg"):  # noqa: PTH110  Path.exists can raise.
            yield from _walk(shown / entry.name, entry, ignores, is_excluded)


def _patterns(base: Path, path: Path) -> _Ignores:
    if not path.is_file():
        return []
    return [(base, compile_patterns(path.read_text("utf-8-sig", "surrogateescape").splitlines()))]


def _is_ignored(entry: Path, ignores: _Ignores) -> bool:
    """As in Git, the deepest file with a matching pattern decides."""
    for base, patterns in reversed(ignores):
        verdict = patterns.check_file(f"{entry.relative_to(base)}{'/' * entry.is_dir()}").include
        if verdict is not None:
            return verdict
    return False
