"""The report's facts, and its page in real browsers."""

import json
import subprocess
from dataclasses import replace

import pytest
from lxml import etree

from kdmt import KdmtError
from kdmt.documents.codes import Code
from kdmt.knowledge import TermMatch
from kdmt.memory import Match, Memory
from kdmt.report import check_report, write_report
from kdmt.results import Passage, Segment, Translation
from kdmt.text.spans import Link, Span
from kdmt.translator.files import translate_file
from kdmt.verify import Finding, TermUse
from tests.conftest import T5_SMALL
from tests.documents.office_files import docx, run, unzipped
from tests.documents.translators import write
from tests.review.loop import correct, translate
from tests.server.running import KDMT

MARKUP = '</script><!--<img src="x" onerror="document.title=1"> $facts &amp;'


def plain(place, source, text, confidence, file="a.txt"):
    segment = Segment(Span(0, len(source)), Span(0, len(text)), confidence)
    return Passage(file, place, Translation(source, text, (segment,)))


def faulty():
    """Its segment starts inside the passage, with a character outside the basic plane."""
    valve = TermMatch(Span(5, 10), "valve", ("Ventil",), concept="C7", reason="near “pump”")
    segment = Segment(
        Span(3, 15),
        Span(4, 16),
        0.95,
        (Finding("unit", "error", "“5 mg” became “5 g”", Span(11, 15), Span(13, 16)),),
        (TermUse(valve, Span(6, 12), "Ventil"),),
        (Link(Span(5, 10), Span(6, 12), 1.0), Link(Span(13, 15), Span(15, 16), 0.6)),
    )
    translation = Translation("1. 😀 valve 5 mg", "1.  😀 Ventil 5 g", (segment,))
    return Passage("a.txt", "line 3", translation)


PASSAGES = [
    plain("line 1", MARKUP, MARKUP, 0.9, "b.txt"),
    plain("line 2", "Lid", "Deckel", 0.4),
    faulty(),
]


def test_json_offsets_count_from_the_segment(tmp_path):
    write_report(tmp_path / "r.json", PASSAGES, "en", "de", "tiny")
    facts = json.loads((tmp_path / "r.json").read_text("utf-8"))
    assert (facts["format"], facts["model"], facts["summary"]["kinds"]) == (1, "tiny", {"unit": 1})
    segment = facts["segments"][2]
    assert segment["source"][slice(*segment["findings"][0]["source"])] == "5 mg"
    assert segment["translation"][slice(*segment["terms"][0]["target"])] == "Ventil"
    assert segment["links"][0] == [2, 7, 2, 8, 1.0]


def test_report_is_refused_as_an_input_or_in_another_format(tmp_path):
    (tmp_path / "in.html").write_text("x")
    with pytest.raises(KdmtError, match="also an input"):
        check_report(tmp_path / "in.html", [tmp_path / "in.html"])
    with pytest.raises(KdmtError, match="must end in"):
        check_report(tmp_path / "r.pdf", [])


def test_a_job_names_its_failed_files_and_repaired_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("Open the door.\n\nClose the window.\n")
    (tmp_path / "b.docx").write_text("no document")
    (tmp_path / "terms.csv").write_text("en,de\ndoor,Klappe\n")
    options = f"a.txt b.docx --to de --model {T5_SMALL} --glossary terms.csv --report r.json"
    done = subprocess.run([KDMT, "translate", *options.split()], cwd=tmp_path)
    facts = json.loads((tmp_path / "r.json").read_text("utf-8"))
    assert done.returncode == 1 and [one[:15] for one in facts["failures"]] == ["b.docx: damaged"]
    assert [segment["repaired"] for segment in facts["segments"]] == [True, False]


@pytest.fixture
def show(browser, tmp_path):
    def show(passages, *messages):
        write_report(tmp_path / "r.html", passages, "en", "de", "tiny", *messages)
        browser.open((tmp_path / "r.html").as_uri())
        return browser

    return show


def places(page):
    return [text.split(", ")[-1] for text in page.texts(".place span")]


def doubtful():
    """A repaired near match with a power, a wrong figure, and a concept that has no name."""
    dose = TermMatch(Span(0, 4), "dose", ("Dosis",), concept="#101", reason="the only sense")
    findings = [Finding("number", "error", "“7.5” became “75”", Span(5, 8), Span(6, 8))]
    findings += [Finding("number", "warning", "a doubt about “106”", Span(12, 15))] * 2
    links = Link(Span(0, 4), Span(0, 5), 1.0), Link(Span(5, 8), Span(6, 8), 1.0)
    segment = Segment(
        Span(0, 15), Span(0, 16), 0.9, tuple(findings), (TermUse(dose, Span(0, 5)),), links
    )
    segment = replace(segment, match=Match("Dose 2.5 in 106", "Dosis 2,5", 0.8), repaired=True)
    codes = Code(1, "open", 14, "superscript", scripted=True), Code(1, "close", 15, "superscript")
    translation = Translation("Dose 7.5 in 106", "Dosis 75 auf 106", (segment,))
    return Passage("some/folder/with/a/long/name.docx", "paragraph 9", translation, codes)


def test_what_is_drawn(show):
    long_words = plain("line 4", "x" * 300, "y" * 300, 0.95)
    page = show([*PASSAGES, doubtful(), long_words], ["c.pdf: is damaged"], [MARKUP])
    assert places(page) == ["paragraph 9", "line 3", "line 2", "line 1", "line 4"]
    assert page.texts("article:nth-child(2) mark") == ["valve", "5 mg", "Ventil", "5 g"]
    assert page.texts(".source")[3] == MARKUP and page.texts("img") == []
    assert page.texts("#failures li") == ["1 file failed:", "c.pdf: is damaged"]
    assert page.texts("#notices li") == [MARKUP]
    assert page.texts(".findings li")[1] == "warning: number a doubt about “10⁶”"
    assert page.texts("article sup") == ["6", "6"]
    assert page.texts("textarea")[0] == "Dosis 75 auf 10‹sup›6‹/sup›"
    assert page.texts("article:first-child .badges *") == [
        "80% match",
        "repaired",
        "confidence 90%",
    ]
    assert page.find(".place span").size["width"] > 200

    page.press("j", "Enter")
    page.expect("svg text", ["Dose", "7.5", "in", "10⁶", "Dosis", "75", "auf", "10⁶"])
    assert [len(page.texts(f"path.{name}")) for name in ("certain", "doubted")] == [1, 1]
    assert (page.texts("del"), page.texts("ins")) == (["2.5"], ["7.5"])
    assert page.texts("td") == ["dose", "(missing)", "Dosis", "the only sense"]


def test_each_choice_lists_as_many_as_it_says(show):
    page = show([*PASSAGES, doubtful()])
    for control, value, label, expected in [
        ("#order", "document", "Document order", ["line 1", "line 2", "line 3", "paragraph 9"]),
        ("#show", "clean", "Without findings (2)", ["line 1", "line 2"]),
        ("#show", "warnings", "With warnings (1)", ["paragraph 9"]),
        ("#kind", "unit", "unit (0)", []),
        ("#show", "all", "All segments (1)", ["line 3"]),
        ("#kind", "number", "number (1)", ["paragraph 9"]),
        ("#kind", "", "Any kind (4)", ["line 1", "line 2", "line 3", "paragraph 9"]),
    ]:
        assert page.texts(f"{control} [value='{value}']") == [label]
        page.choose(control, value)
        assert places(page) == expected
    for search, expected in [("c7", "line 3"), ("B.TXT", "line 1"), ("a doubt", "paragraph 9")]:
        page.fill("#search", search)
        assert places(page) == [expected]


def test_a_long_report_keeps_the_place_and_prints_whole(show):
    page = show([plain(f"line {n}", f"Lid {n}", "Deckel", 0.5) for n in range(250)])
    page.click("#next")
    page.press("j", "j")
    assert page.has_focus("[aria-label='line 102']") and len(places(page)) == 100
    page.type("/lid 249")
    assert places(page) == ["line 249"]
    page.press("Ctrl+a", "Backspace")
    page.expect(".current .place span", ["line 102"])
    page.driver.refresh()
    page.expect(".current .place span", ["line 102"])
    assert (
        0 < page.run("return document.querySelector('.current').getBoundingClientRect().top") < 800
    )

    page.run("addEventListener('beforeprint', () => (window.rows = printed.children.length))")
    page.driver.print_page()
    assert page.run("return rows") == 250


def test_an_empty_report_says_so(show):
    assert show([]).texts("#segments") == ["No segment to show."]


def test_tags_that_were_moved_to_another_sentence_stay_there(show, tmp_path):
    source = write(tmp_path, "a.html", "<p>Run <code>ls</code> now. Stop.</p>")
    xliff = correct(translate(source, "a.xlf")[0], "Los.", 'Nach <x id="1"/> halten.')
    page = show(translate(source, "b.html", xliff)[1])
    assert page.texts("textarea") == ["Los.", "Nach ‹ls› halten."]
    assert "error: markup" not in page.texts(".findings b")
    page.fill("textarea", "Jetzt los.")
    page.fill("article + article textarea", "Halt nach ‹ls›.")
    done = translate(source, "b.html", page.download("#save"))[0]
    assert done.read_text() == "<p>Jetzt los. Halt nach <code>ls</code>.</p>"


def test_an_undone_edit_leaves_an_exact_match_approved(show, tmp_path):
    memory = write(tmp_path, "m.csv", "en,de\nStop.,Halt.\n")
    page = show(translate(write(tmp_path, "a.txt", "Stop."), "b.txt", memory)[1])
    page.fill("textarea", "Halt")
    page.type(".")
    assert etree.parse(page.download("#save")).find(".//{*}target").get("state") == "translated"


def test_a_report_saves_what_was_corrected_in_another_tab(show):
    page = show([plain("line 1", "Lid", "Kappe", 0.4)])
    first, address = page.driver.current_window_handle, page.driver.current_url
    page.driver.switch_to.new_window("tab")
    page.open(address)
    page.fill("textarea", "Deckel")
    page.driver.close()
    page.driver.switch_to.window(first)
    page.expect("textarea", ["Deckel"])
    assert etree.parse(page.download("#save")).findtext(".//{*}target") == "Deckel"


def test_corrections_go_through_xliff_into_the_document(show, translator, tmp_path):
    source, english = tmp_path / "a.docx", translator("de")
    first = run("Close the ") + run("valve", "<w:b/>") + run(". Open the door.")
    source.write_bytes(docx(f"<w:p>{first}</w:p><w:p>{run('Open the door.')}</w:p>"))
    page = show(translate_file(english, source, tmp_path / "draft.docx"))
    page.choose("#order", "document")
    page.fill("textarea", "Zudrehen: ")
    page.press("F8")
    page.type("Hahn <&>")
    page.press("Ctrl+Enter")
    page.expect(".findings .error", "‹b› does not end")
    page.click("#save")
    page.expect("#problem", "Mend the tags of segment 1")
    page.click("textarea")
    page.press("End", "Ctrl+,", "Backspace")
    page.expect("button.tag", ["‹/b›"])
    page.press("Ctrl+z", "End", "Ctrl+Enter", "Ctrl+a")
    page.type("Tür auf!")
    page.driver.refresh()
    page.expect("textarea", ["Zudrehen: ‹b›Hahn <&>‹/b›", "Tür auf!", "Öffnen Sie die Tür."])
    page.expect(
        "#totals li",
        ["1 of 3 segments confirmed", "0 errors", "0 warnings", "2 edited, not verified"],
    )

    xliff = page.download("#save")
    assert xliff.name == "a.de.review.xlf"
    states = [one.get("state") for one in etree.parse(xliff).iter("{*}target")]
    assert states == ["translated", "translated", "needs-review-translation"]
    corrected = english.using(memory=Memory.load(xliff, source="en", target="de"))
    translate_file(corrected, source, tmp_path / "final.docx")
    body = etree.fromstring(unzipped((tmp_path / "final.docx").read_bytes())["word/document.xml"])
    runs = [("".join(r.itertext()), r.find(".//{*}b") is not None) for r in body[0][0]]
    assert runs == [("Zudrehen: ", False), ("Hahn <&>", True), (" Tür auf!", False)]

    page.click("#forget")
    page.accept()
    page.expect("#totals li", "0 of 3 segments confirmed")
