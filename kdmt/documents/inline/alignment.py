"""From noisy links between sub-word pieces to a table of which word was made from which."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import sqrt

import regex

from kdmt.documents.inline.pieces import Mark
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import ALPHANUMERIC, WORD_CHARACTER

_TOKEN = regex.compile(
    rf"(?:{ALPHANUMERIC.pattern})(?:(?:_|(?<=\d)[.,](?=\d)){WORD_CHARACTER.pattern}*)*|(?=\S)\X",
    regex.V1,
)

_SURE = 3.0  # the weight of a term's or a number's link, against 1 for all of a word's attention
_SAME_SPELLING = 1.0
_LEAST_ATTENTION = 0.03
_ACROSS_KINDS = 0.1  # attention rests on punctuation when it has nothing to look at


class Tokens:
    """The words and punctuation marks of a text, cut again at `cuts`; each of `whole` is one."""

    def __init__(self, text: str, whole: Iterable[Span] = (), cuts: Iterable[int] = ()) -> None:
        self.text = text
        edges = sorted(set(cuts))
        bounds: list[tuple[int, int]] = []
        done = 0
        for span in [*sorted(whole), None]:
            for match in _TOKEN.finditer(text, done, span.start if span else len(text)):
                start, end = match.span()
                inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
                bounds += pairwise([start, *inner, end]) if inner else [(start, end)]
            if span:
                bounds.append((span.start, span.end))
                done = span.end
        self.starts = [start for start, _ in bounds]
        self.ends = [end for _, end in bounds]
        self.words = [text[start:end] for start, end in bounds]
        self.is_word = [word[0].isalnum() or len(word) > 1 for word in self.words]

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, span: Span) -> range:
        """The tokens that share a character with `span`."""
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def overlap(self, index: int, span: Span) -> int:
        return min(self.ends[index], span.end) - max(self.starts[index], span.start)


class Alignment:
    """How much each target token owes to each source token.

    `atoms` and `protected` are spans of the source that the target holds verbatim. Should one be
    missing all the same, it is added at the end of the target rather than lost.
    """

    def __init__(
        self,
        source: str,
        target: str,
        links: Sequence[Link],
        root: Mark,
        atoms: Sequence[Span],
        protected: Sequence[Span],
    ) -> None:
        target, copies = _find_copies(source, target, links, atoms, protected)
        cuts = sorted(set(_edges(root)))
        self.source = Tokens(source, atoms, cuts)
        copies += _cut_words_copied(source, target, cuts, copies)
        self._copies = sorted(copies)
        atom_spans = [self._moved(span) for span in atoms]
        target_cuts = [
            at + by
            for span, by in copies
            for token in self.source.within(span)
            for at in (self.source.starts[token], self.source.ends[token])
        ]
        self.target = Tokens(target, atom_spans, target_cuts)
        # For each atom in order, its token in the target.
        self.atoms = [self.target.within(span)[0] for span in atom_spans]
        # Source tokens whose place in the target is certain.
        self.copied = {
            token: moved[0]
            for span, by in copies
            for token in self.source.within(span)
            if (moved := self.target.within(self._span(token).shifted(by)))
        }
        # [source token][target token]: the share of the target token that comes from that source.
        self.shares = self._shares(links)
        self.links = sorted(links, key=lambda link: link.target.start)

    def _span(self, token: int) -> Span:
        return Span(self.source.starts[token], self.source.ends[token])

    def _moved(self, span: Span) -> Span:
        index = bisect_right(self._copies, span.start, key=lambda copy: copy[0].start) - 1
        return span.shifted(self._copies[index][1])

    def _shares(self, links: Sequence[Link]) -> list[dict[int, float]]:
        source, target = self.source, self.target
        weights: list[dict[int, float]] = [defaultdict(float) for _ in range(len(target))]
        for link in links:
            origins = source.within(link.source)
            size = sum(source.overlap(origin, link.source) for origin in origins)
            weight = _SURE if link.weight >= 1 else link.weight
            for token in target.within(link.target) if size > 0 else ():
                part = target.overlap(token, link.target) / len(target.words[token])
                for origin in origins:
                    alike = source.is_word[origin] == target.is_word[token]
                    share = source.overlap(origin, link.source) / size
                    weights[token][origin] += (
                        weight * part * share * (1 if alike else _ACROSS_KINDS)
                    )
        if len(links) <= len(self.copied) and len(source):
            # With no links but the certain ones, the best guess is that the order is unchanged.
            for token, row in enumerate(weights):
                row[(2 * token + 1) * len(source) // (2 * len(target))] += _ACROSS_KINDS
        for origin, token in _spelled_alike(source, target):
            # Where the word comes more than once, attention knows better than order which is which.
            row = weights[token]
            seen = [other for other in row if source.words[other] == source.words[origin]]
            row[max(seen, key=row.__getitem__, default=origin)] += _SAME_SPELLING
        for origin, token in self.copied.items():
            weights[token] = {origin: 1.0}
        return _balanced(weights, len(source))


def _balanced(weights: Sequence[dict[int, float]], size: int) -> list[dict[int, float]]:
    """Each target token's weights as shares, by source token.

    A word draws attention before its turn comes, so a source word that many target words look at
    counts for less in each, and one that is looked at only once counts for more. Weights are
    squared first, or that would magnify faint noise. A share shrinks where a later token
    has more of the same word: in "Klicken Sie hier", "Sie" only looks ahead to "here".
    """
    drawn = [_LEAST_ATTENTION] * size
    for row in weights:
        for origin, weight in row.items():
            drawn[origin] += weight**2
    shares: list[dict[int, float]] = [{} for _ in range(size)]
    most = [0.0] * size  # of each source word, in this token or a later one
    for token, row in reversed(list(enumerate(weights))):
        scaled = {origin: weight**2 / drawn[origin] for origin, weight in row.items() if weight > 0}
        total = sum(scaled.values())
        for origin, weight in scaled.items():
            seen = min(row[origin], 1.0)
            most[origin] = max(most[origin], seen)
            shares[origin][token] = weight / total * sqrt(seen / most[origin])
    return shares


def _edges(mark: Mark) -> Iterator[int]:
    for child in mark.children:
        yield from (child.span.start, child.span.end)
        yield from _edges(child)


def _find_copies(
    source: str,
    target: str,
    links: Sequence[Link],
    atoms: Sequence[Span],
    protected: Sequence[Span],
) -> tuple[str, list[tuple[Span, int]]]:
    """The target, completed if need be, and by how much each verbatim span has moved in it."""
    sure = {link.source: link.target for link in links if link.weight >= 1}
    linked = {
        span: sure[span]
        for span in protected
        if span in sure and sure[span].of(target) == span.of(source)
    }
    covered = {at for span in protected for at in range(span.start, span.end)}
    breaks = [span for span in atoms if span.start not in covered]
    linked |= _breaks_by_rank(source, target, breaks)
    taken: set[int] = set()
    resume: dict[str, int] = {}
    copies = []
    for span in [*linked, *(span for span in [*protected, *breaks] if span not in linked)]:
        text = span.of(source)
        at = linked[span].start if span in linked else target.find(text, resume.get(text, 0))
        while at >= 0 and not taken.isdisjoint(range(at, at + len(text))):
            at = target.find(text, at + 1)
        if at < 0:
            target += text if text.isspace() else f" {text}"
            at = len(target) - len(text)
        if span not in linked:
            resume[text] = at + len(text)
        taken.update(range(at, at + len(text)))
        copies.append((span, at - span.start))
    return target, copies


def _breaks_by_rank(source: str, target: str, breaks: Sequence[Span]) -> dict[Span, Span]:
    """The nth line end or tab is still the nth, counting also those that are only white space."""
    moved: dict[Span, Span] = {}
    for text in {span.of(source) for span in breaks}:
        before, after = (
            [Span(*match.span()) for match in regex.finditer(regex.escape(text), side)]
            for side in (source, target)
        )
        if len(before) == len(after):
            moved.update(zip(before, after, strict=True))
    return {span: moved[span] for span in breaks if span in moved}


def _cut_words_copied(
    source: str, target: str, cuts: Sequence[int], copies: Sequence[tuple[Span, int]]
) -> list[tuple[Span, int]]:
    """Words with a tag inside them that the target holds unchanged."""
    inner = [at for at in cuts if 0 < at < len(source) and source[at - 1 : at + 1].isalnum()]
    if not inner:
        return []
    before = Tokens(source, [span for span, _ in copies])
    after = Tokens(target, [span.shifted(by) for span, by in copies])
    known = {span.start for span, _ in copies}
    taken = {span.start + by for span, by in copies}
    wanted = {token for at in inner for token in before.within(Span(at, at))}
    places = _places(after)
    return [
        (Span(start, before.ends[origin]), after.starts[token] - start)
        for word, origins in _places(before).items()
        for origin, token in zip(origins, places.get(word, ()), strict=False)
        if origin in wanted
        and (start := before.starts[origin]) not in known
        and after.starts[token] not in taken
    ]


def _spelled_alike(source: Tokens, target: Tokens) -> Iterator[tuple[int, int]]:
    """Names, numbers and punctuation that both sides have equally often, paired in order."""
    places = _places(target)
    for word, origins in _places(source).items():
        # Short words such as "in" and "die" are alike by chance, and commas follow grammar.
        by_chance = word == "," or (len(word) < 4 and word.isalpha() and word[1:].islower())
        if not by_chance and word not in "aA" and len(places.get(word, ())) == len(origins):
            yield from zip(origins, places[word], strict=True)


def _places(tokens: Tokens) -> dict[str, list[int]]:
    places = defaultdict(list)
    for index, word in enumerate(tokens.words):
        places[word].append(index)
    return places
