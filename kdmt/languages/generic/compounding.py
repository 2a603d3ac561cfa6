"""Closed compounds: telling their parts, and joining new ones."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kdmt.languages.morphology import Morphology
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span

_LINKS = ("", "s", "n", "en", "es", "e", "er")  # between the parts


class Compounding(Morphology):
    compounds = True
    prefixes: tuple[str, ...] = ()  # look like parts, and are none
    short_parts: tuple[str, ...] = ()
    linked_by_s: tuple[str, ...] = ()  # suffixes

    def __init__(self, code: str, function_words: frozenset[str]) -> None:
        super().__init__(code, function_words)
        self._usual_link = lru_cache(maxsize=1 << 12)(self._vote_on_link)

    def is_compound_part(self, text: str, span: Span) -> bool:
        word = whole_words(text, span)
        before, after = text[word.start : span.start], text[span.end : word.end]
        if before and not any(self._could_be_part(before.removesuffix(link)) for link in _LINKS):
            return False
        if not after or (after in _LINKS and text.startswith("-", word.end)):
            return True
        return any(self._could_be_part(after.removeprefix(link)) for link in _LINKS)

    def _could_be_part(self, part: str) -> bool:
        # Long runs of letters are compounds themselves, or names that no lexicon has.
        return len(part) > 5 or (part.lower() not in self.prefixes and self._is_part(part))

    def _is_part(self, part: str) -> bool:
        known = any(self.lexicon.is_word(part + ending) for ending in ("", "e", "en"))
        return (len(part) > 2 and known) or part.lower() in self.short_parts

    def is_sound_front(self, front: str) -> bool:
        stems = {front.removesuffix(link) for link in _LINKS}
        return any(self._is_part(stem) or any(self.joints(stem)) for stem in stems)

    def joints(self, word: str) -> Iterator[int]:
        for at in range(2, len(word) - 2):
            front, back = word[:at], word[at:]
            if front.endswith("-") or (
                len(back) > 3
                and self.lexicon.lemma(back.capitalize())
                and any(self._is_part(front.removesuffix(link)) for link in _LINKS)
            ):
                yield at

    def linked(self, noun: str) -> str:
        return noun + ("s" if noun.endswith(self.linked_by_s) else self._usual_link(noun))

    def _vote_on_link(self, noun: str) -> str:
        """By the lexicon's majority: `Flaschen`, but `Eingabe`."""
        head = self.split_head(noun)[1]
        rests = [word[len(head) :] for word in self.lexicon.beginning_with(head)]
        votes = Counter(
            link
            for rest in rests
            for link in _LINKS
            if rest.startswith(link) and len(part := rest[len(link) :]) > 3
            if self.lexicon.lemma(part.capitalize())
        )
        return max(_LINKS, key=votes.__getitem__)
