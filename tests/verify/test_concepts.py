"""What the built-in knowledge finds in a translation, on model-written sentences."""

import pytest

from kdmt import TermGraph
from kdmt.translator.checking import check_texts
from tests.verify.test_verifier import rows

# A right translation, an edit that spoils it, and the one finding that the edit must bring.
FAULTS = """
direction | de | Turn it anticlockwise. | Gegen den Uhrzeigersinn drehen. | Gegen den | Im | opposite
verb | fr | Tighten the screws. | Serrez les vis. | Serrez | Desserrez | opposite
prefix | de | It causes hypotension. | Es verursacht Hypotonie. | Hypotonie | Hypertonie | opposite
substance | de | Add sodium nitrite. | Natriumnitrit zugeben. | nitrit | nitrat | look-alike
organ | fr | The ureter is blocked. | L'uretère est bloqué. | uretère | urètre | look-alike
other-organ | de | Put it on the knee. | Auf das Knie legen. | Knie | Ohr | look-alike
everyday-sense | de | Shake the vial. | Das Fläschchen schütteln. | Fläschchen | Fass | key-word
near-noun | de | Keep to the maximum dose. | Beachten Sie die Höchstdosis. | dosis | dose | key-word
copy | fr | Ulcers may form. | Des ulcères peuvent se former. | ulcères | ulcers | key-word
title-case | de | See the Package Leaflet. | Siehe die Packungsbeilage. | Packungsbeilage | Paketliste | key-word
brand | fr | Inject the Lumineo slowly. | Injectez le Lumineo lentement. | Lumineo | lumineux | name
deadline | de | Use it no later than noon. | Spätestens mittags verwenden. | Spätestens | Frühestens | opposite
standard-term | fr | One film-coated tablet | Un comprimé pelliculé | pelliculé | fait de pellicule | key-word
drug | de | Ask about zorvatinib. | Fragen Sie nach Zorvatinib. | Zorvatinib | Zorvallinib | non-word
"""  # noqa: E501


def kinds(source, translation, language, **options):
    [checked] = check_texts([(source, translation)], target=language, **options)
    return [finding.kind for finding in checked.findings]


@pytest.mark.parametrize(("language", "source", "right", "old", "new", "kind"), rows(FAULTS))
def test_fault(language, source, right, old, new, kind):
    assert kinds(source, right, language) == []
    assert kinds(source, right.replace(old, new), language) == [kind]
    assert kinds(source, right.replace(old, new), language, knowledge=False) == []


SOUND = """
derived-word | de | Vaccination is needed. | Sie müssen geimpft werden.
compound | de | Watch for kidney damage. | Achten Sie auf Nierenschäden.
open-ligature | fr | It may cause oedema. | Il peut causer un oedème.
both-opposites | de | Open and close the valve. | Das Ventil öffnen und schließen.
denied-opposite | de | It is unsuitable for children. | Es eignet sich nicht für Kinder.
urging | fr | Get help straight away. | Consultez sans attendre.
first-name | de | Biles was the first to win it. | Biles gewann es als Erste.
code | de | Use a DataRange or a MessageBox. | Verwenden Sie DataRange oder MessageBox.
place | de | They saw the Kremlin. | Sie sahen den Kreml.
deadline | de | Use it no later than noon. | Nicht später als mittags verwenden.
same-words | fr | Sodium nitrite injection | Injection de nitrite de sodium
english-spelling | de | Take cimetidine. | Nehmen Sie Cimetidine.
name | de | Ask Mr Brown. | Fragen Sie Herrn Brown.
everyday-text | de | The farmer moved the hives. | Der Bauer versetzte die Bienenstöcke.
learned-word | de | It is osteopoietic. | Es ist osteopoietisch.
"""


@pytest.mark.parametrize(("language", "source", "translation"), rows(SOUND))
def test_no_alarm(language, source, translation):
    assert kinds(source, translation, language) == []


def test_a_denied_opposite_is_no_opposite():
    assert "opposite" not in kinds("Do not open it.", "Halten Sie es geschlossen.", "de")


@pytest.mark.parametrize(("language", "wanted"), [("fr", ["key-word"]), ("fr-CA", [])])
def test_a_regional_word(language, wanted):
    assert kinds("Shake the vial.", "Agitez la fiole.", language) == wanted
    assert kinds("Shake the vial.", "Agitez le flacon.", language) == []


def test_the_wrong_word_is_marked():
    pair = "Open the valve and close the door.", "Das Ventil öffnen und die Tür öffnen."
    [finding] = check_texts([pair], target="de")[0].findings
    assert (finding.source.of(pair[0]), finding.target.start) == ("close", pair[1].rindex("öffnen"))


def test_the_glossarys_words_still_tell_the_field():
    glossary = TermGraph.from_pairs([("diarrhoea", "Durchfall")], "en", "de")
    pair = "Hives and diarrhoea were seen.", "Bienenstöcke und Durchfall wurden gesehen."
    assert kinds(*pair, "de", glossary=glossary) == ["key-word"]


def test_the_glossary_has_the_last_word():
    glossary = TermGraph.from_pairs([("vial", "Fass")], "en", "de")
    assert kinds("Shake the vial.", "Das Fass schütteln.", "de", glossary=glossary) == []
