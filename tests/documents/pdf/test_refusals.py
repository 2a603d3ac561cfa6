"""What is left untranslated is told with its page, and a bad file gets a clear error."""

import io
import subprocess
import sys
from contextlib import suppress
from random import Random

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from kdmt import errors
from kdmt.documents.pdf import layout, opening, pages
from kdmt.errors import KdmtError
from tests.documents.pdf.files import (
    box,
    longer,
    opened,
    pdf,
    picture,
    seen,
    text,
    texts,
    translated,
)
from tests.documents.pdf.test_reading import PAGES
from tests.fuzz.inputs import damaged

FIRST = text("Dose") + text("Size", y=90) + text("Colour", y=140)
OUTLINES = "".join(f"{x} 100 m {x + 3} 108 {x + 5} 108 {x + 6} 100 c f\n" for x in range(40, 96, 8))


def with_extras(file):
    resources = file.pages[0].Resources
    layer = file.make_indirect(Dictionary(Type=Name.OCG, Name="Notes"))
    file.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    resources.Properties = Dictionary(Off=layer)
    glyphs = Dictionary(Subtype=Name.CIDFontType2, BaseFont=Name.Odd, DW=500)
    resources.Font.Unmapped = Dictionary(
        Subtype=Name.Type0, Encoding=Name("/Identity-H"), DescendantFonts=[glyphs]
    )
    resources.Font.Scrambled = Dictionary(
        Subtype=Name.TrueType, FirstChar=0, Widths=[500] * 256, FontDescriptor=Dictionary(Flags=4)
    )


LEFT_OUT = {
    "scan": (picture(0, 0, 400, 300), "a scan or a picture without text"),
    "picture": (text("12") + picture(50, 90, 80, 40), "any text inside a picture"),
    "outlines": (OUTLINES, "any text that is drawn as outlines"),
    "font-without-a-map": (text("abcdefghijkl", font="Unmapped"), "text in a font that does not"),
    "font-with-its-own-codes": (text("Wklv lv qrw whaw", font="Scrambled"), "text in a font that"),
    "missing-font": (text("Secret words", font="None"), "text in a font that does not"),
    "invisible": ("3 Tr " + text("Secret"), "invisible text"),
    "redacted": (text("Secret") + box(38, 28, 60, 16, "f"), "text that is covered"),
    "hidden-layer": (f"/OC /Off BDC {text('Secret')} EMC", "text that is covered, tiny or in a"),
    "off-the-page": (text("Secret", 500), "text that is cut off"),
    "clipped-away": (box(0, 0, 9, 9, "W n") + text("Secret"), "text that is cut off"),
    "mirrored": ("-1 0 0 1 400 0 cm " + text("Secret"), "vertical, mirrored"),
    "code": (text("make install", font="M"), "lines in a typewriter font"),
}


@pytest.mark.parametrize(("content", "reason"), LEFT_OUT.values(), ids=LEFT_OUT)
def test_what_is_left_untranslated_is_told_with_its_page(content, reason):
    document = opened(pdf(FIRST, content, edit=with_extras))
    assert [unit.text for unit in document.units] == ["Dose", "Size", "Colour"]
    [warning] = document.warnings
    assert warning.startswith(f"a.pdf, page 2: {reason}")


def test_pages_are_listed_in_ranges():
    page = FIRST + picture(200, 90, 80, 40)
    assert opened(pdf(page, page, page, FIRST, page)).warnings == [
        "a.pdf, pages 1-3, 5: any text inside a picture is not translated"
    ]


def test_comments_and_tags_are_told():
    def edit(file):
        file.pages[0].Annots = [Dictionary(Subtype=Name.Text, Contents="Check this")]
        file.Root.StructTreeRoot = Dictionary(Alt="Dose")

    assert opened(pdf(FIRST, edit=edit)).warnings == [
        "a.pdf, page 1: comments and form fields are not translated",
        "a.pdf: its tags for screen readers are not kept",
    ]


def broken_stream(file):
    file.pages[1].Contents.write(b"x\x9c not deflated", filter=Name.FlateDecode)


BAD = {
    "empty": (b"", "a.pdf: is empty"),
    "another-format": (b"<html>", "a.pdf: is not a PDF file"),
    "only-a-header": (b"%PDF-1.7\n", "a.pdf: is damaged"),
    "cut-off": (pdf(FIRST, FIRST)[:-150], "a.pdf: is damaged"),
    "broken-stream": (pdf(FIRST, FIRST, edit=broken_stream), "a.pdf, page 2: is damaged"),
    "password": (pdf(FIRST, encryption=pikepdf.Encryption("owner", "user")), "needs a password"),
    "only-a-scan": (pdf(picture(0, 0, 400, 300)), "a.pdf, page 1: a scan .* OCR"),
}


@pytest.mark.parametrize(("data", "message"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused(data, message):
    with pytest.raises(KdmtError, match=message):
        opened(data)


def test_a_wrong_table_of_objects_is_repaired_and_told():
    document = opened(pdf(FIRST).replace(b"startxref\n", b"startxref\n1"))
    assert len(document.units) == 3 and "was repaired" in document.warnings[0]


def test_a_file_that_anyone_may_open_keeps_its_restrictions():
    limits = pikepdf.Encryption("owner", "", allow=pikepdf.Permissions(modify_other=False))
    result = translated(pdf(text("Dose"), encryption=limits), longer)
    assert seen(result) == "Düose" and not pikepdf.open(io.BytesIO(result)).allow.modify_other


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [
        pytest.param(opening, "MAX_PAGES", 1, "has 2 pages, over the limit of 1", id="pages"),
        pytest.param(opening, "MAX_PAGE_GLYPHS", 9, "page 1: .* limit of 9 characters", id="page"),
        pytest.param(pages, "MAX_PAGE_LINES", 2, "page 1: .* limit of 2 lines", id="lines"),
        pytest.param(layout, "MAX_GLYPHS", 20, "pdf: .* limit of 20 characters", id="characters"),
    ],
)
def test_limits(monkeypatch, module, limit, value, message):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(KdmtError, match=message):
        opened(pdf(FIRST, FIRST))


def test_forms_that_multiply_are_refused(monkeypatch):
    monkeypatch.setattr(opening, "MAX_PAGE_BYTES", 1 << 18)
    forms = {f"F{n}": f"/F{n + 1} Do " * 9 for n in range(20)}
    with pytest.raises(KdmtError, match="page 1: has more content than the limit"):
        opened(pdf("/F0 Do", forms=forms))


def test_a_form_that_calls_itself_is_read_once():
    assert texts(pdf("/Loop Do", forms={"Loop": text("Dose") + "/Loop Do"})) == ["Dose"]


@pytest.mark.filterwarnings("ignore:Unexpected end of stream")
@pytest.mark.parametrize("seed", range(60))
def test_random_damage_is_read_or_refused(seed):
    random = Random(seed)
    words = " ".join(content for content, _ in random.sample(list(PAGES.values()), 3)).split(" ")
    for _ in range(6):
        words[random.randrange(len(words))] = random.choice(
            [*words, "0", "-1", "99999999", "/X", "[]"]
        )
    data = pdf(" ".join(words), compress_streams=False)
    with suppress(KdmtError):
        assert translated(damaged(random, data) if seed % 2 else data, longer).startswith(b"%PDF")


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    data = pdf(FIRST)
    monkeypatch.setattr(errors, "find_spec", lambda name: name != "pikepdf")
    with pytest.raises(KdmtError, match=r"a.pdf: this needs pikepdf; .*pip install .*\[pdf\]"):
        opened(data)


def test_the_libraries_are_imported_only_for_a_pdf():
    code = "import sys, kdmt.cli, kdmt.documents.pdf.file; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"pikepdf", b"pdfminer", b"fontTools", b"uharfbuzz", b"docx"} & set(loaded.split())
