"""Real browsers behind one interface: Debian's Chromium and Firefox, through WebDriver."""

import json
import shutil
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.server.running import until

webdriver = pytest.importorskip("selenium.webdriver")
from selenium.common import exceptions  # noqa: E402

BROWSERS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}
_KEYS = {"Ctrl": "CONTROL", "Esc": "ESCAPE"}
# Faults are noted in the tab's storage, so that a reload does not hide them.
_WATCH = """() => {
  const note = (text) => (sessionStorage.faults = (sessionStorage.faults ?? "") + text + "\\n");
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}"""


@dataclass
class Browser:
    driver: "webdriver.Remote"
    downloads: Path

    def open(self, url):
        self.driver.get(url)

    def resize(self, width, height=800):
        self.driver.browsing_context.set_viewport(
            self.driver.current_window_handle, {"width": width, "height": height}
        )

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    def find(self, selector):
        """The first that is shown, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])]
          .find((one) => one.checkVisibility())"""
        return until(lambda: self.run(script, selector), 60)

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", found := self.find(selector))
        found.click()

    def texts(self, selector):
        """Of those that are shown; of a field, its value."""
        return self.run(
            """return [...document.querySelectorAll(arguments[0])]
              .filter((one) => (one.closest("select") ?? one).checkVisibility())
              .map((one) => (one.matches("input, textarea") ? one.value : one.textContent))""",
            selector,
        )

    def expect(self, selector, wanted):
        """Wait for a list of all their texts, or for a part of one text."""

        def is_so():
            if (found := self.texts(selector)) is None:  # the page is being loaded again
                return False
            return found == wanted if isinstance(wanted, list) else any(wanted in t for t in found)

        with suppress(AssertionError):
            until(is_so, 60)
            return
        pytest.fail(f"{selector}: {self.texts(selector)}, not {wanted!r}")

    def has_focus(self, selector):
        return self.run("return document.activeElement.matches(arguments[0])", selector)

    def type(self, text):
        webdriver.ActionChains(self.driver, 0).send_keys(text).perform()

    def press(self, *chords):
        """Such as "Ctrl+Enter"."""
        actions = webdriver.ActionChains(self.driver, 0)
        for chord in chords:
            names = (_KEYS.get(name, name) for name in chord.split("+"))
            keys = [
                name if len(name) == 1 else getattr(webdriver.Keys, name.upper()) for name in names
            ]
            for key in keys:
                actions.key_down(key)
            for key in reversed(keys):
                actions.key_up(key)
        actions.perform()

    def fill(self, selector, text):
        """As if pasted over all that is there."""
        self.click(selector)
        script = "document.activeElement.select(); document.execCommand('insertText', false, text)"
        self.run(f"const [text] = arguments; {script}", text)

    def choose(self, selector, value):
        self.find(selector).find_element("css selector", f"[value={json.dumps(value)}]").click()

    def upload(self, selector, *paths):
        self.driver.find_element("css selector", selector).send_keys("\n".join(map(str, paths)))

    def accept(self):
        """The question that the page has asked."""

        def accepted():
            with suppress(exceptions.NoAlertPresentException):
                self.driver.switch_to.alert.accept()
                return True

        until(accepted, 60)

    def download(self, selector):
        for old in self.downloads.iterdir():
            old.unlink()
        self.click(selector)

        def finished():
            with suppress(FileNotFoundError):
                files = list(self.downloads.iterdir())
                is_whole = len(files) == 1 and files[0].suffix not in (".part", ".crdownload")
                return is_whole and files[0].name[0] != "." and files[0].stat().st_size and files[0]

        return until(finished, 60)

    def leave(self):
        """Check that the page fits and had no fault, and forget all that it stored."""
        faults, fits = self.run(
            """const page = document.documentElement;
            return [sessionStorage.faults, page.scrollWidth <= page.clientWidth]"""
        )
        self.run("localStorage.clear(); sessionStorage.clear(); location.href = 'about:blank'")
        self.driver.switch_to.new_window("tab")
        old, new = self.driver.window_handles
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)
        assert (faults, fits) == (None, True)


@contextmanager
def launched(name, downloads):
    program, driver_program = (
        shutil.which(p) or pytest.skip(f"no {p} on PATH") for p in BROWSERS[name]
    )
    if name == "firefox":
        options, start, service = (
            webdriver.FirefoxOptions(),
            webdriver.Firefox,
            webdriver.FirefoxService,
        )
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
    else:
        options, start, service = (
            webdriver.ChromeOptions(),
            webdriver.Chrome,
            webdriver.ChromeService,
        )
        options.add_argument("--no-sandbox")  # which cannot be had as root, in a container
        options.add_argument("--disable-dev-shm-usage")
        allowed = {"profile.default_content_setting_values.automatic_downloads": 1}
        options.add_experimental_option(
            "prefs", {"download.default_directory": str(downloads), **allowed}
        )
    options.add_argument("--headless")
    options.binary_location, options.enable_bidi = program, True
    options.unhandled_prompt_behavior = "ignore"
    with start(options, service(driver_program)) as driver:
        driver.script.add_preload_script(_WATCH)
        yield Browser(driver, downloads)
