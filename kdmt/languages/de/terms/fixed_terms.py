"""A term with no known grammar: a name, a code, an adverb, or a phrase with a clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.de.lexicon import adjectives, dictionary
from kdmt.languages.de.lexicon.declension import ENDINGS
from kdmt.languages.de.lexicon.nouns import PLAUSIBLE_ENDINGS
from kdmt.languages.de.syntax.tokens import tokenize
from kdmt.languages.de.terms import slots
from kdmt.languages.de.terms.spelling import any_of, folded, spellings
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.edits import Edit
from kdmt.text.phrases import Phrase, inside_word
from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class FixedTerm:
    text: str
    words: tuple[tuple[str, ...], ...]
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, text: str, inflects: bool) -> "FixedTerm":
        *before, last = text.split() or [""]
        endings = ("", *PLAUSIBLE_ENDINGS, *ENDINGS) if inflects and last[-1:].isalpha() else ("",)
        words = (*(spellings([word]) for word in before), spellings(last + e for e in endings))
        return cls(text, words, re.compile("[ -]+".join(map(any_of, words))))

    def phrase(self) -> Phrase:
        return Phrase(self.words)

    def find(self, text: str) -> Iterator[Occurrence]:
        lower = folded(text)
        for found in self.pattern.finditer(lower):
            if found[0] and not any(inside_word(lower, at) for at in found.span()):
                yield Occurrence(Span(*found.span()))

    def fault(self, text: str, found: Occurrence) -> str | None:
        return None

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        return iter(())

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        """Only in place of a run of words that nothing agrees with, or of a name like itself."""
        tokens = tokenize(slot.text)
        own = slots.own_words(slot, tokens)
        if not own:
            return
        first = last = own[0]
        while first - 1 in own:
            first -= 1
        while last + 1 in own:
            last += 1
        words = [tokens[at].word for at in range(first, last + 1)]
        if self.text.islower():
            fits = all(
                adjectives.is_adverb(word) or not dictionary.is_listed(word) for word in words
            )
            fits = fits and not any(tokens[at].is_noun for at in range(first, last + 1))
        else:
            is_name = not any(word.islower() for word in self.text.split())
            fits = is_name and not words[-1].islower()
        if fits:
            yield [tokens.replace(first, self.text, last)]
