"""Everything in a source sentence that a translation must keep."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kdmt.knowledge import TermMatch
from kdmt.knowledge.builtin.mentions import Mention
from kdmt.knowledge.matching.match import PassedOver
from kdmt.languages import Language
from kdmt.languages.numbers import Number, find_numbers
from kdmt.languages.style.guide import Style
from kdmt.text.protected import Protected, find_identifiers
from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    language: Language
    target_language: Language
    terms: tuple[TermMatch, ...]
    protected: tuple[Protected, ...]  # identifiers too
    numbers: tuple[Number, ...]  # outside terms and protected spans
    passed_over: tuple[PassedOver, ...] = ()
    names: tuple[Span, ...] = ()  # of people, companies and streets
    stressed: tuple[Span, ...] = ()  # written in capitals, and in lower case in `text`
    concepts: tuple[Mention, ...] = ()  # of the built-in knowledge
    guarded: bool = False  # whether that knowledge is on, and has this pair of languages
    previous: str = ""  # the sentence before it, for a model that can be told
    style: Style = field(default_factory=Style)
    # The text, with what stays as it is blanked out.
    prose: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        kept = [term.span for term in self.terms if term.keep]
        kept += [item.span for item in self.protected]
        object.__setattr__(self, "prose", blanked(self.text, kept))


def read_source(
    text: str,
    language: Language,
    target_language: Language,
    terms: Sequence[TermMatch] = (),
    protected: Sequence[Protected] = (),
    passed_over: tuple[PassedOver, ...] = (),
) -> Source:
    taken = [term.span for term in terms if term.targets] + [item.span for item in protected]
    identifiers = find_identifiers(blanked(text, taken), language.stop_words)
    numbers = find_numbers(blanked(text, taken + [item.span for item in identifiers]), language)
    kept = tuple(sorted([*protected, *identifiers], key=lambda item: item.span))
    names = tuple(name for name in language.find_names(text) if not any(map(name.overlaps, taken)))
    return Source(
        text, language, target_language, tuple(terms), kept, tuple(numbers), passed_over, names
    )


def blanked(text: str, spans: Iterable[Span], mark: str = "_") -> str:
    """The text with `spans` overwritten, by default with what is no word, number or space."""
    parts, at = [], 0
    for span in sorted(spans):
        start, end = max(span.start, at), max(span.end, at)
        parts += [text[at:start], mark * (end - start)]
        at = end
    return "".join(parts) + text[at:]
