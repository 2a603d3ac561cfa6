"""What the words beside it say about a verb or a particle."""

from kdmt.languages.de.lexicon import adjectives, dictionary, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import (
    COORDINATORS,
    FUNCTION_WORDS,
    NUMERALS,
    PREPOSITIONS,
)
from kdmt.languages.de.syntax.tokens import QUOTES, STOPS, Tokens

DASHES = frozenset("-–—")
COMMAS = DASHES | {","}
_AFTER_PARTICLE = COMMAS | QUOTES | STOPS | {"", "(", ")", "…"}
_SECOND_PERSON = frozenset([Form.FIRST, Form.IMPERATIVE])


def ends_phrase(tokens: Tokens, at: int) -> bool:
    """Whether nothing follows a word that would have to stand before a clause's last verb."""
    following = tokens[at + 1].word
    while following in QUOTES:
        at += 1
        following = tokens[at + 1].word
    return not following[:1].isalnum() or following in COORDINATORS or following in ("als", "wie")


def has_no_later_helper(tokens: Tokens, at: int) -> bool:
    """So that a verb cannot be one of a list: `geöffnet, geprüft und geschlossen werden`."""
    rest = range(at + 1, tokens.sentence(at).stop)
    return not any(verbs.helper(tokens[n].word) and ends_phrase(tokens, n) for n in rest)


def has_zu(tokens: Tokens, at: int) -> bool:
    forms = verbs.forms_of(tokens[at].word)
    return Form.ZU_INFINITIVE in forms or (tokens[at - 1].word == "zu" and Form.INFINITIVE in forms)


def stands_as_particle(tokens: Tokens, at: int) -> bool:
    """Whether a word is where a particle can be, and a preposition or an article cannot."""
    word, following, third = (tokens[at + step].word for step in range(3))
    if following in QUOTES and third[:1].isalnum() and tokens[at + 1].start > tokens[at].end:
        return False
    if following in COORDINATORS and word in FUNCTION_WORDS:  # mit oder ohne, ein oder zwei
        paired = third in PREPOSITIONS and not ends_phrase(tokens, at + 2)
        return not (paired or (word == "ein" and (third in NUMERALS or third == "mehrere")))
    if following[:1].isalnum() or following in _AFTER_PARTICLE:
        # A prepositional phrase may follow the bracket: Das tritt auf bei Kindern.
        return ends_phrase(tokens, at) or (following in ("bei", "für") and word != "ein")
    return False


def acts_as_verb(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    if not word.islower() or not (forms := verbs.forms_of(word)):
        return False
    if word in FUNCTION_WORDS:
        return word == "sein" and tokens.noun_after(at) is None
    if verbs.helper(word) or tokens[at + 1].word == "sie":
        return True
    if tokens.is_attribute(at) or dictionary.lemmas(word, "adverb"):
        return False
    before = tokens[at - 1].word
    if forms <= _SECOND_PERSON:
        first = not before[:1].isalnum() or before in (*COORDINATORS, "bitte")
        return "ich" in (before, tokens[at + 1].word) or (first and not adjectives.readings(word))
    last = ends_phrase(tokens, at) or _is_helper_or_zu(tokens[at + 1].word)
    if forms <= NON_FINITE:
        return last and Form.PRESENT_PARTICIPLE not in forms
    return Form.PARTICIPLE in forms or word not in dictionary.lemmas(word, "adjective")


def _is_helper_or_zu(word: str) -> bool:
    return word == "zu" or bool(verbs.helper(word))
