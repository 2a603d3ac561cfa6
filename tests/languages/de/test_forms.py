import pytest

from kdmt.languages.de.grammar import GermanGrammar
from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.terms import nominals
from kdmt.languages.grammar import Lexeme

GRAMMAR = GermanGrammar()


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        pytest.param("Tablette", "Tabletten", id="regular"),
        pytest.param("Hautausschlag", "Hautausschläge", id="compound"),
        pytest.param("Dosis", "Dosen", id="loan"),
        pytest.param("Zytostatikum", "Zytostatika", id="suffix"),
        pytest.param("unerwünschtes Ereignis", "unerwünschte Ereignisse", id="adjective"),
        pytest.param("Lösung zum Einnehmen", "Lösungen zum Einnehmen", id="attribute"),
        pytest.param("Risiko für", "Risiken für", id="preposition"),
    ],
)
def test_number(singular, plural):
    assert GRAMMAR.plural(Lexeme(singular)) == plural
    assert GRAMMAR.singular(plural) == singular


@pytest.mark.parametrize(
    "term", ["Datum und Zeit", "einnehmen", "Speichern", "Gespeichert von", "XQ-7"]
)
def test_no_plural(term):
    assert GRAMMAR.plural(Lexeme(term)) == term


@pytest.mark.parametrize(
    ("noun", "front"),
    [
        pytest.param("Sicherheit", "Sicherheits", id="suffix"),
        pytest.param("Betrieb", "Betriebs", id="majority"),
        pytest.param("Spalte", "Spalten", id="not-another-noun"),
        pytest.param("Dosis", "Dosis", id="not-a-foreign-plural"),
        pytest.param("Maus", "Maus", id="no-umlaut"),
        pytest.param("Textfarbe", "Textfarb", id="listed-head"),
        pytest.param("Löten", "Löt", id="infinitive"),
        pytest.param("Verhalten", "Verhaltens", id="no-infinitive"),
    ],
)
def test_front_of_a_compound(noun, front):
    assert nominals.parse(Lexeme(noun)).as_front() == front


@pytest.mark.parametrize(
    ("infinitive", "forms"),
    [
        pytest.param("prüfen", "prüft, geprüft, zu prüfen", id="weak"),
        pytest.param("öffnen", "öffnet, geöffnet, zu öffnen", id="with-e"),
        pytest.param("einnehmen", "einnimmt, eingenommen, einzunehmen", id="separable"),
        pytest.param("überwachen", "überwacht, überwacht, zu überwachen", id="inseparable"),
        pytest.param("titrieren", "titriert, titriert, zu titrieren", id="ieren"),
        pytest.param("neu starten", "neu startet, neu gestartet, neu zu starten", id="phrase"),
    ],
)
def test_conjugation(infinitive, forms):
    wanted = (Form.THIRD, Form.PARTICIPLE, Form.ZU_INFINITIVE)
    assert ", ".join(map(verbs.verb(infinitive).joined, wanted)) == forms


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        pytest.param("Tablette", {"noun"}, id="noun"),
        pytest.param("sich anmelden", {"verb"}, id="reflexive"),
        pytest.param("auf etwas verzichten", {"verb"}, id="placeholder"),
        pytest.param("verzichten auf", {"verb"}, id="preposition"),
        pytest.param("steril", {"adjective", "adverb"}, id="adjective"),
        pytest.param("Drücken Sie hier", set(), id="clause"),
    ],
)
def test_parts_of_speech(term, expected):
    assert GRAMMAR.parts_of_speech(term) == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        pytest.param("ihn", "es", True, id="pronoun"),
        pytest.param("seinen", "ihren", True, id="possessive"),
        pytest.param("Jeder", "Jede", True, id="determiner"),
        pytest.param("nimmt", "genommen", True, id="verb"),
        pytest.param("keine", "eine", False, id="negation"),
    ],
)
def test_forms_share_a_lemma(one, other, same):
    assert bool(GRAMMAR.lemmas(one) & GRAMMAR.lemmas(other)) is same
