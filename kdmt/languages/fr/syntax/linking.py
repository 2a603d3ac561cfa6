"""Joining the complements of one word to another, which may want other prepositions."""

from dataclasses import replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.elision import CONTRACTED, elides, join
from kdmt.languages.fr.lexicon.government import (
    ACTION,
    DIRECT,
    PERSON,
    PLACE,
    STATEMENT,
    THING,
    WISH,
    Frame,
)
from kdmt.languages.fr.syntax import clauses, tagging
from kdmt.languages.fr.syntax.complements import SPLIT, Complement, preposition_of
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence

_ALIKE = (frozenset("à sur dans avec vers".split()), frozenset(("par", "contre")))
_PRONOUNS = {"de": "en", "à": "y", "dans": "y", DIRECT: "le"}


def relinked(s: Sentence, found: list[Complement], frame: Frame) -> Changes | None:
    """None if the new word has no place for one of them, or the change is not sure."""
    changes: Changes = {}
    objects = 0
    for one in found:
        if one.role in (STATEMENT, WISH):
            if (clause := clauses.relinked(s, one, frame)) is None:
                return None
            changes |= clause
            continue
        wanted = _wanted(one, found, frame)
        kept = [preposition for preposition in one.prepositions if preposition in wanted]
        if not kept:
            if one.is_pronoun and THING not in frame:
                return None  # "y" and "en" stand for no person
            if not wanted or one.at is None or (later := _conjuncts(s, one.at, one)) is None:
                return None
            for at in (one.at, *later):
                is_bare = at != one.at and not preposition_of(s, at)  # "avec le chef ou un pair"
                old = replace(one, prepositions=(DIRECT,)) if is_bare else one
                if (change := _introduced(s, at, old, wanted[0])) is None:
                    return None
                changes |= change
        objects += one.role in (PERSON, THING) and tuple(kept or wanted[:1]) == (DIRECT,)
    return changes if objects < 2 else None


def _wanted(one: Complement, found: list[Complement], frame: Frame) -> tuple[str, ...]:
    own, wanted = one.prepositions[0], frame.get(one.role, ())
    if one.role == PLACE:
        # "de" and "dans" make sense after any verb. "Remplacer A par B" is "substituer B à A".
        if (
            own in wanted
            or own in ("de", "dans")
            or (not wanted and DIRECT in frame.get(THING, ()))
        ):
            return (own,)
        return wanted if any(alike.issuperset((own, *wanted)) for alike in _ALIKE) else ()
    has_person = any(other.role == PERSON for other in found) and DIRECT in frame.get(PERSON, ())
    if one.role == THING and has_person:  # "prévenir une chute", but "le prévenir d'une chute"
        return tuple(preposition for preposition in wanted if preposition != DIRECT)
    if not wanted and len(found) == 1 and one.role in (PERSON, THING):
        return frame.get(THING) or frame.get(PERSON, ())
    return wanted


def _conjuncts(s: Sentence, start: int, first: Complement) -> list[int] | None:
    """Where it goes on, as in "d'un linge ou d'une éponge". None if that is in doubt."""
    own, found, is_nested = first.prepositions[0], list[int](), False
    for at in () if first.is_pronoun else s.onwards(start + 1):
        if s[at].text in closed.SUBORDINATORS or s[at].text == "pour":
            break
        if tagging.is_finite(s, at):  # the last of them is its subject, unless it is an order
            return found if s[at].persons == {"2p"} else found[:-1]
        preposition = preposition_of(s, at)
        if s[at - 1].text not in ("et", "ou", "ni", ","):
            is_nested |= preposition == own != "" or (not own and preposition not in ("", "de"))
        elif preposition == own != "" or (
            (not own or first.role == PERSON) and (tagging.is_article(s, at) or s[at].is_number)
        ):
            if is_nested:
                return None
            found.append(at)
        elif not own and s[at].text in SPLIT and s[at - 1].text != ",":
            return None
    return found


def _introduced(s: Sentence, at: int, old: Complement, new: str) -> Changes | None:
    """The complement that starts at a token, with the preposition `new` for its own."""
    text, after = s[at].text, s[at + 1]
    if old.is_pronoun:
        pronoun = _PRONOUNS.get(new) if old.role == THING else None
        return {at: "-" * s[at].is_enclitic + pronoun} if pronoun else None
    if old.role == ACTION:
        return {at: new if old.prepositions[0] else join(new, s[at].raw)}
    if old.prepositions[0] == DIRECT and preposition_of(s, at):  # "du", "de la", "pas de"
        if new == "de":
            return {at: "de"} | ({at + 1: ""} if after.text in ("la", "l'") else {})
        is_bare = text not in SPLIT and after.text not in DETERMINERS
        return None if is_bare else {at: f"{new} {s[at].raw}"}
    if old.prepositions[0] == DIRECT:
        contracted = CONTRACTED.get((new, text))
        return {at: contracted or join(new, s[at].raw)}
    if text in SPLIT:
        return {at: CONTRACTED.get((new, SPLIT[text][1])) or join(new, SPLIT[text][1])}
    if new == DIRECT and after.content and after.raw.islower():
        return None  # "souffrir de diabète" has no article to give an object
    if (new, after.text) in CONTRACTED and (after.text == "les" or not elides(s[at + 2].raw)):
        return {at: CONTRACTED[new, after.text], at + 1: ""}
    if new == "de" and after.text in ("des", "du"):
        return {at: new, at + 1: ""}
    return {at: new}
