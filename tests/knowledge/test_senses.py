from dataclasses import replace

import pytest

from kdmt.knowledge import TermGraph

STARTERS = TermGraph.load("medical", "technical")

# Model-written for the starter graphs.
AMBIGUOUS = [
    ("Check the wound daily for discharge.", "discharge", "Sekret"),
    ("Deep discharge shortens the life of the battery.", "discharge", "Entladung"),
    ("Plan the discharge before the patient leaves the ward.", "discharge", "Entlassung"),
    ("Change the dressing if discharge soaks through.", "discharge", "Sekret"),
    ("Wait for the discharge of the capacitor.", "discharge", "Entladung"),
    ("High blood pressure raises the risk of stroke.", "stroke", "Schlaganfall"),
    ("The piston reaches the end of its stroke.", "stroke", "Hub"),
    ("The valve between the ventricle and the aorta leaks.", "valve", "Klappe"),
    ("Close the valve before you open the pump.", "valve", "Ventil"),
    ("The stent keeps the vessel open.", "vessel", "Gefäß"),
    ("Inspect every weld on the vessel.", "vessel", "Behälter"),
    ("The biopsy showed abnormal cells.", "cell", "Zelle"),
    ("Arthritis makes the joints stiff.", "joint", "Gelenk"),
    ("Tighten the bolts at each joint.", "joint", "Verbindung"),
    ("The pacemaker senses through a single lead.", "lead", "Elektrode"),
    ("This solder contains no lead.", "lead", "Blei"),
    ("The usual dose is one tablet.", "tablet", "Tablette"),
    ("Pair the tablet over Bluetooth.", "tablet", "Tablet"),
    ("Take the antibiotic as a tablet with water.", "tablet", "Tablette"),
    ("The crankshaft turns once for every two strokes.", "stroke", "Hub"),
]


def chosen(graph, sentences, word, target="de", domain=None):
    matches = graph.glossary("en", target, domain).match(sentences)
    return [match for sentence in matches for match in sentence if match.source == word]


@pytest.fixture(scope="module")
def links_only():
    """Both orders of rows, with no type or subject field to help."""
    bare = [replace(concept, semantic_type="", domains=()) for concept in STARTERS]
    return TermGraph(bare), TermGraph(reversed(bare))


@pytest.mark.parametrize(("sentence", "word", "expected"), AMBIGUOUS)
def test_links_and_not_the_order_of_rows_pick_the_sense(links_only, sentence, word, expected):
    for graph in (STARTERS, *links_only):
        [match] = chosen(graph, [sentence], word)
        assert (match.targets, match.senses) == ((expected,), ())
        assert "link" in match.reason


DOCUMENTS = {
    "keeps-its-sense": (
        ["Note any discharge.", "Wound discharge is common.", "The discharge may smell."],
        None,
        ["Sekret", "Sekret", "Sekret"],
    ),
    "own-sentence-says-otherwise": (
        ["Wound discharge.", "Pus or discharge.", "Battery discharge.", "Note any discharge."],
        None,
        ["Sekret", "Sekret", "Entladung", "Sekret"],
    ),
    "two-senses-in-a-sentence": (
        ["If discharge from the wound gets into the case, the battery discharge speeds up."],
        None,
        ["Sekret", "Entladung"],
    ),
    "link-elsewhere": (["Fit the battery.", "Avoid discharge."], None, ["Entladung"]),
    "subject-field": (["Discharge near the circuit breaker."], None, ["Entladung"]),
    "domain": (["Avoid discharge."], "Technical", ["Entladung"]),
    "sentence-before-domain": (["Wound discharge."], "technical", ["Sekret"]),
}


@pytest.mark.parametrize(("sentences", "domain", "expected"), DOCUMENTS.values(), ids=DOCUMENTS)
def test_context(sentences, domain, expected):
    matches = chosen(STARTERS, sentences, "discharge", domain=domain)
    assert [match.targets for match in matches] == [(target,) for target in expected]


def test_senses_that_nothing_separates_are_left_to_the_model():
    [match] = chosen(STARTERS, ["Note the discharge."], "discharge", domain="medical")
    assert dict(zip(match.targets, match.senses, strict=True)) == {
        "Sekret": "discharge-fluid",
        "Entlassung": "discharge-hospital",
    }
    assert "the model" in match.reason


NORMALISED = {
    "admitted-term": ("acetylsalicylic acid", ["Aspirin"]),
    "abbreviation-link": ("ASA", ["Aspirin"]),
    "synonym-link": ("acetaminophen", ["Paracetamol"]),
    "abbreviation-stays-one": ("MRI", ["MRT"]),
    "definition-of-an-abbreviation": ("a pressure relief valve (PRV)", ["Überdruckventil", "PRV"]),
}


@pytest.mark.parametrize(("sentence", "expected"), NORMALISED.values(), ids=NORMALISED)
def test_synonyms_reach_the_preferred_term(sentence, expected):
    [matches] = STARTERS.glossary("en", "de").match([sentence])
    assert [match.targets for match in matches] == [(target,) for target in expected]


def test_a_match_carries_its_entry():
    [(drug, effect)] = STARTERS.glossary("en", "de").match(["Insulin has side effects."])
    assert (drug.mode, drug.weight, drug.semantic_type) == ("hard", 2.0, "drug")
    assert (effect.forbidden, effect.mode, effect.plural) == (("Seiteneffekt",), None, True)


def test_a_word_that_one_term_needs_is_not_forbidden_by_another(write):
    path = write("a.csv", "en,de,forbidden\nvalve,Ventil,Klappe\nflap,Klappe,\n")
    glossary = TermGraph.load(path).glossary("en", "de")
    alone, both = glossary.match(["the valve", "the valve and the flap"])
    assert (alone[0].forbidden, both[0].forbidden) == (("Klappe",), ())


def test_an_untranslated_term_is_evidence_and_hides_nothing(write):
    path = write(
        "a.csv",
        "id,en,de,related\n1,drain,Abfluss,\n2,drain,Drainage,surgical drain\n3,surgical drain,,\n"
        "4,drain,Ablass,sump\n5,sump,,\n",
    )
    assert chosen(TermGraph.load(path), ["a sump drain"], "drain")[0].targets == ("Ablass",)
    assert chosen(TermGraph.load(path), ["a surgical drain"], "drain")[0].targets == ("Drainage",)
