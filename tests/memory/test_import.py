"""`kdmt memory import`, and the alignment under it."""

from pathlib import Path

import pytest
from lxml import etree

from kdmt import KdmtError
from kdmt.corpus import read_pairs
from kdmt.languages import get_language
from kdmt.memory import Memory
from kdmt.memory.aligning import Side, align
from kdmt.memory.importing import Imported, import_memory
from kdmt.notices import collecting
from tests.documents.translators import write
from tests.review.loop import correct, translate

PAIRS = [
    ("Store the pump below 25 °C.", "Die Pumpe unter 25 °C lagern."),
    ("Charge the battery for 4 hours before use.", "Den Akku vor Gebrauch 4 Stunden laden."),
    ("Call your doctor if the alarm sounds.", "Rufen Sie Ihren Arzt, wenn der Alarm ertönt."),
    ("Replace the filter every 72 hours.", "Den Filter alle 72 Stunden wechseln."),
    ("Children must not use this device.", "Kinder dürfen dieses Gerät nicht verwenden."),
]
EN, DE = map(list, zip(*PAIRS, strict=True))
FOREIGN = """<?xml version="1.0" encoding="UTF-16"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en-US"><prop type="x-client">Acme</prop></header><body>
<!-- kept -->
<tu tuid="7" changedate="20200101T000000Z"><note>ok</note>
<tuv xml:lang="en-US"><seg><bpt i="1">&lt;b&gt;</bpt>Stop<ept i="1">&lt;/b&gt;</ept>.</seg></tuv>
<tuv xml:lang="de-DE"><seg>Halt.</seg></tuv><tuv xml:lang="fr"><seg>Arrêt&#xB;.</seg></tuv></tu>
</body></tmx>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))


def imported(*files, **options):
    paths = [write(Path.cwd(), name, content) for name, content in files]
    return import_memory(paths, "m.tmx", target="de", **options)


def table(*pairs):
    return "a.tsv", "en\tde\n" + "".join(f"{one}\t{other}\n" for one, other in pairs)


def reused(text, context=""):
    return Memory.load("m.tmx", source="en", target="de").exact(text, context).target


@pytest.mark.parametrize(
    ("source", "target", "shapes"),
    [
        pytest.param(EN, DE, "11 11 11 11 11", id="in-step"),
        pytest.param(EN, DE[:1] + DE[2:], "11 10 11 11 11", id="dropped"),
        pytest.param(EN[1:], DE, "01 11 11 11 11", id="added"),
        pytest.param(EN, [*DE[:2], f"{DE[2]} {DE[3]}", DE[4]], "11 11 21 11", id="merged"),
        pytest.param([" ".join(EN[:3]), *EN[3:]], DE, "13 11 11", id="split"),
        pytest.param([], DE[:2], "01 01", id="no-source"),
        pytest.param(EN[:2], [], "10 10", id="no-target"),
    ],
)
def test_sentences_are_aligned(source, target, shapes):
    texts = {"en": source, "de": target}.items()
    beads = align(*(Side(own, [True] * len(own), get_language(code)) for code, own in texts))
    assert " ".join(f"{len(bead.source)}{len(bead.target)}" for bead in beads) == shapes


def test_a_text_longer_than_the_band_is_aligned():
    source, target = ([f"{w} {n}." for n in range(1000, 2000)] for w in ("Page", "Seite"))
    del target[100:150]
    sides = (source, "en"), (target, "de")
    beads = align(*(Side(own, [True] * len(own), get_language(code)) for own, code in sides))
    assert [bead.source[0] for bead in beads if not bead.target] == list(range(100, 150))


def test_two_documents_give_their_sentences_in_either_order():
    source = "a.md", f"{EN[0]} {EN[1]}\n\n{EN[2]}\n\n{EN[3]} {EN[4]}\n"
    target = "a.de.md", f"{DE[0]}\n\n{DE[1]}\n\n{DE[3]} {DE[4]}\n"
    with collecting() as notices:
        assert imported(target, source) == Imported(4, 0)
    assert read_pairs(["m.tmx"], "en", "de") == PAIRS[:2] + PAIRS[3:]
    assert [notice.place for notice in notices] == ["source's line 3"]


def test_two_documents_give_their_codes(tmp_path):
    source = '<p>Read the <a href="g">guide</a> on <b>page 5</b>.</p>'
    target = '<p>Auf <b>Seite 5</b> die <a href="g">Anleitung</a> lesen.</p>'
    imported(("a.html", source), ("b.html", target))
    assert translate(tmp_path / "a.html", "c.html", "m.tmx")[0].read_text() == target


def test_an_ordinal_is_kept_and_a_list_number_is_not():
    imported(
        ("a.txt", "20 January 2016\n1. Wait 1 day."), ("b.txt", "20. Januar 2016\n1. Warte 1 Tag.")
    )
    assert read_pairs(["m.tmx"], "en", "de") == [
        ("20 January 2016", "20. Januar 2016"),
        ("Wait 1 day.", "Warte 1 Tag."),
    ]


def test_an_untranslated_sentence_is_left_out():
    imported(("a.txt", "\n".join(EN)), ("b.txt", "\n".join([*DE[:4], EN[4]])))
    assert read_pairs(["m.tmx"], "en", "de") == PAIRS[:4]


def test_nothing_is_added_twice():
    pairs = table(("Stop.", "Halt."), ("Stop.", "Stopp."), ("Stop. ", "Halt."))
    assert imported(pairs) == Imported(2, 1)
    before = Path("m.tmx").read_bytes()
    assert imported(pairs) == Imported(0, 3)
    assert Path("m.tmx").read_bytes() == before


def test_the_last_import_is_the_one_reused():
    for translation in ("Halt.", "Stopp.", "Halt."):
        imported(table(("Stop.", translation)))
        assert reused("Stop.") == translation
    assert len(read_pairs(["m.tmx"], "en", "de")) == 2


def test_another_tools_memory_loses_nothing():
    Path("m.tmx").write_text(FOREIGN, "utf-16")
    assert imported(table(("Stop.", "Halt."), ("Go.", "Los."))) == Imported(1, 1)
    text = Path("m.tmx").read_text("utf-8")
    assert FOREIGN.partition("\n")[2].removesuffix("</body></tmx>") in text
    assert reused("Go.") == "Los."


def test_a_memory_is_imported_with_its_notes():
    assert imported(("old.tmx", FOREIGN.encode("utf-16"))) == Imported(1, 0)
    [unit] = etree.parse("m.tmx").iter("tu")
    assert (unit.get("tuid"), unit.findtext("note"), len(unit)) == ("7", "ok", 4)


def test_contexts_are_kept():
    entries = {"menu": "Öffnen", "state": "Offen"}.items()
    imported(
        ("a.po", "".join(f'msgctxt "{c}"\nmsgid "Open"\nmsgstr "{t}"\n\n' for c, t in entries))
    )
    assert (reused("Open", "menu"), reused("Open", "state")) == ("Öffnen", "Offen")


def test_drafts_are_taken_only_when_asked_for(tmp_path):
    xliff = correct(translate(write(tmp_path, "a.txt", "Stop.\nGo.\n"), "a.xlf")[0], "Halt.")
    with collecting() as notices:
        assert import_memory([xliff], "m.tmx", target="de") == Imported(1, 0)
    assert "left out 1 segment" in notices[0].message
    assert import_memory([xliff], "m.tmx", target="de", drafts=True) == Imported(1, 1)


def test_codes_that_were_moved_later_replace_the_old(tmp_path):
    source = write(tmp_path, "a.html", "<p><b>Stop</b> now</p>")
    for target in ('<g id="1">Jetzt</g> halt', 'Jetzt <g id="1">halt</g>'):
        import_memory([correct(translate(source, "a.xlf")[0], target)], "m.tmx", target="de")
    assert translate(source, "b.html", "m.tmx")[0].read_text() == "<p>Jetzt <b>halt</b></p>"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        pytest.param([("a.txt", "Stop.")], "a.txt: has one language only", id="alone"),
        pytest.param([("a.txt", "Go."), ("b.html", "Los.")], "not in the format", id="formats"),
        pytest.param([table(("Go.", "Los.")), ("b.xlf", "<x")], "b.xlf, line 1", id="damaged"),
        pytest.param(
            [table(("Go.", "Los.")), ("b.tmx", "<tmx><header/><body/></tmx>")],
            "b.tmx: no sentence pair from en to de",
            id="one-without-the-languages",
        ),
        pytest.param(
            [("a.txt", "\n".join(EN)), ("b.txt", "Ja.\nNein, danke.\n" + "Es regnet, " * 30)],
            "b.txt: does not seem to be a translation",
            id="unrelated",
        ),
    ],
)
def test_bad_input_leaves_the_memory_as_it_was(files, message):
    imported(table(("Stop.", "Halt.")))
    before = Path("m.tmx").read_bytes()
    with pytest.raises(KdmtError, match=message):
        imported(*files)
    assert Path("m.tmx").read_bytes() == before


def test_a_file_that_is_no_memory_is_not_replaced():
    Path("m.tmx").write_text("<map/>")
    with pytest.raises(KdmtError, match=r"m\.tmx: is not a TMX file"):
        imported(table(("Stop.", "Halt.")))
    assert Path("m.tmx").read_text() == "<map/>"
