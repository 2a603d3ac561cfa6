import random
from collections import Counter

import pytest

from kdmt import TermGraph
from kdmt.memory import Memory
from kdmt.model import load_model
from kdmt.model.checkpoint import Checkpoint, find_checkpoint
from kdmt.model.families import t5
from kdmt.model.tuning import Tuning
from kdmt.training import Recipe
from kdmt.training.augmentation import ExampleBuilder, LanguageResources
from kdmt.training.data.cleaning import Pair, clean, hold_out, overlap_key
from kdmt.training.network import initialisation
from kdmt.training.network.vocabulary import extend
from tests.training import toy

PAIRS = [
    ("Give 5 mg of aspirin with water.", "Geben Sie 5 mg Aspirin mit Wasser."),
    ("Give 20 mg of aspirin with milk.", "20 mg Aspirin mit Milch geben."),
]


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("marked"), "google-t5/t5-small"
    model = initialisation.pretrained(find_checkpoint(name), folder)
    marks = Tuning(hints=True, matches=True).marks
    extend(folder, model, load_model(name, "en", "de").vocabulary, [], marks)
    model.config.save_pretrained(folder)
    vocabulary = t5.vocabulary(Checkpoint(name, folder), model.config.vocab_size, "en", "de")
    (terms := folder / "terms.csv").write_text("en,de,type\naspirin,Aspirin,drug\nwater,Wasser,\n")
    memory = Memory.from_pairs(PAIRS, source="en", target="de")
    glossary, pairs = TermGraph.load(terms).glossary("en", "de"), [Pair(*p, "de") for p in PAIRS]
    return LanguageResources(vocabulary, vocabulary, glossary, memory, pairs)


def shown(known, example):
    names = known.vocabulary.source.names
    return "".join(names[t] for t in example.source[5:-1]).replace("▁", " ").replace("kdmt:", "")


def test_entities_weigh_by_their_type_and_numbers_count(known):
    examples = ExampleBuilder({"de": known}, Recipe(knowledge=1.0), 512)
    example = examples.make(Pair(*PAIRS[0], "de"), random.Random(0))
    heavy = {
        weight: known.vocabulary.decode(
            [t for t, w in zip(example.labels, example.weights, strict=True) if w == weight]
        )[0]
        for weight in (1, 2, 3)
    }
    assert heavy == {1: "Geben Sie mit.", 2: "Wasser", 3: "5 mg Aspirin"}


def test_a_pair_is_seen_bare_with_hints_and_with_another_pairs_translation(known):
    examples = ExampleBuilder({"de": known}, Recipe(fuzzy=True, hints=True), 512)
    seen = {shown(known, examples.make(known.pairs[0], random.Random(n))) for n in range(200)}
    assert " Give 5 mg of aspirin with water." in seen
    assert " Give 5 mg of<term> aspirin<as> Aspirin<end> with<term> water<as> Wasser<end>." in seen
    assert (
        " Give 5 mg of<known> aspirin with<new> water<old>.<match> 5 mg Aspirin mit Milch geben."
        in seen
    )
    assert any(text.endswith(f"<match> {PAIRS[1][1]}") for text in seen)  # one that does not fit
    assert not any("Geben Sie" in text for text in seen)


def test_a_development_pair_has_its_terms_and_its_match_as_in_translation(known):
    examples = ExampleBuilder({"de": known}, Recipe(fuzzy=True, hints=True), 512)
    text = shown(known, examples.as_translated(known.pairs[0]))
    assert "<as> Wasser<end>" in text
    assert text.endswith("<match> 5 mg Aspirin mit Milch geben.")


def test_unsound_pairs_are_dropped_and_counted():
    good = "Keep this medicine out of the reach of children."
    texts = [
        (good, "Bewahren Sie dieses Arzneimittel für Kinder unzugänglich auf."),
        (good, "Bewahren Sie dieses  Arzneimittel für Kinder unzugänglich auf. "),
        ('"Stop" the pump.', "Die Pumpe „anhalten“."),
        (
            "Staphylococcus aureus and Haemophilus influenzae",
            "Staphylococcus aureus und Haemophilus influenzae",
        ),
        ("Take 5 mg twice a day.", "Nehmen Sie zweimal täglich 50 mg ein."),
        (good, " "),
        (good, good),
        (
            good,
            "Tenir ce médicament hors de la vue et de la portée des enfants, dans son emballage.",
        ),
        (good + " Do not use it after the date on the carton, or if it is cloudy.", "Ja."),
    ]
    dropped = Counter()
    assert [pair.source for pair in clean(texts, "en", "de", dropped)] == [
        good,
        texts[2][0],
        texts[3][0],
    ]
    assert dropped == {
        "duplicate": 1,
        "empty": 1,
        "wrong language": 2,
        "misaligned": 1,
        "other amounts": 1,
    }


def test_shifted_lines_are_found_by_their_words():
    chance = random.Random(0)
    words = ["".join(chance.choices("bdgklmnprst", k=3)) + "a" for _ in range(300)]
    sources = [chance.sample(words, 8) for _ in range(600)]
    targets = [[word[::-1] + "o" for word in source] for source in sources]
    targets[:20] = targets[1:21]
    texts = [(" ".join(one), " ".join(other)) for one, other in zip(sources, targets, strict=True)]
    kept = [(pair.source, pair.target) for pair in clean(texts, "ia", "io", Counter())]
    assert kept == texts[20:]


def test_the_held_out_part_shares_no_sentence():
    texts = list(zip(*(toy.sentences(toy.SEEN, side) for side in ("en", "de")), strict=True))
    texts += [(one.upper() + ".", other + "!") for one, other in texts]
    train, dev = hold_out([Pair(*pair, "de") for pair in texts], 10)
    assert (len(train), len(dev)) == (134, 10)
    assert not {overlap_key(pair.source) for pair in train} & {
        overlap_key(pair.source) for pair in dev
    }
