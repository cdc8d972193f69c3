"""The review page on screens of several sizes, and for those who can't see it."""

import pytest

from tests.web.browser import AXE, DESKTOP
from tests.web.scripted import WAITS

CONTROLS = "header button, #tools button, #foot button, .actions button, .more button, #tabs label"
CLIPPED = """return [...document.querySelectorAll("button, #status, #tabs label")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1)
    .map((node) => node.textContent)"""
LONG = "我门走，我门走。\n" + "这是一行。\n" * 40 + "《今天天汽好。"


@pytest.mark.parametrize("size", [DESKTOP, (390, 844), (320, 568), (844, 390), (667, 375)], ids=str)
def test_every_control_is_in_view_and_never_moves(page, corrector, size):
    with page.sized(*size):
        boxes = page.boxes(CONTROLS)
        assert {"toggle", "accept-all", "accept", "dismiss", "always-right", "add-term", "next"} <= set(boxes)
        for box in boxes.values():
            assert box["left"] >= 0 and box["right"] <= size[0] and box["bottom"] <= size[1]
            assert size == DESKTOP or min(box["width"], box["height"]) >= 44
        corrector.calls.clear()
        page.insert(WAITS)
        page.wait(lambda: corrector.calls)
        while_checking = page.boxes(CONTROLS)
        corrector.permits.release()
        assert while_checking == boxes
        page.write(LONG)
        assert page.texts("#sentence") == ["我门走，我门走。"]
        for button in ("#accept-alike", "#dismiss", "#always-right"):
            assert page.boxes(CONTROLS) == boxes and not page.run(CLIPPED)
            page.click(button)
            page.settle()
            for word in page.boxes("mark[aria-current]").values():
                view = page.boxes("#scroller")["scroller"]
                assert view["top"] <= word["top"] and word["bottom"] <= view["bottom"]
        assert page.boxes(CONTROLS) == boxes and page.open == []
        if size != DESKTOP:
            page.click("#show-list")
        assert page.boxes("#findings")["findings"]["height"] >= 160
        page.click("#language")
        assert not page.run(CLIPPED)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm install")
def test_axe_finds_no_fault(page):
    page.write("`天汽`，我门，《图书书馆导了平水，问提")
    page.click("#next")
    page.click("#accept")
    page.click("#previous")
    assert page.faults_of_access() == []
    for control in ("#show-decisions", "#show-options", "#words"):
        page.click(control)
        assert page.faults_of_access() == []
    page.click("#words-dialog .end button")
    with page.sized(390, 844):
        page.click("#language")
        assert page.faults_of_access() == []
