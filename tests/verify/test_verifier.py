"""Each kind of finding, on model-written sentences."""

import numpy as np
import pytest

from kdmt.languages import get_language
from kdmt.text.alignment import Alignment
from kdmt.text.protected import find_protected
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import read_source, verify
from kdmt.verify.pairing import pair_up


def findings(source, translation, language="de", alignment=None):
    read = read_source(
        source, get_language("en"), get_language(language), (), find_protected(source)
    )
    return verify(read, translation, alignment).findings


def rows(table):
    return [
        pytest.param(*cells[1:], id=cells[0])
        for cells in (line.strip().split(" | ") for line in table.strip().split("\n"))
    ]


# A right translation, an edit that spoils it, and the finding that the edit must bring.
FAULTS = """
digit | de | Give 250 mg. | 250 mg geben. | 250 | 25 | number
thousands | de | Give 5,000 units. | 5.000 Einheiten geben. | 5.000 | 5,000 | number
decimal | fr | Give 1,234.5 mg. | Donner 1 234,5 mg. | 234,5 | 2345 | number
bare-decimal | de | Infuse .5 mL. | 0,5 ml infundieren. | 0,5 | 5 | number
invented | de | Take the tablets. | Die Tabletten nehmen. | Die | 2 | number
range | fr | Give 10-20 mg. | Donner 10 à 20 mg. | 10 à 20 | 20-10 | number
ratio | de | Dilute it 1:1000. | 1:1000 verdünnen. | 1:1000 | 1000:1 | number
version | de | Install version 2.10. | Version 2.10 installieren. | 2.10 | 2.1 | number
section | fr | See section 4.2.1. | Voir rubrique 4.2.1. | 4.2.1 | 4.1.2 | number
dialling-code | de | Call 030 now. | Jetzt 030 anrufen. | 030 | 30 | number
phone | fr | Call 800 555 019. | Appelez le 800 555 019. | 555 | 556 | number
time | de | Come at 3:30 p.m. | Kommen Sie um 15.30 Uhr. | 15.30 | 13.30 | number
afternoon | de | Come at 3 pm. | Kommen Sie um 15 Uhr. | 15 | 3 | date
month | fr | It ends on May 5, 2024. | Il finit le 5 mai 2024. | mai | mars | date
word | de | Take two tablets. | Bitte zwei Tabletten einnehmen. | zwei | drei | number
word-one | de | Take one tablet. | Eine Tablette einnehmen. | Eine | Zwei | number
word-times | de | Shake it twice. | Zweimal schütteln. | Zweimal | Dreimal | number
word-to-figure | de | Wait twenty-five days. | 25 Tage lang warten. | 25 | 20 | number
ninety | fr | Count ninety drops. | Compter quatre-vingt-dix gouttes. | -dix |  | number
magnitude | de | Pay $2 billion. | 2 Milliarden Dollar zahlen. | Milliarden | Billionen | unit
money | de | It costs £5m. | Es kostet 5 Millionen Pfund. | Millionen | Milliarden | unit
currency | de | It costs $20. | Es kostet $20. | $ | € | unit
minus | fr | Store at -20 °C. | Conserver à −20 °C. | − |  | sign
minus-word | de | Store at -20 °C. | Bei minus 20 °C lagern. | minus | etwa | sign
relation | de | Stop if p < 0.05. | Stopp, wenn p < 0,05. | < | > | sign
relation-word | de | Use it if < 30 kg. | Unter 30 kg verwenden. | Unter | Untersuchte | sign
tolerance | fr | Keep 7 ± 0.5 mm. | Garder 7 ± 0,5 mm. | ± | ou | sign
comparison | fr | Wait at least 5 days. | Attendre au moins 5 jours. | au moins | moins de | sign
micro | de | Give 5 µmol now. | Jetzt 5 μmol geben. | μmol | mmol | unit
attached | fr | Inject 5mg. | Injecter 5 mg. | mg | g | unit
dropped | de | Mix 5 mg with 10 mg. | 5 mg mit 10 mg mischen. | 10 mg | 10 | unit
shared | fr | Give 5 mg to 10 mg. | Donner de 5 à 10 mg. | mg | ml | unit
per-day | de | Give 2 mg/kg/day. | 2 mg/kg/Tag geben. | Tag | Woche | unit
after-word | fr | Wait three weeks. | Attendre trois semaines. | semaines | jours | unit
frequency | de | Take it daily. | Täglich einnehmen. | Täglich | Wöchentlich | unit
after-placeholder | de | Give {dose} mg now. | Jetzt {dose} mg geben. | mg | g | unit
exponent | de | It is 50 × 10⁹/L. | Es sind 50 × 10⁹/l. | ⁹ | ⁶ | symbol
greek | fr | Measure β-hCG. | Doser la bêta-hCG. | bêta- |  | symbol
identifier | de | Recall lot KX-0077B. | Charge KX-0077B zurückrufen. | 77B | 7B | identifier
acronym | fr | Test for HIV-1. | Dépister le VIH-1. | -1 | -2 | identifier
address | de | Open www.example.org/help. | www.example.org/help öffnen. | help | hilfe | protected
placeholder | fr | Hello {name}. | Bonjour {name}. | {name} | {nom} | protected
order | de | Move %s to %d. | %s nach %d legen. | %s nach %d | %d nach %s | protected
nicht | de | Do not exceed 4 g. | 4 g nicht überschreiten. | nicht | nun | negation
kein | de | There is no risk. | Es besteht kein Risiko. | kein | ein | negation
ne-pas | fr | Do not shake it. | Ne pas le secouer. | Ne pas le | Le | negation
prefix | de | It is not suitable. | Es ist ungeeignet. | un |  | negation
non | fr | Never use non-sterile gel. | Ne pas mettre de gel non stérile. | Ne pas | Bien | negation
number-sign | de | Use needle No. 5. | Nadel Nr. 5 verwenden. | 5 | 6 | number
doubled-word | de | Open the red valve. | Das rote Ventil öffnen. | rote | rote rote | repetition
doubled-label | fr | Dosage | Posologie | Posologie | Posologie, posologie | repetition
grammar | fr | You wash. | Vous vous lavez. | lavez | lavez lavez | repetition
copy | de | Open the lid. | Deckel öffnen. | Deckel öffnen | Open the lid | untranslated
empty | de | 42 | 42 | 42 |  | omission
"""


@pytest.mark.parametrize(("language", "source", "right", "old", "new", "kind"), rows(FAULTS))
def test_fault_is_found_and_right_translation_passes(language, source, right, old, new, kind):
    assert findings(source, right, language) == ()
    assert kind in [f.kind for f in findings(source, right.replace(old, new), language)]


@pytest.mark.parametrize(
    ("language", "source", "translation"),
    rows("""
    decade | fr | It began in the 1990s. | Cela a commencé dans les années 90.
    age | de | She was aged 65. | Sie war 65 Jahre alt.
    at-most | de | Give no more than 4 g. | Geben Sie höchstens 4 g.
    scaled | de | It has 2 million cells. | Es hat 2.000.000 Zellen.
    clock | fr | We open at 10:30. | Nous ouvrons à 10 h 30.
    bare-ne | fr | It cannot be excluded. | Cela ne peut être exclu.
    body-weight | de | Give 1 g/kg body weight. | Geben Sie 1 g/kg KG täglich.
    auxiliary | de | Where it was used, it hurt. | Wo es benutzt wurde, wurde es wund.
    spoon | fr | Take 2 teaspoons. | Prenez 2 cuillerées à thé.
    spelled-unit | de | It runs at 5 kHz. | Es läuft mit 5 Kilohertz.
    myriads | zh | It has 2.5 million cells. | 它有 250 万个细胞。
    compound | de | Open the three-way valve. | Das Dreiwegeventil öffnen.
    """),
)
def test_free_translation_passes(language, source, translation):
    assert findings(source, translation, language) == ()


SOURCE = "If the alarm sounds, stop the infusion immediately, and call the doctor on the ward."
CLAUSES = {
    "de": [
        "Wenn der Alarm ertönt",
        "stoppen Sie sofort die Infusion",
        "und rufen Sie den Arzt der Station",
    ],
    "fr": [
        "Si l'alarme retentit",
        "arrêtez immédiatement la perfusion",
        "et appelez le médecin du service",
    ],
}


@pytest.mark.parametrize("language", ["de", "fr"])
@pytest.mark.parametrize(("dropped", "word"), [(0, "alarm"), (1, "infusion"), (2, "doctor")])
def test_dropped_clause_is_located(language, dropped, word):
    clauses = CLAUSES[language]
    assert findings(SOURCE, ", ".join(clauses) + ".", language) == ()
    rest = ", ".join(clauses[:dropped] + clauses[dropped + 1 :]) + "."
    (finding,) = findings(SOURCE, rest, language)
    assert finding.kind == "omission"
    assert word in finding.source.of(SOURCE)


def diagonal(source, translation):
    """An alignment in which the nth word attends to the nth."""
    ours, theirs = (np.array([w.span() for w in WORD.finditer(t)]) for t in (source, translation))
    return Alignment(ours, theirs, np.eye(len(theirs), len(ours), dtype=np.float32))


def test_words_without_attention_are_an_omission():
    text = "Wenn der Alarm ertönt, stoppen Sie sofort Infusionen."
    (finding,) = findings(SOURCE, text, alignment=diagonal(SOURCE, text))
    assert (finding.kind, finding.source.of(SOURCE)) == ("omission", "call the doctor on the ward")


def test_translation_that_breaks_off_is_an_omission():
    source, text = "Rinse the tube with water.", "Spülen den Infusionsschlauch mit"
    (finding,) = findings(source, text, alignment=diagonal(source, text))
    assert (finding.kind, finding.source.of(source)) == ("omission", "water")


def test_attention_tells_which_negation_is_lost():
    source, text = "Never shake it and do not freeze.", "Oft schütteln es und dann nicht frieren."
    (finding,) = findings(source, text, alignment=diagonal(source, text))
    assert finding.source.of(source) == "Never"


def test_padded_label_is_an_invention():
    text = "Warnung vor dem Gebrauch des Geräts im Freien"
    assert [finding.kind for finding in findings("Warning", text)] == ["invention"]


def test_ambiguous_date_is_a_warning():
    (finding,) = findings("It expires on 03/04/2025.", "Es verfällt am 03/04/2025.")
    assert (finding.kind, finding.severity) == ("date", "warning")


def test_one_loss_among_thousands_of_like_items():
    source, text = "5 mg %s " * 2000, "5 mg %s " * 1999
    kinds = [finding.kind for finding in findings(source, text)]
    assert (kinds.count("number"), kinds.count("protected")) == (1, 1)


def test_pairing_moves_a_rival_that_has_another_option():
    first, second = Span(0, 3), Span(5, 8)
    assert pair_up([Span(0, 1), Span(2, 3)], [[first, second], [first]], None) == [second, first]


@pytest.mark.parametrize(
    ("source", "translation", "kinds"),
    [
        pytest.param("<b>Give 2.5 mg.</b>", "<b>2,5 mg.</b>", ["omission"], id="markup"),
        pytest.param("Inject 5 ml of %s.", "5 ml %s.", ["omission"], id="placeholder"),
        pytest.param("two mg", "2 mg", [], id="number-word"),
        pytest.param("under 12 years", "< 12 Jahre", [], id="sign"),
    ],
)
def test_figures_and_markup_do_not_make_up_for_words(source, translation, kinds):
    assert [finding.kind for finding in findings(source, translation)] == kinds
