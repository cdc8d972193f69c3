"""Findings as text for a terminal."""

import re
from pathlib import Path

from wcwidth import wcswidth

from spellgcn.correction.categories import Language
from spellgcn.proofreading.findings import Finding

_CONTEXT_COLUMNS = 44
_BY_HAND = {"en": "not safe to write for you", "zh": "请手动修改"}
_WARNING = {"en": "warning: ", "zh": "警告："}
_TO_REVIEW = {"en": "written only if you accept it", "zh": "须经您确认"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
"""A document must not be able to steer the terminal that shows it."""


def printable(text: object) -> str:
    return _CONTROLS.sub(" ", str(text))


def shown(text: str) -> str:
    """Quotes make an empty text, or a space at its edge, visible."""
    return text if text and text == text.strip() else f'"{text}"'


def suggestion(finding: Finding, language: Language) -> str:
    """The word, its fix and the reason."""
    edit, word = finding.edit, finding.edit.whole_word()
    why = finding.why(language) + ("" if edit.reason == "rule" else f"; {edit.confidence:.0%}")
    change = f"{shown(word.original)} -> {shown(word.replacement)}" if edit.has_fix else shown(word.original)
    if not edit.has_fix and word.alternatives:
        change += f" -> {shown(word.alternatives[0].replacement)}"
        why += f"; {(_TO_REVIEW if edit.needs_review else _BY_HAND)[language]}"
    return printable(f"{change} ({why})")


def place_of(path: Path, finding: Finding, language: Language) -> str:
    where = f" {getattr(finding.place, language)}" if finding.place else f"{finding.line}:{finding.column}"
    return f"{path}:{where}"


def heading(path: Path, finding: Finding, language: Language) -> str:
    """It ends with the id of a named rule, which is what `ignore` and `warn` take."""
    level, edit = _WARNING[language] if finding.is_warning else "", finding.edit
    rule = "" if edit.rule == edit.category else f" [{edit.rule}]"
    return printable(f"{place_of(path, finding, language)}: {level}{suggestion(finding, language)}{rule}")


def describe(path: Path, finding: Finding, language: Language = "en", *, colour: bool = False) -> str:
    """The place, the suggestion and its reason, then the line with a mark under the finding."""
    title = heading(path, finding, language)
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
