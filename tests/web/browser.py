"""The review page in a stock browser, as a user works it."""

import csv
import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import NoAlertPresentException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

PLAIN_HOST = "review.test"
"""The browsers are told that it is this computer, and still treat it as any other site without HTTPS."""
DESKTOP = (1150, 800)
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
_BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
}
"""
_RESIZE_IN_FIREFOX = """
const [width, height] = [...arguments].map((size) => `${size}px`);
const sizes = { width, minWidth: width, maxWidth: width, height, minHeight: height, maxHeight: height };
Object.assign(gBrowser.selectedBrowser.style, sizes);
"""
_COMPOSE_IN_FIREFOX = """
const [text, isFinal] = arguments;
const input = (window.testInput ??= Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor));
input.beginInputTransactionForTests(window);
if (isFinal) return input.commitCompositionWith(text);
input.setPendingCompositionString(text);
input.appendClauseToPendingComposition(text.length, input.ATTR_RAW_CLAUSE);
input.setCaretInPendingComposition(text.length);
input.flushPendingComposition();
"""


def launch(name, downloads):
    """A driver, or None if the browser or its driver is not installed."""
    programs, driver = _PROGRAMS[name]
    program, driver = next(filter(None, map(shutil.which, programs)), None), shutil.which(driver)
    if not program or not driver:
        return None
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program
        for flag in ("--headless", "--width=1300", "--height=1100"):
            options.add_argument(flag)
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "network.dns.localDomains": PLAIN_HOST,
            "network.proxy.type": 0,
            "intl.accept_languages": "en-US",
        }
        for key, value in preferences.items():
            options.set_preference(key, value)
        service = webdriver.FirefoxService(
            driver, service_args=["--allow-system-access"], log_output=subprocess.DEVNULL
        )
        return webdriver.Firefox(options, service)
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = ["headless", "disable-gpu", "disable-quic", "disable-component-update", "no-proxy-server", "lang=en-US"]
    flags.append(f"host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    for flag in flags + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    downloading = {"download.default_directory": str(downloads)}
    options.add_experimental_option(
        "prefs", downloading | {"profile.default_content_setting_values.automatic_downloads": 1}
    )
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, driver, downloads):
        self.driver, self._downloads, self.run = driver, downloads, driver.execute_script
        self.is_firefox = driver.name == "firefox"

    def visit(self, url):
        self.driver.get(url)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def resize(self, width, height):
        """The page's own size, since no window is as narrow as a phone."""
        if self.is_firefox:
            with self.driver.context("chrome"):
                self.run(_RESIZE_IN_FIREFOX, width, height)
        else:
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.wait(lambda: self.run("return [innerWidth, innerHeight]") == [width, height])

    @contextmanager
    def sized(self, width, height):
        self.resize(width, height)
        try:
            yield
        finally:
            self.resize(*DESKTOP)

    def boxes(self, selector):
        """The rectangles of the elements that are on show, by their ids or texts."""
        script = """const shown = [...document.querySelectorAll(arguments[0])]
                .filter((node) => node.checkVisibility({ visibilityProperty: true }));
            return Object.fromEntries(
                shown.map((node) => [node.id || node.textContent, node.getBoundingClientRect().toJSON()]))"""
        return self.run(script, selector)

    def faults_of_access(self):
        """What axe finds on the page as it stands."""
        if not self.run("return 'axe' in window"):
            self.run(AXE.read_text("utf-8"))
        faults = self.run("return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)")
        return [(fault["id"], node["html"][:100]) for fault in faults for node in fault["nodes"]]

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector)

    @property
    def text(self):
        return self.run("return document.getElementById('input').value")

    @property
    def status(self):
        return self.texts("#status")[0]

    @property
    def open(self):
        """The underlined words, once the check has ended."""
        self.settle()
        return self.texts("mark[role]")

    @property
    def notices(self):
        return self.find("#notices").text

    @property
    def decided(self):
        self.click("#show-decisions")
        return self.texts("#decisions li > span")

    def errata(self, stem="spellgcn"):
        """The place, the original and the suggestion of each row."""
        rows = csv.reader(io.StringIO(self.download("#save-csv", f"{stem}.errata.csv").decode("utf-8-sig")))
        return [(row[1], row[3], row[4]) for row in rows if len(row) > 4][1:]

    def wait(self, condition):
        try:
            return WebDriverWait(self.driver, 30, 0.03).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"It never happened. The page says: {self.texts('#status, #notices')}") from None

    def settle(self):
        self.wait(lambda: self.texts("#status[data-phase]:not([data-phase=checking])"))

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys, holding=()):
        actions = self.actions()
        for key in holding:
            actions.key_down(key)
        actions.send_keys(*keys)
        for key in holding:
            actions.key_up(key)
        actions.perform()

    def command(self, key):
        self.press(key, holding=[Keys.CONTROL])

    def select(self, start, end=None):
        script = "const box = document.getElementById('input'); box.focus(); box.setSelectionRange(...arguments)"
        self.run(script, start, start if end is None else end)

    def insert(self, text):
        """At the selection, in one piece, as a paste is."""
        script = """const box = document.activeElement;
            box.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertFromPaste", bubbles: true }));
            box.setRangeText(arguments[0], box.selectionStart, box.selectionEnd, "end");
            box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }))"""
        self.run(script, text)

    def write(self, text):
        """Replace the text, and have it checked without the usual pause."""
        self.select(0, 1 << 30)
        self.insert(text)
        self.command(Keys.ENTER)
        self.settle()

    def compose(self, text, is_final=False):
        """Through the browser's own path for input methods."""
        if self.is_firefox:
            before = self.text
            with self.driver.context("chrome"):
                self.run(_COMPOSE_IN_FIREFOX, text, is_final)
            self.wait(lambda: self.text != before)  # The page is in another process, which gets the event later.
        elif is_final and text:
            self.driver.execute_cdp_cmd("Input.insertText", {"text": text})
        else:
            place = {"selectionStart": len(text), "selectionEnd": len(text)}
            self.driver.execute_cdp_cmd("Input.imeSetComposition", {"text": text, **place})

    @contextmanager
    def storage_blocked(self):
        """From the next load. Firefox blocks it with all cookies, and Chromium is made to throw as it would then."""
        if self.is_firefox:
            before = self._block_cookies(2)
        else:
            script = self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _BLOCK_STORAGE})
        try:
            yield
        finally:
            if self.is_firefox:
                self._block_cookies(before)
            else:
                self.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)

    def _block_cookies(self, level):
        script = """const name = "network.cookie.cookieBehavior", before = Services.prefs.getIntPref(name);
            Services.prefs.setIntPref(name, arguments[0]);
            return before"""
        with self.driver.context("chrome"):
            return self.run(script, level)

    def choose(self, selector, path):
        self.find(selector).send_keys(str(path))

    def open_file(self, path):
        self.choose("#file", path)
        self.wait(lambda: self.texts("#title") == [path.name] and "Opening" not in self.texts("#notice")[0])
        self.settle()

    def downloaded(self, name):
        path = self._downloads / name
        self.wait(lambda: path.exists() and path.stat().st_size and len(list(self._downloads.iterdir())) == 1)
        content = path.read_bytes()
        path.unlink()
        return content

    def download(self, button, name):
        self.click("#download")
        self.click(button)
        return self.downloaded(name)

    def confirm(self):
        WebDriverWait(self.driver, 30, 0.03, [NoAlertPresentException]).until(
            lambda driver: driver.switch_to.alert
        ).accept()
