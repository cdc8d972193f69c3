"""What a run has met so far: its notices, its summary and its exit status."""

import sys
from dataclasses import dataclass, field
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
        self.note(f"skipped: {text}")

    def fail(self, error: SpellGCNError) -> None:
        self.failures.append(str(error))
        self.note(f"error: {error}")

    def finish(self) -> int:
        """Print the summary, and give the exit status."""
        self.note(self.totals())
        return FAILURE if self.failures else FINDINGS if self.open else 0

    def totals(self) -> str:
        accepted, unchanged, skipped, failed = self.accepted, self.unchanged, len(self.skipped), len(self.failures)
        if self.language == "zh":
            parts = [f"{self.findings:,} 处问题", f"另有 {accepted:,} 处已记入基线", f"{unchanged:,} 个文件没有改动"]
            parts += [f"跳过 {skipped:,} 项", f"{failed:,} 项失败"]
            parts[0] += f"（其中 {self.warnings:,} 处为警告）" if self.warnings else ""
            template, comma = f"已检查 {self.files:,} 个文件：{{}}。", "，"
        else:
            parts = [counted(self.findings, "finding"), f"{accepted:,} more in the baseline"]
            parts += [f"{counted(unchanged, 'file')} unchanged", f"{skipped:,} skipped", counted(failed, "failure")]
            parts[0] += f" ({counted(self.warnings, 'warning')})" if self.warnings else ""
            template, comma = f"Checked {counted(self.files, 'file')}: {{}}.", ", "
        return template.format(comma.join(compress(parts, (True, accepted, unchanged, skipped, failed))))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
