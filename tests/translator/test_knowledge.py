"""Repair by the built-in knowledge, on the real t5-small. The sentences are model-written."""

import re

import pytest

from tests.verify.test_verifier import rows

MENDED = """
label | de | Hives | ^Nesselsucht$
plural-label | de | Live parts | ^Spannungsführende Teile$
whole-label | de | Ability to drive | ^Verkehrstüchtigkeit$
garbled-loan | de | The 5 ml vial is empty. | Durchstechflasche
caption | fr | Heartburn: see below. | ^Brûlures? d.estomac\xa0:
brand | fr | The dose of Thyrogen is low. | Thyrogen\\b
noun | de | Shake the vial gently. | die Durchstechflasche
direction | de | Turn the knob anticlockwise. | gegen den Uhrzeigersinn
explained | de | Swelling and urticaria (hives) may occur. | Urtikaria \\(Nesselsucht\\)
lay-word | fr | Hiccups and nausea may occur. | [Hh]oquet
"""


@pytest.mark.parametrize(("language", "source", "wanted"), rows(MENDED))
def test_a_wrong_word_is_mended(translator, language, source, wanted):
    assert not re.search(wanted, translator(language, knowledge=False).translate(source).text)
    result = translator(language).translate(source)
    assert re.search(wanted, result.text)
    assert not result.terms  # those are the user's


def test_a_guessed_sense_is_a_finding(translator):
    result = translator("de").translate("Some patients have blackouts.")
    assert "Ohnmacht" in result.text
    assert [f.source.of(result.source) for f in result.findings] == ["blackouts"]


def test_the_glossary_lies_above_it(translator):
    result = translator("de", [("vial", "Gläschen")]).translate("The vial is empty.")
    assert "Gläschen" in result.text
    assert not result.findings


@pytest.mark.parametrize(("word", "wanted"), [("Seite", "Seitenumbruch"), ("Blatt", "Blatt")])
def test_a_glossary_word_inside_a_concept_narrows_its_renderings(translator, word, wanted):
    result = translator("de", [("page", word)]).translate("Insert a page break.")
    assert wanted in result.text
    assert [use.match.source for use in result.terms] == ["page"]
    assert not result.findings


def test_it_stays_on_without_the_users_terms(translator):
    assert translator("de", constraints="off").translate("Hives").text == "Nesselsucht"
