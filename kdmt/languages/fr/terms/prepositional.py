"""A noun or an adjective that is listed with its preposition: "montant de", "enregistré par"."""

from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.fr.lexicon.elision import CONTRACTED
from kdmt.languages.fr.syntax.complements import preposition_of
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.fr.terms.slots import Term
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.phrases import Phrase


@dataclass(frozen=True, slots=True)
class PrepositionalTerm:
    head: Term
    preposition: str

    @property
    def phrase(self) -> Phrase:
        contracted = (word for pair, word in CONTRACTED.items() if pair[0] == self.preposition)
        return Phrase((*self.head.phrase.words, (self.preposition, *contracted)))

    def find(self, text: str) -> Iterator[Occurrence]:
        for found in self.head.find(text):
            s = sentence(text)
            after = s.tokens(found.span).stop
            if preposition_of(s, after) == self.preposition:
                yield Occurrence(found.span, (s.span(after),))

    def fault(self, s: Sentence, found: range) -> str | None:
        return self.head.fault(s, found)

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        return self.head.corrections(s, found)

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        return self.head.substitutions(s, slot)
