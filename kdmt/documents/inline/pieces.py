"""A paragraph as a flat list of text and markup, the form in which every format hands it over."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from kdmt.documents.document import MAX_NESTING
from kdmt.text.spans import Span

OBJECT = "\ufffc"  # the text of a thing that stands for a word and has no text of its own
BOUNDARY = "\t"  # the text of a break that no sentence runs across


class Kind(Enum):
    TEXT = auto()
    OPEN = auto()
    CLOSE = auto()
    POINT = auto()  # takes no room in the sentence: a footnote mark, a comment
    ATOM = auto()  # a word of the sentence that must not change: inline code, a field
    BREAK = auto()  # markup that stands for a newline or a tab


class Script(Enum):
    SUB = auto()
    SUPER = auto()


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Kind
    text: str = ""
    data: Any = None  # whatever the format needs to write the piece again
    key: Hashable = None  # a CLOSE ends the latest OPEN with the same key
    script: Script | None = None  # on an OPEN that lowers or raises its text
    # On an ATOM that stands for a number: one that the words around it agree with.
    count: int | None = field(default=None, compare=False)
    label: str = field(default="", compare=False)  # what a reviewer is told that it is
    styling: bool = field(default=False, compare=False)  # a pair that only sets how text looks
    implied: bool = field(default=False, compare=False)  # a pair that is one code with its parent


@dataclass(frozen=True, slots=True)
class Mark:
    """Markup over a span of the paragraph's text: a pair of tags, or a point."""

    span: Span
    opening: Sequence[Piece]
    closing: Sequence[Piece] = ()
    children: Sequence["Mark"] = ()

    def tags(self) -> list[Piece]:
        """All of its markup, with no text between."""
        inner = [piece for child in self.children for piece in child.tags()]
        return [*self.opening, *inner, *self.closing]


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def pair_up(pieces: Sequence[Piece]) -> dict[int, int]:
    """The position of the CLOSE of each OPEN. Unclosed, crossing and too deep tags get none."""
    pairs = {}
    stack: list[int] = []
    waiting: Counter[Hashable] = Counter()
    for index, piece in enumerate(pieces):
        if piece.kind is Kind.OPEN:
            stack.append(index)
            waiting[piece.key] += 1
        elif piece.kind is Kind.CLOSE and waiting[piece.key]:
            while pieces[stack[-1]].key != piece.key:
                waiting[pieces[stack.pop()].key] -= 1
            waiting[piece.key] -= 1
            opened = stack.pop()
            if len(stack) < MAX_NESTING:
                pairs[opened] = index
    return pairs
