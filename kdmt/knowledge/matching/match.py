"""A glossary hit: what the term graph hands to the rest of the pipeline."""

from dataclasses import dataclass, replace
from typing import Literal

from kdmt.languages.grammar import Lexeme, PartOfSpeech
from kdmt.languages.language import Language
from kdmt.text.phrases import Phrase
from kdmt.text.scripts import has_ideographs
from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class TermMatch:
    """One occurrence of a term in a sentence, and what must stand for it in the translation."""

    span: Span
    source: str  # the term as the glossary spells it
    targets: tuple[str, ...]  # accepted, preferred first; empty if the entry only forbids
    forbidden: tuple[str, ...] = ()
    keep: bool = False  # do not translate
    plural: bool = False  # the sentence has the plural of a term listed in the singular
    mode: Literal["hard", "soft"] | None = None  # None follows the translator's setting
    weight: float = 1.0  # how much a miss costs in soft mode
    concept: str = ""
    semantic_type: str = ""
    definition: str = ""
    reason: str = ""  # why this sense was chosen, for a reviewer
    # Only where the graph left several senses open: the concept of each of `targets`, in order.
    senses: tuple[str, ...] = ()
    part_of_speech: PartOfSpeech | None = None
    # That the sentence uses the word in that part of speech. Below 1, the draft decides.
    likelihood: float = 1.0
    tentative: bool = False  # it may have another sense here, so the model may refuse it
    inline: bool = False  # it came with the text, whose author knows that it fits
    # Only for a built-in concept: how many of `targets` a repair may write, and its other names.
    offered: int = 0
    synonyms: tuple[str, ...] = ()
    label: bool = False  # written as listed, with no inflection
    exact_case: bool = False  # of its translation
    lexemes: tuple[Lexeme, ...] = ()  # those of `targets` whose gender or plural is given

    @property
    def offers(self) -> tuple[str, ...]:
        return self.targets[: self.offered or None]

    @property
    def is_fixed(self) -> bool:
        return self.keep or self.label

    def phrase(self, form: str, language: Language) -> Phrase:
        """What search may write for one of its translations."""
        if self.is_fixed or has_ideographs(form):
            *words, (last,) = (phrase := Phrase.exactly(form)).words
            endings = language.name_endings if self.keep and last[-1].isalpha() else ()
            return replace(phrase, words=(*words, (last, *(last + end for end in endings))))
        return language.grammar.phrase(self.lexeme(form, language))

    def lexeme(self, target: str, language: Language) -> Lexeme:
        given = next((lexeme for lexeme in self.lexemes if lexeme.text == target), Lexeme(target))
        # One of several translations, or a forbidden word, may be of another kind.
        fits = self.targets == (target,) or self.part_of_speech in language.grammar.parts_of_speech(
            target
        )
        return replace(given, part_of_speech=self.part_of_speech) if fits else given


@dataclass(frozen=True, slots=True)
class PassedOver:
    """An entry whose words are in the sentence, and which was not applied."""

    span: Span
    source: str
    targets: tuple[str, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class SentenceTerms:
    matches: tuple[TermMatch, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()


@dataclass(frozen=True, slots=True)
class InlineTerm:
    """A term that comes with one text, and overrides the glossary for it."""

    source: str
    targets: tuple[str, ...]
