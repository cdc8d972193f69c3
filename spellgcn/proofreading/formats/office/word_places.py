"""Where a person finds a Word paragraph. The file does not say on which page it falls, so its heading serves."""

from collections import Counter

from spellgcn.proofreading.document import Place
from spellgcn.proofreading.formats.office.drawings import within
from spellgcn.proofreading.formats.office.package import Element, attribute, local_name
from spellgcn.proofreading.formats.office.word_styles import Styles

NOTES = {"footnote": "脚注", "endnote": "尾注"}
_MARGINS = {"header": Place("header", "页眉"), "footer": Place("footer", "页脚")}
_TEXT_BOX = Place("text box", "文本框")
_HEADING_LENGTH = 16


class Places:
    """Give it the paragraphs in their order, the body's first."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._heading: Place | None = None
        self._counts = Counter[object]()
        self._numbers: dict[object, int] = {}

    def of(self, paragraph: Element, role: str, text: str) -> Place:
        if role in _MARGINS:
            return _MARGINS[role]
        if (kind := role.removesuffix("s")) in NOTES:
            number = self._number((kind, note_id(paragraph)), kind)
            return Place(f"{kind} {number}", f"{NOTES[kind]} {number}")
        for reference in paragraph.iter("{*}footnoteReference", "{*}endnoteReference"):
            kind = local_name(reference).removesuffix("Reference")
            self._number((kind, attribute(reference, "id")), kind)
        if next(paragraph.iterancestors("{*}txbxContent"), None) is not None:
            return self._under_heading(_TEXT_BOX)
        if cells := list(paragraph.iterancestors("{*}tc")):
            return self._under_heading(self._cell(cells[-1]))
        if text.strip() and self._styles.is_heading(paragraph):
            title = " ".join(text.split())
            title = title[:_HEADING_LENGTH] + "…" * (len(title) > _HEADING_LENGTH)
            self._heading, self._counts["p"], self._counts["tbl"] = Place(f'"{title}"', f"“{title}”"), 0, 0
            return self._under_heading(Place("heading", "标题"))
        self._counts["p"] += bool(text.strip())
        return self._under_heading(Place(f"paragraph {self._counts['p']}", f"第 {self._counts['p']} 段"))

    def _cell(self, cell: Element) -> Place:
        row = next(cell.iterancestors("{*}tr"), cell)
        table = next(row.iterancestors("{*}tbl"), row)
        numbers = self._number(table, "tbl"), self._number(row, table), self._number(cell, row)
        return Place("table {}, row {}, cell {}".format(*numbers), "第 {} 个表格第 {} 行第 {} 格".format(*numbers))

    def _number(self, thing: object, series: object) -> int:
        if thing not in self._numbers:
            self._counts[series] += 1
            self._numbers[thing] = self._counts[series]
        return self._numbers[thing]

    def _under_heading(self, place: Place) -> Place:
        return within(self._heading, place) if self._heading else place


def note_id(paragraph: Element) -> str | None:
    return attribute(next(paragraph.iterancestors("{*}footnote", "{*}endnote"), None), "id")
