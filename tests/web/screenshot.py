"""Retake the README's picture of the review page, with the shipped model: python -m tests.web.screenshot"""

from pathlib import Path

from tests.web.browser import Page, launch
from tests.web.command import command

DOCS = Path(__file__).parents[2] / "docs"

if __name__ == "__main__":
    with command() as (client, _), launch("chromium", DOCS) as driver:
        page = Page(driver, DOCS)
        page.resize(1150, 760)
        page.visit(str(client.base_url))
        page.click("#example")
        page.wait(lambda: page.open)
        page.click("#accept")
        page.settle()
        page.run("document.activeElement.blur()")
        page.actions().move_to_element(page.find("h1")).perform()
        driver.save_screenshot(DOCS / "review.png")
