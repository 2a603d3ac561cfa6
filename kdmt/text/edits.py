"""Replacing parts of a text, and following offsets across the change."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kdmt.text.spans import Span

if TYPE_CHECKING:  # matching terms needs an `Edit`, and must not wait for numpy
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    span: Span
    text: str


class Rewrite:
    """A text with edits applied. Of edits that overlap, the one given first wins."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        self.edits: list[Edit] = []
        for edit in edits:
            if not any(edit.span.overlaps(other.span) for other in self.edits):
                self.edits.append(edit)
        self.edits.sort(key=lambda edit: edit.span)
        self._places = [edit.span for edit in self.edits]
        self.results: list[Span] = []  # where each edit's text stands afterwards
        self.text, done = "", 0
        for edit in self.edits:
            self.text += original[done : edit.span.start] + edit.text
            self.results.append(Span(len(self.text) - len(edit.text), len(self.text)))
            done = edit.span.end
        self.text += original[done:]

    def forward(self, spans: NDArray[np.intp]) -> NDArray[np.intp]:
        """Map [n, 2] offsets from the original. One inside an edit grows to its whole text."""
        return _moved(spans, self._places, self.results)

    def backward(self, spans: NDArray[np.intp]) -> NDArray[np.intp]:
        return _moved(spans, self.results, self._places)

    def moved(self, span: Span) -> Span:
        """`forward`, for one span."""
        return _span_moved(span, self._places, self.results)

    def origin(self, span: Span) -> Span:
        return _span_moved(span, self.results, self._places)


def _span_moved(span: Span, old: list[Span], new: list[Span]) -> Span:
    """Only the last edit before each of its ends has a say."""
    import numpy as np

    lasts = (
        bisect_left(old, at, key=lambda one: one.start) - 1 for at in (span.start + 1, span.end)
    )
    near = sorted({last for last in lasts if last >= 0})
    offsets = np.array([(span.start, span.end)], np.intp)
    return Span(*_moved(offsets, [old[n] for n in near], [new[n] for n in near])[0].tolist())


def _moved(spans: NDArray[np.intp], old: list[Span], new: list[Span]) -> NDArray[np.intp]:
    moved, starts, ends = spans.copy(), spans[:, 0], spans[:, 1]
    for before, after in zip(old, new, strict=True):
        shift = after.end - before.end
        moved[starts >= before.start, 0] = after.start
        moved[ends > before.start, 1] = after.end
        for side, past in enumerate((starts >= before.end, ends > before.end)):
            moved[past, side] = spans[past, side] + shift
    moved[starts == ends, 0] = moved[starts == ends, 1]
    return moved
