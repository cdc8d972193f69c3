"""What a run has met so far: its notices, its summary and its exit status."""

import sys
from dataclasses import dataclass

from spellgcn.cli.running import FAILURE
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.reports.terminal import printable

FINDINGS = 1


@dataclass
class Tally:
    files: int = 0
    findings: int = 0
    open: int = 0
    """Findings that are still in the user's files."""
    skipped: int = 0
    failures: int = 0

    def note(self, text: str) -> None:
        sys.stdout.flush()
        print(printable(text), file=sys.stderr)

    def skip(self, text: str) -> None:
        self.skipped += 1
        self.note(f"skipped: {text}")

    def fail(self, error: SpellGCNError) -> None:
        self.failures += 1
        self.note(f"error: {error}")

    def finish(self) -> int:
        """Print the summary, and give the exit status."""
        parts = [counted(self.findings, "finding")]
        parts += [f"{self.skipped:,} skipped"] * bool(self.skipped)
        parts += [counted(self.failures, "failure")] * bool(self.failures)
        self.note(f"Checked {counted(self.files, 'file')}: {', '.join(parts)}.")
        return FAILURE if self.failures else FINDINGS if self.open else 0


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
