"""How a short word changes before a vowel: elision, and the contraction of "de" and "à"."""

import re
from functools import lru_cache

from kdmt.languages.fr.lexicon import lookup
from kdmt.text.folding import fold, without_accents
from kdmt.text.tokens import WORD

ELIDED = {
    word: word[:-1] + "'" for word in "la le de ne se me te je que jusque lorsque puisque".split()
}
_FULL = {short: word for word, short in ELIDED.items()}
CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
# Greek and Latin roots, whose h is mute in every word made from them.
_MUTE_H = re.compile("h(?:y|[ée]m[aioé]|[ée]pa|[ée]t[ée]ro|om[oé]|ist|orm|erp|[ée]li|exa|um[aié])")
_AFTER_SI = {"il": "'", "ils": "'", "elle": "i", "elles": "i"}
_BLOCKING = frozenset("et ou onze onzième oui ouate huit huitième".split())


@lru_cache(maxsize=1 << 14)
def elides(following: str) -> bool:
    """Whether "le" becomes "l'" before these words."""
    word = _first_word(following)
    lower = lookup.key(word)
    if not lower or lower in _BLOCKING:
        return False
    if lower[0] == "h":
        if forms := lookup.readings(word):
            return not any(form.entry.aspirated for form in forms)
        return bool(_MUTE_H.match(lower))
    return lower in ("y", "yeux") or without_accents(lower[0]) in "aeiouæ"


@lru_cache(maxsize=1 << 14)
def is_settled(following: str) -> bool:
    """Whether usage leaves no choice. It varies before letters, acronyms, names and loans."""
    word = _first_word(following)
    if len(word) < 2:
        return word in ("a", "y")
    if word.isupper():
        return word[0] not in "FHLMNRSXY" and not elides(word)
    if word[0] in "hH":
        return bool(lookup.readings(word) or _MUTE_H.match(word))
    return word[0] not in "yY" and (word[0].islower() or not elides(word))


def linked(word: str, following: str) -> str:
    """A word as it is written before what follows it."""
    lower = fold(word)
    if lower in ("s'", "si") and (pronoun := _first_word(following)) in _AFTER_SI:
        return word[0] + _AFTER_SI[pronoun]
    changed = (ELIDED if elides(following) else _FULL).get(lower)
    return word[0] + changed[1:] if changed else word


def join(*parts: str) -> str:
    text = ""
    for part in reversed([part for part in parts if part]):
        word = linked(part, text) if text else part
        text = word + " " * (bool(text) and not word.endswith(("'", "’"))) + text
    return text


def _first_word(text: str) -> str:
    found = WORD.match(text)
    return found[0] if found else ""
