"""The web page in real browsers."""

from pathlib import Path

import pytest
from lxml import etree

from kdmt import TermGraph
from kdmt.corpus import read_pairs
from tests.documents.office_files import unzipped
from tests.server.running import long_text, until

MANUAL = Path(__file__).parents[2] / "examples/job/manual.docx"
MARKUP = '<img src="x" onerror="document.title=1">'
DROP = """const dataTransfer = new DataTransfer();
for (const [name, text] of arguments) dataTransfer.items.add(new File([text], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""
UNPLUG = "window.plugged = fetch; window.fetch = () => Promise.reject(new TypeError())"
SELECT = """const { firstChild: text } = arguments[0], start = text.data.indexOf(arguments[1]);
getSelection().setBaseAndExtent(text, start, text, start + arguments[1].length);"""
IS_ON_SCREEN = """const { top, bottom } = arguments[0].getBoundingClientRect();
return top >= 0 && bottom <= innerHeight"""


@pytest.fixture
def page(browser, server):
    """What the test stores for all users is deleted after it."""
    before = glossaries(server)
    browser.open(server.url)
    browser.expect("#glossary option", "default")
    yield browser
    server.ask("DELETE", "/api/memory?source=en&target=de")
    for name in glossaries(server).keys() - before.keys():
        server.ask("DELETE", f"/api/glossaries/{name}")


def glossaries(server):
    return {one["id"]: one["name"] for one in server.ask("GET", "/api/glossaries").json()}


def test_the_address_is_chosen(page):
    page.run("formality.value = 'informal'; formality.onchange()")
    page.run(DROP, ["a.txt", "Close the door."])
    page.expect("article textarea", ["Schließe die Tür."])


def test_a_docx_is_corrected_delivered_and_remembered(page):
    page.upload("#file", MANUAL)
    page.expect("#totals", "0 of 12 segments confirmed")
    number = (
        page.texts(".source").index("Charge the battery pack for 4 hours before first use.") + 1
    )
    row = f"article:nth-child({number})"
    page.fill(f"{row} textarea", "Den Stromspeicher vor dem ersten Gebrauch 40 Stunden laden.")
    page.expect(f"{row} .findings .error", "became “40”")
    page.press("Alt+Enter")
    page.click(f"{row} .alternatives button")
    page.expect(f"{row} textarea", " 4 Stunden")
    page.press("Alt+Enter")
    correction = "Den Akku vor dem ersten Gebrauch 4 Stunden laden."
    page.fill(f"{row} textarea", correction)
    page.expect(f"{row} .findings li, {row} mark", [])

    page.run(SELECT, page.find(f"{row} .source"), "battery pack")
    page.click(f"{row} .add-term")
    page.expect("#term-source", ["battery pack"])
    page.fill("#term-target", "Akku")
    page.press("Enter")
    page.expect(f"{row} mark.term", ["battery pack", "Akku"])
    page.expect("#glossary :checked", ["My terms (1 term)"])
    page.click(f"{row} textarea")
    page.press("Ctrl+Enter")
    assert page.has_focus(f"{row} + article textarea")
    page.expect("#jobs li", "1 of 12 confirmed")

    document = page.download("#download")
    assert document.name == "manual.de.docx"
    body = etree.fromstring(unzipped(document.read_bytes())["word/document.xml"])
    assert correction in ["".join(paragraph.itertext()) for paragraph in body.iter("{*}p")]
    units = etree.parse(page.download("#download-xliff")).iterfind(
        ".//{*}target[@state='translated']"
    )
    assert [unit.text for unit in units] == [correction]

    page.fill("#text", "Charge the battery pack for 4 hours before first use.")
    page.press("Ctrl+Enter")
    page.expect("#output", [correction])
    page.expect(".badges *", ["exact match"])
    page.click("#copy")
    page.expect("#status", ["Copied."])
    page.fill("#text", "")
    page.press("Ctrl+v")
    page.expect("#text", [correction])

    page.click("#stored")
    page.expect("#memory p", correction)
    assert read_pairs([page.download("#export-memory")], "en", "de")[0][1] == correction
    page.click("#delete-work")
    page.click("#forget")
    page.click("#delete-job")
    page.expect("#memory-count", ["The memory is empty."])
    assert page.texts("#jobs li, article") == []


def test_no_job_and_no_correction_is_lost(page):
    page.run(DROP, ["a.txt", "Close the lid."], ["b.rtf", "{rtf}"], ["c.html", "<p> </p>"])
    page.expect("#jobs span", ["failed", "0 of 1 confirmed"])
    page.expect("#job-problem", ["c.html: has no text to translate"])
    page.expect("#problem", "b.rtf: cannot translate")
    assert page.run(IS_ON_SCREEN, page.find("#problem"))

    page.fill("#text", f"😀 Shake the inhaler. {MARKUP}")
    page.press("Ctrl+Enter")
    page.expect("article mark.term", ["inhaler", "Inhalator"])
    page.expect("#output", MARKUP)
    assert page.has_focus("#text") and not page.texts("img")

    page.click("#jobs li:last-child a")
    page.expect(".source", ["Close the lid."])
    page.run(UNPLUG)
    page.fill("article textarea", "Deckel zu.")
    page.expect(".findings", "Not saved yet. The server does not answer")
    page.click("#download")
    page.expect("#problem", "Segment 1 is not saved")
    page.driver.refresh()
    page.expect("article textarea", ["Deckel zu."])
    page.expect("#text", "Shake the inhaler")
    assert page.download("#download").read_text() == "Deckel zu."


def test_a_second_user_s_edit_is_not_overwritten_unasked(page, server):
    page.run(DROP, ["a.txt", "Close the lid."])
    page.find("article textarea")
    job = f"/api/jobs/{page.driver.current_url[-32:]}"
    server.correct(job, 0, ["Deckel zu."])
    page.click(".confirm")
    page.expect(".rival span", ["Deckel zu."])
    page.click(".rival .take")
    page.expect("article:not(.confirmed) textarea", ["Deckel zu."])

    server.correct(job, 0, ["Klappe zu."])
    page.fill("article textarea", "Haube zu.")
    page.expect(".rival span", ["Klappe zu."])
    page.driver.refresh()
    page.expect(".rival span", ["Klappe zu."])
    assert server.segments(job)[0]["translation"] == "Klappe zu."
    page.click(".rival .keep")
    page.expect(".rival", [])
    assert page.download("#download").read_text() == "Haube zu."


def test_tags_are_typed_around_and_inserted(page):
    page.run(DROP, ["a.html", '<p>Open <a href="x">the lid</a></p>'])
    page.fill("article textarea", "Auf: Deckel")
    page.press("Ctrl+Enter")
    page.expect(".findings .error", "‹link› is missing")
    page.press(*["Shift+Left"] * 6, "F8", *["Left"] * len("‹/link›"), " ")
    page.expect("article:not(.error) textarea", ["Auf: ‹link›Deckel ‹/link›"])
    page.type("A")
    assert page.download("#download").read_text() == '<p>Auf: <a href="x">Deckel A</a></p>'


def test_typed_terms_outlast_escape_a_reload_and_a_second_user(page, server):
    page.press("Shift+Tab", "Enter")
    page.fill("#name", MARKUP)
    page.fill("#entries", "valve = Schieber\npump\nhose\t#N/A")
    page.press("Esc")
    page.click("#new")
    page.driver.refresh()
    page.click("#save")
    page.expect("#editor-problem", ["Line 2: write it as “term = translation”."])
    page.fill("#entries", "valve = Schieber\nhose\t#N/A")
    page.click("#save")
    page.expect("#editor-problem", "Line 2: a filler")
    page.fill("#entries", "valve = Schieber\nsize\tGröße; Format\nvalve != Ventil")
    page.run("save.click(); save.click()")
    page.expect("#glossary :checked", [f"{MARKUP} (2 terms)"])
    [mine] = [one for one, name in glossaries(server).items() if name == MARKUP]

    page.driver.refresh()
    page.expect("#glossary :checked", [f"{MARKUP} (2 terms)"])
    page.click("#edit")
    page.expect("#entries", ["valve = Schieber\nsize = Größe\nsize = Format\nvalve != Ventil"])
    theirs = {"source_lang": "en", "target_lang": "de", "entries": "lid\tDeckel"}
    server.ask("PATCH", f"/v3/glossaries/{mine}", json={"dictionaries": [theirs]})
    page.fill("#entries", "pump = Pumpe")
    page.click("#save")
    page.expect("#editor", [])
    page.click("#edit")
    page.expect("#entries", ["lid = Deckel\npump = Pumpe"])
    page.fill("#entries", "")
    page.click("#save")
    page.expect("#glossary :checked", [f"{MARKUP} (0 terms)"])

    server.ask("DELETE", f"/api/glossaries/{mine}")
    page.run("dispatchEvent(new Event('focus'))")
    page.expect("#problem", "The glossary that you had chosen was deleted")


def test_a_term_base_is_imported_and_exported_whole(page, tmp_path):
    table = "en;de;de:forbidden\r\ndoor;Tür (f);Pforte\r\npump;TBD;\r\n"
    (tmp_path / "a.csv").write_bytes(table.encode("cp1252"))
    (tmp_path / "b.csv").write_bytes("en,de\ndoor,Tür".encode("utf-16-le"))
    page.click("#new")
    page.upload("#term-file", tmp_path / "b.csv")
    page.expect("#editor-problem", "if it is UTF-16, save it as UTF-8")
    page.upload("#term-file", tmp_path / "a.csv")
    page.expect("#entries", ["door = Tür\ndoor != Pforte"])
    page.expect("#editor-notes", "a.csv: left out line 3: a filler")
    page.choose("#export-format", ".tbx")
    [concept] = TermGraph.load(page.download("#export"))
    assert [(term.text, term.status, term.gender) for term in concept.terms] == [
        ("door", "preferred", ""),
        ("Tür", "preferred", "feminine"),
        ("Pforte", "forbidden", ""),
    ]
    page.click("#delete")
    page.accept()
    page.expect("#glossary :checked", "default")


def test_the_key_and_a_running_job(browser, guarded):
    browser.open(guarded.url)
    browser.find("#key")
    browser.press("Esc")
    browser.click("#unlock")
    browser.fill("#key", "wrong")
    browser.press("Enter")
    browser.expect("#login-problem", ["That key is wrong."])
    browser.fill("#key", guarded.key)
    browser.press("Enter")
    browser.expect("#glossary option", "default")

    browser.run(DROP, ["long.txt", long_text(2000)])
    browser.expect("#jobs span", "%")
    browser.driver.refresh()
    browser.expect("#jobs span", "%")
    browser.click("#jobs button")
    browser.click("#delete-job")
    browser.expect("#jobs li", [])
    until(lambda: guarded.metric("sentences") < 100)
