"""Qualifiers, negations that moved and amounts that changed places, on model-written sentences."""

import re
from pathlib import Path

import pytest

from kdmt.languages import get_language
from kdmt.translator.checking import check_texts
from kdmt.verify import read_source, verify
from tests.conftest import calls


def findings(source, translation, language="de", source_language="en"):
    read = read_source(source, get_language(source_language), get_language(language))
    return verify(read, translation).findings


def cases():
    table = Path(__file__).with_name("qualifier_cases.txt").read_text(encoding="utf-8")
    for block in table.strip().split("\n\n")[1:]:
        heading, *translations = block.split("\n")
        name, source = heading.split(" | ")
        for language, translation in zip(("de", "fr"), translations, strict=True):
            start, choices, end = re.split("[{}]", translation)
            right, *harmful = (
                [" ".join((start + words + end).split()) for words in side.split("|")]
                for side in choices.split("!")
            )
            yield pytest.param(language, source, right, harmful, id=f"{name}-{language}")


@pytest.mark.parametrize(("language", "source", "right", "harmful"), list(cases()))
def test_right_wordings_pass_and_a_harmful_one_is_one_finding(language, source, right, harmful):
    wanted = dict.fromkeys(right, 0) | {text: 1 for texts in harmful for text in texts}
    assert {text: len(findings(source, text, language)) for text in wanted} == wanted


@pytest.mark.parametrize(("language", "source", "right", "harmful"), list(cases()))
def test_the_plain_wording_of_a_source_hides_no_fault(language, source, right, harmful):
    wanted = dict.fromkeys(right, False) | {text: True for texts in harmful for text in texts}
    checked = check_texts([(source, text) for text in wanted], target=language, knowledge=False)
    assert {one.text: bool(one.findings) for one in checked} == wanted


# The languages | source | translation | kind and severity | what is marked on each side
MARKED = """
opposite | en de | Shake it before use. | Nach Gebrauch schütteln. | qualifier error | before | Nach
lost | en fr | Use only cold water. | Utilisez de l'eau froide. | qualifier warning | only | -
neighbour | en de | It must be dry. | Es sollte trocken sein. | qualifier warning | must | sollte
modal | en de | It must not fall. | Es muss nicht fallen. | qualifier error | must not | muss
figure | en fr | Wait at least 5 days. | Attendez moins de 5 jours. | sign error | 5 days | 5 jours
only | en de | Do not use it here. | Verwenden Sie es nur hier. | negation error | not | nur
de-en | de en | Es darf nicht fallen. | It need not fall. | qualifier error | darf | need not
fr-en | fr en | Agiter avant emploi. | Shake it after use. | qualifier error | avant | after
de-fr | de fr | Morgens einnehmen. | À prendre le soir. | qualifier error | Morgens | soir
fr-de | fr de | Fréquent : nausées | Selten: Übelkeit | qualifier error | Fréquent | Selten
swap | de fr | Kinder 5 mg, Glucose 9 mg | Enfants 9 mg, glucose 5 mg | swap error | 5 mg | 9 mg
"""


@pytest.mark.parametrize("row", MARKED.strip().split("\n"), ids=lambda row: row.split()[0])
def test_fault_is_named_and_marked(row):
    _, pair, source, text, kind, *marked = row.split(" | ")
    (found,) = findings(source, text, *reversed(pair.split()))
    assert f"{found.kind} {found.severity}" == kind
    assert [found.source.of(source), found.target.of(text) if found.target else "-"] == marked


DOSES = "Take 5 mg in the morning and 5 mg in the evening."
NEGATIONS = "Do not shake the vial and do not freeze it."
MEALS = "Take insulin before meals and metformin before sport."


@pytest.mark.parametrize(
    ("source", "text", "follows"),
    [
        pytest.param(DOSES, "Morgens 50 mg und abends 5 mg nehmen.", " in the morning", id="dose"),
        pytest.param(DOSES, "Abends 50 mg und morgens 5 mg nehmen.", " in the evening", id="order"),
        pytest.param(DOSES, "Morgens 5 g und abends 5 mg nehmen.", " in the morning", id="unit"),
        pytest.param(
            NEGATIONS, "Die Flasche schütteln und nicht einfrieren.", " shake", id="first"
        ),
        pytest.param(
            NEGATIONS, "Die Flasche nicht schütteln und einfrieren.", " freeze", id="last"
        ),
        pytest.param(
            MEALS,
            "Insulin nach dem Essen und Metformin vor dem Sport nehmen.",
            " meals",
            id="before",
        ),
    ],
)
def test_of_two_alike_the_one_at_fault_is_marked(source, text, follows):
    assert source.startswith(follows, findings(source, text)[0].source.end)


def test_added_negation_is_marked_where_it_was_added():
    text = "Ne secouez pas le flacon et ne le congelez pas."
    (found,) = findings("Shake the vial and do not freeze it.", text, "fr")
    assert text[: found.target.end] == "Ne secouez pas"


def test_built_in_terms_are_anchors():
    source = "Inject 2 ml into the thigh and 1 ml into the shoulder."
    text = "Injizieren Sie {} ml in den Oberschenkel und {} ml in die Schulter."
    right, wrong = check_texts(
        [(source, text.format(2, 1)), (source, text.format(1, 2))], target="de"
    )
    assert (list(right.findings), [found.kind for found in wrong.findings]) == ([], ["swap"])


def test_short_clause_that_is_left_out_is_still_found():
    (found,) = findings("Switch off the oven before you leave.", "Éteignez le four.", "fr")
    assert found.kind == "omission"


def test_language_without_a_table_is_not_judged():
    assert findings("Use only cold water.", "Use sempre água fria.", "pt") == ()


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_tables_have_the_same_senses(code):
    table, senses = get_language(code).qualifiers, get_language("en").qualifiers.senses.keys()
    assert table.senses.keys() == senses >= {*table.plainest, *table.corrections}


def test_work_is_linear():
    def work(count):
        source = "".join(f"do not take {n} mg before meals, " for n in range(1, count))
        text = "".join(f"nehmen Sie {n} mg nach dem Essen, " for n in range(count, 1, -1))
        return calls(findings, source, text)

    work(10)
    assert work(800) < 6 * work(200)
