"""A cell's 1.10 is a version under one caption, and an amount under another."""

import openpyxl
import pytest

from tests.documents.office_files import docx, paragraph, run
from tests.documents.test_slides import deck
from tests.documents.translators import texts, write


def markdown(tmp_path, rows):
    lines = [rows[0], ["-"] * len(rows[0]), *rows[1:]]
    return write(tmp_path, "a.md", "".join(f"| {' | '.join(row)} |\n" for row in lines))


def html(tmp_path, rows):
    cells = ("".join(f"<td> <b>{cell}</b>" for cell in row) for row in rows)
    return write(tmp_path, "a.html", f"<table><tr>{'<tr>'.join(cells)}</table>")


def office_table(prefix, rows, content):
    def tag(name, parts):
        return f"<{prefix}:{name}>{''.join(parts)}</{prefix}:{name}>"

    return tag("tbl", (tag("tr", (tag("tc", content(cell)) for cell in row)) for row in rows))


def word(tmp_path, rows):
    return write(tmp_path, "a.docx", docx(office_table("w", rows, lambda c: paragraph(run(c)))))


def slides(tmp_path, rows):
    table = office_table("a", rows, "<a:p><a:r><a:t>{}</a:t></a:r></a:p>".format)
    return write(tmp_path, "a.pptx", deck(f"</a:p>{table}<a:p>"))


def sheet(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


TABLES = {
    "column": ([["Dose", "Software version"], ["2.5", "1.10"], ["3.5", "1.11"]], ["2.5", "3.5"]),
    "row": ([["Name", "Pump"], ["Rev.:", "1.10"], ["Weight", "2.5"]], ["2.5"]),
    "would-be-thousands": ([["Step", "Name"], ["1.250", "Pump"]], ["1.250"]),
    "no-caption": ([["Dose per step", "No"], ["2.5", "3.5"]], ["2.5", "3.5"]),
}


@pytest.mark.parametrize("saved", [markdown, html, word, slides, sheet])
@pytest.mark.parametrize(("rows", "amounts"), TABLES.values(), ids=TABLES)
def test_only_amounts_are_translated(tmp_path, saved, rows, amounts):
    assert [text for text in texts(saved(tmp_path, rows)) if text[0].isdigit()] == amounts


HEADING = paragraph('<w:pPr><w:pStyle w:val="Heading2"/></w:pPr>', run("5.2"))
HEADINGS = {
    "a.md": "## 5.2\n\n2.5\n",
    "a.html": "<h2>5.2</h2><p>2.5</p>",
    "a.docx": docx(HEADING + paragraph(run("2.5"))),
}


@pytest.mark.parametrize(("name", "content"), HEADINGS.items(), ids=HEADINGS)
def test_a_heading_is_no_amount(tmp_path, name, content):
    assert texts(write(tmp_path, name, content)) == ["2.5"]
