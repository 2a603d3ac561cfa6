"""Mending qualifiers, with a model that translates word for word from a table."""

import pytest

from kdmt import Translator
from kdmt.knowledge import Glossary
from kdmt.languages import get_language
from kdmt.prepare import Draft
from kdmt.repair.qualifiers import only_mends
from kdmt.settings import Settings
from kdmt.verify import read_source, verify
from tests.translator.word_for_word import word_for_word


def translate(source, draft, language):
    """The model writes `draft`, whose nth word is for the source's nth."""
    table = {a: " " + b for a, b in zip(source.split(), draft.split(), strict=True)}
    model = word_for_word(table)
    return Translator(model, Glossary.empty("en", language), Settings(knowledge=False)).translate(
        source
    )


@pytest.mark.parametrize(
    ("language", "source", "draft", "mended"),
    [
        pytest.param(
            "de", "It must not fall", "Es muss nicht fallen", "Es darf nicht fallen", id="must-not"
        ),
        pytest.param(
            "de",
            "You need not wait",
            "Sie dürfen nicht warten",
            "Sie müssen nicht warten",
            id="need-not",
        ),
        pytest.param("de", "Uncommon", "Ungewöhnliches", "Gelegentlich", id="label"),
        pytest.param(
            "de",
            "Uncommon adverse effects",
            "Seltene unerwünschte Wirkungen",
            "Gelegentliche unerwünschte Wirkungen",
            id="ending",
        ),
        pytest.param("fr", "It must dry", "Il devrait sécher", "Il doit sécher", id="must"),
    ],
)
def test_sure_correction_is_made(language, source, draft, mended):
    result = translate(source, draft, language)
    assert (result.text, list(result.findings)) == (mended, [])


def test_fault_that_cannot_be_mended_is_reported():
    result = translate("Drink mornings", "Trinken abends", "de")
    assert (result.text, [f.kind for f in result.findings]) == ("Trinken abends", ["qualifier"])


def test_search_puts_a_lost_qualifier_back():
    source, table = "Drink only water", {"Drink": " Trinken", "only": " gern", "water": " Wasser"}
    model = word_for_word(table | {"just": " nur"})
    result = Translator(model, Glossary.empty("en", "de"), Settings(knowledge=False)).translate(
        source
    )
    assert ("nur" in result.text.split(), list(result.findings)) == (True, [])


@pytest.mark.parametrize(
    ("repair", "accepted"),
    [
        pytest.param("Schütteln Sie die Tablette vor dem Gebrauch.", True, id="mended"),
        pytest.param("Schütteln Sie die Tablette für den Gebrauch.", False, id="milder-fault"),
        pytest.param("Schütteln Sie die Tablette nie vor dem Gebrauch.", False, id="other-fault"),
        pytest.param("Schütteln Sie die Sache vor jeglicher Aktion.", False, id="words-lost"),
    ],
)
def test_fault_is_not_traded_for_another(repair, accepted):
    source = read_source("Shake the tablet before use.", get_language("en"), get_language("de"))
    drafts = (
        Draft(text, None, verify(source, text), (), ())
        for text in ("Schütteln Sie die Tablette nach dem Gebrauch.", repair)
    )
    assert only_mends(source, *drafts) is accepted
