"""Boxes and matrices.

Text is laid out in the frame of its own direction, where x runs along a line and y runs down.
`turn` leads from a page's coordinates into that frame, and also back.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = tuple[float, ...]  # a b c d e f, as PDF writes them
Point = tuple[float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
_TOUCH = 0.3  # points by which two boxes may overlap and still count as apart


def multiply(m: Matrix, n: Matrix) -> Matrix:
    """`m`, then `n`."""
    a, b, c, d, e, f = m
    g, h, i, j, _, _ = n
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, *apply(n, e, f)


def apply(m: Matrix, x: float, y: float) -> Point:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]


@cache
def turn(angle: int) -> Matrix:
    cos, sin = (round(f(math.radians(angle)), 9) for f in (math.cos, math.sin))
    return cos, sin, sin, -cos, 0, 0


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def of(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return cls(min(x0), min(y0), max(x1), max(y1))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    def through(self, matrix: Matrix) -> "Box":
        return Box.of(apply(matrix, x, y) for x in (self.x0, self.x1) for y in (self.y0, self.y1))

    def grown(self, by: float) -> "Box":
        return Box(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def within(self, other: "Box") -> "Box":
        """What they share; its width or height is negative if that is nothing."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def contains(self, other: "Box") -> bool:
        return self.holds(other.x0, other.y0) and self.holds(other.x1, other.y1)

    def sides(self) -> list["Box"]:
        x0, y0, x1, y1 = self
        return [Box(x0, y0, x1, y0), Box(x0, y1, x1, y1), Box(x0, y0, x0, y1), Box(x1, y0, x1, y1)]


class Obstacles:
    """What text must not run into. A wall is the nearest one wholly on one side of a box."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self.boxes = np.array(list(boxes), dtype=float).reshape(-1, 4)
        self.x0, self.y0, self.x1, self.y1 = self.boxes.T

    def beside(self, box: Box) -> NDArray[np.bool_]:
        return (self.y1 > box.y0 + _TOUCH) & (self.y0 < box.y1 - _TOUCH)

    def in_line(self, box: Box) -> NDArray[np.bool_]:
        return (self.x1 > box.x0 + _TOUCH) & (self.x0 < box.x1 - _TOUCH)

    def inside(self, box: Box) -> NDArray[np.bool_]:
        return self.beside(box) & self.in_line(box)

    def walls(self, box: Box) -> Box:
        """Infinite on a side that has none."""
        beside, in_line, inner = self.beside(box), self.in_line(box), box.grown(-_TOUCH)
        return Box(
            float(self.x1.max(where=beside & (self.x1 <= inner.x0), initial=-math.inf)),
            float(self.y1.max(where=in_line & (self.y1 <= inner.y0), initial=-math.inf)),
            float(self.x0.min(where=beside & (self.x0 >= inner.x1), initial=math.inf)),
            float(self.y0.min(where=in_line & (self.y0 >= inner.y1), initial=math.inf)),
        )
