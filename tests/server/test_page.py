"""The web page in a real browser."""

import shutil
from pathlib import Path

import pytest

from tests.server.running import long_text

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)

MARKUP = '<img src="x" onerror="document.title=1">'
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def is_usual(said):
    return said.type not in ("error", "warning") or "status of 4" in said.text


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser):
    """Opens a server's page on a narrow screen. A fault or a foreign request fails the test."""
    page, complaints = browser.new_page(viewport={"width": 340, "height": 700}), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda said: is_usual(said) or complaints.append(said.text))

    def show(server):
        page.on("request", lambda r: server.url in r.url or complaints.append(r.url))
        page.goto(server.url)
        if not server.key:
            expect(page.locator("#glossary")).to_contain_text("default")
        return page

    yield show
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.close()
    assert complaints == []


def test_a_glossary_and_a_text_by_keyboard_alone(show, server):
    page = show(server)
    keys = page.keyboard
    expect(page.locator("#text")).to_be_focused()
    keys.insert_text(f"😀 Close the valve. {MARKUP}")
    keys.press("Shift+Tab")
    keys.press("Enter")
    expect(page.locator("#name")).to_be_focused()
    keys.insert_text(MARKUP)
    keys.press("Tab")
    keys.insert_text("valve = Schieber\npump")
    keys.press("Tab")
    keys.press("Enter")
    expect(page.locator("#editor-problem")).to_contain_text("Line 2")
    keys.press("Shift+Tab")
    keys.insert_text("\tPumpe")
    keys.press("Tab")
    keys.press("Enter")
    expect(page.locator("#editor")).to_be_hidden()
    expect(page.locator("#glossary :checked")).to_have_text(f"{MARKUP} (2 terms)")
    keys.press("Tab")
    keys.press("Control+Enter")
    expect(page.locator("#output mark.term")).to_have_text("Schieber")
    expect(page.locator("#review mark.term")).to_have_text("valve")
    assert MARKUP in page.inner_text("#output") and page.locator("img").count() == 0

    page.click("#edit")
    expect(page.locator("#entries")).to_have_value("valve = Schieber\npump = Pumpe")
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    expect(page.locator("#glossary :checked")).to_contain_text("default")


def test_a_dropped_file_shows_findings_and_downloads(show, server):
    page = show(server)
    page.select_option("#pair", index=1)
    line = '{"source": "Shake the inhaler.", "terms": [{"source": "lid", "target": ["capot"]}]}'
    page.evaluate(DROP, ["a.jsonl", line])
    expect(page.locator("#review .findings")).to_contain_text("term-not-in-source")
    expect(page.locator("#review mark.term")).to_have_text(["inhaler", "inhalateur"])
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "a.fr.jsonl"
    assert "inhalateur" in Path(download.value.path()).read_text("utf-8")

    page.set_input_files("#file", {"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-"})
    expect(page.locator("#problem")).to_contain_text("a.pdf: cannot translate")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [("a.txt", "", "a.txt: is empty"), ("a.html", "<p> </p>", "a.html: has no text to translate")],
)
def test_a_file_without_text_is_not_called_translated(show, server, name, content, problem):
    page = show(server)
    page.evaluate(DROP, [name, content])
    expect(page.locator("#problem")).to_contain_text(problem)
    expect(page.locator("#status")).to_be_empty()
    expect(page.locator("#downloads")).to_be_empty()


def test_key_progress_and_cancelling(show, guarded):
    page = show(guarded)
    page.fill("#key", "wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#login-problem")).to_have_text("That key is wrong.")
    page.fill("#key", guarded.key)
    page.keyboard.press("Enter")
    expect(page.locator("#glossary")).to_contain_text("default")

    page.evaluate(DROP, ["long.txt", long_text(2000)])
    expect(page.locator("#progress[value]:not([value='0'])")).to_be_visible()
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.click("#cancel")
    expect(page.locator("#status")).to_have_text("Cancelled.")
    assert guarded.metric("sentences") < 100


def test_excels_csv_is_imported_and_pasted_cells_are_read_like_it(show, server):
    page = show(server)
    page.click("#new")
    table = "Source;Target\r\ndoor;Tür (f)\r\npump;TBD\r\n".encode("cp1252")
    page.set_input_files("#term-file", {"name": "a.csv", "mimeType": "", "buffer": table})
    expect(page.locator("#entries")).to_have_value("door = Tür")
    expect(page.locator("#editor-notes")).to_contain_text("a.csv: left out line 3: a filler")
    expect(page.locator("#editor-notes")).to_contain_text("read as Windows-1252")

    page.fill("#entries", "door = Tür\nsize\tGröße; Format\nhose\t#N/A")
    page.click("#editor .main")
    expect(page.locator("#editor-problem")).to_contain_text("line 3: a filler")
    page.fill("#entries", 'door = Tür\nsize\tGröße; Format\n5" pipe = 5"-Rohr')
    page.click("#editor .main")
    expect(page.locator("#editor")).to_be_hidden()
    page.click("#edit")
    expect(page.locator("#entries")).to_have_value(
        'door = Tür\nsize = Größe\nsize = Format\n5" pipe = 5"-Rohr'
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    expect(page.locator("#glossary :checked")).to_contain_text("default")


@pytest.mark.parametrize(("saved", "notices"), [("utf-16", 0), ("cp1252", 1)])
def test_a_file_from_windows_is_translated(show, server, saved, notices):
    page = show(server)
    data = "Store it at 5 °C.\r\n".encode(saved)
    page.set_input_files("#file", {"name": "mine.txt", "mimeType": "", "buffer": data})
    expect(page.locator("#review")).to_contain_text("Store it at 5 °C.")
    assert page.inner_text("#output").count("mine.txt: not UTF-8, so read as Windows") == notices
    assert "mine.txt" not in server.log.read_text()
