"""Findings as text for a terminal, as JSON, or as a diff."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from wcwidth import wcswidth

from spellgcn.correction.explanation import explain
from spellgcn.proofreading.document import Changes, Lines, apply_changes
from spellgcn.proofreading.findings import Finding
from spellgcn.text.json_lines import json_line

_CONTEXT_COLUMNS = 44
_CONTEXT_LINES = 3
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
"""A document must not be able to steer the terminal that shows it."""


def printable(text: object) -> str:
    return _CONTROLS.sub(" ", str(text))


def describe(path: Path, finding: Finding, *, colour: bool = False) -> str:
    """The place, the suggestion and its reason, then the line with a mark under the finding."""
    edit = finding.edit
    why = str(explain(edit.original, edit.replacement, edit.reason))
    why += "" if edit.reason == "rule" else f"; {edit.confidence:.0%}"
    heading = printable(f"{path}:{finding.line}:{finding.column}: {edit.original} -> {edit.replacement} ({why})")
    before = _shortened(printable(finding.before).lstrip()[::-1])[::-1]
    marked, after = printable(finding.marked), _shortened(printable(finding.after))
    pointer = " " * wcswidth(before) + "^" * max(wcswidth(marked), 1)
    if colour:
        heading, marked, pointer = f"\x1b[1m{heading}\x1b[0m", f"\x1b[31m{marked}\x1b[0m", f"\x1b[31m{pointer}\x1b[0m"
    return f"{heading}\n    {before}{marked}{after}\n    {pointer}"


def as_json(path: Path, finding: Finding) -> str:
    edit = {name: value for name, value in asdict(finding.edit).items() if name not in ("start", "end")}
    place = {"path": str(path), "line": finding.line, "column": finding.column}
    return json_line(place | edit | {"context": finding.before + finding.marked + finding.after})


def unified_diff(path: Path, text: str, changes: Changes, *, has_bom: bool = False) -> str:
    """No change adds or removes a line, so the hunks are known without the quadratic search of `difflib`."""
    if has_bom:
        text, changes = f"\ufeff{text}", {position + 1: new for position, new in changes.items()}
    lines = Lines(text)
    bounds = [*lines.starts, len(text)] if lines.starts[-1] < len(text) else lines.starts
    by_line: dict[int, Changes] = {}
    for position in sorted(changes):
        number = lines.number(position)
        by_line.setdefault(number, {})[position - bounds[number]] = changes[position]
    output = [f"--- {path}\n+++ {path}\n"]
    for first, last in _hunks(list(by_line), len(bounds) - 1):
        output.append(f"@@ -{first + 1},{last - first} +{first + 1},{last - first} @@\n")
        for number in range(first, last):
            old = text[bounds[number] : bounds[number + 1]]
            rows = [f"-{old}", f"+{apply_changes(old, by_line[number])}"] if number in by_line else [f" {old}"]
            output += [row if row.endswith(("\n", "\r")) else f"{row}\n\\ No newline at end of file\n" for row in rows]
    return "".join(output) if changes else ""


def _hunks(changed: list[int], n_lines: int) -> Iterator[tuple[int, int]]:
    first = 0
    for index, number in enumerate(changed):
        if index + 1 == len(changed) or changed[index + 1] - number > 2 * _CONTEXT_LINES + 1:
            yield max(changed[first] - _CONTEXT_LINES, 0), min(number + _CONTEXT_LINES + 1, n_lines)
            first = index + 1


def _shortened(text: str) -> str:
    size = len(text)
    while wcswidth(text[:size]) > _CONTEXT_COLUMNS:
        size -= 1
    return text if size == len(text) else text[:size] + "…"
