"""Underlines, highlights, links and drawn bullets: what belongs to words, and moves with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kdmt.documents.pdf.geometry import Box, Obstacles, turn
from kdmt.documents.pdf.lines import Line, as_line
from kdmt.documents.pdf.links import Area
from kdmt.documents.pdf.marks import THIN, Glyph, Shape
from kdmt.documents.pdf.rows import Row
from kdmt.documents.pdf.styles import Run

_OVERHANG = 0.3  # ems; a rule that reaches further past its words is a table's


class Decorations:
    """Those of a page, in the frame of one direction."""

    def __init__(self, shapes: Sequence[Shape], links: Sequence[Area], angle: int) -> None:
        self._numbers = [n for n, shape in enumerate(shapes) if shape.source and shape.paint]
        self._shapes = shapes
        self._boxes = Obstacles(shapes[n].box.through(turn(angle)) for n in self._numbers)
        self._links = [(area, area.box.through(turn(angle))) for area in links]

    def line(self, row: Row) -> Line:
        size, box, used = row.size, row.box, []
        bullet = None
        reach = box._replace(x0=box.x0 - 2.5 * size, y1=box.y1 + 0.25 * size)
        for index in np.flatnonzero(self._boxes.inside(reach)):
            number, own = self._numbers[index], Box(*self._boxes.boxes[index].tolist())
            shape = self._shapes[number]
            if _is_bullet(own, row) and not row.marker and not bullet:
                style = replace(row.glyphs[0].style, paint=shape.paint or row.glyphs[0].style.paint)
                bullet = Run("•", style), own.x0
                used.append(number)
            elif (change := _effect(shape, own, row)) and (glyphs := _spanned(own, row)):
                _restyle(glyphs, change)
                used.append(number)
        for area, own in self._links:
            is_tight = box.grown(0.7 * size).contains(own._replace(x0=max(own.x0, box.x0)))
            starts_here = own.x0 > (row.marker or row.glyphs)[0].x - 0.7 * size
            if is_tight and starts_here and own.y0 < row.baseline - 0.3 * size < own.y1:
                glyphs = [g for g in row.glyphs if own.x0 <= g.x + g.width / 2 <= own.x1]
                _restyle(glyphs, {"link": area.destination})
                area.serial = glyphs[0].serial if glyphs else area.serial
        line = as_line(row, used)
        return replace(line, marker=bullet[0], left=bullet[1]) if bullet else line


def _restyle(glyphs: Sequence[Glyph], change: dict[str, Any]) -> None:
    styles = {style: replace(style, **change) for style in {glyph.style for glyph in glyphs}}
    for glyph in glyphs:
        glyph.style = styles[glyph.style]


def _is_bullet(box: Box, row: Row) -> bool:
    """Browsers draw theirs as small discs and squares."""
    is_small = all(0.18 < side / row.size < 0.48 for side in (box.width, box.height))
    height = (row.baseline - (box.y0 + box.y1) / 2) / row.size
    return is_small and 0.15 < height < 0.5 and box.x1 < row.glyphs[0].x - 0.2 * row.size


def _effect(shape: Shape, box: Box, row: Row) -> dict[str, Any] | None:
    depth = ((box.y0 + box.y1) / 2 - row.baseline) / row.size
    if shape.is_box and box.height <= min(THIN, 0.15 * row.size):
        if 0 <= depth < 0.28:
            return {"underline": True}
        return {"strike": True} if -0.45 < depth < -0.15 else None
    is_behind = shape.is_filled and shape.after <= row.glyphs[-1].serial
    if is_behind and 0.8 < box.height / row.size < 1.6 and -0.55 < depth < -0.1:
        return {"shade": shape.paint}
    return None


def _spanned(box: Box, row: Row) -> list[Glyph]:
    """The glyphs along a box, if it begins and ends with them."""
    glyphs = [glyph for glyph in row.glyphs if box.x0 <= glyph.x + glyph.width / 2 <= box.x1]
    if not glyphs:
        return []
    slack = _OVERHANG * row.size
    # Inside a line, it may take in the space beside its words.
    before = slack * (1 if glyphs[0] is row.glyphs[0] else 3)
    after = slack * (3 if glyphs[-1] is not row.glyphs[-1] else 1.5 if glyphs[-1].blanks else 1)
    return glyphs if glyphs[0].x - box.x0 < before and box.x1 - glyphs[-1].end < after else []
