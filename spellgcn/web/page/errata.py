"""The errata table of the edits that were accepted on the page."""

from bisect import bisect_left
from dataclasses import replace

from pydantic import BaseModel

from spellgcn.correction.categories import Language, choose
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Reason
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.document import Document, Lines, Paragraph, Place
from spellgcn.proofreading.reports.errata import Kind, errata_table
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.drafts import Draft
from spellgcn.web.page.files import Locator


class Entry(BaseModel):
    start: int
    """Of the whole word."""
    prefix: str
    original: str
    suffix: str
    replacement: str
    category: str
    confidence: float
    reason: Reason


class Errata(Draft):
    """Its text is as it was before the entries were accepted."""

    entries: list[Entry]
    kind: Kind
    language: Language


def errata_file(errata: Errata, file: OpenFile | None, corrector: Corrector) -> bytes:
    """`file` gives the pages, slides or cells of a file that has no lines."""
    choose({entry.category for entry in errata.entries})  # It refuses an unknown one.
    document, units = errata.read(), utf16_offsets(errata.text)
    if file:
        places = _places(file.document)
        paragraphs = [Paragraph(one.pieces, places.get(line)) for line, one in enumerate(document.paragraphs)]
        document = replace(document, paragraphs=paragraphs)
    locator, findings = Locator(corrector, document), []
    for entry in errata.entries:
        edit = Edit(bisect_left(units, entry.start), 0, **entry.model_dump(exclude={"start"}))
        if (finding := locator.find(edit)) is None:
            word = edit.whole_word().replacement
            raise SpellGCNError(f"The accepted edit {word} is no longer in prose, so it has no place. Take it back.")
        findings.append((errata.name, finding))
    return errata_table(findings, errata.kind, errata.language)


def _places(document: Document) -> dict[int, Place | None]:
    lines = Lines(document.text)
    return {
        lines.number(piece.start): paragraph.place
        for paragraph in document.paragraphs
        for piece in paragraph.pieces
        if piece.start is not None
    }
