"""What the default recipe chooses, and what a tuned model keeps of its data."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from kdmt import Text, Translator
from kdmt.knowledge import Glossary
from kdmt.model.tuning import Tuning
from kdmt.repair.knowledge import as_tuned
from kdmt.training.config import RDROP, RECIPES, Recipe, Schedule, TrainConfig
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset
from kdmt.training.own_words import own_words
from kdmt.training.regularisation import Regularisation
from kdmt.training.replay import replay_pairs
from kdmt.translator.reading import read_document

CONFIG = TrainConfig((Path("a.tsv"),), "en", ("de",), Path("out"), "some/model")
NO_TERMS = Glossary.empty("en", "de")


@pytest.mark.parametrize(
    ("changes", "first", "third"),  # dropout and R-Drop in those epochs
    [
        ({}, (False, 0), (True, RDROP)),
        ({"recipe": RECIPES["plain"]}, (True, 0), (True, 0)),
        ({"recipe": Recipe(rdrop=2)}, (True, 2), (True, 2)),
        ({"schedule": Schedule(dropout=0.2)}, (True, 0), (True, RDROP)),
        ({"model": None, "from_scratch": "tiny"}, (True, 0), (True, RDROP)),
    ],
)
def test_regularisers_wait_until_pairs_come_again_unless_they_are_set(changes, first, third):
    plan = Regularisation.of(replace(CONFIG, **changes), steps_an_epoch=10)
    assert [(plan.at(step).dropout, plan.at(step).rdrop) for step in (19, 20)] == [first, third]
    assert plan.passes(30) == sum(plan.at(step).copies for step in range(30))


def test_replay_is_the_base_models_own_translation_of_text_that_ships_with_kdmt():
    def load(_):
        def translate(texts):
            return [SimpleNamespace(source=text, text=text.upper()) for text in texts]

        return SimpleNamespace(translate=translate)

    own = [Pair(f"source {at}", f"target {at}", "de") for at in range(30)]
    pairs = replay_pairs(CONFIG, Dataset(own, [], [], Counter()), load)
    assert len(pairs) == 30
    assert all(pair.general and pair.target == pair.source.upper() for pair in pairs)
    assert replay_pairs(CONFIG, Dataset(own, [], own, Counter()), load) == []


def test_the_knowledge_leaves_a_tuned_model_the_words_that_its_data_taught():
    source = "The patient has a headache and nausea."
    pairs = [Pair(source, "Der Patient hat Schädelbrummen und Übelkeit.", "de")] * 2
    words = own_words(pairs, {"de": NO_TERMS}, None)
    assert words == {"headache"}

    [[sentence]] = read_document([Text(source)], NO_TERMS, "hard", knowledge=True)

    def guarded(tuning):
        concepts = as_tuned(sentence.source, tuning).concepts
        return {one.term for one in concepts if one.certainty != "unsure"} - {"patient"}

    assert guarded(Tuning()) == {"headache", "nausea"}
    assert guarded(Tuning("en", ("de",), own_words=tuple(words))) == {"nausea"}
    assert guarded(Tuning("en", ("de",))) == set()  # a record that does not list them


@pytest.mark.parametrize(
    ("habits", "wanted"),
    [(("infinitive",), "Die Tür schließen."), (("informal",), "Schließe die Tür.")],
)
def test_a_tuned_model_keeps_the_style_of_its_data(translator, habits, wanted):
    model = replace(translator("de").model, tuning=Tuning("en", ("de",), habits=habits))
    assert Translator(model, NO_TERMS).translate("Close the door.").text == wanted
