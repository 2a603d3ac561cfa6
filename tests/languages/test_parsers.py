"""Numbers, protected spans and sentences: named cases, and properties over generated text."""

from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.number_words import find_number_words
from kdmt.languages.numbers import find_numbers, localise
from kdmt.languages.sentences import split_clauses, split_sentences
from kdmt.text.protected import find_identifiers, find_protected
from kdmt.verify import read_source, verify

quick = settings(derandomize=True, database=None, max_examples=300, deadline=None)
LANGUAGES = st.sampled_from(["en", "de", "fr", "ro", "de-CH", "zh"])
PIECES = [*" \n\t.,:;-−+<±/%$(){}`_'·⁹²½°😀中。\xa0٣İ", "0", "12", "000", "µmol", "mg", "p.m.",
          "May", "two", "Dr", "The valve", "%s", "www.a.org", "A1", "s", "million"]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=40)


def assert_in_order(spans, text):
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(a.end <= b.start for a, b in pairwise(spans))


@pytest.mark.parametrize(
    ("text", "language", "value", "sign", "unit"),
    [
        pytest.param("1,234.5 mg", "en", "1234.5", "", ("mg",), id="english-separators"),
        pytest.param("1.234,5 mg", "de", "1234.5", "", ("mg",), id="german-separators"),
        pytest.param("1\u202f234,5\xa0mg", "fr", "1234.5", "", ("mg",), id="french-separators"),
        pytest.param("at −20 °C", "en", "20", "-", ("°C",), id="minus"),
        pytest.param("au moins 5 jours", "fr", "5", "", ("day",), id="at-least-is-no-minus"),
        pytest.param("5mcg/kg per min", "en", "5", "", ("µg", "kg", "min"), id="rate"),
        pytest.param("2 µmol", "de", "2", "", ("µmol",), id="micro-sign"),
        pytest.param("nach 3 Tagen", "de", "3", "", ("day",), id="inflected-unit"),
        pytest.param("en 2020 l'eau", "fr", "2020", "", (), id="elision-is-no-litre"),
        pytest.param("the 1990s", "en", "1990", "", (), id="decade"),
        pytest.param("wait 120s", "en", "120", "", ("s",), id="seconds"),
    ],
)
def test_number_is_read(text, language, value, sign, unit):
    (number,) = find_numbers(text, get_language(language))
    assert (number.value, number.sign, number.unit) == (Decimal(value), sign, unit)


@pytest.mark.parametrize(
    ("text", "language", "values"),
    [
        ("two hundred and forty-one", "en", [241]),
        ("two and three", "en", [2, 3]),
        ("tension", "en", []),
        ("dreihundertfünfundzwanzig", "de", [325]),
        ("deux cent quatre-vingt-dix-sept", "fr", [297]),
        ("vingt et un", "fr", [21]),
    ],
)
def test_number_words_are_read(text, language, values):
    assert [word.value for word in find_number_words(text, get_language(language))] == values


@quick
@given(st.integers(0, 10**12), st.integers(0, 4), LANGUAGES)
def test_localised_amount_keeps_its_value(digits, places, language):
    value = Decimal(digits).scaleb(-places)
    (ours,) = find_numbers(f"add {value:,f} mg", get_language("en"))
    (theirs,) = find_numbers(f"{localise(ours, get_language(language))} mg", get_language(language))
    assert ours.value == theirs.value == value
    assert theirs.native


@quick
@given(TEXTS, LANGUAGES)
def test_every_digit_is_in_one_number(text, language):
    numbers = find_numbers(text, get_language(language))
    assert_in_order([number.span for number in numbers], text)
    assert sum(len(number.digits) for number in numbers) == sum(map(str.isdecimal, text))


@pytest.mark.parametrize(
    "literal",
    ["https://example.org/a_(b)?x=1", "a.b@example.org", "%1$s", "%.1f", "{{room.id}}", "{0}",
     "`ls -l`", "--dry-run", "/etc/pump/limits", "C:\\Data\\log", "max_rate", "notes.txt",
     "\x1b[1;32m"],
)  # fmt: skip
def test_literal_is_protected_without_its_punctuation(literal):
    text = f"Use (see {literal}), then {literal}."
    assert [item.span.of(text) for item in find_protected(text)] == [literal, literal]


def test_prose_is_not_protected():
    text = "A 5% solution and/or 10 mg/kg/day, e.g. 20%-30% of a 5mg dose."
    assert find_protected(text) == find_identifiers(text) == []


@quick
@given(TEXTS)
def test_protected_spans_are_in_order(text):
    for find in (find_protected, find_identifiers):
        assert_in_order([item.span for item in find(text)], text)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Stop. Is it wet? Dry it.", ["Stop.", "Is it wet?", "Dry it."]),
        ("Add approx. 5 mL (see Fig. 2). Mix.", ["Add approx. 5 mL (see Fig. 2).", "Mix."]),
        ("Use No. 5 for E. coli. Ask Dr. Li.", ["Use No. 5 for E. coli.", "Ask Dr. Li."]),
        ("Take 1 tab. b.i.d. with food.", ["Take 1 tab. b.i.d. with food."]),
        ("Wait 5 min. Open the lid.", ["Wait 5 min.", "Open the lid."]),
        ("1. Open it.\n• Close it.\nb) Lock it.", ["Open it.", "Close it.", "Lock it."]),
        ("Take vitamin D. Do not chew.", ["Take vitamin D.", "Do not chew."]),
        ("-20 °C is enough.", ["-20 °C is enough."]),
        ("> 5 mg is toxic.", ["> 5 mg is toxic."]),
    ],
)
def test_sentences_are_split(text, sentences):
    assert [span.of(text) for span in split_sentences(text, get_language("en"))] == sentences


def test_only_a_long_sentence_is_cut_at_a_conjunction():
    assert (
        split_clauses("Open the valve and close the lid.", get_language("en"), [], anywhere=False)
        is None
    )
    text = "Open " + "the valve " * 12 + "and close " + "the lid " * 12
    assert (
        split_clauses(text, get_language("en"), [], anywhere=False)[1]
        .of(text)
        .startswith("and close")
    )


@quick
@given(TEXTS, LANGUAGES)
def test_sentences_are_in_order_and_lose_no_word(text, language):
    text += " valve"
    spans = split_sentences(text, get_language(language))
    assert_in_order(spans, text)
    assert sum(span.of(text).count("valve") for span in spans) == text.count("valve")
    assert not any("\n" in span.of(text) for span in spans)


@quick
@given(TEXTS, TEXTS, LANGUAGES, LANGUAGES)
def test_findings_point_into_their_texts(text, translation, source, target):
    read = read_source(text, get_language(source), get_language(target), (), find_protected(text))
    for finding in verify(read, translation).findings:
        assert_in_order([finding.source] if finding.source else [], text)
        assert_in_order([finding.target] if finding.target else [], translation)
