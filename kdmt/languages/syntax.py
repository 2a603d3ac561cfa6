"""How a source sentence uses a word. This class knows nothing, so every entry applies."""

from collections.abc import Mapping

from kdmt.languages.grammar import PartOfSpeech
from kdmt.text.spans import Span

Shares = Mapping[PartOfSpeech, float]  # empty where nothing is known


class Syntax:
    particles: frozenset[str] = frozenset()

    def usual_uses(self, term: str) -> Shares:
        """How often a listed term is each part of speech."""
        return {}

    def is_caption(self, term: str) -> bool:
        """Whether a listed term is, by its own words, no noun or noun phrase."""
        return False

    def uses(self, sentence: str, span: Span) -> Shares:
        """The parts of speech that the words can have here, each with its likelihood."""
        return {}

    def idiom(self, sentence: str, span: Span, is_verb: bool) -> str | None:
        """A longer expression in which the words lose their own meaning."""
        return None

    def reworded(self, seen: str, term: str, kind: PartOfSpeech) -> str | None:
        """Another term, in the form that the words `seen` have. None if that is not known."""
        return None

    def particle(self, sentence: str, verb: Span) -> Span | None:
        """The word that completes a verb from after its object: "switch the lamp off"."""
        return None
