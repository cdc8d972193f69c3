import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

FRAME = '😀𠮷 <img src=x onerror="alert(1)"> &amp;\n明天我{}去学校。\n\n  <b>{}</b>'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, url):
    """Fails the test if the page breaks, or asks another host for anything."""
    context = browser.new_context(locale="en-US", permissions=["clipboard-read", "clipboard-write"])
    page, problems = context.new_page(), []
    context.route(lambda address: not address.startswith(url), lambda route: (problems.append(route), route.abort()))
    page.on("pageerror", lambda error: problems.append(error))
    page.goto(url)
    yield page
    context.close()
    assert not problems


def clipboard(page):
    expect(page.get_by_role("status")).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_review_with_the_mouse(page):
    page.fill("#input", FRAME.format("门", "帐号"))
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".mark")).to_have_text(["门", "帐号"])
    assert page.locator("#review").text_content() == FRAME.format("门", "帐号")
    expect(page.locator("#review img, #review b")).to_have_count(0)

    page.locator(".mark").last.click()
    page.get_by_role("button", name="Dismiss").click()
    for text in ("mén", "men", "Similar sound", "Confidence"):
        expect(page.locator("#card")).to_contain_text(text)
    page.get_by_role("button", name="Accept", exact=True).click()
    page.get_by_role("button", name="Copy result").click()
    assert clipboard(page) == FRAME.format("们", "帐号")


def test_review_with_the_keyboard_alone(page):
    page.keyboard.insert_text(FRAME.format("门", "帐号"))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".mark").first).to_be_focused()
    alternative = page.locator(".other b").first.text_content()
    for key in ("ArrowRight", "a", "2", "Enter"):
        page.keyboard.press(key)
    assert clipboard(page) == FRAME.format(alternative, "账号")
    page.keyboard.press("Escape")
    expect(page.locator("#input")).to_have_value(FRAME.format(alternative, "账号"))


def test_keys_belong_to_the_input_method_while_it_composes(page):
    session = page.context.new_cdp_session(page)
    page.keyboard.insert_text("明天我")
    session.send("Input.imeSetComposition", {"text": "men", "selectionStart": 3, "selectionEnd": 3})
    page.keyboard.press("Control+Enter")
    assert page.get_by_role("status").text_content() == ""
    session.send("Input.insertText", {"text": "门去学校。"})
    page.keyboard.press("Control+Enter")
    expect(page.locator("#review")).to_have_text("明天我门去学校。")


def test_too_long_a_text_is_kept_and_the_language_is_remembered(page):
    page.fill("#input", "好" * 501)
    page.click("#check")
    expect(page.get_by_role("status")).to_contain_text("The limit is 500")
    page.click("#language")
    expect(page.get_by_role("status")).to_contain_text("最多检查 500")
    expect(page.locator("#input")).to_have_value("好" * 501)
    page.reload()
    expect(page.locator("#check")).to_have_text("检查")


def test_the_api_docs_load_nothing_from_other_hosts(page):
    page.get_by_role("link", name="API").click()
    expect(page.get_by_text("Correct", exact=True)).to_be_visible()
