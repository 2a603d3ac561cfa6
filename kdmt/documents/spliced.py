"""Text formats with markup: translations are spliced into the source, and the rest is kept."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kdmt.documents.document import Result, Unit
from kdmt.documents.edits import Edit, Lines, apply_edits
from kdmt.documents.inline import Kind, Markup, Piece
from kdmt.text.spans import Span

# Gives the source at a span, with any translations inside it, such as a tag with its `alt` text.
Copy = Callable[[Span], str]
Writer = Callable[[Sequence[Piece], Copy], str]


@dataclass(frozen=True, slots=True)
class _Slot:
    span: Span
    markup: Markup
    write: Writer


class Splicer:
    """The translatable stretches of a text: paragraphs, and values inside their markup."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = Lines(text)
        self._slots: list[_Slot] = []
        self._fixed: list[Edit] = []

    def add_paragraph(self, span: Span, pieces: Sequence[Piece], write: Writer) -> None:
        first_word = span.end - len(span.of(self.text).lstrip())
        markup = Markup(pieces, self.lines.place(first_word), soft_wraps=True)
        if markup.translatable:
            self._slots.append(_Slot(span, markup, write))

    def keep(self, spans: Sequence[Span]) -> None:
        """Leave the paragraphs that start in these spans as they are."""
        kept = {at for span in spans for at in range(span.start, span.end)}
        self._slots = [slot for slot in self._slots if slot.span.start not in kept]

    def add_value(self, span: Span, value: str, quote: Callable[[str], str]) -> None:
        pieces = [Piece(Kind.TEXT, value)]
        self.add_paragraph(span, pieces, lambda pieces, _: quote(pieces[0].text))

    def replace(self, span: Span, text: str) -> None:
        """Make a change that needs no translation."""
        self._fixed.append((span, text))

    def units(self) -> list[Unit]:
        self._slots.sort(key=lambda slot: slot.span.start)
        return [slot.markup.unit for slot in self._slots]

    def write(self, results: Sequence[Result]) -> str:
        changes: list[tuple[Span, str | tuple[_Slot, Result]]] = [*self._fixed]
        changes += [
            (slot.span, (slot, result))
            for slot, result in zip(self._slots, results, strict=True)
            if result.changes(slot.markup.unit)
        ]
        changes.sort(key=lambda change: (change[0].start, -change[0].end))
        starts = [span.start for span, _ in changes]

        def copy(span: Span, after: int = -1) -> str:
            edits = []
            done = span.start
            first = max(bisect_left(starts, span.start), after + 1)
            for index in range(first, bisect_left(starts, span.end)):
                inner, change = changes[index]
                if inner.start >= done and inner.end <= span.end:
                    new = change if isinstance(change, str) else translate(index, *change)
                    edits.append((inner.shifted(-span.start), new))
                    done = inner.end
            return apply_edits(span.of(self.text), edits)

        def translate(index: int, slot: _Slot, result: Result) -> str:
            return slot.write(slot.markup.restore(result), lambda span: copy(span, index))

        return copy(Span(0, len(self.text)))
