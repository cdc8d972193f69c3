import httpx
import pytest

from tests.web.browser import DESKTOP, Page, launch
from tests.web.scripted import Scripted, serving


@pytest.fixture(scope="session")
def corrector():
    return Scripted()


@pytest.fixture(scope="session")
def url(corrector):
    with serving(corrector, characters=2000, upload_megabytes=1) as url:
        yield url


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    if (driver := launch(request.param, downloads)) is None:
        pytest.skip(f"{request.param} or its driver is not installed")
    with driver:
        page = Page(driver, downloads)
        page.resize(*DESKTOP)
        yield page


@pytest.fixture
def page(browser, url):
    """An empty page with nothing stored. It fails the test if a script throws."""
    if browser.driver.current_url.startswith(url):
        browser.run("localStorage.clear(); sessionStorage.clear()")
    browser.visit(url)
    browser.run("addEventListener('error', (event) => sessionStorage.setItem('error', event.message))")
    yield browser
    browser.driver.get(f"{url}/static/icon.svg")
    assert browser.run("return sessionStorage.getItem('error')") is None
