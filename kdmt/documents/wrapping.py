"""Sharing a translation among the lines or cues that its source filled."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from kdmt.text.spans import Span

# A line may end at a space, or between two characters of a script that has no spaces.
_GAP = re.compile(r" +(?![ :;!?%»])|(?<=[\u3001-\u9fff，；：！？])(?=[\u3041-\u9fff])")
_PAUSES = ",;:.!?，。；：！？、"
_PAUSE_WORTH = 8  # characters of imbalance accepted in order to cut at punctuation


def share_out(text: str, weights: Sequence[int], whole: Sequence[Span] = ()) -> list[Span]:
    """Cut `text` between words in one span a weight, none of them cutting a span of `whole`.

    With fewer words than weights, the last spans are empty.
    """
    uncut = {at for span in whole for at in range(span.start + 1, span.end)}
    gaps = [
        Span(*gap.span())
        for gap in _GAP.finditer(text)
        if gap.start() > 0 and gap.end() < len(text) and gap.start() not in uncut
    ]
    starts = [gap.start for gap in gaps]
    scale = len(text) / max(sum(weights), 1)
    spans: list[Span] = []
    start = first = 0
    for done, weight in enumerate(accumulate(weights[:-1]), 1):
        if first == len(gaps):
            break
        last = max(first, len(gaps) - (len(weights) - done))  # leave a word for each later span
        ideal = weight * scale
        near = min(max(bisect_left(starts, ideal), first), last)
        costs = [
            (abs(starts[i] - ideal) - _PAUSE_WORTH * (text[starts[i] - 1] in _PAUSES), i)
            for i in range(max(first, near - 3), min(last, near + 3) + 1)
        ]
        best = min(costs)[1]
        spans.append(Span(start, gaps[best].start))
        start, first = gaps[best].end, best + 1
    spans.append(Span(start, len(text)))
    return spans + [Span(len(text), len(text))] * (len(weights) - len(spans))
