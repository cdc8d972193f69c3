"""The errata table of the edits that were accepted on the page."""

from bisect import bisect_left
from dataclasses import replace

from spellgcn.correction.categories import Language
from spellgcn.correction.corrector import Corrector
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.document import Paragraph
from spellgcn.proofreading.reports.errata import Kind, errata_table
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.drafts import Draft, by_line
from spellgcn.web.page.files import Entry, Locator


class Errata(Draft):
    """Its text is as it was before the entries were accepted."""

    entries: list[tuple[int, Entry]]
    """Each with the start of its whole word."""
    kind: Kind
    language: Language


def errata_file(errata: Errata, file: OpenFile | None, corrector: Corrector) -> bytes:
    """`file` gives the pages, slides or cells of a file that has no lines."""
    document, units = errata.read(), utf16_offsets(errata.text)
    if file:
        places = {line: paragraph.place for line, paragraph in by_line(file.document).items()}
        paragraphs = [Paragraph(one.pieces, places.get(line)) for line, one in enumerate(document.paragraphs)]
        document = replace(document, paragraphs=paragraphs)
    locator, findings = Locator(corrector, document), []
    for start, entry in errata.entries:
        edit = entry.edit_at(bisect_left(units, start))
        if (finding := locator.find(edit)) is None:
            word = edit.whole_word().replacement
            raise SpellGCNError(f"The accepted edit {word} is no longer in prose, so it has no place. Take it back.")
        findings.append((errata.name, finding))
    return errata_table(findings, errata.kind, errata.language)
