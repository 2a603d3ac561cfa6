"""From a word to its entries in the lexicon."""

from dataclasses import dataclass
from functools import lru_cache

from kdmt.languages.de.lexicon import adjectives, dictionary, nouns, paradigms, verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import PLURAL
from kdmt.languages.grammar import Gender, PartOfSpeech

_GENDERS: dict[str, Gender] = {"m": "masculine", "f": "feminine", "n": "neuter"}


@dataclass(frozen=True, slots=True)
class Analysis:
    lemma: str  # a noun's is its singular, if it has one
    part_of_speech: PartOfSpeech
    plural: bool = False  # of a noun; a form that can be either has two analyses
    genders: tuple[Gender, ...] = ()  # the usual one first; none if unknown


@lru_cache(maxsize=1 << 15)
def analyses(word: str) -> tuple[Analysis, ...]:
    """All that a word can be. A capitalised one may begin a sentence, so it can be anything."""
    lower = word.lower()
    found = _nouns(word.capitalize() if word.isupper() else word) if word != lower else []
    found += [Analysis(reading.verb.lemma, "verb") for reading in verbs.readings(lower)]
    for reading in adjectives.readings(lower):
        lemma = reading.adjective.lemma
        found.append(Analysis(lemma, "adjective"))
        for each in verbs.readings(lemma.removesuffix("d") if lemma.endswith("nd") else lemma):
            if lemma.endswith("nd") or Form.PARTICIPLE in each.forms:
                found.append(Analysis(each.verb.lemma, "verb"))
    if dictionary.lemmas(lower, "adverb"):
        found.append(Analysis(lower, "adverb"))
    return tuple(dict.fromkeys(found))


def _nouns(word: str) -> list[Analysis]:
    found = []
    for noun in nouns.analyses(word):
        known = noun.genders != nouns.ANY_GENDER
        genders = tuple(_GENDERS[gender] for gender in noun.genders if known)
        numbers = {cell.gender == PLURAL for cell in paradigms.cells(noun, word)}
        found += [Analysis(noun.lemma, "noun", plural, genders) for plural in sorted(numbers)]
    return found
