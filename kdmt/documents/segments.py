"""A unit's codes shared among its sentences, and put together again from their translations."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from kdmt.documents.codes import Code, Tagged
from kdmt.text.spans import Span


class Segmented:
    """A sentence has the codes inside it, and the pairs that only white space parts from it.

    The others, such as a bookmark before its first word, stay between the sentences.
    """

    def __init__(self, unit: Tagged, spans: Sequence[Span]) -> None:
        self._unit, self._spans = unit, spans
        self._owned: list[range] = []  # of each sentence, as positions among the unit's codes
        for span in spans:
            self._owned.append(self._own(span, self._owned[-1].stop if self._owned else 0))
        self.sentences = [
            unit.within(span, unit.codes[own.start : own.stop])
            for span, own in zip(spans, self._owned, strict=True)
        ]

    def joined(self, text: str, spans: Sequence[Span], targets: Sequence[Tagged]) -> Tagged:
        """A translation of the unit, with `targets` in place of its sentences at `spans`."""
        whole, codes = "", []
        done = source_done = taken = 0
        for old, own, new, target in zip(self._spans, self._owned, spans, targets, strict=True):
            gap, old_gap = text[done : new.start], self._unit.text[source_done : old.start]
            # Between languages with and without spaces, a gap may gain or lose one.
            by = len(whole) - source_done + (gap[:1] == " " and old_gap[:1].strip() != "")
            whole += gap
            codes += [c.moved(min(c.at + by, len(whole))) for c in self._between(taken, own.start)]
            codes += [code.moved(code.at + len(whole)) for code in target.codes]
            whole += target.text
            done, source_done, taken = new.end, old.end, own.stop
        codes += [c.moved(c.at + len(whole) - source_done) for c in self._between(taken, None)]
        return Tagged(whole + text[done:], tuple(codes))

    def _between(self, start: int, stop: int | None) -> Sequence[Code]:
        return self._unit.codes[start:stop]

    def _own(self, span: Span, taken: int) -> range:
        codes, text = self._unit.codes, self._unit.text
        start = first = bisect_right(codes, span.start, taken, key=lambda code: code.end)
        stop = last = bisect_left(codes, span.end, start, key=lambda code: code.at)

        def is_beside(code: Code, gap: Span) -> bool:
            return not code.text and not text[max(gap.start, 0) : gap.end].strip()

        while first > taken and is_beside(codes[first - 1], Span(codes[first - 1].at, span.start)):
            first -= 1
        while last < len(codes) and is_beside(codes[last], Span(span.end, codes[last].at)):
            last += 1
        opened = {codes[at].id: at for at in range(first, stop) if codes[at].kind == "open"}
        pairs = [
            (opened[codes[at].id], at + 1)
            for at in range(start, last)
            if codes[at].kind == "close" and codes[at].id in opened
        ]
        starts, stops = zip((start, stop), *pairs, strict=True)
        return range(min(starts), max(stops))
