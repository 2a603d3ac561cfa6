"""Faults of agreement in a noun phrase. Only what no other reading explains is one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.languages.de.lexicon import adjectives, dictionary, nouns, paradigms, verbs
from kdmt.languages.de.lexicon.declension import (
    CONTRACTIONS,
    DETERMINERS,
    PLURAL,
    PREPOSITIONS,
    WEAK,
    Cell,
)
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.de.syntax import clauses, places
from kdmt.languages.de.syntax.chunking import follows_comma
from kdmt.languages.de.syntax.clauses import RELATIVES
from kdmt.languages.de.syntax.noun_phrases import NounPhrase, noun_cells
from kdmt.languages.de.syntax.tokens import QUOTES

# These stay in the singular after a number.
_MEASURE = re.compile(
    """(bar|bit|blatt|byte|cent|dollar|dutzend|euro|fuß|glas|grad|gramm|hub|joule
    |kilo|liter|löffel|mal|mann|meter|mol|paar|pfund|pixel|prozent|promille|punkt|sack
    |schluck|stück|uhr|volt|watt|zoll)$""",
    re.VERBOSE,
)
# These are also conjunctions, postpositions or adverbs.
_UNSURE_PREPOSITIONS = frozenset(
    """ab anstatt außer bis dank einschließlich entgegen gegenüber gemäß inklusive je laut ohne per
    pro seit statt um via während""".split()
)
_ALSO_PRONOUNS = frozenset("das dies dieses diese dieser ihr alle alles allen welche einer".split())
_CASE_NAMES = {"nom": "nominative", "acc": "accusative", "dat": "dative", "gen": "genitive"}
_GENDER_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter"}


def agrees(phrase: NounPhrase, candidates: Sequence[Noun], form: str) -> bool:
    """Whether a form of any of the nouns fits the words before it, however they are read."""
    if any(noun_cells(phrase, noun, form) for noun in candidates):
        return True
    if _may_belong_to_the_next(phrase):
        return True
    if phrase.numeral is not None and any(_is_measure(noun, form) for noun in candidates):
        return True
    return any(_fits(other, noun, form) for noun in candidates for other in _parses(phrase, noun))


def has_determiner(phrase: NounPhrase, candidates: Sequence[Noun]) -> bool:
    """Whether the determiner before a noun is certainly its own."""
    if phrase.determiner is None or _may_belong_to_the_next(phrase):
        return False
    word = phrase.tokens[phrase.determiner].word
    pronoun = word in _ALSO_PRONOUNS and phrase.preposition is None and phrase.determiner > 0
    return not pronoun and not any(_may_stand_alone(phrase, noun) for noun in candidates)


def explain(phrase: NounPhrase, noun: Noun, form: str) -> str:
    tokens = phrase.tokens
    first = phrase.first
    words = tokens.text[tokens[first].start : tokens[phrase.noun].end]
    possible = phrase.cells()
    fitting = [cell for cell in possible if noun.forms(cell)]
    if form == noun.singular and any(cell.gender != PLURAL for cell in possible):
        fitting = [cell for cell in fitting if cell.gender != PLURAL]
    if not paradigms.cells(noun, form):
        reason = f"“{noun.lemma}” has no such form"
    elif not possible:
        reason = "the words before the noun do not agree in case or ending"
    elif fitting and any(cell.gender == fitting[0].gender for cell in paradigms.cells(noun, form)):
        reason = f"the {_CASE_NAMES[fitting[0].case]} is “{_form_for(phrase, noun, fitting[0])}”"
    elif phrase.numeral is not None and fitting:
        reason = f"the plural is “{_form_for(phrase, noun, fitting[0])}”"
    elif noun.singular and any(cell.gender != PLURAL for cell in paradigms.cells(noun, form)):
        reason = f"“{noun.lemma}” is {' or '.join(map(_GENDER_NAMES.__getitem__, noun.genders))}"
    else:
        reason = f"“{form}” is a plural"
    return f"“{words}” does not agree: {reason}"


def _form_for(phrase: NounPhrase, noun: Noun, cell: Cell) -> str:
    return noun.forms(cell, phrase.ending(cell))[0]


def _may_belong_to_the_next(phrase: NounPhrase) -> bool:
    """Whether the words before the noun may agree with a later one.

    That is so in an open compound (`das Daten Menü`), in a coordination of compounds, and in an
    attribute with an object (`ein Daten verarbeitendes System`).
    """
    tokens, at = phrase.tokens, phrase.noun
    following = tokens[at + 1]
    touches = following.start == tokens[at].end and following.word in "(/"
    if tokens[at - 1].word in QUOTES or (touches and following.word):
        return True
    if "-" in (following.word, tokens[at + 2].word[:1]):
        return True
    ahead = at + 1
    while tokens[ahead].is_noun:
        word = tokens[ahead].word
        found = [noun for noun in nouns.analyses(word) if noun.certain]
        if not found or any(noun_cells(replace(phrase, noun=ahead), n, word) for n in found):
            return True
        ahead += 1
    later = tokens.noun_after(at)
    if later is None or not adjectives.ending_of(following.word):
        return False
    if phrase.numeral is not None and phrase.determiner is not None:  # eine 2 Meter lange Leitung
        return True
    moved = replace(phrase, noun=later, adjectives=(at + 1,), numeral=None)
    return bool(moved.cells()) and adjectives.is_participle(
        following.word.removesuffix(adjectives.ending_of(following.word))
    )


def _parses(phrase: NounPhrase, noun: Noun) -> Iterator[NounPhrase]:
    """The phrase, and what is left of it if some words are taken for something else."""
    tokens = phrase.tokens
    if phrase.numeral is not None and not noun.plurals and not noun.adjectival:
        yield from _parses(replace(phrase, numeral=None), noun)
    if phrase.preposition is not None and _may_not_govern(phrase):
        yield from _parses(replace(phrase, preposition=None), noun)
    if phrase.determiner is not None and _may_stand_alone(phrase, noun):
        bare = replace(phrase, determiner=None, preposition=None, start=phrase.determiner + 1)
        yield from _parses(bare, noun)
    if phrase.adjectives and phrase.determiner is None and phrase.preposition is None:
        word = tokens[phrase.adjectives[0]].word
        if adjectives.is_adverb(word) or (verbs.readings(word) and phrase.start > 0):
            yield from _parses(replace(phrase, adjectives=phrase.adjectives[1:]), noun)
    yield phrase


def _is_measure(noun: Noun, form: str) -> bool:
    unit = bool(_MEASURE.search(noun.lemma.lower()))
    return unit and paradigms.key(form) == paradigms.key(noun.singular)


def _may_not_govern(phrase: NounPhrase) -> bool:
    assert phrase.preposition is not None
    tokens, at = phrase.tokens, phrase.preposition
    word, before = tokens[at].word, tokens[at - 1]
    if word in CONTRACTIONS:
        return False
    if word in _UNSURE_PREPOSITIONS or (before.word, word) in (("was", "für"), ("wie", "vor")):
        return True
    if dictionary.lemmas(tokens[at + 1].word, "adverb") and phrase.adjectives:  # nach oben offener
        return True
    if word == "zu":  # bis zu drei Tage, zu viele Fehler
        return before.word in ("bis", "und") or (
            phrase.determiner is None and bool(phrase.adjectives)
        )
    if word in ("nach", "aus", "an", "auf"):  # der Reihe nach, von hier aus
        earlier = {token.word for token in tokens.row[max(0, at - 5) : at - 1]}
        return before.word in ("Reihe", "Meinung", "und") or not earlier.isdisjoint(("von", "vom"))
    return False


def _may_stand_alone(phrase: NounPhrase, noun: Noun) -> bool:
    """Whether the determiner may be a pronoun, or another word's."""
    assert phrase.determiner is not None
    tokens, at = phrase.tokens, phrase.determiner
    word, before = tokens[at].word, tokens[at - 1].word
    if phrase.extended:
        return True
    if word in RELATIVES and follows_comma(phrase):
        last = clauses.clause_of(tokens, at).verbs[-1:]
        return not any(places.has_zu(tokens, verb) for verb in last)
    if word in ("eine", "einen") and (
        before in DETERMINERS or before == "zum"
    ):  # dieses eine Fenster
        return True
    if tokens[at + 1].word in ("wenig", "paar", "bisschen") or (before, word) == ("vor", "allem"):
        return True
    if word not in _ALSO_PRONOUNS or phrase.preposition is not None or at == 0:
        return False
    if tokens.written(at) == "Ihr":
        return False
    # Then the noun has no determiner, which a singular that can be counted needs.
    in_plural = any(
        cell.gender == PLURAL for cell in paradigms.cells(noun, tokens[phrase.noun].word)
    )
    subject = before in ("wenn", "ob", "dass", "da", "falls", "weil") or verbs.helper(before)
    return bool(subject) and (in_plural or not noun.plurals)


def _fits(phrase: NounPhrase, noun: Noun, form: str) -> bool:
    if noun_cells(phrase, noun, form):
        return True
    own = paradigms.cells(noun, form)
    if not own or phrase.determiner is not None:
        return False
    tokens = phrase.tokens
    if not phrase.adjectives and phrase.numeral is None:
        if noun.adjectival:  # in a list, the determiner may be the first item's
            return phrase.preposition is None
        # A bare singular is not declined: von Patient zu Patient.
        return phrase.preposition is None or paradigms.key(form) == paradigms.key(noun.singular)
    if phrase.preposition is not None or not phrase.adjectives or _opens_phrase(phrase):
        return False
    # The determiner may be out of sight, before a list or a complement.
    endings = {adjectives.ending_of(tokens[at].word) for at in phrase.adjectives}
    counted = (cell for cell in own if phrase.numeral is None or cell.gender == PLURAL)
    return any(endings == {WEAK[cell]} for cell in counted)


def _opens_phrase(phrase: NounPhrase) -> bool:
    before = phrase.tokens[phrase.start - 1].word
    if before in ("", "sie", ".", ":"):
        return True
    return before not in PREPOSITIONS and bool(verbs.helper(before))
