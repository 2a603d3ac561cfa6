"""What agrees with a noun from outside its phrase: pronouns that refer to it, and its verb."""

from collections.abc import Iterator
from itertools import product

from kdmt.languages.de.lexicon import adjectives, nouns, verbs
from kdmt.languages.de.lexicon.conjugation import PLURAL_OF
from kdmt.languages.de.lexicon.declension import (
    CASES,
    CONTRACTIONS,
    COORDINATORS,
    DETERMINERS,
    PERSONAL,
    PLURAL,
    PREPOSITIONS,
    PRONOMINAL,
    RELATIVE,
    SUBORDINATORS,
    Cell,
    pronominal_adverbs,
)
from kdmt.languages.de.syntax import chunking, clauses, noun_phrases, places, predicates, roles
from kdmt.languages.de.syntax.arguments import Choice, combined
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import STOPS, Tokens
from kdmt.text.edits import Edit

_POSSESSIVE = {"m": "sein", "n": "sein", "f": "ihr", PLURAL: "ihr"}
_ADVERBIAL = frozenset("an auf durch für gegen über um".split())
_PERSONS = frozenset("jemand man niemand wer".split())


def following_edits(tokens: Tokens, first: int, last: int, old: str, new: str) -> Choice:
    """Ways to make pronouns follow the words `first` to `last` from one gender to another."""
    if old == new:
        return [[]]
    choices = [*_relatives(tokens, last, old, new), *_pronouns(tokens, first, last, old, new)]
    return combined(*choices, *_ellipses(tokens, first, last, old, new))


def verb_edits(tokens: Tokens, subject: int, plural: bool) -> list[Edit]:
    """Put the finite verb of a subject's clause into a number."""
    at = predicates.finite_verb(tokens, clauses.clause_of(tokens, subject))
    if at is None or tokens[subject + 1].word in COORDINATORS:
        return []
    pairs = [pair if plural else pair[::-1] for pair in PLURAL_OF.items()]
    for reading, (old, new) in product(verbs.readings(tokens[at].word), pairs):
        if old in reading.forms:
            return [tokens.replace(at, reading.verb.particle + verbs.inflected(reading.verb, new))]
    return []


def partitive_edits(phrase: NounPhrase, old: str, gender: str) -> list[Edit]:
    """`eine der Tabletten`: the pronoun has the gender of the plural after it."""
    tokens, at = phrase.tokens, phrase.first - 1
    word = tokens[at].word
    stem = next((stem for stem in ("ein", "kein", "jed") if word.startswith(stem)), "")
    if not (stem and gender and word in DETERMINERS and phrase.governor in ("", "von")):
        return []
    genders = {each for noun in nouns.analyses(old) for each in noun.genders}
    cases = PREPOSITIONS.get(tokens[at - 1].word) or [*roles.subject_or_object(tokens, at), "dat"]
    for case, was in product(cases, sorted(genders)):
        if word == stem + PRONOMINAL[Cell(case, was)]:
            return [tokens.replace(at, stem + PRONOMINAL[Cell(case, gender)])]
    return []


def relative_corrections(phrase: NounPhrase) -> Choice:
    """None, unless a relative pronoun follows the noun and fits no word before it."""
    tokens, at = phrase.tokens, phrase.noun + 2
    word = tokens[at].word
    if word not in ("der", "die", "das", "den") or not chunking.is_relative(tokens, at):
        return []
    earlier = [other for other in range(tokens.sentence(at).start, at) if tokens[other].is_noun]
    # With several nouns, it may be the plural of a list.
    if word == "die" and earlier[1:]:
        return []
    for other in earlier:
        cells = _all_cases(tokens, other)
        if not cells or any(RELATIVE[cell] == word for cell in cells):
            return []
    gender = _agreeing_cells(tokens, phrase.noun)[0].gender
    cases = {"der": ["nom"], "den": ["acc"]}.get(word) or roles.subject_or_object(tokens, at)
    return [[tokens.replace(at, RELATIVE[Cell(case, gender)])] for case in cases]


def _ellipses(tokens: Tokens, first: int, last: int, old: str, new: str) -> Iterator[Choice]:
    """`durch einen neuen`: another phrase that has left the noun out."""
    start = chunking.read(tokens, first).first
    before = [start - 2] * (
        tokens[start - 1].word in COORDINATORS
    )  # die erste und die letzte Seite
    for at in (*before, *range(last + 2, tokens.sentence(last).stop)):
        ends = places.ends_phrase(tokens, at) or bool(verbs.readings(tokens[at + 1].word))
        ends = ends or (
            tokens[at + 1].word in verbs.PARTICLES and places.stands_as_particle(tokens, at + 1)
        )
        goes_on = tokens[at + 1].word in (*PREPOSITIONS, *CONTRACTIONS)  # die zweite am Abend
        if (
            (ends or goes_on)
            and adjectives.ending_of(tokens[at].word)
            and tokens.noun_after(at) is None
        ):
            phrase = chunking.read(tokens, at + 1)
            cells = [cell for cell in phrase.cells() if cell.gender == old]
            if phrase.determiner == at - 1 and tokens[at - 1].word != "am" and cells:
                cases = roles.likely_cases(phrase, (cell.case for cell in cells))
                yield [phrase.agreeing(Cell(case, new)) for case in cases] + [[]] * goes_on


def _has_gender(tokens: Tokens, at: int, gender: str) -> bool:
    """Whether a word may be a noun that a pronoun of this gender refers to."""
    cells = _agreeing_cells(tokens, at) if tokens[at].is_noun else []
    return PERSONAL[Cell("nom", gender)] in (PERSONAL[Cell("nom", cell.gender)] for cell in cells)


def _agreeing_cells(tokens: Tokens, at: int) -> list[Cell]:
    return [cell for _, cell in noun_phrases.readings(chunking.read(tokens, at))]


def _relatives(tokens: Tokens, last: int, old: str, new: str) -> Iterator[Choice]:
    ahead = range(last + 1, tokens.sentence(last).stop)
    comma = next((at for at in ahead if tokens[at].word in (",", *STOPS)), last)
    if tokens[comma].word != ",":
        return
    preposition = PREPOSITIONS.get(tokens[comma + 1].word)
    at = comma + 1 + bool(preposition)
    word = tokens[at].word
    table = DETERMINERS["welche"].forms if word.startswith("welch") else RELATIVE
    possible = (*preposition, "gen") if preposition else CASES
    cases = [case for case in possible if table[Cell(case, old)] == word]
    clause = clauses.clause_of(tokens, at)
    if not cases or not clause.subordinate or predicates.finite_verb(tokens, clause) is None:
        return
    # A name is no rival: der Dialog Optionen, in dem.
    between = [n for n in range(last + 2, comma) if tokens[n].is_noun]
    theirs = [
        cell
        for other in between
        for cell in _all_cases(tokens, other)
        if cell.case in possible and table[cell] == word
    ]
    if cases == ["dat"] and not preposition and any(cell.case == "nom" for cell in theirs):
        return  # die Anfrage an den Server, der
    rival = bool(theirs)
    noun = tokens.noun_after(at)
    # It may be that noun's article.
    if noun and chunking.read(tokens, noun).determiner == at and _agreeing_cells(tokens, noun):
        if tokens[at - 1].word in SUBORDINATORS:
            return
        rival = True
    if cases == ["nom", "acc"]:
        cases = roles.subject_or_object(tokens, at)
    ways = _ways(tokens, at, table, cases, old, new)
    # It may also refer to the noun that this one is an attribute of: Änderungen an der Datei, die.
    head = chunking.read(tokens, last).first - 1
    distant = tokens[head].is_noun and any(table[cell] == word for cell in _all_cases(tokens, head))
    yield [[], *ways] if rival else ways + [[]] * distant


def _all_cases(tokens: Tokens, noun: int) -> list[Cell]:
    return [Cell(case, cell.gender) for cell in _agreeing_cells(tokens, noun) for case in CASES]


def _pronouns(tokens: Tokens, first: int, last: int, old: str, new: str) -> Iterator[Choice]:
    rival = any(_has_gender(tokens, at, old) for at in range(first))
    own_clause = clauses.clause_of(tokens, last)
    for at in range(last + 1, len(tokens)):
        word = tokens[at].word
        rival = rival or _has_gender(tokens, at, old)
        if tokens.written(at) != word and word.startswith(("sie", "ih")):  # the polite form
            continue
        if word in DETERMINERS and tokens.noun_after(at) is not None:
            is_theirs = old in "mn" and not _PERSONS.isdisjoint(tokens.words_before(at))
            ways = [] if is_theirs else _possessive(tokens, at, old, new)
        else:
            ways = [] if at in own_clause.words else _personal(tokens, at, old, new)
        if not ways:
            continue
        # "es" often refers to nothing.
        doubtful = rival or (word == "es" and roles.subject_or_object(tokens, at) != ["acc"])
        yield [*ways, []] if doubtful else ways


def _possessive(tokens: Tokens, at: int, old: str, new: str) -> Choice:
    word, before, after = tokens[at].word, _POSSESSIVE[old], _POSSESSIVE[new]
    if DETERMINERS[word].lemma != before or before == after:
        return []
    return [[tokens.replace(at, after + word.removeprefix(before))]]


def _personal(tokens: Tokens, at: int, old: str, new: str) -> Choice:
    word = tokens[at].word
    table = DETERMINERS["diese"].forms if word.startswith("diese") else PERSONAL
    cases = [case for case in CASES[:3] if table[Cell(case, old)] == word]
    if len(cases) > 1:
        governed = tokens[at - 1].word in PREPOSITIONS and tokens[at - 2].word not in (",", "")
        cases = ["acc"] if governed else roles.subject_or_object(tokens, at)
    before = tokens[at - 1].word
    if cases == ["acc"] and new == "n" and table is PERSONAL and before in _ADVERBIAL:
        return [[tokens.replace(at - 1, pronominal_adverbs(before)[0], at)]]  # not: auf es
    return _ways(tokens, at, table, cases, old, new)


def _ways(
    tokens: Tokens, at: int, table: dict[Cell, str], cases: list[str], old: str, new: str
) -> Choice:
    ways = []
    for case in cases:
        edits = [tokens.replace(at, table[Cell(case, new)])]
        if case == "nom" and PLURAL in (old, new):
            edits += verb_edits(tokens, at, new == PLURAL)
        ways.append(edits)
    return ways
