"""Excel files: the text of cells and shapes. Text that a formula or a filter reads is reported, and never changed."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from spellgcn.correction.categories import Language
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_later
from spellgcn.proofreading.document import Place
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.areas import cell_name, column_number
from spellgcn.proofreading.formats.office.dependents import RULE_TAGS, Dependents, SheetTable
from spellgcn.proofreading.formats.office.drawings import read_linked, read_shapes, within
from spellgcn.proofreading.formats.office.package import Element, Package, PackageKind, attribute, local_name
from spellgcn.proofreading.formats.office.prose import XML_SPACE, OfficeFile, Reader, listed, text_item

ERRATA_MARK = "SpellGCN errata"
"""The category, among its properties, of a workbook that lists errors on purpose."""

_KIND = PackageKind(tr_later("an Excel workbook"), ".xlsx", "xl/workbook.xml", "workbook")
_SHAPE = Place("shape", "形状")
_DEPENDED_ON = Place("read by a formula or rule", "被公式或规则引用")
_LETTER = re.compile(r"[^\W\d_]")
_ROW = re.compile("[0-9]{1,7}")
_CELL = re.compile("([A-Za-z]{1,3})[0-9]+")
_CELLS = "{*}sheetData/{*}row/{*}c"


@dataclass
class _Text:
    """Cells with the same text often share one string. It is read once, and a change reaches them all."""

    part: str
    sheet: str
    cell: str
    order: int | None
    """For a cell that holds its own text, how many cells come before it in its sheet."""
    n_cells: int = 0
    is_depended_on: bool = False

    @property
    def place(self) -> Place:
        name, n_others = f"{self.sheet}!{self.cell}", self.n_cells - 1
        cells = (
            Place(f"{name} and {n_others:,} more", f"{name} 及另外 {n_others} 处") if n_others else Place(name, name)
        )
        return within(cells, _DEPENDED_ON) if self.is_depended_on else cells


class _Label(NamedTuple):
    """An attribute of a table's column that must have the same text as a cell, or Excel reports damage."""

    table: SheetTable
    column: Element
    attribute: str


def open_workbook(name: str, data: bytes) -> OfficeFile:
    return OfficeFile(name, data, _KIND, _Workbook)


class _Workbook(Reader):
    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._strings_part = next((link.part for link in package.links(package.main, "sharedStrings")), "")
        self._strings = package.xml(self._strings_part).findall("{*}si") if self._strings_part else []
        self._texts: dict[Element, _Text] = {}
        """By what holds the text: a shared string, or a copy of the cell."""
        self._labels: list[tuple[Element, _Label]] = []
        """Each with what holds its cell's text."""
        properties = (package.xml(link.part) for link in package.links("", "core-properties"))
        if any(root.findtext("{*}category") == ERRATA_MARK for root in properties):
            self.prose.skipped.append(tr("it is an errata table, which quotes errors on purpose."))
            return
        parts = {link.id: link.part for link in package.links(package.main)}
        sheets = {
            part: sheet.get("name", "")
            for sheet in package.xml(package.main).iterfind("{*}sheets/{*}sheet")
            if (part := parts.get(attribute(sheet, "id") or ""))
        }
        self._read_cells(sheets)
        for part, name in sheets.items():
            for drawing in package.links(part, "drawing"):
                read_shapes(self.prose, drawing.part, within(Place(name, name), _SHAPE))
                read_linked(self.prose, drawing.part, Place(name, name))

    def write(self, choices: Sequence[Choice], language: Language) -> None:
        before = {holder: _value(holder) for holder in self._texts}
        super().write(choices, language)
        changed = {holder for holder, old in before.items() if _value(holder) != old}
        if kept := [text.place for holder, text in self._texts.items() if text.is_depended_on and holder in changed]:
            raise SpellGCNError(
                tr(
                    "{name}: a change could alter what the workbook calculates ({places}). "
                    "Undo it here, and make it in Excel.",
                    name=self.package.name,
                    places=listed(kept),
                )
            )
        cells: dict[str, list[Element]] = {}
        for holder in changed:
            for element in _text_elements(holder):
                if (element.text or "").strip() != element.text:
                    element.set(XML_SPACE, "preserve")
            if (text := self._texts[holder]).order is not None:
                if text.part not in cells:
                    cells[text.part] = self.package.xml(text.part).findall(_CELLS)
                cells[text.part][text.order][:] = [deepcopy(child) for child in holder]
        for holder, label in self._labels:
            if holder in changed:
                self._relabel(label, _value(holder).replace("\n", "_x000a_"))

    def _read_cells(self, sheets: dict[str, str]) -> None:
        dependents = Dependents(self.package, sheets)
        by_sheet = {name.lower(): self._scan(part, name, dependents) for part, name in sheets.items()}
        for sheet, columns in by_sheet.items():
            for column, (rows, texts) in columns.items():
                for text in compress(texts, map(dependents.rows_read(sheet, column), rows)):
                    text.is_depended_on = True
        for holder, text in self._texts.items():
            items = [text_item(element) for element in _text_elements(holder)]
            self.prose.add(text.part, items, text.place, is_fixed=text.is_depended_on)

    def _scan(self, part: str, sheet: str, dependents: Dependents) -> dict[int, tuple["array[int]", list[_Text]]]:
        """For each column, the rows that hold text, and their texts."""
        labels = {
            cell: label for table in dependents.tables if table.sheet == sheet.lower() for cell, label in _labels(table)
        }
        columns: dict[int, tuple[array[int], list[_Text]]] = defaultdict(lambda: (array("l"), []))
        for order, (row, column, cell) in enumerate(self._cells(part, sheet.lower(), dependents)):
            kind = cell.get("t")
            if kind not in ("s", "str", "inlineStr") or cell.find("{*}f") is not None:
                continue
            if kind == "s":
                index = (cell.findtext("{*}v") or "").strip()
                if not index.isdecimal() or len(index) > 9 or int(index) >= len(self._strings):
                    continue
                holder = self._strings[int(index)]
            else:
                holder = cell
            if holder not in self._texts:
                if not _LETTER.search(_value(holder)):
                    continue
                holder, at = (holder, (self._strings_part, None)) if kind == "s" else (deepcopy(cell), (part, order))
                self._texts[holder] = _Text(at[0], sheet, cell_name(row, column), at[1])
                self.prose.check_count(len(self._texts))
            self._texts[holder].n_cells += 1
            rows, texts = columns[column]
            rows.append(row)
            texts.append(self._texts[holder])
            if (row, column) in labels:
                self._labels.append((holder, labels[row, column]))
        return columns

    def _cells(self, part: str, sheet: str, dependents: Dependents) -> Iterator[tuple[int, int, Element]]:
        """Each cell with its row and column, which a file may leave out when they follow from the last."""
        row = 0
        for element in self.package.stream(part, "{*}row", *RULE_TAGS):
            dependents.note(sheet, element)
            if local_name(element) == "row":
                row, column = int(given) if _ROW.fullmatch(given := element.get("r", "")) else row + 1, 0
                for cell in element.iterchildren("{*}c"):
                    column = column_number(named[1]) if (named := _CELL.fullmatch(cell.get("r", ""))) else column + 1
                    yield row, column, cell

    def _relabel(self, label: _Label, text: str) -> None:
        others = (column for column in label.table.columns if column is not label.column)
        if label.attribute == "name" and any(other.get("name", "").lower() == text.lower() for other in others):
            raise SpellGCNError(
                tr(
                    "{name}: a change would give a table two columns named {text}. Rename one.",
                    name=self.package.name,
                    text=text,
                )
            )
        label.column.set(label.attribute, text)
        self.package.touch(label.table.part)


def _labels(table: SheetTable) -> Iterator[tuple[tuple[int, int], _Label]]:
    """Each with the row and column of its cell."""
    area = table.area
    for number, column in enumerate(table.columns, start=area.left):
        if table.has_header:
            yield (area.top, number), _Label(table, column, "name")
        if table.has_totals and column.get("totalsRowLabel") is not None:
            yield (area.bottom, number), _Label(table, column, "totalsRowLabel")


def _text_elements(holder: Element) -> list[Element]:
    """Without phonetic guides."""
    text = next(holder.iterchildren("{*}is"), holder)
    return text.findall("{*}t") + text.findall("{*}r/{*}t") or text.findall("{*}v")


def _value(holder: Element) -> str:
    return "".join(element.text or "" for element in _text_elements(holder))
