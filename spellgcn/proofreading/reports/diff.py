"""Changes as a unified diff."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from spellgcn.correction.result import Edit, apply_edits

_CONTEXT_LINES = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
"""For `patch` and Git, a carriage return alone ends no line."""
_NEEDS_QUOTES = re.compile(r'["\\\x00-\x1f\x7f]')


def unified_diff(path: PurePath, text: str, changes: Sequence[Edit], *, has_bom: bool = False) -> str:
    """The changed lines are known, which spares the quadratic search of `difflib`."""
    if not changes:
        return ""
    old, new = _changed_lines(text, changes)
    if has_bom:
        old[0] = f"\ufeff{old[0]}"
        new |= {0: f"\ufeff{new[0]}"} if 0 in new else {}
    name = _header_name(path)
    output, shift = [f"--- {name}\n+++ {name}\n"], 0
    for first, last in _hunks(list(new), len(old)):
        rows = []
        for number in range(first, last):
            is_changed = number in new
            rows.append(" -"[is_changed] + old[number])
            rows += [f"+{line}" for line in _LINE.findall(new.get(number, ""))]
        size = sum(not row.startswith("-") for row in rows)
        output.append(f"@@ -{first + 1},{last - first} +{first + bool(size) + shift},{size} @@\n")
        output += [row if row.endswith("\n") else f"{row}\n\\ No newline at end of file\n" for row in rows]
        shift += size - (last - first)
    return "".join(output)


def _changed_lines(text: str, changes: Sequence[Edit]) -> tuple[list[str], dict[int, str]]:
    """All the lines, and by number what the changed ones become."""
    lines, by_line = _LINE.findall(text), dict[int, list[Edit]]()
    number = start = 0
    for change in changes:
        while number + 1 < len(lines) and change.start >= start + len(lines[number]):
            number, start = number + 1, start + len(lines[number])
        by_line.setdefault(number, []).append(replace(change, start=change.start - start, end=change.end - start))
    return lines, {number: apply_edits(lines[number], local) for number, local in by_line.items()}


def _header_name(path: PurePath) -> str:
    """As Git writes it: with forward slashes, a tab after a name with spaces, and odd characters quoted."""
    name = path.as_posix()
    if _NEEDS_QUOTES.search(name):
        return '"' + _NEEDS_QUOTES.sub(lambda found: f"\\{ord(found[0]):03o}", name) + '"'
    return name + "\t" * (" " in name)


def _hunks(changed: list[int], n_lines: int) -> Iterator[tuple[int, int]]:
    first = 0
    for index, number in enumerate(changed):
        if index + 1 == len(changed) or changed[index + 1] - number > 2 * _CONTEXT_LINES + 1:
            yield max(changed[first] - _CONTEXT_LINES, 0), min(number + _CONTEXT_LINES + 1, n_lines)
            first = index + 1
