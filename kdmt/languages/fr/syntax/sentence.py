"""A text as words, each with all that it could be. A word is looked up only when asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, PRONOUNS
from kdmt.languages.fr.lexicon.paradigms import PARTICIPLE, Cells, Form
from kdmt.text.folding import fold
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

_REACH = 80  # tokens, beyond which nothing agrees with a word
_ENCLITIC = r"-(?:t-)?(?:je|tu|vous|nous|toi|moi|les?|la|lui|leur|y|en|ils?|elles?|on|ce)(?![\w'])"
_PART = rf"(?:{WORD.pattern}|[\d_])+"
# "l'", "-vous" and "sous-cutané" are one token each, and so is every sign.
_TOKEN = regex.compile(
    rf"(?:[cdjlmnst]|\w*qu)'|\d+[.,]\d+|{_PART}(?:(?!{_ENCLITIC})-{_PART})*|{_ENCLITIC}|\S",
    regex.V1,
)
_FUNCTION_WORDS = frozenset().union(
    *(DETERMINERS, PRONOUNS, closed.PREPOSITIONS, closed.COORDINATORS, closed.SUBORDINATORS),
    *(closed.SUBJECTS, closed.CLITICS, closed.ADVERBS, closed.NUMERALS),
)


@dataclass(frozen=True, slots=True)
class Word:
    raw: str
    text: str  # folded
    content: bool  # of an open class
    known: bool
    nouns: tuple[Form, ...]
    adjectives: tuple[Form, ...]  # past participles too
    verbs: tuple[Form, ...]
    adverb: bool
    noun_cells: Cells
    adjective_cells: Cells
    tenses: frozenset[str]
    persons: frozenset[str]
    infinitives: frozenset[str]

    @property
    def is_number(self) -> bool:
        return self.text in closed.NUMERALS or self.text.replace(",", "").replace(".", "").isdigit()

    @property
    def is_enclitic(self) -> bool:
        return len(self.text) > 1 and self.text[0] == "-"

    @property
    def is_epicene(self) -> bool:
        """Whether as an adjective it is the same in both genders."""
        return len({cell[0] for cell in self.adjective_cells}) > 1

    @property
    def may_precede_noun(self) -> bool:
        return any(
            form.entry.lemma in closed.EITHER_SIDE or precedes_noun(form.entry.lemma)
            for form in self.adjectives
        )


def precedes_noun(adjective: str) -> bool:
    return adjective in closed.PRENOMINAL or adjective.endswith("ième")


@lru_cache(maxsize=1 << 15)
def word(raw: str) -> Word:
    text = "à" if raw == "A" else fold(raw)
    content = text[:1].isalpha() and text not in _FUNCTION_WORDS
    forms = lookup.readings(raw) if content else ()
    if text in closed.AUXILIARY_FORMS:
        forms = tuple(form for form in forms if form.entry.lemma in ("être", "avoir", "devoir"))
        forms = tuple(form for form in forms if form.tense)
    if text.endswith("ment") and any(form.entry.part_of_speech == "adverb" for form in forms):
        forms = tuple(f for f in forms if f.entry.part_of_speech != "noun")  # "le complètement"
    nouns = tuple(form for form in forms if form.entry.part_of_speech == "noun")
    verbs = tuple(form for form in forms if form.tense)
    adjectives = tuple(form for form in forms if form.entry.part_of_speech == "adjective")
    adjectives += tuple(form for form in verbs if form.tense == PARTICIPLE and text != "été")
    return Word(
        raw,
        text,
        content,
        bool(forms),
        nouns,
        adjectives,
        verbs,
        text in closed.ADVERBS or any(form.entry.part_of_speech == "adverb" for form in forms),
        Cells(form.cell for form in nouns),
        Cells(form.cell for form in adjectives),
        frozenset(form.tense for form in verbs),
        frozenset(form.person for form in verbs if form.person),
        frozenset(form.entry.lemma for form in verbs),
    )


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, at: int) -> Word:
        """Beyond either end there is an empty word."""
        inside = 0 <= at < len(self.starts)
        return word(self.text[self.starts[at] : self.ends[at]] if inside else "")

    def around(self, span: Span) -> "Sentence":
        """Only the tokens near a span, so that judging it takes no longer in a long text."""
        tokens = self.tokens(span)
        near = slice(max(tokens.start - _REACH, 0), tokens.stop + _REACH)
        return Sentence(self.text, self.starts[near], self.ends[near])

    def span(self, at: int) -> Span:
        return Span(self.starts[at], self.ends[at])

    def tokens(self, span: Span) -> range:
        """Those that overlap a span."""
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def whole_tokens(self, span: Span) -> range:
        """The same, but none for a part of a compound, which has no grammar of its own."""
        found = self.tokens(span)
        whole = found and (self.starts[found[0]], self.ends[found[-1]]) == (span.start, span.end)
        return found if whole else range(0)

    def onwards(self, at: int, step: int = 1) -> Iterator[int]:
        """Tokens from one up to the next full stop or the like, in either direction."""
        for one in range(at, at + step * _REACH, step):
            if self[one].text in closed.STOPS:
                return
            yield one

    def is_first(self, at: int) -> bool:
        return self[at - 1].text in closed.STOPS

    def is_name(self, at: int) -> bool:
        """Whether it has a capital that its position does not explain."""
        return self[at].raw[:1].isupper() and not self.is_first(at) and not self.text.isupper()

    def plain(self, at: int) -> str:
        """A word as it would be written inside the sentence."""
        this = self[at]
        ordinary = self.is_first(at) and (this.known or not this.content)
        return this.raw.lower() if ordinary else this.raw


@lru_cache(maxsize=256)
def folded(text: str) -> str:
    return fold(text)


@lru_cache(maxsize=256)
def sentence(text: str) -> Sentence:
    spans = [found.span() for found in _TOKEN.finditer(folded(text))]
    return Sentence(text, tuple(span[0] for span in spans), tuple(span[1] for span in spans))
