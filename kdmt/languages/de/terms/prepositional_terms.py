"""A term that ends in the preposition that it governs: `verzichten auf`, `Risiko für`."""

from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.declension import CONTRACTIONS, pronominal_adverbs
from kdmt.languages.de.syntax import clauses
from kdmt.languages.de.syntax.tokens import Tokens, tokenize
from kdmt.languages.de.terms.adjective_terms import AdjectiveTerm
from kdmt.languages.de.terms.noun_terms import NounTerm
from kdmt.languages.de.terms.verb_terms import VerbTerm
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.phrases import Phrase

_GENITIVES = frozenset("des der eines einer dieses dieser ihres ihrer".split())


@dataclass(frozen=True, slots=True)
class PrepositionalTerm:
    """The last of an occurrence's detached words is the preposition."""

    head: NounTerm | VerbTerm | AdjectiveTerm
    preposition: str

    def phrase(self) -> Phrase:
        return self.head.phrase()

    def find(self, text: str) -> Iterator[Occurrence]:
        for found in self.head.find(text):
            tokens = tokenize(text)
            at = self._preposition(tokens, tokens.index(found.span.end - 1))
            if at is not None:
                yield Occurrence(found.span, (*found.detached, tokens[at].span))

    def _preposition(self, tokens: Tokens, head: int) -> int | None:
        forms = {self.preposition, *pronominal_adverbs(self.preposition)}
        forms |= {word for word, pair in CONTRACTIONS.items() if pair[0] == self.preposition}
        if self.preposition == "von" and tokens[head].is_noun:  # der Wert der Zelle
            forms |= _GENITIVES
        near = [] if tokens[head].is_noun else clauses.clause_of(tokens, head).words
        return next((at for at in (head + 1, *near) if tokens[at].word.lower() in forms), None)

    def fault(self, text: str, found: Occurrence) -> str | None:
        tokens = tokenize(text)
        at = tokens.index(found.span.end - 1)
        dangles = (tokens[at + 1].word, tokens[at + 2].word) == (self.preposition, ".")
        others = clauses.clause_of(tokens, at).verbs
        if dangles and any(verbs.helper(tokens[other].word) for other in others):
            return f"“{self.preposition}” must stand before its object"
        return self.head.fault(text, _of_head(found))

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        return self.head.corrections(text, _of_head(found))

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        """Those of the head that leave it with its preposition."""
        before = len(list(self.find(slot.text)))
        for edits in self.head.substitutions(slot):
            if len(list(self.find(Rewrite(slot.text, edits).text))) > before:
                yield edits


def _of_head(found: Occurrence) -> Occurrence:
    return Occurrence(found.span, found.detached[:-1])
