"""The verbs of a clause: which is finite, which governs which, and what they take."""

from kdmt.languages.de.lexicon import government, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import SUBORDINATORS
from kdmt.languages.de.lexicon.government import Government
from kdmt.languages.de.syntax import clauses, places
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens


def finite_verb(tokens: Tokens, clause: Clause) -> int | None:
    if not clause.verbs:
        return None
    at = clause.verbs[-1 if clause.subordinate else 0]
    if not clause.subordinate and at == clause.words[-1] and _is_joined(tokens[at].word):
        return None  # Die Salbe auftragen.
    finite = verbs.forms_of(tokens[at].word) - NON_FINITE
    return at if finite and tokens[at - 1].word != "zu" else None


def _is_joined(word: str) -> bool:
    return all(reading.verb.particle for reading in verbs.readings(word))


def infinitive_after(tokens: Tokens, clause: Clause, at: int) -> bool:
    """Whether an infinitive with `zu` follows the verb at `at`, and states no purpose."""
    following = clauses.clause_of(tokens, clause.words[-1] + 2)
    if tokens[clause.words[-1] + 1].word != "," or tokens[following.words[0]].word in SUBORDINATORS:
        following = clause
    return any(other > at and places.has_zu(tokens, other) for other in following.verbs)


def may_be_instruction(tokens: Tokens, clause: Clause) -> bool:
    """Whether its only verb may be an infinitive with no subject: `Die Tabletten einnehmen`."""
    last = clause.words[-1]
    is_infinitive = Form.INFINITIVE in verbs.forms_of(tokens[last].word)
    return is_infinitive and clause.verbs == [last] and not clause.subordinate


def governing_verb(tokens: Tokens, clause: Clause, at: int) -> str:
    """The auxiliary or modal that a verb at the end of a clause depends on."""
    ahead = at + 1
    if tokens[ahead].word in ("und", "oder", ",") and verbs.readings(tokens[ahead + 1].word):
        ahead += 2 if tokens[ahead].word != "," or ahead + 1 in clause.verbs else 0
    following = verbs.helper(tokens[ahead + (tokens[ahead].word == "zu")].word)
    earlier = (verbs.helper(tokens[other].word) for other in clause.verbs if other < at)
    return following or next(filter(None, earlier), "")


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
