"""Closed compounds: telling their parts."""

from kdmt.languages.morphology import Morphology
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span

_LINKS = ("", "s", "n", "en", "es", "e", "er")  # between the parts


class Compounding(Morphology):
    compounds = True
    prefixes: tuple[str, ...] = ()  # look like parts, and are none
    short_parts: tuple[str, ...] = ()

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
