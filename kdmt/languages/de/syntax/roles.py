"""The case of a noun phrase or a pronoun whose own form leaves it open."""

from collections.abc import Iterable

from kdmt.languages.de.lexicon import government, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import CASES, COORDINATORS
from kdmt.languages.de.lexicon.government import Government
from kdmt.languages.de.syntax import chunking, clauses
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import Tokens

_SUBJECTS = frozenset("Sie wir Wir ich Ich man Man du Du er Er".split())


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
    if clause.subordinate and clauses.has_zu(tokens, clause.verbs[-1]):
        return ["acc"]
    finite = finite_verb(tokens, clause)
    plural = finite is not None and tokens[finite].word.endswith("n")
    for other in clause.words:
        subject = tokens.written(other) in _SUBJECTS and tokens[other].word != "sie"
        if subject or (tokens.written(other) == "Sie" and plural):
            return ["acc"]
    first = not any(tokens[other].is_noun for other in clause.words if other < at)
    first = first and clause.verbs[0] != clause.words[0]
    return ["nom", "acc"] if first else ["acc", "nom"]


def finite_verb(tokens: Tokens, clause: Clause) -> int | None:
    if not clause.verbs:
        return None
    at = clause.verbs[-1 if clause.subordinate else 0]
    finite = verbs.forms_of(tokens[at].word) - NON_FINITE
    return at if finite and tokens[at - 1].word != "zu" else None


def _has_participle(tokens: Tokens, clause: Clause) -> bool:
    found = (verbs.forms_of(tokens[at].word) for at in clause.verbs)
    return any(Form.PARTICIPLE in forms and Form.INFINITIVE not in forms for forms in found)


def governing_verb(tokens: Tokens, clause: Clause, at: int) -> str:
    """The auxiliary or modal that a verb at the end of a clause depends on."""
    ahead = at + 1
    if tokens[ahead].word in ("und", "oder", ",") and verbs.readings(tokens[ahead + 1].word):
        ahead += 2 if tokens[ahead].word != "," or ahead + 1 in clause.verbs else 0
    following = verbs.helper(tokens[ahead + (tokens[ahead].word == "zu")].word)
    if following or clause.subordinate:
        return following
    return verbs.helper(tokens[clause.verbs[0]].word) if clause.verbs else ""


def government_of(
    tokens: Tokens, clause: Clause, at: int, others: frozenset[int] = frozenset()
) -> Government:
    """Of the verb at `at`, with its particle and any `others` of its words."""
    fronted = clauses.is_fronted(tokens, clause, at)
    particle = clauses.particle_of(tokens, clause, at) if fronted else None
    lemma = next((reading.verb.lemma for reading in verbs.readings(tokens[at].word)), "")
    lemma = lemma if particle is None else tokens[particle].word + lemma
    words = [tokens[other].word for other in sorted(others) if other != particle]
    return government.of(" ".join([*words, lemma]))
