import re

import pytest

from kdmt.documents import open_document
from kdmt.errors import KdmtError
from tests.documents.odf_files import (
    body,
    cell,
    content,
    manifest,
    odf,
    odt,
    p,
    part,
    sketch,
    span,
    style,
    table,
    xml,
)
from tests.documents.office_files import docx, unzipped, zipped
from tests.documents.translators import identity, shout, texts, translated, write
from tests.review.loop import correct, translate

GOOD = odt("a")
MANIFEST = "META-INF/manifest.xml"
ENCRYPTED = manifest("<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>")


def embedding(name, kind="object"):
    return (
        f'<draw:frame><draw:{kind} xlink:href="./{name}"/>'
        f'<draw:image xlink:href="./ObjectReplacements/{name}"/></draw:frame>'
    )


def listed(data):
    return re.findall(r'full-path="([^"]*)"', xml(data, MANIFEST))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "the file is empty", id="empty"),
        pytest.param(GOOD[:-40], "damaged, cut short", id="cut-short"),
        pytest.param(
            zipped({MANIFEST: ENCRYPTED, "content.xml": b"\x9f"}), "password", id="encrypted"
        ),
        pytest.param(
            zipped({MANIFEST: ENCRYPTED, "encrypted-package": ""}), "password", id="encrypted-whole"
        ),
        pytest.param(zipped({"a.txt": "a"}), "not an OpenDocument file", id="other-zip"),
        pytest.param(zipped({MANIFEST: manifest("")}), "content.xml is missing", id="no-content"),
        pytest.param(odt("", others={"content.xml": "<a/>"}), "holds no document", id="no-body"),
        pytest.param(odt("<text:p>"), "content.xml, line 1", id="broken-xml"),
        pytest.param(b'<?xml version="1.0"?><a/>', "flat XML", id="flat"),
        pytest.param(docx(""), "really a .docx file", id="word"),
    ],
)
def test_bad_files(tmp_path, data, message):
    with pytest.raises(KdmtError, match=f"a.odt.*{message}"):
        texts(write(tmp_path, "a.odt", data))


def test_an_old_manifest_without_its_namespace_is_read(tmp_path):
    old = '<!DOCTYPE manifest:manifest PUBLIC "a" "Manifest.dtd">'
    old += "<manifest:manifest></manifest:manifest>"
    data = zipped({MANIFEST: old, "content.xml": content("text", p("a"))})
    assert sketch(translated(write(tmp_path, "a.odt", data), shout)) == "A"


def test_a_misnamed_file(tmp_path):
    sheet = odf("spreadsheet", table(cell("a")))
    assert open_document(write(tmp_path, "a.odt", sheet), "en", "de").units[0].place == "Parts!A1"
    with pytest.raises(KdmtError, match=r"really a \.ods file; rename it"):
        texts(write(tmp_path, "a.xlsx", sheet))


def test_the_deepest_nesting_is_read(tmp_path):
    path = write(tmp_path, "a.odt", odt("<text:meta>" * 250 + "a" + "</text:meta>" * 250))
    assert sketch(translated(path, shout)).replace("<meta>", "").replace("</meta>", "") == "A"


def test_the_media_type_is_first_and_stored_and_other_parts_are_copied(tmp_path):
    pictures = {"Pictures/a.png": b"1", "Pictures/A.png": b"2"}
    result = translated(write(tmp_path, "a.odt", odt("a", others=pictures)), shout)
    assert result[30:77] == b"mimetypeapplication/vnd.oasis.opendocument.text"
    assert pictures.items() <= unzipped(result).items()


def test_a_thumbnail_and_a_signature_of_the_source_are_left_out(tmp_path):
    others = [
        "Thumbnails/thumbnail.png",
        "META-INF/documentsignatures.xml",
        "META-INF/macrosignatures.xml",
    ]
    path = write(tmp_path, "a.odt", odt("a", others=dict.fromkeys(others, "x")))
    result = translated(path, shout)
    assert listed(result) == ["content.xml", others[2]]
    assert [*unzipped(result)] == ["mimetype", MANIFEST, "content.xml", others[2]]
    assert "digital signature is left out" in open_document(path, "en", "de").warnings[0]


def test_a_chart_is_translated_and_loses_its_old_picture(tmp_path):
    address = "<draw:g><svg:desc>S.A1</svg:desc></draw:g>"
    label = f"<table:table-cell>{p('dose')}{address}</table:table-cell>"
    others = {
        "Object 1/content.xml": content(
            "chart", f"<chart:title>{p('use')}</chart:title>{table(label)}"
        ),
        "Object 2/content.xml": '<math xmlns="http://www.w3.org/1998/Math/MathML">sin</math>',
        "Object 3": "OLE",
        **{f"ObjectReplacements/Object {number}": "picture" for number in "123"},
    }
    objects = embedding("Object 1") + embedding("Object 2") + embedding("Object 3", "object-ole")
    path = write(tmp_path, "a.odt", odt(objects, others=others))
    document = open_document(path, "en", "de")
    assert [(u.place, u.text) for u in document.units] == [
        ("paragraph 1, chart", "use"),
        ("paragraph 1, chart", "dose"),
    ]
    assert document.warnings == (
        f"{path}: 1 embedded or linked file(s) of another program not translated: paragraph 1",
    )
    result = translated(path, shout)
    assert p("DOSE") in body(result, "Object 1/content.xml")
    assert set(unzipped(path.read_bytes())) - set(unzipped(result)) == {
        "ObjectReplacements/Object 1"
    }
    assert "ObjectReplacements/Object 1" not in body(result) + xml(result, MANIFEST)
    assert unzipped(translated(path, identity)) == unzipped(path.read_bytes())


def test_the_picture_of_a_document_around_a_changed_one_is_stale_too(tmp_path):
    others = {
        "A/content.xml": content("spreadsheet", embedding("B") + embedding(".")),
        "A/B/content.xml": content("chart", p("use")),
        "ObjectReplacements/A": "picture",
    }
    result = translated(write(tmp_path, "a.odt", odt(embedding("A"), others=others)), shout)
    assert listed(result) == ["content.xml", "A/content.xml", "A/B/content.xml"]


def test_the_picture_of_a_table_on_a_slide_is_left_out(tmp_path):
    frame = f'<draw:frame>{table(cell("a"))}<draw:image xlink:href="Pictures/t.svm"/></draw:frame>'
    path = write(tmp_path, "a.odp", odf("presentation", frame, {"Pictures/t.svm": "a"}))
    result = translated(path, shout)
    assert (listed(result), body(result)) == (
        ["content.xml"],
        f"<draw:frame>{table(cell('A'))}</draw:frame>",
    )


def test_a_linked_section_is_named(tmp_path):
    section = f'<text:section text:name="Safety"><text:section-source/>{p("a")}</text:section>'
    [warning] = open_document(write(tmp_path, "a.odt", odf("text", section)), "en", "de").warnings
    assert warning.endswith("whose text comes back when they are updated: Safety")


@pytest.mark.parametrize(
    ("target", "tag", "default", "quote"),
    [
        pytest.param("de", "de-DE", 'fo:language="de" fo:country="DE"', None, id="region-added"),
        pytest.param("fr-CA", "fr-CA", 'fo:language="fr" fo:country="CA"', None, id="region-given"),
        pytest.param(
            "zh",
            "zh-CN",
            'style:language-asian="zh" style:country-asian="CN"',
            'fo:language="sr" fo:script="Latn" fo:country="RS"',
            id="another-group-of-scripts",
        ),
    ],
)
def test_the_language_becomes_the_target(tmp_path, target, tag, default, quote):
    styles = style("Quote", 'fo:language="sr" fo:script="Latn" fo:country="RS"')
    meta = part("meta", "<office:meta><dc:language>en</dc:language></office:meta>")
    data = odt("a", styles=f"<office:styles>{styles}</office:styles>", others={"meta.xml": meta})
    result = translated(write(tmp_path, "a.odt", data), identity, target)
    found = re.findall("<style:text-properties (.*?)/>", xml(result, "styles.xml"))
    assert found == [quote or default, default]
    assert f"<dc:language>{tag}<" in xml(result, "meta.xml")
    assert 'fo:language="zxx"' in xml(result)


@pytest.mark.parametrize(
    ("inline", "target", "written"),
    [
        pytest.param(
            f"one two {span('b', 'a')} {span('i', 'b')}",
            'x <g id="1">y <g id="2">z</g></g>',
            "x [b:y ][kdmt1:z]",
            id="italics-into-bold",
        ),
        pytest.param(
            f"one two <text:a>a</text:a> {span('b', 'b')}",
            'x <g id="1">y <g id="2">z</g></g>',
            "x <a>y </a>[b:<a>z</a>]",
            id="bold-into-a-link",
        ),
    ],
)
def test_a_correction_nests_nothing_that_a_cell_cannot_hold(tmp_path, inline, target, written):
    source = write(tmp_path, "a.ods", odf("spreadsheet", table(cell(inline))))
    xliff, _ = translate(source, "review.xlf")
    correct(xliff, target)
    result = translate(source, "out.ods", xliff)[0].read_bytes()
    assert sketch(result) == written
    assert ('fo:font-style="italic" fo:font-weight="bold"' in xml(result)) == ("kdmt1" in written)
