"""Putting a verb in another's place, in its form and with its particle."""

from collections.abc import Iterator

from kdmt.languages.de.lexicon import adjectives, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import (
    CONTRACTIONS,
    COORDINATORS,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
)
from kdmt.languages.de.lexicon.government import ACCUSATIVE
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.text.edits import Edit


def is_attribute(tokens: Tokens, at: int) -> bool:
    """Whether a word is a declined participle, and not the past tense before an object."""
    if not tokens.is_attribute(at):
        return False
    if not verbs.readings(tokens[at].word):
        return True
    before = tokens[at - 1]
    subject = before.is_noun or before.word in PRONOUNS
    return not subject or bool(clauses.clause_of(tokens, at).verbs)


def declined(new: Verb, tokens: Tokens, at: int) -> Iterator[list[Edit]]:
    """In place of a participle that is declined like an adjective."""
    word = tokens[at].word
    ending = adjectives.ending_of(word)
    stem = word.removesuffix(ending)
    if not adjectives.is_participle(stem):
        return
    if not stem.endswith("nd"):
        yield [tokens.replace(at, new.joined(Form.PARTICIPLE) + ending)]
    elif tokens[at - 1].word == "zu":
        yield [tokens.replace(at - 1, new.joined(Form.ZU_INFINITIVE) + "d" + ending, at)]
    else:
        zu = Form.ZU_INFINITIVE in verbs.forms_of(stem[:-1])
        form = Form.ZU_INFINITIVE if zu else Form.INFINITIVE
        yield [tokens.replace(at, new.joined(form) + "d" + ending)]


def conjugated(
    new: Verb, tokens: Tokens, at: int, dropped: frozenset[int] = frozenset()
) -> Iterator[list[Edit]]:
    """In place of the verb at `at`, and of the other words of it that are `dropped`."""
    clause = clauses.clause_of(tokens, at, is_verb=True)
    for form, fronted in _uses(tokens, clause, at):
        particle = clauses.particle_of(tokens, clause, at) if fronted else None
        if particle is not None and tokens[particle - 1].word in COORDINATORS:
            return  # two verbs in one: schaltet ein oder aus
        gone = dropped | ({particle} if particle is not None else set())
        if fronted:
            edits = _separated(new, form, tokens, clause, at, particle)
        else:
            first = at - 1 if form is Form.ZU_INFINITIVE and tokens[at - 1].word == "zu" else at
            edits = [tokens.replace(first, new.joined(form), at)]
        yield [*edits, *(tokens.remove(other) for other in sorted(gone - {particle}))]


def for_invented(new: Verb, tokens: Tokens, at: int) -> list[Edit]:
    """In place of a request's verb that the model made up: `Rinsen Sie den Mund`."""
    clause = clauses.clause_of(tokens, at, is_verb=True)
    return _separated(
        new, Form.INFINITIVE, tokens, clause, at, clauses.particle_of(tokens, clause, at)
    )


def _separated(
    new: Verb, form: Form, tokens: Tokens, clause: Clause, at: int, particle: int | None
) -> list[Edit]:
    edits = [tokens.replace(at, verbs.inflected(new, form))]
    words = new.particle.strip()
    if particle is not None:
        return [*edits, tokens.replace(particle, words) if words else tokens.remove(particle)]
    if not words:
        return edits
    last = _right_bracket(tokens, clause, at)
    if tokens.written(last + 1) in SUBORDINATORS:  # whose comma is now needed
        words = (
            "so " * ((tokens[last].word, tokens[last + 1].word) == ("genau", "wie")) + words + ","
        )
    return [*edits, tokens.insert_after(last, words)]


def _right_bracket(tokens: Tokens, clause: Clause, at: int) -> int:
    """The last word of a main clause, or the last before an infinitive that has no comma."""
    last = clause.words[-1]
    opens = any(
        each.verb.lemma in verbs.WITH_INFINITIVE for each in verbs.readings(tokens[at].word)
    )
    if opens and last != at and last in clause.verbs and places.has_zu(tokens, last):
        subject = tokens[at + 1].word in PRONOUNS
        return at + subject
    if tokens[last + 1].word == "(" and tokens[last].is_noun:
        rest = range(last + 2, tokens.sentence(at).stop)
        end = next((other for other in rest if tokens[other].word == ")"), last)
        # A parenthesis stays with its noun, unless it is a remark: (siehe unten).
        if not any(clauses.clause_of(tokens, other).verbs for other in range(last + 2, end)):
            return end
    return last


def _uses(tokens: Tokens, clause: Clause, at: int) -> list[tuple[Form, bool]]:
    """The forms that a verb may have in its place, each with whether it is fronted."""
    found = verbs.readings(tokens[at].word)
    forms = [form for form in Form if form in verbs.forms_of(tokens[at].word)]
    broken = at == clause.words[0] and tokens[at + 1].word in DETERMINERS  # Benannt die Ebene um.
    if not forms or (broken and NON_FINITE.issuperset(forms)):
        return []
    if places.has_zu(tokens, at) and forms[0] in (Form.INFINITIVE, Form.ZU_INFINITIVE):
        return [(Form.ZU_INFINITIVE, False)]
    opens = at == clause.words[0] or tokens[at - 1].word == "bitte"
    if Form.IMPERATIVE in forms and opens and "ich" not in (tokens[w].word for w in clause.words):
        forms.insert(Form.THIRD in forms, Form.IMPERATIVE)
    if clauses.is_fronted(tokens, clause, at):
        uses = [(forms[0], True)]
        if Form.THIRD in forms and tokens[at + 1].word == ",":  # Bestimmt, ob ...
            return uses
        subjects = arguments.possible_subjects(tokens, at, arguments.of(tokens, clause))
        impersonal = forms[0] is Form.INFINITIVE and not (subjects or clause.coordinated or opens)
        if impersonal and tokens[at + 1].word in (*PREPOSITIONS, *CONTRACTIONS):
            return [(Form.INFINITIVE, False)]  # Nicht verwenden bei Fieber.
        if at == clause.words[-1] or tokens[at + 1].word in ("und", "oder"):
            # A clause may also be without a finite verb: Vor Gebrauch schütteln.
            last: list[tuple[Form, bool]] = [
                (form, False) for form in (Form.INFINITIVE, Form.PARTICIPLE) if form in forms
            ]
            is_finite = not found[0].verb.particle and (subjects or at != clause.words[-1])
            return last + uses if is_finite or not last else last
        return uses
    if Form.PARTICIPLE not in forms or len(forms) == 1:
        return [(forms[0], False)]
    governor = predicates.governing_verb(tokens, clause, at)
    if governor == "werden" and Form.INFINITIVE in forms:
        uses = [(Form.PARTICIPLE, False), (Form.INFINITIVE, False)]
        # With a subject and an object it is the future, not the passive.
        direct = [each for each in arguments.of(tokens, clause) if each.fills(ACCUSATIVE)]
        return uses[::-1] if direct[1:] else uses
    alone = clause.subordinate and not governor and not clause.coordinated
    if alone and not any(not each.preposition for each in arguments.of(tokens, clause)):
        return [(Form.PARTICIPLE, False)]  # wenn aktiviert, wie vom Arzt verschrieben
    if governor in verbs.AUXILIARIES or (Form.INFINITIVE not in forms and not clause.subordinate):
        return [(Form.PARTICIPLE, False)]
    return [(forms[0], False)]
