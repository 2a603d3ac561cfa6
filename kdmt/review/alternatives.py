"""Another translation of a segment, with the codes where the draft has them."""

from difflib import SequenceMatcher

from kdmt.documents.codes import Tagged
from kdmt.documents.inline.coding import place_codes
from kdmt.review.runs import Runs, as_runs
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import WORD, spans_of


def coded_like(draft: Tagged, text: str) -> Runs:
    """A word is linked to its like, and a changed passage to what stands in its place."""
    ours, theirs = spans_of(WORD, draft.text), spans_of(WORD, text)
    words = [span.of(draft.text) for span in ours], [span.of(text) for span in theirs]
    links: list[Link] = []
    for kind, start, end, first, last in SequenceMatcher(None, *words, False).get_opcodes():
        old, new = ours[start:end], theirs[first:last]
        if len(old) == len(new):
            links += (
                Link(a, b, 0.9 if kind == "equal" else 0.6) for a, b in zip(old, new, strict=True)
            )
        elif old and new:
            links.append(
                Link(Span(old[0].start, old[-1].end), Span(new[0].start, new[-1].end), 0.5)
            )
    return as_runs(place_codes(draft, (), text, links))
