"""Putting a verb in another's place, with its particle and its reflexive pronoun."""

from collections.abc import Iterator
from itertools import product

from kdmt.languages.de.lexicon import adjectives, verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import COORDINATORS, DETERMINERS, PRONOUNS
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import clauses
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_REFLEXIVE = {"ich": "mich", "du": "dich", "wir": "uns"}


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
    for (form, fronted), pronoun in product(
        _uses(tokens, clause, at), _pronoun(new, tokens, clause)
    ):
        particle = clauses.particle_of(tokens, clause, at) if fronted else None
        if particle is not None and tokens[particle - 1].word in COORDINATORS:
            return  # two verbs in one: schaltet ein oder aus
        gone = dropped | ({particle} if particle is not None else set())
        if fronted:
            edits = _separated(new, form, tokens, clause, at, particle)
        else:
            first = at - 1 if form is Form.ZU_INFINITIVE and tokens[at - 1].word == "zu" else at
            edits = [tokens.replace(first, new.joined(form), at)]
        yield [*pronoun, *edits, *(tokens.remove(other) for other in sorted(gone - {particle}))]


def _separated(
    new: Verb, form: Form, tokens: Tokens, clause: Clause, at: int, particle: int | None
) -> list[Edit]:
    edits = [tokens.replace(at, verbs.inflected(new, form))]
    words = new.particle.strip()
    if particle is not None:
        return [*edits, tokens.replace(particle, words) if words else tokens.remove(particle)]
    if not words:
        return edits
    end = tokens[_right_bracket(tokens, clause, at)].end
    return [*edits, Edit(Span(end, end), " " + words)]


def _right_bracket(tokens: Tokens, clause: Clause, at: int) -> int:
    """The last word of a main clause, or the last before an infinitive that has no comma."""
    last = clause.words[-1]
    if last != at and last in clause.verbs and clauses.has_zu(tokens, last):
        subject = tokens[at + 1].word in PRONOUNS
        return at + subject
    return last


def _uses(tokens: Tokens, clause: Clause, at: int) -> list[tuple[Form, bool]]:
    """The forms that a verb may have in its place, each with whether it is fronted."""
    found = verbs.readings(tokens[at].word)
    forms = [form for form in Form if form in verbs.forms_of(tokens[at].word)]
    if not forms:
        return []
    if clauses.has_zu(tokens, at) and forms[0] in (Form.INFINITIVE, Form.ZU_INFINITIVE):
        return [(Form.ZU_INFINITIVE, False)]
    if Form.IMPERATIVE in forms and "ich" not in (tokens[word].word for word in clause.words):
        forms.insert(0, Form.IMPERATIVE)
    if clauses.is_fronted(tokens, clause, at):
        uses = [(forms[0], True)]
        if at == clause.words[-1] or tokens[at + 1].word in ("und", "oder"):
            # A clause may also be without a finite verb: Vor Gebrauch schütteln.
            last: list[tuple[Form, bool]] = [
                (form, False) for form in (Form.INFINITIVE, Form.PARTICIPLE) if form in forms
            ]
            return last if last and found[0].verb.particle else last + uses
        return uses
    if Form.PARTICIPLE not in forms or len(forms) == 1:
        return [(forms[0], False)]
    governor = _governor(tokens, clause, at)
    if governor == "werden" and Form.INFINITIVE in forms:
        return [(Form.PARTICIPLE, False), (Form.INFINITIVE, False)]
    alone = clause.subordinate and not governor and not clause.coordinated
    if alone and not any(_may_be_subject(tokens, word) for word in clause.words):
        return [(Form.PARTICIPLE, False)]  # wenn aktiviert
    if governor in verbs.AUXILIARIES or (Form.INFINITIVE not in forms and not clause.subordinate):
        return [(Form.PARTICIPLE, False)]
    return [(forms[0], False)]


def _may_be_subject(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return tokens[at].is_noun or word in PRONOUNS or word in DETERMINERS


def _governor(tokens: Tokens, clause: Clause, at: int) -> str:
    """The auxiliary or modal that a verb at the end of a clause depends on."""
    ahead = at + 1
    if tokens[ahead].word in ("und", "oder", ",") and verbs.readings(tokens[ahead + 1].word):
        ahead += 2 if tokens[ahead].word != "," or ahead + 1 in clause.verbs else 0
    following = verbs.helper(tokens[ahead + (tokens[ahead].word == "zu")].word)
    if following or clause.subordinate:
        return following
    return verbs.helper(tokens[clause.verbs[0]].word) if clause.verbs else ""


def _pronoun(new: Verb, tokens: Tokens, clause: Clause) -> list[list[Edit]]:
    """Ways to add or drop `sich`."""
    present = [at for at in clause.words if tokens[at].word in ("sich", *_REFLEXIVE.values())]
    if present and not new.reflexive and tokens[present[0]].word == "sich":
        # Glossaries often list a reflexive verb without its pronoun.
        return [[], [tokens.remove(present[0])]]
    helpers = {verbs.helper(tokens[at].word) for at in clause.verbs}
    if present or not new.reflexive or not clause.verbs or "sein" in helpers:
        return [[]]
    after = clause.words[0] if clause.subordinate else clause.verbs[0]
    if clause.subordinate and tokens[after].word not in clauses.OPENERS:
        after -= 1
    subject = tokens[after + 1].word in PRONOUNS
    person = tokens[after + 1 if subject else after - 1].word
    end = tokens[after + subject].end
    added = [Edit(Span(end, end), " " + _REFLEXIVE.get(person, "sich"))]
    return (
        [[], added]
        if "werden" in helpers or (clause.verbs == clause.words[-1:] and not clause.subordinate)
        else [added]
    )
