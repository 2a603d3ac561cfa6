"""The case of a noun phrase or a pronoun whose own form leaves it open."""

from collections.abc import Iterable

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import CASES, COORDINATORS
from kdmt.languages.de.lexicon.government import Complement
from kdmt.languages.de.syntax import arguments, chunking, clauses, noun_phrases, places, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import Tokens


def likely_cases(phrase: NounPhrase, possible: Iterable[str]) -> list[str]:
    """Those of the possible cases that the sentence leaves, the likeliest first."""
    tokens, allowed = phrase.tokens, set(possible)
    if phrase.preposition is not None:
        cases = [case for case in phrase.cases if case in allowed] or list(phrase.cases)
        return cases[:1] if cases[0] == "gen" else cases
    before = tokens[phrase.start - 1]
    if before.word in (",", *COORDINATORS) and tokens[phrase.start - 2].is_noun:
        first = chunking.read(tokens, phrase.start - 2)
        shared = allowed & {cell.case for cell in first.cells()}
        together = phrase.start - 2 in clauses.clause_of(tokens, phrase.noun).words
        if shared and together:
            inherited = likely_cases(first, shared)
            own = _free_cases(phrase, allowed) if phrase.determiner is not None else []
            return [case for case in dict.fromkeys(inherited + own) if case in allowed]
    return _free_cases(phrase, allowed)


def _free_cases(phrase: NounPhrase, allowed: set[str]) -> list[str]:
    tokens = phrase.tokens
    marked = phrase.determiner is not None or bool(phrase.adjectives)
    after_noun = tokens[phrase.start - 1].is_noun
    direct = [case for case in subject_or_object(tokens, phrase.start) if case in allowed]
    cases = ["gen"] if "gen" in allowed and marked and after_noun else []
    attribute = bool(cases) and not _may_have_dative_after(tokens, phrase.start - 1)
    cases += direct
    if "dat" in allowed and not attribute and (not direct or (marked and "nom" not in allowed)):
        cases.append("dat")
    return cases or [case for case in CASES if case in allowed][:1]


def _may_have_dative_after(tokens: Tokens, noun: int) -> bool:
    """A dative object follows a subject or another object, and needs a verb."""
    governed = chunking.read(tokens, noun).preposition is not None
    return not governed and bool(clauses.clause_of(tokens, noun).verbs)


def subject_or_object(tokens: Tokens, at: int) -> list[str]:
    """For a phrase that begins at `at` and is nominative or accusative."""
    clause = clauses.clause_of(tokens, at)
    helpers = [verbs.helper(tokens[verb].word) for verb in clause.verbs]
    linking = "sein" in helpers or ("werden" in helpers and _has_participle(tokens, clause))
    if linking or (not clause.verbs and len(clause.words) == len(tokens.sentence(at))):
        return ["nom"]
    if not clause.verbs:
        return ["nom", "acc"]
    if clause.subordinate and places.has_zu(tokens, clause.verbs[-1]):
        return ["acc"]
    finite = predicates.finite_verb(tokens, clause)
    if finite is None and predicates.may_be_instruction(tokens, clause):
        return ["acc"]
    if finite is not None and (cases := _by_agreement(tokens, clause, finite, at)):
        return cases
    first = not any(tokens[other].is_noun for other in clause.words if other < at)
    first = first and clause.verbs[0] != clause.words[0]
    return ["nom", "acc"] if first else ["acc", "nom"]


def _by_agreement(tokens: Tokens, clause: Clause, finite: int, at: int) -> list[str]:
    """What follows from which arguments can be the finite verb's subject."""
    found = arguments.of(tokens, clause)
    own = next((each for each in found if each.first <= at <= each.last), None)
    subjects = arguments.possible_subjects(tokens, finite, found)
    opens = finite == clause.words[0]
    if any(each is not own and arguments.is_sure_subject(tokens, each) for each in subjects):
        return ["acc"]
    if clause.coordinated and opens and tokens[finite - 1].word != ",":
        return ["acc"]  # the subject is the first verb's
    if own and own.phrase and noun_phrases.readings(own.phrase):
        if own.fills(Complement("", "nom")) and own not in subjects:
            return ["acc"]
        may_lack_one = opens or clause.coordinated or predicates.may_be_instruction(tokens, clause)
        if subjects == [own] and not may_lack_one:
            return ["nom"]
    return ["acc", "nom"] if own in subjects[1:] else []


def _has_participle(tokens: Tokens, clause: Clause) -> bool:
    found = (verbs.forms_of(tokens[at].word) for at in clause.verbs)
    return any(Form.PARTICIPLE in forms and Form.INFINITIVE not in forms for forms in found)
