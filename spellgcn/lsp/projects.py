"""The settings, word lists and baseline of each open file, as they now stand on disk."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from spellgcn.correction.corrector import Corrector
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.baseline import Baseline, baseline_for
from spellgcn.proofreading.history import repository_root
from spellgcn.proofreading.settings import BASELINE_FILE, WORDS_FILE, Settings, SettingsFinder
from spellgcn.storage.results import ResultStore

_NAMES = ("spellgcn.toml", "pyproject.toml", WORDS_FILE, BASELINE_FILE)
_CACHE_BYTES = 32 << 20


class Correctors(Protocol):
    settings: SettingsFinder

    def read_settings(self) -> None: ...

    def for_folder(self, folder: Path) -> Corrector: ...


class Project(NamedTuple):
    corrector: Corrector
    baseline: Baseline
    strings: bool
    warn: frozenset[str]


class Projects:
    """For one thread. Files are watched by polling, since not every editor will watch them for a server."""

    def __init__(self, correctors: Correctors, named_files: Iterable[Path] = (), *, strings: bool = False) -> None:
        self.workspaces: list[Path] = []
        self._correctors, self._strings = correctors, strings
        self._store = ResultStore(most_bytes=_CACHE_BYTES)
        self._baselines: dict[Path, Baseline] = {}
        self._stamps: dict[Path, object] = {}
        self._watch(named_files)
        self._is_stale = False
        self._broken: set[Path] = set()
        """The files whose settings can't be read. A list that they name may be missing, and is not watched."""

    def of(self, file: Path) -> Project | None:
        """None if the file is excluded."""
        settings = self._settings(file)
        if self._correctors.settings.excludes(file):
            return None
        path = baseline_for(file, self.home(file))
        self._watch([path])
        if path not in self._baselines:
            self._baselines[path] = Baseline(path)
        corrector = self._correctors.for_folder(file.parent).with_cache(self._store)
        return Project(corrector, self._baselines[path], self._strings or settings.strings, settings.warn)

    def home(self, file: Path) -> Path:
        """The folder for the file's word list and baseline. An editor's working folder can be anywhere."""
        if (settings := self._settings(file)).own_files:
            return settings.root
        workspaces = (folder for folder in file.parents if folder in self.workspaces)
        return next(workspaces, None) or repository_root(file.parent) or file.parent

    def have_changed(self) -> bool:
        """Since the last call."""
        stamps = {path: _stamp(path) for path in self._stamps}
        if stamps != self._stamps:
            self._stamps, self._is_stale, self._baselines = stamps, True, {}
            return True
        n_broken = len(self._broken)
        for file in list(self._broken):
            with suppress(SpellGCNError, OSError):
                self._settings(file)
        return len(self._broken) < n_broken

    def _settings(self, file: Path) -> Settings:
        self._watch(folder / name for folder in (*file.parents, Path.cwd(), *Path.cwd().parents) for name in _NAMES)
        self._broken.add(file)
        if self._is_stale:
            self._correctors.read_settings()
            self._is_stale = False
        settings = self._correctors.settings.for_folder(file.parent)
        self._broken.remove(file)
        self._watch(settings.own_files)
        return settings

    def _watch(self, paths: Iterable[Path]) -> None:
        self._stamps |= {path: _stamp(path) for path in paths if path not in self._stamps}


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
