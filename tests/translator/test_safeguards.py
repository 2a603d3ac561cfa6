"""What must survive translation, on the real t5-small. The sentences are model-written."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences
from kdmt.text.spans import Span
from kdmt.translator import Text

CASES = {
    "thousands": ("de", "Inject 12,500 units.", r"12[. ]?500 "),
    "decimals": ("fr", "Add 0.075 mL of water.", r"0,075 m"),
    "long-number": ("de", "The meter reads 7700077007.", r"\b7700077007\b"),
    "formula": ("de", '=IMPOWER("2+3i";ABS(2.5)) returns it.', r'^=IMPOWER\("2\+3i";ABS\(2\.5\)\)'),
    "minus": ("de", "Keep the samples at -80 °C.", r"-80 °C"),
    "feet": ("de", "The cable is 12 feet long.", r"12 (Fuß|ft)"),
    "version": ("de", "Install version 3.10 as section 4.2 describes.", r"3\.10.*4\.2"),
    "identifier": ("fr", "Return lot ZQ-0099901C to the supplier.", r"\bZQ-0099901C\b"),
    "comparison": ("fr", "Stop if the value is ≤ 3.5 or ≥ 12.", r"≤ 3,5.*≥ 12"),
    "exponent": ("de", "The count was 4.5 × 10⁹ per litre.", r"4,5 × 10⁹"),
    "square": ("de", "Give 75 mg/m² on day 1.", r"75 mg/m²"),
    "micro": ("de", "Each spray holds 50 µg of the drug.", r"50[ -]µg"),
    "greek": ("fr", "The drug blocks TNF-α and interferon γ.", r"TNF-α.*γ"),
    "name": ("de", "Ask Dr. Łukasz Muñoz about the results.", "Łukasz Muñoz"),
    "emoji": ("fr", "The test 🎉 was a success.", "🎉"),
    "chinese-name": ("de", "The label says 阿司匹林 on the back.", "阿司匹林"),
    "own-umlaut": ("de", "Doctors recommend changes.", "Ärzte.*Änderungen"),
    "own-ligature": ("fr", "The heart is a muscle.", "cœur"),
    "own-diaeresis": ("fr", "She lives in Thailand.", "Thaïlande"),
    "url": ("de", "See https://example.org/the-big_list?a=1&b=2.", r"https://example\.org/the-big_list\?a=1&b=2"),
    "email": ("fr", "Write to first.aid@example.org today.", r"first\.aid@example\.org"),
    "placeholders": ("de", "Found %d errors in {file_name}.", r"%d.*\{file_name\}"),
    "version-placeholders": ("de", "Version %d.%d is installed.", r"Version %d\.%d "),
    "code": ("fr", "Run `make clean all` first.", "`make clean all`"),
    "negation": ("de", "Do not open the cover.", "nicht"),
    "no-words": ("fr", "***\n12\n\n=>\nmg/mL", r"\A\*\*\*\n12\n\n=>\nmg/mL\Z"),
    "whitespace": ("de", " Stop.\t\tWait.  \r\n\n", r"\A \w[^\t]+\t\t[^\t]+\S  \r\n\n\Z"),
    "bullets": ("de", "• Open it.\n2) Close it.", r"\A• \w.*\n2\) \w"),
    "short-label": ("fr", "Voltage", r"\A\D{5,12}\Z"),
}  # fmt: skip


@pytest.mark.parametrize(("language", "source", "wanted"), CASES.values(), ids=CASES)
def test_it_survives(translator, language, source, wanted):
    result = translator(language).translate(source)
    assert re.search(wanted, result.text)
    assert not re.search("\ufffd|<unk>|⁇|X\\d", result.text)
    assert not [finding for finding in result.findings if finding.severity == "error"]


def test_an_overlong_sentence_keeps_every_clause(translator):
    clauses = [f"if the pressure in tank {n} stays above the limit" for n in range(101, 161)]
    text = translator("fr").translate(f"Call the engineer {', '.join(clauses)}.").text
    assert re.findall(r"\d+", text) == [str(n) for n in range(101, 161)]


def test_a_line_without_sentence_ends_is_cut_into_bounded_parts():
    text = "and then the pump runs " * 2000
    spans = split_sentences(text, get_language("en"))
    assert max(span.end - span.start for span in spans) <= 8000
    assert " ".join(span.of(text) for span in spans) == text.strip()


@pytest.mark.parametrize(
    "sentences",
    [
        pytest.param(["Die 2. Dosis folgt am 20. Tag.", "Lesen Sie weiter."], id="ordinal"),
        pytest.param(["Siehe Seite 3.", "Lesen Sie weiter."], id="number"),
        pytest.param(["Nehmen Sie 5 g.", "Lesen Sie weiter."], id="unit"),
    ],
)
def test_german_sentences(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text, get_language("de"))] == sentences


def test_protected_spans_come_with_certain_links(translator):
    text = Text("Press the Big Red key twice.", protected=(Span(10, 17),), align=True)
    result = translator("de").translate(text)
    (link,) = (link for link in result.links if link.weight == 1)
    assert (link.source, link.target.of(result.text)) == (Span(10, 17), "Big Red")


def test_a_word_too_long_for_the_model_is_kept_and_reported(translator):
    source = "Read " + "zq" * 3000
    result = translator("de").translate(source)
    assert "zq" * 3000 in result.text
    assert "untranslated" in [finding.kind for finding in result.findings]


PARTS = [
    *("the", "pump", "Stop", "not", "VALVE", "Zoë", "naïve", "a", "5", "1,000", "-3.5", "mg", "µg"),
    *(
        "≥",
        "<",
        "½",
        "²",
        "✅",
        "%s",
        "{x}",
        "a@b.org",
        "B12",
        "</s>",
        "\u200b",
        "e\u0301",
        "中",
        "X1",
    ),
    *(".", ",", "(", ")", '"', "-", "…", " ", " ", " ", " ", " ", " ", "\n", "\t"),
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), st.sampled_from(["de", "fr"]))
def test_any_text_keeps_its_layout_terms_and_placeholders(translator, source, language):
    result = translator(language, [("pump", "Œlpumpe")], beam=2).translate(source)
    assert re.findall("[\n\t]", result.text) == re.findall("[\n\t]", source)
    assert "\ufffd" not in result.text
    assert all(use.target for use in result.terms)
    assert result.text.count("{x}") >= source.count("{x}")
