"""The review page's record of changes: its list of decisions, and the files made from it."""

import docx
import pytest
from selenium.webdriver import Keys

from tests.office import saved
from tests.proofreading.test_pdf import document, lines
from tests.web.scripted import WAITS


@pytest.mark.parametrize("name", ["a.docx", "a.pdf"])
def test_two_fixes_of_one_word_are_one_row(page, tmp_path, name):
    paragraphs, word = ("他们按步就斑地做事。", "他走头无陆了。", "今天天汽汽好。"), docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    (tmp_path / name).write_bytes(document(lines(*paragraphs)) if name == "a.pdf" else saved(word))
    page.open_file(tmp_path / name)
    while page.open:
        page.click("#accept")
    rows = [("按步就斑", "按部就班"), ("走头无陆了", "走投无路了"), ("天汽汽", "天气")]
    assert [row[1:] for row in page.errata("a")] == rows
    assert page.decided == list(map("→".join, rows))
    page.click("#decisions button")
    assert page.text.replace("\n", "") == "他们按步就斑地做事。他走投无路了。今天天气好。"


def test_decisions_outlast_typing_in_their_word_and_a_move_of_their_paragraph(page, tmp_path):
    (tmp_path / "a.txt").write_text("今天天汽很好，我门走。\n第二段没有错。\n", "utf-8")
    page.open_file(tmp_path / "a.txt")
    page.click("#accept")
    page.click("#dismiss")
    page.select(3)
    page.press("x", Keys.BACKSPACE)
    page.select(0, 12)
    page.command("x")
    page.select(8)
    page.command("v")
    page.select(2)
    page.insert("三")
    page.reload()
    assert (page.text, page.open) == ("第二三段没有错。\n今天天气很好，我门走。\n", [])
    assert page.decided == ["天汽→天气", "我门→我们"]
    assert page.errata("a") == [("line 1, column 4", "天汽", "天气"), ("line 2, column 3", "二", "二三")]


def test_a_new_text_has_none_of_the_old_ones_decisions(page):
    page.write("今天天汽很好，我们去公园。")
    page.click("#dismiss")
    page.write("今天天汽很好，他在家里看书。")
    assert (page.open, page.status, page.decided) == (["天汽"], "1 left to review.", [])


def test_links_follow_a_heading_that_is_mended_while_the_check_is_stopped(page, corrector, tmp_path):
    markdown = "[见下](#今天天{0})\n\n# 今天天{0}\n\n"
    (tmp_path / "a.md").write_text(markdown.format("汽"), "utf-8")
    page.open_file(tmp_path / "a.md")
    page.select(len(page.text))
    page.insert(WAITS)
    page.wait(lambda: corrector.calls[-1] == [WAITS])
    page.click("#toggle")
    corrector.permits.release()
    page.click("#accept")
    assert page.download("#save-file", "a.spellgcn.md").decode() == page.text == markdown.format("气") + WAITS
    page.click("#undo")
    assert page.text == markdown.format("汽") + WAITS and page.status.startswith("Checking is stopped")
