"""A made-up task that a tiny model learns in seconds: three words, each with one translation."""

import itertools
import random

WORDS = {
    "en": ["red green blue black", "pump valve filter cable hose", "leaks works stops hums"],
    "de": [
        "rote grüne blaue schwarze",
        "Pumpe Klappe Matte Leitung Röhre",
        "leckt läuft steht summt",
    ],
    "fr": ["rouge verte bleue noire", "pompe vanne grille corde gaine", "fuit marche cale vibre"],
}
_ALL = random.Random(0).sample(list(itertools.product(range(4), range(5), range(4))), 80)
SEEN, UNSEEN = _ALL[:72], _ALL[72:]


def sentences(choices, language):
    slots = [words.split() for words in WORDS[language]]
    return [" ".join(slot[at] for slot, at in zip(slots, one, strict=True)) for one in choices]


def write_table(path, languages=("en", "de"), choices=SEEN):
    rows = zip(*([language, *sentences(choices, language)] for language in languages), strict=True)
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def right(translator):
    """How many of the eight unseen sentences it translates exactly."""
    results = translator.translate(sentences(UNSEEN, "en"))
    wanted = sentences(UNSEEN, translator.glossary.target)
    return sum(result.text == text for result, text in zip(results, wanted, strict=True))
