"""Print findings in the `--format` that was asked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from spellgcn.cli.check.tally import Tally
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.document import Lines
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.base import TextFormat
from spellgcn.proofreading.history import repository_root
from spellgcn.proofreading.reports import github
from spellgcn.proofreading.reports.job_summary import JobSummary
from spellgcn.proofreading.reports.json_lines import as_json
from spellgcn.proofreading.reports.sarif import SarifLog
from spellgcn.proofreading.reports.terminal import describe


class Reporter:
    def __init__(self, style: str, tally: Tally, *, colour: bool) -> None:
        self._style, self._tally, self._colour = style, tally, colour
        self._sarif, self._summary = SarifLog(), JobSummary()

    def add(self, file: OpenFile, findings: Sequence[Finding]) -> None:
        if self._style == "text":
            for finding in findings:
                print(describe(file.path, finding, colour=self._colour))
        elif self._style == "json":
            for finding in findings:
                print(as_json(file.path, finding))
        elif findings:
            path = _in_repository(file.path)
            self._summary.add(path, findings)
            lines = Lines(file.document.text) if isinstance(file.format, TextFormat) else None
            if self._style == "sarif":
                self._sarif.add(path, findings, lines)
            else:
                print("\n".join(github.annotation(path, finding, lines) for finding in findings))

    def finish(self) -> None:
        """A service shows only what is in the report, so what could not be checked goes there too."""
        errors, skipped = self._tally.failures, self._tally.skipped
        if self._style == "sarif":
            print(self._sarif.text(errors, skipped))
        elif self._style == "github":
            for level, texts in (("error", errors), ("notice", skipped)):
                for text in texts:
                    print(github.command(level, text, title="SpellGCN"))
        if self._style in ("sarif", "github") and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            with Path(summary).open("a", encoding="utf-8", errors="replace") as file:
                file.write(self._summary.text(self._tally.totals(), [*errors, *skipped]))


def _in_repository(path: Path) -> Path:
    """Services know a file by its path from the repository's root, wherever the command was run."""
    path = path.resolve()
    root = repository_root(Path.cwd()) or repository_root(path.parent) or Path.cwd()
    return path.relative_to(root) if path.is_relative_to(root) else path
