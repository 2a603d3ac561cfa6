"""Turning a German noun phrase, as a sentence had it, into the form that a glossary lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

# The determiners that show a noun's gender, and the adjective ending that goes with it.
_DETERMINERS = {
    "einen": "er",
    "keinen": "er",
    "jeden": "er",
    "eine": "e",
    "einer": "e",
    "zur": "e",
    "das": "es",
    "ins": "es",
}
_SUFFIXES = [
    (re.compile(r"(ung|heit|keit|schaft|ion|tät|ie|ik|enz|anz|ur|itis|ose|ase|dosis)$"), "e"),
    (re.compile(r"(um|ment|chen|om|em|mittel)$"), "es"),
    (re.compile(r"(ismus|or|ent|ant|stoff)$"), "er"),
]
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")


class GermanCitation:
    """Learns each noun's gender from the determiners in a corpus."""

    def __init__(
        self, sentences: Iterable[Sequence[str]], singular: Callable[[str], str | None]
    ) -> None:
        self._singular = singular
        self._endings: dict[str, Counter[str]] = defaultdict(Counter)
        self._lower_case: set[str] = set()
        for words in sentences:
            self._lower_case.update(filter(str.islower, words))
            ending = None
            for word in words:
                if ending and word[0].isupper():
                    self._endings[word][ending] += 1
                is_adjective = word.islower() and _ADJECTIVE_ENDING.search(word)
                ending = _DETERMINERS.get(word.lower(), ending if is_adjective else None)

    def form(self, phrase: str, plural: bool) -> str:
        """The nominative with no article. An unknown gender changes no adjective."""
        *adjectives, noun = phrase.split()
        if adjectives and adjectives[0].lower() in self._lower_case:
            adjectives[0] = adjectives[0].lower()  # it started a sentence or a heading
        inflected = all(word.islower() and _ADJECTIVE_ENDING.search(word) for word in adjectives)
        if not (inflected and noun[0].isupper()):
            return phrase
        lemma = self._singular(noun) or noun
        if plural and noun.endswith("ern") and lemma != noun:
            noun = noun[:-1]  # the dative's ending
        elif not plural and noun in (f"{lemma}s", f"{lemma}es"):
            noun = lemma
        if ending := "e" if plural else self._ending(noun):
            adjectives = [_ADJECTIVE_ENDING.sub(ending, word) for word in adjectives]
        return " ".join([*adjectives, noun])

    def _ending(self, noun: str) -> str | None:
        if votes := self._endings.get(noun):
            return votes.most_common(1)[0][0]
        return next((ending for suffix, ending in _SUFFIXES if suffix.search(noun.lower())), None)
