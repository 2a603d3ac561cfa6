"""Deciding which occurrence in a translation answers which one in the source."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from kdmt.text.spans import Span

_NEAREST = 8  # options weighed on each side of the one in order; this keeps the time linear


class Affinity(Protocol):
    """The model's alignment, or the anchors that stand in for it."""

    def share(self, source: Span, target: Span, /) -> float: ...


def unpaired(
    sources: Sequence[Span], targets: Sequence[Span], affinity: Affinity
) -> tuple[list[Span], list[Span]]:
    """Of occurrences that are all alike, those on each side that answer none on the other."""
    chosen = pair_up(sources, [targets] * len(sources), affinity)
    taken = set(chosen)
    lost = [span for span, pair in zip(sources, chosen, strict=True) if pair is None]
    return lost, [span for span in targets if span not in taken]


def pair_up(
    sources: Sequence[Span], options: Sequence[Sequence[Span]], alignment: Affinity | None
) -> list[Span | None]:
    """For each source span one of its options, none overlapping: by attention, else in order."""
    options = _nearest(options)
    if all(len(spans) < 2 for spans in options):
        only = sorted(spans[0] for spans in options if spans)
        if not any(map(Span.overlaps, only, only[1:])):
            return [spans[0] if spans else None for spans in options]

    def rank(pair: tuple[int, Span]) -> tuple[float, int, int, Span]:
        index, span = pair
        attention = round(alignment.share(sources[index], span), 1) if alignment else 0
        return -attention, span.start - span.end, index, span  # longer matches go first

    ranked = sorted(((i, span) for i, spans in enumerate(options) for span in spans), key=rank)
    chosen: list[Span | None] = [None] * len(sources)
    holders: dict[int, int] = {}  # for each character that is taken, by which source span

    def rivals(span: Span) -> set[int]:
        return {holders[at] for at in range(span.start, span.end) if at in holders}

    def assign(index: int, span: Span) -> None:
        if old := chosen[index]:
            for at in range(old.start, old.end):
                del holders[at]
        holders.update(dict.fromkeys(range(span.start, span.end), index))
        chosen[index] = span

    for index, span in ranked:
        if chosen[index] is None and not rivals(span):
            assign(index, span)
    # A span that was left out may still fit if its one rival moves to another option.
    for index, span in ranked:
        if chosen[index] is None and len(blocking := rivals(span)) == 1:
            rival = blocking.pop()
            free = (o for o in options[rival] if not rivals(o) and not o.overlaps(span))
            if other := next(free, None):
                assign(rival, other)
                assign(index, span)
    return chosen


def _nearest(options: Sequence[Sequence[Span]]) -> list[Sequence[Span]]:
    """Where many sources want the same spans, the nth is offered those around the nth."""
    seen: Counter[Span] = Counter()
    near = []
    for spans in options:
        if len(spans) > 2 * _NEAREST:
            turn = seen[spans[0]]
            seen[spans[0]] += 1
            spans = spans[max(turn - _NEAREST, 0) : turn + _NEAREST]
        near.append(spans)
    return near
