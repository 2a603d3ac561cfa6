"""Languages whose nouns have no cases, and a plural in -s."""

from collections.abc import Iterator

from kdmt.languages.morphology import PLURAL, Bases, Morphology, endings, undone
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase


class Romance(Morphology):
    prepositions: tuple[str, ...] = ("de", "en")  # what follows one in a term does not inflect

    def _bases(self, word: str) -> Bases:
        yield from undone(word, endings("s: es:"), PLURAL, stem=3)
        yield from super()._bases(word)

    def _inflected(self, term: str) -> Phrase:
        words = term.split()
        if len(words) == 1 or self._is_verb(words[0]):
            return super()._inflected(term)
        # A noun's adjectives keep its gender, so the phrase changes in number alone.
        pairs = zip(words, self.plural(term).split(), strict=True)
        return Phrase(tuple(tuple(dict.fromkeys(map(fold, pair))) for pair in pairs), gaps=" ")

    def _is_verb(self, word: str) -> bool:
        headword = self.lexicon.lemma(word.partition("-")[0]) or ""
        return word in ("se", "s'") or (
            word.endswith(("er", "ir", "re", "ar", "ez")) and len(self.lexicon.forms(headword)) > 10
        )

    def _plural(self, term: str) -> str:
        words = term.split()
        if words[0][-1].isupper() or not term[0].isalpha():
            return term
        for index in self._inflecting(words):
            words[index] = self._plural_word(words[index])
        return " ".join(words)

    def _inflecting(self, words: list[str]) -> Iterator[int]:
        for index, word in enumerate(words):
            if word in self.prepositions or word[1:2] in ("'", "’"):
                return
            yield index

    def _plural_word(self, word: str) -> str:
        return word + "es" if word[-1] in "lrnd" else self._with_s(word)

    def _with_s(self, word: str) -> str:
        return word + "s" if word[-1].islower() and word[-1] not in "sxz" else word
