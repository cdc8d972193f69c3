"""A document in passages, whose findings the page keeps so that an edit has only its own passage read again."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit
from spellgcn.proofreading.checker import Checker
from spellgcn.proofreading.document import Document, Lines, Paragraph
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.silencing import silenced_lines
from spellgcn.text.han import HAN
from spellgcn.text.windows import Window
from spellgcn.web.api import suggestion_record
from spellgcn.web.marking import utf16_offsets, ways_to_show
from spellgcn.web.slices import owned_edits, slices


@dataclass(frozen=True)
class Passage:
    key: str
    """The same for passages that have the same findings, wherever they stand."""
    paragraph: Paragraph
    window: Window
    start: int
    end: int
    """In the document's text."""

    @property
    def text(self) -> str:
        return self.paragraph.text[self.window.start : self.window.end]


class Passages:
    def __init__(self, corrector: Corrector, document: Document) -> None:
        self._document, self._checker = document, Checker(corrector, document)
        self._units, self._lines = utf16_offsets(document.text), Lines(document.text)
        self._silenced = silenced_lines(document, self._lines)
        self.prose = "\n".join(paragraph.text for paragraph in document.paragraphs)
        self._passages = [passage for paragraph in document.paragraphs for passage in self._cut(paragraph)]

    def plan(self) -> dict[str, Any]:
        """Where each passage stands, and how many Han characters are read and are left out as code."""
        n_read = len(HAN.findall(self.prose))
        return {
            "passages": [(one.key, self._units[one.start], self._units[one.end]) for one in self._passages],
            "read": n_read,
            "unread": max(len(HAN.findall(self._document.text)) - n_read, 0),
            "skipped": list(self._document.skipped),
        }

    def other_than(self, keys: Iterable[str]) -> list[Passage]:
        """A passage that repeats is given once."""
        known = set(keys)
        return list({one.key: one for one in self._passages if one.key not in known}.values())

    def findings(self, passage: Passage, edits: Iterable[Edit]) -> list[dict[str, Any]]:
        """Each has its `start` in the passage, and its other offsets from there."""
        located = self._checker.locate(passage.paragraph, owned_edits(passage.window, edits))
        return [record for finding in located if (record := self._record(finding, passage.start))]

    def _cut(self, paragraph: Paragraph) -> Iterator[Passage]:
        for window in slices(paragraph.text):
            pieces = list(paragraph.cut(window.start, window.end))
            spans = [(start, end or start + len(text)) for text, start, end in pieces if start is not None]
            if not spans:
                continue
            start, end = min(spans)[0], max(spans)[1]
            lines = range(self._lines.number(start), self._lines.number(end) + 1)
            content = (
                self._document.text[start:end],
                [(piece.text, None if piece.start is None else piece.start - start) for piece in pieces],
                (window.first - window.start, window.end - window.last),
                [line in self._silenced for line in lines],
            )
            yield Passage(hashlib.sha256(ascii(content).encode()).hexdigest()[:16], paragraph, window, start, end)

    def _record(self, finding: Finding, origin: int) -> dict[str, Any] | None:
        edit, paragraph, units = finding.edit, finding.paragraph, self._units
        for shown in ways_to_show(edit, paragraph.text):
            if spans := paragraph.spans(shown.whole_word()):
                break
        else:
            return None
        start = units[spans[0][0]]

        def changes(replacement: str) -> list[tuple[int, int, str]]:
            return [(units[c.start] - start, units[c.end] - start, c.replacement) for c in finding.changes(replacement)]

        return {
            "start": start - units[origin],
            "length": units[spans[-1][1]] - start,
            "core": (units[finding.start] - start, units[finding.end] - start),
            "prefix": shown.prefix,
            "original": edit.original,
            "suffix": shown.suffix,
            "category": edit.category,
            "hasFix": edit.has_fix,
            "options": [suggestion_record(edit, one) | {"changes": changes(one.replacement)} for one in edit.options],
        }
