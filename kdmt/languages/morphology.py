"""From a word of running text to the listed terms that it may be a form of.

This class serves any language by its word list alone. A language's subclass asks its lexicon.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from kdmt.languages.lexicon import word_list
from kdmt.languages.tables import NEVER
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span

# Kinds of form, as bits, since each word of a term may be inflected. Lower is closer.
SAME, PLURAL, CASE, ADJECTIVE, VERB = 0, 1, 2, 4, 8
SINGULAR = 16  # of a term that is listed in the plural
PARTED = 32  # a verb whose particle comes later

Bases = Iterator[tuple[str, int]]  # words that another may be a form of, and the kind of form
Endings = list[tuple[str, str]]

# Before a hyphen, these leave the meaning of the next word alone: "low-dose", "post-COVID".
_MODIFIERS = frozenset({"high", "low", "single", "multiple", "pre", "post", "per"})
BOUND_PREFIXES = frozenset({"anti", "non", "semi", "pseudo", "ex", "co"})


def endings(pairs: str) -> Endings:
    """Read `ending:replacement` pairs."""
    return [(seen, base) for seen, _, base in (pair.partition(":") for pair in pairs.split())]


def undone(word: str, rules: Endings, form: int, stem: int = 2) -> Bases:
    for ending, replacement in rules:
        if word.endswith(ending) and len(word) - len(ending) >= stem:
            yield word[: len(word) - len(ending)] + replacement, form


class Morphology:
    compounds = False  # it writes compounds as one word
    inflects = True
    inflects_adjectives = True  # for their noun
    learned_ending = NEVER  # of words that other languages are likely to share
    stem_endings: ClassVar[Endings] = []  # roughly, from a word to its dictionary form
    plural_endings = ("s", "es")
    plural_looking_acronyms: frozenset[str] = frozenset()

    def __init__(self, code: str, function_words: frozenset[str]) -> None:
        self.lexicon = word_list(code)
        self._function_words = function_words
        self.key = lru_cache(maxsize=1 << 16)(self._key)
        self.base_forms = lru_cache(maxsize=1 << 16)(self._base_forms)
        self.last_word_forms = lru_cache(maxsize=1 << 16)(self._last_word_forms)

    def _key(self, word: str) -> str:
        """The spelling under which a word is looked up."""
        return fold_fully(word)

    def _base_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """Each key that the token may stand for, with the kind of form; its own key comes first.

        This undoes inflection only, never derivation, so "nursing" reaches no noun "nurse".
        """
        own, word = self.key(token), unicodedata.normalize("NFC", token)
        found = {(own, SAME): None}
        for base, form in self._bases(word) if len(word) > 1 and word.isalpha() else ():
            if (key := self.key(base)) != own:
                found[key, form] = None
        return tuple(found)

    def _bases(self, word: str) -> Bases:
        if lemma := self.lexicon.lemma(word.lower()) or self.lexicon.lemma(word.capitalize()):
            yield lemma, CASE

    def _last_word_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """`base_forms`, for a word after a phrase's first."""
        return self.base_forms(token)

    def may_continue(self, key: str, form: int, token: str) -> bool:
        """Whether a phrase that begins with `key` in this form may go on with `token`."""
        return True

    def without_helper(self, words: list[str]) -> list[str]:
        """A listed phrase without an auxiliary verb that a sentence may move or leave out."""
        return words

    def has_adjective(self, term: str) -> bool:
        """Whether a word of a term with no part of speech may take an adjective's ending."""
        return " " in term

    def same_accents(self, listed: str, seen: str) -> bool:
        """For two words with one key: whether their accents let them be one word."""
        return True

    def is_inside_word(self, text: str, at: int) -> bool:
        """Whether a word goes on at `at`, where its letters end."""
        return False

    def straddles_words(self, text: str, span: Span) -> bool:
        """In text without spaces: whether it is the end of one word and the start of the next."""
        return False

    def free_after(self, front: str, term: str) -> bool:
        """Whether a term keeps its meaning after `front` and a hyphen: not in "X-ray"."""
        is_name = term[0].isupper() and fold_fully(front) in BOUND_PREFIXES
        return is_name or fold_fully(front) in _MODIFIERS

    def free_before(self, back: str, all_caps: bool) -> bool:
        """Likewise before a hyphen and `back`: in "toussez-vous", but not in "sage-femme"."""
        return back.lower() in self._function_words

    def _is_content_word(self, word: str, all_caps: bool) -> bool:
        is_word = len(word) > 2 and word.isalpha() and (word[1:].islower() or all_caps)
        return is_word and word.lower() not in self._function_words

    def is_compound_part(self, text: str, span: Span) -> bool:
        """Whether the letters around `span` are words too: `Ventil` is no part of `Ventilator`."""
        return True


class Uninflected(Morphology):
    inflects = False
