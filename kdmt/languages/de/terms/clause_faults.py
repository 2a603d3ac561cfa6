"""What is certainly wrong between a verb and the rest of its clause."""

from dataclasses import dataclass

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import MODALS, PLURAL_OF, Form
from kdmt.languages.de.lexicon.declension import COORDINATORS, DETERMINERS
from kdmt.languages.de.lexicon.government import ACCUSATIVE, DATIVE, Frame, Government
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import arguments, clauses, places, predicates, references
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.languages.de.terms import valency
from kdmt.text.edits import Edit

CONJUNCTIONS = frozenset("wenn dass falls weil bevor sobald ob".split())


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    corrections: list[list[Edit]]


def fault(verb: Verb, governs: Government, tokens: Tokens, at: int) -> Fault | None:
    clause = clauses.clause_of(tokens, at)
    if at not in clause.verbs:
        return None
    return (
        _second_verb(verb, tokens, clause, at)
        or _wrong_auxiliary(governs, tokens, clause, at)
        or _misplaced_pronoun(verb, tokens, clause, at)
        or _no_finite_verb(verb, tokens, clause, at)
        or _infinitive_too_early(tokens, clause, at)
        or wrong_number(tokens, clause, at)
        or _wrong_case(governs, tokens, clause, at)
    )


def _second_verb(verb: Verb, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Nehmen Sie Metformin einnehmen`."""
    first, word = clause.verbs[0], tokens[at].word
    if clause.subordinate or clause.verbs != [first, at] or tokens.written(first + 1) != "Sie":
        return None
    lemmas = {reading.verb.lemma for reading in verbs.readings(tokens[first].word)}
    repeated = verb.forms[Form.INFINITIVE][0] in lemmas and bool(verb.particle)
    # After other verbs, an infinitive may be the name of a command.
    if not (repeated or lemmas & verbs.WITH_INFINITIVE) or places.has_zu(tokens, at):
        return None
    between = [tokens[other].word for other in range(first, at)]
    if not all(word[0].isalnum() and word not in COORDINATORS for word in between):
        return None
    if word != verb.lemma or Form.PARTICIPLE in verbs.forms_of(word):
        return None
    ways = []
    if repeated:
        last = clause.words[-1]
        if last in (at, clauses.particle_of(tokens, clause, first)):
            ways = [[tokens.remove(at)] * (last != at) + [tokens.replace(last, verb.particle)]]
    return Fault(f"“{word}” is a second verb beside “{tokens.written(first)}”", ways)


def _wrong_auxiliary(governs: Government, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    participle = verbs.forms_of(tokens[at].word) == {Form.PARTICIPLE}
    if governs.perfect != "sein" or not participle or len(clause.verbs) != 2:
        return None
    if predicates.governing_verb(tokens, clause, at) != "haben":
        return None
    message = f"“{tokens[at].word}” forms its perfect with “sein”"
    return Fault(message, valency.other_auxiliary(tokens, clause, at))


def _no_finite_verb(verb: Verb, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Geprüft Sie den Druck`, `Prüft Sie den Druck`."""
    forms = verbs.forms_of(tokens[at].word)
    if clause.subordinate or clause.verbs != [at] or at != tokens.sentence(at).start:
        return None
    if tokens.written(at + 1) != "Sie" or not forms.isdisjoint(PLURAL_OF.values()):
        return None
    # Otherwise "Sie" may be the object: Führt Sie zum Menü. Stört Sie das Geräusch?
    has_object = tokens[at + 2].word in DETERMINERS and tokens[clause.words[-1] + 1].word == "."
    if Form.THIRD in forms and not has_object:
        return None
    right = verbs.inflected(verb, Form.INFINITIVE)
    ways = [[tokens.replace(at, right)]] * (not verb.particle or Form.THIRD in forms)
    return Fault(f"“{tokens.written(at)}” does not agree with its subject “Sie”", ways)


def _infinitive_too_early(tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Sie können prüfen das Gerät`."""
    first, word = clause.verbs[0], tokens[at].word
    if clause.subordinate or clause.verbs != [first, at] or tokens[at + 1].word not in DETERMINERS:
        return None
    if verbs.helper(tokens[first].word) not in MODALS or places.has_zu(tokens, at):
        return None
    if clause.words != list(tokens.sentence(at))[:-1] or Form.INFINITIVE not in verbs.forms_of(
        word
    ):
        return None
    moved = [tokens.remove(at), tokens.insert_after(clause.words[-1], word)]
    return Fault(f"“{word}” must stand at the clause's end", [moved])


def wrong_number(tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Das Paket bestehen aus Teilen`, `wenn die Tabletten wirkt`."""
    forms = verbs.forms_of(tokens[at].word)
    alone = clause.verbs == [at] or verbs.helper(tokens[at].word)
    if not alone or at != predicates.finite_verb(tokens, clause):
        return None
    if clause.subordinate:
        if tokens[clause.words[0]].word not in CONJUNCTIONS or Form.PARTICIPLE in forms:
            return None
        if tokens[at + 1].word in COORDINATORS or not places.has_no_later_helper(tokens, at):
            return None
    elif at == clause.words[0] or places.ends_phrase(tokens, at):
        return None
    found = arguments.of(tokens, clause)
    possible = [each for each in found if "nom" in each.cases and not each.preposition]
    if not possible or (first := possible[0]).first != clause.words[clause.subordinate]:
        return None
    if first.phrase and not first.phrase.article:  # it may be a heading or a name
        return None
    if any(tokens[other].word in (*COORDINATORS, ",") for other in range(first.first - 1, at)):
        return None
    if not first.phrase and first.cases == {"nom"}:  # so nothing else is the subject
        possible = possible[: None if verbs.helper(tokens[at].word) == "sein" else 1]
    finite = forms - {Form.PARTICIPLE, Form.SECOND, Form.SECOND_PLURAL}
    plural = finite <= {*PLURAL_OF.values()}
    if not finite or not (plural or finite <= {*PLURAL_OF}):
        return None
    if any(arguments.may_agree(each, found, plural) for each in possible):
        return None
    message = f"“{tokens[at].word}” does not agree with its subject “{tokens.written(first.last)}”"
    return Fault(message, [references.verb_edits(tokens, first.last, not plural)])


def _misplaced_pronoun(verb: Verb, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    fronted = clauses.is_fronted(tokens, clause, at) and not places.ends_phrase(tokens, at)
    first, word = clause.verbs[0], tokens[at].word
    after_modal = clause.verbs == [first, at] and verbs.helper(tokens[first].word) in MODALS
    if not verb.reflexive or not (after_modal or (fronted and clause.verbs == [at])):
        return None
    if fronted and tokens[at - 1].word == "sich":
        return Fault(f"“sich” must follow “{word}”", [])
    if valency.has_reflexive(tokens, tokens.sentence(at)):
        return None
    return Fault(f"“{word}” lacks its “sich”", [[valency.reflexive_pronoun(tokens, clause)]])


def _wrong_case(governs: Government, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Folgen Sie die Anweisungen`."""
    if governs.frames != (Frame((DATIVE,)),) or tokens.written(at + 1) != "Sie":
        return None
    found = arguments.of(tokens, clause)
    following = next((each for each in found if each.first == at + 2), None)
    if not (following and following.phrase and following.phrase.article):
        return None
    if not following.fills(ACCUSATIVE) or any(each.fills(DATIVE) for each in found):
        return None
    ways = arguments.regoverned(tokens, found, following, ACCUSATIVE, DATIVE)
    return Fault(f"“{tokens[at].word}” takes the dative", ways)
