"""What is done with a file's findings: report them, show a diff, ask about them, or write them."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from spellgcn.cli.check.inputs import InputFile
from spellgcn.cli.check.reporting import Reporter
from spellgcn.cli.check.tally import Tally
from spellgcn.cli.check.writing import Writer, print_choices
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.findings import Finding, accept_all
from spellgcn.proofreading.formats.registry import OTHER_TEXT
from spellgcn.proofreading.interactive import Review
from spellgcn.proofreading.reports.terminal import describe
from spellgcn.proofreading.saving import check_writable
from spellgcn.proofreading.settings import WORDS_FILE, SettingsFinder


class Actions:
    def __init__(self, arguments: argparse.Namespace, settings: SettingsFinder, tally: Tally) -> None:
        self._arguments, self._settings, self._tally = arguments, settings, tally
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._review = Review(colour=colour) if arguments.interactive else None
        self._writer = Writer(arguments, tally)
        self.reporter = Reporter(arguments.format, tally, colour=colour)

    @property
    def has_quit(self) -> bool:
        return bool(self._review and self._review.has_quit)

    def handle(self, source: InputFile, file: OpenFile, findings: Sequence[Finding]) -> None:
        arguments, n_open = self._arguments, sum(not finding.is_warning for finding in findings)
        self._writer.notice(source, file)
        if arguments.diff or (arguments.write and source.is_stdin):
            n_open -= self._writer.write(source, file, accept_all(findings))
            for finding in findings:
                if not finding.edit.has_fix:
                    print(describe(file.path, finding), file=sys.stderr)
        elif self._review and findings and file.format.output != "none":
            n_open = self._ask(self._review, source, file, findings)
        else:
            self.reporter.add(file, findings)
            if (arguments.write or arguments.interactive) and findings:
                n_open -= self._write(source, file, findings)
        self._tally.open += n_open

    def pass_over(self, source: InputFile) -> None:
        """A file that is not checked, such as one after the user has quit, may still have links to mend."""
        if self._writer.has_renames and not source.is_stdin:
            with suppress(SpellGCNError):
                self._writer.notice(source, source.open(self._arguments.encoding))

    def finish(self) -> None:
        """After the last file."""
        self._writer.relink()

    def _ask(self, review: Review, source: InputFile, file: OpenFile, findings: Sequence[Finding]) -> int:
        """Write what the user accepts, and say how many findings other than warnings are left in the file."""
        check_writable(file)
        words_file = self._settings.for_folder(source.real.parent).root / WORDS_FILE
        choices, n_declined = review.ask(file.path, findings, words_file, comments=file.format.name == "Word")
        try:
            return (
                n_declined
                + sum(not finding.is_warning for finding, _ in choices)
                - self._writer.write(source, file, choices)
            )
        except SpellGCNError as error:
            print_choices(file, choices)
            raise SpellGCNError(tr("{error} The changes that you accepted are printed above.", error=error)) from error

    def _write(self, source: InputFile, file: OpenFile, findings: Sequence[Finding]) -> int:
        """Say how many findings other than warnings are gone from the file."""
        if file.format.output == "none":
            self._tally.note(
                tr(
                    "{path}: {name} files can't be written. Mend the file's source.",
                    path=file.path,
                    name=file.format.name,
                )
            )
        elif file.format.name == OTHER_TEXT and not any(one.paragraph.is_writable for one in findings):
            self._tally.note(
                tr(
                    "{path} was left as it is, since its kind has no reader. If it is plain text, name it .txt.",
                    path=file.path,
                )
            )
        elif not (source.is_named or file.format.is_prose):
            self._tally.note(
                tr("{path} may be code, and was left as it is. Name the file itself to write it.", path=file.path)
            )
        else:
            return self._writer.write(source, file, accept_all(findings))
        return 0
