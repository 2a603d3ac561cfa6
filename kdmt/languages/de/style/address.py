"""From "Sie" to "du" and back, with the verbs and pronouns that agree."""

import re
from collections.abc import Iterator

from kdmt.languages.de.lexicon import adjectives, dictionary
from kdmt.languages.de.lexicon.conjugation import MODALS
from kdmt.languages.de.lexicon.declension import COORDINATORS, FUNCTION_WORDS, PREPOSITIONS
from kdmt.languages.de.lexicon.government import ACCUSATIVE
from kdmt.languages.de.style import persons, subjects
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.tokens import Tokens, opens_sentence
from kdmt.languages.style.wording import Rendering
from kdmt.text.edits import Edit

_ONE = {"nom": "du", "acc": "dich", "dat": "dir"}
_SEVERAL = {"nom": "ihr", "acc": "euch", "dat": "euch"}
_POSSESSIVE = re.compile(r"(?:dein|euer|eur(?=e))(e[mnrs]?)?")
_WITH_DATIVE = frozenset(
    """ansehen anschauen anhören bewusst erlauben gönnen helfen klar leisten merken notieren sicher
    überlegen unsicher vornehmen vorstellen vorzustellen anzusehen wünschen""".split()
)


def to_informal(tokens: Tokens, rendering: Rendering) -> Iterator[Edit]:
    plural = rendering.addressee.plural
    pronouns, own = _SEVERAL if plural else _ONE, list[int]()
    for at, token in enumerate(tokens):
        if not subjects.is_polite(tokens, at, rendering):
            continue
        if token.word == "ihnen":
            yield _pronoun(tokens, at, pronouns["dat"])
        elif token.word != "sie":
            ending = token.word.removeprefix("ihr")
            yield _pronoun(
                tokens, at, ("eur" if ending else "euer") + ending if plural else "dein" + ending
            )
        elif (verb := subjects.verb_of(tokens, at, rendering)) is None:
            opens = tokens[at - 1].word in ("wenn", "dass", "ob", "weil")  # its verb is lost
            is_subject = opens and rendering.role(token.span, "subject", "object") == "subject"
            yield _pronoun(tokens, at, pronouns["nom" if is_subject else "acc"])
            own += [at] * places.has_zu(tokens, tokens.sentence(at).stop - 2)  # bitten Sie, sich …
        elif subjects.is_command(tokens, verb, rendering):
            own += (shared := subjects.sharing(tokens, at, verb, subjects.is_plural))
            for one in shared:
                yield tokens.replace(
                    one, persons.command(tokens[one].word, plural), at if one == verb else one
                )
        else:
            yield _pronoun(tokens, at, pronouns["nom"])
            own += (shared := subjects.sharing(tokens, at, verb, subjects.is_plural))
            yield from (
                tokens.replace(one, persons.familiar(tokens[one].word, plural)) for one in shared
            )
    for at, token in enumerate(tokens):
        if token.word == "sich" and _is_reflexive_of(tokens, at, own):
            yield _pronoun(tokens, at, pronouns["dat" if _is_dative(tokens, at) else "acc"])


def to_formal(tokens: Tokens, rendering: Rendering) -> Iterator[Edit]:
    own = list(informal_commands(tokens, rendering))
    yield from (tokens.replace(at, f"{persons.from_command(tokens[at].word)} Sie") for at in own)
    for at, token in enumerate(tokens):
        verb = (
            subjects.finite_beside(tokens, at, _is_familiar) if token.word.lower() == "du" else None
        )
        if verb is not None:
            own += (shared := subjects.sharing(tokens, at, verb, _is_familiar))
            yield Edit(token.span, "Sie")
            yield from (
                tokens.replace(n, persons.from_familiar(tokens[n].word) or "") for n in shared
            )
    for at, token in enumerate(tokens):
        if (word := token.word.lower()) in ("dich", "dir") and word == token.word:
            polite = "Sie" if word == "dich" else "Ihnen"
            yield Edit(token.span, "sich" if _is_reflexive_of(tokens, at, own) else polite)
        elif found := _POSSESSIVE.fullmatch(token.word):
            yield Edit(token.span, "Ihr" + (found[1] or ""))


def informal_commands(tokens: Tokens, rendering: Rendering) -> Iterator[int]:
    for at, token in enumerate(tokens):
        before, word = tokens[at - 1].word, token.word
        is_first = opens_sentence(tokens.row, at) or before in (",", "bitte", *COORDINATORS)
        if not is_first or not word.islower() or word in FUNCTION_WORDS or word == "siehe":
            continue
        is_other = adjectives.readings(word) or dictionary.lemmas(word, "adverb")
        if is_other or tokens[at + 1].word in ("ich", "du", "er", "man") or before == "ich":
            continue
        polite = persons.from_command(word)
        if polite and polite not in MODALS and rendering.is_command(token.span):
            yield at


def _is_familiar(tokens: Tokens, at: int) -> bool:
    return tokens[at].word.islower() and bool(persons.from_familiar(tokens[at].word))


def _pronoun(tokens: Tokens, at: int, word: str) -> Edit:
    opens = opens_sentence(tokens.row, at) and tokens[at - 1].word != ";"
    return Edit(tokens[at].span, word.capitalize() if opens else word)


def _is_reflexive_of(tokens: Tokens, at: int, own: list[int]) -> bool:
    """Whether its clause has one of the reader's verbs, or is an infinitive beside such a one."""
    if at - 1 in own or (at - 2 in own and tokens[at - 1].word.lower() in ("sie", "du")):
        return True
    clause = clauses.clause_of(tokens, at)
    if not set(own).isdisjoint(clause.words):
        return True
    if not any(places.has_zu(tokens, verb) for verb in clause.verbs):
        return False
    beside = (clause.words[0] - 2, clause.words[-1] + 2)
    return any(not set(own).isdisjoint(clauses.clause_of(tokens, n).words) for n in beside)


def _is_dative(tokens: Tokens, at: int) -> bool:
    if cases := PREPOSITIONS.get(tokens[at - 1].word):
        return "acc" not in cases or tokens[at - 1].word in ("vor", "hinter", "neben")
    clause = clauses.clause_of(tokens, at)
    words = {tokens[other].word for other in clause.words}
    for verb in clause.verbs[:1]:
        particle = clauses.particle_of(tokens, clause, verb)
        words |= {tokens[particle].word + tokens[verb].word} if particle else set()
    objects = (one for one in arguments.of(tokens, clause) if one.fills(ACCUSATIVE))
    has_object = any(one.phrase or tokens[one.last].word in ("es", "das") for one in objects)
    reflexive = (
        frame.reflexive and not frame.takes_object
        for verb in clause.verbs
        for frame in predicates.government_of(tokens, clause, verb).frames
    )
    is_feeling = "fühlen" in words
    return not is_feeling and (
        not words.isdisjoint(_WITH_DATIVE) or (has_object and not any(reflexive))
    )
