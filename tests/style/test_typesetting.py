"""Typography and formats: what they write, and what they leave alone."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.style.guide import Style
from kdmt.text.protected import find_protected
from kdmt.translator.checking import check_texts
from kdmt.translator.typesetting import set_text
from kdmt.verify import read_source, verify


def typeset(language, source, text, **style):
    """With `_` for a no-break space, and `^` for a narrow one."""
    read = read_source(
        source, get_language("en"), get_language(language), (), find_protected(source)
    )
    read = replace(read, style=Style(**style))
    return set_text(read, text, verify(read, text)).text.replace("\xa0", "_").replace("\u202f", "^")


@pytest.mark.parametrize(
    ("language", "source", "draft", "wanted"),
    [
        ("de", 'Click "OK".', 'Klicken Sie auf "OK".', "Klicken Sie auf „OK“."),
        ("de-AT", 'Click "OK".', "Klicken Sie auf « OK ».", "Klicken Sie auf „OK“."),
        ("de", "Say \"a 'b' c\".", "Sag \"a 'b' c\".", "Sag „a ‚b‘ c“."),
        ("de-CH", 'Close "Size".', "Schließen Sie „Größe“.", "Schliessen Sie «Grösse»."),
        ("de-CH", "Ask Weiß.", "Fragen Sie Weiß.", "Fragen Sie Weiß."),
        ("de", "Note: it is hot (very).", "Hinweis : heiß ( sehr ).", "Hinweis: heiß (sehr)."),
        ("de", "It is hot—very.", "Es ist heiß - sehr.", "Es ist heiß – sehr."),
        ("de", "It is hot - very.", "Es ist heiß - sehr.", None),
        ("de", "Choose File - Open.", "Wähle Datei - Öffnen.", "Wähle Datei - Öffnen."),
        ("de", 'A 5" disk', 'Eine 5" Scheibe', 'Eine 5" Scheibe'),
        ("de", '"It is hot.', '"Es ist heiß.', "„Es ist heiß."),
        ("de", 'Type =IF(A; "x").', 'Tippe =IF(A; "x").', 'Tippe =IF(A; "x").'),
        ("de", "if it is hot,", "Wenn es heiß ist,", "wenn es heiß ist,"),
        ("de", "headache", "Kopfschmerzen", "Kopfschmerzen"),
        ("de", "your doctor", "Ihr Arzt", "Ihr Arzt"),
        ("fr", "headache", "Maux de tête", "maux de tête"),
        ("fr", 'Note: "hot"?', 'Note: "chaud" ?', "Note_: «_chaud_»_?"),
        ("fr-CA", 'Note: "hot"?', 'Note: "chaud" ?', "Note_: «_chaud_»?"),
        ("fr-CH", 'Note: "hot"?', 'Note: "chaud" ?', "Note^: «^chaud^»^?"),
        ("fr", 'The "icon" is on.', 'L’"icône" s\'allume.', "L'«_icône_» s'allume."),
        ("de", "5% of it", "5% davon, 5%ig", "5_% davon, 5%ig"),
        ("fr", "5% of 1,000", "5% de 1 000", "5_% de 1^000"),
        ("fr", "At 10:30 see http://a.org/b?c", "À 10:30 voir http://a.org/b?c", None),
        ("es", 'Click "OK" (now).', 'Pulse "OK" ( ahora ).', 'Pulse "OK" (ahora).'),
    ],
)
def test_a_locales_defaults(language, source, draft, wanted):
    assert typeset(language, source, draft) == (wanted or draft)


GUIDED = [
    ("de", 'Click "OK".', "Klicke „OK“.", {"quotes": "»«"}, "Klicke »OK«."),
    ("de", "On 5 March 2020", "Am 5. März 2020", {"date": "DD.MM.YYYY"}, "Am 05.03.2020"),
    ("de", "On 2020-03-05", "Am 2020-03-05", {"date": "d. MMMM yyyy"}, "Am 2020-03-05"),
    ("de", "On 03.05.2020", "Am 03.05.2020", {"date": "yyyy-MM-dd"}, "Am 03.05.2020"),
    ("fr", "On 1 May 2020", "Le 1 mai 2020", {"date": "d MMMM yyyy"}, "Le 1er mai 2020"),
    ("fr", "On 1 May 2020", "Le 1er mai 2020", {"date": "yyyy-MM-dd"}, "Le 2020-05-01"),
    ("de", "At 8:30", "Um 8:30 Uhr", {"time": "HH.mm Uhr"}, "Um 08.30 Uhr"),
    ("fr", "At 19:30", "À 19:30", {"time": "H h mm"}, "À 19 h 30"),
    ("fr", "At 19:30", "À 19 h 30", {"time": "HH:mm"}, "À 19:30"),
    ("fr", "Diluted to 1:10", "Dilué à 1:10", {"time": "H h mm"}, "Dilué à 1:10"),
    ("de", "In the 1920s", "In den 1920er Jahren", {"decades": "words"}, "In den Zwanzigerjahren"),
    ("de", "In the 1920s", "In den 1920ern", {"decades": "words"}, "In den Zwanzigerjahren"),
    ("de", "In the 1820s", "In den 1820er Jahren", {"decades": "words"}, "In den 1820er Jahren"),
    ("de", "The 1920s", "Die zwanziger Jahre", {"decades": "figures"}, "Die 1920er-Jahre"),
    ("fr", "In the 1970s", "Les années 1970", {"decades": "words"}, "Les années soixante-dix"),
    ("de", "5 ml and 2%", "5 ml und 2%", {"unit_space": "\xa0"}, "5_ml und 2_%"),
    ("de", "See File - Open", "Siehe Datei - Öffnen", {}, "Siehe Datei - Öffnen"),
    ("de", "It is hot - very.", "Es ist heiß - sehr.", {}, "Es ist heiß – sehr."),
    ("de", "5 mg/ml", "5 mg/ml", {"units": (("ml", "mL"),)}, "5 mg/mL"),
    ("de", "Only 2%", "Nur 2%", {"units": (("%", "Prozent"),)}, "Nur 2 Prozent"),
]


@pytest.mark.parametrize(("language", "source", "draft", "style", "wanted"), GUIDED)
def test_a_guide_is_followed_and_its_result_passes_the_check(
    language, source, draft, style, wanted
):
    assert typeset(language, source, draft, **style, is_guide=True) == wanted
    pairs = [(source, wanted.replace("_", "\xa0")), (source, draft)]
    right, wrong = check_texts(pairs, target=language, style=Style(**style, is_guide=True))
    assert right.findings == ()
    assert ("style" in [finding.kind for finding in wrong.findings]) == (draft != wanted)


PARTS = ["Wort", "groß", "2,5", "10", "mg", "%", '"', "'", "«", "»", "(", ")", ":", "?", "-", "."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["de", "de-CH", "fr"]), st.lists(st.sampled_from([*PARTS, *"     "])))
def test_no_letter_or_figure_changes(language, parts):
    def kept(text):
        return re.findall(r"[^\W\d_]+|\d+(?:,\d+)*", text.replace("ß", "ss"))

    text = "".join(parts)
    assert kept(typeset(language, "Word 2.5 mg 10", text)) == kept(text)
