"""One run of `spellgcn check`."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from spellgcn.cli.configured import ConfiguredCorrectors
from spellgcn.cli.running import FAILURE
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.findings import Finding, collect_changes, find
from spellgcn.proofreading.interactive import Review
from spellgcn.proofreading.reports import as_json, describe, printable, unified_diff
from spellgcn.proofreading.rewriting import refuse_existing
from spellgcn.proofreading.settings import WORDS_FILE, compile_patterns
from spellgcn.proofreading.sources import Source, WordSource, copy_path, read_source
from spellgcn.proofreading.walking import walk

FINDINGS = 1
STDIN = Path("-")


class Check:
    """A file that fails is reported, and the run goes on. Bad settings or a model that won't load end it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        if arguments.interactive and STDIN in arguments.paths:
            raise SpellGCNError("--interactive reads your answers from standard input. Save the text to a file first.")
        if arguments.format == "json" and (arguments.diff or arguments.interactive):
            raise SpellGCNError("--format json lists findings. Leave out --diff and --interactive.")
        self._arguments = arguments
        self._correctors = ConfiguredCorrectors(arguments)
        self._exclude = compile_patterns(arguments.exclude, "--exclude")
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._review = Review(colour=self._colour)
        self._counts: Counter[str] = Counter()

    def run(self) -> int:
        files = self._files()
        for number, (path, named) in enumerate(files, start=1):
            if self._review.has_quit:
                break
            if (source := self._read(path, named=named)) is None:
                continue
            folder = source.path.resolve().parent
            corrector = self._correctors.for_folder(folder)
            size, label = (
                sum(len(one.text) for one in source.document.paragraphs),
                f"{number}/{len(files)} {source.path}",
            )
            with tqdm(desc=printable(label), total=size, unit="char", leave=False, disable=None, delay=0.5) as bar:
                findings = find(source.document, corrector, bar.update)
            self._counts.update(files=1, findings=len(findings))
            try:
                self._handle(source, findings, folder, from_stdin=path == STDIN)
            except SpellGCNError as error:
                self._fail(error)
            sys.stdout.flush()
        self._note(self._summary())
        return FAILURE if self._counts["failures"] else FINDINGS if self._counts["open"] else 0

    def _files(self) -> list[tuple[Path, bool]]:
        """Each file once, and whether the user named it."""
        files: dict[Path, tuple[Path, bool]] = {}
        for path in self._arguments.paths:
            if path != STDIN and self._is_excluded(path.resolve()):
                self._note(f"{path} is excluded.")
                continue
            named = path == STDIN or not path.is_dir()
            for found in [path] if named else self._walk(path):
                files.setdefault(found.resolve(), (found, named))
        return list(files.values())

    def _walk(self, folder: Path) -> Iterator[Path]:
        for found in walk(folder, self._is_excluded):
            if isinstance(found, Path):
                yield found
            else:
                self._fail(found)

    def _is_excluded(self, path: Path) -> bool:
        is_folder = path.is_dir()
        relative = path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path
        if self._exclude.match_file(f"{relative}{'/' * is_folder}"):
            return True
        return self._correctors.settings.for_folder(path.parent).excludes(path, is_folder=is_folder)

    def _read(self, path: Path, *, named: bool) -> Source | None:
        encoding = self._arguments.encoding
        try:
            if path == STDIN:
                source = read_source(self._arguments.stdin_name or path, sys.stdin.buffer, encoding)
            else:
                with path.open("rb") as stream:
                    source = read_source(path, stream, encoding)
            if source is None and named:
                raise SpellGCNError(f"{path} is not text or .docx. Save it as one of those, or name its --encoding.")
            if isinstance(source, WordSource) and self._arguments.interactive:
                refuse_existing(copy_path(path))  # Before the user has answered anything.
            return source
        except OSError as error:
            self._fail(SpellGCNError(f"{path}: {error.strerror}. Check the path and its permissions."))
        except SpellGCNError as error:
            self._fail(error)
        return None

    def _handle(self, source: Source, findings: list[Finding], folder: Path, *, from_stdin: bool) -> None:
        arguments = self._arguments
        choices, n_open = [(finding, finding.edit.replacement) for finding in findings], len(findings)
        if arguments.interactive:
            words_file = self._correctors.settings.for_folder(folder).root / WORDS_FILE
            choices, n_open = self._review.ask(source.path, findings, words_file)
        elif arguments.diff:
            diff = unified_diff(source.path, source.document.text, collect_changes(choices))
            print("\n".join(map(printable, diff.split("\n"))) if sys.stdout.isatty() else diff, end="")
        elif not (arguments.write and from_stdin):
            for finding in findings:
                wants_json = arguments.format == "json"
                print(
                    as_json(source.path, finding) if wants_json else describe(source.path, finding, colour=self._colour)
                )

        if arguments.write and from_stdin:
            sys.stdout.flush()
            sys.stdout.buffer.write(source.changed(collect_changes(choices)) if choices else source.data)
        elif (arguments.write or arguments.interactive) and choices:
            written = source.write(collect_changes(choices))
            self._note(f"Wrote {_counted(len(choices), 'change')} to {written}.")
        self._counts["open"] += 0 if arguments.write else n_open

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


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
