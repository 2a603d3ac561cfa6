"""The noun phrases and pronouns of a clause, and putting one under another government."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import PLURAL_OF
from kdmt.languages.de.lexicon.declension import (
    CASES,
    COORDINATORS,
    DETERMINERS,
    PLURAL,
    PREPOSITIONS,
    PRONOUN_CASES,
    RELATIVE,
    Cell,
    introduction,
)
from kdmt.languages.de.lexicon.government import Complement
from kdmt.languages.de.syntax import chunking, clauses, noun_phrases, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import QUOTES, Tokens, opens_sentence
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

Choice = list[list[Edit]]  # the ways to treat one word, the likeliest first
_QUANTITY = re.compile("(zahl|reihe|menge|teil|hälfte|drittel|viertel|mehrheit|gruppe|prozent)$")
_PRONOUN_PAIRS = [
    ("Sie", "Ihnen"),
    ("ihn", "ihm"),
    ("mich", "mir"),
    ("dich", "dir"),
    ("uns", "uns"),
]
_IS_PLURAL = {"er": False, "man": False, "wir": True}
_MOST_CHOICES = 8


@dataclass(frozen=True, slots=True)
class Argument:
    first: int  # token indexes, from its preposition to its noun
    last: int
    preposition: str
    cases: frozenset[str]
    phrase: NounPhrase | None = None  # None for a pronoun
    attached: bool = False  # probably the genitive or the name of the noun before it
    conjunct: bool = False
    plural: bool | None = None  # of a pronoun that leaves no doubt

    def fills(self, complement: Complement) -> bool:
        free = not (self.attached or self.conjunct)
        return free and self.preposition == complement.preposition and complement.case in self.cases


def combined(*choices: Choice) -> Choice:
    """One way of each. There is none where there would be too many to try."""
    if sum(len(choice) > 1 for choice in choices) > _MOST_CHOICES:
        return []
    return [[edit for way in ways for edit in way] for ways in product(*choices)]


def of(tokens: Tokens, clause: Clause) -> list[Argument]:
    found = []
    for at in clause.words:
        if tokens[at].is_noun and not tokens[at].word.endswith("-"):
            found.append(_noun_phrase(tokens, clause, at))
        elif cases := _pronoun_cases(tokens, clause, at):
            preposition = tokens[at - 1].word if tokens[at - 1].word in PREPOSITIONS else ""
            polite = tokens.written(at) == "Sie" and not opens_sentence(tokens.row, at)
            plural = polite or _IS_PLURAL.get(tokens[at].word)
            first = at - bool(preposition)
            found.append(Argument(first, at, preposition, frozenset(cases), plural=plural))
    # What stands inside another's attribute is not the clause's own.
    inside = {at for each in found for at in range(each.first, each.last)}
    return [each for each in found if each.last not in inside]


def _noun_phrase(tokens: Tokens, clause: Clause, at: int) -> Argument:
    phrase = chunking.read(tokens, at)
    cells = [cell for _, cell in noun_phrases.readings(phrase)] or phrase.cells()
    cases = frozenset(cell.case for cell in cells) or frozenset(CASES)
    before = phrase.first - 1
    while tokens[before].word in QUOTES:
        before -= 1
    attached = tokens[before].is_noun and not phrase.governor
    attached = attached and ("gen" in cases or phrase.start == at)
    conjunct = tokens[before].word in (",", *COORDINATORS) and before - 1 in clause.words
    return Argument(phrase.first, at, phrase.governor, cases, phrase, attached, conjunct)


def _pronoun_cases(tokens: Tokens, clause: Clause, at: int) -> tuple[str, ...]:
    word, first = tokens[at].word, clause.words[0]
    opens = at == first or (at == first + 1 and tokens[first].word in PREPOSITIONS)
    has_verb = predicates.finite_verb(tokens, clause) is not None
    if clause.subordinate and opens and has_verb and word in clauses.RELATIVES:
        return tuple(cell.case for cell, form in RELATIVE.items() if form == word) or CASES
    if word not in DETERMINERS:
        return PRONOUN_CASES.get(word, ())
    if tokens.noun_after(at) is not None or at in clause.verbs:
        return ()
    forms = DETERMINERS[word].forms
    return PRONOUN_CASES.get(word) or tuple(cell.case for cell in forms if forms[cell] == word)


def subject(tokens: Tokens, clause: Clause, found: list[Argument]) -> Argument | None:
    """The likeliest one. An infinitive or an imperative has none, and a second verb shares one."""
    finite = predicates.finite_verb(tokens, clause)
    if finite is None:
        return None
    possible = possible_subjects(tokens, finite, found)
    sure = [each for each in possible if is_sure_subject(tokens, each)]
    # A manual leaves it out, too: Öffnet den Dialog.
    asks = tokens[tokens.sentence(finite).stop - 1].word == "?"
    if (
        not sure
        and finite == clause.words[0]
        and (clause.coordinated or not (asks or possible[1:]))
    ):
        return None
    return next(iter(sure + possible), None)


def possible_subjects(tokens: Tokens, finite: int, found: list[Argument]) -> list[Argument]:
    plural = not verbs.forms_of(tokens[finite].word).isdisjoint(PLURAL_OF.values())
    return [a for a in found if a.fills(Complement("", "nom")) and may_agree(a, found, plural)]


def is_sure_subject(tokens: Tokens, possible: Argument) -> bool:
    return possible.cases == {"nom"} or tokens.written(possible.last) == "Sie"


def may_agree(argument: Argument, found: list[Argument], plural: bool) -> bool:
    """Whether it can be the subject of a verb in this number."""
    if argument.phrase is None:
        return argument.plural in (None, plural)
    if any(each.conjunct and each.first > argument.last for each in found):
        return True
    readings = noun_phrases.readings(argument.phrase)
    sure = readings and all(noun.certain for noun, _ in readings)
    # A noun of quantity may take its attribute's number: Eine Reihe von Tests zeigen.
    if not sure or _QUANTITY.search(argument.phrase.tokens[argument.last].word.lower()):
        return True
    return any((cell.gender == PLURAL) == plural for _, cell in readings if cell.case == "nom")


def regoverned(
    tokens: Tokens, found: list[Argument], argument: Argument, old: Complement, new: Complement
) -> Choice:
    """Ways to give an argument and its conjuncts another case or preposition, if that is sure."""
    choices, previous = [list(_changed(tokens, argument, old.case, new))], argument
    for each in found[found.index(argument) + 1 :]:
        if each.conjunct and each.preposition in ("", old.preposition):
            own = new if each.preposition else Complement("", new.case)
            ways = list(_changed(tokens, each, old.case, own))
            # After an attribute, it may be that attribute's conjunct.
            sure = each.preposition or each.first == previous.last + 2
            choices.append(ways if sure else [way for way in ways if not way])
            previous = each if sure else previous
    return combined(*choices)


def _changed(tokens: Tokens, each: Argument, case: str, new: Complement) -> Iterator[list[Edit]]:
    phrase = each.phrase
    if phrase is None:
        for pair in _PRONOUN_PAIRS:
            if tokens.written(each.last) in pair and new.case != "gen":
                words = introduction(new.preposition, pair[new.case == "dat"])
                yield [Edit(Span(tokens[each.first].start, tokens[each.last].end), words)]
        return
    if phrase.extended or each.first == tokens.sentence(each.first).start:
        return
    indefinite = not phrase.article or phrase.article[0].lemma == "ein"
    if indefinite and tokens[each.first - 1].word == "nicht" and not new.preposition:
        return  # it would take "kein"
    word, ways = tokens[phrase.noun].word, []
    for noun, old in noun_phrases.readings(phrase):
        cell = Cell(new.case, old.gender)
        forms = noun.forms(cell, phrase.ending(cell))
        bare = phrase.start == phrase.noun
        if old.case != case or not forms or (new.case == "gen" and bare):
            continue
        same = word in forms or not noun.certain or tokens[phrase.noun - 1].word in QUOTES
        edits = phrase.introduced(cell, new.preposition) + phrase.adjectives_for(cell)
        edits += [] if same else [tokens.replace(phrase.noun, forms[0])]
        if edits not in ways:
            ways.append(edits)
    yield from ways[:2]
