"""Changes as a unified diff, for `patch -p0` and `git apply -p0`."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import PurePath
from typing import Any

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
"""For `patch` and Git, a carriage return alone ends no line."""
_NEEDS_QUOTES = re.compile(r'["\\\x00-\x1f\x7f]')


class _LineByLine(SequenceMatcher[str]):
    """Few changes add or remove a line. The others need no search, which takes quadratic time."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_opcodes(self) -> list[Any]:
        if len(self._old) != len(self._new):
            return super().get_opcodes()
        opcodes, start = [], 0
        for is_equal, run in groupby(map(str.__eq__, self._old, self._new)):
            end = start + len(list(run))
            opcodes.append(("equal" if is_equal else "replace", start, end, start, end))
            start = end
        return opcodes


def unified_diff(path: PurePath, before: str, after: str) -> str:
    if before == after:
        return ""
    old, new, name = _LINE.findall(before), _LINE.findall(after), _header_name(path)
    rows = [f"--- {name}\n", f"+++ {name}\n"]
    for hunk in _LineByLine(old, new).get_grouped_opcodes():
        rows.append(f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@\n")
        for tag, old_start, old_end, new_start, new_end in hunk:
            rows += [(" " if tag == "equal" else "-") + line for line in old[old_start:old_end]]
            rows += [f"+{line}" for line in new[new_start:new_end] if tag != "equal"]
    return "".join(row if row.endswith("\n") else f"{row}\n\\ No newline at end of file\n" for row in rows)


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _header_name(path: PurePath) -> str:
    """As Git writes it: with forward slashes, a tab after a name with spaces, and odd characters quoted."""
    name = path.as_posix()
    if _NEEDS_QUOTES.search(name):
        return '"' + _NEEDS_QUOTES.sub(lambda found: f"\\{ord(found[0]):03o}", name) + '"'
    return name + "\t" * (" " in name)
