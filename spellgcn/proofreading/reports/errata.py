"""Findings as an errata table (勘误表), for an editor to work through or hand to an author."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal, NamedTuple

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.errors import SpellGCNError
from spellgcn.messages import speaking, tr, user_language
from spellgcn.proofreading.document import OPAQUE
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.office.excel import ERRATA_MARK
from spellgcn.proofreading.reports.errata_summary import Summary
from spellgcn.proofreading.reports.terminal import printable
from spellgcn.text.spreadsheets import as_text, without_surrogates

Kind = Literal["xlsx", "csv"]

MEDIA_TYPES: dict[Kind, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
_WIDTHS = (20, 44, 60, 12, 12, 18, 12, 50)
_SUMMARY_WIDTH = 26
_CONTEXT = 30
_SENTENCE_END = re.compile("(?<=[。！？!?\n\u2028])(?![。！？!?”’」』）])")
_MOST_ROWS = (1 << 20) - 1


class _Erratum(NamedTuple):
    file: str
    place: str
    before: str
    original: str
    after: str
    suggestion: str
    category: str
    reason: str
    confidence: float

    def texts(self) -> tuple[str, ...]:
        context = self.before + self.original + self.after
        return self.file, self.place, context, self.original, self.suggestion, self.category


def errata_table(
    findings: Iterable[tuple[str | PurePath, Finding]],
    kind: Kind,
    language: Language = "zh",
    summary: Summary | None = None,
) -> bytes:
    """A row for each finding, which comes with the name of its file. Only a workbook has room for the summary."""
    with speaking(language):
        rows = [_erratum(str(name), finding) for name, finding in findings]
        return _workbook(rows, summary) if kind == "xlsx" else _csv(rows)


def _headings() -> tuple[str, ...]:
    where = tr("File"), tr("Place"), tr("Context")
    return *where, tr("Original"), tr("Suggestion"), tr("Category"), tr("Confidence"), tr("Reason")


def _erratum(name: str, finding: Finding) -> _Erratum:
    word, text, language = finding.offered().edit.whole_word(), finding.paragraph.text, user_language()
    line = tr("line {line}, column {column}", line=finding.line, column=finding.column)
    place = getattr(finding.place, language) if finding.place else line
    before = _SENTENCE_END.split(text[max(word.start - _CONTEXT - 1, 0) : word.start])[-1]
    after = _SENTENCE_END.split(text[word.end : word.end + _CONTEXT + 1])[0]
    before = f"…{before[1:]}" if len(before) > _CONTEXT else before.lstrip()
    after = f"{after[:-1]}…" if len(after) > _CONTEXT else after.rstrip()
    suggestion = (word.replacement or tr("(delete)")) if word.has_fix else tr("(check)")
    suggestion += tr(" (from the large model alone)") if word.needs_review else ""
    if not word.has_fix and word.alternatives:
        suggestion = f"{word.alternatives[0].replacement or tr('(delete)')} {suggestion}"
    texts = name, place, before, word.original, after, suggestion, CATEGORIES[word.category].title[language]
    clean = (printable(without_surrogates(one)).replace(OPAQUE, "…") for one in (*texts, finding.why(language)))
    return _Erratum._make([*clean, word.confidence])


def _csv(rows: list[_Erratum]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)  # A spreadsheet that expects semicolons must not cut a cell.
    writer.writerow(_headings())
    writer.writerows([*map(as_text, row.texts()), f"{row.confidence:.0%}", as_text(row.reason)] for row in rows)
    return output.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads Chinese.


def _workbook(rows: list[_Erratum], summary: Summary | None) -> bytes:
    from xlsxwriter import Workbook

    if len(rows) > _MOST_ROWS:
        raise SpellGCNError(
            tr(
                "A sheet holds {most_rows:,} findings at most, and there are {count:,}. Use CSV.",
                most_rows=_MOST_ROWS,
                count=len(rows),
            )
        )
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"category": ERRATA_MARK})
        sheet = book.add_worksheet(tr("Errata"))
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#BFBFBF"}
        text, percent = (book.add_format(cell | {"num_format": pattern}) for pattern in ("@", "0%"))
        heading = book.add_format(cell | {"bold": True, "bg_color": "#F2F2F2"})
        mark = book.add_format({"bold": True, "font_color": "#C00000"})
        for column, (name, width) in enumerate(zip(_headings(), _WIDTHS, strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, name, heading)
        for number, row in enumerate(rows, start=1):
            for column, value in (*enumerate(row.texts()), (len(_WIDTHS) - 1, row.reason)):
                if value.startswith("<r>"):  # XlsxWriter would take it for its own markup.
                    sheet.write_rich_string(number, column, value[:1], value[1:2], value[2:], text)
                else:
                    sheet.write_string(number, column, value, text)
            if row.original and (row.before or row.after):
                sheet.write_rich_string(number, 2, *filter(None, (row.before, mark, row.original, row.after)), text)
            sheet.write_number(number, len(_WIDTHS) - 2, round(row.confidence, 2), percent)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(_WIDTHS) - 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        if summary:
            counts = book.add_worksheet(tr("Summary"))
            counts.set_column(0, 2, _SUMMARY_WIDTH)
            for number, cells in enumerate(summary.rows()):
                is_heading = len(cells) > 1 and isinstance(cells[1], str)
                counts.write_row(number, 0, cells, heading if is_heading else None)
    return output.getvalue()
