"""Checking that amounts stay with what they are for. A translation may reorder both."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from kdmt.languages import Language
from kdmt.languages.number_words import find_number_words
from kdmt.languages.qualifiers import find_qualifiers
from kdmt.text.spans import Link, Span
from kdmt.verify.anchors import Layout, Phrases, shared_qualifiers
from kdmt.verify.findings import Finding
from kdmt.verify.numbers import Pair
from kdmt.verify.source import Source

_BESIDE = 5  # characters between an amount and its noun: " of ", " d'"
_LONG = 160  # characters; beyond them, only a changed order is worth the time
_MOST_GROUPS = 4  # that serve as each other's anchors: "10 mg on day 1"
_SORTS = (
    {"morning", "noon", "afternoon", "evening", "night"},
    {"before", "during", "after"},
    {"daily", "weekly", "monthly"},
    {"stop", "continue"},
    {"very common", "common", "uncommon", "rare", "very rare"},
)


def check_swaps(
    source: Source, text: str, pairs: Sequence[Pair], layout: Layout
) -> Iterator[Finding]:
    seen: set[int] = set()
    groups = _groups(source, text, pairs, layout)
    for group in groups:
        places = [link.target for link in sorted(group, key=lambda link: link.source)]
        if len(text) > _LONG and places == sorted(places):
            continue
        others = [link for other in groups[:_MOST_GROUPS] if other is not group for link in other]
        for one, other in _swapped(group, [*layout.anchors, *others], source, layout):
            # Doses that changed places are also times of day that did.
            if seen.isdisjoint(phrases := layout.source.holding((one.source, other.source))):
                seen.update(phrases)
                first, second = (link.source.of(source.text) for link in (one, other))
                message = f"“{first}” and “{second}” have changed places"
                yield Finding("swap", "error", message, one.source, other.target)


def _groups(source: Source, text: str, pairs: Sequence[Pair], layout: Layout) -> list[list[Link]]:
    """What could stand in each other's place: amounts of one unit, and qualifiers of one sort."""
    alike = defaultdict(list)
    values = Counter((src.value, src.unit) for src, _ in pairs) if pairs else {}
    for src, tgt in pairs:
        # Equal amounts are paired by guess.
        if src.role != "label" and src.unit == tgt.unit and values[src.value, src.unit] == 1:
            alike[src.unit].append(Link(src.whole, tgt.whole, 1.0))
    spelled = _cardinals(source.language).intersection(source.prose.lower().split())
    if spelled and len(spelled) + len(alike[()]) > 1:
        alike[()] += _in_words(source, text, layout.target)
    said = {found.sense for found in find_qualifiers(source.prose, source.language)}
    sorts = [sort for sort in _SORTS if len(said) > 1 and len(said & sort) > 1]
    shared = shared_qualifiers(source, text).items() if sorts else ()
    groups = [*alike.values(), *([link for key, link in shared if key in sort] for sort in sorts)]
    return [group for group in groups if len(group) > 1]


def _in_words(source: Source, text: str, phrases: Phrases) -> list[Link]:
    """The number words that each side has once. One that follows another may be an article."""
    ours, theirs = defaultdict(list), defaultdict(list)
    for word in find_number_words(source.prose, source.language):
        ours[word.value].append(word.span)
    words = find_number_words(text, source.target_language)
    for word in {phrases.of(word.span): word for word in reversed(words)}.values():
        theirs[word.value].append(word.span)
    return [
        Link(spans[0], theirs[value][0], 1.0)
        for value, spans in ours.items()
        if len(spans) == len(theirs[value]) == 1
    ]


@cache
def _cardinals(language: Language) -> frozenset[str]:
    return frozenset(language.numerals.cardinals.replace("/", " ").split()) - {"-"}


class _Owners:
    """The amount that a word goes with: the one in its phrase, or else the one that it touches."""

    def __init__(self, amounts: Sequence[Span], phrases: Phrases) -> None:
        self._phrases = phrases
        self._inside = defaultdict(list)
        self._ends = {}
        for index, span in enumerate(amounts):
            self._inside[phrases.of(span)].append(index)
            self._ends[span.end] = index
        self._starts = {span.start: index for index, span in enumerate(amounts)}

    def of(self, word: Span, leads: bool) -> int | None:
        inside = self._inside.get(self._phrases.of(word), ())
        if not inside or word.start in self._starts:
            return None
        if len(inside) == 1:
            return inside[0]
        if leads:
            return self._starts.get(word.end + 1)
        ends = range(word.start, word.start - _BESIDE - 1, -1)
        after = (self._ends[end] for end in ends if end in self._ends)
        return next(after, self._starts.get(word.end + 1))


def _swapped(
    amounts: Sequence[Link], anchors: Sequence[Link], source: Source, layout: Layout
) -> Iterator[tuple[Link, Link]]:
    ours = _Owners([link.source for link in amounts], layout.source)
    theirs = _Owners([link.target for link in amounts], layout.target)
    moved: dict[tuple[int, int], list[Link]] = defaultdict(list)
    for anchor in anchors:
        leads = source.language.is_function_word(anchor.source.of(source.text))  # "from", "to"
        a, b = ours.of(anchor.source, leads), theirs.of(anchor.target, leads)
        if a is not None and b is not None:
            moved[a, b].append(anchor)
    for a, b in sorted({(min(pair), max(pair)) for pair in moved if pair[0] != pair[1]}):
        one, other = sorted((amounts[a], amounts[b]), key=lambda link: link.source)
        crossed, stayed = moved[a, b] + moved[b, a], moved[a, a] + moved[b, b]
        # A word before or after both amounts may serve both: "Take 2 mg … and 4 mg … daily".
        between = any(
            one.source < word.source < other.source and other.target < word.target < one.target
            for word in crossed
        )
        if len(crossed) > len(stayed) and (
            (between and not stayed) or (moved[a, b] and moved[b, a])
        ):
            yield one, other
