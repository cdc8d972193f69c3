"""Findings as text for a terminal."""

import re
from pathlib import Path

from wcwidth import wcswidth

from spellgcn.messages import tr, user_language
from spellgcn.proofreading.findings import Finding

_CONTEXT_COLUMNS = 44
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
"""A document must not be able to steer the terminal that shows it."""


def printable(text: object) -> str:
    return _CONTROLS.sub(" ", str(text))


def shown(text: str) -> str:
    """Quotes make an empty text, or a space at its edge, visible."""
    return text if text and text == text.strip() else f'"{text}"'


def suggestion(finding: Finding) -> str:
    """The word, its fix and the reason."""
    edit, word = finding.edit, finding.edit.whole_word()
    why = finding.why(user_language()) + ("" if edit.reason == "rule" else f"; {edit.confidence:.0%}")
    change = f"{shown(word.original)} -> {shown(word.replacement)}" if edit.has_fix else shown(word.original)
    if not edit.has_fix and word.alternatives:
        change += f" -> {shown(word.alternatives[0].replacement)}"
        why += "; " + (tr("written only if you accept it") if edit.needs_review else tr("not safe to write for you"))
    return printable(f"{change} ({why})")


def place_of(path: Path, finding: Finding) -> str:
    where = f" {getattr(finding.place, user_language())}" if finding.place else f"{finding.line}:{finding.column}"
    return f"{path}:{where}"


def heading(path: Path, finding: Finding) -> str:
    """It ends with the id of a named rule, which is what `ignore` and `warn` take."""
    level, edit = tr("warning: ") if finding.is_warning else "", finding.edit
    rule = "" if edit.rule == edit.category else f" [{edit.rule}]"
    return printable(f"{place_of(path, finding)}: {level}{suggestion(finding)}{rule}")


def describe(path: Path, finding: Finding, *, colour: bool = False) -> str:
    """The place, the suggestion and its reason, then the line with a mark under the finding."""
    title = heading(path, finding)
    before = _shortened(printable(finding.before).lstrip()[::-1])[::-1]
    marked, after = printable(finding.marked), _shortened(printable(finding.after))
    pointer = " " * wcswidth(before) + "^" * max(wcswidth(marked), 1)
    if colour:
        title, marked, pointer = f"\x1b[1m{title}\x1b[0m", f"\x1b[31m{marked}\x1b[0m", f"\x1b[31m{pointer}\x1b[0m"
    return f"{title}\n    {before}{marked}{after}\n    {pointer}"


def _shortened(text: str) -> str:
    size = len(text)
    while wcswidth(text[:size]) > _CONTEXT_COLUMNS:
        size -= 1
    return text if size == len(text) else text[:size] + "…"
