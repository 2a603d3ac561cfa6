"""Sources as they really come, in `check` and on the real t5-small. They are model-written."""

import re

import pytest

from kdmt.knowledge import Glossary
from kdmt.text.spans import Span
from kdmt.translator import Text
from kdmt.translator.checking import check_texts
from kdmt.translator.reading import read_document

CHECKED = {
    "spelled-out": ("de", "Take it b.i.d.", "Nehmen Sie es zweimal täglich.", []),
    "kept": ("de", "Take 5 mg b.i.d. now.", "Nehmen Sie jetzt 5 mg BID.", []),
    "frequency": ("de", "Take it b.i.d. now.", "Nehmen Sie es jetzt dreimal täglich.", ["b.i.d."]),
    "spoken": ("de", "Come at half past seven.", "Kommen Sie um halb acht.", []),
    "hour-off": ("de", "At half past seven.", "Um halb sieben.", ["half past seven"]),
    "evening": ("fr", "Come at 7:30 pm.", "Venez à sept heures et demie du soir.", []),
    "range": ("de", "Come from 8 to 10 pm.", "Kommen Sie von 20 bis 22 Uhr.", []),
    "midnight": ("fr", "Come at 12 a.m. today.", "Venez à 0 h aujourd'hui.", []),
    "noon": ("de", "Come at 12 a.m. today.", "Kommen Sie heute um 12 Uhr.", ["12 a.m."]),
    "converted": ("de", "Store it at 36 to 46 °F.", "Lagern Sie es bei 2 bis 8 °C.", []),
    "rescaled": ("fr", "Give 0.5 g now.", "Donnez 500 mg maintenant.", []),
    "wrongly-rescaled": ("fr", "Give 0.5 g now.", "Donnez 50 mg maintenant.", ["0.5 g", "g"]),
    "person": ("de", "Ask Mr. Baker now.", "Fragen Sie jetzt Herrn Bäcker.", ["Baker"]),
    "town": ("de", "Go to 3 Park Road, Bath.", "Gehen Sie zur 3 Park Road, Bad.", ["Bath"]),
    "country": ("de", "Go to 3 Park Road, Spain.", "Gehen Sie zur 3 Park Road, Spanien.", []),
    "genitive": ("de", "It is Mr. Baker's car.", "Es ist Herrn Bakers Auto.", []),
    "soft-hyphens": ("de", "Gi\xadve 5 mg now.", "Ge\xadben Sie jetzt 5 g.", ["5 mg"]),
    "target-language": ("de", "Nicht über 2,5 °C lagern.", "Nicht über 2,5 °C lagern.", []),
}  # fmt: skip


@pytest.mark.parametrize(
    ("target", "source", "translation", "marked"), CHECKED.values(), ids=CHECKED
)
def test_check_marks_the_original(target, source, translation, marked):
    [checked] = check_texts([(source, translation)], target=target, knowledge=False)
    assert [f.source.of(source) for f in checked.findings if f.source] == marked
    assert bool(checked.findings) == bool(marked)


def test_a_finding_says_how_shorthand_was_read_and_points_into_both_originals():
    source, translation = "Take it b.i.d. now.", "Neh\xadmen Sie es jetzt drei\xadmal täglich."
    [finding] = check_texts([(source, translation)], target="de", knowledge=False)[0].findings
    assert finding.message == "“twice” became “dreimal” (“b.i.d.” is read as “twice daily”)"
    assert finding.target.of(translation) == "drei\xadmal"


TRANSLATED = {
    "shorthand": ("fr", "Take one capsule q.i.d. for five days.", "quatre fois par jour"),
    "time": ("de", "Come at half past seven.", r"\b7[:.]30"),
    "soft-hyphen": ("de", "Re\xadmove the nee\xaddle.", r"\A[\w ]*Nadel[\w .]*\Z"),
    "stress": ("de", "Keep the bottle DRY and add 5 ml.", r"Flasche TROCKEN .*5 ml"),
    "negation": ("de", "Do NOT open the door.", r"\A(?=.*Tür)(?=.*NICHT)"),
    "title": ("de", "We sent it to Ms. Winter yesterday.", r"\A[^.]*Frau Winter[^.]*\.\Z"),
    "company": ("de", "It is made by Apple and Stone Ltd.", r"\AEs .*Apple and Stone Ltd"),
    "street": ("fr", "We live at 12 Orchard Close.", r"\ANous .*12,? Orchard Close"),
    "town": ("de", "Acme Ltd\n12 High Street\nBath", r"Street\nBath\Z"),
    "section": ("de", "5.2\tDosage\nVersion\t1.10\nDose\t2.5", r"(?s)5\.2\t.*\t1\.10\n.*\t2,5"),
    "outline": ("de", "1.1\nScope\n1.2\nTerms\n7.5\nWater", r"(?s)1\.1\n.*1\.2\n.*7,5"),
    "see": ("de", "See 4.4 for details.", r"4\.4"),
    "french": ("fr", "Stop. Ajouter 2,5 ml au flacon.", r"\. Ajouter 2,5 ml au flacon\.\Z"),
}  # fmt: skip


@pytest.mark.parametrize(("target", "source", "wanted"), TRANSLATED.values(), ids=TRANSLATED)
def test_the_meaning_survives(translator, target, source, wanted):
    assert re.search(wanted, translator(target).translate(source).text)


def test_terms_and_links_point_into_the_original(translator):
    source = "Wait. Take 1 tab. b.i.d. with wa\xadter from KEY."
    text = Text(source, protected=(Span(len(source) - 4, len(source) - 1),), align=True)
    result = translator("de", [("water", "Quellwasser"), ("tablet", "Pille")]).translate(text)
    assert [use.match.span.of(source) for use in result.terms] == ["1 tab.", "wa\xadter"]
    linked = {link.source.of(source) for link in result.links}
    assert {"b.i.d.", "KEY"} <= linked


def test_a_glossary_has_the_last_word_on_shorthand(translator):
    result = translator("de", [("PRN", "Bedarfsdosis")]).translate("Give 5 mg PRN for pain.")
    assert [use.match.targets for use in result.terms] == [("Bedarfsdosis",)]


def test_a_name_is_no_term(translator):
    [segment] = translator("de", [("baker", "Bäcker")]).translate("Ask Mr. Baker now.").segments
    assert [one.reason for one in segment.passed_over] == ["it is part of a name"]


@pytest.mark.parametrize(
    ("paragraphs", "names"),
    [
        pytest.param(["4 Mill Road", "Reading", "RG1 1AA"], ["Reading"], id="postcode-below"),
        pytest.param(["4 Mill Road,", "Mobile, AL 36602"], ["Mobile"], id="postcode-beside"),
        pytest.param(["4 Mill Road", "Deal", "United Kingdom"], ["Deal"], id="country"),
        pytest.param(["4 Mill Road", "Warnings", "Open it."], [], id="heading"),
        pytest.param(["Click Close", "Reading", "England"], [], id="no-street"),
    ],
)
def test_a_town_in_its_own_paragraph(paragraphs, names):
    document = read_document(list(map(Text, paragraphs)), Glossary.empty("en", "de"), "hard")
    source = document[1][0].source
    assert [name.of(source.text) for name in source.names] == names
