"""PDF files, which are read and never written."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

from spellgcn.correction.categories import Language
from spellgcn.errors import SpellGCNError, missing_extra
from spellgcn.messages import tr, tr_later, tr_plural
from spellgcn.proofreading.document import OPAQUE, Document, Paragraph, Piece, Place
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.base import SkippedError
from spellgcn.proofreading.formats.pdf_layout import PrintedLine, read_blocks
from spellgcn.proofreading.formats.pieces import join_lines, without

MOST_PAGES = 10_000
MOST_MEMORY = 512 << 20
MOST_SECONDS = 300

_FAILURES = {
    "pages": tr_later("it has over {pages:,} pages. Split it."),
    "password": tr_later("it has a password. Save a copy without one."),
    "damage": tr_later("it is damaged, or is no PDF. Export it again."),
    "limit": tr_later("it is damaged, or takes over {megabytes} MB or {seconds} seconds to unpack. Split it."),
}
_PROBLEMS = {
    "picture": tr_later(
        "no text layer on {pages}, as in a scan. Run OCR on the file, or check the document that it was made from."
    ),
    "fonts": tr_later("no readable text on {pages}, as the fonts don't name their characters. Run OCR on the file."),
}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\u2e80-\u2eff\ud800-\uf8ff\ufffd-\uffff]+")


@dataclass(frozen=True)
class PdfFile:
    document: Document

    def changed(self, choices: Sequence[Choice], language: Language) -> bytes:
        raise SpellGCNError(tr("A PDF can't be written. Mend the document that it was made from."))


def open_pdf(name: str, data: bytes) -> PdfFile:
    pages = _extract(name, data)
    blocks = read_blocks([[PrintedLine(*line) for line in page["lines"]] for page in pages])
    texts, paragraphs, position = [], [], 0
    for block in blocks:
        # What is on the other side of a page's end is read as context, and checked on its own page.
        pieces = join_lines([list(without(_NOT_TEXT, [Piece(block.text, position)], OPAQUE))]).pieces
        before, after = (Piece(_NOT_TEXT.sub(OPAQUE, text)) for text in (block.before, block.after))
        paragraphs.append(Paragraph([before, *pieces, after], Place(f"page {block.page}", f"第 {block.page} 页")))
        texts.append(_NOT_TEXT.sub(lambda found: OPAQUE * len(found[0]), block.text))
        position += len(block.text) + 1
    skipped = [
        tr(sentence, pages=_page_list(numbers, len(pages)))
        for problem, sentence in _PROBLEMS.items()
        if (numbers := [number for number, page in enumerate(pages, start=1) if page["problem"] == problem])
    ]
    if not texts and not skipped:
        skipped.append(tr(_PROBLEMS["picture"], pages=tr("any page")))
    return PdfFile(Document("\n".join(texts), paragraphs, skipped=skipped))


def _extract(name: str, data: bytes) -> list[dict[str, Any]]:
    if find_spec("pypdfium2") is None:
        raise SkippedError(
            tr("{name}: {detail}", name=name, detail=missing_extra(tr("Reading PDF"), "pypdfium2", "pdf"))
        )
    # -P keeps the files beside the program from standing in for the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_pages.py")), str(MOST_MEMORY), str(MOST_PAGES)]
    try:
        output = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, check=True).stdout
        pages = [json.loads(line) for line in output.splitlines()]
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        pages = [{"error": "limit"}]
    if pages and "error" in pages[-1]:
        cause = tr(_FAILURES[pages[-1]["error"]], pages=MOST_PAGES, megabytes=MOST_MEMORY >> 20, seconds=MOST_SECONDS)
        raise SkippedError(tr("{name} can't be read as a PDF: {cause}", name=name, cause=cause))
    return pages


def _page_list(numbers: Sequence[int], n_pages: int) -> str:
    if len(numbers) == n_pages:
        return tr("any page") if n_pages > 1 else tr("its one page")
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    names = [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]
    pages = tr_plural("page {numbers}", "pages {numbers}", len(numbers), numbers=", ".join(names[:10]))
    return tr("{pages} and more", pages=pages) if len(names) > 10 else pages
