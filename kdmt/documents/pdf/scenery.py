"""What a page shows besides text, as far as it bears on text: walls, covers and pictures."""

from collections.abc import Iterator, Sequence

import numpy as np

from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.geometry import Box, apply, turn
from kdmt.documents.pdf.marks import THIN, Marks, Shape

_SMALLEST_PICTURE = (24, 8)  # points; a smaller one holds no word
_SCAN_SHARE = 0.5  # of the page
_OUTLINED_LETTERS = 5  # shapes in a row
_LARGEST_LETTER = 60  # points
_GROUNDS = 200  # the latest filled boxes, which a new one is compared with


def mark_covered(marks: Marks) -> None:
    """Text under a later box or picture, as a redaction leaves it, must not come to light."""
    covers = [s for s in marks.shapes if s.hides and s.after and min(_sides(s.box)) > THIN]
    if not covers:
        return
    middles = np.array(
        [apply(turn(g.angle), g.x + g.width / 2, g.y - 0.3 * g.style.size) for g in marks.glyphs]
    )
    for shape in covers:
        before = middles[: shape.after]
        inside = ((before >= shape.box[:2]) & (before <= shape.box[2:])).all(axis=1)
        for serial in np.flatnonzero(inside):
            glyph = marks.glyphs[serial]
            # A page may be painted over and drawn again; on a scan, OCR may lie beneath.
            reason = omissions.HIDDEN if shape.paint else omissions.INVISIBLE
            glyph.left_out = glyph.left_out or reason


def edges_of(shapes: Sequence[Shape]) -> list[Box]:
    """Those that can be seen. Word shades a paragraph line by line, and white on white."""
    edges: list[Box] = []
    grounds: list[tuple[Box, tuple[float, ...] | None]] = []
    for shape in shapes:
        box, colour = shape.box, shape.paint.rgb if shape.paint else None
        if not shape.is_ground:
            edges += shape.edges
            continue
        recent = reversed(grounds[-_GROUNDS:])
        behind = next((c for ground, c in recent if ground.grown(0.5).contains(box)), (1, 1, 1))
        if colour and colour == behind:
            continue
        if grounds and colour and grounds[-1][1] == colour and _is_stacked(grounds[-1][0], box):
            box = Box.around([grounds.pop()[0], box])
        grounds.append((box, colour))
    return edges + [side for box, _ in grounds for side in box.sides()]


def unread_parts(shapes: Sequence[Shape], page: Box, has_text: bool) -> Iterator[str]:
    """Why the page may show words that are not text."""
    pictures = [shape.box for shape in shapes if shape.paint is None]
    area = sum(box.width * box.height for box in pictures)
    longer, shorter = _SMALLEST_PICTURE
    is_large = any(max(_sides(one)) >= longer and min(_sides(one)) >= shorter for one in pictures)
    if not has_text and area > _SCAN_SHARE * page.width * page.height:
        yield omissions.SCAN
    elif is_large or area >= 10 * longer * shorter:  # it may be cut in strips
        yield omissions.PICTURE
    row, last = 0, None
    for shape in shapes:
        size = max(_sides(shape.box))
        if shape.paint and shape.is_filled and not shape.is_box and size < _LARGEST_LETTER:
            near = last.grown(size).within(shape.box) if last else None
            row = row + 1 if near and min(_sides(near)) >= 0 else 1
            last = shape.box
            if row >= _OUTLINED_LETTERS:
                yield omissions.OUTLINES
                return


def _sides(box: Box) -> tuple[float, float]:
    return box.width, box.height


def _is_stacked(one: Box, other: Box) -> bool:
    is_in_line = abs(one.x0 - other.x0) < 0.5 and abs(one.x1 - other.x1) < 0.5
    return is_in_line and one.within(other).height > -0.3
