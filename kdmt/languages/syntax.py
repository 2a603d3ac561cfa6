"""How a source sentence uses a word. This class knows nothing, so every entry applies."""

from collections.abc import Mapping

from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.style.wording import Addressee
from kdmt.languages.tables import NEVER
from kdmt.text.spans import Span

# Empty where nothing is known. A word may be two things at once, as a participle is.
Shares = Mapping[PartOfSpeech, float]

_REACH = 40  # characters, beyond which no idiom goes on


class Syntax:
    particles: frozenset[str] = frozenset()  # that may stand apart from their verb
    openers: frozenset[str] = frozenset()  # that people put before a listed noun or verb
    general_verbs: frozenset[str] = frozenset()
    idioms = NEVER
    head_is_last = False  # in a row of nouns: "page style" is a style

    def usual_uses(self, term: str) -> Shares:
        """How often a listed term is each part of speech."""
        return {}

    def is_caption(self, term: str) -> bool:
        """Whether a listed term is, by its own words, no noun or noun phrase."""
        return False

    def is_noun_from_adjective(self, term: str) -> bool:
        """Whether it is both in one sense, as "analgesic" is and "light" is not."""
        return False

    def is_mass_noun(self, term: str) -> bool:
        """Whether a singular may be the match of another language's plural."""
        return False

    def uses(self, sentence: str, span: Span) -> Shares:
        """The parts of speech that the words can have here, each with its likelihood."""
        return {}

    def capital_names(self, sentence: str, span: Span) -> bool:
        """Whether a capital inside the sentence shows these words to be a name."""
        return True

    def is_bound(self, sentence: str, span: Span) -> bool:
        """Whether a noun is part of a longer name for a thing: "trial period", "period of use"."""
        return False

    def is_instruction(self, sentence: str) -> bool:
        """Whether it tells the reader to do something."""
        return False

    def addressee(self, sentence: str) -> Addressee:
        return Addressee()

    def idiom(self, sentence: str, span: Span, is_verb: bool) -> str | None:
        """A longer expression in which the words lose their own meaning."""
        for found in self.idioms.finditer(sentence, max(span.start - _REACH, 0), span.end + _REACH):
            if (whole := Span(*found.span())) != span and whole.contains(span):
                return found[0]
        return None

    def reworded(self, seen: str, term: str, kind: PartOfSpeech) -> str | None:
        """Another term, in the form that the words `seen` have. None if that is not known."""
        return None

    def particle(self, sentence: str, verb: Span) -> Span | None:
        """The word that completes a verb from after its object: "switch the lamp off"."""
        return None

    def with_particle(self, verb: str, particle: str) -> str:
        """The two as a glossary lists them."""
        return f"{verb} {particle}"
