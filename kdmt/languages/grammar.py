"""A term in a sentence: finding it in any form, judging its grammar, and putting it in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from kdmt.text.edits import Edit
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, spans_of

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]
Gender = Literal["masculine", "feminine", "neuter"]


@dataclass(frozen=True, slots=True)
class Lexeme:
    """A term as a glossary lists it. What is not given comes from the lexicon."""

    text: str
    part_of_speech: PartOfSpeech | None = None
    gender: Gender | None = None
    plural: str = ""


@dataclass(frozen=True, slots=True)
class Occurrence:
    span: Span  # inside a compound, only the term's own letters
    detached: tuple[Span, ...] = ()  # words of it that stand apart, such as a verb's particle


@dataclass(frozen=True, slots=True)
class Slot:
    """The place in a translation where a source term is rendered."""

    text: str
    words: tuple[Span, ...]  # whole words with a piece that attends to the term, the surest first
    share: Callable[[Span], float]  # how much of a span's attention is on the term, from 0 to 1
    plural: bool  # whether the source has the term in the plural
    taken: tuple[Span, ...] = ()  # other terms, numbers, protected text: only endings may change

    @classmethod
    def around(cls, text: str, own: Span, plural: bool, taken: tuple[Span, ...]) -> "Slot":
        """Where the letters that are to go are known."""

        def inside(span: Span) -> float:
            shared = min(span.end, own.end) - max(span.start, own.start)
            return max(shared, 0) / (span.end - span.start)

        words = tuple(word for word in spans_of(COMPOUND, text) if word.overlaps(own))
        return cls(text, words, inside, plural, taken)


class Grammar(Protocol):
    def parts_of_speech(self, term: str) -> frozenset[PartOfSpeech]:
        """What a listed word or phrase can be. Empty if it is unknown, or a whole clause."""

    def lemmas(self, word: str) -> frozenset[str]:
        """The dictionary forms that a word of running text may belong to, in lower case."""

    def word_classes(self, word: str) -> frozenset[PartOfSpeech]:
        """What a word of running text can be. Empty if it is unknown."""

    def is_modal(self, word: str) -> bool:
        """Whether it is a form of a verb such as "may" or "must"."""

    def phrase(self, lexeme: Lexeme) -> Phrase:
        """The right forms that stand in one piece. Search may write any of them."""

    def stem(self, lexeme: Lexeme) -> Phrase | None:
        """For a term whose words may stand apart, the forms of the word that inflects."""

    def plural(self, lexeme: Lexeme) -> str:
        """A noun or noun phrase in the plural; anything else as it is."""

    def singular(self, term: str) -> str | None:
        """Of a noun or noun phrase in either number. None where that is not known."""

    def find(self, lexeme: Lexeme, text: str) -> Iterator[Occurrence]:
        """Every occurrence in any form, whether or not it fits its sentence."""

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        """What is certainly ungrammatical about an occurrence, in words for a reviewer."""

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        """Ways to mend an occurrence that has a fault, the likeliest first."""

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        """Ways to put the term in place of the translation's own word, the likeliest first.

        Each changes that word and what must agree with it, and nothing else. There are several
        only where grammar leaves a choice, and none where the own word is of another kind.
        """
