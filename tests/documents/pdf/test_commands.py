"""A PDF works wherever documents do."""

import io
import json
from pathlib import Path

import docx
import pytest
from pikepdf import Dictionary, Name
from typer.testing import CliRunner

from kdmt.cli import app
from kdmt.errors import KdmtError
from kdmt.memory import Memory
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import translate_files
from kdmt.translator import Translator
from kdmt.translator.files import translate_file
from kdmt.translator.review import Review
from tests.documents.pdf.files import (
    box,
    lines,
    longer,
    overlaps,
    pdf,
    picture,
    seen,
    text,
    texts,
    translated,
)
from tests.documents.pdf.test_reading import GRID, OPEN, shown
from tests.documents.translators import identity, saying
from tests.runtime.runners import Shouter

LEAFLET = pdf(
    box(36, 28, 100, 18) + text("Dose") + lines("Do not take more|than 5 mg daily.", y=90)
)
LONG = "Die empfohlene Dosis ist viel zu lang für diese eine kleine Zelle der Tabelle"
SAMPLES = Path(__file__).parents[4] / "shared" / "formats" / "pdf"


@pytest.fixture
def shouter(tmp_path, monkeypatch, translator):
    shouter = translator("de").using(runner=Shouter())
    monkeypatch.chdir(tmp_path)
    Path("a.pdf").write_bytes(LEAFLET)
    return shouter


@pytest.fixture
def command(shouter, monkeypatch):
    monkeypatch.setattr(Translator, "load", lambda *args, **options: shouter)
    return lambda line: CliRunner().invoke(
        app, [*line.split(), "--to", "de"], catch_exceptions=False
    )


def test_a_folder_and_its_report(command):
    Path("in").mkdir()
    Path("in/a.PDF").write_bytes(LEAFLET)
    Path("in/scan.pdf").write_bytes(pdf(picture(0, 0, 400, 300)))
    done = command("translate in --report r.json")
    assert (done.exit_code, "scan.pdf, page 1: a scan" in done.stderr) == (1, True)
    assert seen(Path("in.de/a.PDF").read_bytes()) == "DOSE DO NOT TAKE MORE THAN 5 MG DAILY."
    segments = json.loads(Path("r.json").read_text())["segments"]
    assert [segment["place"] for segment in segments] == ["page 1", "page 1"]


def test_the_report_names_a_page_that_was_not_translated(command):
    Path("b.pdf").write_bytes(pdf(text("Take one daily."), picture(0, 0, 400, 300)))
    command("translate b.pdf --report r.json")
    [notice] = json.loads(Path("r.json").read_text())["notices"]
    assert notice.startswith("b.pdf, page 2: a scan")


def test_corrections_come_back_through_xliff_and_are_fitted(command, translator):
    command("translate a.pdf -o a.xlf")
    Path("a.xlf").write_text(Path("a.xlf").read_text().replace(">DOSE<", f">{LONG}<"))
    corrected = translator("de").using(
        runner=Shouter(), memory=Memory.load("a.xlf", source="en", target="de")
    )
    first, _ = translate_file(corrected, "a.pdf", "b.pdf")
    assert seen(Path("b.pdf").read_bytes()).startswith(LONG)
    assert [f.kind for f in first.translation.findings].count("layout") == 1


def test_a_correction_is_measured_as_it_is_typed(shouter):
    file = read_file(Path("a.pdf"), "en", "de")
    [passages] = translate_files(shouter, [file])
    review = Review(file, passages, shouter.glossary, shouter.settings)
    name = next(iter(review.rows))
    found = [
        [f.kind for f in review.verify(name, [words]).segment.findings] for words in (LONG, "Dosis")
    ]
    assert ["layout" in kinds for kinds in found] == [True, False]
    assert seen(review.render({name: ["Dosis"]})).startswith("Dosis DO NOT")


def test_check_and_memory_import_take_two_pdf_files(command):
    german = {
        "Dose": "Dosis",
        "Do not take more than 5 mg daily.": "Nehmen Sie täglich nicht mehr als 50 mg.",
    }
    Path("a.de.pdf").write_bytes(translated(LEAFLET, lambda unit: saying(german[unit.text])(unit)))
    assert "page 1: error: number" in command("check a.pdf a.de.pdf").output
    command("memory import a.pdf a.de.pdf -o m.tmx")
    assert "<seg>Dosis</seg>" in Path("m.tmx").read_text()


def test_only_a_pdf_or_a_word_file_is_written(command):
    with pytest.raises(KdmtError, match=r"give it that extension, or \.docx"):
        command("translate a.pdf -o a.txt")
    assert command("translate a.pdf -o a.docx").exit_code == 0
    paragraphs = docx.Document("a.docx").paragraphs
    assert [one.text for one in paragraphs] == ["DOSE", "DO NOT TAKE MORE THAN 5 MG DAILY."]


def test_a_word_file_has_the_parts_of_the_pages_in_reading_order():
    def edit(file):
        action = Dictionary(S=Name.URI, URI="https://example.org/")
        file.pages[1].Annots = [Dictionary(Subtype=Name.Link, Rect=[39, 97, 74, 109], A=action)]

    table = GRID + text("Adults") + text("20", 140) + text("Children", y=70) + text("10", 140, 70)
    first = f"q 1 0 0 1 0 -50 cm {table} Q " + text("Dosage", y=62, size=16) + lines(OPEN, y=210)
    second = (
        text("tiredness.", y=60) + text("•", y=90) + text("rash", 55, 90) + picture(40, 110, 60, 40)
    )
    second += shown("(website) Tj ( is ) Tj /B 10 Tf (new) Tj", 100)
    pages = (
        text("Acme", y=18) + body + text(n, 200, 290) for n, body in enumerate((first, second), 1)
    )
    word = docx.Document(io.BytesIO(translated(pdf(*pages, edit=edit), identity, output=".docx")))
    assert [(one.style.name, one.text) for one in word.paragraphs if one.text] == [
        ("Heading 1", "Dosage"),
        ("Normal", OPEN.replace("|", " ") + " tiredness."),
        ("List Bullet", "rash"),
        ("Normal", "website is new"),
    ]
    assert [[cell.text for cell in row.cells] for row in word.tables[0].rows] == [
        ["Adults", "20"],
        ["Children", "10"],
    ]
    last = word.paragraphs[-1]
    assert (last.hyperlinks[0].url, last.runs[-1].bold) == ("https://example.org/", True)
    assert (word.sections[0].header.paragraphs[0].text, len(word.inline_shapes)) == ("Acme", 1)


@pytest.mark.parametrize(
    ("footers", "footer", "body"),
    [
        pytest.param(["Page 1 of 2", "Page 2 of 2"], "Page  of 2", [], id="number-is-a-field"),
        pytest.param(["Acme 5 mg", "Acme 10 mg"], "", ["Acme 5 mg", "Acme 10 mg"], id="differ"),
    ],
)
def test_footers_in_a_word_file(footers, footer, body):
    data = pdf(*(text("Dose", y=150) + text(one, y=290) for one in footers))
    word = docx.Document(io.BytesIO(translated(data, identity, output=".docx")))
    assert word.sections[0].footer.paragraphs[0].text == footer
    assert [one.text for one in word.paragraphs if one.text != "Dose"] == body


def test_a_word_file_takes_the_text_that_ocr_has_laid_over_a_scan():
    data = pdf(picture(0, 0, 400, 300) + "3 Tr " + text("Dose"))
    word = docx.Document(io.BytesIO(translated(data, longer, output=".docx")))
    assert [one.text for one in word.paragraphs if one.text] == ["Düose"]


def test_the_example_leaflet_that_a_browser_has_printed():
    data = (Path(__file__).parents[3] / "examples" / "leaflet.pdf").read_bytes()
    found, result = texts(data), translated(data, longer)
    assert (len(found), found[13][-50:]) == (
        40,
        "The maximum dose for children is 15 mg/m2 per day.",
    )
    assert found[14:18] == ["Patients", "Starting dose", "Maximum dose", "Adults"]
    assert (overlaps(result), "medicine" in seen(result)) == ([], False)


@pytest.mark.skipif(not SAMPLES.exists(), reason="needs the sample files")
@pytest.mark.parametrize("name", ["crazyones-pdfa", "google-doc-document", "multicolumn"])
def test_files_of_other_programs_take_longer_text(name):
    result = translated((SAMPLES / f"{name}.pdf").read_bytes(), longer)
    assert (overlaps(result), " the " in seen(result), "ü" in seen(result)) == ([], False, True)
