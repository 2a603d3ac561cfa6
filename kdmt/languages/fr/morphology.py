"""French words as forms of listed terms."""

import unicodedata

from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.morphology import (
    ADJECTIVE,
    PLURAL,
    SAME,
    VERB,
    Bases,
    Morphology,
    endings,
    undone,
)
from kdmt.text.folding import fold_fully, without_accents

_PLURALS = endings("s: ux:u aux:al")  # of a word that the lexicon lacks


class FrenchMorphology(Morphology):
    def _key(self, word: str) -> str:
        """French drops accents on capitals."""
        return without_accents(fold_fully(word))

    def _bases(self, word: str) -> Bases:
        found = lookup.readings(word)
        if not found:
            yield from undone(word.lower(), _PLURALS, PLURAL)
        # "cours" is a word of its own before it is the plural of "cour".
        own = any(form.entry.lemma == lookup.key(word) for form in lookup.forms_as(word, "noun"))
        for form in () if word.lower() in self._function_words else found:
            lemma, kind = form.entry.lemma, form.entry.part_of_speech
            if kind == "verb":
                yield lemma, VERB
            if form.cell and not (own and kind == "noun"):
                number = PLURAL if form.cell.endswith("p") else SAME
                yield lookup.declined(form, form.cell[0] + "s") or lemma, number
                if kind != "noun":
                    yield lookup.declined(form, "ms") or lemma, ADJECTIVE | number

    def same_accents(self, listed: str, seen: str) -> bool:
        """The word "côte" is not "côté", but a capital may lose its accent."""
        for wanted, letter in zip(listed, unicodedata.normalize("NFC", seen), strict=False):
            if without_accents(fold_fully(wanted)) != without_accents(fold_fully(letter)):
                break
            if wanted != letter and wanted.islower() and letter.islower():
                # The last letter of an infinitive's stem changes: "injecter", "injecté".
                return letter == "é" and listed.endswith("er")
        return True
