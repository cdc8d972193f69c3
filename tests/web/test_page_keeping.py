"""Drafts, word lists and files on the review page."""

import io
import json
import zipfile
from pathlib import Path

import docx
import openpyxl
from selenium.webdriver import Keys

from spellgcn.proofreading.wordfiles import parse_words

STORED = Path(__file__).parents[1] / "fixtures" / "page1"


def test_text_and_decisions_outlast_a_reload_and_the_api_page(page, url):
    page.write("天汽，我门，问提")
    page.click("#accept")
    page.click("#dismiss")
    page.click("#language")
    page.reload()
    assert (page.text, page.open, page.status) == ("天气，我门，问提", ["问提"], "还有 1 处待处理。")
    page.click("#show-options")
    page.click("a[href=docs]")
    page.wait(lambda: "/api/correct" in page.texts("body")[0].replace("\u200b", ""))
    loaded = page.run("return performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert loaded and all(address.startswith(url) for address in loaded)
    page.driver.back()
    assert (page.open, page.text) == (["问提"], "天气，我门，问提") and not page.find("#example").is_displayed()


def test_a_new_draft_leaves_the_old_one_and_one_button_clears_all(page):
    page.write("第一稿，我门")
    page.click("#always-right")
    page.click("#new")
    page.click("#example")
    page.reload()
    page.click("#drafts")
    page.click("#draft-list li:last-child button")
    assert (page.text, page.open) == ("第一稿，我门", [])
    page.click("#drafts")
    page.click("#clear")
    page.confirm()
    assert page.text == "" and page.run("return localStorage.length") == 0
    page.write("我门")
    assert page.open == ["我门"]


def test_two_tabs_do_not_write_over_each_other(page, url):
    page.write("一")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        page.visit(url)
        page.select(1)
        page.insert("二")
        page.click("#new")
        page.insert("另一稿")
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)
    page.wait(lambda: page.text == "一二")
    page.reload()
    page.click("#drafts")
    assert (page.text, page.texts("#draft-list span")) == ("一二", ["另一稿", "一二"])


def test_with_storage_blocked_the_page_works_and_says_so(page, tmp_path):
    (tmp_path / "a.txt").write_text("我门", "utf-8")
    with page.storage_blocked():
        page.reload()
        page.open_file(tmp_path / "a.txt")
        page.click("#accept")
        assert "blocked" in page.find("#unsaved").text
        assert page.download("#save-file", "a.spellgcn.txt").decode() == "我们"
        page.click("#drafts")
        page.click("#clear")
        page.confirm()
        assert page.text == "" and not page.find("#unsaved").is_displayed()


def test_word_lists_are_added_to_edited_imported_and_exported(page, corrector, tmp_path):
    page.write("天汽，我门，问提，建意")
    page.click("#always-right")
    page.click("#add-term")
    page.press(Keys.ENTER)
    page.wait(lambda: page.open == ["问提", "建意"])
    assert (corrector.asked[-1].protect, corrector.asked[-1].terms) == (("天汽",), ("我门",))
    table = f"词语,备注\r\n问提,保留\r\n欧阳 靖雯,作者\r\n#话题#,\r\n{'长' * 101},\r\n"
    (tmp_path / "words.csv").write_bytes(table.encode("utf-16"))
    page.click("#words")
    page.choose("#protect-file", tmp_path / "words.csv")
    page.wait(lambda: page.texts("#protect-count") == ["4 words"])
    assert "left out 1 of over 100 characters" in page.find("#words-dialog").text
    page.click("#terms")
    page.command("a")
    page.insert("建意、" + "长" * 101)
    page.click("#protect-export")
    exported = page.downloaded("protect.txt").decode()
    assert parse_words(Path("protect.txt"), exported) == ["天汽", "问提", "欧阳 靖雯", "#话题#"]
    page.reload()
    assert page.open == ["我门"] and page.notices.startswith("Not used: 1 word of your lists.")


def test_a_text_file_comes_back_as_it_was_saved(page, tmp_path):
    content = "\ufeff😀 天{}\r\n\r\n`我门`\r\n{}这导{}了\n"
    (tmp_path / "笔记.md").write_bytes(content.format("汽", "", "").encode("utf-16-be"))
    page.open_file(tmp_path / "笔记.md")
    page.click("#accept-all")
    page.select(12)
    page.insert("新的一行\n")
    page.reload()
    assert page.download("#save-file", "笔记.spellgcn.md") == content.format("气", "新的一行\r\n", "致").encode(
        "utf-16-be"
    )
    assert [row[1:] for row in page.errata("笔记")] == [("天汽", "天气"), ("", "新的一行"), ("导了", "导致了")]


def test_a_dropped_word_file_comes_back_with_tracked_changes(page):
    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph("😀今天天").add_run("汽很好").bold = True
    document.add_paragraph("我门\t图书书馆《")
    document.save(data)
    drop = """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.fromHex(arguments[0])], "报告.docx"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }))"""
    page.run(drop, data.getvalue().hex())
    page.wait(lambda: page.open == ["天汽", "我门", "图书书馆", "《"])
    for button in ("#accept", "#dismiss", "#accept", "#accept"):
        page.click(button)
    page.select(8)
    page.press("!", Keys.ENTER)
    assert page.text == "😀今天天气很好!\n我门\t图书馆《" and "not its paragraphs" in page.find("#notice").text
    copy = zipfile.ZipFile(io.BytesIO(page.download("#save-file", "报告.spellgcn.docx")))
    body = docx.oxml.parse_xml(copy.read("word/document.xml"))
    assert "".join(body.xpath("//w:t/text()")) == "😀今天天气很好!我门图书馆《"
    rejected = body.xpath("//w:t[not(ancestor::w:ins)]/text() | //w:delText/text()")
    assert "".join(rejected) == "😀今天天汽很好我门图书书馆《"
    comments = docx.oxml.parse_xml(copy.read("word/comments.xml")).xpath("//w:t/text()")
    assert [comment.partition(" (")[0] for comment in comments] == [
        "wrong character: change “天汽” to “天气”",
        "add “!”.",
        "extra character: change “图书书馆” to “图书馆”",
        "wrong character: check “《”.",
    ]


def test_a_cell_that_a_formula_reads_can_only_be_noted(page, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["我门", "天汽", '=COUNTIF(A1,"我门")'])
    book.save(tmp_path / "a.xlsx")
    page.open_file(tmp_path / "a.xlsx")
    page.click("#accept-all")
    page.select(1)
    page.press("x")
    assert (page.text, page.open, page.texts("#accept")) == ("我门\n天气", ["我门"], ["Note"])
    page.click("#accept")
    assert [row[1:] for row in page.errata("a")] == [("我门", "我们 (check)"), ("天汽", "天气")]
    copy = openpyxl.load_workbook(io.BytesIO(page.download("#save-file", "a.spellgcn.xlsx")))
    assert [cell.value for cell in copy.active[1]][:2] == ["我门", "天气"]


def test_a_file_that_is_opened_again_goes_on_with_its_draft(page, tmp_path):
    (path := tmp_path / "a.txt").write_text("天汽，我门", "utf-8")
    page.open_file(path)
    page.click("#accept")
    page.click("#new")
    page.open_file(path)
    assert page.text == "天气，我门" and "opened a.txt before" in page.notices
    page.click("#offer")
    assert page.open == ["天汽", "我门"]
    page.click("#new")
    path.write_text("问提", "utf-8")
    page.open_file(path)
    assert page.text == "问提" and "another version of a.txt" in page.notices


def test_a_reload_keeps_the_readers_place(page):
    page.write("".join(f"第{number}行，{'我门' if number % 20 == 0 else '没有错'}。\n" for number in range(100)))
    for _ in range(3):
        page.click("#next")
    (before,) = page.boxes("mark[aria-current]").values()
    page.reload()
    (after,) = page.boxes("mark[aria-current]").values()
    assert page.texts("#card-title") == ["4 of 5"] and abs(after["top"] - before["top"]) < 50


def test_what_release_0_2_stored_opens_whole(page):
    stored = json.loads((STORED / "storage.json").read_text("utf-8"))
    (word,) = (record for record in stored.values() if "报告" in str(record.get("file")))
    store = """const [records, digest, hex] = arguments;
        sessionStorage.clear();
        for (const [key, record] of Object.entries(records)) localStorage.setItem(key, JSON.stringify(record));
        return new Promise((done) => {
            const opening = indexedDB.open("spellgcn", 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore("files");
            opening.onsuccess = () => {
                const files = opening.result.transaction("files", "readwrite").objectStore("files");
                files.put(Uint8Array.fromHex(hex).buffer, digest).onsuccess = () => done(opening.result.close());
            };
        })"""
    page.run(store, stored, word["file"]["digest"], (STORED / "report.docx").read_bytes().hex())
    page.reload()
    assert (page.text, page.open) == (word["text"], ["问提"])
    assert page.decided == ["按步就斑→按部就班", "我门→我们", "天汽→天气"]
    assert [row[1:] for row in page.errata("报告")] == [("他们", "大家"), ("按步就斑", "按部就班"), ("我门", "我们")]
    copy = zipfile.ZipFile(io.BytesIO(page.download("#save-file", "报告.spellgcn.docx")))
    body = docx.oxml.parse_xml(copy.read("word/document.xml"))
    assert "".join(body.xpath("//w:t/text()")) == "".join(word["text"].split())
    page.click("#drafts")
    assert len(page.texts("#draft-list li")) == 3
    page.click("#draft-list li:last-child button")
    assert page.open == ["问提"] and [row[1:] for row in page.errata()] == [("天汽", "天气"), ("《", "(check)")]
    page.click("#words")
    lists = [page.find(selector).get_property("value") for selector in ("#protect", "#terms")]
    assert lists == ["欧阳 靖雯\n#话题#", "鲜果食光"] and page.find("#threshold").get_property("value") == "thorough"
