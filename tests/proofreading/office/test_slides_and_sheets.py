import io

import openpyxl
import pptx
import pytest
from lxml import etree
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from spellgcn import SpellGCNError
from tests.office import (
    check,
    converted,
    differing,
    fixed,
    needs_libreoffice,
    parts,
    places,
    saved,
    values,
    workbook,
    zipped,
)
from tests.scripted import ScriptedCorrector

BOX = (0, 0, 4_000_000, 1_000_000)


@pytest.fixture(scope="module")
def deck():
    """Its slides are shown in another order than that of their parts' names."""
    presentation = pptx.Presentation()
    layout = presentation.slide_layouts[5]
    layout.placeholders[0].text = "提示里的天汽"
    later, earlier = presentation.slides.add_slide(layout), presentation.slides.add_slide(layout)
    order = presentation.element.sldIdLst
    order.append(order[0])
    title = earlier.shapes.title.text_frame.paragraphs[0]
    for text, is_bold in (("今天天", False), ("汽好，我们们", True), ("此，导了", False)):
        run = title.add_run()
        run.text, run.font.bold = text, is_bold
    earlier.notes_slide.notes_text_frame.text = "果如\v天\v汽"
    later.shapes.add_table(1, 1, *BOX).table.cell(0, 0).text = "天汽"
    japanese = later.shapes.add_group_shape().shapes.add_textbox(*BOX).text_frame.paragraphs[0].add_run()
    japanese.text, japanese.font.language_id = "天汽", pptx.enum.lang.MSO_LANGUAGE_ID.JAPANESE
    numbers = CategoryChartData()
    numbers.categories = ["a"]
    numbers.add_series("b", [1])
    later.shapes.add_chart(XL_CHART_TYPE.PIE, *BOX, numbers).chart.chart_title.text_frame.text = "天汽"
    return saved(presentation)


def test_slides_are_numbered_as_they_are_shown(deck):
    assert places(deck, "a.pptx") == ["slide 1"] * 4 + ["slide 1, notes", "slide 2, table", "slide 2, chart"]
    assert "slide 2" in check(deck, "a.pptx")[0].document.skipped[0]


def test_the_copy_of_a_deck_keeps_each_characters_formatting(deck):
    copy = fixed(deck, "a.pptx")
    first, second = pptx.Presentation(io.BytesIO(copy)).slides
    runs = [(run.text, run.font.bold) for run in first.shapes.title.text_frame.paragraphs[0].runs]
    assert runs == [("今天天", False), ("气好，我们", True), ("因此，导致了", False)]
    assert first.notes_slide.notes_text_frame.text == "如果\v天\v汽"
    assert second.shapes[1].table.cell(0, 0).text == "天气" and second.shapes[2].shapes[0].text == "天汽"
    assert len(differing(deck, copy)) == 4


def test_smartart_changes_as_data_and_as_drawn(deck):
    contents, links = parts(deck), "ppt/slides/_rels/slide1.xml.rels"
    text = '<a xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"><p><r><t>天汽</t></r></p></a>'
    for role in ("diagramData", "diagramDrawing"):
        link = f'<Relationship Id="{role}" Type="any/{role}" Target="../{role}.xml"/></Relationships>'
        contents |= {f"ppt/{role}.xml": text, links: contents[links].replace(b"</Relationships>", link.encode())}
    assert places(zipped(contents), "a.pptx").count("slide 2, SmartArt") == 1
    copy = parts(fixed(zipped(contents), "a.pptx"))
    assert "天气" in copy["ppt/diagramData.xml"].decode() and "天气" in copy["ppt/diagramDrawing.xml"].decode()


def cells(book, sheet):
    sheet.write_row("A1", ["天汽好", 3, '=SUM(A1:B1)&"的天汽"', "天汽好"])
    sheet.write_rich_string("B2", "我们", book.add_format({"bold": True}), "们导了\n咋办 ")
    sheet.write_column("A3", ["天汽差", '=COUNTIF(A3:A3,"天汽差")', "天汽晴"])
    sheet.data_validation("A5", {"validate": "list", "source": ["天汽晴", "雨"]})
    sheet.insert_textbox("F1", "果如")


@pytest.mark.parametrize("is_inline", [False, True])
def test_cells_change_but_not_formulas_or_the_text_that_they_read(is_inline):
    data = workbook(cells, constant_memory=is_inline)
    first = ["一月!A1", "一月!D1"] if is_inline else ["一月!A1 and 1 more"]
    kept = [f"一月!{cell}, read by a formula or rule" for cell in ("A3", "A5")]
    assert places(data, "a.xlsx") == [*first, *["一月!B2"] * 3, *kept, "一月, shape"]
    copy = fixed(data, "a.xlsx")
    assert values(copy) == values(data) | {"A1": "天气好", "D1": "天气好", "B2": "我们导致了\n咋办 "}
    holder = "xl/worksheets/sheet1.xml" if is_inline else "xl/sharedStrings.xml"
    assert differing(data, copy) == {holder, "xl/drawings/drawing1.xml"}


def table(*headers):
    return workbook(lambda _, sheet: sheet.add_table("Z1:AA2", {"columns": [{"header": one} for one in headers]}))


def test_a_tables_column_is_renamed_with_its_header():
    copy = openpyxl.load_workbook(io.BytesIO(fixed(table("日期", "天汽"), "a.xlsx"))).active
    assert copy["AA1"].value == "天气" and copy.tables["Table1"].column_names == ["日期", "天气"]
    with pytest.raises(SpellGCNError, match="two columns named 天气"):
        fixed(table("天气", "天汽"), "a.xlsx")


def test_cells_as_other_programs_write_them():
    contents = parts(workbook(lambda *_: None))
    row = '<row><c/><c t="str"><v>天汽_x000D_</v></c><c t="s"><v>9</v></c><c t="str"><f>1</f><v>天汽</v></c></row>'
    sheet = contents["xl/worksheets/sheet1.xml"].replace(
        b"<sheetData/>", f"<sheetData><row/>{row}</sheetData>".encode()
    )
    data = zipped(contents | {"xl/worksheets/sheet1.xml": sheet})
    assert places(data, "a.xlsx") == ["一月!B2"]
    copy = fixed(data, "a.xlsx", ScriptedCorrector([("天", "汽", "气", "", "rule"), ("", "x0", "y", "", "rule")]))
    assert row.replace("汽", "气", 1) in parts(copy)["xl/worksheets/sheet1.xml"].decode()


@needs_libreoffice
@pytest.mark.parametrize(
    ("name", "kind", "text"), [("a.pptx", "fodp", "因此，导致了"), ("a.xlsx", "fods", "我们导致了")]
)
def test_libreoffice_opens_the_copy(cli, scripted, deck, name, kind, text):
    path = scripted(name, deck if kind == "fodp" else workbook(cells))
    before = path.read_bytes()
    cli("check", name, "--write")
    assert path.read_bytes() == before
    assert text in "".join(etree.fromstring(converted(path.with_stem("a.spellgcn"), kind)).itertext())
