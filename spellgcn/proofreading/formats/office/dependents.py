"""The cells that the rest of a workbook depends on. Changing the text of one could change a result, or hide a row."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, chain

from spellgcn.proofreading.formats.office.areas import AREA, LAST_COLUMN, LAST_ROW, Area
from spellgcn.proofreading.formats.office.formulas import Reference, references
from spellgcn.proofreading.formats.office.package import Element, Package, local_name

RULE_TAGS = ("{*}conditionalFormatting", "{*}dataValidation", "{*}autoFilter")
"""Besides its rows, what a sheet has that reads cells."""

_FORMULA_TAGS = ("{*}f", "{*}formula", "{*}formula1", "{*}formula2")
_READ_OWN_CELLS = ("cellIs", "duplicateValues", "uniqueValues", "list", "textLength")
"""The kinds of conditional format and of validation that read their cells without naming them in a formula."""
_EVERY_WAY = ((LAST_ROW, LAST_COLUMN), (-LAST_ROW, -LAST_COLUMN), (LAST_ROW, -LAST_COLUMN), (-LAST_ROW, LAST_COLUMN))
"""What a defined name has without a $ moves with the cell that uses the name."""


class SheetTable:
    def __init__(self, sheet: str, part: str, root: Element) -> None:
        self.sheet, self.part, self.root = sheet, part, root
        self.area = Area.parse(root.get("ref", ""))
        self.columns = list(root.iter("{*}tableColumn"))
        self.column_names = [column.get("name", "").lower() for column in self.columns]
        self.has_header, self.has_totals = root.get("headerRowCount") != "0", root.get("totalsRowCount", "0") != "0"


class Dependents:
    """Sheets are known by their names in lower case. Call `note` with each sheet's rows and rules, then `rows_read`."""

    def __init__(self, package: Package, sheets: dict[str, str]) -> None:
        """`sheets` gives each sheet's name by its part."""
        self._sheets = [name.lower() for name in sheets.values()]
        self._rows: dict[str, dict[tuple[int, int], set[tuple[int, int]]]] = defaultdict(lambda: defaultdict(set))
        """By sheet and by first and last column, the first and last rows of the areas that are read."""
        self._names: dict[str, list[str]] = defaultdict(list)
        """The formulas of each defined name. Excel's own, such as the print area, read nothing."""
        self._followed: set[tuple[str, str, bool]] = set()
        for defined in package.xml(package.main).iter("{*}definedName"):
            if not (name := defined.get("name", "").lower()).startswith("_xlnm."):
                self._names[name].append(defined.text or "")
        self.tables = [
            SheetTable(name.lower(), link.part, package.xml(link.part))
            for part, name in sheets.items()
            for link in package.links(part, "table")
        ]
        self._tables_by_name = {table.root.get("displayName", "").lower(): table for table in self.tables}
        for table in self.tables:
            for element in table.root.iter("{*}autoFilter"):
                self.note(table.sheet, element)
            for formula in table.root.iter("{*}calculatedColumnFormula", "{*}totalsRowFormula"):
                self._follow(table.sheet, formula.text or "", (table.area.reach[0], 0))
        self._note_pivot_tables(package, sheets)

    def note(self, sheet: str, element: Element) -> None:
        kind = local_name(element)
        if kind == "row":
            for formula in element.iter("{*}f"):
                filled = Area.parse(formula.get("ref", "A1"))
                self._follow(sheet, formula.text or "", filled.reach if formula.get("t") == "shared" else (0, 0))
                if formula.get("t") == "array":  # The other cells of its result look like typed text.
                    self._add(sheet, filled)
        elif kind == "autoFilter":
            area = Area.parse(element.get("ref", ""))
            for column in element.iter("{*}filterColumn"):
                if len(column) and (index := column.get("colId", "")).isdecimal():
                    self._add(sheet, area.column(int(index[:9]))._replace(top=area.top + 1))
        else:
            areas = list(map(Area.parse, (element.get("sqref") or element.findtext("{*}sqref") or "").split()))
            if any(rule.get("type") in _READ_OWN_CELLS for rule in element.iter("{*}cfRule", "{*}dataValidation")):
                for area in areas:
                    self._add(sheet, area)
            for formula in element.iter(*_FORMULA_TAGS):
                self._follow(sheet, formula.text or "", Area.around(areas).reach, is_list=element.get("type") == "list")

    def rows_read(self, sheet: str, column: int) -> Callable[[int], bool]:
        """A test of whether a row's cell in `column` is read."""
        by_columns = self._rows[sheet].items()
        spans = sorted(span for (left, right), rows in by_columns if left <= column <= right for span in rows)
        tops, bottoms = [top for top, _ in spans], list(accumulate((bottom for _, bottom in spans), max, initial=0))
        return lambda row: row <= bottoms[bisect_right(tops, row)]

    def _note_pivot_tables(self, package: Package, sheets: dict[str, str]) -> None:
        """A pivot table's filters name the texts of its source, and Excel writes its own cells."""
        for cache in package.links(package.main, "pivotCacheDefinition"):
            for source in package.xml(cache.part).iter("{*}worksheetSource", "{*}rangeSet"):
                self._follow(source.get("sheet", "").lower(), source.get("name") or source.get("ref") or "")
        for part, name in sheets.items():
            for link in package.links(part, "pivotTable"):
                for location in package.xml(link.part).iter("{*}location"):
                    self._add(name.lower(), Area.parse(location.get("ref", "")))

    def _follow(self, sheet: str, formula: str, reach: tuple[int, int] = (0, 0), *, is_list: bool = False) -> None:
        """Add what a formula reads as it is filled `reach` down and across, and what the names in it read."""
        waiting = [(reference, reach) for reference in references(formula)]
        while waiting:
            reference, reach = waiting.pop()
            name = reference.name
            if name == "INDIRECT" and is_list:  # A drop-down list that depends on another picks one of the names.
                waiting += [(reference._replace(name=one), reach) for one in (*self._names, *self._tables_by_name)]
            elif name == "INDIRECT":
                for one in self._sheets:
                    self._add(one, Area())
            elif name in self._tables_by_name:
                self._add_columns(self._tables_by_name[name], reference)
            elif not name:
                for table in (one for one in self.tables if one.sheet == sheet):
                    self._add_columns(table, reference)
            elif reference.reads_text and name in self._names:
                waiting += self._meanings(sheet, reference)
            elif reference.reads_text and AREA.fullmatch(name):
                home = reference.sheet or sheet
                for one in self._sheets if ":" in home else [home]:
                    self._add(one, Area() if reference.is_open else Area.parse(name, *reach))

    def _meanings(self, sheet: str, reference: Reference) -> Iterator[tuple[Reference, tuple[int, int]]]:
        """What a defined name refers to, the first time that it is met."""
        if (key := (sheet, reference.name, reference.is_open)) not in self._followed:
            self._followed.add(key)
            for inner in chain.from_iterable(map(references, self._names[reference.name])):
                yield from ((inner._replace(is_open=inner.is_open or reference.is_open), way) for way in _EVERY_WAY)

    def _add_columns(self, table: SheetTable, reference: Reference) -> None:
        """A header that a formula names must stay, even if the formula only adds up what is below it."""
        area, names = table.area, table.column_names
        named = [area.column(names.index(name)) for name in reference.columns or () if name in names]
        for column in named if table.has_header else ():
            self._add(table.sheet, column._replace(bottom=column.top))
        if reference.reads_text:
            self._add(table.sheet, Area() if reference.is_open else Area.around(named or [area]))

    def _add(self, sheet: str, area: Area) -> None:
        self._rows[sheet][area.left, area.right].add((area.top, area.bottom))
