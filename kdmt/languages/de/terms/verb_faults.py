"""What is certainly wrong with the form or the place of a verb, and how to mend it."""

from kdmt.languages.de.lexicon import adjectives, dictionary, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import DETERMINERS, PRONOUNS, SUBORDINATORS
from kdmt.languages.de.lexicon.government import Government
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import clauses, places
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.languages.de.syntax.verb_forms import required_form
from kdmt.languages.de.terms import clause_faults, verb_substitution
from kdmt.languages.de.terms.clause_faults import Fault
from kdmt.languages.grammar import Occurrence
from kdmt.text.spans import Span


def naive_participle(verb: Verb) -> str:
    """As if the verb were weak and had no prefix: `gebetätigt`, `eingenehmt`."""
    return f"{verb.particle}ge{verb.forms[Form.SECOND_PLURAL][0]}"


def fault(verb: Verb, governs: Government, tokens: Tokens, found: Occurrence) -> Fault | None:
    at = tokens.index(found.span.end - 1)
    word = tokens[at].word
    own = _own_fault(verb, governs, tokens, found)
    if own or not word.islower() or tokens[at].end != found.span.end:
        return own
    return clause_faults.fault(verb, governs, tokens, at)


def _own_fault(verb: Verb, governs: Government, tokens: Tokens, found: Occurrence) -> Fault | None:
    first, at = tokens.index(found.span.start), tokens.index(found.span.end - 1)
    word, words = tokens[at].word, tokens.text[found.span.start : found.span.end]
    if not word.islower() or tokens[at].end != found.span.end:
        return None
    if _is_regularised(tokens, at):
        right = verbs.inflected(verb, Form.THIRD) if found.detached else verb.joined(Form.THIRD)
        return Fault(f"“{words}” must be “{right}”", [[tokens.replace(first, right, at)]])
    if found.detached:
        return _wrongly_separated(verb, tokens, at, found.detached[0])
    if not verbs.readings(word):
        naive = words == naive_participle(verb) != verb.joined(Form.PARTICIPLE)
        known = not naive or dictionary.is_listed(word)
        return None if known else _must_be(verb, Form.PARTICIPLE, tokens, first, at)
    if adjectives.ending_of(word) and not places.has_zu(tokens, at):
        return None
    if verb.particle and not verbs.is_also_inseparable(verb):
        if tokens[first - 1].word == "zu" and words == verb.lemma and verb.particle != "zu":
            return _must_be(verb, Form.ZU_INFINITIVE, tokens, first - 1, at)
        if misplaced := _misplaced_particle(verb, tokens, first, at):
            return misplaced
    form = required_form(governs, tokens, at)
    has_zu = places.has_zu(tokens, at)
    if form and (has_zu or form not in verbs.forms_of(word)):
        first -= has_zu and tokens[first - 1].word == "zu"
        wrong = _must_be(verb, form, tokens, first, at)
        if form is Form.INFINITIVE and Form.PARTICIPLE in verbs.forms_of(word):
            wrong.corrections.append([tokens.insert_after(at, "werden")])
        return wrong
    return None


def _is_regularised(tokens: Tokens, at: int) -> bool:
    """`Der Sensor messt`: that form is right only for `ihr`."""
    before = tokens[at - 1]
    return (
        verbs.forms_of(tokens[at].word) == {Form.SECOND_PLURAL}
        and (before.word in ("er", "es", "man") or before.is_noun)
        and "ihr" not in (tokens[other].word for other in tokens.sentence(at))
    )


def _wrongly_separated(verb: Verb, tokens: Tokens, at: int, particle: Span) -> Fault | None:
    """`wenn Sie es nehmen ein`."""
    clause = clauses.clause_of(tokens, at, is_verb=True)
    if particle != tokens[at + 1].span or clause.verbs != [at] or clause.coordinated:
        return None
    if not clause.subordinate or tokens[clause.words[0]].word not in clause_faults.CONJUNCTIONS:
        return None
    right = verb.particle + tokens[at].word
    return Fault(f"“{right}” is one word here", [[tokens.replace(at, right, at + 1)]])


def _must_be(verb: Verb, form: Form, tokens: Tokens, first: int, last: int) -> Fault:
    words, right = tokens.text[tokens[first].start : tokens[last].end], verb.joined(form)
    return Fault(f"“{words}” must be “{right}”", [[tokens.replace(first, right, last)]])


def _misplaced_particle(verb: Verb, tokens: Tokens, first: int, at: int) -> Fault | None:
    words, particle = tokens.text[tokens[first].start : tokens[at].end], verb.particle.strip()
    doubled = tokens[first - 1].word == particle and (particle != "zu" or words == verb.lemma)
    if not doubled and (
        verbs.forms_of(tokens[at].word) <= NON_FINITE and (tokens[at + 1].word != particle)
    ):
        return None
    clause = clauses.clause_of(tokens, at, is_verb=True)
    if _is_unseparated(tokens, clause, first, at):
        ways = [
            [
                tokens.replace(first, edit.text, at) if edit.span == tokens[at].span else edit
                for edit in edits
            ]
            for edits in verb_substitution.conjugated(verb, tokens, at)
        ]
        return Fault(f"“{words}” must be separated, with “{particle}” at the clause's end", ways)
    twice = f"“{words}” has its particle “{particle}” twice"
    if doubled and particle == "zu":
        return _must_be(verb, Form.ZU_INFINITIVE, tokens, first - 1, at)
    if doubled:
        # After a fronted verb, the particle is right and the whole verb is too much.
        other = clause.verbs[0]
        fronted = other != at and not clause.subordinate and not verbs.helper(tokens[other].word)
        return Fault(twice, [[tokens.remove(at if fronted else first - 1)]])
    dangling = tokens[at + 1].word == particle and places.stands_as_particle(tokens, at + 1)
    waits = any(other < at and not verbs.helper(tokens[other].word) for other in clause.verbs)
    if dangling and not waits and tokens[clause.words[0]].word != "wie":
        return Fault(twice, [[tokens.remove(at + 1)]])
    return None


def _is_unseparated(tokens: Tokens, clause: Clause, first: int, at: int) -> bool:
    """Whether a verb in one piece certainly stands first or second in a main clause."""
    if not clauses.is_fronted(tokens, clause, at):
        return False
    if tokens.written(at + 1) in ("Sie", "wir"):
        return True
    forms, following = verbs.forms_of(tokens[at].word), tokens[at + 1].word
    if Form.PARTICIPLE in forms or len(clause.verbs) > 1:
        return False
    earlier = tokens.words_before(first)
    # A subordinate clause's opener may be far away, and an infinitive may be an instruction.
    if Form.INFINITIVE in forms or "," in earlier or not earlier.isdisjoint(SUBORDINATORS):
        return following in DETERMINERS or following in PRONOUNS
    return not forms.isdisjoint((Form.THIRD, Form.PAST)) and tokens.text[:1].isupper()
