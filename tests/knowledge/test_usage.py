"""Where an entry applies. The sentences are model-written.

A case is `rows | sentence`. [Words] apply, and {words} are passed over. For <words> the source
leans against the entry, and leaves the last word to the draft. *Words* are in bold.
"""

import re

import pytest

from kdmt.documents import open_document
from kdmt.knowledge import TermGraph
from kdmt.text.spans import Span
from tests.conftest import calls
from tests.documents.office_files import docx, paragraph, run

ENGLISH = {
    "verb-after-do-not": "drop=Tropfen | Do not {drop} the device.",
    "noun-after-number": "drop=Tropfen | Put one [drop] in each eye.",
    "form-of-another-kind": "screen=Bildschirm | Donors are {screened} for HIV.",
    "command": "press=Presse | {Press} OK to continue.",
    "command-after-number": "test=testen | Step 4: [Test] the alarm.",
    "command-after-letter": "record=aufzeichnen | (a) [Record] blood pressure twice daily.",
    "command-after-then": "press=drücken | Then [press] and hold the key.",
    "command-after-and": "label=Etikett | Date and {label} each syringe.",
    "command-after-comma": "copy=Kopie | Select the text, {copy} it, and paste it below.",
    "command-without-object": "seal=Dichtung | Close the bag and <seal> tightly.",
    "command-without-article": "filter=Filter | Replace [filter] monthly.",
    "noun-in-a-list": "seal=Dichtung | Inspect the hose, [seal] and clamp.",
    "verb-after-plural": "block=blockieren | Beta blockers [block] adrenaline.",
    "verb-after-adverb": "present=vorhanden | Patients often {present} with fever.",
    "verb-after-relative": "cause=Ursache | Drugs that {cause} drowsiness should be avoided.",
    "verb-after-help": "control=steuern | This medicine helps [control] blood sugar.",
    "verb-after-let": "dry=trocknen | Let the skin [dry] completely.",
    "verb-without-subject": "format=Format | {Formats} the selection as a table.",
    "modal-and-noun": "can=Dose | You {can} open the [can] now.",
    "subject-compound": "display=Anzeige | [Display] brightness can be changed.",
    "object-compound": "set=Besteck | Prime the infusion [set] before use.",
    "fragment": "use=Gebrauch | For external [use] only.",
    "heading": "cause=Ursache | Possible [causes]",
    "name-of-a-key": "start=starten | Press {Start} to begin.",
    "capitalised-noun": "valve=Ventil | Close the [Valve] and the Clamp.",
    "ordinal": "second=Sekunde | Wait 30 [seconds] before the {second} dose.",
    "adjectives-in-a-row": "cool=kühl | Store in a [cool], dry place.",
    "participle-as-adjective": "worn=abgenutzt | Replace [worn] parts.",
    "participle-as-predicate": "hidden=ausgeblendet | The column stays [hidden].",
    "gerund": "swallow=schlucken | If you have trouble [swallowing], call us.",
    "progressive": "bleeding=Blutung | Stop if you are <bleeding> heavily.",
    "noun-made-of-an-adjective": "macro=Makro | Run the [macro].",
    "noun-that-only-the-corpus-has": "log=Protokoll | The event [log] holds 200 entries.",
    "adjective-that-only-the-corpus-has": "complete=vollständig | Always {complete} the course.",
    "phrase-as-a-command": "check valve=Rückschlagventil | {Check valve} for leaks.",
    "phrase-as-a-clause": "pressure drop=Druckabfall | If the {pressure drops}, stop the pump.",
    "phrase-as-a-subject": "drip chamber=Tropfkammer | [Drip chamber] must be half full.",
    "head-wins": "current page=aktuelle Seite;page style=Vorlage | Edit the current [page style].",
    "particle-after-object": "switch on=einschalten | [Switch] it on when the lamp is green.",
    "particle-wins": "turn off=ausschalten;turn=drehen | [Turn] the radio off.",
    "particle-is-preposition": "switch on=einschalten | Press the {switch on} the left side.",
    "phrasal-verb": "take=einnehmen | {Take} the cap off.",
    "direction": "pull=ziehen | [Pull] the plunger down to the mark.",
    "with-be": "be based on=basieren auf | The dose [is based on] body weight.",
    "without-be": "be based on=basieren auf | Choose a dose [based on] body weight.",
    "idiom": "case=Gehäuse | In {case} of fire, leave.",
    "idiom-with-a-gap": "take=einnehmen | The test {takes} five minutes.",
    "idiom-in-letters-only": "lead=Elektrode | Connect the [leads] to the monitor.",
    "hyphen": "ray=Strahl | You may need an X-{ray}.",
    "label-as-a-word": "Close=Schließen | {Close} the valve.",
    "label-by-capitals": "Close=Schließen | Click [Close].",
    "label-in-quotes": 'Close=Schließen | "[Close]" ends the session.',
    "label-in-bold": "Close=Schließen | *[Close]* ends the session.",
    "stressed-command": "Save=Speichern | *{Save}* your work often.",
    "label-in-a-path": "Insert Row=Zeile einfügen | Choose Table - [Insert Row] to add one.",
    "label-as-the-segment": "Cancel=Abbrechen | [Cancel]…",
    "label-in-a-heading": "Delete=Löschen | How to {Delete} Old Files",
    "label-in-a-longer-name": "Delete=Löschen | Use {Delete} Rows for that.",
    "label-after-a-colon": "Insert=Einfügen | Note: {Insert} the strip first.",
    "function-word-as-label": "For=Für | {For} adults only, and for a week.",
    "ordinal-as-label": "First=Erste | Take the {first} tablet today.",
    "preposition-as-label": "Outside=Außen | Clean the {outside} of the pump.",
    "adjective-as-label": "Previous=Vorherige | Repeat the {previous} step.",
    "capitalised-entry": "Heart rate=Herzfrequenz | Check the [heart rate] often.",
}
OTHER_PAIRS = {
    "fr-noun-from-adjective": "en fr | Analgesic=Antalgique | Take an [analgesic] if needed.",
    "fr-adjective-only": "en fr | light=léger | Keep away from heat and <light>.",
    "fr-usual-kind": "en fr | patient=malade | Please be {patient}.",
    "es-noun": "en es | drop=gota | Do not {drop} the device.",
    "es-verb": "en es | filter=filtrar | Clean the {filter} once the water is [filtered].",
    "es-noun-like-a-verb": "en es | place=lugar | {Place} it in a dry [place].",
    "es-label": "en es | Close=Cerrar | {Close} the valve and click [Close].",
    "it-noun": "en it | wash=lavaggio | {Wash} it first.",
    "nl-noun": "en nl | filter=zeef | {Filter} the water.",
    "pl-noun": "en pl | filter=filtr | {Filter} the water.",
    "ru-noun": "en ru | drop=капля | Do not {drop} it.",
    "zh-verb": "en zh | select=选择 | It is then [selected].",
    "de-command": "de en | Schließen=Close | {Schließen} Sie das Ventil.",
    "de-label": "de en | Schließen=Close | Klicken Sie auf [Schließen].",
    "de-infinitive-as-noun": "de en | Speichern=Save | Vor dem {Speichern} prüfen.",
    "de-plural-like-a-verb": "de en | Pumpe=pump | Die [Pumpen] laufen.",
    "de-verb-in-lower-case": "de en | Tropfen=drop | Es darf nicht {tropfen}.",
    "de-particle": "de en | einnehmen=take | [Nehmen] Sie zwei Tabletten ein.",
    "de-other-verb": "de en | schließen=close | {Schließen} Sie das Kabel an.",
    "de-preposition": "de en | schließen=close | [Schließen] Sie die Tür an der Seite.",
    "de-idiom": "de en | Regel=rule | In der {Regel} reicht eine Dosis.",
    "fr-verb-or-noun": "fr en | porte=door | Il {porte} un masque devant la [porte].",
    "fr-idiom": "fr en | cas=case | En {cas} de surdosage, appelez.",
}
CASES = {name: f"en de | {case}" for name, case in ENGLISH.items()} | OTHER_PAIRS


def glossary(rows, source="en", target="de"):
    pairs = [tuple(row.split("=")) for row in rows.split(";")]
    return TermGraph.from_pairs(pairs, source, target).glossary(source, target)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_an_entry_applies_where_a_translator_expects(case):
    pair, rows, expected = case.split(" | ")
    starred = re.sub(r"[][{}<>]", "", expected)
    bold = [Span(found.start(), found.end() - 2) for found in re.finditer(r"\*.+\*", starred)]
    text = starred.replace("*", "")
    [terms] = glossary(rows, *pair.split()).read([text], marked=[bold])
    marks = [(one.span, "[]" if one.likelihood >= 0.5 else "<>") for one in terms.matches]
    marks += [(one.span, "{}") for one in terms.passed_over if "shares" not in one.reason]
    for span, (left, right) in sorted(marks, reverse=True):
        text = f"{text[: span.start]}{left}{span.of(text)}{right}{text[span.end :]}"
    assert text == expected.replace("*", "")


REASONS = {
    "part-of-speech": ("drop=Tropfen", "Never drop it.", "it is listed as noun, and used as verb"),
    "form": ("drop=Tropfen", "It dropped.", "it is listed as noun, and this is a form of a verb"),
    "idiom": ("case=Gehäuse", "Leave in case of fire.", "it is part of “in case”"),
    "label": ("Close=Schließen", "Close it.", "it is a label, and the text does not name it"),
    "capitals": ("Stent=Stent", "Place a stent.", "it is listed with other capitals"),
    "hyphen": ("ray=Strahl", "Take an X-ray.", "a hyphen makes it part of another word"),
    "function": ("average=Mittelwert", "Type AVERAGE(A1).", "it is the name of a function here"),
    "overlap": (
        "air filter=Luftfilter;filter housing=Filtergehäuse",
        "Open the air filter housing.",
        "it shares words with another term, which applies",
    ),
}


@pytest.mark.parametrize(("rows", "sentence", "reason"), REASONS.values(), ids=REASONS)
def test_an_entry_that_is_passed_over_says_why(rows, sentence, reason):
    [terms] = glossary(rows).read([sentence])
    assert [one.reason for one in terms.passed_over] == [reason]


def test_a_term_inside_one_that_applies_is_not_reported():
    [terms] = glossary("valve=Ventil;check valve=Klappe").read(["Open the check valve."])
    assert ([one.source for one in terms.matches], terms.passed_over) == (["check valve"], ())


def test_pos_overrides_what_the_row_suggests(write):
    path = write("a.csv", "en,de,pos\nFilter,Filter…,label\nClose,Schluss,noun")
    [terms] = TermGraph.load(path).glossary("en", "de").read(["Clean the filter at the close."])
    assert [one.source for one in (*terms.matches, *terms.passed_over)] == ["Close", "Filter"]


DOCUMENTS = {
    "a.html": "<p><b>Close</b> ends the session.</p><p>Close ends the session.</p>",
    "a.md": "**Close** ends the session.\n\nClose ends the session.\n",
    "a.docx": docx(
        paragraph(run("Close", "<w:b/>"), run(" ends the session."))
        + paragraph(run("Close ends the session."))
    ),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_markup_names_a_label(write, name):
    units = open_document(write(name, DOCUMENTS[name]), "en", "de").units
    texts, marked = [unit.text for unit in units], [unit.marked for unit in units]
    found = glossary("Close=Schließen").read(texts, marked=marked)
    assert [len(terms.matches) for terms in found] == [1, 0]


@pytest.mark.parametrize(
    ("rows", "pair", "words"),
    [
        pytest.param("filter=Filter;switch on=anmachen", "en de", "switch the filter on ", id="en"),
        pytest.param("einschalten=switch on", "de en", "schalten Sie es ein und ", id="de"),
        pytest.param("porte=door", "fr en", "il porte la porte et ", id="fr"),
    ],
)
def test_work_is_linear_in_a_text_without_stops(rows, pair, words):
    terms = glossary(rows, *pair.split())
    terms.read([words * 20])
    assert calls(terms.read, [words * 800]) < 6 * calls(terms.read, [words * 200])
