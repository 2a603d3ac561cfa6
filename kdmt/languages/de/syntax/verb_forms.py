"""The form that the rest of its sentence asks of a verb."""

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import MODALS, Form
from kdmt.languages.de.lexicon.declension import DETERMINERS
from kdmt.languages.de.lexicon.government import Government
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens


def required_form(governs: Government, tokens: Tokens, at: int) -> Form | None:
    """None, unless it is certain."""
    following, third = tokens[at + 1].word, tokens[at + 2].word
    if following in ("worden", "wurde", "wurden") and places.ends_phrase(tokens, at + 1):
        return Form.PARTICIPLE
    if following == "werden" and verbs.helper(third) in MODALS:
        return Form.PARTICIPLE
    clause = clauses.clause_of(tokens, at, is_verb=True)
    others = [other for other in clause.verbs if other != at]
    words = [tokens[other].word for other in others]
    if not others:
        return None if places.has_zu(tokens, at) else _of_only_verb(tokens, clause, at)
    if others == [at + 1] and clause.subordinate and places.ends_phrase(tokens, at + 1):
        return None if places.has_zu(tokens, at) else _asked_by(governs, tokens, clause, at + 1)
    if clause.subordinate or clause.verbs[0] == at:
        return None
    modal = verbs.helper(words[0]) in MODALS
    if modal and words[1:] == [following] == ["werden"]:
        return Form.PARTICIPLE
    last = following in (".", ",", "(", ":", "!") and places.has_no_later_helper(tokens, at)
    # After a comma, it may close a clause that another has interrupted.
    unbroken = all(tokens[other].word != "," for other in range(others[0], at))
    if not (last and unbroken and len(others) == 1):
        return None
    if places.has_zu(tokens, at):
        return Form.INFINITIVE if modal and following == "." else None
    return _asked_by(governs, tokens, clause, others[0])


def _of_only_verb(tokens: Tokens, clause: Clause, at: int) -> Form | None:
    forms, following, first = verbs.forms_of(tokens[at].word), tokens[at + 1].word, clause.words[0]
    if Form.INFINITIVE not in forms or following != ".":
        return None
    if clause.subordinate:
        return Form.ZU_INFINITIVE if tokens[first].word == "um" else None
    if tokens[first - 1].word != "," or tokens[first].word not in DETERMINERS:
        return None
    # Vergessen Sie nicht, die Tablette einnehmen.
    before = clauses.clause_of(tokens, first - 2)
    if before is clause or before.subordinate or not before.verbs:
        return None
    asks = predicates.government_of(tokens, before, before.verbs[0]).takes_infinitive
    return Form.ZU_INFINITIVE if asks else None


def _asked_by(governs: Government, tokens: Tokens, clause: Clause, at: int) -> Form | None:
    """By the auxiliary or modal at `at`."""
    word = tokens[at].word
    helper = verbs.helper(word)
    if helper in MODALS:
        return Form.INFINITIVE
    if helper != "werden" or word in ("wurde", "wurden"):
        return Form.PARTICIPLE if helper else None
    [verb] = (other for other in clause.verbs if other != at)
    if Form.INFINITIVE not in verbs.forms_of(tokens[verb].word):
        return None if (word, verb) == ("werden", at + 1) else Form.PARTICIPLE  # werden lässt
    # It may be the future, unless that would lack its object.
    direct = [a for a in arguments.of(tokens, clause) if not a.preposition]
    complete = clause.words == list(tokens.sentence(at))[:-1] and word in ("wird", "werden")
    lacks = len(direct) == 1 and not any(tokens[other].word == "sich" for other in clause.words)
    return Form.PARTICIPLE if governs.needs_object and complete and lacks else None
