"""The report's facts, and its page in a real browser."""

import json
import shutil

import pytest

from kdmt import KdmtError
from kdmt.knowledge import TermMatch
from kdmt.report import check_report, write_report
from kdmt.results import Passage, Segment, Translation
from kdmt.text.spans import Link, Span
from kdmt.verify import Finding, TermUse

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


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Any complaint of the browser, or any other request, fails the test."""
    page, complaints, path = browser.new_page(), [], tmp_path / "r.html"
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda r: r.url == path.as_uri() or complaints.append(r.url))

    def show(passages):
        write_report(path, passages, "en", "de", "tiny")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert complaints == []


def places(page):
    return [text.split(", ")[-1] for text in page.locator(".place :first-child").all_inner_texts()]


def test_doubtful_segments_come_first_and_text_stays_text(show):
    page = show(PASSAGES)
    assert places(page) == ["line 3", "line 2", "line 1"]
    assert page.locator("article mark").all_inner_texts() == ["valve", "5 mg", "Ventil", "5 g"]
    assert page.locator(".source").last.inner_text() == MARKUP
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("control", "value", "expected"),
    [
        ("#order", "document", ["line 1", "line 2", "line 3"]),
        ("#show", "clean", ["line 2", "line 1"]),
        ("#kind", "unit", ["line 3"]),
        ("#file", "b.txt", ["line 1"]),
    ],
)
def test_filter(show, control, value, expected):
    page = show(PASSAGES)
    page.select_option(control, value)
    assert places(page) == expected


def test_keyboard_searches_and_opens_the_alignment(show):
    page = show(PASSAGES)
    page.keyboard.type("/c7\n\n")
    page.wait_for_selector("svg")
    assert places(page) == ["line 3"]
    assert page.locator("td").all_inner_texts()[3:] == ["C7", "near “pump”"]
    assert page.locator("svg text:not(.alone)").all_text_contents() == [
        "valve",
        "mg",
        "Ventil",
        "g",
    ]
    assert page.locator("svg path").count() == 2


def test_narrow_screen_needs_no_sideways_scrolling(show):
    page = show([*PASSAGES, plain("line 4", "x" * 300, "y" * 300, 0.5)])
    page.set_viewport_size({"width": 340, "height": 600})
    page.locator("article button").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_long_report_is_drawn_a_page_at_a_time(show):
    page = show([plain(f"line {n}", "Lid", "Deckel", 0.5) for n in range(20_000)])
    assert page.locator("article").count() == 100
    page.click("#next")
    assert places(page)[0] == "line 100"
    page.keyboard.press("k")
    assert page.locator(":focus").get_attribute("aria-label") == "line 99"


def test_empty_report_says_so(show):
    assert show([]).inner_text("#segments") == "No segment to show."
