import io

import openpyxl
from openpyxl.worksheet.table import Table

from kdmt.documents import open_document
from tests.documents.office_files import package, relationships, sketch, unzipped, zipped
from tests.documents.translators import reverse, translated, write


def run(text, attributes=""):
    return f'<a:r><a:rPr lang="en-US" {attributes}/><a:t>{text}</a:t></a:r>'


def shape(content, placeholder=""):
    return f"<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><a:p>{content}</a:p></p:sp>"


def deck(first_slide):
    labels = "<c:strCache><c:pt><c:v>dose</c:v></c:pt></c:strCache>"
    numbers = "<c:numCache><c:pt><c:v>1.5</c:v></c:pt></c:numCache>"
    master = shape(run("Click to edit"), '<p:ph type="title"/>') + shape(run("motto"))
    order = '<p:sldIdLst><p:sldId r:id="r2"/><p:sldId r:id="r1"/></p:sldIdLst>'
    return package(
        {
            "ppt/presentation.xml": ("presentationml.presentation.main", "p:presentation", order),
            "ppt/a.xml": ("presentationml.slide", "p:sld", shape(run("last"))),
            "ppt/b.xml": ("presentationml.slide", "p:sld", shape(first_slide)),
            "ppt/notes.xml": ("presentationml.notesSlide", "p:notes", shape(run("say"))),
            "ppt/chart.xml": ("drawingml.chart", "c:chartSpace", labels + numbers),
            "ppt/data.xml": ("drawingml.diagramData", "a:t", f"<a:p>{run('step')}</a:p>"),
            "ppt/master.xml": ("presentationml.slideMaster", "p:sldMaster", master),
        },
        {
            "ppt/_rels/presentation.xml.rels": relationships("a.xml", "/ppt/b.xml"),
            "ppt/_rels/a.xml.rels": relationships("notes.xml", "../ppt/chart.xml", "data.xml"),
        },
    )


def test_units_come_in_the_order_of_the_slides(tmp_path):
    units = open_document(write(tmp_path, "a.pptx", deck(run("first"))), "en", "de").units
    assert [(unit.text, unit.place) for unit in units] == [
        ("first", "slide 1"),
        ("last", "slide 2"),
        ("say", "slide 2, notes"),
        ("dose", "slide 2, chart"),
        ("step", "slide 2, diagram"),
        ("motto", "master 1"),
    ]


def test_runs_fields_and_language(tmp_path):
    number = "<a:fld><a:t>3</a:t></a:fld>"
    content = run("a ") + run("b", 'b="1"') + run(" c ") + number + "<a:br/>" + run("d")
    output = translated(write(tmp_path, "a.pptx", deck(content + "<a:endParaRPr/>")), reverse, "fr")
    slide = unzipped(output)["ppt/b.xml"]
    assert sketch(output, "ppt/b.xml") == "<fld>3</fld> C [b:B] A<br/>D"
    assert b"<a:endParaRPr/></a:p>" in slide
    assert b'lang="fr-FR"' in slide
    assert b"en-US" not in slide


def test_the_workbook_of_a_chart_gets_its_labels(tmp_path):
    workbook, embedded = openpyxl.Workbook(), io.BytesIO()
    for row in (["group", "dose"], ["not shown", 1.5]):
        workbook.active.append(row)
    workbook.active.add_table(Table(displayName="T", ref="A1:B2"))
    workbook.save(embedded)
    parts = unzipped(deck(run("first"))) | {"ppt/data.xlsx": embedded.getvalue()}
    parts["ppt/_rels/chart.xml.rels"] = relationships("data.xlsx")
    output = unzipped(translated(write(tmp_path, "a.pptx", zipped(parts)), reverse))
    sheet = openpyxl.load_workbook(io.BytesIO(output["ppt/data.xlsx"])).active
    assert list(sheet.values) == [("group", "DOSE"), ("not shown", 1.5)]
    assert sheet.tables["T"].column_names == ["group", "DOSE"]
