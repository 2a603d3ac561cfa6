"""Chinese, and what other languages that are written with its characters share with it."""

from collections.abc import Iterator
from pathlib import Path

from kdmt.languages.language import Language
from kdmt.languages.morphology import Morphology, Uninflected
from kdmt.languages.tables import NumberWord
from kdmt.languages.zh import calendar, typography
from kdmt.languages.zh.morphology import ChineseMorphology
from kdmt.languages.zh.numerals import find_numerals
from kdmt.languages.zh.quantities import CUES, UNITS
from kdmt.languages.zh.words import NEGATION, WORDS
from kdmt.text.edits import Edit
from kdmt.text.spans import Span


class Ideographic(Language):
    units, cues = UNITS, CUES
    morphology_type: type[Morphology] = Uninflected
    spaced, ideographic, script, length = False, True, "east-asian", 1.0
    samples = Path(__file__).with_name("samples.txt")

    def typeset(self, text: str) -> Iterator[Edit]:
        return typography.typeset(text, self.pause)

    def pause(self, mark: str) -> str:
        return typography.TO_WIDE.get(mark, mark)

    def find_numerals(self, text: str) -> list[NumberWord]:
        return list(find_numerals(text, self))

    def find_numbered_months(self, text: str) -> list[tuple[Span, int]]:
        return calendar.find_months(text)

    def without_calendar(self, text: str) -> str:
        return calendar.without_calendar(text)


class Chinese(Ideographic):
    words, negation, morphology_type = WORDS, NEGATION, ChineseMorphology
    bleu_tokeniser = "zh"


LANGUAGE = Chinese
