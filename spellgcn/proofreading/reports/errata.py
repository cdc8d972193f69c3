"""Findings as an errata table (勘误表), for an editor to work through or hand to an author."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal, NamedTuple

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import OPAQUE
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.office.excel import ERRATA_MARK
from spellgcn.proofreading.reports.errata_summary import TITLE, Summary
from spellgcn.proofreading.reports.terminal import printable
from spellgcn.text.spreadsheets import as_text, without_surrogates

Kind = Literal["xlsx", "csv"]

MEDIA_TYPES: dict[Kind, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
_TITLE = {"en": "Errata", "zh": "勘误表"}
_HEADINGS = {
    "en": ("File", "Place", "Context", "Original", "Suggestion", "Category", "Confidence", "Reason"),
    "zh": ("文件", "位置", "上下文", "原文", "建议", "类别", "置信度", "理由"),
}
_WIDTHS = (20, 44, 60, 12, 12, 18, 12, 50)
_SUMMARY_WIDTH = 26
_LINE = {"en": "line {}, column {}", "zh": "第 {} 行第 {} 列"}
_NOTHING = {"en": "(delete)", "zh": "（删除）"}
_TO_REVIEW = {"en": " (from the large model alone)", "zh": "（仅大模型提出）"}
_NO_FIX = {"en": "(check)", "zh": "（请核对）"}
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
    rows = [_erratum(str(name), finding, language) for name, finding in findings]
    return _workbook(rows, language, summary) if kind == "xlsx" else _csv(rows, language)


def _erratum(name: str, finding: Finding, language: Language) -> _Erratum:
    word, text = finding.offered().edit.whole_word(), finding.paragraph.text
    place = getattr(finding.place, language) if finding.place else _LINE[language].format(finding.line, finding.column)
    before = _SENTENCE_END.split(text[max(word.start - _CONTEXT - 1, 0) : word.start])[-1]
    after = _SENTENCE_END.split(text[word.end : word.end + _CONTEXT + 1])[0]
    before = f"…{before[1:]}" if len(before) > _CONTEXT else before.lstrip()
    after = f"{after[:-1]}…" if len(after) > _CONTEXT else after.rstrip()
    suggestion = (word.replacement or _NOTHING[language]) if word.has_fix else _NO_FIX[language]
    suggestion += _TO_REVIEW[language] if word.needs_review else ""
    if not word.has_fix and word.alternatives:
        suggestion = f"{word.alternatives[0].replacement or _NOTHING[language]} {suggestion}"
    texts = name, place, before, word.original, after, suggestion, CATEGORIES[word.category].title[language]
    clean = (printable(without_surrogates(one)).replace(OPAQUE, "…") for one in (*texts, finding.why(language)))
    return _Erratum._make([*clean, word.confidence])


def _csv(rows: list[_Erratum], language: Language) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)  # A spreadsheet that expects semicolons must not cut a cell.
    writer.writerow(_HEADINGS[language])
    writer.writerows([*map(as_text, row.texts()), f"{row.confidence:.0%}", as_text(row.reason)] for row in rows)
    return output.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads Chinese.


def _workbook(rows: list[_Erratum], language: Language, summary: Summary | None) -> bytes:
    from xlsxwriter import Workbook

    if len(rows) > _MOST_ROWS:
        raise SpellGCNError(f"A sheet holds {_MOST_ROWS:,} findings at most, and there are {len(rows):,}. Use CSV.")
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"category": ERRATA_MARK})
        sheet = book.add_worksheet(_TITLE[language])
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#BFBFBF"}
        text, percent = (book.add_format(cell | {"num_format": pattern}) for pattern in ("@", "0%"))
        heading = book.add_format(cell | {"bold": True, "bg_color": "#F2F2F2"})
        mark = book.add_format({"bold": True, "font_color": "#C00000"})
        for column, (name, width) in enumerate(zip(_HEADINGS[language], _WIDTHS, strict=True)):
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
            counts = book.add_worksheet(TITLE[language])
            counts.set_column(0, 2, _SUMMARY_WIDTH)
            for number, cells in enumerate(summary.rows(language)):
                is_heading = len(cells) > 1 and isinstance(cells[1], str)
                counts.write_row(number, 0, cells, heading if is_heading else None)
    return output.getvalue()
