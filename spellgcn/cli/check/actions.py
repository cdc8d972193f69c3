"""What is done with a file's findings: report them, show a diff, ask about them, or write them."""

import argparse
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Sequence

from spellgcn.cli.check.inputs import Input
from spellgcn.cli.check.tally import Tally, counted
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.findings import Choice, Finding, accept_all, collect_changes
from spellgcn.proofreading.interactive import Review
from spellgcn.proofreading.reports.diff import unified_diff
from spellgcn.proofreading.reports.json_lines import as_json
from spellgcn.proofreading.reports.terminal import describe, printable
from spellgcn.proofreading.saving import check_writable, save
from spellgcn.proofreading.settings import WORDS_FILE, SettingsFinder


class Actions:
    def __init__(self, arguments: argparse.Namespace, settings: SettingsFinder, tally: Tally) -> None:
        self._arguments, self._settings, self._tally = arguments, settings, tally
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._review = Review(colour=self._colour)

    @property
    def has_quit(self) -> bool:
        return self._review.has_quit

    def handle(self, source: Input, file: OpenFile, findings: Sequence[Finding]) -> None:
        arguments, n_open = self._arguments, len(findings)
        if arguments.write and source.is_stdin:
            n_open = self._filter(file, findings)
        elif arguments.diff:
            self._diff(file, findings)
        elif arguments.interactive and findings and file.format.output != "none":
            n_open = self._ask(file, findings)
        else:
            self._report(file, findings)
            if (arguments.write or arguments.interactive) and findings:
                n_open -= self._write(source, file, findings)
        self._tally.open += n_open

    def _report(self, file: OpenFile, findings: Sequence[Finding]) -> None:
        for finding in findings:
            wants_json = self._arguments.format == "json"
            print(as_json(file.path, finding) if wants_json else describe(file.path, finding, colour=self._colour))

    def _diff(self, file: OpenFile, findings: Sequence[Finding]) -> None:
        changes = collect_changes(accept_all(findings))
        diff = unified_diff(file.path, file.document.text, changes, has_bom=file.data.startswith(BOM_UTF8))
        print("\n".join(map(printable, diff.split("\n"))) if sys.stdout.isatty() else diff, end="")
        for finding in findings:
            if not finding.edit.has_fix:
                print(describe(file.path, finding), file=sys.stderr)

    def _filter(self, file: OpenFile, findings: Sequence[Finding]) -> int:
        """Print the corrected file, and say how many findings are left in it."""
        sys.stdout.flush()
        sys.stdout.buffer.write(file.changed(accept_all(findings)))
        unfixed = [finding for finding in findings if not finding.edit.has_fix]
        for finding in unfixed:
            print(describe(file.path, finding), file=sys.stderr)
        return len(unfixed)

    def _ask(self, file: OpenFile, findings: Sequence[Finding]) -> int:
        """Write what the user accepts, and say how many findings are left."""
        check_writable(file)
        words_file = self._settings.for_folder(file.path.resolve().parent).root / WORDS_FILE
        choices, n_open = self._review.ask(file.path, findings, words_file)
        self._save(file, choices)
        return n_open

    def _write(self, source: Input, file: OpenFile, findings: Sequence[Finding]) -> int:
        """Say how many findings are gone from the file."""
        if file.format.output == "none":
            self._tally.note(f"{file.path}: {file.format.name} files can't be written. Mend the file's source.")
        elif not (source.is_named or file.format.is_prose):
            self._tally.note(f"{file.path} may be code, and was left as it is. Name the file itself to write it.")
        else:
            return self._save(file, accept_all(findings))
        return 0

    def _save(self, file: OpenFile, choices: Sequence[Choice]) -> int:
        n_fixes = sum(replacement != finding.edit.original for finding, replacement in choices)
        if n_fixes or (choices and file.format.output == "copy"):
            self._tally.note(f"Wrote {counted(n_fixes, 'change')} to {save(file, choices)}.")
        return n_fixes
