"""Whether a term would reverse a negation that the translation used to render it."""

import re

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.words import NEGATION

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


def is_negative(text: str) -> bool:
    verb = re.sub("^s(?:e |')", "", text)
    return bool(_FAILING.match(verb) or NEGATION.indirect.match(verb))
