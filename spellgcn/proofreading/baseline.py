"""Findings that a project has accepted. They are known by the words around them, so they can move in their file."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import index as index_of
from pathlib import Path
from typing import Any, NamedTuple

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.rewriting import create_report, rewrite, writing
from spellgcn.proofreading.settings import BASELINE_FILE
from spellgcn.text.files import read_bytes
from spellgcn.text.json_lines import json_line

BASELINE_VERSION = 1
"""Raise this whenever `Surroundings.of` changes."""

_REACH = 8
_SENTENCE_END = re.compile("[。！？!?；;]")


class Surroundings(NamedTuple):
    """A finding's text and the prose beside it in its sentence, less spaces. The suggestion is no part of it."""

    before: str
    text: str
    after: str

    @classmethod
    def of(cls, finding: Finding) -> "Surroundings":
        edit, prose = finding.edit, finding.paragraph.text
        sides = prose[max(edit.start - 8 * _REACH, 0) : edit.start], prose[edit.end : edit.end + 8 * _REACH]
        before, after = (_SENTENCE_END.split("".join(side.split())) for side in sides)
        return cls(before[-1][-_REACH:], edit.original, after[0][:_REACH])


class BaselineEntry(NamedTuple):
    context: Surroundings
    copy: int = 0
    """Which of the file's findings with this context, from 1. With 0, or if it is gone, the first that is left."""

    @classmethod
    def of(cls, finding: Finding, among: Sequence[Finding]) -> "BaselineEntry":
        context = Surroundings.of(finding)
        twins = [one for one in among if one.edit.original == context.text and Surroundings.of(one) == context]
        return cls(context, twins.index(finding) + 1 if twins[0] != finding else 0)


class Baseline:
    """Files are named from the baseline's own folder. An entry accepts one finding, so a copy of a typo is new."""

    def __init__(self, path: Path) -> None:
        """It is empty if there is no such file."""
        self.path = path
        self._data = read_bytes(path) if path.exists() else None
        self._files = {} if self._data is None else _parse(path, self._data)

    @classmethod
    @contextmanager
    def updating(cls, path: Path) -> Iterator["Baseline"]:
        """The baseline as it now stands, which is saved afterwards. Other runs and editors wait their turn."""
        with writing(path):
            baseline = cls(path)
            yield baseline
            baseline._save()

    def __len__(self) -> int:
        return sum(contexts.total() for contexts in self._files.values())

    def new_among(self, file: Path, findings: Sequence[Finding]) -> list[Finding]:
        twins: dict[Surroundings, list[int]] = defaultdict(list)
        for index, finding in enumerate(findings):
            twins[Surroundings.of(finding)].append(index)
        accepted: set[int] = set()
        n_unplaced: Counter[Surroundings] = Counter()
        for context, copy in self._files.get(self._name(file), Counter()).elements():
            if 0 < copy <= len(twins[context]) and twins[context][copy - 1] not in accepted:
                accepted.add(twins[context][copy - 1])
            else:
                n_unplaced[context] += 1
        for context, count in n_unplaced.items():
            accepted.update([index for index in twins[context] if index not in accepted][:count])
        return [finding for index, finding in enumerate(findings) if index not in accepted]

    def add(self, file: Path, entry: BaselineEntry) -> None:
        self._files.setdefault(self._name(file), Counter())[entry] += 1

    def replace(self, file: Path, contexts: Iterable[Surroundings]) -> None:
        self._files[self._name(file)] = Counter(map(BaselineEntry, contexts))

    def forget_removed_files(self) -> None:
        self._files = {name: contexts for name, contexts in self._files.items() if (self.path.parent / name).exists()}

    def _save(self) -> None:
        """An entry has a line to itself, and they are sorted, so that the file's diffs are easy to review."""
        entries = ",".join(
            "\n  " + json_line({"path": name, **context._asdict()} | ({"copy": copy} if copy else {}))
            for name, contexts in sorted(self._files.items())
            for context, copy in sorted(contexts.elements())
        )
        data = f'{{"version": {BASELINE_VERSION}, "findings": [{entries}\n]}}\n'.encode()
        if self._data is None:
            quoted = (self.path.parent / name for name, contexts in self._files.items() if contexts)
            create_report(self.path.resolve(), data, quoting=quoted)
        elif data != self._data:
            rewrite(self.path, self._data, data)

    def _name(self, file: Path) -> str:
        file = file.resolve()
        try:
            return Path(os.path.relpath(file, self.path.parent.resolve())).as_posix()
        except ValueError:  # On another drive.
            return file.as_posix()


def baseline_for(file: Path, root: Path) -> Path:
    """The nearest baseline above `file`, or else the place for one in `root`, the folder of the file's settings."""
    above = (folder / BASELINE_FILE for folder in file.resolve().parents)
    return next((path for path in above if path.is_file()), root / BASELINE_FILE)


def _parse(path: Path, data: bytes) -> dict[str, Counter[BaselineEntry]]:
    files: dict[str, Counter[BaselineEntry]] = {}
    try:
        record: Any = json.loads(data)
        if record["version"] > BASELINE_VERSION:
            raise SpellGCNError(
                tr("{path} is from a later release of SpellGCN. Upgrade, or delete it to start again.", path=path)
            )
        for entry in record["findings"]:
            name, *context = ("" + entry[key] for key in ("path", *Surroundings._fields))  # Only strings can be added.
            files.setdefault(name, Counter())[
                BaselineEntry(Surroundings(*context), index_of(entry.get("copy", 0)))
            ] += 1
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        place = f"{path}:{error.lineno}" if isinstance(error, json.JSONDecodeError) else path
        raise SpellGCNError(
            tr(
                "{place}: this is not a baseline, or it is damaged. "
                "Mend it, or delete it and run spellgcn check --update-baseline.",
                place=place,
            )
        ) from error
    return files
