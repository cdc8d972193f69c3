"""Patterns in the style of `.gitignore`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec


class Exclusions:
    """Each entry is a pattern that starts from `root`, or a path as a shell completes it, such as `./drafts`."""

    def __init__(self, root: Path, entries: Sequence[str], *, anywhere: bool = False) -> None:
        """With `anywhere`, patterns also apply to files outside `root`."""
        self._root, self._anywhere = root, anywhere
        self._patterns = compile_patterns(re.sub(r"^\./", "/", entry) for entry in entries)
        self._paths = {
            (root / entry).resolve() for entry in entries if entry.startswith("..") or Path(entry).is_absolute()
        }

    def match(self, path: Path, *, is_folder: bool) -> bool:
        """`path` must be resolved."""
        if not self._paths.isdisjoint((path, *path.parents)):
            return True
        is_inside = self._root in path.parents
        relative = path.relative_to(self._root) if is_inside else path
        return (is_inside or self._anywhere) and self._patterns.match_file(f"{relative}{'/' * is_folder}")


def compile_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in Git, a malformed pattern matches nothing."""
    valid = []
    for line in lines:
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid)
