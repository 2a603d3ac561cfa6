import random

import pytest

from kdmt.documents import open_document
from kdmt.documents.office import archive
from kdmt.errors import KdmtError
from tests.documents.office_files import docx, field, paragraph, run, sketch, unzipped, zipped
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write

BOLD, ITALIC = "<w:b/>", "<w:i/>"
FIELD = "<fldChar/><instrText/><fldChar/>{}<fldChar/>"
NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'
START, END = '<w:bookmarkStart w:id="1"/>', '<w:bookmarkEnd w:id="1"/>'


def inside(name, *content):
    return f"<w:{name}>{''.join(content)}</w:{name}>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param([run("a "), run("b c", BOLD), run(" d")], "D [b:C B] A", id="bold"),
        pytest.param(
            [run("air fil"), "<w:proofErr/>", run("ter", '<w:lang w:val="en-GB"/>')], "FILTER AIR",
            id="split-word",
        ),
        pytest.param(
            [run("a b c "), run("d ", ITALIC), run("e", ITALIC + BOLD)], "[i+b:E][i: D] C B A",
            id="style-inside-a-style",
        ),
        pytest.param(
            [run("a "), inside("hyperlink", run("b ", BOLD), run("c", BOLD))],
            "<hyperlink>[b:C B]</hyperlink> A", id="link",
        ),
        pytest.param(
            [run("a "), inside("del", "<w:r><w:delText/></w:r>"), inside("ins", run("b"))],
            "<del><delText/></del><ins>B</ins> A", id="tracked-changes",
        ),
        pytest.param([run("a"), NOTE, run(" b")], "B A<footnoteReference/>", id="footnote"),
        pytest.param([run("a "), START, run("b"), END], "<bookmarkStart/>B<bookmarkEnd/> A",
                     id="bookmark"),
        pytest.param([run("see "), field("DATE", run("May 1"))],
                     FIELD.format("May 1") + " SEE", id="field"),
        pytest.param([run("see "), field("REF x", run("Table 1"))],
                     FIELD.format("1 TABLE") + " SEE", id="cross-reference"),
        pytest.param([run("see "), field("REF x", run("4.2 a"))],
                     FIELD.format("4.2 a") + " SEE", id="cross-reference-to-a-number"),
        pytest.param([run("see "), field("HYPERLINK x", run("a b"))],
                     FIELD.format("B A") + " SEE", id="link-field"),
        pytest.param([run("if "), "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"],
                     "<oMath>x</oMath> IF", id="equation"),
        pytest.param(["<w:r><w:t>a b</w:t><w:tab/><w:t>c</w:t><w:br/></w:r>"], "B A<tab/>C<br/>",
                     id="tab-and-break"),
        pytest.param([run("take 10"), run("6", '<w:vertAlign w:val="superscript"/>')],
                     "10[vertAlign:6] TAKE", id="power"),
        pytest.param([run("5 "), run("m", '<w:rFonts w:ascii="Symbol"/>'), run("g")],
                     "[rFonts:m]G 5", id="micro-in-the-symbol-font"),
        pytest.param([run("a"), run("x", "<w:vanish/>"), run(" b")], "B A[vanish:x]", id="hidden"),
        pytest.param([run("name"), run("     ", '<w:u w:val="single"/>')], "NAME[u:     ]",
                     id="blank-to-fill-in"),
        pytest.param(
            [run("a "), inside("r", inside("pict", paragraph(run("b c")))), run(" d")],
            "D <pict><p>C B</p></pict> A", id="text-box",
        ),
    ],
)  # fmt: skip
def test_paragraph(tmp_path, content, expected):
    source = docx(paragraph(*content))
    path = write(tmp_path, "a.docx", source)
    assert sketch(translated(path, reverse)) == expected
    assert sketch(translated(path, identity)) == sketch(source)


def test_every_story_is_translated_and_other_parts_are_untouched(tmp_path):
    stories = {kind: paragraph(run(kind)) for kind in ("header", "footnotes", "comments")}
    others = {"word/media/a.png": b"\x89PNG", "customXml/a.xml": b"<a  b='1'>text</a>"}
    table = inside("tbl", inside("tr", inside("tc", paragraph(run("cell")))))
    numbering = '<w:lvlText w:val="Step %1"/><w:lvlText w:val="o"/>'
    path = write(tmp_path, "a.docx", docx(table, others, styles="", numbering=numbering, **stories))
    document = open_document(path, "en", "de")
    assert [unit.place for unit in document.units] == [
        "paragraph 1",
        *(f"{kind}, paragraph 1" for kind in stories),
        "list label",
    ]
    output = document.render([shout(unit) for unit in document.units])
    parts = unzipped(output)
    assert [sketch(output, f"word/{kind}.xml") for kind in stories] == [*map(str.upper, stories)]
    assert b'<w:lang w:val="de-DE"/>' in parts["word/styles.xml"]
    assert b'"STEP %1"' in parts["word/numbering.xml"]
    assert others.items() <= parts.items()
    assert sketch(document.render([identity(unit) for unit in document.units])) == "cell"


def test_a_bibliography_over_several_paragraphs_is_kept(tmp_path):
    entries = f"{run('First title')}</w:p><w:p>{run('Second title')}</w:p><w:p>"
    body = paragraph(field("ADDIN ZOTERO_BIBL", entries)) + paragraph(run("after"))
    assert texts(write(tmp_path, "a.docx", docx(body))) == ["after"]


def test_a_bound_control_is_unbound_so_that_word_keeps_the_translation(tmp_path):
    control = inside("sdt", inside("sdtPr", "<w:dataBinding/>"), inside("sdtContent", run("a")))
    output = translated(write(tmp_path, "a.docx", docx(paragraph(control))), shout)
    assert sketch(output) == "<sdt><sdtContent>A</sdtContent></sdt>"
    assert b"dataBinding" not in unzipped(output)["word/document.xml"]


def test_signs_and_control_characters_give_valid_xml(tmp_path):
    output = translated(write(tmp_path, "a.docx", docx(paragraph(run("a")))), saying("<&\x0b>"))
    assert sketch(output) == "<& >"


def test_random_paragraphs_lose_nothing(tmp_path):
    chance = random.Random(6)

    def content(depth):
        leaves = [run("one "), run("two ", BOLD), run("six ", BOLD + ITALIC), NOTE, START, END]
        for _ in range(chance.randint(1, 4)):
            kind = chance.choice(
                ["", "", "", "hyperlink", "ins", "DATE", "HYPERLINK"] if depth else [""]
            )
            nested = "".join(content(depth - 1)) if kind else chance.choice(leaves)
            yield (
                field(kind, nested) if kind.isupper() else inside(kind, nested) if kind else nested
            )

    names = ["one", "two", "six", "<hyperlink", "<ins>", "<fldchar", "<footnoter", "<bookmarke"]
    for _ in range(300):
        source = docx(paragraph(*content(2)))
        output = translated(write(tmp_path, "a.docx", source), reverse)
        before, after = (
            sketch(data).lower().replace("<ins/>", "<ins>") for data in (source, output)
        )
        assert [*map(after.count, names)] == [*map(before.count, names)], sketch(source)


GOOD = docx(paragraph(run("a")), {"word/media/a.bin": bytes(range(256)) * 9})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "the file is empty", id="empty"),
        pytest.param(GOOD[:-40], "damaged, cut short", id="cut-short"),
        pytest.param(b"\xd0\xcf\x11\xe0" + bytes(600), "password", id="encrypted"),
        pytest.param(zipped({"a.txt": "a"}), "not an Office document", id="other-zip"),
        pytest.param(zipped({"[Content_Types].xml": "<Types/>"}), "not a Word", id="no-main-part"),
        pytest.param(docx("<w:p>"), "word/document.xml, line 1", id="broken-xml"),
        pytest.param(docx("<w:p>" * 300 + "</w:p>" * 300), "depth", id="too-deep"),
    ],
)
def test_bad_files(tmp_path, content, message):
    with pytest.raises(KdmtError, match=message):
        texts(write(tmp_path, "a.docx", content))


def test_damage_anywhere_is_an_error_with_a_message_or_harmless(tmp_path):
    for at in range(0, len(GOOD), 2):
        path = write(tmp_path, "a.docx", GOOD[:at] + bytes([GOOD[at] ^ 0x4D]) + GOOD[at + 1 :])
        try:
            assert sketch(translated(path, shout)) == "A"
        except KdmtError as error:
            assert str(error).startswith(str(path))


@pytest.mark.parametrize("limit", ["MAX_PARTS", "MAX_UNZIPPED_BYTES", "MAX_XML_BYTES"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 2)
    with pytest.raises(KdmtError, match="the limit of"):
        texts(write(tmp_path, "a.docx", GOOD))


def test_alt_text_is_translated_unless_it_is_a_file_name(tmp_path):
    def picture(attributes):
        return f'<w:r><w:drawing><a:docPr name="Picture 1" {attributes}/></w:drawing></w:r>'

    pictures = picture('descr="red valve" title="valve"') + picture('descr="My pump.PNG"')
    link = f'<w:hyperlink w:tooltip="read more">{run("here")}</w:hyperlink>'
    path = write(tmp_path, "a.docx", docx(paragraph(pictures, run("see "), link)))
    xml = unzipped(translated(path, reverse))["word/document.xml"].decode()
    assert 'name="Picture 1" descr="VALVE RED" title="VALVE"' in xml
    assert 'descr="My pump.PNG"' in xml
    assert 'w:tooltip="MORE READ"' in xml
