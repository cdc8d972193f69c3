"""The errata table of what differs between a draft's original and its result."""

from collections.abc import Iterator
from dataclasses import replace

from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Message
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.document import Document, Lines, Paragraph, Piece
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.base import TextContent
from spellgcn.proofreading.reports.errata import Kind, errata_table
from spellgcn.proofreading.reports.errata_summary import Summary, count_characters
from spellgcn.text.alignment import category_of
from spellgcn.web.page.comparison import Comparison, paired_in_order, paragraph_pairs
from spellgcn.web.page.drafts import by_line
from spellgcn.web.page.problems import PageError
from spellgcn.web.page.review import Correction, Locator, ReviewedDraft, spliced

_BY_HAND = Message("edited by hand", "手动修改")


class Errata(ReviewedDraft):
    kind: Kind


def errata_file(errata: Errata, file: OpenFile | None, corrector: Corrector) -> bytes:
    if file is None:
        comparison = _compared_with_pasted(errata)
        document = errata.model_copy(update={"text": comparison.original}).read()
    elif isinstance(file.content, TextContent):
        document = file.document
        pairs = paragraph_pairs(document.text, errata.text)
        comparison = Comparison(document.text, errata.text, pairs, finds_moves=True)
    else:
        document, comparison = file.document, errata.compared_by_part(file.document)
    corrections = sorted([*errata.corrections(comparison), *errata.notes(comparison)], key=lambda one: one.start)
    if not corrections:
        raise PageError("nothingChanged")
    findings = list(_findings(corrections, document, Locator(corrector, document)))
    summary = Summary.of(findings, count_characters(document.paragraphs))
    return errata_table([(errata.name, finding) for finding in findings], errata.kind, errata.language, summary)


def _compared_with_pasted(review: ReviewedDraft) -> Comparison:
    """With no file, a paragraph that the user wrote or removed whole is no correction: it is its own original."""
    pasted, text = "\n".join(review.pasted), review.text
    pairs = list(paragraph_pairs(pasted, text))
    whole = {pair for pair in pairs if pair.first == pair.last or pair.start == pair.end}
    typed = sorted(set(Comparison(pasted, text, pairs, finds_moves=True).differences) - whole)
    original = spliced(text, 0, len(text), ((one.first, one.last, pasted[one.start : one.end]) for one in typed))
    return Comparison(original, text, paired_in_order(list(Lines(original).spans()), list(Lines(text).spans())))


def _findings(corrections: list[Correction], document: Document, locator: Locator) -> Iterator[Finding]:
    """A fix is quoted from the prose. Typing, which may be in markup or code, is quoted from its line as it stands."""
    text, lines, paragraphs = document.text, Lines(document.text), by_line(document)
    for correction in corrections:
        if correction.entry and (finding := locator.find(correction)):
            yield finding
            continue
        start, old, new, entry = correction
        line, column = lines.position(start)
        before, after = (
            text[lines.starts[line] : start],
            text[correction.end : lines.ends[lines.number(correction.end)]],
        )
        edit = Edit(column, column + len(old), old, new, 1.0, "rule", category=category_of(old, new), message=_BY_HAND)
        if entry:
            edit = replace(
                edit, category=entry.category, rule=entry.rule, confidence=entry.confidence, message=entry.why
            )
        elif not old and before:
            edit = replace(edit, prefix=before[-1])
        place = paragraphs[line].place if line in paragraphs else None
        paragraph = Paragraph([Piece(before + old + after, lines.starts[line])], place)
        yield Finding(edit, paragraph, document, start, correction.end, line + 1, column + 1, before, old, after)
