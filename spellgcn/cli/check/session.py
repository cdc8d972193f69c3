"""One run of `spellgcn check`."""

import argparse
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from pathlib import Path

from tqdm import tqdm

from spellgcn.cli.check.actions import Actions
from spellgcn.cli.check.errata import ErrataFile
from spellgcn.cli.check.inputs import STDIN, InputFile, gather
from spellgcn.cli.check.scope import Baselines, ChangeScope
from spellgcn.cli.check.tally import Tally
from spellgcn.cli.configured import ConfiguredCorrectors
from spellgcn.cli.second_reader import finish_reading
from spellgcn.correction.categories import expand
from spellgcn.engine.cache import cache_folder
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_later
from spellgcn.proofreading.checker import Checker, OpenFile, edits_together
from spellgcn.proofreading.findings import Finding, with_warnings
from spellgcn.proofreading.formats.base import SkippedError, UnreadableError
from spellgcn.proofreading.formats.registry import format_for
from spellgcn.proofreading.patterns import Exclusions
from spellgcn.storage.results import RESULTS_FILE, ResultStore

_BAR = tr_later("{percentage:3.0f}%|{bar}| {remaining} left")
_FILES_AT_ONCE = 256
_BYTES_AT_ONCE = 300_000


class Session:
    """A file that fails is reported, and the run goes on. Bad settings or a model that won't load end it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        _refuse_conflicts(arguments)
        self._arguments = arguments
        self._warn = expand(arguments.warn, "--warn")
        self._errata = ErrataFile(arguments.errata) if arguments.errata else None
        self._correctors = ConfiguredCorrectors(arguments)
        self._exclude = Exclusions(Path.cwd(), arguments.exclude, anywhere=True)
        self._tally = Tally()
        self._actions = Actions(arguments, self._correctors.settings, self._tally)
        self._changes = None if arguments.changed_since is None else ChangeScope(arguments)
        self._baselines = Baselines(arguments, self._correctors.settings, self._tally)
        self._store = ResultStore(cache_folder() / RESULTS_FILE)

    def run(self) -> int:
        arguments = self._arguments
        inputs = gather(arguments.paths, arguments.stdin_name, self._is_excluded, self._tally, filters=arguments.write)
        waiting: deque[InputFile] = deque()
        unchanged: list[InputFile] = []
        for source in inputs:
            (unchanged if self._changes and self._changes.passes_over(source) else waiting).append(source)
        self._tally.unchanged = len(unchanged)
        try:
            self._check(waiting)
        finally:  # Even after an interrupt, since no later run could know what a mended heading was.
            for source in (*waiting, *unchanged):
                self._actions.pass_over(source)
            self._actions.finish()
            self._store.close()
        try:
            finish_reading(arguments)
        except SpellGCNError as error:
            self._tally.fail(error)
        self._baselines.finish()
        self._actions.reporter.finish()
        if self._errata:
            self._errata.write(self._tally)
        return self._tally.finish()

    def _check(self, waiting: deque[InputFile]) -> None:
        # Bytes stand for work, since the amount of prose in a file is known only once it has been read.
        total = sum(source.size for source in waiting)
        with tqdm(total=total, leave=False, disable=None, delay=0.5, smoothing=0, bar_format=tr(_BAR)) as bar:
            while waiting and not self._actions.has_quit:
                sources = _next_sources(waiting, 1 if self._arguments.interactive else _FILES_AT_ONCE)
                files = [self._open(source) for source in sources]
                found = self._find([(one, file) for one, file in zip(sources, files, strict=True) if file], bar)
                for source, file in zip(sources, files, strict=True):
                    if file:
                        self._handle(source, file, next(found))
                    else:
                        bar.update(source.size)
                    waiting.popleft()

    def _is_excluded(self, path: Path) -> bool:
        if self._arguments.baseline and path == self._arguments.baseline.resolve():
            return True
        if self._arguments.exclude and self._exclude.match(path, is_folder=path.is_dir()):
            return True
        return self._correctors.settings.excludes(path)

    def _open(self, source: InputFile) -> OpenFile | None:
        settings = self._correctors.settings.for_folder(source.real.parent)
        try:
            file = source.open(self._arguments.encoding, strings=self._arguments.strings or settings.strings)
        except SpellGCNError as error:
            if isinstance(error, SkippedError) and not source.is_named:
                self._tally.skip(str(error))
            elif source.is_named or format_for(source.path).is_prose or not isinstance(error, UnreadableError):
                self._tally.fail(error)
            return None
        for part in file.document.skipped:
            self._tally.skip(tr("{name}: {detail}", name=file.path, detail=part))
        return file

    def _find(self, files: Sequence[tuple[InputFile, OpenFile]], bar: tqdm) -> Iterator[list[Finding]]:
        """Each file's findings. Neighbours with the same settings share the model's batches."""
        for corrector, run in groupby(files, lambda pair: self._correctors.for_folder(pair[0].real.parent)):
            cached = corrector if self._arguments.no_cache else corrector.with_cache(self._store)
            scopes = [(source, file, self._changes.touched(file) if self._changes else None) for source, file in run]
            parts = [
                (
                    Checker(cached, file.document),
                    [one for one in file.document.paragraphs if not touched or touched.has_paragraph(one)],
                )
                for _, file, touched in scopes
            ]
            edits = edits_together(cached, parts)
            for (source, _, touched), (checker, paragraphs) in zip(scopes, parts, strict=True):
                n_characters = sum(len(paragraph.text) for paragraph in paragraphs)
                findings: list[Finding] = []
                for paragraph in paragraphs:
                    findings += checker.locate(paragraph, next(edits))
                    bar.update(len(paragraph.text) * source.size // (n_characters or 1))
                bar.update(0 if n_characters else source.size)
                bar.clear()
                if self._errata:
                    self._errata.count(paragraphs)
                in_scope = [one for one in findings if not touched or touched.has_finding(one)]
                yield self._baselines.new_among(source.real, in_scope)

    def _handle(self, source: InputFile, file: OpenFile, findings: list[Finding]) -> None:
        findings = with_warnings(findings, self._warn | self._correctors.settings.for_folder(source.real.parent).warn)
        self._tally.files += 1
        self._tally.warnings += sum(finding.is_warning for finding in findings)
        self._tally.findings += len(findings)
        if self._errata:
            self._errata.add(file.path, findings)
        try:
            self._actions.handle(source, file, findings)
        except SpellGCNError as error:
            self._tally.fail(error)
        sys.stdout.flush()


def _next_sources(waiting: deque[InputFile], most: int) -> list[InputFile]:
    """One large file, or as many small ones as may be open together."""
    first = list(islice(waiting, most))
    return first[: max(bisect_right(list(accumulate(source.size for source in first)), _BYTES_AT_ONCE), 1)]


def _refuse_conflicts(arguments: argparse.Namespace) -> None:
    reads_stdin = STDIN in arguments.paths
    if arguments.interactive and reads_stdin:
        raise SpellGCNError(tr("--interactive reads your answers from standard input. Save the text to a file first."))
    if arguments.format != "text" and (arguments.diff or arguments.interactive):
        raise SpellGCNError(
            tr("--format {format} lists findings. Leave out --diff and --interactive.", format=arguments.format)
        )
    if arguments.format in ("sarif", "github") and arguments.write and reads_stdin:
        raise SpellGCNError(
            tr("--write prints the corrected input. Leave out --format {format}.", format=arguments.format)
        )
    if arguments.update_baseline and (arguments.changed_since is not None or arguments.no_baseline or reads_stdin):
        raise SpellGCNError(
            tr("--update-baseline records whole files. Leave out --changed-since, --no-baseline and -.")
        )
