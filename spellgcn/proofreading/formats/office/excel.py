"""Excel files: the text of cells and shapes. Formulas are never changed, and nor is text that they depend on."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from spellgcn.correction.categories import Language
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import Place
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.drawings import read_linked, read_shapes, within
from spellgcn.proofreading.formats.office.formulas import RULE_TAGS, Formulas
from spellgcn.proofreading.formats.office.package import Element, Kind, Package, attribute, local_name
from spellgcn.proofreading.formats.office.prose import (
    XML_SPACE,
    OfficeFile,
    Reader,
    listed,
    text_item,
)
from spellgcn.text.han import HAN

ERRATA_MARK = "SpellGCN errata"
"""The category, among its properties, of a workbook that lists errors on purpose."""

_KIND = Kind("an Excel workbook", ".xlsx", "xl/workbook.xml", "workbook")
_SHAPE = Place("shape", "形状")
_LETTER = re.compile(r"[^\W\d_]")
_ROW = re.compile("[0-9]{1,7}")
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

    @property
    def place(self) -> Place:
        name, n_others = f"{self.sheet}!{self.cell}", self.n_cells - 1
        return Place(f"{name} and {n_others:,} more", f"{name} 及另外 {n_others} 处") if n_others else Place(name, name)


def open_workbook(name: str, data: bytes) -> OfficeFile:
    return OfficeFile(name, data, _KIND, _Workbook)


class _Workbook(Reader):
    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._strings_part = next((link.part for link in package.links(package.main, "sharedStrings")), "")
        self._strings = package.xml(self._strings_part).findall("{*}si") if self._strings_part else []
        self._texts: dict[Element, _Text] = {}
        """By what holds the text: a shared string, or a copy of the cell."""
        self._headers: list[tuple[Element, str, Element]] = []
        """What holds a table header's text, the table's part, and the column in it that must have that name."""
        self._formulas = Formulas(package)
        properties = (package.xml(link.part) for link in package.links("", "core-properties"))
        if any(root.findtext("{*}category") == ERRATA_MARK for root in properties):
            self.prose.skipped.append("it is an errata table, which quotes errors on purpose.")
            return
        parts = {link.id: link.part for link in package.links(package.main)}
        sheets = {
            part: sheet.get("name", "")
            for sheet in package.xml(package.main).iterfind("{*}sheets/{*}sheet")
            if (part := parts.get(attribute(sheet, "id") or ""))
        }
        for part, name in sheets.items():
            self._scan(part, name)
        self._read_cells()
        for part, name in sheets.items():
            for drawing in package.links(part, "drawing"):
                read_shapes(self.prose, drawing.part, within(Place(name, name), _SHAPE))
                read_linked(self.prose, drawing.part, Place(name, name))

    def write(self, choices: Sequence[Choice], language: Language) -> None:
        before = {holder: _value(holder) for holder in self._texts}
        super().write(choices, language)
        changed = {holder for holder, old in before.items() if _value(holder) != old}
        cells: dict[str, list[Element]] = {}
        for holder in changed:
            for element in _text_elements(holder):
                if (element.text or "").strip() != element.text:
                    element.set(XML_SPACE, "preserve")
            if (text := self._texts[holder]).order is not None:
                if text.part not in cells:
                    cells[text.part] = self.package.xml(text.part).findall(_CELLS)
                cells[text.part][text.order][:] = [deepcopy(child) for child in holder]
        for holder, table, column in self._headers:
            if holder in changed:
                self._rename(table, column, _value(holder).replace("\n", "_x000a_"))
        if changed:
            self._formulas.ask_to_recalculate()

    def _scan(self, part: str, sheet: str) -> None:
        headers = dict(self._table_headers(part))
        for order, (name, cell) in enumerate(self._cells(part)):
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
                self._texts[holder] = _Text(at[0], sheet, name, at[1])
                self.prose.check_count(len(self._texts))
            self._texts[holder].n_cells += 1
            if name in headers:
                self._headers.append((holder, *headers[name]))

    def _cells(self, part: str) -> Iterator[tuple[str, Element]]:
        """Each cell with its name, which a file may leave out when it follows from the last."""
        row = 0
        for element in self.package.stream(part, "{*}row", *RULE_TAGS):
            self._formulas.note(element)
            if local_name(element) == "row":
                row, name = int(given) if _ROW.fullmatch(given := element.get("r", "")) else row + 1, ""
                for cell in element.iterchildren("{*}c"):
                    name = cell.get("r") or _next_cell(name or str(row))
                    yield name, cell

    def _table_headers(self, part: str) -> Iterator[tuple[str, tuple[str, Element]]]:
        for link in self.package.links(part, "table"):
            table = self.package.xml(link.part)
            self._formulas.note(table)
            name = table.get("ref", "").partition(":")[0]
            for column in table.iter("{*}tableColumn") if table.get("headerRowCount") != "0" else ():
                yield name, (link.part, column)
                name = _next_cell(name)

    def _read_cells(self) -> None:
        kept = []
        for holder, text in self._texts.items():
            if not self._formulas.depend_on(value := _value(holder)):
                self.prose.add(text.part, [text_item(element) for element in _text_elements(holder)], text.place)
            elif HAN.search(value):
                kept.append(text.place)
        if kept:
            self.prose.skipped.append(
                "cells whose text is named by a formula, a drop-down list or a pivot table were left alone "
                f"({listed(kept)}). To check them, copy them to a text file."
            )

    def _rename(self, table: str, column: Element, name: str) -> None:
        if any(
            other.get("name", "").lower() == name.lower()
            for other in self.package.xml(table).iter(column.tag)
            if other is not column
        ):
            raise SpellGCNError(
                f"{self.package.name}: a change would give a table two columns named {name}. Rename one."
            )
        column.set("name", name)
        self.package.touch(table)


def _text_elements(holder: Element) -> list[Element]:
    """Without phonetic guides."""
    text = next(holder.iterchildren("{*}is"), holder)
    return text.findall("{*}t") + text.findall("{*}r/{*}t") or text.findall("{*}v")


def _value(holder: Element) -> str:
    return "".join(element.text or "" for element in _text_elements(holder))


def _next_cell(name: str) -> str:
    """The cell to the right: AA3 after Z3, and A3 after 3."""
    letters = name.rstrip("0123456789")
    stem = letters.rstrip("Z")
    return (
        stem[:-1] + (chr(ord(stem[-1]) + 1) if stem else "A") + "A" * (len(letters) - len(stem)) + name[len(letters) :]
    )
