"""Which parts of a source a translation's parts were made from."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from kdmt.profile import Profile
from kdmt.text.edits import Rewrite
from kdmt.text.scripts import IDEOGRAPH_RUN, has_ideographs
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import COMPOUND, WORD, spans_of

_WEAKEST_LINK = 0.12


@dataclass(frozen=True, slots=True)
class Alignment:
    source: NDArray[np.intp]  # [source pieces, 2] offsets
    target: NDArray[np.intp]  # [target pieces, 2]
    weights: NDArray[np.float32]  # [target pieces, source pieces] rows sum to 1
    profile: Profile = field(default_factory=Profile)  # how to read them, for their model

    def share(self, source: Span, target: Span) -> float:
        """How much of the attention of the `target` words is on the `source` words."""
        rows = self.weights[touching(self.target, target)]
        return float(rows[:, touching(self.source, source)].sum()) / max(len(rows), 1)

    def received(self, source: Span) -> NDArray[np.float32]:
        """Each target piece's attention on `source`."""
        return self.weights[:, touching(self.source, source)].sum(1)

    def pieces_for(self, source: Span, least: float) -> list[Span]:
        """The target pieces with more than this share of their attention on `source`."""
        return [Span(*piece) for piece in self.target[self.received(source) > least].tolist()]

    def words_for(self, source: Span, text: str, least: float) -> list[Span]:
        """The words of the target `text` that have such a piece, the most attentive first."""
        pieces = self.pieces_for(source, least)
        words = [
            word
            for word in spans_of(COMPOUND, text)
            if any(map(word.overlaps, pieces)) and WORD.search(text, word.start, word.end)
        ]
        if has_ideographs(text):  # there, a word is as far as the attention goes
            inside = {at for piece in pieces for at in range(piece.start, piece.end)}
            shown = "".join(c if at in inside else " " for at, c in enumerate(text))
            words += (Span(*run.span()) for run in IDEOGRAPH_RUN.finditer(shown))
        return sorted(words, key=lambda word: -self.share(source, word))

    def counterpart(self, source: Span) -> Span:
        """The target piece that attends most to `source`."""
        if not len(self.target):
            return Span(0, 0)
        return Span(*self.target[self.received(source).argmax()].tolist())

    def after(self, rewrite: Rewrite) -> "Alignment":
        """The same alignment for an edited target."""
        return replace(self, target=rewrite.forward(self.target)) if rewrite.edits else self

    def links(self) -> list[Link]:
        source, target = self.source.tolist(), self.target.tolist()
        return [
            Link(Span(*source[column]), Span(*target[row]), float(self.weights[row, column]))
            for row, column in np.argwhere(self.weights >= _WEAKEST_LINK).tolist()
        ]


def touching(pieces: NDArray[np.intp], span: Span) -> NDArray[np.bool_]:
    return (pieces[:, 0] < span.end) & (pieces[:, 1] > span.start)
