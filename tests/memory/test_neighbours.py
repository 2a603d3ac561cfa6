"""A memory's words and phrases in sentences with no near match. The pairs are model-written."""

import pytest

from kdmt.languages import get_language
from kdmt.memory import Memory
from kdmt.memory.neighbours import Neighbours
from kdmt.repair.neighbours import NeighbourReader
from kdmt.verify import read_source


def memory_of(pairs):
    return Memory.from_pairs(pairs, source="en", target="de")


def test_pairs_are_chosen_to_cover_the_sentence():
    alike = [(f"Open the red valve {n}.", "x") for n in range(20)]
    memory = memory_of([*alike, ("A gasket.", "old"), ("A gasket.", "new"), ("Unrelated", "y")])
    pairs = memory.neighbours("Open the red valve and check its gasket.").pairs
    assert [pair.target for pair in pairs if pair.target != "x"] == ["new"]


def test_a_word_is_barred_unless_the_sentence_has_what_it_always_translates():
    pairs = [
        ("Somnolence, insomnia", "Schlaflosigkeit, Somnolenz"),
        ("Insomnia is rare.", "Schlaflosigkeit ist selten."),
        ("Report any insomnia.", "Melden Sie Schlaflosigkeit."),
    ]
    assert memory_of(pairs).neighbours("Somnolence and ataxia").barred == ("schlaflosigkeit",)
    assert memory_of(pairs).neighbours("Insomnia and ataxia").barred == ()


def test_each_of_several_memories_has_its_say():
    lower = memory_of([("A valve", "old"), *((f"A valve {n}", "x") for n in range(9))])
    upper = memory_of([("A valve", "new"), ("A pump", "y")])
    merged = Neighbours.merged([one.neighbours("A valve or a pump") for one in (upper, lower)])
    assert sorted(pair.target for pair in merged.pairs) == ["new", "x", "x", "x", "x", "y"]


CORRECTED = [
    (
        "Wipe the lens with a dry cloth.",
        "Wischen Sie die Linse mit einem trockenen Tuch ab.",
    ),
    ("The wizard asks for a password.", "Der Einrichtungshelfer fragt nach einem Kennwort."),
    (
        "It must be given intravenously by a nurse.",
        "Es muss intravenös von einer Pflegekraft gegeben werden.",
    ),
]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("If you have forgotten your name or password, call the office.", "Kennwort"),
        ("The wizard shows three pages.", "Einrichtungshelfer"),
    ],
)
def test_one_correction_reaches_another_sentence(translator, text, wanted):
    plain, memory = translator("de", knowledge=False), memory_of(CORRECTED)
    assert wanted not in plain.translate(text).text
    result = plain.using(memory=memory).translate(text)
    assert result.segments[0].match is None
    assert wanted in result.text


@pytest.mark.parametrize(("route", "votes"), [("intravenously", True), ("intrathecally", False)])
def test_a_word_votes_only_if_the_sentence_has_what_it_translates(translator, route, votes):
    model, text = translator("de").model, f"The nurse gives it {route}."
    source = read_source(text, get_language("en"), get_language("de"))
    datastore = NeighbourReader(model).datastore(source, memory_of(CORRECTED[2:]).neighbours(text))
    voting = {model.vocabulary.texts[token].strip() for token in datastore.tokens}
    assert "Pflege" in voting
    assert ("intra" in voting) == votes
