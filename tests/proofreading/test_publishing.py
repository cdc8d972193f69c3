"""The `publishing` rules through each format's reader, with no encoder."""

import docx
import pytest
from docx.oxml import OxmlElement

from spellgcn.proofreading.checker import Checker, open_file
from spellgcn.proofreading.findings import accept_all
from tests.correction.unaided import unaided_corrector
from tests.proofreading.office.test_word_numbering import numbered, saved

LINES = ["一、总体要求", "每袋净重50Kg，见图2，于2月30日发\u200b货。", "图1 总体结构", "三、保障措施"]
RULES = ["numeral/unit", "numbering/reference", "date/impossible", "invisible/character", "numbering/sequence"]


def word(lines):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    return saved(document)


def check(data, name):
    file = open_file(data.encode() if isinstance(data, str) else data, name)
    return file, Checker(unaided_corrector(["publishing"]), file.document).check()


def rules_in(data, name):
    return [finding.edit.rule for finding in check(data, name)[1]]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\r\n".join(LINES)),
        ("a.md", "## {}\n\n{}\n\n![{}](a.png)\n\n## {}\n".format(*LINES)),
        ("a.html", "<h2>{}</h2><p>{}</p><figure><figcaption>{}</figcaption></figure><h2>{}</h2>".format(*LINES)),
        ("a.tex", "\\section*{{{}}}\n{}\n\n\\caption*{{{}}}\n\\section*{{{}}}\n".format(*LINES)),
        ("a.rst", "{}\n============\n\n{}\n\n{}\n\n{}\n============\n".format(*LINES)),
        ("a.docx", word(LINES)),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_every_format_gives_the_same_findings(name, data):
    file, findings = check(data, name)
    assert [finding.edit.rule for finding in findings] == RULES
    assert rules_in(file.changed(accept_all(findings)), name) == [RULES[1], RULES[2], RULES[4]]


def test_words_own_numbers_and_typed_ones_make_one_run():
    document = numbered([("总体要求", 90, 0), ("主要任务", 90, 0)])
    document.add_paragraph("三、保障措施")
    assert rules_in(saved(document), "a.docx") == []
    (finding,) = check(saved(numbered([("要求", 90, 0), ("任务", 90, 0), ("措施", 92, 0)])), "a.docx")[1]
    assert (finding.marked, finding.why("zh")) == ("措施", "序号不连续：“二、”之后应为“三、”（CY/T 266）")


def test_a_captions_number_may_be_a_field_that_is_not_to_be_checked():
    document = docx.Document()
    for number in "13":
        caption = document.add_paragraph("图 ")
        caption.add_run(number)._r.get_or_add_rPr().append(OxmlElement("w:noProof"))
        caption.add_run(" 结构")
    assert rules_in(saved(document), "a.docx") == ["numbering/caption"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1. 洗菜\n2. 切菜\n4. 下锅", [3]),
        ("1. 洗菜\n1. 切菜\n1. 下锅", []),
        ("## 1. 准备\n\n1. 洗菜\n2. 切菜\n\n## 3. 烹饪", [6]),
        ("## 准备\n\n1. 略\n2. 略\n3. 略\n\n## 烹饪\n\n1. 略\n2. 略\n4. 略", [11]),
        ("1. 洗菜\n2. ```\n   code\n   ```\n3. 下锅", []),
    ],
)
def test_markdowns_lists_and_headings_are_counted_apart(text, lines):
    assert [finding.line for finding in check(text, "a.md")[1]] == lines


def test_a_cell_with_no_chinese_is_checked_among_chinese():
    assert rules_in("<table><tr><td>净重<td>50Kg</table>", "a.html") == ["numeral/unit"]
    assert rules_in("<table><tr><td>Weight<td>50Kg</table>", "a.html") == []
