"""A document in passages, whose findings the page keeps so that an edit has only its own passage read again."""

import hashlib
from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, get_args

from spellgcn.correction.categories import Language
from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import BOTH_READERS, OWN_READER, SECOND_READER, Alternative, Edit
from spellgcn.correction.rules import load, rule_ids
from spellgcn.proofreading.checker import Checker
from spellgcn.proofreading.document import Document, Paragraph
from spellgcn.proofreading.findings import Finding
from spellgcn.text.han import HAN
from spellgcn.text.windows import Window
from spellgcn.web.marking import utf16_offsets, ways_to_show
from spellgcn.web.slices import owned_edits, slices

_MOST_MARKUP = 40


@dataclass(frozen=True)
class KeyedPassage:
    key: str
    """It rests on the passage's text and markup, and on what rules find there in the light of the whole document."""
    paragraph: Paragraph
    window: Window
    start: int
    end: int
    """In the document's text."""
    is_silenced: bool

    @property
    def text(self) -> str:
        return "" if self.is_silenced else self.paragraph.text[self.window.start : self.window.end]


class Passages:
    def __init__(self, corrector: Corrector, document: Document, rules: Container[str]) -> None:
        """`rules` are the ids that are selected."""
        self._document, self._checker = document, Checker(corrector, document)
        self._units = utf16_offsets(document.text)
        self._document_rules = [rule for name in rule_ids() if name in rules and (rule := load(name)).reads_document]
        self._passages = [passage for paragraph in document.paragraphs for passage in self._cut(paragraph)]

    def plan(self) -> dict[str, Any]:
        """Where each passage stands, and how many Han characters are read and are left out as code."""
        units = self._units
        pieces = (piece for paragraph in self._document.paragraphs for piece in paragraph.pieces)
        n_read = sum(len(HAN.findall(piece.text)) for piece in pieces if piece.start is not None)
        return {
            "passages": [(one.key, units[one.start], units[one.end]) for one in self._passages],
            "read": n_read,
            "unread": max(len(HAN.findall(self._document.text)) - n_read, 0),
            "hasLinks": bool(self._document.links),
            "skipped": list(self._document.skipped),
        }

    def other_than(self, keys: Iterable[str], start: int) -> list[KeyedPassage]:
        """From the reader's place `start` to the end, and then from the top."""
        known = set(keys)
        wanted = (one for one in self._passages if one.key not in known)
        return sorted(wanted, key=lambda one: self._units[one.end] <= start)

    def in_document(self, passage: KeyedPassage) -> tuple[Context, int]:
        return self._place(passage.paragraph, passage.window)

    def findings(self, passage: KeyedPassage, edits: Iterable[Edit]) -> list[dict[str, Any]]:
        """Each has its `start` in the passage, and its other offsets from there."""
        located = self._checker.locate(passage.paragraph, owned_edits(passage.window, edits))
        return [record for finding in located if (record := self._record(finding.offered(), passage.start))]

    def _cut(self, paragraph: Paragraph) -> Iterator[KeyedPassage]:
        is_silenced = self._checker.is_silenced(paragraph)
        for window in slices(paragraph.text):
            pieces = list(paragraph.cut(window.start, window.end))
            spans = [(start, end or start + len(text)) for text, start, end in pieces if start is not None]
            if not spans:
                continue
            start, end = min(spans)[0], max(spans)[1]
            lines = range(self._checker.lines.number(start), self._checker.lines.number(end) + 1)
            content = (
                self._document.text[start:end],
                [(piece.text, None if piece.start is None else piece.start - start) for piece in pieces],
                (
                    window.first - window.start,
                    window.end - window.last,
                    paragraph.is_writable,
                    paragraph.label,
                    self._markup_around(start, end),
                ),
                [line in self._checker.silenced for line in lines],
                self._found_by_place(paragraph, window),
            )
            yield KeyedPassage(_digest(content), paragraph, window, start, end, is_silenced)

    def _found_by_place(self, paragraph: Paragraph, window: Window) -> list[object]:
        """Of two equal headings, only one may break the numbering, and an edit elsewhere can change which."""
        whole, offset = self._place(paragraph, window)
        part = Context(paragraph.text[window.start : window.end], part_of=whole, offset=offset)
        found = (one for rule in self._document_rules for one in part.found_by(rule))
        return [(one.start, one.original, one.replacement, one.message) for one in found]

    def _place(self, paragraph: Paragraph, window: Window) -> tuple[Context, int]:
        return self._checker.whole, self._checker.offsets[id(paragraph)] + window.start

    def _markup_around(self, start: int, end: int) -> tuple[str, str]:
        """It decides which fixes are safe to write, as a title's underline does."""
        text, mask, reach = self._document.text, self._document.prose_mask, max(start - _MOST_MARKUP, 0)
        before = text[max(mask.rfind(1, reach, start) + 1, reach) : start]
        after = text[end : end + mask[end : end + _MOST_MARKUP].ljust(_MOST_MARKUP + 1, b"\1").index(1)]
        return before.rpartition("\n")[2], after.partition("\n\n")[0].rstrip("\n")

    def _record(self, finding: Finding, origin: int) -> dict[str, Any] | None:
        edit, paragraph, units = finding.edit, finding.paragraph, self._units
        for shown in ways_to_show(edit, paragraph.text):
            if spans := paragraph.spans(shown.whole_word()):
                break
        else:
            return None
        start = units[spans[0][0]]

        def option(one: Alternative) -> dict[str, Any]:
            made = (
                finding.changes(one.replacement) if edit.has_fix else []
            )  # Else its suggestions are not safe to write.
            changes = [(units[edit.start] - start, units[edit.end] - start, edit.replacement) for edit in made]
            why = {language: finding.why(language, one) for language in get_args(Language)}
            return asdict(one) | {"changes": changes, "why": why}

        return {
            "start": start - units[origin],
            "length": units[spans[-1][1]] - start,
            "core": (units[finding.start] - start, units[finding.end] - start),
            "prefix": shown.prefix,
            "original": edit.original,
            "suffix": shown.suffix,
            "category": edit.category,
            "rule": edit.rule,
            "hasFix": edit.has_fix,
            "needsReview": edit.needs_review,
            "readers": [OWN_READER, SECOND_READER] if edit.reader == BOTH_READERS else [edit.reader],
            "options": [option(one) for one in edit.options],
        }


def _digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]
