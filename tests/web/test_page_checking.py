"""What the review page asks the server, and what it says of the answers."""

from selenium.webdriver.support.select import Select

from tests.web.scripted import BREAKS, WAITS, Scripted, serving

FILLER = "这是一句没有错的话。" * 12


def test_a_long_check_shows_progress_and_can_be_stopped_and_continued(page, corrector):
    page.insert(f"天汽{FILLER}\n\n{WAITS}{FILLER}\n\n我门{FILLER}")
    page.wait(lambda: page.status == "Checking, 33%… 1 left to review.")
    page.click("#toggle")
    page.click("#accept")
    assert page.text.startswith("天气") and page.status.startswith("Checking is stopped")
    corrector.permits.release(2)
    page.click("#toggle")
    assert page.open == ["我门"]


def test_an_edit_has_only_its_own_passage_read_again(page, corrector):
    page.write("".join(f"{number}我门{FILLER}" for number in range(10)))
    corrector.calls.clear()
    page.click("#accept")
    assert len(page.open) == 9 and corrector.calls == [[f"0我们{FILLER}"]]


def test_switches_reach_the_corrector(page, corrector):
    page.write("建意，平水")
    page.click("input[name=order]")
    assert page.open == ["建意"]
    Select(page.find("#origin")).select_by_value("ocr")
    Select(page.find("#threshold")).select_by_value("cautious")
    assert page.open == [] and page.status == "No errors found. 1 category is switched off."
    assert corrector.asked[-1].origin == "ocr"


def test_the_status_gives_the_true_cause(page, tmp_path):
    page.write("Only English.")
    assert page.status == "There is no Chinese prose to check."
    page.write(BREAKS)
    assert page.status.startswith("Server error") and "MemoryError" in page.status
    page.write("好\n" * 5 + "好" * 19_991)
    assert "20,001 characters, and the limit is 20,000" in page.status
    page.write("好")
    assert page.status == "No errors found."
    for name, size, cause in (("a.docx", 9, "can't be read"), ("b.txt", 3 << 19, "1.5 MB, and the limit is 1 MB")):
        (tmp_path / name).write_bytes(b"a" * size)
        page.choose("#file", tmp_path / name)
        page.wait(lambda cause=cause: cause in page.find("#notice").text)
    assert page.text == "好"


def test_a_server_that_has_gone_loses_no_text(page):
    with serving(Scripted()) as url:
        page.visit(url)
    page.write("我门")
    assert "did not answer" in page.status and page.text == "我门"
