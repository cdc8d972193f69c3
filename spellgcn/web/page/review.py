"""The user's work on a draft, as changes of its original.

The page sends the text with every accepted fix taken back, and those fixes. So the text differs from the original only
where the user typed, and a comparison finds those places.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel, field_validator

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Alternative, Edit, Message, Reason
from spellgcn.correction.rules import rule_ids
from spellgcn.messages import tr
from spellgcn.proofreading.checker import Checker
from spellgcn.proofreading.document import Document, Paragraph
from spellgcn.proofreading.findings import Finding
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.comparison import Comparison, Difference, paired_in_order, paired_with_gaps
from spellgcn.web.page.drafts import Draft, editable_spans, fixed_spans
from spellgcn.web.page.problems import PageError


class Entry(BaseModel):
    """The finding that a decision was made on."""

    prefix: str
    original: str
    suffix: str
    replacement: str
    category: str
    confidence: float
    reason: Reason
    rule: str = ""
    why: Message
    suggestion: str | None = None
    """For a finding that has no fix, what it might be mended to by hand."""

    @field_validator("category")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in CATEGORIES:
            raise ValueError(tr("There is no category {name!r}.", name=name))
        return name

    @field_validator("rule")
    @classmethod
    def _unless_gone(cls, rule: str) -> str:
        """A stored decision may outlive its rule, and is then known by its category."""
        return rule if rule in rule_ids() else ""

    def edit_at(self, start: int) -> Edit:
        """`start` is that of its whole word."""
        start += len(self.prefix)
        others = () if self.suggestion is None else (Alternative(self.suggestion, self.confidence, self.reason),)
        fields = self.model_dump(exclude={"why", "suggestion"})
        return Edit(start, start + len(self.original), message=self.why, alternatives=others, **fields)


class Decision(BaseModel):
    start: int
    end: int
    text: str
    """What stands there now."""
    entry: Entry | None
    """None if the user has typed in the word since."""


class Correction(NamedTuple):
    """A part of the original, and what the result has in its place."""

    start: int
    original: str
    replacement: str
    entry: Entry | None
    """None if it was typed."""

    @property
    def end(self) -> int:
        return self.start + len(self.original)


class ReviewedDraft(Draft):
    accepted: tuple[Decision, ...] = ()
    noted: tuple[Decision, ...] = ()
    """Findings that have no fix, and that the user wants on record."""
    pasted: tuple[str, ...] = ()
    """The original paragraphs of a draft that has no file."""
    language: Language = "zh"

    def compared_by_part(self, document: Document) -> Comparison:
        """With a file that is not text. The page lets none of its paragraphs or fixed parts come or go."""
        old, new = editable_spans(document.text, fixed_spans(document)), editable_spans(self.text, self.fixed or ())
        # A draft of release 0.2 lacks the cells whose text a formula names.
        is_whole = len(old) == len(new)
        pairs = paired_in_order(old, new) if is_whole else paired_with_gaps(document.text, self.text, old, new)
        if pairs is None:
            raise PageError("misfit")
        return Comparison(document.text, self.text, pairs)

    def corrections(self, comparison: Comparison) -> list[Correction]:
        """In the original's order. Fixes and typing that overlap are one correction."""
        found = []
        for group in _overlapping([*comparison.differences, *self._in_code_points(self.accepted)]):
            typed = [one for one in group if isinstance(one, Difference)]
            fixes = [one for one in group if isinstance(one, _Placed)]
            first, last = group[0].first, max(one.last for one in group)
            start = typed[0].start if typed and typed[0].first == first else comparison.origin(first)
            back = ((one.first, one.last, comparison.original[one.start : one.end]) for one in typed)
            old, new = (spliced(self.text, first, last, splices) for splices in (back, (one[:3] for one in fixes)))
            found += [Correction(start, old, new, None if typed else fixes[0].entry)] * (old != new)
        return sorted(found, key=lambda one: (one.start, one.end))

    def fixes(self) -> list[Correction]:
        """The accepted ones alone, as corrections of this text."""
        return self.corrections(Comparison(self.text, self.text, ()))

    def notes(self, comparison: Comparison) -> Iterator[Correction]:
        """Those on words that the original holds."""
        for first, last, _, entry in self._in_code_points(self.noted):
            start, word = comparison.origin(first), self.text[first:last]
            if comparison.original.startswith(word, start):
                yield Correction(start, word, word, entry)

    def _in_code_points(self, decisions: Sequence[Decision]) -> Iterator["_Placed"]:
        units = utf16_offsets(self.text)
        for one in decisions:
            if not 0 <= one.start <= one.end <= units[-1]:
                raise PageError("misfit")
            yield _Placed(bisect_left(units, one.start), bisect_left(units, one.end), one.text, one.entry)


class Locator:
    """Turns a correction of a document's text into a finding in its prose."""

    def __init__(self, corrector: Corrector, document: Document) -> None:
        self._checker = Checker(corrector, document)
        self._prose: dict[int, tuple[Paragraph, int]] = {}
        for paragraph in document.paragraphs:
            offset = 0
            for text, start, _ in paragraph.pieces:
                if start is not None:
                    self._prose |= {start + step: (paragraph, offset + step) for step in range(len(text))}
                offset += len(text)

    def find(self, correction: Correction) -> Finding | None:
        """None if there is no such prose there. What was typed is a finding with no fix, which gives no reason."""
        start, word, _, entry = correction
        is_appended = start not in self._prose and not word
        if (found := self._prose.get(start - is_appended)) is None:
            return None
        paragraph, offset = found[0], found[1] + is_appended
        edit = entry.edit_at(offset) if entry else Edit(offset, offset + len(word), word, word, 1.0, "rule")
        if not paragraph.text.startswith(edit.whole_word().original, offset):
            return None
        finding = next(self._checker.locate(paragraph, [replace(edit, replacement=edit.original)]), None)
        return finding and replace(finding, edit=edit)


def spliced(text: str, first: int, last: int, splices: Iterable[tuple[int, int, str]]) -> str:
    """`text[first:last]`, with the splices made."""
    parts = []
    for start, end, new in splices:
        parts += [text[first:start], new]
        first = end
    return "".join([*parts, text[first:last]])


class _Placed(NamedTuple):
    first: int
    last: int
    text: str
    entry: Entry | None


def _overlapping(parts: Iterable[Difference | _Placed]) -> list[list[Difference | _Placed]]:
    groups: list[list[Difference | _Placed]] = []
    end = 0
    for part in sorted(parts, key=lambda one: (one.first, one.last)):
        if part.first >= end:
            groups.append([])
        groups[-1].append(part)
        end = max(end, part.last)
    return groups
