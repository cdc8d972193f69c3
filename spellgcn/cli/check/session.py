"""One run of `spellgcn check`."""

import argparse
import sys
from collections import deque
from pathlib import Path

from tqdm import tqdm

from spellgcn.cli.check.actions import Actions
from spellgcn.cli.check.errata import ErrataFile
from spellgcn.cli.check.inputs import STDIN, Input, gather
from spellgcn.cli.check.tally import Tally
from spellgcn.cli.configured import ConfiguredCorrectors
from spellgcn.correction.explanation import user_language
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.checker import Checker, OpenFile
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.base import SkippedError, UnreadableError
from spellgcn.proofreading.formats.registry import format_for
from spellgcn.proofreading.patterns import Exclusions

_BAR = "{percentage:3.0f}%|{bar}| {remaining} left"


class Session:
    """A file that fails is reported, and the run goes on. Bad settings or a model that won't load end it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        if arguments.interactive and STDIN in arguments.paths:
            raise SpellGCNError("--interactive reads your answers from standard input. Save the text to a file first.")
        if arguments.format == "json" and (arguments.diff or arguments.interactive):
            raise SpellGCNError("--format json lists findings. Leave out --diff and --interactive.")
        self._arguments = arguments
        self._errata = ErrataFile(arguments.errata) if arguments.errata else None
        self._correctors = ConfiguredCorrectors(arguments)
        self._exclude = Exclusions(Path.cwd(), arguments.exclude, anywhere=True)
        self._tally = Tally(user_language())
        self._actions = Actions(arguments, self._correctors.settings, self._tally)

    def run(self) -> int:
        arguments = self._arguments
        inputs = gather(arguments.paths, arguments.stdin_name, self._is_excluded, self._tally, filters=arguments.write)
        waiting = deque(inputs)
        try:
            self._check(waiting)
        finally:  # Even after an interrupt, since no later run could know what a mended heading was.
            for source in waiting:
                self._actions.pass_over(source)
            self._actions.finish()
        if self._errata:
            self._errata.write(self._tally)
        return self._tally.finish()

    def _check(self, waiting: deque[Input]) -> None:
        # Bytes stand for work, since the amount of prose in a file is known only once it has been read.
        total = sum(source.size for source in waiting)
        with tqdm(total=total, leave=False, disable=None, delay=0.5, smoothing=0, bar_format=_BAR) as bar:
            while waiting and not self._actions.has_quit:
                source = waiting[0]
                if file := self._open(source):
                    self._handle(source, file, self._find(file, bar, source.size))
                else:
                    bar.update(source.size)
                waiting.popleft()

    def _is_excluded(self, path: Path) -> bool:
        return self._exclude.match(path, is_folder=path.is_dir()) or self._correctors.settings.excludes(path)

    def _open(self, source: Input) -> OpenFile | None:
        settings = self._correctors.settings.for_folder(source.path.resolve().parent)
        try:
            file = source.open(self._arguments.encoding, strings=self._arguments.strings or settings.strings)
        except SpellGCNError as error:
            if isinstance(error, SkippedError) and not source.is_named:
                self._tally.skip(str(error))
            elif source.is_named or format_for(source.path).is_prose or not isinstance(error, UnreadableError):
                self._tally.fail(error)
            return None
        for part in file.document.skipped:
            self._tally.skip(f"{file.path}: {part}")
        return file

    def _find(self, file: OpenFile, bar: tqdm, size: int) -> list[Finding]:
        checker = Checker(self._correctors.for_folder(file.path.resolve().parent), file.document)
        n_characters = sum(len(paragraph.text) for paragraph in file.document.paragraphs)
        findings: list[Finding] = []
        for paragraph, edits in checker.edits():
            findings += checker.locate(paragraph, edits)
            bar.update(len(paragraph.text) * size // (n_characters or 1))
        bar.update(0 if n_characters else size)
        bar.clear()
        return findings

    def _handle(self, source: Input, file: OpenFile, findings: list[Finding]) -> None:
        self._tally.files += 1
        self._tally.findings += len(findings)
        if self._errata:
            self._errata.add(file.path, findings)
        try:
            self._actions.handle(source, file, findings)
        except SpellGCNError as error:
            self._tally.fail(error)
        sys.stdout.flush()
