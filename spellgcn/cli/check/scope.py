"""Which findings count: those that `--changed-since` and the baseline leave."""

import argparse
from contextlib import suppress
from pathlib import Path

from spellgcn.cli.check.inputs import STDIN, InputFile
from spellgcn.cli.check.tally import Tally
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_plural
from spellgcn.proofreading.baseline import Baseline, Surroundings, baseline_for
from spellgcn.proofreading.checker import OpenFile, open_file
from spellgcn.proofreading.document import Lines, Paragraph
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.history import Branch, changed_lines, repository_root
from spellgcn.proofreading.settings import SettingsFinder


class ChangeScope:
    """`--changed-since`, in the repository of the first path."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        first = arguments.paths[0]
        place = ((arguments.stdin_name or Path()) if first == STDIN else first).resolve()
        if not (root := repository_root(place)):
            raise SpellGCNError(tr("{place} is in no Git repository. Check it without --changed-since.", place=place))
        self._branch, self._encoding = Branch(root, arguments.changed_since), arguments.encoding

    def passes_over(self, source: InputFile) -> bool:
        return not source.is_stdin and self._branch.is_unchanged(source.path)

    def touched(self, file: OpenFile) -> "Touched":
        before = ""
        if data := self._branch.earlier(file.path):
            with suppress(SpellGCNError):  # What could not be read then is all new now.
                before = open_file(data, file.path, self._encoding).document.text
        return Touched(Lines(file.document.text), changed_lines(before, file.document.text))


class Touched:
    """The changed lines of one document."""

    def __init__(self, lines: Lines, numbers: set[int]) -> None:
        self._lines, self._numbers = lines, numbers

    def has_paragraph(self, paragraph: Paragraph) -> bool:
        return any(self._has(start, start + len(text)) for text, start, _ in paragraph.pieces if start is not None)

    def has_finding(self, finding: Finding) -> bool:
        return self._has(*finding.word_span)

    def _has(self, start: int, end: int) -> bool:
        first, last = self._lines.number(start), self._lines.number(max(start, end - 1))
        return not self._numbers.isdisjoint(range(first + 1, last + 2))


class Baselines:
    """Each is read once, however many files it covers."""

    def __init__(self, arguments: argparse.Namespace, settings: SettingsFinder, tally: Tally) -> None:
        self._arguments, self._settings, self._tally = arguments, settings, tally
        self._read: dict[Path, Baseline] = {}
        self._by_folder: dict[Path, Path] = {}
        self._updates: dict[Path, dict[Path, list[Surroundings]]] = {}
        """By baseline and by file."""
        if named := arguments.baseline:
            if not (named.parent.is_dir() if arguments.update_baseline else named.is_file()):
                raise SpellGCNError(
                    tr("There is no {named}. Check the path, or make the file with --update-baseline.", named=named)
                )
            self._read[named] = Baseline(named)

    def new_among(self, file: Path, findings: list[Finding]) -> list[Finding]:
        """`file` must be resolved."""
        if self._arguments.no_baseline:
            return findings
        if (folder := file.parent) not in self._by_folder:
            root = self._settings.for_folder(folder).root
            self._by_folder[folder] = self._arguments.baseline or baseline_for(file, root)
        path = self._by_folder[folder]
        if path not in self._read:
            self._read[path] = Baseline(path)
        if self._arguments.update_baseline:
            self._updates.setdefault(path, {})[file] = list(map(Surroundings.of, findings))
        new = [] if self._arguments.update_baseline or not findings else self._read[path].new_among(file, findings)
        self._tally.accepted += len(findings) - len(new)
        return new

    def finish(self) -> None:
        for path in self._read if self._arguments.update_baseline else ():
            with Baseline.updating(path) as baseline:
                for file, contexts in self._updates.get(path, {}).items():
                    baseline.replace(file, contexts)
                baseline.forget_removed_files()
            self._tally.note(
                tr_plural(
                    "{path} now holds {count:,} finding.",
                    "{path} now holds {count:,} findings.",
                    len(baseline),
                    path=baseline.path,
                )
            )
