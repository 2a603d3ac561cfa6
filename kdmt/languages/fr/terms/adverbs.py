"""An adverb or a fixed phrase in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.revision import Changes, elision_fault, replacing
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.terms import slots
from kdmt.languages.grammar import Lexeme, Occurrence, Slot
from kdmt.text.phrases import Phrase

_PLAIN_ADVERBS = closed.ADVERBS - closed.NEGATIONS - closed.DEGREES


@dataclass(frozen=True, slots=True)
class InvariableTerm:
    """An adverb, or a clause."""

    text: str
    phrase: Phrase
    finder: slots.Finder
    is_adverb: bool

    @classmethod
    def of(cls, lexeme: Lexeme, is_adverb: bool) -> "InvariableTerm":
        words = [[text] for text in lexeme.text.split()]
        return cls(lexeme.text, slots.phrase_of(words), slots.Finder.of(words), is_adverb)

    def find(self, text: str) -> Iterator[Occurrence]:
        return map(Occurrence, self.finder.find(text))

    def fault(self, s: Sentence, found: range) -> str | None:
        return elision_fault(s, found[0])

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        yield {found[0]: s[found[0]].raw}

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        tokens = (at for span in slot.words for at in s.tokens(span))
        free = (at for at in tokens if not slots.is_taken(s, slot, at))
        own = next((at for at in free if s[at].content or s[at].text in _PLAIN_ADVERBS), None)
        if own is None or not self.is_adverb:
            return
        for extent in slots.extents(s, slot, own):
            start = extent[0]
            if " " in self.text and tagging.is_modifier(s, extent.stop):
                continue  # "avec soin" cannot stand before a participle, as "bien" does
            if s[start].adverb and not tagging.is_noun(s, start):
                yield replacing(extent, self.text)
            elif s[start - 1].text in closed.PREPOSITIONS and s[start].nouns:  # "avec soin"
                yield replacing(range(start - 1, extent.stop), self.text)
            elif s[start - 1].text in ("manière", "façon") and s[start - 2].text == "de":
                yield replacing(range(start - 2, extent.stop), self.text)
