"""What is certainly wrong between a verb and the rest of its clause."""

from dataclasses import dataclass

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import PLURAL_OF, Form
from kdmt.languages.de.lexicon.declension import COORDINATORS
from kdmt.languages.de.lexicon.government import ACCUSATIVE, Complement, Frame, Government
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import arguments, clauses, predicates, references
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.languages.de.terms import valency
from kdmt.text.edits import Edit

_CONJUNCTIONS = frozenset("wenn dass falls weil bevor sobald ob".split())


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
        or _wrong_number(tokens, clause, at)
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
    if not (repeated or lemmas & verbs.WITH_INFINITIVE) or clauses.has_zu(tokens, at):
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


def _wrong_number(tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Das Paket bestehen aus Teilen`, `wenn die Tabletten wirkt`."""
    forms = verbs.forms_of(tokens[at].word)
    if clause.verbs != [at] or clauses.has_zu(tokens, at):
        return None
    if clause.subordinate:
        if tokens[clause.words[0]].word not in _CONJUNCTIONS or Form.PARTICIPLE in forms:
            return None
        if tokens[at + 1].word in COORDINATORS or not clauses.has_no_later_helper(tokens, at):
            return None
    elif at == clause.words[0] or clauses.ends_phrase(tokens, at):
        return None
    found = arguments.of(tokens, clause)
    possible = [each for each in found if "nom" in each.cases and not each.preposition]
    # Only a noun with a determiner is a sure subject, and only where nothing else can be.
    first = possible[0].phrase if possible else None
    if not first or not first.article or first.start != clause.words[clause.subordinate]:
        return None
    if any(tokens[other].word in (*COORDINATORS, ",") for other in range(first.start - 1, at)):
        return None
    finite = forms - {Form.PARTICIPLE, Form.SECOND_PLURAL}
    plural = finite <= {*PLURAL_OF.values()}
    if not finite or not (plural or finite <= {*PLURAL_OF}):
        return None
    if any(arguments.may_agree(each, found, plural) for each in possible):
        return None
    message = f"“{tokens[at].word}” does not agree with its subject “{tokens[first.noun].word}”"
    return Fault(message, [references.verb_edits(tokens, first.noun, not plural)])


def _misplaced_pronoun(verb: Verb, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    fronted = clauses.is_fronted(tokens, clause, at) and not clauses.ends_phrase(tokens, at)
    if not verb.reflexive or not fronted or clause.verbs != [at]:
        return None
    word = tokens[at].word
    if tokens[at - 1].word == "sich":
        return Fault(f"“sich” must follow “{word}”", [])
    if valency.has_reflexive(tokens, tokens.sentence(at)):
        return None
    return Fault(f"“{word}” lacks its “sich”", [[valency.reflexive_pronoun(tokens, clause)]])


def _wrong_case(governs: Government, tokens: Tokens, clause: Clause, at: int) -> Fault | None:
    """`Folgen Sie die Anweisungen`."""
    dative = Complement("", "dat")
    if governs.frames != (Frame((dative,)),) or tokens.written(at + 1) != "Sie":
        return None
    found = arguments.of(tokens, clause)
    following = next((each for each in found if each.first == at + 2), None)
    if not (following and following.phrase and following.phrase.article):
        return None
    if not following.fills(ACCUSATIVE) or any(each.fills(dative) for each in found):
        return None
    ways = arguments.regoverned(tokens, found, following, ACCUSATIVE, dative)
    return Fault(f"“{tokens[at].word}” takes the dative", ways)
