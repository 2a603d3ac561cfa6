"""From glyphs to paragraphs."""

import pytest
from pikepdf import Dictionary, Name

from tests.documents.pdf.files import box, lines, opened, pdf, picture, text, texts

PROSE = "Take one tablet in the morning with a|glass of water and do not chew it or|break it."
WHOLE = PROSE.replace("|", " ")
OPEN = "Tell your doctor if you notice any|swelling of the hands or the feet or|"
OPEN += "pain in the chest or any unusual"
BESIDE = "Hold the pen upright and|tap it gently with a finger|"
BESIDE += "so that the air bubbles rise to the top."
GRID = box(36, 28, 100, 30) + box(136, 28, 100, 30) + box(36, 58, 100, 20) + box(136, 58, 100, 20)


def shown(body, y=260):
    return f"BT /R 10 Tf 40 {y} Td {body} ET\n"


PAGES = {
    "wrapped": (lines(PROSE), [WHOLE]),
    "two-paragraphs": (lines(f"{PROSE}||{PROSE}"), [WHOLE, WHOLE]),
    "short-last-line-ends-a-paragraph": (lines(f"{PROSE}|{PROSE}"), [WHOLE, WHOLE]),
    "heading": (text("Dosage", y=28, font="B") + lines(PROSE), ["Dosage", WHOLE]),
    "heading-before-a-small-letter": (
        text("Note", y=28, font="B") + shown("/B 10 Tf (ctime) Tj /R 10 Tf ( is no date.) Tj"),
        ["Note", "ctime is no date."],
    ),
    "address": (lines("Acme Ltd|12 High Street|London"), ["Acme Ltd", "12 High Street", "London"]),
    "statements-without-stops": (
        lines("Store in the original package|Do not freeze|Shake well"),
        ["Store in the original package", "Do not freeze", "Shake well"],
    ),
    "negation-at-a-short-line's-end": (lines("Do not|open the valve."), ["Do not open the valve."]),
    "double-spaced": (
        "".join(text(line, y=40 + 22 * n) for n, line in enumerate(PROSE.split("|"))),
        [WHOLE],
    ),
    "centred": (
        text("Information for the", 158.3) + text("patient", 185, 52),
        ["Information for the patient"],
    ),
    "bullets": (
        text("•") + lines("headache", 55) + text("•", y=52) + lines(PROSE, 55, 52),
        ["headache", WHOLE],
    ),
    "bullets-of-a-dingbat-font": (
        text("l", font="Z") + text("nausea", 55) + text("l", y=52, font="Z") + text("rash", 55, 52),
        ["nausea", "rash"],
    ),
    "drawn-bullets": (
        box(42, 35, 3, 3, "f") + box(42, 47, 3, 3, "f") + lines("pain in the joints and|rash", 55),
        ["pain in the joints and", "rash"],
    ),
    "numbers-of-a-list": (
        text("1.") + text("Shake it.", 60) + text("2.", y=52) + text("Use it.", 60, 52),
        ["Shake it.", "Use it."],
    ),
    "amount-at-a-line's-start": (
        lines("The usual dose for most adults is|2.5 mg daily."),
        ["The usual dose for most adults is 2.5 mg daily."],
    ),
    "letter-in-a-bracket-is-no-item": (
        lines("Avoid strong inhibitors of it \\(e.|g. fluvoxamine\\) at all times."),
        ["Avoid strong inhibitors of it (e. g. fluvoxamine) at all times."],
    ),
    "contents": (text("Dosage . . . . . . . . . . . . . . 12"), ["Dosage"]),
    "blank-to-fill-in": (text("Name: ____________ Date: ______"), ["Name:", "Date:"]),
    "ruled-cells": (
        GRID
        + lines("Patients with liver|disease", 40)
        + text("half a dose", 140)
        + text("Children", y=70)
        + text("no dose", 140, 70),
        ["Patients with liver disease", "half a dose", "Children", "no dose"],
    ),
    "cells-that-only-a-rule-parts": (
        box(36, 30, 35, 14) + shown("[(Adults) -600 (daily)] TJ"),
        ["Adults", "daily"],
    ),
    "table-without-rules": (
        text("common") + text("headache", 150) + text("rare", y=52) + text("skin rash", 150, 52),
        ["common", "headache", "rare", "skin rash"],
    ),
    "amount-in-a-cell-before-words": (
        text("Adults") + text("2.5", 85) + text("Once daily", 115),
        ["Adults", "2.5", "Once daily"],
    ),
    "section-number-in-a-cell": (
        text("Topic") + text("Section", 150) + text("Dosage", y=52) + text("4.2", 150, 52),
        ["Topic", "Section", "Dosage"],
    ),
    "sentence-across-columns": (
        lines(OPEN) + lines("tiredness.||" + PROSE, 220),
        [OPEN.replace("|", " ") + " tiredness.", WHOLE],
    ),
    "right-column-drawn-first": (
        lines(f"Second.||{PROSE}", 220) + lines(f"First.||{PROSE}"),
        ["First.", WHOLE, "Second.", WHOLE],
    ),
    "title-over-columns": (
        text("A title that reaches over both of the columns", 90, 20, "B")
        + lines(f"First.||{PROSE}")
        + lines(f"Second.||{PROSE}", 220),
        ["A title that reaches over both of the columns", "First.", WHOLE, "Second.", WHOLE],
    ),
    "around-a-picture": (picture(150, 30, 60, 26) + lines(BESIDE), [BESIDE.replace("|", " ")]),
    "kerning-is-no-space": (shown("[(T) 90 (ak) -20 (e) -280 (one)] TJ"), ["Take one"]),
    "letters-spaced-out": (shown("2 Tc (WARNING SIGNS) Tj"), ["WARNING SIGNS"]),
    "justified-with-wide-spaces": (
        shown("9 Tw (Take one tablet daily) Tj"),
        ["Take one tablet daily"],
    ),
    "bold-word-drawn-last": (
        text("Do") + text("chew.", 73.5) + text("not", 55.5, font="B"),
        ["Do not chew."],
    ),
    "printed-twice-for-bold": (text("Warning") + text("Warning", 40.3), ["Warning"]),
    "accent-set-over-a-letter": (shown("[(Sj) -110 (\xa8) 445 (ogren)] TJ"), ["Sjögren"]),
    "next-line-operators": (
        shown("12 TL (Do not) Tj (open the) ' 0 0 (valve.) \""),
        ["Do not open the valve."],
    ),
    "micro-of-the-symbol-font": (
        shown(
            "(Take 5 ) Tj /S 10 Tf (m) Tj /R 10 Tf (g if ) Tj /S 10 Tf (\xb3) Tj /R 10 Tf ( 6.) Tj"
        ),
        ["Take 5 µg if ≥ 6."],
    ),
    "replacement-text": (
        shown("(Do not ) Tj /Span <</ActualText (fi)>> BDC (X) Tj EMC (ll it.) Tj"),
        ["Do not fill it."],
    ),
    "turned-text": (
        text("Upright text on the page") + "BT /R 10 Tf 0 1 -1 0 380 100 Tm (Batch number) Tj ET",
        ["Upright text on the page", "Batch number"],
    ),
    "drop-cap": (
        text("T", y=52, size=30)
        + lines(PROSE[1:].rpartition("|")[0], 59)
        + text("break it.", y=64),
        [WHOLE],
    ),
    "highlight": (
        "0.9 g " + box(57, 31, 26, 12, "f") + "0 g " + text("Set mode to start."),
        ["Set mode to start."],
    ),
    "flush-right": (
        text("Revision 3, March 2026", 255.5) + text("Subject to change without notice", 216.6, 52),
        ["Revision 3, March 2026", "Subject to change without notice"],
    ),
    "up-to-the-page's-edge": (text(WHOLE, 32), [WHOLE]),
    "typed-document": (lines("Do not|open the valve.", font="M"), ["Do not open the valve."]),
}


@pytest.mark.parametrize(("content", "expected"), PAGES.values(), ids=PAGES)
def test_paragraphs(content, expected):
    assert texts(pdf(content)) == expected


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        pytest.param("medi-", "cine", "medicine", id="syllables"),
        pytest.param("film-", "coated", "film-coated", id="compound"),
        pytest.param("5-", "10 mg", "5-10 mg", id="range"),
        pytest.param("anti-", "Xa", "anti-Xa", id="capital"),
        pytest.param("pre-", "and post", "pre- and post", id="suspended"),
        pytest.param("valne\xad", "mulin", "valnemulin", id="soft-hyphen"),
        pytest.param(
            "medi-|cine that has much valne-",
            "mulin",
            "medicine that has much valnemulin",
            id="unknown-word-in-hyphenated-text",
        ),
        pytest.param("Omep-", "ratiopharm", "Omep-ratiopharm", id="name-in-unhyphenated-text"),
        pytest.param("mg/", "kg", "mg/kg", id="slash"),
        pytest.param("www.acme.org/side-", "effects", "www.acme.org/side-effects", id="address"),
    ],
)
def test_a_line_end_inside_a_word(end, start, expected):
    def has_soft_hyphens(file):
        differences = Dictionary(Differences=[0xAD, Name.uni00AD])
        file.pages[0].Resources.Font.R.Encoding = differences

    data = pdf(lines(f"This is all about the {end}|{start} here."), edit=has_soft_hyphens)
    assert texts(data) == [f"This is all about the {expected} here."]


def test_a_sentence_goes_on_past_a_footnote_a_footer_and_a_header():
    def page(number, body):
        return text("Acme pump manual", y=18) + body + text(f"Page {number}", y=288)

    note = text("Ask a nurse.", y=250, size=7)
    data = pdf(page(1, lines(OPEN, y=180) + note), page(2, lines("tiredness.", y=60)))
    assert [(unit.place, unit.text) for unit in opened(data).units] == [
        ("page 1", "Acme pump manual"),
        ("pages 1-2", OPEN.replace("|", " ") + " tiredness."),
        ("page 1", "Ask a nurse."),
        ("page 1", "Page 1"),
        ("page 2", "Acme pump manual"),
        ("page 2", "Page 2"),
    ]


@pytest.mark.parametrize(
    ("name", "word", "expected", "warnings"),
    [
        pytest.param("/fi", "\x01ll", "Do fill it.", 0, id="named"),
        pytest.param("/f_f_i", "o\x01ce", "Do office it.", 0, id="named-by-its-parts"),
        pytest.param("/g7", "e\x01ect", "Do effect it.", 0, id="known-by-its-word"),
        pytest.param("/g7", "zq\x01x", "Do zq\ufffcx it.", 1, id="unknown"),
    ],
)
def test_ligatures(name, word, expected, warnings):
    def edit(file):
        font = file.pages[0].Resources.Font.R
        font.Encoding = Dictionary(Differences=[1, Name(name), Name.fl, Name.ff])
        font.FirstChar, font.Widths = 0, [500] * 256

    document = opened(pdf(text(f"Do {word} it."), edit=edit))
    assert ([unit.text for unit in document.units], len(document.warnings)) == (
        [expected],
        warnings,
    )


def test_a_sign_that_tex_strikes_through_is_one_character():
    def edit(file):
        font = file.pages[0].Resources.Font.R
        font.Encoding = Dictionary(Differences=[1, Name.negationslash])
        font.FirstChar, font.Widths = 1, [0] + [500] * 200

    assert texts(pdf(text("Stop if dose \x01= 0."), edit=edit)) == ["Stop if dose ≠ 0."]


@pytest.mark.parametrize(
    ("body", "labels", "protected"),
    [
        pytest.param("/B 10 Tf (not) Tj /R 10 Tf", ["bold"], [], id="bold"),
        pytest.param("2 Tr (not) Tj 0 Tr", ["bold"], [], id="bold-by-a-stroke"),
        pytest.param("/I 10 Tf (not) Tj /R 10 Tf", ["italic"], [], id="italic"),
        pytest.param("1 0 0 rg (not) Tj 0 g", ["colour"], [], id="colour"),
        pytest.param("/R 13 Tf (not) Tj /R 10 Tf", ["size"], [], id="size"),
        pytest.param(
            "(10) Tj /R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts", ["superscript"], ["106"], id="power"
        ),
        pytest.param(
            "(CO) Tj /R 6 Tf -2 Ts (2) Tj /R 10 Tf 0 Ts", ["subscript"], ["CO2"], id="formula"
        ),
        pytest.param("/M 10 Tf (rm -r) Tj /R 10 Tf", ["code"], ["rm -r"], id="code"),
    ],
)
def test_looks_become_codes(body, labels, protected):
    [unit] = opened(pdf(shown(f"(Please use ) Tj {body} ( as you are told.) Tj"))).units
    assert [code.label for code in unit.codes if code.kind != "close"] == labels
    assert [span.of(unit.text) for span in unit.protected] == protected
