"""A noun phrase that agrees in itself, but has a case that its clause has no place for."""

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.government import ACCUSATIVE, DATIVE
from kdmt.languages.de.syntax import arguments, clauses, noun_phrases, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.noun_phrases import NounPhrase

_LINKING = frozenset("sein werden bleiben heißen scheinen".split())


def fault(phrase: NounPhrase) -> str | None:
    case = required_case(phrase)
    if not case:
        return None
    tokens = phrase.tokens
    words = tokens.text[tokens[phrase.start].start : tokens[phrase.noun].end]
    role = "a subject" if case == "nom" else "an object"
    return f"“{words}” has the wrong case or gender for {role}"


def required_case(phrase: NounPhrase) -> str:
    """The case that the phrase must have and lacks. Mostly none."""
    if phrase.preposition is not None or phrase.start == phrase.noun or phrase.extended:
        return ""
    tokens = phrase.tokens
    cases = {cell.case for _, cell in noun_phrases.readings(phrase)}
    if not cases or {"nom", "acc"} <= cases or tokens[phrase.noun + 1].is_noun:
        return ""
    clause = clauses.clause_of(tokens, phrase.noun)
    finite = predicates.finite_verb(tokens, clause)
    if finite is not None and cases == {"gen"} and _is_stray_genitive(phrase, clause):
        return "nom"
    if finite is None:
        return ""
    if clause.subordinate:
        return "acc" if cases == {"nom"} and _is_no_subject(phrase, clause, finite) else ""
    if "nom" not in cases and _is_subject(phrase, clause, finite):
        return "nom"
    return "acc" if "acc" not in cases and _is_object(phrase, clause, finite, cases) else ""


def _is_stray_genitive(phrase: NounPhrase, clause: Clause) -> bool:
    """`Dann öffnet sich der Fenster`: as a plural, it would have nothing to belong to."""
    tokens = phrase.tokens
    before = tokens[phrase.start - 1].word
    follows = before in ("sich", "wenn", "dass") or bool(verbs.helper(before))
    if tokens[phrase.start].word != "der" or not follows or (clause.verbs[1:] and before == "sich"):
        return False
    others = (each for each in arguments.of(tokens, clause) if each.last != phrase.noun)
    return not any(arguments.is_sure_subject(tokens, each) for each in others)


def _is_no_subject(phrase: NounPhrase, clause: Clause, finite: int) -> bool:
    """`… oder ein Blutverdünner nehmen`: it stands alone before a verb in the plural."""
    tokens, word = phrase.tokens, phrase.tokens[finite].word
    if clause.verbs != [phrase.noun + 1] or word in _LINKING or word == "sind":
        return False
    others = [each for each in arguments.of(tokens, clause) if each.last != phrase.noun]
    is_plural = Form.INFINITIVE in verbs.forms_of(word)
    is_alone = all(each.phrase is None or each.preposition for each in others)
    return is_plural and is_alone and predicates.government_of(tokens, clause, finite).is_transitive


def _is_subject(phrase: NounPhrase, clause: Clause, finite: int) -> bool:
    """`Der Tablette wird geteilt`: it opens the sentence, and nothing else can be the subject."""
    tokens = phrase.tokens
    sentence = tokens.sentence(finite)
    if phrase.start != sentence.start or len(clause.words) + 1 != len(sentence):
        return False
    if Form.THIRD not in verbs.forms_of(tokens[finite].word) or finite == clause.words[-1]:
        return False
    others = [each for each in arguments.of(tokens, clause) if each.last != phrase.noun]
    if any("nom" in each.cases and not each.preposition for each in others):
        return False
    # A passive may have a dative and no subject: Dem Patienten wird geholfen.
    frames = predicates.government_of(tokens, clause, clause.verbs[-1]).frames
    return not any(DATIVE in frame.complements for frame in frames)


def _is_object(phrase: NounPhrase, clause: Clause, finite: int, cases: set[str]) -> bool:
    """`Öffnen Sie der Flasche`: it follows a request's subject, and nothing else is the object."""
    tokens, word = phrase.tokens, phrase.tokens[finite].word
    if (
        tokens.written(finite + 1) != "Sie"
        or phrase.start != finite + 2
        or clause.verbs != [finite]
    ):
        return False
    if Form.INFINITIVE not in verbs.forms_of(word) or word in _LINKING or verbs.helper(word):
        return False
    usual = predicates.government_of(tokens, clause, finite).frames[0]
    if usual.complements != (ACCUSATIVE,):
        return cases == {"nom"} and usual.takes_object
    rest = range(phrase.noun + 1, tokens.sentence(finite).stop)
    others = [each for each in arguments.of(tokens, clause) if each.first in rest]
    has_object = any("acc" in each.cases and not each.preposition for each in others)
    return cases == {"nom"} or not (has_object or any(tokens[at].word in ",:" for at in rest))
