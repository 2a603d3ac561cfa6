"""Everything in a source sentence that a translation must keep."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kdmt.knowledge import TermMatch
from kdmt.text.numbers import Number, find_numbers
from kdmt.text.protected import Protected, find_identifiers
from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    language: str
    target_language: str
    terms: tuple[TermMatch, ...]
    protected: tuple[Protected, ...]  # identifiers too
    numbers: tuple[Number, ...]  # outside terms and protected spans

    @property
    def prose(self) -> str:
        """The text, with what stays as it is blanked out."""
        kept = [term.span for term in self.terms if term.keep]
        return blanked(self.text, [*kept, *(item.span for item in self.protected)])


def read_source(
    text: str,
    language: str,
    target_language: str,
    terms: Sequence[TermMatch] = (),
    protected: Sequence[Protected] = (),
) -> Source:
    taken = [term.span for term in terms if term.targets] + [item.span for item in protected]
    identifiers = find_identifiers(blanked(text, taken))
    numbers = find_numbers(blanked(text, taken + [item.span for item in identifiers]), language)
    kept = tuple(sorted([*protected, *identifiers], key=lambda item: item.span))
    return Source(text, language, target_language, tuple(terms), kept, tuple(numbers))


def blanked(text: str, spans: Iterable[Span], mark: str = "_") -> str:
    """The text with `spans` overwritten, by default with what is no word, number or space."""
    for span in spans:
        text = text[: span.start] + mark * (span.end - span.start) + text[span.end :]
    return text
