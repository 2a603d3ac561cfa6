"""Sharing a translation among the lines or cues that its source filled."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from kdmt.text.spans import Link, Span

# A line may end at a space, or between two characters of a script that has no spaces.
_GAP = re.compile(r" +(?![ :;!?%»])|(?<=[\u3001-\u9fff，；：！？])(?=[\u3041-\u9fff])")
_PAUSES = ",;:.!?，。；：！？、"
_PAUSE_WORTH = 8  # characters of imbalance accepted in order to cut at punctuation
_WORD_WORTH = 12  # likewise, to have a word on the side that its source was on
_JUMBLED = 3  # with so many words on the wrong side, one cut is as good as another


def share_out(
    text: str, weights: Sequence[int], whole: Sequence[Span] = (), links: Sequence[Link] = ()
) -> list[Span]:
    """Cut `text` between words in one span a weight, none of them cutting a span of `whole`.

    With `links`, the weights are the lengths of the source's parts, and words follow their
    sources. With fewer words than weights, the last spans are empty.
    """
    uncut = {at for span in whole for at in range(span.start + 1, span.end)}
    gaps = [
        Span(*gap.span())
        for gap in _GAP.finditer(text)
        if gap.start() > 0 and gap.end() < len(text) and gap.start() not in uncut
    ]
    starts = [gap.start for gap in gaps]
    scale = len(text) / max(sum(weights), 1)
    origins = _origins(starts, links)
    ordered, ends = sorted(origins), [0, *starts, len(text)]
    spans: list[Span] = []
    start = first = 0
    for done, weight in enumerate(accumulate(weights[:-1]), 1):
        if first == len(gaps):
            break
        last = max(first, len(gaps) - (len(weights) - done))  # leave a word for each later span
        ideal = weight * scale
        if origins:
            ideal = ends[bisect_left(ordered, weight)]
        near = min(max(bisect_left(starts, ideal), first), last)
        costs = []
        for i in range(max(first, near - 3), min(last, near + 3) + 1):
            around = range(max(near - 6, 0), min(near + 8, len(origins)))
            misplaced = min(sum((origins[k] < weight) != (k <= i) for k in around), _JUMBLED)
            worth = _PAUSE_WORTH * (text[starts[i] - 1] in _PAUSES) - _WORD_WORTH * misplaced
            costs.append((abs(starts[i] - ideal) - worth, i))
        best = min(costs)[1]
        spans.append(Span(start, gaps[best].start))
        start, first = gaps[best].end, best + 1
    spans.append(Span(start, len(text)))
    return spans + [Span(len(text), len(text))] * (len(weights) - len(spans))


def _origins(gaps: Sequence[int], links: Sequence[Link]) -> list[float]:
    """Where in the source each word comes from; none if the links are too few to tell."""
    best: dict[int, tuple[float, float]] = {}
    for link in links:
        source, target = link.source, link.target
        words = range(bisect_right(gaps, target.start), bisect_left(gaps, target.end) + 1)
        for rank, word in enumerate(words):  # a term is one link over several words
            origin = source.start + (source.end - source.start) * (rank + 0.5) / len(words)
            best[word] = max(best.get(word, (0.0, 0.0)), (link.weight, origin))
    if 2 * len(best) <= len(gaps):
        return []
    found = [0.0]
    for word in range(len(gaps) + 1):
        found.append(best[word][1] if word in best else found[-1])
    return found[1:]
