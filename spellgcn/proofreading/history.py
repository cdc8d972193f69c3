"""What a branch has changed, according to Git."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.text.files import LINE_END

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


def repository_root(folder: Path) -> Path | None:
    """`folder` must be resolved."""
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


class Branch:
    """The working tree against the commit where it left `ref`, so that later work on `ref` is no change of ours."""

    def __init__(self, root: Path, ref: str) -> None:
        self.root = root
        try:
            self._base = self._git("merge-base", "--end-of-options", ref, "HEAD").decode().strip()
        except SpellGCNError as error:
            raise SpellGCNError(
                tr(
                    "{root}: no commit is known to be shared with {ref}. {error} Check the name. "
                    "In a shallow clone, run git fetch --unshallow, or give actions/checkout fetch-depth: 0.",
                    root=root,
                    ref=ref,
                    error=error,
                )
            ) from error
        self._tracked = set(self._fields("ls-files", "-z"))
        self._changed: dict[str, str] = {}
        """The earlier name of each file that differs."""
        fields = iter(self._fields("diff", "--name-status", "--find-renames", "-z", self._base, "--"))
        for status in fields:
            earlier = next(fields)
            self._changed[next(fields) if status.startswith(("R", "C")) else earlier] = earlier

    def is_unchanged(self, path: Path) -> bool:
        """A file in a submodule goes with its submodule."""
        name = self._name(path)
        tracked = (part for part in map(Path.as_posix, (name, *name.parents)) if part in self._tracked)
        return any(part not in self._changed for part in tracked)

    def earlier(self, path: Path) -> bytes | None:
        """The file as it was, or None if it is new."""
        name = self._name(path).as_posix()
        try:
            return self._git("cat-file", "blob", f"{self._base}:{self._changed.get(name, name)}")
        except SpellGCNError:
            return None

    def _name(self, path: Path) -> Path:
        if not path.resolve().is_relative_to(self.root):
            raise SpellGCNError(
                tr(
                    "{path} is outside the repository {root}. Check it without --changed-since.",
                    path=path,
                    root=self.root,
                )
            )
        return path.resolve().relative_to(self.root)

    def _fields(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(*arguments)).split("\0")[:-1]

    def _git(self, *arguments: str) -> bytes:
        return _git(self.root, arguments)


def changed_lines(before: str, after: str) -> set[int]:
    """The lines of `after` that are new or altered, from 1. Git gets decoded text, so any format and encoding work."""
    with tempfile.TemporaryDirectory() as name:
        for file, text in (("before", before), ("after", after)):
            Path(name, file).write_bytes(LINE_END.sub("\n", text + "\n").encode("utf-8", "surrogatepass"))
        options = "--no-index --no-ext-diff --no-textconv --no-color --text --unified=0 --inter-hunk-context=0"
        diff = _git(Path(name), ["diff", *options.split(), "before", "after"], passing=(0, 1))
    hunks = ((int(first), int(count or 1)) for first, count in _HUNK.findall(diff))
    return {line for first, count in hunks for line in range(first, first + count)}


def _git(folder: Path, arguments: Sequence[str], passing: Sequence[int] = (0,)) -> bytes:
    try:
        run = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise SpellGCNError(tr("Git can't be run ({cause}). Install it.", cause=cause_of(error))) from error
    if run.returncode not in passing:
        said = run.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise SpellGCNError(tr("Git says: {said}.", said=said or tr("nothing was found")))
    return run.stdout
