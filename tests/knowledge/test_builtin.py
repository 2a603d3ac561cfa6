"""The knowledge that ships with kdmt: its files, and the senses that it finds."""

from pathlib import Path

import pytest

from kdmt import KdmtError
from kdmt.knowledge.builtin.files import builtin_index, read_tables
from kdmt.knowledge.builtin.mentions import get_knowledge
from kdmt.languages import get_language
from tests.verify.test_verifier import rows

HEADER = "# A comment\nen,de,fr,pos,type,sense,opposite,confused_with\n"


def renderings(concept, language):
    return {term.text for term in concept.terms if term.language == language}


def test_every_concept_is_whole():
    concepts = list(builtin_index())
    assert len(concepts) > 6000
    faulty = [
        concept.id
        for concept in concepts
        if not (concept.semantic_type and all(term.text for term in concept.terms))
        or {term.language[:2] for term in concept.terms} != {"en", "de", "fr"}
        or concept.terms[0].part_of_speech not in ("noun", "verb", "adjective", "adverb")
    ]
    assert faulty == []


def test_no_concept_shares_a_rendering_with_its_opposite_or_look_alike():
    index = builtin_index()
    shared = [
        (concept.id, both)
        for concept in index
        for link in concept.links
        for language in ("de", "fr")
        if (
            both := renderings(concept, language) & renderings(index.concept(link.target), language)
        )
    ]
    assert shared == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("hot,heiß,chaud,adjective,property,,cold,", "line 3: no row begins with 'cold'"),
        ("hot,heiß,chaud,adjective,property,often,,", "line 3: needs one cell"),
        ("hot,heiß;,chaud,adjective,property,,,", "line 3: has an empty term"),
        ("hot,heiß, warm,chaud,adjective,property,,,", "line 3: needs one cell"),
    ],
)
def test_a_faulty_row_is_named(row, message):
    with pytest.raises(KdmtError, match=f"general/a.csv, {message}"):
        read_tables([(f"{HEADER}{row}\n".encode(), Path("general/a.csv"))])


def mention(word, *document, domain=None):
    knowledge = get_knowledge(get_language("en"), get_language("de"))
    found = knowledge.read(document, [()] * len(document), [()] * len(document), domain)[0]
    return next(one for one in found if one.span.of(document[0]).lower() == word)


SENSES = """
one-sense | vial | The vial fell. | sure
field-of-the-sentence | hives | Hives and diarrhoea were seen. | sure
no-field | hives | The farmer moved the hives. | unsure
thin-evidence | housing | We all say it is to be a lot of housing by the old pump. | unsure
bare-label | hives | Hives | sure
abbreviation | rev | Rev. | unsure
another-field | hives | The hives hold a spreadsheet and a toolbar. | unsure
several-senses | discharge | Nausea and discharge were seen. | likely
instruction | washer | Put the washer on top. | likely
in-a-compound | plunger | Check the plunger colour on the syringe. | unsure
everyday-word | period | Take the antibiotic for a short period. | unsure
order | discard | Discard what is left. | sure
rare-second-sense | knee | Right knee | sure
no-order | discard | They discard what is left. | unsure
"""


@pytest.mark.parametrize(("word", "sentence", "certainty"), rows(SENSES))
def test_certainty(word, sentence, certainty):
    assert mention(word, sentence).certainty == certainty


def test_a_cell_takes_its_sense_from_the_document_or_the_domain():
    assert "Ausfluss" in mention("discharge", "Discharge", "Diarrhoea", "Nausea").preferred
    assert mention("discharge", "Discharge", "Capacitor", "Voltage").preferred[0] == "Entladung"
    assert "Ausfluss" not in mention("discharge", "Discharge", domain="technical").preferred


def test_what_the_reader_has_is_a_part_of_the_body():
    assert mention("calf", "Rub the gel into your calf.").preferred == ("Wade",)
    assert "Kalb" in mention("calf", "Rub the gel into the calf.").preferred


def test_a_pair_without_knowledge():
    assert get_knowledge(get_language("en"), get_language("ro")) is None
