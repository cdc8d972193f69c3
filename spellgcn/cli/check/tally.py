"""What a run has met so far: its notices, its summary and its exit status."""

import sys
from dataclasses import dataclass
from itertools import compress

from spellgcn.cli.running import FAILURE
from spellgcn.correction.categories import Language
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.reports.terminal import printable

FINDINGS = 1


@dataclass
class Tally:
    language: Language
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
        if self.language == "zh":
            parts = [f"{self.findings:,} 处问题", f"跳过 {self.skipped:,} 项", f"{self.failures:,} 项失败"]
            template, comma = f"已检查 {self.files:,} 个文件：{{}}。", "，"
        else:
            parts = [counted(self.findings, "finding"), f"{self.skipped:,} skipped", counted(self.failures, "failure")]
            template, comma = f"Checked {counted(self.files, 'file')}: {{}}.", ", "
        self.note(template.format(comma.join(compress(parts, (True, self.skipped, self.failures)))))
        return FAILURE if self.failures else FINDINGS if self.open else 0


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
