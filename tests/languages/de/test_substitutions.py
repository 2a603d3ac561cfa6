"""In each draft, brackets mark the words that render the source term.

A star after them says that the source has the term in the plural.
"""

import re

import pytest

from kdmt.languages.de.grammar import GermanGrammar
from kdmt.languages.grammar import Lexeme, Slot
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span

GRAMMAR = GermanGrammar()


def substituted(term, draft, weak=""):
    """The word `weak` has half of its attention on the term."""
    bare = draft.replace("*", "")
    text = re.sub(r"[\[\]]", "", bare)
    marks = enumerate(re.finditer(r"\[(.*?)\]", bare))
    own = [Span(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in marks]

    def share(span):
        return 1.0 if any(map(span.overlaps, own)) else 0.5 * (span.of(text) == weak)

    words = tuple(whole_words(text, span) for span in own)
    ways = GRAMMAR.substitutions(Lexeme(term), Slot(text, words, share, "*" in draft))
    return [Rewrite(text, edits).text for edits in ways]


def cases(text):
    """Paragraphs of a name, a term, a draft and the likeliest result, if there is one."""
    for paragraph in text.strip().split("\n\n"):
        name, term, draft, *best = map(str.strip, paragraph.split("|"))
        yield pytest.param(term, draft, best, id=name)


NOUNS = """
article | Behälter | Schütteln Sie die [Flasche]. | Schütteln Sie den Behälter.

like a comparative | Blutverdünner | Nehmen Sie ein [Mittel]. | Nehmen Sie einen Blutverdünner.

made-up plural | Ampulle | 5 [Viale]* mit Lösung | 5 Ampullen mit Lösung

like an adjective | Opioid | Nehmen Sie die [Droge]. | Nehmen Sie das Opioid.

draft of the wrong gender | Hemmer | Wenn Sie ein [Blutdämpfer] nehmen, fragen Sie.
  | Wenn Sie einen Hemmer nehmen, fragen Sie.

measure | Flasche | Das 10 mg/ml-[Fass] ist leer. | Die 10 mg/ml-Flasche ist leer.

subject | Behälter | Die [Flasche] ist leer. | Der Behälter ist leer.

instruction | Balsam | Die [Creme] dünn auftragen. | Den Balsam dünn auftragen.

adjectives | Lappen | Mit einem weichen, feuchten [Tuch] reinigen.
| Mit einem weichen, feuchten Lappen reinigen.

contraction-undone | Kammer | Der Druck im [Tank] steigt. | Der Druck in der Kammer steigt.

contraction-made | Speicher | Er liegt in der [Ablage]. | Er liegt im Speicher.

weak-genitive | Praktikant | Der Name des [Schülers] fehlt. | Der Name des Praktikanten fehlt.

two-genders | Kunde | Danken Sie dem [Käufer]. | Danken Sie dem Kunden.

dative-plural | Feld | In den [Zellen]* steht Text. | In den Feldern steht Text.

adjectival | Volljähriger | [Erwachsene]* nehmen eine Kapsel. | Volljährige nehmen eine Kapsel.

listed-plural | Fachkräfte | Nur geschultes [Personal] darf hinein.
| Nur geschulte Fachkräfte dürfen hinein.

phrase | arterielle Hypertonie | Patienten mit [hohem] [Blutdruck] ruhen.
| Patienten mit arterieller Hypertonie ruhen.

listed-capital | Linke Seite | Er steht auf dem [Blatt]. | Er steht auf der linken Seite.

name | Europäische Union | Es gilt im [Staatenbund]. | Es gilt in der Europäischen Union.

extended-attribute | Betrag | Nehmen Sie die vom Arzt genannte [Menge].
| Nehmen Sie den vom Arzt genannten Betrag.

conjunction | Maschine | Warten Sie, während der [Motor] läuft.
| Warten Sie, während die Maschine läuft.

purpose | Pflegerin | Rufen Sie an, um dem [Arzt] zu helfen.
| Rufen Sie an, um der Pflegerin zu helfen.

product-name | Stift | Die Humalog [Patrone] ist leer. | Der Humalog Stift ist leer.

relative | Konzentrat | Die [Lösung], die Salz enthält, ist klar.
| Das Konzentrat, das Salz enthält, ist klar.

relative-after-name | Maske | Öffnet den [Dialog] SQL, in dem Sie tippen können.
| Öffnet die Maske SQL, in der Sie tippen können.

relative-of-another | Aufruf | Er sendet eine [Anfrage] an den Server, der sie beantwortet.
| Er sendet einen Aufruf an den Server, der ihn beantwortet.

pronoun | Deckel | Lösen Sie die [Kappe] und legen Sie sie ab.
| Lösen Sie den Deckel und legen Sie ihn ab.

demonstrative | Pfad | Tippen Sie die [Adresse] und bestätigen Sie diese.
| Tippen Sie den Pfad und bestätigen Sie diesen.

possessive | Verdichter | Die [Pumpe] und ihr Motor sind neu.
| Der Verdichter und sein Motor sind neu.

partitive | Dragee | Eine der [Tabletten]* ist blau. | Eines der Dragees ist blau.

ellipsis | Kette | Ersetzen Sie den [Riemen] durch einen neuen.
| Ersetzen Sie die Kette durch eine neue.

ellipsis-before | Blatt | Die erste und die letzte [Seite] fehlen.
| Das erste und das letzte Blatt fehlen.

ellipsis-with-phrase | Hub | Nehmen Sie die erste [Dosis] jetzt und die zweite am Abend.
| Nehmen Sie den ersten Hub jetzt und den zweiten am Abend.

head | Schachtel | Er liegt im Original[karton]. | Er liegt in der Originalschachtel.

chance-split | Konzentration | Der Kalium[gehalt] steigt. | Die Kaliumkonzentration steigt.

usual-gender | Gestell | Heben Sie den [Rahmen] an. | Heben Sie das Gestell an.

the-one | Deckel | Sie liegt auf der einen [Seite]. | Sie liegt auf dem einen Deckel.

shared-head | Potenzial | Die Eingangs- und Ausgangs[spannung] wird gemessen.
| Das Eingangs- und Ausgangspotenzial wird gemessen.

front | Kette | Die [Riemen]spannung stimmt. | Die Kettenspannung stimmt.

linking-s | Betrieb | Die [Service]-Anleitung fehlt. | Die Betriebsanleitung fehlt.

hyphen-of-a-loan | Tabellendokument | Die [Spreadsheet]-Werte fehlen.
| Die Tabellendokumentwerte fehlen.

quoted-front | Briefumschlag | Das ist die spezielle "[Umschlag]"-Seitenformatierung.
| Das ist die spezielle "Briefumschlag"-Seitenformatierung.

two-nouns | Spaltenanzahl | Nennen Sie die [Anzahl] der [Spalten]. | Nennen Sie die Spaltenanzahl.

attribute-would-go | Spaltenanzahl | Nennen Sie die [Anzahl] der eingefügten [Spalten].

shared-head-would-go | Pegel | Prüfen Sie den Öl- und [Wasserstand].

second-head | Ölfüllmenge | Prüfen Sie den [Öl]- und Wasserstand.

coordination | Datum und Zeit | Das [Datum] und die [Uhrzeit] fehlen.

optional-ending | Gerät | Wählen Sie die [Ebene](n) aus.

preposition | Risiko für | Die [Gefahr] für Kinder ist klein. | Das Risiko für Kinder ist klein.

other-preposition | Risiko für | Die [Gefahr] eines Sturzes ist klein.

preposition-of-the-noun | Umgebung | An einem trockenen [Ort] lagern.
| In einer trockenen Umgebung lagern.

weekday | Nacht | Nehmen Sie es am Donnerstag[abend]. | Nehmen Sie es in der Donnerstagnacht.

preposition-of-the-verb | Umgebung | Denken Sie an den [Ort]. | Denken Sie an die Umgebung.

after-abbreviation | Ton | Das RGB-[Farb]system gilt. | Das RGB-Tonsystem gilt.

ellipsis-before-particle | Patrone | Lösen Sie den [Filter] und setzen Sie einen neuen ein.
| Lösen Sie die Patrone und setzen Sie eine neue ein.

draft-of-wrong-gender | Buchse | Prüfen Sie, ob der [Lager] sitzt.
| Prüfen Sie, ob die Buchse sitzt.

path | Rad | Es läuft über drei [Walzen]*. | Es läuft über drei Räder.

part-of-a-name | Proband | Lesen Sie diese [Patient] Alert Card.

doublet | Mediziner | Fragen Sie Ihren Arzt oder Ihre [Ärztin]. | Fragen Sie Ihren Mediziner.

three-parts | Korrektur | Die Fehler[behandlungs]routine läuft. | Die Fehlerkorrekturroutine läuft.

second-head-after-link | Mittagsmahlzeit | Nehmen Sie es zum [Mittag]- und Abendessen.

possessive-of-a-person | Kiste | Wer den [Koffer] öffnet, findet seine Pläne.
| Wer die Kiste öffnet, findet seine Pläne.

relative-is-no-article | Saft | Kinder, die [Medizin] nehmen, ruhen.
| Kinder, die Saft nehmen, ruhen.

list-after-modal | Kolben | Sie müssen die Kappe, die [Nadel] und den Pen entsorgen.
| Sie müssen die Kappe, den Kolben und den Pen entsorgen.

pronoun-after-preposition | Feld | Um den [Ordner] zu öffnen, klicken Sie auf ihn.
| Um das Feld zu öffnen, klicken Sie darauf.

plural-without-ending | Schwebstoff | Es schützt gegen [Partikel]*.
| Es schützt gegen Schwebstoffe.

own-word-is-a-verb | Prüfung | Sie [testen] das Gerät.
"""

VERBS = """
separated | einnehmen | [Schlucken] Sie zwei Tabletten. | Nehmen Sie zwei Tabletten ein.

particle-goes | betätigen | [Schalten] Sie den Hebel um. | Betätigen Sie den Hebel.

third-person | sich zeigen | Der Schmerz [tritt] nachts auf. | Der Schmerz zeigt sich nachts.

zu | heraufsetzen | Er beschließt, die Dosis zu [erhöhen].
| Er beschließt, die Dosis heraufzusetzen.

purpose | ausschließen | Sichern Sie oft, um Verluste zu [vermeiden].
| Sichern Sie oft, um Verluste auszuschließen.

passive | ablegen | Die Datei wird [gespeichert]. | Die Datei wird abgelegt.

future | abholen | Sie werden die Dosis [erhalten]. | Sie werden die Dosis abholen.

attribute | vorschreiben | Nehmen Sie die [empfohlene] Dosis.
| Nehmen Sie die vorgeschriebene Dosis.

action | einnehmen | Bei der [Verwendung] ruhen. | Bei der Einnahme ruhen.

phrase | neu starten | [Booten] Sie den Rechner. | Starten Sie den Rechner neu.

cell-range | festlegen | [Wählen] Sie den Bereich C1:C10 aus. | Legen Sie den Bereich C1:C10 fest.

attribute-with-zu | herabsetzen | Es [mindert] die Fähigkeit zu fahren.
| Es setzt die Fähigkeit zu fahren herab.

broken-draft | neu benennen | [Benannt] die Ebene um.

shared-stem | abdecken | Die Leiste wird ein- und [ausgeblendet].

preposition-goes | hervorrufen | Sie können zu Schwindel [führen].
| Sie können Schwindel hervorrufen.

case-follows | verursachen | Es kann zum schweren Ausfall [führen].
| Es kann den schweren Ausfall verursachen.

conjuncts | verursachen | Es kann zu Fehlern, Ausfällen und starker Hitze [führen].
| Es kann Fehler, Ausfälle und starke Hitze verursachen.

unclear-conjunct | verursachen | Es kann zu Schäden am Gerät und hohen Kosten [führen].

pronominal-adverb | hervorrufen | Das kann dazu [führen], dass Sie stürzen.

other-frame | leiten | [Führen] Sie das Kabel zur Buchse. | Leiten Sie das Kabel zur Buchse.

click | anklicken | [Klicken] Sie auf das Symbol in der Leiste.
| Klicken Sie das Symbol in der Leiste an.

dative-goes | befolgen | [Folgen] Sie Ihrem Plan. | Befolgen Sie Ihren Plan.

pronoun | unterstützen | Er [hilft] Ihnen beim Start. | Er unterstützt Sie beim Start.

dative-comes | schaden | Hitze [beschädigt] die Batterie. | Hitze schadet der Batterie.

genitive-comes | bedürfen | Sie [benötigen] einen Schlüssel. | Sie bedürfen eines Schlüssels.

no-subject | entsprechen | [Erfüllt] die Norm. | Entspricht der Norm.

preposition-comes | verzichten auf | Sie sollten Salz [vermeiden].
| Sie sollten auf Salz verzichten.

partner-comes | sprechen mit | Sie sollten einen Arzt [konsultieren].
| Sie sollten mit einem Arzt sprechen.

same-preposition | rechnen zu | Es [gehört] zu den Statinen. | Es rechnet zu den Statinen.

unknown-case | hängen an | Es [betrifft] die Statine.

only-one-case | sich erkundigen bei | [Fragen] Sie Ihren Arzt. | Erkundigen Sie sich bei Ihrem Arzt.

shared-place | einsetzen | [Fügt] ein Bild in den Text ein. | Setzt ein Bild in den Text ein.

polite-possessive | sich auswirken auf | Es kann Ihre Sicht [stören].
| Es kann sich auf Ihre Sicht auswirken.

indirect-question | festlegen | [Bestimmen] Sie, in welcher Zeile oder Spalte es steht.
| Legen Sie fest, in welcher Zeile oder Spalte es steht.

time-is-no-object | anklicken | Wenn Sie das erste Mal auf Start [klicken], läuft es.
| Wenn Sie das erste Mal Start anklicken, läuft es.

infinitive-is-the-object | sich bemühen | [Versuchen] Sie, still zu liegen.
| Bemühen Sie sich, still zu liegen.

government-with-zu | befestigen | Es hilft, das Kabel an die Wand [anzuschließen].
| Es hilft, das Kabel an der Wand zu befestigen.

stem-with-zu | festzurren | [Sichern] Sie die Last. | Zurren Sie die Last fest.

dative-sich | verabreichen | Sie können sich eine Dosis [geben].
| Sie können sich eine Dosis verabreichen.

shared-dative | darlegen | Er wird Ihnen den Plan [erklären]. | Er wird Ihnen den Plan darlegen.

dative-is-not-shared | kontaktieren | [Sagen] Sie Ihrem Arzt den Wert.

synonym-keeps-sein | wiederkehren | Es war [zurückgekehrt]. | Es war wiedergekehrt.

invented-verb | ausspülen | [Rinsen] Sie den Mund. | Spülen Sie den Mund aus.

full-verb-haben | feststellen | Ruhen Sie, wenn Sie Fieber [haben].
| Ruhen Sie, wenn Sie Fieber feststellen.

list-in-infinitive | herabsetzen | Es [mindert] die Lust, Fett und Salz zu essen.
| Es setzt die Lust herab, Fett und Salz zu essen.

two-complements | mitteilen | [Informieren] Sie Ihren Arzt über den Befund.
| Teilen Sie Ihrem Arzt den Befund mit.

partner-changes | anschließen | [Verbinden] Sie das Kabel mit dem Gerät.
| Schließen Sie das Kabel an das Gerät an.

partner-stays | abklemmen | [Trennen] Sie das Gerät vom Netz. | Klemmen Sie das Gerät vom Netz ab.

partner-is-unsure | anklemmen | [Verbinden] Sie das Kabel mit dem Gerät.

partner-becomes-object | konsultieren | [Sprechen] Sie mit Ihrem Arzt.
| Konsultieren Sie Ihren Arzt.

unlisted-government | finden | Die Suche [stößt] auf ein Zeichen.

negated-indefinite | beantworten | Der Server [reagiert] nicht auf Anfragen.

reflexive-goes | benachrichtigen | [Wenden] Sie sich an den Hersteller.
| Benachrichtigen Sie den Hersteller.

reflexive-comes | sich halten an | [Folgen] Sie den Regeln. | Halten Sie sich an die Regeln.

reflexive-before-particle | sich ausbreiten | Der Ausschlag [wuchs].
| Der Ausschlag breitete sich aus.

reflexive-in-subordinate | verschlimmern | Ruhen Sie, wenn der Schmerz [zunimmt].
| Ruhen Sie, wenn sich der Schmerz verschlimmert.

reflexive-of-a-preposition | bemerken | Wenn Sie Fieber bei sich [beobachten], ruhen Sie.
| Wenn Sie Fieber bei sich bemerken, ruhen Sie.

intransitive-with-object | ansteigen | Rauchen [erhöht] das Risiko.

intransitive-in-passive | schaden | Der Akku wird [beschädigt].

intransitive-attribute | schaden | Tauschen Sie den [beschädigten] Akku.

perfect-with-sein | zurückgehen | Das Fieber hat [nachgelassen]. | Das Fieber ist zurückgegangen.

perfect-with-haben | nachlassen | Die Schwellung ist [verschwunden].
| Die Schwellung hat nachgelassen.

missing-comma | anwenden | [Verwenden] Sie es genau wie Ihr Arzt es gesagt hat.
| Wenden Sie es genau so an, wie Ihr Arzt es gesagt hat.

comparison-is-no-clause | anwenden | [Verwenden] Sie es wie eine Salbe.
| Wenden Sie es wie eine Salbe an.

after-ellipsis | einnehmen | Falls nötig, [nehmen] Sie mehr. | Falls nötig, nehmen Sie mehr ein.

before-object-clause | festlegen | [Bestimmt], ob gedruckt wird. | Legt fest, ob gedruckt wird.

parenthesis | einnehmen | [Nehmen] Sie eine Tablette (5 mg). | Nehmen Sie eine Tablette (5 mg) ein.

remark | einnehmen | [Nehmen] Sie eine Tablette (siehe unten).
| Nehmen Sie eine Tablette ein (siehe unten).

quoted-preposition | aufrufen | [Öffnet] "Speichern unter". | Ruft "Speichern unter" auf.

instruction-goes-on | anwenden | Nicht [verwenden] bei Fieber. | Nicht anwenden bei Fieber.

instruction-with-place | aufbringen | Die Salbe auf die Haut [auftragen].
| Die Salbe auf die Haut aufbringen.

after-apposition | eingeben | Es werden Zeichen, wie etwa Punkte, [verwendet].
| Es werden Zeichen, wie etwa Punkte, eingegeben.

earlier-auxiliary | einsetzen | Wenn aktiv wird der Filter [verwendet].
| Wenn aktiv wird der Filter eingesetzt.

infinitive-stays | anfangen | [Beginnen] Sie, es zu nehmen. | Fangen Sie an, es zu nehmen.

infinitive-has-no-place | abbrechen | Wenn Sie [aufhören], es zu nehmen, ruhen Sie.

object-is-lacking | beenden | Sie sollten jetzt [aufhören].

dative-has-no-place | benachrichtigen | Der Arzt [sagt] Ihnen dies zu.

pronoun-becomes-adverb | informieren | [Teilen] Sie dies bitte Ihrem Arzt mit.
| Informieren Sie bitte Ihren Arzt darüber.

subject-is-unclear | benachrichtigen | Nehmen Sie es, wie es Ihre Ärztin Ihnen [gesagt] hat.

phrase-with-noun | Rücksprache halten | [Sprechen] Sie mit Ihrem Arzt.
| Halten Sie mit Ihrem Arzt Rücksprache.

sich-of-a-preposition | zu sich nehmen | Sie sollten Wasser [trinken].
| Sie sollten Wasser zu sich nehmen.

no-longer | leuchten | Warten Sie, bis es nicht [mehr] [blinkt].
| Warten Sie, bis es nicht mehr leuchtet.

light-verb | kontaktieren | [Nehmen] Sie [Kontakt] zu Ihrem Arzt auf.

negation-is-the-term | beenden | [Nehmen] Sie die Tabletten [nicht] mehr ein.
"""

ADJECTIVES = """
declined | dunkel | Nehmen Sie einen [trüben] Behälter. | Nehmen Sie einen dunklen Behälter.

irregular | hoch | Bei [starkem] Fieber ruhen. | Bei hohem Fieber ruhen.

comparative | groß | Das Risiko ist [höher]. | Das Risiko ist größer.

superlative | neueste | Der [aktuelle] Stand gilt. | Der neueste Stand gilt.

invariable | rosa | Nehmen Sie die [rote] Tablette. | Nehmen Sie die rosa Tablette.

phrase | frei verkäuflich | Das sind [rezeptfreie] Mittel. | Das sind frei verkäufliche Mittel.

preposition | verträglich für | Es ist für Kinder [geeignet]. | Es ist für Kinder verträglich.

gerundive | prüfbar | Öffnen Sie die zu [testende] Datei.

own-word-is-a-noun | steril | Die [Sterilität] ist wichtig.
"""


@pytest.mark.parametrize(("term", "draft", "best"), [*cases(NOUNS)])
def test_noun(term, draft, best):
    assert substituted(term, draft)[:1] == best


@pytest.mark.parametrize(("term", "draft", "best"), [*cases(VERBS), *cases(ADJECTIVES)])
def test_verb_or_adjective(term, draft, best):
    assert substituted(term, draft)[:1] == best


@pytest.mark.parametrize(
    ("term", "draft", "expected"),
    [
        pytest.param("Schnitt", "Die [Wunde] heilt.", ["Der Schnitt heilt."], id="only-subject"),
        pytest.param(
            "Infekt",
            "Ruhen Sie bei [Fieber].",
            ["Ruhen Sie bei Infekt.", "Ruhen Sie bei einem Infekt."],
            id="counted",
        ),
        pytest.param(
            "einfetten", "Die Kette [schmieren].", ["Die Kette einfetten."], id="instruction"
        ),
        pytest.param(
            "abriegeln",
            "Die Tür [schließt] sich.",
            ["Die Tür riegelt sich ab.", "Die Tür riegelt ab."],
            id="listed-without-sich",
        ),
    ],
)
def test_the_model_gets_only_real_choices(term, draft, expected):
    assert substituted(term, draft) == expected


def test_the_other_part_of_a_compound_is_not_edited():
    own = Span(10, 16)
    slot = Slot("Der Makro-Dialog ist offen.", (Span(4, 16),), own.overlaps, False)
    edits = next(GRAMMAR.substitutions(Lexeme("Dialogfenster"), slot))
    assert edits == [Edit(Span(0, 3), "Das"), Edit(own, "Dialogfenster")]


@pytest.mark.parametrize(
    ("draft", "share", "expected"),
    [
        pytest.param(
            "Der Gesamtwert fehlt.", 0.3, "Der Gesamtbetrag fehlt.", id="little-attention"
        ),
        pytest.param("Der Reset-Wert fehlt.", 0.8, "Der Reset-Betrag fehlt.", id="hyphen"),
    ],
)
def test_a_compound_with_even_attention_may_keep_its_other_part(draft, share, expected):
    slot = Slot(draft, (Span(4, 14),), lambda span: share + span.start / 1000, False)
    ways = GRAMMAR.substitutions(Lexeme("Betrag"), slot)
    assert expected in [Rewrite(slot.text, edits).text for edits in ways]


def test_an_adjective_with_some_attention_stays():
    draft = "Nehmen Sie ein geeignetes [Werkzeug]."
    assert substituted("Zange", draft, weak="geeignetes")[0] == "Nehmen Sie eine geeignete Zange."


def test_a_segment_may_end_with_an_adjective_and_no_stop():
    draft = "Ersetzen Sie den [Filter] durch einen neuen"
    assert substituted("Patrone", draft)[0] == "Ersetzen Sie die Patrone durch eine neue"
