"""What the review page asks the server, and what it says of the answers."""

from types import SimpleNamespace

from selenium.webdriver.support.select import Select

from spellgcn.correction.categories import GROUPS
from spellgcn.llm.reader import Opinion
from spellgcn.web import scheduler, service
from tests.proofreading.test_pdf import document
from tests.web.scripted import BREAKS, UNREAD, WAITS, Scripted, serving

FILLER = "这是一句没有错的话。" * 12


def test_a_long_check_shows_progress_and_can_be_stopped_and_continued(page, corrector, monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_TURN", scheduler.TURN)
    page.insert(f"天汽{FILLER}\n\n{WAITS}{FILLER}\n\n我门{FILLER}")
    page.wait(lambda: page.status == "Checking, 33%… 1 left to review.")
    page.click("#toggle")
    page.click("#accept")
    assert page.text.startswith("天气") and page.status.startswith("Checking is stopped")
    corrector.permits.release(2)
    page.click("#toggle")
    assert page.open == ["我门"]


def test_an_edit_has_its_own_passage_read_at_once_and_the_rest_after_a_pause(page, corrector):
    page.write("".join(f"{number}我门{FILLER}" for number in range(10)))
    corrector.calls.clear()
    page.click("#accept")
    assert len(page.open) == 9 and corrector.calls[0] == [f"0我们{FILLER}"]
    page.wait(lambda: sum(map(len, corrector.calls)) == 10)  # After a pause, the others are read in its light.


def test_switches_reach_the_corrector(page, corrector):
    page.write("建意，平水")
    page.click("#show-options")
    page.click("input[name=order]")
    assert page.open == ["建意"]
    Select(page.find("#origin")).select_by_value("ocr")
    Select(page.find("#threshold")).select_by_value("cautious")
    assert page.open == [] and (page.status, page.notices) == ("No errors found.", "1 category is switched off.")
    assert corrector.asked[-1].origin == "ocr"
    page.click("input[name=publishing]")
    page.settle()
    assert corrector.asked[-1].categories == GROUPS["publishing"] - {"order"}


def test_the_status_gives_the_true_cause(page, tmp_path):
    page.write("Only English.")
    assert page.status == "There is no Chinese prose to check."
    page.write(BREAKS)
    assert page.status == "Not checked." and "MemoryError" in page.notices
    page.write("好\n" * 5 + "好" * 19_991)
    assert "20,001 characters, and the limit is 20,000" in page.notices
    page.write("好")
    assert page.status == "No errors found."
    for name, size, cause in (("a.docx", 9, "can't be read"), ("b.txt", 3 << 19, "1.5 MB, and the limit is 1 MB")):
        (tmp_path / name).write_bytes(b"a" * size)
        page.choose("#file", tmp_path / name)
        page.wait(lambda cause=cause: cause in page.find("#notice").text)
    assert page.text == "好"


def test_a_scan_says_why_it_is_blank(page, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(document(b""))
    page.open_file(tmp_path / "scan.pdf")
    assert "If it is a scan" in page.notices and "no text layer" in page.notices


def test_a_failure_goes_when_the_action_works(page):
    page.write("天汽")
    fail_once = "const real = fetch; window.fetch = () => ((window.fetch = real), Promise.reject(new TypeError()))"
    page.click("#accept")
    page.settle()
    page.run(fail_once)
    page.click("#download")
    page.click("#save-csv")
    page.wait(lambda: "did not answer" in page.notices)
    assert len(page.errata()) == 1 and page.notices == ""


def test_requests_name_the_language_of_the_page(page):
    page.click("#language")
    page.run("const real = fetch; window.fetch = (path, request) => real(path, (window.sent = request))")
    page.write("天汽")
    assert page.run("return sent.headers['Accept-Language']") == "zh-CN"


def test_a_server_that_has_gone_loses_no_text(page):
    with serving(Scripted()) as url:
        page.visit(url)
    page.write("我门")
    assert "did not answer" in page.notices and page.text == "我门"


def test_a_large_model_is_named_first_and_its_own_edits_wait_for_the_user(page, monkeypatch):
    monkeypatch.setattr(service, "SecondReader", SimpleNamespace)
    reader = SimpleNamespace(address="http://llm.example/v1", model="big", jobs=1)
    reader.read = lambda texts: [Opinion() for _ in texts]
    corrector = Scripted(llm=reader)
    with serving(corrector) as url:
        page.visit(url)
        assert "also sent to big at http://llm.example/v1" in page.notices
        page.write(f"天汽好，在见。\n\n{UNREAD}。")
        corrector.calls.clear()
        page.reload()
        assert (page.status, corrector.calls) == ("Not checked yet.", []) and "also sent to big" in page.notices
        page.click("#toggle")
        assert page.open == ["天汽", "在见"] and page.texts("#readers") == ["Found by SpellGCN"]
        assert "1 passage was not read by big" in page.notices
        page.click("#accept-all")
        assert page.open == ["在见"] and "1 edit that only big suggests" in page.notices
        assert "big alone" in page.texts("#readers")[0] and f"{UNREAD}。" in corrector.calls[1]
        page.click("#accept")
        assert page.text.startswith("天气好，再见。")


def test_every_option_has_its_name_in_chinese(page):
    page.click("#language")
    names = page.texts("#origin option, #threshold option, #switches label")
    assert len(names) > 15 and [name for name in names if name.isascii()] == ["OCR"]
