"""A glossary changes its terms and nothing else, on the real t5-small. Model-written sentences."""

import re

import pytest

from kdmt import InlineTerm, TermGraph, Text
from kdmt.translator.checking import check_texts
from tests.verify.test_verifier import rows

REPAIRED = """
plural | de | Buy two bottles. | bottle=Ampulle | zwei Ampullen
dative-plural | de | Talk to the children. | child=Kunde | den Kunden
new-gender | de | Open the red door. | door=Tor | das rote Tor
relative | de | The woman who came is here. | woman=Gast | ^Der Gast, der
separable-verb | de | Close the door. | close=zumachen | ^Machen Sie die Tür zu\\.$
participle | de | The door was closed. | close=zumachen | zugemacht
modal-stays | de | You can open the door. | open=aufmachen | können.* aufmachen
elision | fr | Close the door. | door=entrée | l.entrée
contraction | fr | Go to the door. | door=portail | au portail
agreement | fr | The door is open. | door=portail | ^Le portail est ouvert\\.$
"""


@pytest.mark.parametrize(("language", "source", "row", "wanted"), rows(REPAIRED))
def test_a_term_takes_the_form_of_its_place(translator, language, source, row, wanted):
    result = translator(language, [row.split("=")]).translate(source)
    assert re.search(wanted, result.text)
    assert not result.findings


LEFT_ALONE = """
plural | de | Take two tablets every morning. | tablet=Tablette
separable-verb | de | Select a network. | select=auswählen
noun-for-adjective | fr | Please be patient. | patient=malade
noun-for-verb | fr | Do not drop the device. | drop=goutte
idiom | de | The test takes place on Monday. | place=Ort
code | de | Set the DataRange first. | data range=Datenbereich
other-construction | de | Keep the door closed. | keep=aufbewahren
label | de | For this, close the door. | For=Für Schleife
"""


@pytest.mark.parametrize(("language", "source", "row"), rows(LEFT_ALONE))
def test_a_sound_draft_is_left_alone(translator, language, source, row):
    result = translator(language, [row.split("=")]).translate(source)
    assert result.text == translator(language).translate(source).text
    assert not result.findings


def test_an_entry_that_is_passed_over_says_why(translator):
    result = translator("fr", [("drop", "goutte")]).translate("Wait. Do not drop the device.")
    [passed] = result.segments[1].passed_over
    assert passed.span.of(result.source) == "drop"
    assert passed.reason == "it is listed as noun, and used as verb"


def test_a_named_label_is_written_as_listed(translator):
    result = translator("de", [("Close", "Beenden")]).translate('Click "Close" to close the door.')
    assert re.search(r"[\"„]Beenden[\"“].* schließen", result.text)


def test_a_texts_own_term_applies_in_any_part_of_speech(translator):
    text = Text("Do not drop the device.", (InlineTerm("drop", ("pilule",)),))
    assert "pilule" in translator("fr").translate(text).text
    text = Text("Please open the window now.", (InlineTerm("open", ("pilule",)),))
    result = translator("fr").translate(text)
    assert "pilule" in result.text
    assert result.findings


CHECKED = """
plural | de | Take two tablets. | tablet=Tablette | Nehmen Sie zwei Tabletten. | Tabletten | Tablette
article | de | Open the valve. | valve=Ventil | Öffnen Sie das Ventil. | das | die
particle | de | Select a net. | select=auswählen | Wählen Sie ein Netz aus. | Wählen Sie ein Netz aus | Auswählen Sie ein Netz
elision | fr | Do not crush it. | crush=écraser | N'écrasez pas cela. | N'é | Ne é
gender | fr | Open the valve. | valve=vanne | Ouvrez la vanne. | la | le
"""  # noqa: E501


@pytest.mark.parametrize(("language", "source", "row", "right", "old", "new"), rows(CHECKED))
def test_check_accepts_a_right_form_and_flags_a_wrong_one(language, source, row, right, old, new):
    glossary = TermGraph.from_pairs([row.split("=")], "en", language)
    pairs = [(source, right), (source, right.replace(old, new))]
    checked = check_texts(pairs, target=language, glossary=glossary)
    assert [[f.kind for f in one.findings] for one in checked] == [[], ["term-grammar"]]
