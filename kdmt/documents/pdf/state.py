"""The graphics state, as far as it bears on where text is and how it looks."""

import math
from dataclasses import dataclass, replace
from typing import Any

import pikepdf

from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.decoding import SourceFont
from kdmt.documents.pdf.geometry import IDENTITY, Box, Matrix
from kdmt.documents.pdf.styles import Paint, Style

_STROKED, _BOLDENED, _INVISIBLE = 1, 2, 3  # text rendering modes


@dataclass(slots=True)
class State:
    clip: Box
    ctm: Matrix = IDENTITY
    is_clip_exact: bool = True
    fill: Paint = Paint()  # noqa: RUF009 - it is frozen
    stroke: Paint = Paint()  # noqa: RUF009
    group_alpha: float = 1.0
    blends: bool = False
    overprints: bool = False
    layer: tuple[int, int] | None = None
    is_off: bool = False
    font: SourceFont | None = None
    size: float = 0.0
    spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 100.0
    leading: float = 0.0
    rise: float = 0.0
    mode: float = 0
    line_width: float = 1.0

    def set_parameters(self, given: Any) -> None:
        self.fill = replace(self.fill, alpha=float(given.get("/ca", self.fill.alpha)))
        if "/BM" in given or "/SMask" in given:
            is_normal = given.get("/BM", "/Normal") in ("/Normal", "/Compatible")
            self.blends = not is_normal or given.get("/SMask", "/None") != "/None"
        self.overprints = given.get("/op", given.get("/OP", self.overprints)) is True

    def set_colour(self, name: str, operands: Any, space: Any) -> None:
        which, name = "fill" if name.islower() else "stroke", name.lower()
        paint = getattr(self, which)
        if name == "cs":
            kind = space[0] if isinstance(space, pikepdf.Array) else None
            is_ink = kind in ("/Separation", "/DeviceN")
            space = None if kind in (None, "/Pattern") else space
            label = "" if space is None else str(space.unparse(resolved=True))
            paint = Paint((float(is_ink),), space, label, is_ink=is_ink, alpha=paint.alpha)
        elif isinstance(operands[-1], pikepdf.Name):
            paint = Paint(is_pattern=True, alpha=paint.alpha)
        elif name in ("sc", "scn"):
            paint = replace(paint, values=tuple(map(float, operands)))
        else:
            paint = Paint(tuple(map(float, operands)), alpha=paint.alpha)
        setattr(self, which, paint)

    def look(
        self, font: SourceFont, shape: Matrix, layer: tuple[int, int] | None, is_off: bool
    ) -> tuple[int, Style, str]:
        """The direction and style of text whose em is `shape`, and why it is left out, if so."""
        a, b, c, d, _, _ = shape
        length = math.hypot(a, b) or 1.0
        height, slant = (a * d - b * c) / length, (a * c + b * d) / length
        face, mode = font.face, self.mode % 4
        is_slanted = abs(slant) > 0.1 * abs(height)
        if mode == _BOLDENED or is_slanted:
            bold, italic = face.bold or mode == _BOLDENED, face.italic or is_slanted
            face = replace(face, bold=bold, italic=italic)
        paint = self.stroke if mode == _STROKED else self.fill
        if self.group_alpha < 1:
            paint = replace(paint, alpha=paint.alpha * self.group_alpha)
        style = Style(face, round(abs(height) * font.em, 2), paint, layer)
        left_out = ""
        if is_off or style.size < 1:
            left_out = omissions.HIDDEN
        elif mode == _INVISIBLE or not paint.alpha:
            left_out = omissions.INVISIBLE
        elif font.is_vertical or self.mode > _INVISIBLE or (height < 0 and not font.may_mirror):
            left_out = omissions.ORNAMENTAL
        return round(math.degrees(math.atan2(b, a))) % 360, style, left_out
