"""The one way from a file to its findings and back, for the command line and the servers.

file = open_file(data, "report.docx")  # Or document = read_document(text, "notes.md").
findings = Checker(corrector, file.document).check()
fixed = file.changed(accept_all(findings))
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from pathlib import Path
from typing import BinaryIO

from spellgcn.correction.categories import Language
from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Alternative, Edit
from spellgcn.errors import SpellGCNError, way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document, Guess, Lines, Paragraph
from spellgcn.proofreading.findings import Choice, Finding
from spellgcn.proofreading.formats.base import Content, Format, TextFormat, UnreadableError
from spellgcn.proofreading.formats.registry import format_for, refuse_unread
from spellgcn.proofreading.placing import equivalents, guess_under
from spellgcn.proofreading.safety import is_safe
from spellgcn.proofreading.silencing import silenced_lines, silenced_pieces

_HEAD_BYTES = 8000
_CONTEXT = 60
"""Characters of a long line that are kept on each side of a finding."""


@dataclass(frozen=True)
class OpenFile:
    path: Path
    data: bytes
    format: Format
    content: Content

    @property
    def document(self) -> Document:
        return self.content.document

    def changed(self, choices: Sequence[Choice], language: Language = "zh") -> bytes:
        """The file with `choices` made. `format.output` says whether that may take the original's place."""
        if self.format.output == "none":
            raise SpellGCNError(
                tr(
                    "{path}: {name} files can't be written. Mend the file's source.",
                    path=self.path,
                    name=self.format.name,
                )
            )
        return self.content.changed(choices, language) if choices else self.data


def open_file(
    source: bytes | BinaryIO, name: str | Path, encoding: str | None = None, *, strings: bool = False
) -> OpenFile:
    """Read the format that `name` stands for. Nothing is opened by that name.

    With `strings`, the string literals of source code are read as well as its comments.
    """
    path, stream = Path(name), io.BytesIO(source) if isinstance(source, bytes) else source
    refuse_unread(path)
    kind, head = format_for(path, strings=strings), stream.read(_HEAD_BYTES)
    kind.check_head(path, head, encoding)
    data = head + stream.read(kind.most_bytes)
    if len(data) > kind.most_bytes:
        raise SpellGCNError(
            tr("{path} is over {megabytes} MB. ", path=path, megabytes=kind.most_bytes >> 20)
            + way_out(tr("Split it, exclude it, or filter it with spellgcn correct."), tr("Split it."))
        )
    return OpenFile(path, data, kind, kind.open(path, data, encoding))


def read_document(text: str, name: str | Path, *, strings: bool = False) -> Document:
    """The prose of text that is already decoded, such as an editor's buffer. Offsets are into `text`."""
    kind = format_for(Path(name), strings=strings)
    if not isinstance(kind, TextFormat):
        raise UnreadableError(
            tr("{name}: {kind} files are not text. Give the file's bytes.", name=name, kind=kind.name)
        )
    return kind.document(text, name)


class Checker:
    """Checks one document, whole or in parts. Its parts have the same findings either way."""

    def __init__(self, corrector: Corrector, document: Document) -> None:
        self._corrector, self.document = corrector, document
        self.whole = whole_of(document)
        self.offsets = {id(one): start + len(one.label) for one, start in _line_starts(document)}
        """Where each paragraph's text stands in `whole`, by the paragraph's `id`."""
        self.lines = Lines(document.text)
        self.silenced = silenced_lines(document, self.lines)
        self.n_unread = 0
        """So far, the passages that the second reader failed to read."""

    def check(self, paragraphs: Sequence[Paragraph] | None = None) -> list[Finding]:
        """The findings of some of the document's paragraphs, or of all, in their order."""
        return [finding for paragraph, edits in self.edits(paragraphs) for finding in self.locate(paragraph, edits)]

    def edits(self, paragraphs: Sequence[Paragraph] | None = None) -> Iterator[tuple[Paragraph, Sequence[Edit]]]:
        """The slow half of `check`, lazily. The edits don't depend on where a paragraph stands, so they can be kept."""
        paragraphs = self.document.paragraphs if paragraphs is None else paragraphs
        return zip(paragraphs, edits_together(self._corrector, [(self, paragraphs)]), strict=True)

    def is_silenced(self, paragraph: Paragraph) -> bool:
        """Such a paragraph is not read at all, and so is never sent to a large model."""
        pieces = list(silenced_pieces(paragraph, self.lines, self.silenced)) if self.silenced else []
        return bool(pieces) and all(pieces)

    def locate(self, paragraph: Paragraph, edits: Iterable[Edit]) -> Iterator[Finding]:
        """The quick half of `check`. Edits of a stand-in or of a silenced line are dropped.

        Each option of a finding that has a fix is safe to write.
        """
        lines, text = self.lines, self.document.text
        placed = [edit if edit.has_fix or edit.alternatives else _first_prose(paragraph, edit) for edit in edits]
        for edit in self._writable(paragraph, placed):
            spans = paragraph.spans(edit)
            if not spans or any(lines.number(start) in self.silenced for start, _ in spans):
                continue
            start, line = spans[0][0], lines.number(spans[0][0])
            line_start, line_end = lines.starts[line], lines.ends[line]
            end = max((last for _, last in spans if last <= line_end), default=start)
            if any(
                piece.end and not piece.text.isascii() for piece in paragraph.cut(max(edit.start - 1, 0), edit.end + 1)
            ):
                context = _context(paragraph.text, 0, edit.start, edit.end, len(paragraph.text))  # Not as \u4eca.
            else:
                context = _context(text, line_start, start, end, line_end)
            position = start, spans[-1][1], line + 1, start - line_start + 1
            yield Finding(edit, paragraph, self.document, *position, *context)

    def _writable(self, paragraph: Paragraph, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Each edit as it can be written, or else with no fix and its replacement among the alternatives."""
        done = 0
        for index, given in enumerate(edits, start=1):
            edit = given.offered() if given.needs_review else given
            guess = guess_under(paragraph, edit) if edit.has_fix else None
            if guess is Guess.DOUBTFUL or not paragraph.spans(edit):
                continue
            if edit.has_fix:
                limit = edits[index].whole_word().start if index < len(edits) else len(paragraph.text)
                words = ((one, one.whole_word()) for one in equivalents(paragraph.text, edit))
                places = chain([edit], (one for one, word in words if done <= word.start and word.end <= limit))
                safe = (one for one in places if guess is None and is_safe(paragraph, one, self.document))
                found = next(safe, None)
                edit = self._with_safe_options(paragraph, found) if found else _without_fix(paragraph, edit)
            if given.needs_review:  # That marks what the user can accept, so not what must be mended by hand.
                edit = _without_fix(paragraph, edit) if edit.has_fix else replace(edit, needs_review=False)
            done = edit.whole_word().end
            yield edit

    def _with_safe_options(self, paragraph: Paragraph, edit: Edit) -> Edit:
        def can_write(option: Alternative) -> bool:
            other = replace(edit, replacement=option.replacement)
            return not other.has_fix or (
                guess_under(paragraph, other) is None and is_safe(paragraph, other, self.document)
            )

        return replace(edit, alternatives=tuple(filter(can_write, edit.alternatives)))


def _without_fix(paragraph: Paragraph, edit: Edit) -> Edit:
    """A word that reaches into a stand-in has no place in the document, so then the edit is shown bare."""
    return (edit if paragraph.spans(edit.whole_word()) else replace(edit, prefix="", suffix="")).withheld()


def whole_of(document: Document) -> Context:
    """Its prose as one text, with a line for each paragraph and its label."""
    labels = {start: start + len(one.label) for one, start in _line_starts(document) if one.label}
    return Context("\n".join(one.label + one.text for one in document.paragraphs), labels=labels)


def _line_starts(document: Document) -> Iterator[tuple[Paragraph, int]]:
    starts = accumulate((len(one.label) + len(one.text) + 1 for one in document.paragraphs), initial=0)
    return zip(document.paragraphs, starts, strict=False)


def _first_prose(paragraph: Paragraph, edit: Edit) -> Edit:
    """A finding with no fix needs only a place. In Word's 图3, the 3 is often a field that is not to be checked."""
    start = edit.start
    for text, position, _ in () if paragraph.spans(edit) else paragraph.cut(edit.start, edit.end):
        if position is not None:
            return replace(edit, start=start, end=start + len(text), original=text, replacement=text)
        start += len(text)
    return edit


def edits_together(
    corrector: Corrector, parts: Sequence[tuple[Checker, Sequence[Paragraph]]]
) -> Iterator[Sequence[Edit]]:
    """What each checker's `edits` gives for its paragraphs, in one stream. Small documents then fill batches."""
    wholes = [(checker.whole, checker.offsets.get(id(one), -1)) for checker, paragraphs in parts for one in paragraphs]
    texts = ("" if checker.is_silenced(one) else one.text for checker, paragraphs in parts for one in paragraphs)
    owners = (checker for checker, paragraphs in parts for _ in paragraphs)
    for checker, result in zip(owners, corrector.correct_iter(texts, parts_of=wholes), strict=True):
        checker.n_unread += result.n_unread
        yield result.edits


def _context(text: str, line_start: int, start: int, end: int, line_end: int) -> tuple[str, str, str]:
    before = "…" * (start - _CONTEXT > line_start) + text[max(start - _CONTEXT, line_start) : start]
    after = text[end : min(end + _CONTEXT, line_end)] + "…" * (end + _CONTEXT < line_end)
    return before, text[start:end], after
