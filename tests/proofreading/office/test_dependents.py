"""A workbook's copy must calculate, filter and validate as the original does."""

import io

import openpyxl
import pytest

from tests.office import check, converted, fixed, needs_libreoffice, parts, values, workbook, zipped

GRID = [f"{column}{row}" for row in "123" for column in "ABC"]
ALL = " ".join(GRID)
ON_ONE_SHEET = {
    'COUNTIF(A1:A2,"*天汽*")': "A1 A2",
    'IF(ISNUMBER(SEARCH("天汽",b2)),"A1","(C3")': "B2",
    'COUNTIF(C:C,"*天气*")': "C1 C2 C3",
    'MID($A$3,2,1)&COUNTIF(1:1,"天汽*")': "A1 B1 C1 A3",
    "SUM(A1:C3)+COUNTA(A:A,B1)+ROWS(A1:A2)+LOG10(2)": "",
    'SUMPRODUCT((LEFT(B1:B2,2)="天汽")*1)+SUM(1*(C1="天汽"))': "B1 C1 B2",
}
FORMULAS = ON_ONE_SHEET | {
    "'一月'!C3&'it''s (2)'!A1": "C3",
    "一月!A1:一月!A3": ALL,
    "INDEX(A1:INDEX(C:C,2),2,2)": ALL,
    'COUNTIF(选项,"天汽*")': "B2 B3",
    'COUNTIF(别名,"天汽*")': "B2 B3",
    "'a (b'!#REF!+LEN(A1)+'c'!#REF!": "A1",
    'INDIRECT("B"&2)': ALL,
    "OFFSET(A1,1,1)": ALL,
    "OFFSET(选项,0,1,1,1)": ALL,
}


def grid(add):
    def fill(book, sheet):
        for cell in GRID:
            sheet.write(cell, f"天汽{cell}")
        book.add_worksheet("it's (2)")
        book.define_name("选项", "=一月!$B$2:$B$3")
        book.define_name("别名", "=选项")
        sheet.print_area("A1:C3")
        add(book, sheet)

    return workbook(fill)


def kept(data):
    """The cells that the copy leaves. Each is still reported."""
    assert len(check(data, "a.xlsx")[1]) == len(GRID)
    copy = values(fixed(data, "a.xlsx"))
    return " ".join(cell for cell in GRID if "天汽" in copy[cell])


def with_formula(formula):
    return grid(lambda _, sheet: sheet.write_formula("E9", formula, None, ""))


@pytest.mark.parametrize(("formula", "cells"), FORMULAS.items())
def test_just_the_cells_that_a_formula_reads_are_left(formula, cells):
    assert kept(with_formula(formula)) == cells


@needs_libreoffice
def test_libreoffice_calculates_the_same_results_in_the_copy(tmp_path):
    """Each formula has a sheet of its own."""

    def fill(book, _):
        for formula in ON_ONE_SHEET:
            sheet = book.add_worksheet()
            for cell in GRID:
                sheet.write(cell, f"天汽{cell}{sheet.name}")
            sheet.write_formula("E9", formula, None, "")

    def results(name, data):
        (path := tmp_path / name).write_bytes(data)
        book = openpyxl.load_workbook(io.BytesIO(converted(path, "xlsx")), data_only=True)
        return [sheet["E9"].value for sheet in book.worksheets[1:]]

    data = workbook(fill)
    before = results("a.xlsx", data)
    assert before[:3] == [2, "A1", 0] and results("b.xlsx", fixed(data, "a.xlsx")) == before


def test_a_shared_formula_reads_what_each_of_its_cells_would():
    contents, sheet = parts(with_formula("LEN(A1)+LEN($C$1)")), "xl/worksheets/sheet1.xml"
    contents[sheet] = contents[sheet].replace(b"<f>", b'<f t="shared" ref="E9:F10" si="0">')
    assert kept(zipped(contents)) == "A1 B1 C1 A2 B2"


def test_a_formula_on_another_sheet():
    assert kept(grid(lambda book, _: book.add_worksheet().write("A1", "=LEN(一月!B1)+LEN(A2)"))) == "B1"


def filtered(_, sheet):
    sheet.autofilter("A1:C3")
    sheet.filter_column_list("B", ["天汽B2"])


def dependent_list(_, sheet):
    sheet.data_validation("A1", {"validate": "list", "source": "=$C$1:$C$2"})
    sheet.data_validation("E1", {"validate": "list", "source": "=INDIRECT(A1)"})


def coloured(**rule):
    return lambda book, sheet: sheet.conditional_format("A2:B3", rule | {"format": book.add_format()})


@pytest.mark.parametrize(
    ("add", "cells"),
    [
        (filtered, "B2 B3"),
        (lambda _, sheet: sheet.autofilter("A1:C3"), ""),
        (dependent_list, "A1 C1 B2 C2 B3"),
        (coloured(type="formula", criteria='=$C2="天汽C2"'), "C2 C3"),
        (coloured(type="formula", criteria="=MOD(ROW(),2)"), ""),
        (coloured(type="text", criteria="containing", value="天汽"), "A2 B2 A3 B3"),
        (coloured(type="duplicate"), "A2 B2 A3 B3"),
    ],
)
def test_filters_lists_and_conditional_formats(add, cells):
    assert kept(grid(add)) == cells


@pytest.mark.parametrize(
    ("formula", "cells"),
    [
        ("SUM(表[天汽B1])", "B1"),
        ('COUNTIF(表[天汽B1],"天汽*")', "B1 B2 B3"),
        ("LEN(表[[#This Row],[天汽B1]:[天汽C1]])", "B1 C1 B2 C2 B3 C3"),
        ("VLOOKUP(1,表,2)", ALL),
        ("ROWS(表)", ""),
    ],
)
def test_a_tables_columns(formula, cells):
    def add(_, sheet):
        sheet.add_table("A1:C3", {"name": "表", "columns": [{"header": f"天汽{cell}"} for cell in GRID[:3]]})
        sheet.write_formula("E2", formula)

    assert kept(grid(add)) == cells


def test_a_totals_label_changes_with_its_cell():
    columns = [{"header": "项目", "total_string": "天汽合计"}, {"header": "金额", "total_function": "sum"}]
    data = workbook(lambda _, sheet: sheet.add_table("A1:B3", {"total_row": True, "columns": columns}))
    copy = openpyxl.load_workbook(io.BytesIO(fixed(data, "a.xlsx"))).active
    assert copy["A3"].value == copy.tables["Table1"].tableColumns[0].totalsRowLabel == "天气合计"


def test_the_source_of_a_pivot_table():
    contents, links = parts(grid(lambda *_: None)), "xl/_rels/workbook.xml.rels"
    link = b'<Relationship Id="p" Type="any/pivotCacheDefinition" Target="cache.xml"/></Relationships>'
    contents[links] = contents[links].replace(b"</Relationships>", link)
    contents["xl/cache.xml"] = '<a><cacheSource><worksheetSource ref="A1:A3" sheet="一月"/></cacheSource></a>'
    assert kept(zipped(contents)) == "A1 A2 A3"
