"""Spanish."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from kdmt.languages.es.grammar import SpanishGrammar
from kdmt.languages.es.nouns import gender_of
from kdmt.languages.es.qualifiers import QUALIFIERS
from kdmt.languages.es.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.es.words import NEGATION, WORDS
from kdmt.languages.generic.romance import Romance
from kdmt.languages.grammar import Gender, Grammar
from kdmt.languages.language import Language
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_UNOPENED = re.compile(r"(?=[^\W\d_])[^¿¡?!:]+([?!])")


class Spanish(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    qualifiers = QUALIFIERS
    morphology_type = Romance
    letters, length, latinate = "ÁÉÍÓÚÑáéíóúñü", 1.15, True
    samples = Path(__file__).with_name("samples.txt")

    @cached_property
    def grammar(self) -> Grammar:
        return SpanishGrammar(self.morphology, self.words.infinitive)

    def genders(self, term: str) -> tuple[Gender, ...] | None:
        gender = gender_of(term.split()[0].lower())
        return (gender,) if gender else ()

    def typeset(self, text: str) -> Iterator[Edit]:
        if found := _UNOPENED.fullmatch(text):
            yield Edit(Span(0, 0), "¿" if found[1] == "?" else "¡")


LANGUAGE = Spanish
