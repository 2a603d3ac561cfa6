"""What a page's content streams paint, and which instruction paints it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from kdmt.documents.pdf.decoding import Character, SourceFont
from kdmt.documents.pdf.geometry import Box, Matrix, Point
from kdmt.documents.pdf.styles import Paint, Style

THIN = 2.5  # points; a filled box that is thinner is a rule


@dataclass(slots=True, eq=False)
class Scope:
    """A page's content, or one call of a form XObject."""

    owner: Any
    resources: Any
    instructions: Sequence[Any]
    calls: dict[int, "Scope"] = field(default_factory=dict)  # by the index of their `Do`
    shows: dict[int, "Show"] = field(default_factory=dict)
    # The glyphs of each marked sequence that has a replacement text, by the index of its `BDC`.
    replaced: dict[int, range] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Show:
    """An instruction that shows text. Each character comes with the number that skips it."""

    first: int  # the serial number of its first glyph
    items: list[float | tuple[Character, float]]


@dataclass(slots=True, eq=False)
class Glyph:
    """Its position is that of its origin, in the frame of its direction."""

    serial: int
    text: str
    x: float
    y: float
    width: float
    angle: int
    style: Style
    font: SourceFont
    code: bytes
    left_out: str = ""  # why it cannot be translated
    blanks: int = 0  # the spaces that follow it

    @property
    def end(self) -> float:
        return self.x + self.width


@dataclass(frozen=True, slots=True)
class Shape:
    """A picture, or one connected part of a path. Boxes are in the page's coordinates."""

    box: Box
    edges: Sequence[Box]
    after: int  # glyphs that were shown before it
    paint: Paint | None = None  # None for a picture
    is_filled: bool = True
    is_curved: bool = False
    is_box: bool = True
    hides: bool = False  # nothing shows through any part of its box
    source: tuple[Scope, int] | None = None  # the instruction, if it paints nothing else
    picture: Any = None

    @property
    def is_ground(self) -> bool:
        """A filled box or a picture, as opposed to a rule or a drawing."""
        return self.is_box and self.is_filled and min(self.box.width, self.box.height) > THIN


@dataclass(slots=True)
class Marks:
    scope: Scope
    glyphs: list[Glyph] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    # After each text object or form of the page itself: the glyphs so far, the instruction's
    # index and the matrix in force. Text that lies beneath other marks goes back there.
    stops: list[tuple[int, int, Matrix]] = field(default_factory=list)


@dataclass(slots=True)
class Subpath:
    points: list[Point]
    curves: list[Box] = field(default_factory=list)
    lines: list[Box] = field(default_factory=list)

    def add(self, points: Sequence[Point]) -> None:
        """A straight line to one point, or a curve along several."""
        (self.curves if points[1:] else self.lines).append(Box.of([self.points[-1], *points]))
        self.points += points

    @property
    def is_box(self) -> bool:
        """An upright rectangle or line."""
        steps = pairwise([*self.points, self.points[0]])
        is_upright = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.1 for a, b in steps)
        return is_upright and not self.curves and len(self.points) <= 6
