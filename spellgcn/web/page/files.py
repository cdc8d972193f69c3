"""A file as the page's editor shows it, and the file again with the editor's changes."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, field_validator

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Reason
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.checker import Checker, OpenFile
from spellgcn.proofreading.document import Document, Lines, Paragraph
from spellgcn.proofreading.findings import Choice, Finding
from spellgcn.proofreading.formats.base import TextContent
from spellgcn.proofreading.formats.registry import copy_path
from spellgcn.text.files import LINE_END
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.drafts import fixed_spans, page_ends

_SHOWN_CHARACTER = re.compile(r"\r\n|.", re.DOTALL)


class Entry(BaseModel):
    """A finding that was accepted."""

    prefix: str
    original: str
    suffix: str
    replacement: str
    category: str
    confidence: float
    reason: Reason

    @field_validator("category")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in CATEGORIES:
            raise ValueError(f"There is no category {name!r}.")
        return name

    def edit_at(self, start: int) -> Edit:
        """As `Locator.find` takes it."""
        return Edit(start, start, **self.model_dump())


Change = tuple[int, int, str, Entry | None]
"""A start and an end in the text that `describe` gave, what now stands there, and the reason unless it was typed."""


def describe(file: OpenFile) -> dict[str, Any]:
    is_text = isinstance(file.content, TextContent)
    return {
        "text": LINE_END.sub("\n", file.document.text),  # A browser's text box has one kind of line end.
        "fixed": [] if is_text else fixed_spans(file.document),
        "beyond": [] if is_text else page_ends(file.document),
        "name": file.path.name,
        "digest": hashlib.sha256(file.data).hexdigest(),
        "isText": is_text,
        "savedAs": None if file.format.output == "none" else copy_path(file.path).name,
        "skipped": list(file.document.skipped),
    }


def changed_file(file: OpenFile, changes: Sequence[Change], corrector: Corrector, language: Language) -> bytes:
    edits = list(_edits(file.document.text, changes))
    if isinstance(file.content, TextContent):
        return file.content.file.changed([edit for edit, _ in edits])
    locator, choices = Locator(corrector, file.document), []
    for edit, entry in edits:
        found = entry.edit_at(edit.start) if entry else None
        if not found or found.whole_word().original != edit.original:
            # What was typed is none of its finding's options, so Word's comment gives it no reason.
            found, replacement = replace(edit, replacement=edit.original), edit.replacement
        else:
            replacement = found.replacement
        if (finding := locator.find(found)) is None:
            line = Lines(file.document.text).number(edit.start) + 1
            raise SpellGCNError(
                f"{file.path}: the change on line {line} is outside the prose that is checked, and can't be "
                "written to the file. Undo it here, and make it in the downloaded copy."
            )
        choices.append(Choice(finding, replacement))
    return file.changed(choices, language)


class Locator:
    """Turns an edit of a document's text into a finding in its prose."""

    def __init__(self, corrector: Corrector, document: Document) -> None:
        self._checker = Checker(corrector, document)
        self._prose: dict[int, tuple[Paragraph, int]] = {}
        for paragraph in document.paragraphs:
            offset = 0
            for text, start, _ in paragraph.pieces:
                if start is not None:
                    self._prose |= {start + step: (paragraph, offset + step) for step in range(len(text))}
                offset += len(text)

    def find(self, edit: Edit) -> Finding | None:
        """`edit.start` is where its whole word starts in the text. Gives None if there is no such prose there."""
        word = edit.prefix + edit.original + edit.suffix
        is_appended = edit.start not in self._prose and not word
        if (found := self._prose.get(edit.start - is_appended)) is None:
            return None
        paragraph, start = found[0], found[1] + is_appended + len(edit.prefix)
        if not paragraph.text.startswith(word, start - len(edit.prefix)):
            return None
        return next(self._checker.locate(paragraph, [replace(edit, start=start, end=start + len(edit.original))]), None)


def _edits(text: str, changes: Sequence[Change]) -> Iterator[tuple[Edit, Entry | None]]:
    """The changes as edits of `text`, with its own line ends."""
    units = utf16_offsets(LINE_END.sub("\n", text))
    places = [*(found.start() for found in _SHOWN_CHARACTER.finditer(text)), len(text)]
    line_end = found[0] if (found := LINE_END.search(text)) else "\n"
    done = 0
    for first, last, typed, entry in changes:
        if not done <= first <= last <= units[-1]:
            raise SpellGCNError("The changes don't fit the file. Copy the text, and open the file again.")
        start, end, done = places[bisect_left(units, first)], places[bisect_left(units, last)], last
        if (new := typed.replace("\n", line_end)) != text[start:end]:
            yield Edit(start, end, text[start:end], new, 1.0, "rule", category="rule"), entry
