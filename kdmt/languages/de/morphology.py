"""German words as forms of listed terms."""

from kdmt.languages.de.lexicon import adjectives, nouns
from kdmt.languages.de.lexicon.analysis import analyses
from kdmt.languages.generic.compounding import Compounding
from kdmt.languages.morphology import (
    ADJECTIVE,
    BOUND_PREFIXES,
    CASE,
    PLURAL,
    VERB,
    Bases,
    endings,
    undone,
)
from kdmt.text.folding import fold_fully

_PLURALS = endings("s: e: n: en:")  # of a noun that no lexicon has


class GermanMorphology(Compounding):
    prefixes, short_parts = ("ver", "ent", "zer"), ("öl", "ei")

    def _bases(self, word: str) -> Bases:
        found = analyses(word) or analyses(word.capitalize())
        # "Spalte" is a word of its own before it is the plural of "Spalt".
        own = any(one.part_of_speech == "noun" and one.lemma == word.capitalize() for one in found)
        # "Pumpen" is a plural before it is an infinitive with a capital.
        own = own and any(
            noun.lemma == word.capitalize()
            and (noun.plurals or noun.genders != "n" or word[-1] != "n")
            for noun in nouns.analyses(word.capitalize())
        )
        for one in found:
            if one.part_of_speech == "verb":
                yield one.lemma, VERB
            elif one.part_of_speech == "noun" and not own:
                yield one.lemma, PLURAL if one.plural else CASE
                if one.plural and word.lower().endswith("n"):  # the dative of a listed plural
                    yield word[:-1], CASE
        # A phrase lists its adjective with the ending of the nominative.
        unknown = next((end for end in ("em", "en", "er", "es", "e") if word.endswith(end)), "")
        if ending := adjectives.ending_of(word.lower()) if found else unknown:
            yield from ((word[: -len(ending)] + end, ADJECTIVE) for end in ("", "e", "er", "es"))
        yield from ((one.lemma, ADJECTIVE) for one in found if one.part_of_speech == "adjective")
        if not any(noun.certain for noun in nouns.analyses(word.capitalize())):
            yield from undone(word.lower(), _PLURALS, PLURAL, stem=3)

    def has_adjective(self, term: str) -> bool:
        return " " in term or term.islower()

    def free_after(self, front: str, term: str) -> bool:
        """German writes compounds so: "COVID-19-Impfstoff"."""
        return len(front) > 1 and fold_fully(front) not in BOUND_PREFIXES | {"nicht", "ko"}

    def free_before(self, back: str, all_caps: bool) -> bool:
        return self._is_content_word(back, all_caps)
