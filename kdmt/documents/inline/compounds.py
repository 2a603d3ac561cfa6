"""Dividing one target word among the pairs of tags whose words it was made from."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from kdmt.text.spans import Link, Span


def divide(word: Span, pairs: Mapping[int, Span], links: Sequence[Link]) -> dict[int, Span]:
    """A part of `word` for each pair's source span. `links` are sorted by their targets."""
    if len(pairs) == 1:
        return dict.fromkeys(pairs, word)
    first, end = (
        bisect_left(links, at, key=lambda link: link.target.start) for at in (word.start, word.end)
    )
    # Each piece of the word goes to the pair that it looked at most.
    owners = {
        link.target.start: number
        for link in sorted(links[first:end], key=lambda link: link.weight)
        for number, source in pairs.items()
        if source.overlaps(link.source)
    }
    starts = {number: at for at, number in sorted(owners.items(), reverse=True)}
    if len(starts) == len(pairs):
        order = sorted(pairs, key=starts.__getitem__)
        cuts = [starts[number] for number in order[1:]]
    else:  # a term is linked whole, so its parts are taken to be as long as their sources
        order = sorted(pairs)
        *sizes, total = accumulate(pairs[number].end - pairs[number].start for number in order)
        spare = word.end - word.start - len(order)
        cuts = [word.start + rank + round(spare * n / total) for rank, n in enumerate(sizes, 1)]
    parts = (Span(*ends) for ends in pairwise([word.start, *cuts, word.end]))
    return dict(zip(order, parts, strict=True))
