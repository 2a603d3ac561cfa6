"""Whether a term would reverse a negation that the translation used to render it."""

import re

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.terms import slots
from kdmt.languages.fr.words import NEGATION
from kdmt.languages.grammar import Slot

_NEGATING = closed.NE | {"pas", "jamais", "sans"}
_FAILING = re.compile(r"oubli|om[ei][ts]|néglig|hésit|rare|non\b|sans\b")


def is_reversed(s: Sentence, own: int, term: str) -> bool:
    """ "N'oubliez pas" is not "ne pensez pas", nor "pas disponible" "pas indisponible"."""
    is_negated = any(s[at].text in _NEGATING for at in range(own - 2, own))
    return (
        is_negated
        and not tagging.is_noun(s, own)
        and is_negative(s[own].text) != is_negative(term.lower())
    )


def own_negation(s: Sentence, own: int, slot: Slot) -> tuple[int, ...]:
    """Its "ne" and "pas", if a verb such as "oublier" renders the source term with them."""
    for tokens in ((own - 1, own + 1), (own - 2, own - 1)):
        if s[tokens[0]].text in closed.NE and s[tokens[1]].text == "pas":
            attends = max(slot.share(s.span(at)) for at in tokens) >= slots.SURE
            return tokens if attends and _FAILING.match(s[own].text) else ()
    return ()


def is_negative(text: str) -> bool:
    verb = re.sub("^s(?:e |')", "", text)
    return bool(_FAILING.match(verb) or NEGATION.indirect.match(verb))
