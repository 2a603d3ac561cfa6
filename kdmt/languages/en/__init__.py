"""English."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from kdmt.languages.en.morphology import EnglishMorphology
from kdmt.languages.en.names import BRAND, find_names, find_town
from kdmt.languages.en.qualifiers import QUALIFIERS
from kdmt.languages.en.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.en.stress import find_stressed
from kdmt.languages.en.syntax import EnglishSyntax
from kdmt.languages.en.wording import rewordings
from kdmt.languages.en.words import NEGATION, WORDS
from kdmt.languages.grammar import Grammar
from kdmt.languages.language import Language
from kdmt.languages.syntax import Syntax
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_DRUG_ENDINGS = tuple(
    "mab nib vir cept pril tan olol ol ole ine in ide one ium ate am an ast el ix ant".split()
)


class English(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    qualifiers = QUALIFIERS
    morphology_type = EnglishMorphology
    capitalises_months = True
    length, latinate = 1.0, True
    common_words = Path(__file__).with_name("common_words.txt")
    general_text = Path(__file__).with_name("general.txt")
    default_models: ClassVar = dict.fromkeys(("de", "fr", "ro"), "google-t5/t5-base")
    samples = Path(__file__).with_name("samples.txt")

    @cached_property
    def grammar(self) -> Grammar:
        from kdmt.languages.en.grammar import EnglishGrammar

        return EnglishGrammar(self.morphology)

    @cached_property
    def syntax(self) -> Syntax:
        return EnglishSyntax()

    def variants(self, term: str) -> tuple[str, ...]:
        return term, term.replace(" the ", " your "), term.replace(" your ", " the ")

    def find_brands(self, text: str) -> Iterator[Span]:
        found = (word for word in BRAND.finditer(text) if not self.is_word(word[0]))
        return (Span(*word.span()) for word in found)

    def is_drug(self, word: str) -> bool:
        return word.lower().endswith(_DRUG_ENDINGS)

    def rewordings(self, text: str, target: Language | None = None) -> Iterator[Edit]:
        return rewordings(text, target.code if target else "")

    def find_names(self, text: str) -> Iterator[Span]:
        return find_names(text)

    def find_town(self, before: str, line: str, after: str, is_block: bool) -> Span | None:
        return find_town(before, line, after, is_block)

    def find_stressed(self, text: str) -> Iterator[Span]:
        return find_stressed(text)

    @property
    def month_first(self) -> bool:
        return self.tag in ("en", "en-US")


LANGUAGE = English
