"""A manual line break inside a sentence, and one between items."""

import io

import openpyxl
import pytest

from kdmt.documents import open_document
from tests.documents.office_files import docx, paragraph, run, sketch
from tests.documents.test_slides import deck
from tests.documents.test_slides import run as slide_run
from tests.documents.test_xliff import one
from tests.documents.translators import identity, saying, texts, translated, write

CLOSED = saying(
    "Nicht das Ventil öffnen.",
    ("not", "Nicht"),
    ("open", "öffnen"),
    ("the", "das"),
    ("valve", "Ventil"),
)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        pytest.param("Do not|open the valve.", "Do not open the valve.", id="prohibition"),
        pytest.param("DO NOT|OPEN", "DO NOT OPEN", id="capitals"),
        pytest.param("Do Not|Open The|Valve", "Do Not Open The Valve", id="title-case"),
        pytest.param(
            "KEEP OUT OF REACH|OF CHILDREN", "KEEP OUT OF REACH OF CHILDREN", id="capitals-go-on"
        ),
        pytest.param("Highest blood |\n pressure", "Highest blood pressure", id="label"),
        pytest.param(
            "Never give this|to children|under six",
            "Never give this to children under six",
            id="slide",
        ),
        pytest.param("Take|5 mg daily.", "Take 5 mg daily.", id="amount"),
        pytest.param(
            "Do not exceed|4 tablets", "Do not exceed 4 tablets", id="amount-after-a-denial"
        ),
        pytest.param("Do not take|Zorbex.", "Do not take Zorbex.", id="name"),
        pytest.param("Wait approx.|5 min.", "Wait approx. 5 min.", id="abbreviation"),
        pytest.param("An anti-|coagulant", "An anti-coagulant", id="hyphen"),
        pytest.param("<b>Do not use</b>|if it leaks", "Do not use if it leaks", id="bold-start"),
        pytest.param("请勿|打开阀门。", "请勿打开阀门。", id="ideographs"),
        pytest.param(
            "Stop.|Do not|open it.|Wait.", "Stop.|Do not open it.|Wait.", id="among-sentences"
        ),
        pytest.param("Acme Ltd|12 High Street|London|info@acme.com", None, id="address"),
        pytest.param("Best regards,|Ann Lee", None, id="signature"),
        pytest.param("Side effects|headache|nausea", None, id="list"),
        pytest.param("You need:|a towel,|the syringe.", None, id="list-after-a-colon"),
        pytest.param("Do not use|- if it leaks|a) if it is old", None, id="markers"),
        pytest.param("Store cold|store dry", None, id="parallel"),
        pytest.param("Vitamin A|Zinc", None, id="letter"),
        pytest.param("Name: Ann|phone: 123", None, id="form"),
        pytest.param("Clear solution|pH 7", None, id="symbol"),
        pytest.param("Do not freeze|Store it dry.", None, id="two-orders"),
        pytest.param("HIGH VOLTAGE|DO NOT OPEN", None, id="two-warnings"),
        pytest.param("<b>What it is for</b>|It helps.", "What it is for|It helps.", id="heading"),
        pytest.param("Do not||open", None, id="blank-line"),
    ],
)
def test_which_lines_are_one_sentence(tmp_path, lines, expected):
    page = f"<p>{lines.replace('|', '<br>')}</p>"
    path = write(tmp_path, "a.html", page)
    assert texts(path) == [(expected or lines).replace("|", "\n")]
    assert translated(path, identity).decode() == page


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        pytest.param(
            "a.html", "Do not<br/>open the valve.", "Nicht<br/>das Ventil öffnen.", id="html"
        ),
        pytest.param(
            "a.md",
            "> Do not  \n> open the valve.",
            "> Nicht  \n> das Ventil öffnen.",
            id="markdown",
        ),
        pytest.param(
            "a.po",
            'msgid "Do not\\nopen the valve."\nmsgstr ""',
            '"Nicht\\n"\n"das Ventil öffnen."',
            id="po",
        ),
        pytest.param(
            "a.xlf",
            one('Do not<x ctype="lb"/>open the valve.'),
            'Nicht<x ctype="lb"/>das Ventil öffnen.',
            id="xliff",
        ),
    ],
)
def test_the_break_comes_back(tmp_path, name, content, expected):
    assert expected in translated(write(tmp_path, name, content), CLOSED).decode()


def test_the_break_comes_back_in_office_files(tmp_path):
    word = docx(paragraph(run("Do not"), "<w:r><w:br/></w:r>", run("open the valve.")))
    slides = deck(slide_run("Do not") + "<a:br/>" + slide_run("open the valve."))
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "Do not\nopen the valve."
    workbook.save(tmp_path / "a.xlsx")

    def output(path):
        return translated(path, lambda unit: (CLOSED if "valve" in unit.text else identity)(unit))

    assert sketch(output(write(tmp_path, "a.docx", word))) == "Nicht<br/>das Ventil öffnen."
    slide = sketch(output(write(tmp_path, "a.pptx", slides)), "ppt/b.xml")
    assert slide == "Nicht<br/>das Ventil öffnen."
    cell = openpyxl.load_workbook(io.BytesIO(output(tmp_path / "a.xlsx"))).active["A1"]
    assert cell.value == "Nicht\ndas Ventil öffnen."


@pytest.mark.parametrize(
    ("name", "content", "translator", "expected"),
    [
        pytest.param(
            "a.html", "Blood<br>pressure", saying("Blutdruck"), "Blutdruck<br>", id="one-word"
        ),
        pytest.param(
            "a.md", "Blood\\\npressure", saying("Blutdruck"), "Blutdruck", id="no-stray-backslash"
        ),
        pytest.param(
            "a.html",
            "Run the<br><code>ls -l</code> tool",
            saying("Ein ls -l"),
            "Ein<br><code>ls -l</code>",
            id="not-inside-code",
        ),
        pytest.param(
            "a.html",
            "Go on.<br>Do not<br>open <b>it</b>",
            saying(
                "Nur immer so weiter.\nNie es öffnen",
                ("not", "Nie"),
                ("it", "es"),
                ("open", "öffnen"),
            ),
            "Nur immer so weiter.<br>Nie<br><b>es</b> öffnen",
            id="tags-and-other-breaks",
        ),
    ],
)
def test_awkward_places(tmp_path, name, content, translator, expected):
    assert translated(write(tmp_path, name, content), translator).decode() == expected


def test_spans_follow_the_joined_text(tmp_path):
    path = write(tmp_path, "a.html", "Do not <br> run <code>ls</code> <b>now</b>")
    [unit] = open_document(path, "en", "de").units
    assert [span.of(unit.text) for span in (*unit.protected, *unit.marked)] == ["ls", "now"]
