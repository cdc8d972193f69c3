"""What a check finds, and what the user makes of it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spellgcn.correction.categories import Language
from spellgcn.correction.explanation import explain_edit
from spellgcn.correction.result import Alternative, Edit
from spellgcn.proofreading.document import Document, Paragraph, Place, Span


@dataclass(frozen=True)
class Finding:
    edit: Edit
    """Its offsets are into `paragraph.text`. Show a person `edit.whole_word()`."""
    paragraph: Paragraph
    document: Document = field(repr=False, compare=False)
    start: int
    end: int
    """Of the edit in the document's text, with any markup inside it. An insertion has `start == end`."""
    line: int
    column: int
    """Both count from 1, and the column counts code points."""
    before: str
    marked: str
    after: str
    """The line, in three parts. `marked` is as much of the edit as stands on it."""
    is_warning: bool = False
    """The project's `warn` lists its rule, so it is reported and fails no build."""

    @property
    def place(self) -> Place | None:
        return self.paragraph.place

    @property
    def word_span(self) -> Span:
        """Where the edit's whole word stands in the document's text."""
        spans = self.paragraph.spans(self.edit.whole_word())
        return (spans[0][0], spans[-1][1]) if spans else (self.start, self.end)

    @property
    def word_to_protect(self) -> str:
        """A guess. One character would silence too much, and only a word that spans a gap keeps it closed."""
        edit, text = self.edit, self.paragraph.text
        word = edit.whole_word()
        start, end = word.start, word.end
        if not edit.original:
            start, end = max(min(start, edit.start - 1), 0), max(end, edit.end + 1)
        elif end - start == 1:
            start, end = (start - 1, end) if text[start - 1 : start].isalpha() else (start, end + 1)
        return text[start:end].strip()

    def offered(self) -> "Finding":
        """For a user who decides on this one finding: if it needs review, with its suggestion as a fix."""
        return replace(self, edit=self.edit.offered()) if self.edit.needs_review else self

    def why(self, language: Language, option: Alternative | None = None) -> str:
        """The reason for an option, or for the best one. A fix that the format can't take keeps its reason."""
        edit = self.edit
        if not edit.has_fix and edit.alternatives:
            option = option if option and option.replacement != edit.original else edit.alternatives[0]
            edit = replace(edit, replacement=option.replacement)
        return explain_edit(edit, option, language)

    def is_inside(self, word: str) -> bool:
        edit = self.edit
        return bool(word) and word in self.paragraph.text[max(edit.end - len(word), 0) : edit.start + len(word)]

    def changes(self, replacement: str) -> list[Edit]:
        """The edits of the document's text that write `replacement`, which is one of `edit.options` as a rule."""
        return self.paragraph.changes(replace(self.edit, replacement=replacement), self.document.text)


def with_warnings(findings: Iterable[Finding], warn: Container[str]) -> list[Finding]:
    """`warn` holds rule ids, as `categories.expand` gives them."""
    return [replace(one, is_warning=True) if one.edit.rule in warn else one for one in findings]


class Choice(NamedTuple):
    """An accepted finding. One that has no fix changes no text, though a format may attach a comment to it."""

    finding: Finding
    replacement: str


def accept_all(findings: Iterable[Finding]) -> list[Choice]:
    return [Choice(finding, finding.edit.replacement) for finding in findings]


def collect_changes(choices: Iterable[Choice]) -> list[Edit]:
    """The edits of the document's text, in order, as `apply_edits` takes them."""
    changes = (change for finding, replacement in choices for change in finding.changes(replacement))
    return sorted(changes, key=lambda change: (change.start, change.end))
