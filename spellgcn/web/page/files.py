"""A file as the page's editor shows it, and the file again with the editor's changes."""

import hashlib
import re
from typing import Any

from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.document import Lines
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.base import TextContent
from spellgcn.proofreading.formats.registry import copy_path
from spellgcn.proofreading.safety import try_choices
from spellgcn.text.files import LINE_END
from spellgcn.text.spreadsheets import without_surrogates
from spellgcn.web.page.comparison import Comparison, Difference
from spellgcn.web.page.drafts import by_line, fixed_spans, page_ends
from spellgcn.web.page.problems import PageError
from spellgcn.web.page.review import Locator, ReviewedDraft, spliced

_SHOWN_CHARACTER = re.compile(r"\r\n|.", re.DOTALL)


def describe(file: OpenFile) -> dict[str, Any]:
    is_text = isinstance(file.content, TextContent)
    paragraphs = {} if is_text else by_line(file.document)
    return {
        "text": _as_shown(file.document.text),
        "fixed": [] if is_text else fixed_spans(file.document),
        "beyond": [] if is_text else page_ends(file.document),
        "labels": [(line, paragraph.label) for line, paragraph in paragraphs.items() if paragraph.label],
        "locked": [line for line, paragraph in paragraphs.items() if not paragraph.is_writable],
        "name": file.path.name,
        "digest": hashlib.sha256(file.data).hexdigest(),
        "isText": is_text,
        "savedAs": None if file.format.output == "none" else copy_path(file.path).name,
        "skipped": list(file.document.skipped),
    }


def changed_file(file: OpenFile | None, review: ReviewedDraft, corrector: Corrector) -> bytes:
    """With no file, the text in UTF-8."""
    if file is None:
        _refuse_unsafe(review, corrector)
        fixes = ((one.start, one.end, one.replacement) for one in review.fixes())
        return without_surrogates(spliced(review.text, 0, len(review.text), fixes)).encode()
    if isinstance(file.content, TextContent):
        _refuse_unsafe(review, corrector)
        return file.content.file.changed(_text_edits(file.document.text, review))
    comparison, locator = review.compared_by_part(file.document), Locator(corrector, file.document)
    corrections, choices = review.corrections(comparison), []
    changed = {position for one in corrections for position in range(one.start, max(one.end, one.start + 1))}
    notes = [note for note in review.notes(comparison) if changed.isdisjoint(range(note.start, note.end))]
    for correction in sorted([*corrections, *notes], key=lambda one: (one.start, one.end)):
        if (finding := locator.find(correction)) is None:
            raise PageError("outsideProse", Lines(file.document.text).number(correction.start) + 1)
        choices.append(Choice(finding, (correction.entry or correction).replacement))
    return file.changed(choices, review.language)


def _refuse_unsafe(review: ReviewedDraft, corrector: Corrector) -> None:
    """Fixes that are each safe may break markup together. What the user typed is not judged."""
    if not (fixes := [fix for fix in review.fixes() if fix.entry]):
        return
    document = review.read()
    locator = Locator(corrector, document)
    choices = [Choice(found, found.edit.replacement) for fix in fixes if (found := locator.find(fix))]
    if refused := try_choices(document, choices).refused:
        word = refused[0].finding.edit.whole_word()
        raise PageError("breaksMarkup", word.original, refused[0].finding.line)


def _as_shown(text: str) -> str:
    """A browser's text box has one kind of line end."""
    return LINE_END.sub("\n", text)


def _text_edits(text: str, review: ReviewedDraft) -> list[Edit]:
    """The edits that give `text` the review's result, with its own line ends."""
    shown = _as_shown(text)
    places = [*(found.start() for found in _SHOWN_CHARACTER.finditer(text)), len(text)]
    line_end = found[0] if (found := LINE_END.search(text)) else "\n"
    comparison = Comparison(shown, review.text, [Difference(0, len(review.text), 0, len(shown))])
    edits = []
    for one in review.corrections(comparison):
        start, end = places[one.start], places[one.end]
        edits.append(Edit(start, end, text[start:end], one.replacement.replace("\n", line_end), 1.0, "rule"))
    return edits
