"""The files that a command line stands for."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from spellgcn.cli.check.tally import Tally
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr
from spellgcn.proofreading.checker import OpenFile, open_file
from spellgcn.proofreading.walking import walk

STDIN = Path("-")


class InputFile(NamedTuple):
    path: Path
    """For standard input, the name that it is read under."""
    real: Path
    """The path, resolved. That is slow enough to count when the files are small."""
    size: int
    is_named: bool
    """By the user, and not found in a folder."""
    is_stdin: bool = False

    def open(self, encoding: str | None, *, strings: bool = False) -> OpenFile:
        try:
            if self.is_stdin:
                return open_file(sys.stdin.buffer, self.path, encoding, strings=strings)
            with self.path.open("rb") as stream:
                return open_file(stream, self.path, encoding, strings=strings)
        except OSError as error:
            raise _unreadable(self.path, error) from error


def gather(
    paths: Sequence[Path], stdin_name: Path | None, is_excluded: Callable[[Path], bool], tally: Tally, *, filters: bool
) -> list[InputFile]:
    """Each file once. A run that `filters` standard input must print it, so it is never excluded."""
    inputs: dict[Path, InputFile] = {}
    for path in paths:
        is_stdin = path == STDIN
        name = (stdin_name or path) if is_stdin else path
        try:
            is_folder = not is_stdin and S_ISDIR(path.stat().st_mode)
            if not (is_stdin and filters) and is_excluded(name.resolve()):
                tally.note(tr("{name} is excluded.", name=name))
            elif is_stdin:
                inputs[STDIN] = InputFile(name, name.resolve(), 1, is_named=True, is_stdin=True)
            elif is_folder:
                for found in _walk(path, is_excluded, tally):
                    real = found.resolve()
                    inputs.setdefault(real, InputFile(found, real, found.stat().st_size, is_named=False))
            else:
                inputs[path.resolve()] = InputFile(path, path.resolve(), path.stat().st_size, is_named=True)
        except OSError as error:
            tally.fail(_unreadable(path, error))
    return list(inputs.values())


def _walk(folder: Path, is_excluded: Callable[[Path], bool], tally: Tally) -> Iterator[Path]:
    for found in walk(folder, is_excluded):
        if isinstance(found, Path):
            yield found
        else:
            tally.fail(found)


def _unreadable(path: Path, error: OSError) -> SpellGCNError:
    return SpellGCNError(tr("{path}: {cause}. Check the path and its permissions.", path=path, cause=cause_of(error)))
