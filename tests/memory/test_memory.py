import json

import pytest

from kdmt import KdmtError, TermGraph, Text, Translator
from kdmt.languages import get_language
from kdmt.memory import Match, Memory, adapt, index
from kdmt.report import write_report
from kdmt.text.spans import Span
from kdmt.translator import Passage, Settings

PAIRS = [
    (
        "Take 2.5 mg of Xarelto twice a day with food.",
        "Nehmen Sie zweimal täglich 2,5 mg Xarelto zu den Mahlzeiten ein.",
    ),
    (
        "Inject the solution into the left thigh before breakfast on Monday.",
        "Spritzen Sie die Lösung am Montag vor dem Frühstück in den linken Oberschenkel.",
    ),
    (
        "This product is made in Germany by Bayer and must be kept cold.",
        "Dieses Präparat wird von Bayer in Deutschland hergestellt und ist kühl zu lagern.",
    ),
    (
        "Do not open the valve while the pump is running.",
        "Das Ventil bei laufender Pumpe nicht öffnen.",
    ),
    ("2. How to use it", "2) Anwendung"),
    ("Shake well. Use it at once.", "Gut schütteln und sofort verwenden."),
    (
        "Wash the filter. Then dry it with a cloth.",
        "Filter waschen. Danach mit einem Tuch trocknen.",
    ),
]


def memory_of(pairs):
    return Memory.from_pairs(pairs, source="en", target="de")


@pytest.fixture(scope="module")
def remembering():
    return Translator.load("google-t5/t5-small", target="de", memory=memory_of(PAIRS))


@pytest.mark.parametrize(
    ("text", "score"),
    [
        pytest.param("Close  the\u00a0valve.", 1.0, id="spacing"),
        pytest.param("close the valve.", 0.99, id="letter-case-is-not-exact"),
        pytest.param("Close the door.", 5 / 7, id="a-word-weighs-two-marks"),
        pytest.param("Wash your hands", None, id="unlike"),
        pytest.param("?!", None, id="no-words"),
    ],
)
def test_scores(text, score):
    match = memory_of([("Close the valve.", "Ventil schließen.")]).find(text)
    assert (match and match.score) == pytest.approx(score)


def test_an_entity_outweighs_another_word():
    memory = memory_of(
        [("Always store the aspirin here", "a"), ("Never keep the insulin here", "b")]
    )
    text = "Always keep the aspirin here"
    assert memory.find(text, [Span(16, 23)]).target == "a"
    assert memory.find(text, [Span(7, 11)]).target == "b"


def test_the_last_of_equal_sources_wins_and_a_pair_can_be_passed_over():
    memory = memory_of(
        [("Open the door.", "x"), ("Open the lid.", "old"), ("Open the lid.", "new")]
    )
    assert memory.find("Open the lid.") == Match("Open the lid.", "new", 1.0)
    assert memory.nearest("Open the lid.", itself=False).target == "x"


def test_a_pair_that_is_passed_over_takes_its_sentences_along():
    assert memory_of(PAIRS).nearest(PAIRS[-1][0], itself=False) is None


def test_a_sentence_of_a_paragraph_guides_but_is_not_approved():
    match = memory_of(PAIRS).find("Then dry it with a cloth.")
    assert (match.target, match.exact) == ("Danach mit einem Tuch trocknen.", False)


@pytest.mark.parametrize(
    ("old", "target", "new", "shown"),
    [
        pytest.param(
            "Give 2.5 mg.", "2,5 mg geben.", "Give 1,000.5 mg.", "1.000,5 mg geben.", id="number"
        ),
        pytest.param(
            "Give 5 mg for 7 days.",
            "7 Tage lang 5 mg.",
            "Give 7 mg for 5 days.",
            "5 Tage lang 7 mg.",
            id="swap",
        ),
        pytest.param(
            "See section 4.4.",
            "Siehe Abschnitt 4.4.",
            "See section 4.8.",
            "Siehe Abschnitt 4.8.",
            id="section",
        ),
        pytest.param(
            "Use Xarelto now.",
            "Xarelto anwenden.",
            "Use Eliquis now.",
            "Eliquis anwenden.",
            id="name",
        ),
        pytest.param(
            "Use Xarelto now.",
            "Nun Xarelto anwenden.",
            "Use it now.",
            "Nun anwenden.",
            id="name-gone",
        ),
        pytest.param(
            "Raise the warfarin dose.",
            "Die Warfarindosis erhöhen.",
            "Raise the dose.",
            "Die erhöhen.",
            id="compound",
        ),
    ],
)
def test_old_numbers_and_names_leave_a_match(old, target, new, shown):
    assert adapt(Match(old, target, 0.8), new, *map(get_language, ("en", "de"))).shown == shown


@pytest.mark.parametrize(
    ("old", "target", "new"),
    [
        pytest.param(
            "Give children 5 mg, adults 5 mg.",
            "Erwachsene 5 mg, Kinder 5 mg.",
            "Give children 5 mg, adults 50 mg.",
            id="twin-numbers",
        ),
        pytest.param(
            "Take two tablets a day.",
            "Zwei Tabletten am Tag.",
            "Take half a tablet a day.",
            id="number-word",
        ),
        pytest.param(
            "Take 2 tablets a day.",
            "Zwei Tabletten am Tag.",
            "Take 3 tablets a day.",
            id="word-in-the-target",
        ),
        pytest.param(
            "Children get 5 mg, adults 50 mg.",
            "Kinder 5 mg, Erwachsene 50 mg.",
            "Adults get 5 mg, children 50 mg.",
            id="words-change-places",
        ),
    ],
)
def test_a_match_that_could_misplace_an_amount_is_not_followed(old, target, new):
    assert adapt(Match(old, target, 0.8), new, *map(get_language, ("en", "de"))) is None


def test_a_tmx_unit_is_found_with_its_lone_codes(tmp_path):
    unit = '<tuv xml:lang="{}"><seg>{} <ph>{{0}}</ph>{}</seg></tuv>'
    both = unit.format("en", "Press", " now.") + unit.format("de", "Nun", " drücken.")
    (path := tmp_path / "m.tmx").write_text(f"<tmx><body><tu>{both}</tu></body></tmx>", "utf-8")
    memory = Memory.load(path, source="en", target="de")
    for code in ("\ufffc", "{0}"):
        assert memory.exact(f"Press {code} now.").target == f"Nun {code} drücken."


def test_a_large_memory_is_indexed_once_and_again_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_CACHED_FROM_BYTES", 0)
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "memory.tsv"
    for target in ("eins", "zwei"):
        path.write_text(f"en\tde\nOne\t{target}\n")
        assert Memory.load(path, source="en", target="de").find("One").target == target
    [folder] = (tmp_path / "cache" / "memories").glob("*/*")
    assert folder.parent.stat().st_mode & 0o077 == 0
    monkeypatch.setattr(index, "build_index", None)
    assert Memory.load(path, source="en", target="de").find("One").target == "zwei"
    with pytest.raises(KdmtError, match=r"absent\.tmx: cannot read"):
        Memory.load(tmp_path / "absent.tmx", source="en", target="de")


def test_an_exact_match_is_reused_and_still_checked(remembering):
    terms = TermGraph.from_pairs([("pump", "Fördereinheit")], source="en", target="de")
    result = remembering.using(glossary=terms.glossary("en", "de")).translate(PAIRS[3][0])
    assert result.text == PAIRS[3][1]
    assert [finding.kind for finding in result.findings] == ["term-missing"]


@pytest.mark.parametrize(
    ("source", "approved", "expected", "kinds"),
    [
        pytest.param(
            "Give 5 mg now.", "Nun 50 mg geben.", "Nun 5 mg geben.", ["memory"], id="figure"
        ),
        pytest.param("Give 5 mg now.", "Nun 5 g geben.", "Nun 5 mg geben.", ["memory"], id="unit"),
        pytest.param(
            "Give 2.5 mg for 7 days.",
            "7 Tage lang 25 mg geben.",
            "7 Tage lang 2,5 mg geben.",
            ["memory"],
            id="separator-lost",
        ),
        pytest.param(
            "Give 5 mg of the blood thinner.",
            "Geben Sie 50 mg des Blutverdünners.",
            "Geben Sie 5 mg des Gerinnungshemmers.",
            ["memory", "memory"],
            id="and-a-forbidden-term",
        ),
        pytest.param(
            "Cut off 5 cm.", "5 mm abschneiden.", "5 cm abschneiden.", ["memory"], id="mm"
        ),
        pytest.param(
            "Go to step 4.",
            "Weiter mit Schritt 6.",
            "Weiter mit Schritt 4.",
            ["memory"],
            id="no-unit",
        ),
        pytest.param("Use 3 mlsolution.", "3 ml Lösung nehmen.", None, ["unit"], id="source-typo"),
        pytest.param("Cut off 5 in.", "12,7 cm abschneiden.", None, [], id="converted"),
        pytest.param("Take it b.i.d.", "Die Einnahme erfolgt b.i.d.", None, [], id="shorthand"),
        pytest.param(
            "Use 100 IU now.", "Nun Mix 15 100 I.E. nehmen.", None, ["number"], id="run-on"
        ),
        pytest.param("Call us on 4455.", "Rufen Sie uns an.", None, ["number"], id="only-lost"),
    ],
)
def test_an_exact_match_is_repaired(remembering, tmp_path, source, approved, expected, kinds):
    path = tmp_path / "terms.csv"
    path.write_text("en,de,de:forbidden\nblood thinner,Gerinnungshemmer,Blutverdünner\n", "utf-8")
    terms = TermGraph.load(path, source="en", target="de").glossary("en", "de")
    other = Translator(remembering.model, terms, memory=memory_of([(source, approved)]))
    result = other.translate(source)
    assert result.text == (expected or approved)
    assert [finding.kind for finding in result.findings] == kinds


def test_an_exact_match_that_no_edit_mends_is_translated_anew(remembering):
    memory = memory_of([("Take two tablets.", "Drei Tabletten nehmen.")])
    result = Translator(remembering.model, remembering.glossary, memory=memory).translate(
        "Take two tablets."
    )
    assert "zwei Tabletten" in result.text
    assert [finding.message for finding in result.findings] == [
        "the memory's translation was replaced by the model's: it had “Drei” for “two”"
    ]


@pytest.mark.parametrize(
    ("old", "target", "new", "stale"),
    [
        pytest.param("intravenously", "intravenös", "intrathecally", "intravenös", id="look-alike"),
        pytest.param("slowly", "langsam", "rapidly", "langsam", id="opposite"),
    ],
)
def test_a_changed_word_loses_its_translation(remembering, old, target, new, stale):
    memory = memory_of([(f"It must be injected {old}.", f"Es ist {target} zu spritzen.")])
    other = Translator(remembering.model, remembering.glossary, Settings(knowledge=False), memory)
    assert stale not in other.translate(f"It must be injected {new}.").text


def test_the_old_word_is_reported_where_the_model_writes_it_by_itself(remembering):
    memory = memory_of([("Ask your doctor about it.", "Fragen Sie Ihren Arzt danach.")])
    other = Translator(remembering.model, remembering.glossary, Settings(knowledge=False), memory)
    result = other.translate("Ask your physician about it.")
    [finding] = result.findings
    assert (finding.kind, finding.target.of(result.text)) == ("memory", "Arzt")


def test_a_word_that_the_memory_always_translates_alike_is_kept(remembering):
    pairs = [
        ("Vomiting is common in the first week.", "Emesis ist in der ersten Woche häufig."),
        ("A high dose may cause vomiting.", "Eine hohe Dosis kann Emesis auslösen."),
    ]
    other = Translator(remembering.model, remembering.glossary, memory=memory_of(pairs))
    assert "Emesis" in other.translate("Tell us about any nausea or vomiting at night.").text


def test_segments_of_two_sentences_or_with_a_list_number_are_reused(remembering):
    result = remembering.translate(Text(f"{PAIRS[3][0]} {PAIRS[5][0]}\n {PAIRS[4][0]}", align=True))
    assert result.text == f"{PAIRS[3][1]} {PAIRS[5][1]}\n {PAIRS[4][1]}"
    assert all(segment.links and segment.match.exact for segment in result.segments)


@pytest.mark.parametrize(
    ("text", "wanted", "stale"),
    [
        (
            "Take 7.5 mg of Eliquis twice a day with food.",
            "7,5 mg Eliquis zu den Mahlzeiten",
            "Xarelto",
        ),
        ("Take 2.5 mg of Xarelto once a day with food.", "einmal", "zweimal"),
        (
            "Inject the solution into the right thigh before breakfast on Monday.",
            "rechten Oberschenkel",
            "linken",
        ),
        (
            "This product is made in Spain by Roche and must be kept cold.",
            "Präparat wird von Roche in Spanien",
            "Deutsch",
        ),
        ("Open the valve while the pump is running.", "bei laufender Pumpe", "nicht"),
    ],
)
def test_a_near_match_lends_its_wording_and_not_its_facts(remembering, text, wanted, stale):
    result = remembering.translate(text)
    assert wanted in result.text
    assert stale not in result.text
    assert not result.findings


def test_a_name_is_not_spelled_worse_for_following_a_match(remembering):
    pair = (
        "Do not stop taking prednisolone suddenly.",
        "Prednisolon darf nicht abrupt abgesetzt werden.",
    )
    other = Translator(remembering.model, remembering.glossary, memory=memory_of([pair]))
    assert "prednison" in other.translate("Do not stop taking prednisone suddenly.").text.lower()


def test_a_term_is_enforced_over_a_near_match(remembering):
    terms = TermGraph.from_pairs([("product", "Erzeugnis")], source="en", target="de")
    text = "This product is made in Germany by Roche and must be kept cold."
    result = remembering.using(glossary=terms.glossary("en", "de")).translate(text)
    assert "Erzeugnis" in result.text
    assert "kühl zu lagern" in result.text


def test_the_report_holds_the_match(remembering, tmp_path):
    result = remembering.translate("Do not open the lid while the pump is running.")
    write_report(tmp_path / "r.json", [Passage("a.txt", "line 1", result)], "en", "de", "t5")
    [segment] = json.loads((tmp_path / "r.json").read_text())["segments"]
    score = pytest.approx(19 / 21)
    assert segment["match"] == {"source": PAIRS[3][0], "target": PAIRS[3][1], "score": score}
