"""What stands next to what in a source and its translation, judged without a model."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from kdmt.languages import Language
from kdmt.languages.qualifiers import find_qualifiers
from kdmt.text.folding import fold
from kdmt.text.spans import Link, Span
from kdmt.verify.cognates import link_words
from kdmt.verify.source import Source

# These join phrases, or are negations, and so say nothing about where one belongs.
_UNPLACED = {"and", "or", "with", "without", "never", "must not", "need not", "may not", "cannot"}


def find_anchors(source: Source, text: str, terms: Sequence[Link]) -> list[Link]:
    """Words that surely translate each other, in the source's order. The surer kinds come first."""
    claims = Counter(link.target for link in terms)
    links = [
        *(link for link in terms if claims[link.target] == 1),
        *shared_qualifiers(source, text).values(),
        *link_words(source, text),
    ]
    taken: set[int] = set()
    anchors = []
    for link in links:
        if taken.isdisjoint(places := range(link.source.start, link.source.end)):
            taken.update(places)
            anchors.append(link)
    return sorted(anchors, key=lambda link: link.source)


def shared_qualifiers(source: Source, text: str) -> dict[str, Link]:
    """By their sense, those that each side has once."""
    ours, theirs = defaultdict(list), defaultdict(list)
    for found in find_qualifiers(source.prose, source.language):
        ours[found.sense].append(found.span)
    for found in find_qualifiers(text, source.target_language):
        theirs[found.sense].append(found.span)
    return {
        sense: Link(spans[0], theirs[sense][0], 1.0)
        for sense, spans in ours.items()
        if len(spans) == len(theirs[sense]) == 1 and sense not in _UNPLACED
    }


class Phrases:
    """A text, cut at its punctuation and before its conjunctions."""

    def __init__(self, text: str, language: Language, whole_clauses: bool) -> None:
        cuts = (found.start() for found in _cut(language).finditer(fold(text)))
        inside = language.qualifiers.same_clause
        self._cuts = [at for at in cuts if not (whole_clauses and inside.match(text, at))]
        self._length = len(text)

    def __len__(self) -> int:
        return len(self._cuts) + 1

    def of(self, span: Span) -> int:
        return bisect_right(self._cuts, span.start)

    def holding(self, spans: Iterable[Span]) -> set[int]:
        return set(map(self.of, spans))

    def place(self, span: Span) -> float:
        return span.start / self._length


@cache
def _cut(language: Language) -> re.Pattern[str]:
    joint = rf"\b(?:{language.qualifiers.joint})\b"
    return re.compile(
        rf"(?:[,;]|(?<=\w{{3}})[.!?]| [–—-])\s(?:{joint} )*|[，；。]|(?<=\s)(?:{joint} )+"
    )


class Layout:
    """The anchors and phrases of both texts. They are worked out when a check first asks."""

    def __init__(
        self, source: Source, text: str, terms: Sequence[Link], whole_clauses: bool = False
    ) -> None:
        self._source, self._text, self._terms = source, text, terms
        self._whole_clauses = whole_clauses

    def by_clause(self) -> "Layout":
        """Not cut between the nouns of a list."""
        return Layout(self._source, self._text, self._terms, whole_clauses=True)

    @cached_property
    def anchors(self) -> list[Link]:
        return find_anchors(self._source, self._text, self._terms)

    @cached_property
    def source(self) -> Phrases:
        return Phrases(self._source.text, self._source.language, self._whole_clauses)

    @cached_property
    def target(self) -> Phrases:
        return Phrases(self._text, self._source.target_language, self._whole_clauses)

    @cached_property
    def shared(self) -> Counter[tuple[int, int]]:
        """How many anchors join a phrase of the source to one of the translation."""
        return Counter((self.source.of(a.source), self.target.of(a.target)) for a in self.anchors)

    def share(self, source: Span, target: Span) -> float:
        """In place of attention: the anchors beside both, and then how alike their places are."""
        apart = abs(self.source.place(source) - self.target.place(target))
        return self.shared[self.source.of(source), self.target.of(target)] - apart
