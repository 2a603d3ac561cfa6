"""One object for each language, which the pipeline asks instead of holding words of its own."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import ClassVar, Literal

from kdmt.languages.grammar import Gender, Grammar
from kdmt.languages.morphology import Morphology
from kdmt.languages.style.formats import Formats
from kdmt.languages.style.typography import Typography
from kdmt.languages.style.wording import Wording
from kdmt.languages.syntax import Syntax
from kdmt.languages.tables import (
    NEVER,
    Cues,
    Negation,
    NumberWord,
    Numerals,
    Qualifiers,
    Units,
    Words,
)
from kdmt.languages.tags import base_language
from kdmt.languages.word_list_grammar import WordListGrammar
from kdmt.text.edits import Edit
from kdmt.text.spans import Span


class Language:
    """As it stands, a language of which only the lexicon is known. A subclass names its data."""

    words = Words()
    negation = Negation()
    numerals = Numerals()
    units = Units()
    cues = Cues()
    qualifiers = Qualifiers()
    formats = Formats()
    typographies: ClassVar[Mapping[str, Typography]] = {"": Typography()}  # by region
    morphology_type = Morphology
    ordinal_endings: ClassVar[dict[str, str]] = {}  # after figures, by the CLDR's category

    spaced = True  # it puts spaces between words
    ideographic = False
    script: Literal["other", "east-asian", "complex"] = "other"  # as office formats group them
    capitalises_nouns = False
    command_subject = NEVER  # a verb, and the pronoun that a command has after it
    name_endings: tuple[str, ...] = ()  # that even a name takes, as in the genitive
    capitalises_months = False
    letters = ""  # its own beyond ASCII, the commonest first
    letters_are_symbols = False  # in other languages, as Greek ones are
    ligatures: ClassVar[Mapping[str, str]] = {}  # by the letters that a model writes for them
    spaced_marks = ""  # punctuation that takes a space before it
    length: float | None = None  # of a text, for one character of English
    latinate = False  # it shares its learned words with the others that are
    # Its commonest words, with the beginnings of their usual translations, in its folder.
    common_words: Path | None = None
    general_text: Path | None = None  # everyday sentences, which keep tuning from forgetting
    samples: Path | None = None  # the same sentences in each language, with their alignment
    has_knowledge = False  # the built-in domain knowledge has a column for it
    bleu_tokeniser = "13a"
    default_models: ClassVar[Mapping[str, str]] = {}  # by target, where that is not OPUS-MT

    def __init__(self, tag: str) -> None:
        self.tag, self.code = tag, base_language(tag)
        self.stop_words = self.words.stop
        self._closed_classes = self.words.stop | self.words.closed
        self.morphology = self.morphology_type(self.code, self._closed_classes)
        self.lexicon = self.morphology.lexicon
        self.typography = self.typographies.get(tag.partition("-")[2][:2], self.typographies[""])

    @cached_property
    def grammar(self) -> Grammar:
        """A language with a grammar of its own imports it here, when a term first needs it."""
        return WordListGrammar(self.morphology, self.words.infinitive)

    @cached_property
    def syntax(self) -> Syntax:
        return Syntax()

    @cached_property
    def wording(self) -> Wording | None:
        """None where kdmt has no rules for address and instructions."""
        return None

    def __repr__(self) -> str:
        return f"get_language({self.tag!r})"

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return get_language, (self.tag,)

    @property
    def month_first(self) -> bool:
        """Whether a date in figures may begin with its month."""
        return False

    def is_function_word(self, word: str) -> bool:
        """In the wide sense: any word of a closed class."""
        return word.lower() in self._closed_classes

    def is_ordinary_word(self, word: str) -> bool:
        """Whether the word exists in lower case. This may index a lexicon, so ask it last."""
        return self.is_function_word(word) or (self.lexicon.lemma(word.lower()) or "").islower()

    def is_word(self, word: str) -> bool:
        """Whether a lexicon has it, or it is soundly made of words that one has."""
        return self.is_function_word(word) or self.lexicon.is_word(word)

    def variants(self, term: str) -> tuple[str, ...]:
        """A built-in term, and the ways of writing it that its table need not list."""
        return (term,)

    def find_brands(self, text: str) -> Iterator[Span]:
        """Words that only a capital and their absence from the lexicon show to be names."""
        return iter(())

    def is_drug(self, word: str) -> bool:
        """Whether it ends as the international names of drugs do."""
        return False

    def adopt(self, name: str) -> str:
        """The international name of a substance, as the language writes it."""
        return name

    def is_common_noun(self, word: str) -> bool:
        """Where any word may become a noun by a capital: whether it is one in its own right."""
        return False

    def genders(self, term: str) -> tuple[Gender, ...] | None:
        """Of a noun phrase: none if its noun is unknown. None where gender does not come up."""
        return None

    def spell(self, word: str) -> str:
        """The word with the unknown marks filled in that spelling leaves one choice for."""
        return word

    def rewordings(self, text: str, target: "Language | None" = None) -> Iterator[Edit]:
        """Plain words for what models mistranslate. Of edits that overlap, the first counts."""
        return iter(())

    def find_names(self, text: str) -> Iterator[Span]:
        """Those of people, companies and streets."""
        return iter(())

    def find_town(self, before: str, line: str, after: str, is_block: bool) -> Span | None:
        """In a line of an address. With `is_block`, its paragraph holds the line before too."""
        return None

    def find_stressed(self, text: str) -> Iterator[Span]:
        """The words that are in capitals only for stress."""
        return iter(())

    def typeset(self, text: str) -> Iterator[Edit]:
        """What turns a model's punctuation into the language's."""
        return iter(())

    def keeps_capital(self, text: str) -> bool:
        """Whether its first word would have a capital inside a sentence too."""
        return not self.is_ordinary_word(re.split(r"\W", text)[0]) or self.capitalises_nouns

    def standard_spelling(self, text: str) -> Iterator[Edit]:
        """From a region's letters to those of the lexicon."""
        return iter(())

    def pause(self, mark: str) -> str:
        """An ASCII comma, semicolon or colon as the language writes it."""
        return mark

    def citation_form(self, phrase: str, plural: bool) -> str:
        """A phrase of running text, as a glossary lists it."""
        return phrase

    def find_numerals(self, text: str) -> list[NumberWord] | None:
        """For a language whose numbers in words follow rules of their own, not `numerals`."""
        return None

    def find_numbered_months(self, text: str) -> list[tuple[Span, int]] | None:
        """For a language whose months have numbers for names."""
        return None

    def without_calendar(self, text: str) -> str:
        """The text with whatever in a date would be misread as an amount blanked out."""
        return text


@cache
def get_language(tag: str) -> Language:
    """From the folder named for the tag's language, or else from `generic`."""
    code = base_language(tag)
    if code.isalpha() and (Path(__file__).parent / code / "__init__.py").exists():
        return import_module(f"{__package__}.{code}").LANGUAGE(tag)
    return import_module(f"{__package__}.generic").LANGUAGES.get(code, Language)(tag)
