"""One run of `spellgcn check`."""

import argparse
import os
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from tqdm import tqdm

from spellgcn.cli.configured import ConfiguredCorrectors
from spellgcn.cli.running import FAILURE
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.findings import Finding, collect_changes, find
from spellgcn.proofreading.interactive import Review
from spellgcn.proofreading.patterns import Exclusions
from spellgcn.proofreading.reports import as_json, describe, printable, unified_diff
from spellgcn.proofreading.settings import WORDS_FILE
from spellgcn.proofreading.sources import DOCUMENT_SUFFIXES, Source, read_source
from spellgcn.proofreading.walking import walk

FINDINGS = 1
STDIN = Path("-")
_BAR = "{percentage:3.0f}%|{bar}| {remaining} left"


class _File(NamedTuple):
    path: Path
    size: int
    is_named: bool
    """By the user, and not found in a folder."""


class Check:
    """A file that fails is reported, and the run goes on. Bad settings or a model that won't load end it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        if arguments.interactive and STDIN in arguments.paths:
            raise SpellGCNError("--interactive reads your answers from standard input. Save the text to a file first.")
        if arguments.format == "json" and (arguments.diff or arguments.interactive):
            raise SpellGCNError("--format json lists findings. Leave out --diff and --interactive.")
        self._arguments = arguments
        self._correctors = ConfiguredCorrectors(arguments)
        self._exclude = Exclusions(Path.cwd(), arguments.exclude, anywhere=True)
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._review = Review(colour=self._colour)
        self._counts: Counter[str] = Counter()

    def run(self) -> int:
        files = self._files()
        # Bytes stand for work, since the amount of prose in a file is known only once it has been read.
        total = sum(file.size for file in files)
        with tqdm(total=total, leave=False, disable=None, delay=0.5, smoothing=0, bar_format=_BAR) as bar:
            for file in files:
                if self._review.has_quit:
                    break
                self._check(file, bar)
        self._note(self._summary())
        return FAILURE if self._counts["failures"] else FINDINGS if self._counts["open"] else 0

    def _check(self, file: _File, bar: tqdm) -> None:
        source = self._read(file)
        n_characters = sum(len(paragraph.text) for paragraph in source.document.paragraphs) if source else 0
        bar.update(0 if n_characters else file.size)
        if source is None:
            return
        folder = source.path.resolve().parent
        corrector = self._correctors.for_folder(folder)
        findings = find(source.document, corrector, lambda count: bar.update(count * file.size // (n_characters or 1)))
        self._counts.update(files=1, findings=len(findings))
        bar.clear()
        try:
            self._handle(source, findings, folder, file)
        except SpellGCNError as error:
            self._fail(error)
        sys.stdout.flush()

    def _files(self) -> list[_File]:
        """Each file once."""
        files: dict[Path, _File] = {}
        for path in self._arguments.paths:
            name = self._arguments.stdin_name or path if path == STDIN else path
            try:
                is_folder = path != STDIN and S_ISDIR(path.stat().st_mode)
                # A filter must print its input whatever the name.
                if not (path == STDIN and self._arguments.write) and self._is_excluded(name.resolve()):
                    self._note(f"{name} is excluded.")
                    continue
                for found in self._walk(path) if is_folder else [path]:
                    size = 1 if found == STDIN else found.stat().st_size
                    files.setdefault(found.resolve(), _File(found, size, is_named=not is_folder))
            except OSError as error:
                self._fail(_unreadable(path, error))
        return list(files.values())

    def _walk(self, folder: Path) -> Iterator[Path]:
        for found in walk(folder, self._is_excluded):
            if isinstance(found, Path):
                yield found
            else:
                self._fail(found)

    def _is_excluded(self, path: Path) -> bool:
        return self._exclude.match(path, is_folder=path.is_dir()) or self._correctors.settings.excludes(path)

    def _read(self, file: _File) -> Source | None:
        path = file.path
        encoding = self._arguments.encoding
        try:
            if path == STDIN:
                source = read_source(self._arguments.stdin_name or path, sys.stdin.buffer, encoding)
            else:
                with path.open("rb") as stream:
                    source = read_source(path, stream, encoding)
            if source is None and (file.is_named or path.suffix.lower() in DOCUMENT_SUFFIXES):
                raise SpellGCNError(f"{path} is not text or .docx. Save it as one of those, or name its --encoding.")
            return source
        except OSError as error:
            self._fail(_unreadable(path, error))
        except SpellGCNError as error:
            self._fail(error)
        return None

    def _handle(self, source: Source, findings: list[Finding], folder: Path, file: _File) -> None:
        arguments, from_stdin = self._arguments, file.path == STDIN
        choices, n_open = [(finding, finding.edit.replacement) for finding in findings], len(findings)
        if arguments.interactive and findings:
            source.check_writable()  # Before the user has answered anything.
            words_file = self._correctors.settings.for_folder(folder).root / WORDS_FILE
            choices, n_open = self._review.ask(source.path, findings, words_file)
        elif arguments.diff:
            diff = unified_diff(
                source.path, source.document.text, collect_changes(choices), has_bom=source.data.startswith(BOM_UTF8)
            )
            print("\n".join(map(printable, diff.split("\n"))) if sys.stdout.isatty() else diff, end="")
        elif not (arguments.write and from_stdin):
            for finding in findings:
                wants_json = arguments.format == "json"
                print(
                    as_json(source.path, finding) if wants_json else describe(source.path, finding, colour=self._colour)
                )

        writes = arguments.write and (file.is_named or source.path.suffix.lower() in DOCUMENT_SUFFIXES)
        if arguments.write and not writes and choices:
            self._note(f"{source.path} may be code, and was left as it is. Name the file itself to write it.")
        elif writes and from_stdin:
            sys.stdout.flush()
            sys.stdout.buffer.write(source.changed(collect_changes(choices)) if choices else source.data)
        elif (writes or arguments.interactive) and choices:
            written = source.write(collect_changes(choices))
            self._note(f"Wrote {_counted(len(choices), 'change')} to {written}.")
        self._counts["open"] += 0 if writes else n_open

    def _fail(self, error: SpellGCNError) -> None:
        self._counts["failures"] += 1
        self._note(f"error: {error}")

    def _note(self, text: str) -> None:
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def _summary(self) -> str:
        counts = self._counts
        failures = f", {_counted(counts['failures'], 'failure')}" if counts["failures"] else ""
        return f"Checked {_counted(counts['files'], 'file')}: {_counted(counts['findings'], 'finding')}{failures}."


def _unreadable(path: Path, error: OSError) -> SpellGCNError:
    return SpellGCNError(f"{path}: {error.strerror}. Check the path and its permissions.")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
