"""A style through the model, the memory and the check."""

import re
from contextlib import closing

import pytest

from kdmt import TermGraph, Text, Translator
from kdmt.languages.style.guide import Style
from kdmt.memory import Memory
from kdmt.server.database import Database
from kdmt.server.work import schema
from kdmt.server.work.store import JobStore
from kdmt.translator.checking import check_file, check_texts

SMALL = "google-t5/t5-small"


def load(target, pairs=(), **options):
    terms = TermGraph.from_pairs(pairs, source="en", target=target) if pairs else None
    return Translator.load(SMALL, target=target, glossary=terms, threads=1, **options)


def test_a_verb_of_the_glossary_agrees_with_the_address():
    translator = load("de", [("close", "verriegeln")], formality="informal")
    result = translator.translate("Close the door if you are cold.")
    assert result.text == "Wenn du kalt bist, verriegle die Tür."
    assert not result.findings
    assert result.terms[0].target.of(result.text) == "verriegle"


def test_a_verb_that_moves_keeps_its_alignment():
    translator = load("de", style=Style(instructions="infinitive"))
    result = translator.translate(Text("Close the door.", align=True))
    assert result.text == "Die Tür schließen."
    strongest = max(
        (link for link in result.links if link.source.start == 0), key=lambda one: one.weight
    )
    assert strongest.target.of(result.text).strip() == "schließen"


def test_offsets_follow_the_typography():
    result = load("fr", [("door", "trappe")]).translate('Note: "the door" is open.')
    assert "\xa0: «\xa0" in result.text
    assert result.terms[0].target.of(result.text) == "trappe"
    assert result.segments[0].target.of(result.text) == result.text


def test_a_replacement_is_inflected_and_spares_the_glossary():
    style = Style(replacements=(("Tür", "Tor"),))
    assert load("de", style=style).translate("Close the door.").text == "Schließen Sie das Tor."
    assert "Tür" in load("de", [("door", "Tür")], style=style).translate("Close the door.").text


def test_an_approved_translation_is_reported_on_and_never_changed():
    memory = Memory.from_pairs([("Take it.", 'Nehmen Sie "es".')], source="en", target="de")
    result = load("de", memory=memory, formality="informal").translate("Take it.")
    assert result.text == 'Nehmen Sie "es".'
    assert [finding.kind for finding in result.findings] == ["style"]


def test_a_memorys_habit_is_the_default():
    pairs = [
        (f"Clean the {one}.", f"Die {other} reinigen.")
        for one, other in (("pump", "Pumpe"), ("needle", "Nadel"), ("skin", "Haut"))
    ]
    memory = Memory.from_pairs(pairs, source="en", target="de")
    assert load("de", memory=memory).translate("Open your mouth.").text.endswith("öffnen.")
    asked = load("de", memory=memory, style=Style(instructions="imperative"))
    assert asked.translate("Open your mouth.").text.startswith("Öffnen Sie")


def test_swiss_spelling_is_no_fault_and_its_absence_is():
    source = "Close the vessel if it is too large."
    swiss = "Schliessen Sie das Gefäss, wenn es zu gross ist."
    terms = TermGraph.from_pairs([("close", "schließen")], source="en", target="de")
    pairs = [(source, swiss), (source, swiss.replace("gross", "groß"))]
    right, wrong = check_texts(pairs, target="de-CH", glossary=terms)
    assert right.findings == ()
    assert [finding.kind for finding in wrong.findings] == ["style"]


@pytest.mark.parametrize(
    ("last", "breach"),
    [
        ("Lavez la peau.", None),
        ("Laver la peau.", "the rest has instructions in the imperative"),
        ("Lave ta peau.", "the rest has formal address"),
        ('Lavez la "peau".', "quotation marks"),
    ],
)
def test_a_document_is_held_to_one_way_of_its_own(tmp_path, last, breach):
    source, target = tmp_path / "a.en", tmp_path / "a.fr"
    source.write_text('Take the "pen".\nOpen the box.\nWash your skin.\n', "utf-8")
    target.write_text(f"Prenez le « stylo ».\nOuvrez la boîte.\n{last}\n", "utf-8")
    found = [
        f.message for p in check_file(source, target, target="fr") for f in p.translation.findings
    ]
    assert len(found) == bool(breach)
    assert all(breach in message for message in found)


def test_a_job_stored_before_jobs_had_a_formality_opens(tmp_path):
    old = Database(tmp_path / "work.sqlite", schema._FORMATS[:1])
    with closing(old), old.transaction(writes=True) as db:
        columns = "id, name, title, source, target, glossaries"
        db.execute(f"INSERT INTO jobs ({columns}) VALUES ('a', 'a.txt', '', 'en', 'de', '[]')")
    with closing(schema.open_work(tmp_path)) as database:
        job = JobStore(database).get("a")
    assert (job.name, job.formality) == ("a.txt", None)


@pytest.mark.parametrize(("target", "copied"), [("de-CH", "1,250"), ("fr-CH", "1.250")])
def test_swiss_thousands_are_not_parted_by_a_comma_or_stop(target, copied):
    assert re.search(r"1['’\s]250", load(target).translate("The dose is 1,250 mg.").text)
    [checked] = check_texts([("1,250 mg", f"{copied} mg")], target=target)
    assert [finding.kind for finding in checked.findings] == ["number"]
