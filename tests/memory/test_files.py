"""Which of a memory file's translations is reused."""

import pytest

from kdmt.memory import Memory, index
from kdmt.translator import Translator
from kdmt.translator.files import translate_file
from tests.documents.translators import write


def unit(target, dates="", language="de", source="Close the valve.", own=""):
    return (
        f'<tu {dates}><tuv xml:lang="en"><seg>{source}</seg></tuv>\n'
        f'<tuv xml:lang="{language}" {own}><seg>{target}</seg></tuv></tu>\n'
    )


def tmx(folder, *units, name="a.tmx", encoding="utf-8"):
    return write(folder, name, f"<tmx><body>{''.join(units)}</body></tmx>".encode(encoding))


def load(*paths):
    return Memory.load(*paths, source="en", target="de")


OLD, NEW = 'changedate="20150101T000000Z"', 'changedate="20260101T000000Z"'
RIVALS = {
    "changed": (unit("neu", NEW), unit("alt", OLD)),
    "only-created": (unit("neu", 'creationdate="20260101T000000Z"'), unit("alt", OLD)),
    "changed-since": (unit("neu", f'creationdate="20100101T000000Z" {NEW}'), unit("alt", OLD)),
    "on-the-variant": (unit("neu", own=NEW), unit("alt", OLD)),
    "with-hyphens": (unit("neu", 'changedate="2026-01-01T00:00:01Z"'), unit("alt", NEW)),
    "no-date": (unit("neu", OLD), unit("alt")),
    "spacing": (unit("neu", NEW, source="Close  the valve. "), unit("alt", OLD)),
    "own-region-first": (unit("neu", OLD, "de-DE"), unit("alt", NEW, "de-CH")),
    "empty-is-no-rival": (unit("neu", OLD), unit(" ", NEW)),
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("units", RIVALS.values(), ids=RIVALS)
def test_the_newest_unit_wins_wherever_it_stands(tmp_path, units, step):
    memory = load(tmx(tmp_path, *units[::step]))
    assert [memory.find(text).target for text in ("Close the valve.", "Close a valve.")] == [
        "neu"
    ] * 2


def test_the_last_of_many_equals_wins_also_a_near_match(tmp_path):
    memory = load(tmx(tmp_path, *[unit("alt", NEW)] * 40, unit("neu", NEW)))
    assert memory.find("Close a valve.").target == "neu"


def test_a_later_file_wins_whatever_its_dates(tmp_path):
    files = tmx(tmp_path, unit("eins", NEW)), tmx(tmp_path, unit("zwei", OLD), name="b.tmx")
    assert load(*files).find("Close the valve.").target == "zwei"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("written", "read"),
    [("&#xB;", " "), ("&#11;", " "), ("\x0b", " "), ("&#x0;", " "), ("&#x1E;", "-"), ("\x1f", "")],
)
def test_a_control_character_costs_no_unit(tmp_path, monkeypatch, encoding, written, read):
    monkeypatch.setattr("kdmt.xml._CHUNK", 7)
    memory = load(tmx(tmp_path, unit(f"A{written}B &amp;#xB;"), encoding=encoding))
    assert memory.find("Close the valve.").target == f"A{read}B &#xB;"


def test_a_cached_memory_tells_its_notices_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(index, "_CACHED_FROM_BYTES", 0)
    path = tmx(tmp_path, unit("A&#xB;B"), unit("C&#xB;D"))
    load(path), load(path)
    assert (
        caplog.messages == [f"{path}: line 2 has a control character; each is read as a space"] * 2
    )


def po(*entries):
    return "\n".join(
        f'msgctxt "{context}"\n' * bool(context) + f'msgid "{source}"\nmsgstr "{target}"\n'
        for context, source, target in entries
    )


LONG = "Attach the lead to the chest."
CATALOGUE = po(
    ("ECG", "Lead", "Ableitung"),
    ("metal", "Lead", "Blei"),
    ("", "Open", "Öffnen"),
    ("state", "Open", "Offen"),
    ("menu", "Save", "Speichern"),
    ("ECG", LONG, "Die Elektrode auf die Brust kleben."),
)


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        pytest.param("Lead", "ECG", ("Ableitung", True), id="own-context"),
        pytest.param("Lead", "sales", None, id="label-of-other-contexts"),
        pytest.param("Lead", "", None, id="contexts-disagree"),
        pytest.param("Save", "", ("Speichern", True), id="contexts-agree"),
        pytest.param("Open", "", ("Öffnen", True), id="no-context-is-one"),
        pytest.param("Open", "menu", ("Öffnen", True), id="no-context-serves-any"),
        pytest.param(LONG, "EEG", ("Die Elektrode auf die Brust kleben.", False), id="sentence"),
    ],
)
def test_contexts(tmp_path, text, context, expected):
    match = load(write(tmp_path, "a.po", CATALOGUE)).find(text, context=context)
    assert (match and (match.target, match.exact)) == expected


def test_a_label_of_other_contexts_lends_no_word(tmp_path):
    memory = load(write(tmp_path, "a.po", CATALOGUE))
    assert not memory.neighbours("Lead").pairs
    assert memory.neighbours(LONG).pairs


def test_a_catalogue_gets_each_contexts_translation(tmp_path, translator):
    memory, plain = load(write(tmp_path, "a.po", CATALOGUE)), translator("de", threads=1)
    path = write(tmp_path, "b.po", po(("metal", "Lead", ""), ("ECG", "Lead", "")))
    remembering = Translator(plain.model, plain.glossary, plain.settings, memory)
    passages = translate_file(remembering, path, tmp_path / "c.po")
    assert [passage.translation.text for passage in passages] == ["Blei", "Ableitung"]


def test_a_table_as_excel_saves_it(tmp_path):
    text = 'en\tde\r\n"Stop.\nWait."\tHalt.\r\nOpen it.\t#N/A\r\n'
    memory = load(write(tmp_path, "a.tsv", text.encode("utf-16")))
    assert (memory.exact("Stop. Wait.").target, memory.exact("Open it.")) == ("Halt.", None)
