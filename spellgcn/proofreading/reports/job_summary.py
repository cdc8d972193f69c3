"""Findings as the summary of a GitHub Actions job, which has room for more than a step's ten annotations."""

from bisect import bisect_right
from collections.abc import Sequence
from html import escape
from itertools import accumulate
from pathlib import Path

from spellgcn.messages import tr
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.reports.terminal import place_of, printable, suggestion

MOST_BYTES = 1_000_000
"""GitHub drops a step's whole summary if it is over 1 MiB."""


class JobSummary:
    """The table is HTML, inside which GitHub reads no Markdown, so the user's text stays text."""

    def __init__(self) -> None:
        self._rows: list[str] = []

    def add(self, path: Path, findings: Sequence[Finding]) -> None:
        for finding in findings:
            place, advice = place_of(path, finding), suggestion(finding)
            context = f"{_text(finding.before)}<b>{_text(finding.marked)}</b>{_text(finding.after)}"
            self._rows.append(f"<tr><td>{_text(place)}</td><td>{_text(advice)}</td><td>{context}</td></tr>")

    def text(self, totals: str, notices: Sequence[str]) -> str:
        rows = [*(f'<tr><td colspan="3">{_text(notice)}</td></tr>' for notice in notices), *self._rows]
        n_shown = bisect_right(list(accumulate(len(row.encode(errors="replace")) + 1 for row in rows)), MOST_BYTES)
        headings = "".join(f"<th>{name}</th>" for name in (tr("Place"), tr("Finding"), tr("Context")))
        table = "\n".join(["<table>", f"<tr>{headings}</tr>", *rows[:n_shown], "</table>"]) if rows else ""
        n_left = len(rows) - n_shown
        more = tr("{count:,} more rows don't fit here. Run spellgcn check to see them.", count=n_left) if n_left else ""
        return "".join(f"{block}\n\n" for block in ("### SpellGCN", totals, table, more) if block)


def _text(text: str) -> str:
    return escape(printable(text))
