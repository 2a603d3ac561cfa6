"""Languages whose nouns have no cases, and a plural in -s."""

from kdmt.languages.morphology import PLURAL, Bases, Morphology, endings, undone


class Romance(Morphology):
    def _bases(self, word: str) -> Bases:
        yield from undone(word.lower(), endings("s: es:"), PLURAL, stem=3)
        yield from super()._bases(word)
