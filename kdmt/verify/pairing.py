"""Deciding which occurrence in a translation answers which one in the source."""

from collections.abc import Sequence

from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span


def pair_up(
    sources: Sequence[Span], options: Sequence[Sequence[Span]], alignment: Alignment | None
) -> list[Span | None]:
    """For each source span one of its options, none overlapping: by attention, else in order."""
    ranked = sorted(
        (
            # Attention matters only where there is a choice; longer matches go first.
            -round(alignment.share(sources[index], span), 1)
            if alignment and len(sources) + len(spans) > 2
            else 0,
            span.start - span.end,
            index,
            span,
        )
        for index, spans in enumerate(options)
        for span in spans
    )
    chosen: list[Span | None] = [None] * len(sources)

    def rivals(span: Span) -> list[int]:
        return [index for index, other in enumerate(chosen) if other and other.overlaps(span)]

    for *_, index, span in ranked:
        if chosen[index] is None and not rivals(span):
            chosen[index] = span
    # A span that was left out may still fit if its one rival moves to another option.
    for *_, index, span in ranked:
        if chosen[index] is None and len(holders := rivals(span)) == 1:
            free = (o for o in options[holders[0]] if not rivals(o) and not o.overlaps(span))
            if other := next(free, None):
                chosen[holders[0]], chosen[index] = other, span
    return chosen
