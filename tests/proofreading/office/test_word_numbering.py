import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spellgcn.proofreading.checker import open_file, read_document

W = nsdecls("w")
LEVELS = [("chineseCountingThousand", "%1、"), ("chineseCounting", "（%2）"), ("decimal", "%3.")]


def numbered(items, levels=LEVELS):
    """Each item is its text, list and level. List 91 counts on from list 90, and list 92 starts again at 5."""
    document = docx.Document()
    root = document.part.numbering_part.element
    rows = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (kind, text) in enumerate(levels)
    )
    root.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{rows}</w:abstractNum>'))
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    for name, change in ((90, ""), (91, ""), (92, restart)):
        root.append(parse_xml(f'<w:num {W} w:numId="{name}"><w:abstractNumId w:val="90"/>{change}</w:num>'))
    for text, name, level in items:
        setting = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="{name}"/></w:numPr>'
        document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(setting))
    return document


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def labels(document):
    return [one.label.strip() for one in open_file(saved(document), "a.docx").document.paragraphs]


def test_a_lower_level_starts_again_under_each_higher_item():
    items = [("文", 90, level) for level in (0, 1, 2, 2, 1, 2, 0, 1)]
    assert labels(numbered(items)) == ["一、", "（一）", "1.", "2.", "（二）", "1.", "二、", "（一）"]


def test_lists_of_one_scheme_count_on_unless_they_name_a_start():
    items = [("文", name, 0) for name in (90, 91, 92, 92)]
    assert labels(numbered(items)) == ["一、", "二、", "五、", "六、"]


def test_an_empty_paragraph_takes_its_number():
    assert labels(numbered([("文", 90, 0), ("", 90, 0), ("文", 90, 0)])) == ["一、", "二、", "三、"]


def test_a_label_can_hold_the_numbers_of_higher_levels():
    levels = [("decimal", "第%1章"), ("decimal", "图 %1-%2")]
    assert labels(numbered([("文", 90, level) for level in (0, 0, 1)], levels)) == ["第1章", "第2章", "图 2-1"]


def test_a_style_gives_its_numbering():
    document = docx.Document()
    for style in ("List Number", "List Bullet", "Normal", "List Number"):
        document.add_paragraph("文", style)
    assert labels(document) == ["1.", "", "", "2."]


@pytest.mark.parametrize(("name", "level"), [(0, 0), (77, 0), (90, 8)])
def test_a_list_or_level_that_is_not_defined_gives_no_label(name, level):
    assert labels(numbered([("文", name, level)])) == [""]


def test_markdown_has_labels_too():
    paragraphs = read_document("## 标题\n\n1. 甲\n   1) 乙\n\n> 3. 丙\n\n- 丁\n\n第 4. 戊", "a.md").paragraphs
    assert [one.label for one in paragraphs] == ["## ", "1. ", "1) ", "3. ", "", ""]
