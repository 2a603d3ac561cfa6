import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary, InlineTerm, TermGraph
from kdmt.text.spans import Span


def glossary(entries, source="en", target="de"):
    """Entries are `source` or `source=target`, separated by semicolons."""
    pairs = [(*entry.split("="), "Zielwort")[:2] for entry in entries.split(";")]
    return TermGraph.from_pairs(pairs, source, target).glossary(source, target)


def found(glossary, sentence, **options):
    return [match.span.of(sentence) for match in glossary.match([sentence], **options)[0]]


ENGLISH = {
    "longest-wins": ("valve;check valve", "A check valve, a valve.", ["check valve", "valve"]),
    "longest-wins-from-the-right": (
        "main pressure;pressure relief valve",
        "main pressure relief valve",
        ["pressure relief valve"],
    ),
    "restart-inside-a-false-start": ("air filter", "air air filter", ["air filter"]),
    "not-inside-a-word": ("pin;stent", "persistent spinal pain", []),
    "not-inside-an-identifier": ("dose", "max_dose dose2", []),
    "regular-plurals": ("biopsy;virus", "biopsies of viruses", ["biopsies", "viruses"]),
    "latin-plurals": ("vertebra;thrombus", "vertebrae, thrombi", ["vertebrae", "thrombi"]),
    "irregular-plurals": ("foot;diagnosis", "feet diagnoses", ["feet", "diagnoses"]),
    "plural-head-first": ("loss of blood", "losses of blood", ["losses of blood"]),
    "plural-modifier": ("arm control", "arms control", []),
    "listed-plural-only": ("goods;glasses", "a good glass", []),
    "possessive": ("patient", "the patient’s bed", ["patient"]),
    "contraction": ("can", "It can't leak.", []),
    "derived-words": ("nurse;patient;new;print", "nursing patience news printer", []),
    "verb-by-its-translation": ("rinse=spülen", "rinsed, rinsing", ["rinsed", "rinsing"]),
    "verb-by-its-ending": ("hospitalize=xyz", "was hospitalised", ["hospitalised"]),
    "british-spelling": ("tumor;edema", "tumours and oedema", ["tumours", "oedema"]),
    "aids-is-no-plural": ("aid", "People with AIDS need aids.", ["aids"]),
    "aids-in-a-heading": ("aid", "LIVING WITH AIDS", []),
    "acronym": ("ALL", "All children with ALL attended all visits.", ["ALL"]),
    "acronym-plural": ("MRI", "two MRIs", ["MRIs"]),
    "acronym-in-a-heading": ("ALL;MRI", "READ ALL MRI WARNINGS", ["MRI"]),
    "acronym-that-is-a-long-word": ("CHARGE;COVID", "Charge it. Covid.", ["Covid"]),
    "word-is-no-acronym": ("arm", "An ARM chip on the arm.", ["arm"]),
    "acronym-typed-small": ("hiv=HIV", "an HIV test", ["HIV"]),
    "letter-in-a-term": ("vitamin A", "one vitamin a day, or vitamin A", ["vitamin A"]),
    "headings": ("air pump", "AIR PUMP, Air Pump", ["AIR PUMP", "Air Pump"]),
    "typed-capitalised": ("Air pump;Valve", "the air pump valve", ["air pump", "valve"]),
    "typed-in-title-case": ("Air Pump;Check Valve", "the air pump", ["air pump"]),
    "typed-in-capitals": ("VALVE=VENTIL", "the valve", ["valve"]),
    "product-name": ("Clear Flow=Clear Flow", "Clear Flow gives clear flow", ["Clear Flow"]),
    "translated-name": ("Night Guard=Nachtwache;pump;hose", "a night guard", []),
    "hyphen-for-space": ("heart rate", "the heart‑rate limit", ["heart‑rate"]),
    "space-for-hyphen": ("COVID-19", "Covid 19, COVID19", ["Covid 19", "COVID19"]),
    "closed-compound": (
        "hand-washing;antiviral",
        "handwashing anti-viral",
        ["handwashing", "anti-viral"],
    ),
    "short-halves": ("inpatient;recover", "in patient care, re-cover it", []),
    "dash-separates": ("heart rate", "the heart - rate it; heart. Rate", []),
    "line-break": ("air filter", "air\n  filter", ["air\n  filter"]),
    "bound-on-the-left": ("ray;term;invasive", "X-ray long-term non-invasive", []),
    "bound-on-the-right": ("SARS;follow;COVID", "SARS-CoV-2 follow-up COVID-19", []),
    "free-on-the-right": ("COVID-19", "COVID-19-related", ["COVID-19"]),
    "free-on-the-left": ("dose;COVID", "low-dose post-COVID", ["dose", "COVID"]),
    "two-joined-terms": ("drug;stent", "drug-stent", ["drug", "stent"]),
    "decomposed-accents": ("Sjögren", "Sjo\u0308gren, Sjogren", ["Sjo\u0308gren", "Sjogren"]),
    "ligature-and-soft-hyphen": ("filter", "ﬁl\u00adter", ["ﬁl\u00adter"]),
    "micro-sign": ("µg", "5 μg", ["μg"]),
    "punctuation-in-a-term": (
        "C++;Crohn's disease",
        "C++ Crohn’s disease",
        ["C++", "Crohn’s disease"],
    ),
}

OTHER_LANGUAGES = {
    "de-cases": (
        "de",
        "Ventil",
        "Ventile des Ventils, Ventilen",
        ["Ventile", "Ventils", "Ventilen"],
    ),
    "de-umlaut": ("de", "Arzt;Krankenhaus", "Ärzte in Krankenhäusern", ["Ärzte", "Krankenhäusern"]),
    "de-adjective": ("de", "akute Bronchitis", "bei akuter Bronchitis", ["akuter Bronchitis"]),
    "de-agent-noun": ("de", "Druck;Zahl", "Drucker und Zähler", []),
    "de-noun-or-verb": ("de", "Leiden", "Sie leiden.", []),
    "de-hyphenated": ("de", "Impfstoff", "COVID-19-Impfstoff", ["Impfstoff"]),
    "de-sharp-s": ("de", "Gefäß", "DAS GEFÄSS", ["GEFÄSS"]),
    "fr-agreement": (
        "fr",
        "essai clinique;canal",
        "essais cliniques, canaux",
        ["essais cliniques", "canaux"],
    ),
    "fr-elision": ("fr", "aspirine", "de l’aspirine", ["aspirine"]),
    "fr-accent-matters": ("fr", "côte;port", "le côté de la porte", []),
    "fr-capital-without-accent": ("fr", "état", "Etat", ["Etat"]),
    "fr-compound": ("fr", "femme", "sage-femme", []),
    "es-plural": ("es", "válvula", "las válvulas", ["válvulas"]),
    "zh-longest": ("zh", "病毒;冠状病毒", "新型冠状病毒是病毒。", ["冠状病毒", "病毒"]),
    "zh-mixed-script": ("zh", "CT;COVID-19疫苗", "做CT后打COVID-19 疫苗", ["CT", "COVID-19 疫苗"]),
}


@pytest.mark.parametrize(("entries", "sentence", "expected"), ENGLISH.values(), ids=ENGLISH)
def test_english(entries, sentence, expected):
    assert found(glossary(entries), sentence) == expected


@pytest.mark.parametrize("case", OTHER_LANGUAGES.values(), ids=OTHER_LANGUAGES)
def test_other_source_languages(case):
    language, entries, sentence, expected = case
    assert found(glossary(entries, language, "en"), sentence) == expected


FIELDS = {
    "plural": ("biopsy=Biopsie", "biopsies", {"plural": True, "source": "biopsy"}),
    "listed-plural-first": (
        "case=Fall;cases=Fälle",
        "cases",
        {"plural": False, "targets": ("Fälle",)},
    ),
    "verb-is-no-plural": ("rinse=spülen", "rinses", {"plural": False}),
    "rows-in-order": ("tube=Rohr;tube=Tube", "tube", {"targets": ("Rohr", "Tube"), "senses": ()}),
    "equal-sides": ("Luer=Luer", "Luer", {"keep": True}),
    "equal-sides-in-one-of-two-rows": ("app=app;app=Anwendung", "app", {"keep": False}),
    "plural-of-a-kept-term": ("virus=virus", "viruses", {"keep": False, "targets": ("virus",)}),
    "name-before-word": (
        "Clear Flow=Clear Flow;clear flow=freier Fluss",
        "Clear Flow",
        {"keep": True},
    ),
    "word-before-name": ("Word=Word;word=Wort", "a word", {"targets": ("Wort",)}),
    "acronym-before-word": ("aids=Hilfen;AIDS=Aids", "with AIDS", {"targets": ("Aids",)}),
}


@pytest.mark.parametrize(("entries", "sentence", "expected"), FIELDS.values(), ids=FIELDS)
def test_what_a_match_says(entries, sentence, expected):
    [[match]] = glossary(entries).match([sentence])
    assert {name: getattr(match, name) for name in expected} == expected


def test_a_skipped_span_hides_only_what_it_touches():
    terms = glossary("dose;next dose")
    assert found(terms, "next dose {dose}", skip=[[Span(0, 4), Span(10, 16)]]) == ["dose"]


INLINE = {
    "every-occurrence": ("tube", "A tube and tubes.", ["tube", "tubes"]),
    "verb-form": ("report", "the reporting task", ["reporting"]),
    "comparative": ("large", "a larger dose", ["larger"]),
    "other-case": ("ALL", "patients with all", ["all"]),
    "singular-of-a-listed-plural": ("symptoms", "one symptom", ["symptom"]),
    "derived": ("infection", "an infectious disease", ["infectious"]),
    "bound-by-a-hyphen": ("ray", "an X-ray", ["ray"]),
    "in-a-compound": ("virus", "the coronavirus", ["virus"]),
    "loose-only-when-needed": ("nurse", "a nurse in nursing", ["nurse"]),
    "loose-when-listed-twice": ("nurse;nurse", "a nurse in nursing", ["nurse", "nursing"]),
    "not-in-its-opposite": ("symptomatic", "asymptomatic", [""]),
    "absent": ("pin", "spinal pain", [""]),
    "nested-and-met": (
        "valve=Ventil;check valve=Rückschlagventil",
        "a check valve",
        ["check valve"],
    ),
    "nested-and-not-met": ("valve=Ventil;check valve=Klappe", "a check valve", ["", "check valve"]),
}


def inline(entries):
    pairs = [(*entry.split("="), "Zielwort")[:2] for entry in entries.split(";")]
    return [InlineTerm(source, (target,)) for source, target in pairs]


@pytest.mark.parametrize(("entries", "sentence", "expected"), INLINE.values(), ids=INLINE)
def test_inline_terms(entries, sentence, expected):
    assert found(Glossary.empty("en", "de"), sentence, inline=inline(entries)) == expected


def test_inline_terms_override_the_glossary_for_their_text_only():
    terms = glossary("tube=Rohr;pump=Pumpe")
    [matches] = terms.match(["pump tube, tube"], inline=inline("tube=Schlauch;tube=Tube"))
    assert [match.targets for match in matches] == [("Pumpe",), ("Schlauch",), ("Tube",)]
    assert terms.match(["tube"])[0][0].targets == ("Rohr",)


def test_a_pair_that_the_glossary_lacks_is_an_error():
    with pytest.raises(KdmtError, match="no entry from en to fr; its languages are de, en"):
        TermGraph.from_pairs({"pump": "Pumpe"}, "en", "de").glossary("en", "fr")


PIECES = [
    "heart",
    "rate",
    "RATES",
    "ALL",
    "é",
    "病",
    "毒",
    "1",
    " ",
    " ",
    "-",
    "'",
    "\u0301",
    "\ud800",
]
MIXED = glossary("heart;heart rate;rate;ALL;病毒;1;'")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=20).map("".join),
    st.text(max_size=6),
)
def test_matches_are_ordered_and_apart_in_any_text(sentence, listed):
    [matches] = MIXED.match([sentence], inline=[InlineTerm(listed, ("x",))])
    assert all(one.span.end <= other.span.start for one, other in pairwise(matches))
    assert all(0 <= match.span.start <= match.span.end <= len(sentence) for match in matches)


def test_threads_get_what_one_thread_gets():
    graph = TermGraph.load("medical", "technical")
    sentences = [f"{c.label()} beside the discharge" for c in graph]
    alone, together = graph.glossary("en", "de"), graph.glossary("en", "de")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda sentence: together.match([sentence]), sentences))
    assert results == [alone.match([sentence]) for sentence in sentences]


def test_a_small_glossary_loads_no_heavy_library(write):
    script = (
        "import sys; from kdmt.knowledge import TermGraph;"
        "glossary = TermGraph.load(sys.argv[1]).glossary('en', 'de');"
        "assert len(glossary.match(['All valves with ALL'])[0]) == 2; print(*sys.modules)"
    )
    path = write("terms.csv", "en,de\nvalve,Ventil\nvalve,Klappe\nALL,Leukämie\n")
    command = [sys.executable, "-c", script, path]
    subprocess.run(command, check=True)  # the first use of a lexicon indexes it
    loaded = subprocess.check_output(command, text=True).split()
    assert {"networkx", "rdflib", "openpyxl", "torch", "numpy", "simplemma"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("entry", "target", "wanted"),
    [
        pytest.param("side effects=Nebenwirkungen", "de", [("Nebenwirkung",)], id="de"),
        pytest.param("side effects=effets secondaires", "fr", [("effet secondaire",)], id="fr"),
        pytest.param("side effects=副作用", "zh", [("副作用",)], id="no-number"),
        pytest.param(
            "side effects=Nebenwirkungen;side effect=Folge", "de", [("Folge",)], id="both"
        ),
        pytest.param(
            "side effects=unerwünschte Wirkungen", "de", [("unerwünschte Wirkung",)], id="phrase"
        ),
        pytest.param("side effects=Flunkse", "de", [], id="singular-unknown"),
        pytest.param("effects=Effekten", "de", [], id="one-word"),
        pytest.param("Side Effects=Side Effects", "de", [], id="name"),
    ],
)
def test_the_singular_of_a_listed_plural(entry, target, wanted):
    [matches] = glossary(entry, target=target).match(["One Side Effect is rare."])
    assert [match.targets for match in matches] == wanted
