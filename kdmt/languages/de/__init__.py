"""German."""

from collections.abc import Callable, Iterable, Sequence

from kdmt.languages.de.citation import GermanCitation
from kdmt.languages.de.morphology import GermanMorphology
from kdmt.languages.de.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.de.words import NEGATION, WORDS
from kdmt.languages.language import Language


class German(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    morphology_type = GermanMorphology
    capitalises_nouns = True
    letters, length = "ÄÖÜäöüßé", 1.17

    def citation_forms(self, corpus: Iterable[Sequence[str]]) -> Callable[[str, bool], str]:
        return GermanCitation(corpus, self.morphology.singular).form


LANGUAGE = German
