"""A document's XLIFF, corrected and given back."""

import io
import json
import re
import shutil
from pathlib import Path

import pytest
from lxml import etree
from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.worksheet.table import Table
from typer.testing import CliRunner

from kdmt import KdmtError
from kdmt.cli import app
from kdmt.corpus import read_pairs
from kdmt.memory import Memory
from kdmt.notices import collecting
from kdmt.review.rows import rows_of
from kdmt.review.xliff import write_xliff
from kdmt.translator.checking import check_file
from kdmt.translator.files import translate_file
from tests.conftest import T5_SMALL
from tests.documents.office_files import docx, paragraph, run, sketch, unzipped
from tests.documents.translators import texts, write
from tests.review.loop import XLIFF, correct, translate, units

PAGE = '<p>Give <b>5 mg</b> with <code>P1</code>. Read the <a href="g">guide</a> now.</p>'
FIRST = 'Mit <x id="2"/> bitte <g id="1">5 mg</g> geben.'
SECOND = 'Die <g id="3">Anleitung</g> lesen.'
DONE = '<p>Mit <code>P1</code> bitte <b>5 mg</b> geben. Die <a href="g">Anleitung</a> lesen.</p>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))


def corrected(content, *targets, name="a.html", state=None):
    source = write(Path.cwd(), name, content)
    return source, correct(translate(source, "a.xlf")[0], *targets, state=state)


def delivered(source, *memories):
    return translate(source, f"out{source.suffix}", *memories)[0].read_text("utf-8")


def test_the_xliff_has_sentences_codes_states_and_matches(tmp_path):
    pairs = "en,de\nStop now.,Jetzt anhalten.\nOpen the big red lid.,Den Deckel öffnen.\n"
    page = (
        "<p>Stop now. Open the big blue <i>lid. Then</i> add 10<sup>6</sup> <img src=a> cells.</p>"
    )
    xliff, _ = translate(write(tmp_path, "a.html", page), "a.xlf", write(tmp_path, "m.csv", pairs))
    root = etree.parse(xliff).getroot()
    assert (root.tag, root.get("version")) == (f"{{{XLIFF}}}xliff", "1.2")
    assert re.findall("<source>(.*)</source>\n<target ", xliff.read_text("utf-8")) == [
        "Stop now.",
        'Open the big blue <bx id="1" ctype="italic"/>lid.',
        'Then<ex id="1"/> add 10<g id="2" ctype="x-superscript">6</g> '
        '<x id="3" ctype="image" clone="no" equiv-text=""/>cells.',
    ]
    states = [unit.find("{*}target").get("state") for unit in units(root)]
    assert states == ["translated", "needs-review-translation", "needs-review-translation"]
    assert [one.get("match-quality") for one in root.iter("{*}alt-trans")] == ["100%", "82%"]


@pytest.mark.parametrize(
    ("name", "content", "targets", "expected"),
    [
        pytest.param("a.html", PAGE, [FIRST, SECOND], DONE, id="codes-moved"),
        pytest.param(
            "a.txt",
            "Open.\nOpen. Open.\n",
            ["Öffnen.", None, "Offen."],
            "Öffnen.\nOPEN. Offen.\n",
            id="equal-sources",
        ),
        pytest.param(
            "a.txt",
            "Give 7.5 mg.\n",
            ['"75 mg"  geben !'],
            '"75 mg"  geben !\n',
            id="never-repaired",
        ),
        pytest.param(
            "a.md",
            "**Select** a _net_.\n",
            ['<g id="1">Wähle</g> ein Netz <g id="1">aus</g>.'],
            "**Wähle** ein Netz **aus**.\n",
            id="formatting-doubled-and-dropped",
        ),
        pytest.param(
            "a.html",
            "<p><b>IBM</b> PC</p>",
            ['IBM <g id="1">PC</g>'],
            "<p>IBM <b>PC</b></p>",
            id="only-a-code-moved",
        ),
        pytest.param(
            "a.html",
            "<p>Do not shake the<br>vial at all.</p>",
            ['Die Flasche <x id="1"/>nie schütteln.'],
            "<p>Die Flasche<br>nie schütteln.</p>",
            id="line-break-moved",
        ),
        pytest.param(
            "a.html",
            "<p>Do not shake the<br>vial at all.</p>",
            ["Nie schütteln."],
            "<p>Nie schütteln.</p>",
            id="line-break-dropped",
        ),
        pytest.param(
            "a.html",
            PAGE,
            ['<g id="1">5 mg</g> geben.', 'Zu <x id="2"/> die <g id="3">Anleitung</g>.'],
            '<p><b>5 mg</b> geben. Zu <code>P1</code> die <a href="g">Anleitung</a>.</p>',
            id="code-in-the-next-sentence",
        ),
        pytest.param(
            "a.html",
            "<p>Stop.</p>",
            ["\n  &lt;b&gt; &amp;\n  Halt\n"],
            "<p>&lt;b&gt; &amp; Halt</p>",
            id="text-stays-text",
        ),
        pytest.param(
            "a.txt",
            "Cafe\u0301 \x01 now.\nCafe\u0301 \x01 now.\n",
            ["Eins.", "Zwei."],
            "Eins.\nZwei.\n",
            id="characters-that-xml-changes",
        ),
        pytest.param(
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Go</i> now.\n",
            ['Jetzt <g id="2">los</g>.'],
            "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}Jetzt <i>los</i>.\n",
            id="subtitles",
        ),
    ],
)
def test_a_correction_is_written_as_it_was_given(name, content, targets, expected):
    assert delivered(*corrected(content, *targets, name=name)) == expected


def test_styles_add_up_where_a_reviewer_nests_them():
    body = paragraph(
        run("Do "), run("not", "<w:b/>"), run(" ever shake the "), run("vial", "<w:i/>")
    )
    target = '<g id="1">Die <g id="2">Flasche</g> nie</g> schütteln'
    source, xliff = corrected(docx(body), target, name="a.docx")
    output, _ = translate(source, "out.docx", xliff)
    assert sketch(output.read_bytes()) == "[b:Die ][b+i:Flasche][b: nie] schütteln"


def workbook(has_table):
    book, data = Workbook(), io.BytesIO()
    book.active.append(["Open", "Dose"])
    book.active["A1"].comment = Comment("Open", "")
    if has_table:
        book.active.add_table(Table(displayName="T", ref="A1:B2"))
    book.save(data)
    return data.getvalue()


def test_equal_texts_of_a_workbook_keep_their_own_corrections():
    source, xliff = corrected(workbook(False), "Offen", "Dosis", "Öffnen", name="a.xlsx")
    assert texts(translate(source, "out.xlsx", xliff)[0]) == ["Offen", "Dosis", "Öffnen"]


def test_a_correction_that_would_damage_a_table_is_refused():
    source, xliff = corrected(workbook(True), "Dosis", "Dosis", "Dosis", name="a.xlsx")
    with pytest.raises(KdmtError, match=r"a\.xlsx, Sheet!A1: this text heads a table's column"):
        translate(source, "out.xlsx", xliff)


def test_a_catalogue_is_corrected_too():
    target = '<x id="2"/> von <x id="1"/>'
    source, xliff = corrected('#, c-format\nmsgid "%s has %d"\nmsgstr ""\n', target, name="a.po")
    assert 'msgstr "%2$d von %1$s"' in delivered(source, xliff)


def test_a_correction_is_reported_on():
    target = "(106 Zellen und 75 mg geben."
    source, xliff = corrected("<p>Give 10<sup>6</sup> cells and 7.5 mg.</p>", target)
    [passage] = translate(source, "out.html", xliff)[1]
    assert [f.kind for f in passage.translation.findings] == ["number", "markup", "bracket"]


def as_bpt(text):
    text = re.sub(
        r'<g id="(\d)"[^>]*>(.*?)</g>',
        r'<bpt rid="p\1" id="1\1">&lt;b&gt;</bpt>\2<ept id="2\1" rid="p\1">&lt;/b&gt;</ept>',
        text,
    )
    return re.sub(r'<x id="(\d)"[^>]*/>', r'<ph id="a\1">{x}</ph>', text)


def with_marks(text):
    mark = '<mrk mtype="seg" mid="0">'
    text = re.sub("<source>(.*)</source>", rf"\g<0><seg-source>{mark}\1</mrk></seg-source>", text)
    return re.sub("(<target[^>]*>)(.*)</target>", rf"\1{mark}\2</mrk></target>", text)


def with_prefix(text):
    return re.sub(r"<(/?)(?=\w)", r"<\1xl:", text).replace("xmlns=", "xmlns:xl=")


def merged(text):
    source, target = (
        re.findall(f"<{name}[^>]*>(.*)</{name}>", text) for name in ("source", "target")
    )
    text = re.sub(r'(?s)<trans-unit id="k1-19".*</trans-unit>', "", text)
    return text.replace(source[0], " ".join(source)).replace(target[0], " ".join(target))


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(as_bpt, id="other-elements-and-ids"),
        pytest.param(with_marks, id="segmented"),
        pytest.param(with_prefix, id="prefix"),
        pytest.param(merged, id="merged-units"),
        pytest.param(lambda t: re.sub(r' (extradata|ctype|equiv-text)="[^"]*"', "", t), id="bare"),
        pytest.param(
            lambda t: t.replace('="de"', '="de-DE"').replace(" with", "\n with"), id="spaced"
        ),
        pytest.param(lambda t: t.replace("UTF-8", "UTF-16").encode("utf-16"), id="utf-16"),
        pytest.param(
            lambda t: t.replace("bitte", '<mrk mtype="x-sdl-deleted">nie</mrk>bitte'),
            id="tracked-deletion",
        ),
    ],
)
def test_a_file_that_a_tool_has_saved_again(saved, tmp_path):
    source, xliff = corrected(PAGE, FIRST, SECOND)
    with collecting() as notices:
        assert delivered(source, write(tmp_path, "b.xlf", saved(xliff.read_text("utf-8")))) == DONE
    assert notices == []


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        pytest.param(FIRST, "Lesen.", r"k1-19 \(line 1\): code 3 \(link\) is missing", id="lost"),
        pytest.param(FIRST + '<x id="2"/>', SECOND, "k1-0 .* code 2 .* 2 times", id="doubled"),
        pytest.param(FIRST + '<x id="9"/>', SECOND, "k1-0 .* code 9 that the source", id="new"),
        pytest.param(FIRST, "", "k1-19 .* the target is empty", id="emptied"),
        pytest.param(
            '<x id="2"/><bx id="1"/>a<bx id="3"/>b<ex id="1"/>c<ex id="3"/>',
            "Lesen.",
            "code 1 .* and code 3 .* cross",
            id="crossed",
        ),
        pytest.param('<x id="2"/><bx id="1"/>a', SECOND, "code 1 .* does not end", id="open"),
    ],
)
def test_codes_that_cannot_be_written_are_refused(first, second, message):
    with pytest.raises(KdmtError, match=f"a.xlf, unit .*{message}"):
        delivered(*corrected(PAGE, first, second))


def test_a_confirmed_empty_target_was_merged_into_another():
    source, xliff = corrected("Stop. Wait.\n", "Halt und warte.", "", name="a.txt", state="final")
    assert delivered(source, xliff).split() == ["Halt", "und", "warte."]
    memory = Memory.load(xliff, source="en", target="de")
    assert (memory.exact("Stop."), memory.exact("Stop. Wait.").target) == (None, "Halt und warte.")


def test_a_target_that_is_reset_is_translated_again():
    assert delivered(*corrected("Stop.\n", "", name="a.txt", state="new")) == "STOP.\n"


def test_a_later_draft_undoes_no_correction(tmp_path):
    source, first = corrected("Stop.\nWait.\n", "Halt.", name="a.txt")
    second = correct(translate(source, "b.xlf")[0], None, "Warte.")
    assert delivered(source, first, second) == "Halt.\nWarte.\n"


@pytest.mark.parametrize(
    ("revised", "expected"),
    [
        pytest.param(f"<p>New.</p>{PAGE}", f"<p>NEW.</p>{DONE}", id="moved"),
        pytest.param(
            PAGE.replace("<b>", "").replace("</b>", ""),
            DONE.replace("<b>", "").replace("</b>", ""),
            id="codes-no-longer-fit",
        ),
    ],
)
def test_a_revised_source_reuses_corrections_with_their_codes(revised, expected):
    source, xliff = corrected(PAGE, FIRST, SECOND)
    source.write_text(revised)
    with collecting() as notices:
        assert delivered(source, xliff) == expected
    assert "not made from this version" in notices[0].message


@pytest.mark.parametrize(
    ("revised", "expected"),
    [
        pytest.param("Cap|Open.|Tap|Open.", "CAP|Heben.|Hahn|Drehen.", id="the-one-before"),
        pytest.param("Lid|Open.|Cap|Open.", "Deckel|Heben.|CAP|Drehen.", id="the-one-between"),
        pytest.param("Tap|Open.|Lid|Open.", "Hahn|Drehen.|Deckel|Heben.", id="exchanged"),
        pytest.param("Lid|Open. Wait.", "Deckel|Heben. WAIT.", id="removed-and-added"),
        pytest.param("Cap|Open.|Pin", "CAP|Drehen.|PIN", id="no-neighbour"),
    ],
)
def test_equal_sentences_of_a_revised_source_keep_their_own_corrections(revised, expected):
    def lines(text):
        return text.replace("|", "\n\n")

    targets = "Deckel", "Heben.", "Hahn", "Drehen."
    source, xliff = corrected(lines("Lid|Open.|Tap|Open."), *targets, name="a.md")
    source.write_text(lines(revised))
    assert delivered(source, xliff) == lines(expected)


def checked(*files):
    """The XLIFF that the report of a check holds."""
    passages = check_file(*files, target="de", knowledge=False)
    return write(Path.cwd(), "checked.xlf", write_xliff(rows_of(passages), "en", "de").decode())


@pytest.mark.parametrize(
    ("name", "source", "translation", "expected"),
    [
        pytest.param("a.html", PAGE, DONE, DONE, id="sentences-with-codes"),
        pytest.param(
            "a.html",
            "<p>Give 5 mg. Wait <b>3 days</b>.</p>",
            "<p>Gib <i>5 mg</i>. Warte <b>3 Tage</b>.</p>",
            "<p>Gib 5 mg. Warte <b>3 Tage</b>.</p>",
            id="formatting-that-the-source-lacks",
        ),
        pytest.param(
            "a.md",
            "Give 5 mg.\n\nCall your doctor at once.\n\nWait 3 days.\n",
            "Gib 5 mg.\n\nWarte 3 Tage.\n",
            "Gib 5 mg.\n\nCALL YOUR DOCTOR AT ONCE.\n\nWarte 3 Tage.\n",
            id="omitted-sentence",
        ),
        pytest.param(
            "a.html",
            "<p>Stop now.</p><p>20. Give 5 mg.</p>",
            "<p>Halt jetzt.</p><p>Gib 20 Tage 5 mg.</p>",
            "<p>Halt jetzt.</p><p>Gib 20 Tage 5 mg.</p>",
            id="number-before-a-sentence",
        ),
        pytest.param(
            "a.txt",
            "Stop now.\n\nGive 5 mg. Wait 3 days.\n",
            "Halt.\n\nGib 5 mg und warte 3 Tage.\n",
            "Halt.\n\nGib 5 mg und warte 3 Tage.\n",
            id="lines",
        ),
    ],
)
def test_a_checked_translation_comes_back_whole(tmp_path, name, source, translation, expected):
    files = write(tmp_path, name, source), write(tmp_path, f"de_{name}", translation)
    with collecting() as notices:
        assert delivered(files[0], checked(*files)) == expected
    assert notices == []


@pytest.mark.parametrize(
    ("rest", "translation", "expected"),
    [
        pytest.param("", "Hergestellt in Berlin im Jahr 2019 von Meyer.", "", id="added"),
        pytest.param(
            "Add 20 ml.\n\nStir 40 times.",
            "Gib 20 ml dazu und rühre 40 Mal.",
            "ADD 20 ML.\n\nSTIR 40 TIMES.",
            id="two-paragraphs",
        ),
    ],
)
def test_a_checked_sentence_without_a_place_is_named(tmp_path, rest, translation, expected):
    source, start = write(tmp_path, "a.md", f"Give 5 mg.\n\n{rest}"), "Gib 5 mg.\n\n"
    xliff = checked(source, write(tmp_path, "b.md", start + translation))
    with collecting() as notices:
        assert delivered(source, xliff) == start + expected
    assert [notice.place for notice in notices] == ["unit unplaced-2"]


def test_a_checked_superscript_is_not_taken_for_another_code(tmp_path):
    source = write(tmp_path, "a.html", "<p>Give a million cells. Wait <b>3 days</b>.</p>")
    text = "<p>Gib 10<sup>6</sup> Zellen. Warte <b>3 Tage</b>.</p>"
    with pytest.raises(KdmtError, match=r"\(superscript\) that the source lacks"):
        delivered(source, checked(source, write(tmp_path, "b.html", text)))


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        pytest.param(('Mit <x id="2"/> 5 mg geben.', SECOND), [], id="formatting-removed"),
        pytest.param((f"{FIRST} {SECOND}", "Jetzt."), [], id="link-moved"),
        pytest.param((FIRST, "Lesen."), ["code 3 (link) is missing"], id="link-removed"),
    ],
)
def test_check_tells_which_codes_could_not_be_given_back(targets, expected):
    passages = check_file(corrected(PAGE, *targets)[1], target="de", knowledge=False)
    findings = [one for passage in passages for one in passage.translation.findings]
    assert [one.message for one in findings if one.kind == "markup"] == expected


def test_a_checked_xliff_keeps_its_corrections_and_its_drafts_apart():
    source, xliff = corrected("Stop. Go on.\n", None, "Weiter.", name="a.txt")
    again = checked(xliff)
    assert delivered(source, again) == "STOP. Weiter.\n"
    assert read_pairs([again], "en", "de") == [("Go on.", "Weiter.")]


def test_a_sentence_that_has_grown_is_not_the_corrected_one():
    source, xliff = corrected("Take 5\n", "Nimm 5", name="a.txt")
    source.write_text("Take 5 mg\n")
    assert delivered(source, xliff) == "TAKE 5 MG\n"


@pytest.mark.parametrize(
    ("target", "state", "approved"),
    [
        pytest.param(None, None, False, id="untouched"),
        pytest.param("\n  STOP. ", None, False, id="only-indented"),
        pytest.param("Halt.", None, True, id="edited"),
        pytest.param("STOP.", "translated", True, id="confirmed"),
        pytest.param("STOP.", "signed-off", True, id="signed-off"),
        pytest.param("Halt.", "needs-translation", False, id="edited-but-sent-back"),
    ],
)
def test_only_what_a_person_has_seen_becomes_a_memory(target, state, approved):
    _, xliff = corrected("Stop.\n", target, name="a.txt", state=state)
    assert bool(Memory.load(xliff, source="en", target="de").exact("Stop.")) is approved


def test_the_python_interface_writes_and_takes_xliff(translator, tmp_path):
    source, engine = write(tmp_path, "a.html", PAGE), translator("de", threads=1)
    translate_file(engine, source, "a.xlf")
    engine.memory = Memory.load(correct("a.xlf", FIRST, SECOND), source="en", target="de")
    translate_file(engine, source, "out.html")
    assert Path("out.html").read_text("utf-8") == DONE


def test_the_whole_loop_on_a_word_document():
    def kdmt(line):
        model = f"--model {T5_SMALL} --threads 1" * line.startswith("translate")
        result = CliRunner().invoke(app, f"{line} --to de {model}".split())
        assert result.exit_code == 0, result.output
        return result.stdout

    source = Path(shutil.copy(Path(__file__).parents[2] / "examples/job/manual.docx", "."))
    kdmt("translate manual.docx -o manual.xlf")
    tree = etree.parse("manual.xlf")
    targets = [unit.find("{*}target") for unit in units(tree)]
    for target in targets:
        target.set("state", "translated")
    targets[-1].text = f"(Geprüft: {targets[-1].text or ''}"
    tree.write("manual.xlf")
    kdmt("translate manual.docx --memory manual.xlf -o out.docx")
    assert "(Geprüft: " in texts(Path("out.docx"))[-1]
    assert "bracket: “(” is never closed" in kdmt("check manual.docx out.docx")

    kdmt("memory import manual.xlf -o memory.tmx")
    body = unzipped(source.read_bytes())["word/document.xml"].decode()
    body = re.search("(?s)<w:body>(.*)</w:body>", body)[1]
    Path("revised.docx").write_bytes(docx(paragraph(run("Cats sleep all day.")) + body))
    kdmt("translate revised.docx --memory memory.tmx --report r.json")
    summary = json.loads(Path("r.json").read_text("utf-8"))["summary"]
    assert summary["bands"]["new"] == {"segments": 1, "words": 4}
    assert summary["bands"]["exact"]["words"] == summary["words"] - 4
    assert "(Geprüft: " in texts(Path("revised.de.docx"))[-1]
