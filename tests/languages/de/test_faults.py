import random

import pytest

from kdmt.languages.de.grammar import GermanGrammar
from kdmt.languages.grammar import Lexeme, Slot
from kdmt.text.edits import Rewrite
from kdmt.text.tokens import WORD, spans_of
from tests.conftest import calls

GRAMMAR = GermanGrammar()


def lines(table):
    cells = [line.split(" | ") for line in table.strip().replace("\n  ", " ").splitlines()]
    return [pytest.param(*rest, id=name) for name, *rest in cells]


RIGHT = """
weak-of-two-genders | Kunde | Geben Sie dem Kunden den Beleg.
feminine-of-two-genders | Kunde | Die Kunde kam spät.
homonym | Band | Der Band steht im Regal, und das Band läuft.
two-paradigms | Magnet | Er hält den Magnet und den Magneten.
weak-compound | Funktionsassistent | Klicken Sie auf den Funktionsassistenten.
weak-without-listed-plural | Anästhesist | Sprechen Sie mit Ihrem Anästhesisten.
long-genitive | Zeitraum | Am Ende des Zeitraumes endet es.
old-dative | Maß | Es hilft in hohem Maße.
diminutive-plural | Schulmädchen | Er kam mit drei Schulmädchen.
suffix-erei | Schmelzerei | Die Schmelzerei ruht.
infinitive-as-head | Staatsfernsehen | Das Staatsfernsehen sendet.
measure | Liter | Trinken Sie zwei Liter Wasser.
adverbial | Fehler | Es gab unter anderem Fehler und Lücken.
on-one-hand | Ruf | Es gab zum einen Rufe.
relative-pronoun | Fieber | Kinder, die Fieber haben, ruhen.
conjunction | Motor | Warten Sie, während der Motor läuft.
open-compound | Daten | Öffnen Sie das Daten Menü.
dative-first | Patient | Dem Patienten wird geholfen.
dative-object | Ärztin | Zeigen Sie der Ärztin den Pass.
separated | einnehmen | Nehmen Sie die Tablette ein.
instruction | einnehmen | Die Tablette mit Wasser einnehmen.
command-name | einfügen | Wählen Sie Diagramm einfügen.
list-of-participles | prüfen | Es muss geprüft, geölt und verpackt werden.
interrupted-clause | zeigen | Es ist selten, dass Kinder, die husten, noch Fieber zeigen.
file-extension | aufweisen | Wenn die Datei die Endung .csv aufweist, öffnet sie sich.
future | bluten | Die Wunde wird bluten.
quantity | zeigen | Eine Reihe von Tests zeigen den Nutzen.
object-first | zeigen | Das Ergebnis zeigen die Tabellen.
imperative | sehen | Siehe Abschnitt 4.
preposition-apart | verzichten auf | Verzichten Sie bitte auf Salz.
pronominal-adverb | verzichten auf | Verzichten Sie darauf.
contracted-preposition | führen zu | Das führt zum Ausfall.
genitive-for-von | Wert von | Der Wert der Zelle ist null.
participle-with-preposition | Gespeichert von | Es wurde von Anna gespeichert.
shared-head | Mittagessen | Nehmen Sie es zum Mittag- und Abendessen.
shared-stem | einschalten | Sie können es ein- und ausschalten.
around-ellipsis | einnehmen | Nehmen Sie, falls nötig, eine weitere ein.
amount | ausreichend | Nehmen Sie es mit ausreichend Wasser.
relative-of-the-head | Ventil | Der Hebel am Ventil, der klemmt, wird ersetzt.
polite-object | führen | Führt Sie zum Menü.
future-with-object | prüfen | Der Arzt wird die Dosis prüfen.
adverb-of-a-noun | oral | Bei oral Behandelten ist es selten.
adverb | steril | Die steril verpackte Nadel liegt bei.
"""

WRONG = """
gender | Deckel | Öffnen Sie das Deckel. | Öffnen Sie den Deckel.
weak-ending | Patient | Helfen Sie dem Patient. | Helfen Sie dem Patienten.
weak-ending-too-many | Tabellenname | Jeder andere Tabellennamen ist falsch.
  | Jeder andere Tabellenname ist falsch.
genitive | Gerät | Der Deckel des Gerät fehlt. | Der Deckel des Geräts fehlt.
dative-plural | Feld | Tippen Sie mit zwei Felder. | Tippen Sie mit zwei Feldern.
number | Tablette | Nehmen Sie zwei Tablette. | Nehmen Sie zwei Tabletten.
subject | Tablette | Der Tablette wird geteilt. | Die Tablette wird geteilt.
object | Flasche | Öffnen Sie der Flasche. | Öffnen Sie die Flasche.
nominative-object | Akku | Laden Sie der Akku. | Laden Sie den Akku.
ending | steril | Nehmen Sie eine steriler Nadel. | Nehmen Sie eine sterile Nadel.
no-ending | steril | Nehmen Sie eine steril Nadel. | Nehmen Sie eine sterile Nadel.
unseparated | einnehmen | Einnehmen Sie die Tablette. | Nehmen Sie die Tablette ein.
zu-outside | einnehmen | Es ist mit Wasser zu einnehmen. | Es ist mit Wasser einzunehmen.
second-verb | einnehmen | Dann nehmen Sie Metformin einnehmen auf. | Dann nehmen Sie Metformin ein.
weak-participle | betätigen | Es wurde gebetätigt. | Es wurde betätigt.
infinitive-in-passive | prüfen | Es muss prüfen werden. | Es muss geprüft werden.
infinitive-in-perfect | prüfen | Er hat das Gerät prüfen. | Er hat das Gerät geprüft.
participle-after-modal | führen | Ruhen Sie, da es zu Fieber geführt kann.
  | Ruhen Sie, da es zu Fieber führen kann.
auxiliary | auftreten | Ein Fehler hat aufgetreten. | Ein Fehler ist aufgetreten.
bare-infinitive | bestehen aus | Das Paket bestehen aus Teilen. | Das Paket besteht aus Teilen.
singular-verb | wirken | Ruhen Sie, wenn die Tabletten wirkt.
  | Ruhen Sie, wenn die Tabletten wirken.
no-sich | sich einloggen | Loggen Sie jetzt ein. | Loggen Sie sich jetzt ein.
dative-verb | folgen | Folgen Sie die Regeln. | Folgen Sie den Regeln.
regularised | messen | Der Sensor messt den Druck. | Der Sensor misst den Druck.
separated-in-subordinate | einnehmen | Ruhen Sie, wenn Sie es nehmen ein.
  | Ruhen Sie, wenn Sie es einnehmen.
passive-or-no-object | prüfen | Das Gerät wird jährlich prüfen. | Das Gerät wird jährlich geprüft.
finite-in-passive | prüfen | Das Gerät wird jährlich prüft. | Das Gerät wird jährlich geprüft.
zu-after-modal | prüfen | Sie müssen es zu prüfen. | Sie müssen es prüfen.
zu-is-lacking | prüfen | Vergessen Sie nicht, den Druck prüfen.
  | Vergessen Sie nicht, den Druck zu prüfen.
singular-request | prüfen | Prüft Sie den Druck. | Prüfen Sie den Druck.
infinitive-too-early | prüfen | Sie können prüfen den Druck. | Sie können den Druck prüfen.
pronoun-subject | prüfen | Er prüfen das Gerät. | Er prüft das Gerät.
no-sich-after-modal | sich anmelden | Nun müssen Sie anmelden. | Nun müssen Sie sich anmelden.
verb-of-the-noun | Ventil | Die Ventile ist undicht. | Die Ventile sind undicht.
relative | Ventil | Das Ventil, der klemmt, ist alt. | Das Ventil, das klemmt, ist alt.
no-ending-after-preposition | hoch | Bei hoch Fieber ruhen. | Bei hohem Fieber ruhen.
no-ending-after-numeral | neu | Öffnen Sie zwei neu Dateien. | Öffnen Sie zwei neue Dateien.
declined-predicate | steril | Die Nadel ist sterile. | Die Nadel ist steril.
ending-of-an-object | steril | Verwenden Sie sterilen Nadeln. | Verwenden Sie sterile Nadeln.
stray-genitive | Fenster | Dann öffnet sich der Fenster. | Dann öffnet sich das Fenster.
zu-inside-after-modal | anwenden | Sie dürfen es nicht anzuwenden. | Sie dürfen es nicht anwenden.
action | einnehmen | Bei der Einnehmen ruhen. | Beim Einnehmen ruhen.
"""

BEYOND_CORRECTION = """
sich-first | sich wenden an | Sich wenden an Ihren Arzt.
dangling-preposition | verzichten auf | Sie sollten Salz verzichten auf.
infinitive-after-begin | einnehmen | Beginnen Sie Metformin einnehmen.
"""

ABSENT = """
particle-makes-another-word | Teil | Das ist ein Vorteil.
only-looks-like-a-head | Ende | Die Legende fehlt.
other-particle | einnehmen | Nehmen Sie den Deckel ab.
no-preposition | bestehen aus | Die Gefahr besteht.
undeclined-with-hyphen | ungewohnt | Melden Sie alle ungewohnt-Symptome.
"""


def faults(lexeme, text):
    return [GRAMMAR.fault(lexeme, text, found) for found in GRAMMAR.find(lexeme, text)]


def corrected(term, text):
    [found] = GRAMMAR.find(Lexeme(term), text)
    assert GRAMMAR.fault(Lexeme(term), text, found)
    return [Rewrite(text, way).text for way in GRAMMAR.corrections(Lexeme(term), text, found)]


@pytest.mark.parametrize(("term", "text"), lines(RIGHT))
def test_right_form_is_found_and_accepted(term, text):
    assert set(faults(Lexeme(term), text)) == {None}


@pytest.mark.parametrize(("term", "text", "right"), lines(WRONG))
def test_wrong_form_is_flagged_and_corrected(term, text, right):
    assert corrected(term, text)[0] == right
    assert faults(Lexeme(term), right) == [None]


@pytest.mark.parametrize(("term", "text"), lines(BEYOND_CORRECTION))
def test_wrong_form_is_only_flagged(term, text):
    assert corrected(term, text) == []


@pytest.mark.parametrize(("term", "text"), lines(ABSENT))
def test_other_word_is_not_found(term, text):
    assert faults(Lexeme(term), text) == []


def test_wrong_gender_leaves_the_case_open():
    assert "In der Leiste steht der Name." in corrected("Leiste", "In das Leiste steht der Name.")


def test_given_gender_overrules_the_lexicon():
    assert faults(Lexeme("Filter", gender="neuter"), "Öffnen Sie den Filter.") == [
        "“den Filter” does not agree: “Filter” is neuter"
    ]


def test_no_text_raises():
    rows = [case.values for table in (RIGHT, WRONG, ABSENT) for case in lines(table)]
    words = [word for row in rows for word in row[1].split()] + list('(),"-:/…„ß1') + ["Öl-", "İ"]
    odd = ["", " ", "auf", "sich", "zu auf", "A und", "(", "der", "sich an", "X-", "ß", "1 2"]
    rng = random.Random(7)
    for _ in range(1500):
        term, text = rng.choice(rows)[:2]
        mixed = text.split()
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(mixed) + 1)
            mixed[at : at + rng.randrange(3)] = rng.sample(words, rng.randrange(3))
        text = " ".join(mixed)
        term = rng.choice([term, term, rng.choice(rows)[0], rng.choice(odd)])
        lexeme = Lexeme(term, rng.choice([None, None, "noun", "verb", "adjective", "adverb"]))
        GRAMMAR.phrase(lexeme), GRAMMAR.stem(lexeme), GRAMMAR.plural(lexeme), GRAMMAR.singular(term)
        ways = []
        for found in GRAMMAR.find(lexeme, text):
            if GRAMMAR.fault(lexeme, text, found):
                ways += GRAMMAR.corrections(lexeme, text, found)
        for word in spans_of(WORD, text):
            slot = Slot(text, (word,), word.overlaps, rng.random() < 0.3)
            ways += GRAMMAR.substitutions(lexeme, slot)
        for edits in ways:
            assert all(0 <= edit.span.start <= edit.span.end <= len(text) for edit in edits)
            assert Rewrite(text, edits).edits == edits, (term, text)


@pytest.mark.parametrize("term", ["Tablette", "einnehmen", "steril"])
@pytest.mark.parametrize("stop", [". ", " und "], ids=["sentences", "no-stops"])
def test_work_is_linear(term, stop):
    def work(count):
        text = stop.join(["Nehmen Sie die sterile Tablette nach der Einnahme ein"] * count)
        return calls(faults, Lexeme(term), text)

    work(1)
    assert work(400) < 6 * work(100)
