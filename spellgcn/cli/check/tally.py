"""What a run has met so far: its notices, its summary and its exit status."""

import sys
from dataclasses import dataclass, field
from itertools import compress

from spellgcn.cli.running import FAILURE
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_plural
from spellgcn.proofreading.reports.terminal import printable

FINDINGS = 1


@dataclass
class Tally:
    files: int = 0
    findings: int = 0
    warnings: int = 0
    open: int = 0
    """Findings that are still in the user's files, other than warnings."""
    accepted: int = 0
    """Findings that a baseline holds. They are not among the others."""
    unchanged: int = 0
    """Files that `--changed-since` passed over."""
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def skip(self, text: str) -> None:
        self.skipped.append(text)
        self.note(tr("skipped: {text}", text=text))

    def fail(self, error: SpellGCNError) -> None:
        self.failures.append(str(error))
        self.note(tr("error: {error}", error=error))

    def finish(self) -> int:
        """Print the summary, and give the exit status."""
        self.note(self.totals())
        return FAILURE if self.failures else FINDINGS if self.open else 0

    def totals(self) -> str:
        accepted, unchanged, skipped, failed = self.accepted, self.unchanged, len(self.skipped), len(self.failures)
        findings = tr_plural("{count:,} finding", "{count:,} findings", self.findings)
        if self.warnings:
            findings += tr_plural(" ({count:,} warning)", " ({count:,} warnings)", self.warnings)
        parts = (
            findings,
            tr("{count:,} more in the baseline", count=accepted),
            tr_plural("{count:,} file unchanged", "{count:,} files unchanged", unchanged),
            tr("{count:,} skipped", count=skipped),
            tr_plural("{count:,} failure", "{count:,} failures", failed),
        )
        totals = tr(", ").join(compress(parts, (True, accepted, unchanged, skipped, failed)))
        return tr_plural(
            "Checked {count:,} file: {totals}.", "Checked {count:,} files: {totals}.", self.files, totals=totals
        )
