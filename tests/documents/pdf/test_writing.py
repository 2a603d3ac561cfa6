"""The translated PDF, as an independent viewer sees it."""

import io

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import ImageChops

from kdmt.documents import Result
from kdmt.documents.pdf import fonts
from kdmt.errors import KdmtError
from tests.documents.pdf.files import (
    box,
    colour_at,
    extent,
    image,
    letters,
    lines,
    longer,
    opened,
    overlaps,
    pdf,
    picture,
    seen,
    text,
    texts,
    translated,
)
from tests.documents.pdf.test_reading import OPEN, PAGES, PROSE, shown
from tests.documents.translators import identity, saying

CELL = box(36, 28, 100, 18) + text("Dose")


@pytest.fixture(autouse=True, scope="module")
def only_the_bundled_fonts():
    """So that the results are the same on every machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "folders", list)
        fonts.installed.cache_clear()
        yield
    fonts.installed.cache_clear()


def streams(data):
    with pikepdf.open(io.BytesIO(data)) as file:
        return b"".join(one.read_bytes() for one in file.objects if isinstance(one, pikepdf.Stream))


def is_same_picture(one, other):
    return not ImageChops.difference(one, other).getbbox()


@pytest.mark.parametrize("content", [content for content, _ in PAGES.values()], ids=PAGES)
def test_every_layout_takes_longer_text_without_loss_or_overlap(content):
    document = opened(pdf(content))
    results = [longer(unit) for unit in document.units]
    data = document.render(results)
    written = "".join(letter for letter, _ in letters(data))
    assert all("".join(filter(str.isalnum, result.text)) in written for result in results)
    assert not any(
        word in seen(data)
        for u in document.units
        for word in u.text.split()
        if word.isalpha() and word[4:]
    )
    x0, y0, x1, y1 = extent(data)
    assert (overlaps(data), min(x0, y0, 400 - x1, 300 - y1) > 0) == ([], True)


def test_text_that_is_not_changed_keeps_its_look():
    data = pdf(CELL + lines(PROSE, y=80))
    assert is_same_picture(image(translated(data, identity)), image(data))


def test_pictures_rules_and_kept_text_stay_where_they_are():
    rest = picture(200, 150, 50, 50) + box(40, 150, 100, 40)
    data = pdf(rest + shown("[(Pressure) -20000 (120)] TJ"))
    result, area = translated(data, saying("Druck")), (0, 100, 800, 600)
    assert is_same_picture(image(result).crop(area), image(data).crop(area))
    assert extent(result, "120") == pytest.approx(extent(data, "120"), abs=0.01)
    assert b"Pressure" not in streams(result)


def test_source_text_leaves_nested_and_shared_forms():
    forms = {"Outer": "/Inner Do", "Inner": text("Danger") + box(10, 10, 5, 5, "f")}
    result = translated(
        pdf("/Outer Do", "1 0 0 1 0 -50 cm /Outer Do", forms=forms), saying("Gefahr")
    )
    assert (seen(result, 0), seen(result, 1)) == ("Gefahr", "Gefahr")
    assert extent(result, page=1)[3] == pytest.approx(90, abs=0.5)
    assert b"Danger" not in streams(result) and colour_at(result, 12, 12) == (0, 0, 0)


def test_a_replacement_text_goes_with_its_glyphs():
    data = pdf(shown("/Span <</ActualText (Danger here)>> BDC (Danger here) Tj EMC"))
    assert b"Danger" not in streams(translated(data, saying("Gefahr")))


@pytest.mark.parametrize(
    "state",
    [
        pytest.param("0.5 0 0 0.5 0 0 cm", id="matrix-left-in-force"),
        pytest.param("q q 0 0 1 1 re W n", id="unclosed-states-and-a-clip"),
        pytest.param("Q Q 3 Tr 5 Tc", id="too-many-restores"),
    ],
)
def test_what_a_page_leaves_behind_does_not_touch_the_translation(state):
    plain, odd = (translated(pdf(text("Dose") + end), saying("Dosis")) for end in ("", state))
    assert is_same_picture(image(odd), image(plain))


def test_styles_follow_their_words():
    body = "(Press the ) Tj /B 10 Tf 1 0 0 rg (red) Tj /R 10 Tf 0 g ( key at 5 m) Tj"
    data = pdf(shown(body + " /R 6 Tf 4 Ts (2) Tj"))
    result = translated(data, saying("Bei 5 m2 die rote Taste", ("red", "rote"), ("m2", "m2", 1)))
    [unit] = opened(result, "de", "en").units
    marks = zip(unit.codes[::2], unit.codes[1::2], strict=True)
    assert [(a.label, unit.text[a.at : b.at]) for a, b in marks] == [
        ("superscript", "2"),
        ("bold, colour", "rote"),
    ]


def test_spot_colours_are_kept():
    def ink(name, rgb):
        tint = Dictionary(FunctionType=2, Domain=[0, 1], C0=[1, 1, 1], C1=rgb, N=1)
        return [Name.Separation, name, Name.DeviceRGB, tint]

    def edit(file):
        inks = Dictionary(A=ink(Name.Blue, [0, 0, 1]), B=ink(Name.Red, [1, 0, 0]))
        file.pages[0].Resources.ColorSpace = inks

    content = f"/A cs 1 scn {text('Dose', size=30)} /B cs 1 scn {text('Dose', y=150, size=30)}"
    result = translated(pdf(content, edit=edit), saying("Dosis"))
    assert {(0, 0, 255), (255, 0, 0)} <= {colour for _, colour in image(result).getcolors(1 << 16)}


def test_a_link_and_its_underline_follow_their_words():
    def edit(file):
        action = Dictionary(S=Name.URI, URI="https://example.org/")
        link = Dictionary(Subtype=Name.Link, Rect=[60, 257, 95, 269], A=action)
        logo = Dictionary(Subtype=Name.Link, Rect=[300, 10, 350, 60], A=action)
        file.pages[0].Annots = [link, logo]

    data = pdf(text("See website now") + box(60.5, 41, 34, 0.6, "f"), edit=edit)
    result = translated(data, saying("Lesen Sie jetzt die Webseite", ("website", "Webseite")))
    with pikepdf.open(io.BytesIO(result)) as file:
        logo, link = ([float(x) for x in one.Rect] for one in file.pages[0].Annots)
        assert [str(one.A.URI) for one in file.pages[0].Annots] == ["https://example.org/"] * 2
    x0, _, x1, _ = extent(result, "Webseite")
    assert (logo, link[::2]) == ([300, 10, 350, 60], pytest.approx([x0, x1], abs=1))
    assert (colour_at(result, 75, 41.2)[0], colour_at(result, x0 + 9, 41.2)[0] < 128) == (255, True)


@pytest.mark.parametrize(
    ("content", "edge"),
    [
        pytest.param(text("Dose"), lambda b: b[0], id="left"),
        pytest.param(text("Dose", 188.3), lambda b: (b[0] + b[2]) / 2, id="centred-on-the-page"),
        pytest.param(
            box(36, 28, 100, 18) + text("Dose", 109), lambda b: b[2], id="right-in-a-cell"
        ),
    ],
)
def test_alignment_is_kept(content, edge):
    result = translated(pdf(content), saying("Die Tagesdosis"))
    assert edge(extent(result)) == pytest.approx(edge(extent(pdf(content))), abs=1)


@pytest.mark.parametrize(
    ("translation", "faults"),
    [
        pytest.param("Dosis", [], id="fits"),
        pytest.param("Empfohlene Anfangsdosis", [], id="shrinks-a-little"),
        pytest.param("Donaudampfschifffahrtsgesellschaftskapitän", [False], id="one-long-word"),
        pytest.param("Die empfohlene Dosis für Kinder. " * 9, [True], id="unreadable"),
        pytest.param("1234567890" * 6, [True], id="a-number-is-never-divided"),
    ],
)
def test_text_stays_in_its_cell_or_is_a_fault(translation, faults):
    document, results = opened(pdf(CELL)), [Result(translation.strip())]
    assert [fault.is_unreadable for fault in document.faults(results)] == faults
    data = document.render(results)
    x0, y0, x1, y1 = extent(data)
    assert x0 > 36 and y0 > 28 and x1 < 136 and y1 < 46
    assert "".join(letter for letter, _ in letters(data)) == "".join(
        filter(str.isalnum, translation)
    )


def test_text_wraps_into_free_room_before_it_shrinks():
    data = pdf(lines(f"{PROSE}||Done."))
    result = translated(data, lambda unit: Result(f"{unit.text} {unit.text}"))
    before, after = extent(data, "Take"), extent(result, "Take")
    assert after[3] - after[1] == pytest.approx(before[3] - before[1], rel=0.1)
    assert extent(result, "Done")[1] > extent(data, "Done")[1] + 10 and not overlaps(result)


def test_a_paragraph_is_shared_out_among_its_pages():
    data = pdf(lines(OPEN, y=240), lines("tiredness or any loss of your usual|appetite."))
    result = translated(data, longer)
    assert f"{seen(result, 0)} {seen(result, 1)}" == longer(opened(data).units[0]).text
    assert len(seen(result, 1)) > 20


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_turned_text_keeps_its_direction(degrees):
    axes = {0: "1 0 0 1", 90: "0 1 -1 0", 180: "-1 0 0 -1", 270: "0 -1 1 0"}[degrees]

    def edit(file):
        file.pages[0].Rotate = degrees

    data = pdf(f"q {axes} 200 150 cm BT /R 10 Tf -90 0 Td (Dose) Tj ET Q", edit=edit)
    result = translated(data, saying("Dosis"))
    assert (seen(result), extent(result)) == ("Dosis", pytest.approx(extent(data), abs=4))


def test_a_watermark_stays_beneath():
    mark = "q 0.8 g .7 .7 -.7 .7 100 60 cm BT /B 60 Tf (DRAFT) Tj ET Q "
    content = mark + "q 1 0 0 rg " + box(0, 150, 400, 2, "f") + "Q " + lines(PROSE, 100, 110)
    result = translated(
        pdf(content), lambda u: Result("MUSTER") if u.text == "DRAFT" else longer(u)
    )
    assert "MUSTER" in seen(result) and "DRAFT" not in seen(result)
    assert {colour for _, colour in image(result).crop((0, 301, 800, 303)).getcolors()} == {
        (255, 0, 0)
    }


def test_bookmarks_and_the_language():
    def edit(file):
        with file.open_outline() as outline:
            outline.root.append(first := pikepdf.OutlineItem("Dosage", 0))
            first.children.append(pikepdf.OutlineItem("Children", 0))

    with pikepdf.open(io.BytesIO(translated(pdf(CELL, edit=edit), longer))) as file:
        [first] = file.open_outline().root
        assert (first.title, first.children[0].title) == ("Düosage", "Cühildrenn")
        assert file.Root.Lang == "de"


def test_a_translation_can_be_translated_again():
    once = translated(pdf(text("•") + text("Dose", 55) + text("Size", y=200)), longer)
    twice = translated(once, lambda unit: Result(unit.text.replace("Düose", "Доза")))
    assert sorted(seen(twice).split()) == ["Süize", "Доза", "•"]


@pytest.mark.parametrize("font", "RBTM")
def test_the_target_s_letters_are_embedded(font):
    words = "Größe œuvre Țară Доза δόση ≥ 5 µg"
    result = translated(pdf(text("Dose", font=font)), saying(words))
    assert seen(result) == words
    assert all(x1 > x0 and y1 > y0 for _, (x0, y0, x1, y1) in letters(result))


def test_a_letter_that_no_font_has_is_a_fault():
    [fault] = opened(pdf(CELL)).faults([Result("Dosis 剂")])
    assert (fault.message, fault.is_unreadable) == (
        "no installed font has U+5242, so a box is drawn",
        True,
    )


@pytest.mark.parametrize(
    ("target", "message"),
    [
        pytest.param("zh", "no installed font has the letters of Chinese", id="no-font"),
        pytest.param("ar", "Arabic cannot be set in a PDF", id="right-to-left"),
    ],
)
def test_a_script_that_cannot_be_set_is_refused_before_translation(target, message):
    with pytest.raises(KdmtError, match=f"{message}.*-o NAME.docx"):
        opened(pdf(CELL), target=target, output=".pdf")
    assert texts(pdf(CELL), target=target, output=".docx") == ["Dose"]
