"""English as it really comes. The sentences are model-written."""

import pytest

from kdmt.languages import get_language
from kdmt.languages.detection import is_in_target_language
from kdmt.languages.sentences import split_sentences
from kdmt.text.edits import Rewrite

ENGLISH, GERMAN, FRENCH = map(get_language, ("en", "de", "fr"))

PLAIN = {
    "dotted": ("Take 1 tab. b.i.d. after meals.", "Take 1 tablet twice daily after meals."),
    "spaced": ("Give 400 mg b. i. d. for a week.", "Give 400 mg twice daily for a week."),
    "last-stop-stays": ("Rinse the mouth t.i.d.", "Rinse the mouth three times daily."),
    "capitals": ("500 mg PO QID PRN", "500 mg by the oral route four times daily as needed"),
    "british": ("Apply the cream bd for 5/7.", "Apply the cream twice daily for 5 days."),
    "once": ("Take 10 mg od.", "Take 10 mg once daily."),
    "range": ("2 caps q4-6h", "2 capsules every 4-6 hours"),
    "one-hour": ("Check the pulse q1h.", "Check the pulse every hour."),
    "weeks": ("Infuse 200 mg Q3W.", "Infuse 200 mg every 3 weeks."),
    "night": ("Take 1 tab hs.", "Take 1 tablet before bedtime."),
    "midnight": ("Stop at 12 a.m.", "Stop at midnight."),
    "noon": ("Come at 12 p.m. on Monday.", "Come at 12:00 on Monday."),
    "after-midnight": ("It ends at 12:30AM.", "It ends at 0:30."),
    "shared-half": ("between 8 and 10 pm", "between 20:00 and 22:00"),
    "across-noon": ("Open 9-5 p.m. daily", "Open 9:00-17:00 daily"),
    "half-past": ("Come at half past seven.", "Come at 7:30."),
    "half": ("Come at half seven tomorrow.", "Come at 7:30 tomorrow."),
    "quarter-to": ("Come at a quarter to one.", "Come at 12:45."),
    "to-midnight": ("at ten to midnight", "at 23:50"),
    "spoken-and-late": ("at twenty past six p.m.", "at 18:20."),
    "held-dose": ("If low, hold the next dose.", "If low, skip the next dose."),
    "earliest": ("Eat no sooner than 2 h later.", "Eat at the earliest 2 h later."),
    "spaced-apostrophe": ("They don ’ t work.", "They don't work."),
    "held-knob": ("Hold the dose knob.", "Hold the dose knob."),
    "driving": ("Do not drive or use tools.", "Do not drive a vehicle and do not use tools."),
    "fortnightly": ("Repeat it fortnightly.", "Repeat it every two weeks."),
    "as-adjective": ("Fortnightly tests are needed.", "tests every two weeks are needed."),
    "alternate": ("Use it on alternate days.", "Use it every two days."),
    "hourly": ("Give it 6-hourly.", "Give it every 6 hours."),
    "stop-taking": ("Stop taking the tablets.", "end the intake of the tablets."),
}
AS_THEY_ARE = {
    "an-offer": "We made a bid for 500 tablets.",
    "diameter": "The tube has an OD of 6 mm.",
    "right-eye": "Instil 2 drops o.d.",
    "post-box": "Send the 5 mg tablets to P.O. Box 12.",
    "maker": "Use a 1 ml BD syringe.",
    "current": "It runs on 230 V a.c. only.",
    "browser": "Open 2 tabs.",
    "lids": "Take 2 caps off the valves.",
    "guideline": "See ICH Q3D.",
    "explained": "Give 5 mg twice daily (BID).",
    "picomolar": "The level was 5 pM.",
    "days": "Wait five to ten days.",
    "fraction": "Take a quarter to one tablet.",
    "reduction": "Lower it by a quarter to 6.",
    "delay": "Test it 5 minutes after one dose.",
    "photos": "Stop taking the pictures.",
}


@pytest.mark.parametrize(("text", "plain"), PLAIN.values(), ids=PLAIN)
def test_plain_wording(text, plain):
    assert Rewrite(text, ENGLISH.rewordings(text, GERMAN)).text == plain


@pytest.mark.parametrize("text", AS_THEY_ARE.values(), ids=AS_THEY_ARE)
def test_look_alikes_are_not_reworded(text):
    assert list(ENGLISH.rewordings(text, GERMAN)) == []


@pytest.mark.parametrize(
    "sentences",
    [
        pytest.param(["We told Ms. Winter and Prof. King."], id="titles"),
        pytest.param(["See Sect. A for the max. Load."], id="abbreviations"),
        pytest.param(["Wait 5 ms.", "Then start."], id="milliseconds"),
        pytest.param(["Take 1 tab. B.I.D.", "Do not chew it."], id="shorthand"),
        pytest.param(["Come at 8 a.m. Monday.", "Leave at 5 p.m.", "Bring a coat."], id="times"),
    ],
)
def test_sentence_ends(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text, ENGLISH)] == sentences


@pytest.mark.parametrize(
    ("text", "names"),
    [
        pytest.param("Ask Mr. J. Baker or Ms May.", ["J. Baker", "May"], id="people"),
        pytest.param(
            "Made by Corvalin and Stone UK Ltd, 12 Orchard Close.",
            ["Corvalin and Stone UK Ltd", "Orchard Close"],
            id="address",
        ),
        pytest.param("Call Green Field Inc. for parts.", ["Green Field Inc"], id="after-a-verb"),
        pytest.param("Manufacturer Stone GmbH", ["Stone GmbH"], id="after-a-role"),
        pytest.param("It is on Station Road.", ["Station Road"], id="no-number"),
        pytest.param("Tell Your Doctor About Side Effects", [], id="heading"),
        pytest.param("3 Click Close", [], id="step"),
        pytest.param("Acme Limited Warranty", [], id="limited"),
    ],
)
def test_names(text, names):
    assert [span.of(text) for span in ENGLISH.find_names(text)] == names


@pytest.mark.parametrize(
    ("text", "stressed"),
    [
        pytest.param("Do NOT SHAKE the vial.", "NOT SHAKE", id="phrase"),
        pytest.param("Keep it UPRIGHT and DRY.", "UPRIGHT DRY", id="short-word"),
        pytest.param("DON'T open it.", "DON'T", id="contraction"),
        pytest.param("Check the LED and ALT in AIDS.", "", id="acronyms"),
        pytest.param("Press START, then the STOP button.", "", id="buttons"),
        pytest.param("Raise the dose of EMEND slowly.", "", id="brand"),
        pytest.param("The function calls ROUND first.", "", id="keyword"),
        pytest.param("It is used in children with ALL.", "", id="leukaemia"),
        pytest.param("Remove ALL screws.", "ALL", id="all"),
    ],
)
def test_stress(text, stressed):
    assert " ".join(span.of(text) for span in ENGLISH.find_stressed(text)) == stressed


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        pytest.param("Gift für Kinder unzugänglich aufbewahren.", "de", True, id="german"),
        pytest.param("Rincer la bouche après chaque dose.", "fr", True, id="french"),
        pytest.param("NICHT SCHÜTTELN", "de", True, id="capitals"),
        pytest.param("Nouveau mot de passe", "fr", True, id="all-loan-words"),
        pytest.param("请关闭阀门。", "zh", True, id="chinese"),
        pytest.param("Gift", "de", False, id="label-of-both"),
        pytest.param("die", "de", False, id="function-word-of-one"),
        pytest.param("Pain", "fr", False, id="false-friend"),
        pytest.param("Simone Biles is immune to all of it.", "de", False, id="loan-words"),
        pytest.param("Contact Société Générale de Produits", "fr", False, id="foreign-name"),
        pytest.param("Rincer la bouche après chaque dose.", "de", False, id="third-language"),
    ],
)
def test_text_in_the_target_language(text, target, expected):
    assert is_in_target_language(text, ENGLISH, get_language(target)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("Ne ouvrez pas le écran.", "N'ouvrez pas l'écran.", id="missed"),
        pytest.param("N'prenez rien.", "Ne prenez rien.", id="one-too-many"),
        pytest.param("Mettez-le en haut de huit à la onzième.", None, id="none-is-due"),
    ],
)
def test_french_elision(text, expected):
    assert Rewrite(text, FRENCH.typeset(text)).text == (expected or text)
