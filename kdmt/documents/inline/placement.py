"""Where each tag goes in a translation.

Marks are placed from the outside in, each within its parent and clear of its siblings, so the
result is well nested by construction.
"""

from bisect import bisect_right
from collections.abc import Sequence

from kdmt.documents.inline.alignment import Alignment
from kdmt.documents.inline.pieces import Kind, Mark, Piece
from kdmt.documents.inline.runs import Runs
from kdmt.text.spans import Span


def place_marks(root: Mark, alignment: Alignment, atoms: Sequence[Piece]) -> list[Piece]:
    """The target text, with the marks under `root` and the atoms put back in it."""
    placer = _Placer(alignment, atoms)
    placer.write(root, range(len(alignment.target)), Span(0, len(alignment.target.text)))
    return placer.pieces


class _Placer:
    def __init__(self, alignment: Alignment, atoms: Sequence[Piece]) -> None:
        self.runs = Runs(alignment)
        self.source, self.target = alignment.source, alignment.target
        self.atoms = dict(zip(alignment.atoms, atoms, strict=True))
        self.pieces: list[Piece] = []

    def write(self, parent: Mark, room: range, extent: Span) -> None:
        """Write the characters `extent`, which hold the tokens `room`, with `parent`'s marks."""
        spans = self.runs.spans(parent, room, extent)
        runs = {number: self.target.within(span) for number, span in spans.items()}
        pairs = sorted(spans.values())
        for number, mark in enumerate(parent.children):
            if number not in runs:
                at = min(max(self._point(mark, parent, room, extent), extent.start), extent.end)
                around = bisect_right(pairs, Span(at, at)) - 1
                at = max(at, pairs[around].end) if around >= 0 else at
                spans[number] = Span(at, at)
        done = extent.start
        for number in sorted(spans, key=lambda number: (spans[number], number)):
            mark, span = parent.children[number], spans[number]
            self._write_text(Span(done, span.start))
            if number in runs:
                self.pieces += mark.opening
                self.write(mark, runs[number], span)
                self.pieces += mark.closing
            else:
                self.pieces += mark.tags()
            done = span.end
        self._write_text(Span(done, extent.end))

    def _write_text(self, span: Span) -> None:
        done, text = span.start, self.target.text
        for token in self.target.within(span):
            if token in self.atoms:
                if done < self.target.starts[token]:
                    self.pieces.append(Piece(Kind.TEXT, text[done : self.target.starts[token]]))
                self.pieces.append(self.atoms[token])
                done = self.target.ends[token]
        if done < span.end:
            self.pieces.append(Piece(Kind.TEXT, text[done : span.end]))

    def _point(self, mark: Mark, parent: Mark, room: range, extent: Span) -> int:
        """The offset in the target of a mark that holds no words."""
        at, text = mark.span.start, self.source.text
        before = self.source.within(Span(parent.span.start, at)) if at > parent.span.start else ()
        after = self.source.within(Span(at, parent.span.end)) if at < parent.span.end else ()
        if not room:
            return extent.start
        if not before:
            return min(extent.start + at - parent.span.start, self.target.starts[room[0]])
        if not after:
            return max(extent.end - (parent.span.end - at), self.target.ends[room[-1]])
        # It sticks to the word that it touches; an opening tag prefers the word that follows.
        leads = mark.opening[0].kind is Kind.OPEN and not mark.closing and len(mark.opening) == 1
        if not text[at].isspace() and (leads or text[at - 1].isspace()):
            return self.target.starts[self.runs.counterpart(after[0], room)[0]]
        end = self.target.ends[self.runs.counterpart(before[-1], room)[-1]]
        spaced = text[at - 1].isspace() and self.target.text[end : end + 1] == " "
        return min(end + spaced, extent.end)
