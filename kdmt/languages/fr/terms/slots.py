"""What terms of every part of speech have in common."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence, folded
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.folding import fold, without_accents
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

# Shares of a word's attention above which it surely, or perhaps, renders the source term.
SURE, PERHAPS = 0.5, 0.35
# A word just before the term's own gives it about half of its attention, too.
SURE_BEFORE = 0.7
_SECOND_SPELLINGS = (("œ", "oe"), ("oe", "œ"), ("î", "i"), ("guë", "güe"))
_LINKS = frozenset("de d' du des à au aux en par".split())


class Term(Protocol):
    """A term as one part of speech. `found` is the tokens of an occurrence."""

    @property
    def phrase(self) -> Phrase: ...

    def find(self, text: str) -> Iterator[Occurrence]: ...

    def fault(self, s: Sentence, found: range) -> str | None: ...

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]: ...

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]: ...


def phrase_of(words: Iterable[Iterable[str]]) -> Phrase:
    return Phrase(tuple(tuple(dict.fromkeys(map(fold, forms))) for forms in words))


def spelled_like(form: str, listed: str) -> str:
    """A form from the lexicon, with the capitals and the ligature that the glossary gave it."""
    if fold(form) == fold(listed):
        return listed
    if "oe" not in listed.lower():
        form = form.replace("oe", "œ")
    if listed.isupper():
        return form.upper()
    return form[0].upper() + form[1:] if listed[0].isupper() else form


@dataclass(frozen=True, slots=True)
class Finder:
    """Finds words in any accepted spelling. Only capitals may lack their accents."""

    phrase: Phrase
    accented: frozenset[str]

    @classmethod
    def of(cls, words: Iterable[Iterable[str]]) -> "Finder":
        exact = [[s for form in forms for s in _spellings(fold(form))] for forms in words]
        bare = [[without_accents(form) for form in forms] for forms in exact]
        initial = [[without_accents(form[0]) + form[1:] for form in forms] for forms in exact]
        phrase = phrase_of(a + b + c for a, b, c in zip(exact, bare, initial, strict=True))
        pieces = (p for forms in exact for form in forms for p in form.split("-"))
        return cls(phrase, frozenset(pieces))

    def find(self, text: str) -> Iterator[Span]:
        lower = folded(text)
        for span in self.phrase.find(lower):
            raw, pieces = span.of(text), span.of(lower).replace("-", " ").split()
            if self.accented.issuperset(pieces) or raw.isupper() or raw[0] in "AEIO":
                yield span


def _spellings(form: str) -> list[str]:
    return [form, *(form.replace(*pair) for pair in _SECOND_SPELLINGS)]


def is_taken(s: Sentence, slot: Slot, at: int) -> bool:
    return any(span.overlaps(s.span(at)) for span in slot.taken)


def own_word(s: Sentence, slot: Slot) -> int | None:
    """The token that most surely renders the source term."""
    tokens = (at for span in slot.words for at in s.tokens(span))
    return next((at for at in tokens if s[at].content and not is_taken(s, slot, at)), None)


def extents(s: Sentence, slot: Slot, own: int, words: Sequence[str] = ()) -> list[range]:
    """The runs of words around one that may render the term with it, the likeliest first.

    A neighbour that the new term holds among its `words` belongs to it in any case.
    """

    def edge(step: int, least: float) -> int:
        last = at = own
        while True:
            at += step
            this = s[at]
            joins = this.text == "et" and slot.share(s.span(at)) >= SURE_BEFORE  # "date and time"
            is_link = joins or this.text in _LINKS
            if is_link or (this.text in DETERMINERS and s[at - 1].text in _LINKS | {"et"}):
                continue
            is_verb = this.verbs and not this.nouns and not this.adjectives
            if not this.content or is_verb or is_taken(s, slot, at):
                return last
            needed = SURE_BEFORE if step < 0 and this.may_precede_noun else least
            if this.text not in words and slot.share(s.span(at)) < needed:
                return last
            last = at

    found = (range(edge(-1, least), edge(1, least) + 1) for least in (SURE, PERHAPS))
    return list(dict.fromkeys(found))
