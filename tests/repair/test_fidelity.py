"""Each rule that holds a repair to its draft. The sentences are model-written.

A translation is written with its alignment: `Ventil/2` attends to the source's third word, and a
word with no number to what the one before it attends to.
"""

import re
from dataclasses import replace

import numpy as np
import pytest

from kdmt import TermGraph
from kdmt.knowledge import Glossary
from kdmt.prepare import Draft
from kdmt.repair import fidelity
from kdmt.repair.change import Change
from kdmt.repair.memory_fidelity import says_the_same
from kdmt.results import Text
from kdmt.text.alignment import Alignment
from kdmt.translator.reading import read_document
from kdmt.verify import verify
from tests.verify.test_verifier import rows

# The rule that objects | language | source | glossary row | draft | repair
CASES = """
None | de | Close the valve | valve=Absperrorgan
    Schließen/0 Sie das/1 Ventil/2 | Schließen/0 Sie das/1 Absperrorgan/2
None | fr | Open the report | report=synthèse
    Ouvrez/0 le/1 rapport/2 | Ouvrez/0 la/1 synthèse/2
None | de | Select a network | select=auswählen
    Markieren/0 Sie ein/1 Netz/2 | Wählen/0 Sie ein/1 Netz/2 aus/0
changes_modal | de | Your doctor may prescribe it | prescribe=verordnen
    Ihr/0 Arzt/1 kann/2 es/4 verschreiben/3 | Ihr/0 Arzt/1 verordnet/3 es/4
changes_negation | de | Stop taking the tablets | take=einnehmen
    Schlucken/1 Sie die/2 Tabletten/3 nicht/0 mehr | Nehmen/1 Sie die/2 Tabletten/3 ein/1
changes_negation | fr | Remember the key | remember=retenir
    Ne/0 oubliez pas la/1 clé/2 | Ne/0 retenez pas la/1 clé/2
loses_word | de | Close the red valve | valve=Absperrorgan
    Schließen/0 Sie das/1 rote/2 Ventil/3 | Schließen/0 Sie das/1 Absperrorgan/3
loses_word | fr | Treat the thromboembolism | treat=soigner
    Traitez/0 la/1 thromboembolie/2 | Soignez/0 la/1 thrombose/2
loses_neighbour | de | Note the starting dose | dose=Menge
    Notieren/0 Sie die/1 Anfangs/2+dosis/3 | Notieren/0 Sie die/1 Menge/3
keeps_own_word | de | Close the valve | valve=Absperrorgan
    Schließen/0 Sie das/1 Ventil/2 | Schließen/0 Sie das/1 Absperrorgan/2 Ventil
adds_verb | de | Never reuse it | reuse=recyceln
    Nehmen/0 Sie es/2 nie/0 wieder/1 | Nehmen/0 Sie es/2 nie/0 recycelt/1
keeps_own_part | de | Insert a chart | chart=Kreisdiagramm
    Ein/1 Schaubild/2 einfügen/0 | Ein/1 Kreisdiagramm/2+-Diagramm/2 einfügen/0
adds_word | de | Close the valve | valve=Absperrorgan
    Schließen/0 Sie das/1 Ventil/2 | Schließen/0 Sie sofort das/1 Absperrorgan/2
loses_reader | de | Ask your doctor | doctor=Mediziner
    Fragen/0 Sie Ihren/1 Arzt/2 | Fragen/0 Sie den/1 Mediziner/2
opens_compound | de | Open the image file | image=Grafik
    Öffnen/0 Sie die/1 Bild/2+datei/3 | Öffnen/0 Sie die/1 Grafik/2 Datei/3
invents_part | de | Set paragraph indents | paragraph=Textabsatz
    Absatz/1+einzüge/2 setzen/0 | Textabsatz/1+striche/2 setzen/0
leaves_verb_bare | fr | The pump stops | stop=cesser
    La/0 pompe/1 arrête/2 | La/0 pompe/1 cesser/2
"""


def cases():
    for head, texts in re.findall(r"^(\S.*)\n +(.*)", CASES, re.M):
        rule, *given = head.split(" | ")
        yield pytest.param(rule, *given, *texts.split(" | "), id=f"{rule}-{given[2]}")


def aligned(source, marked):
    """`+` joins two pieces of one word."""
    words = np.array([word.span() for word in re.finditer(r"\S+", source.text)])
    text, pieces, places = "", [], []
    for gap, piece, place in re.findall(r"([ +]?)([^ +/]+)(?:/(\d))?", marked):
        text += gap.strip("+")
        pieces.append((len(text), len(text := text + piece)))
        places.append(int(place) if place else places[-1])
    alignment = Alignment(words, np.array(pieces), np.eye(len(words), dtype=np.float32)[places])
    return Draft(text, alignment, verify(source, text, alignment), (), ())


def objection(source, draft, repair):
    change = Change(source, aligned(source, draft), aligned(source, repair), source.terms)
    return str(fidelity.objection(change, fidelity.OF_SEARCHES))


@pytest.mark.parametrize(("rule", "language", "sentence", "row", "draft", "repair"), list(cases()))
def test_objection(rule, language, sentence, row, draft, repair):
    glossary = TermGraph.from_pairs([row.split("=")], "en", language).glossary("en", language)
    [[read]] = read_document([Text(sentence)], glossary, "hard")
    assert objection(read.source, draft, repair) == rule


BUILT_IN = """
in-place | fr | Open the red valve | valve=soupape | Ouvrez/0 la/1 vanne/3 rouge/2 | Ouvrez/0 la/1 soupape/3 rouge/2 | None
moved | fr | Open the red valve | valve=soupape | Ouvrez/0 la/1 vanne/3 rouge/2 | Ouvrez/0 la/1 rouge/2 soupape/3 | strays
lost-preposition | de | Take the jar with the powder | jar=Dose | Nehmen/0 Sie die/1 Tonne/2 mit/3 dem/4 Pulver/5 | Nehmen/0 Sie die/1 Dose/2 dem/4 Pulver/5 | strays
verb-in-compound | de | Drain the line | drain=entleeren | Die/1 Abfluss/0+leitung/2 | Die/1 Entleeren/0+leitung/2 | misfits
phrase-for-noun | de | During the aftercare | aftercare=nach Operation | Während/0 der/1 Pflege/2 | Während/0 der/1 nach/2 Operation | misfits
"""  # noqa: E501


@pytest.mark.parametrize(("language", "sentence", "row", "draft", "repair", "rule"), rows(BUILT_IN))
def test_a_built_in_term_changes_nothing_else(language, sentence, row, draft, repair, rule):
    glossary = TermGraph.from_pairs([row.split("=")], "en", language).glossary("en", language)
    [[read]] = read_document([Text(sentence)], glossary, "hard")
    source = replace(read.source, terms=(replace(read.source.terms[0], offered=1),))
    assert objection(source, draft, repair) == rule


@pytest.mark.parametrize(
    ("draft", "is_same"),
    [
        pytest.param(
            "Der/0 Assistent/1 kann/2 große/4 Daten/5 verschieben/3", True, id="other-words"
        ),
        pytest.param("Der/0 Helfer/1 kann/2 Daten/5 bewegen/3", False, id="lost-word"),
        pytest.param("Der/0 Helfer/1 bewegt/2+e/3 große/4 Daten/5", False, id="lost-modal"),
        pytest.param(
            "Der/0 Helfer/1 kann/2 große/4 Daten/5 nicht/3 bewegen/3", False, id="new-finding"
        ),
    ],
)
def test_a_draft_in_a_memorys_words_says_the_same(draft, is_same):
    sentence = Text("The wizard can move large data")
    [[read]] = read_document([sentence], Glossary.empty("en", "de"), "hard")
    free = aligned(read.source, "Der/0 Helfer/1 kann/2 große/4 Daten/5 bewegen/3")
    assert says_the_same(read.source, aligned(read.source, draft), free) == is_same


def test_a_memorys_word_may_not_be_an_opposite():
    texts = [Text("Turn it anticlockwise")]
    [[read]] = read_document(texts, Glossary.empty("en", "de"), "hard", knowledge=True)
    right, wrong = (
        aligned(read.source, f"Drehen/0 Sie es/1 {way}/2 Uhrzeigersinn")
        for way in ("gegen/2 den", "im")
    )
    assert not says_the_same(read.source, wrong, right)
    assert says_the_same(read.source, right, wrong)


@pytest.mark.parametrize(
    ("second", "kinds"), [("Durchstechflasche", []), ("Tonne", ["key-word"]), ("andere", [])]
)
def test_each_mention_of_a_concept_needs_its_rendering(second, kinds):
    sentence = Text("Empty this vial into that vial")
    [[read]] = read_document([sentence], Glossary.empty("en", "de"), "hard", knowledge=True)
    draft = f"Leeren/0 Sie diese/1 Durchstechflasche/2 in/3 jene/4 {second}/5"
    assert [finding.kind for finding in aligned(read.source, draft).findings] == kinds
