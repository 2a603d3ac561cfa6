"""A line of text as runs of one style, which is all that is kept of its glyphs."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from kdmt.documents.pdf.geometry import Box
from kdmt.documents.pdf.marks import Glyph
from kdmt.documents.pdf.rows import Row, text_in, word_starts
from kdmt.documents.pdf.styles import Original, Run, Style
from kdmt.text.scripts import UNKNOWN, is_wide


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    box: Box  # without its marker and its leader
    baseline: float
    size: float
    runs: tuple[Run, ...]
    text: str
    first_word: float  # its width
    serials: Sequence[int]  # of its glyphs, in the order of drawing
    shapes: tuple[int, ...]  # its underlines and the like, which are drawn again with it
    marker: Run | None
    left: float  # where its marker begins, or else its text
    leader: float | None  # where the dots after it end
    is_spaced: bool  # a space was drawn after it

    @property
    def whole(self) -> Box:
        return self.box._replace(x0=self.left, x1=self.leader or self.box.x1)

    def follows(self, other: "Line") -> bool:
        """Whether it was drawn right after that one."""
        return 0 < self.serials[0] - other.serials[-1] <= 2


def as_line(row: Row, shapes: Sequence[int]) -> Line:
    glyphs, starts = row.glyphs, word_starts(row.glyphs)
    runs = tuple(_runs(row, set(starts)))
    everything = (*row.marker, *glyphs, *row.leader, *row.doubles)
    serials = sorted(g.serial + blank for g in everything for blank in range(g.blanks + 1))
    hyphens = (at for at, glyph in enumerate(glyphs[:24], 1) if glyph.text in ("-", "/"))
    spaces = starts[glyphs[0].text.isdigit() :]  # a number may be tied to its unit
    stop = 1 if is_wide(glyphs[0].text) else min([*spaces[:1], *hyphens, len(glyphs)])
    return Line(
        row.box,
        row.baseline,
        row.size,
        runs,
        "".join(run.text for run in runs),
        glyphs[stop - 1].end - glyphs[0].x,
        array("I", serials),
        tuple(shapes),
        _as_original(row.marker, row.marker[0].style, row.baseline) if row.marker else None,
        (row.marker or glyphs)[0].x,
        row.leader[-1].end if row.leader else None,
        glyphs[-1].blanks > 0,
    )


def _runs(row: Row, starts: set[int]) -> Iterator[Run]:
    def look(pair: tuple[int, Glyph]) -> tuple[Style, bool]:
        glyph = pair[1]
        style, rise = glyph.style, row.baseline - glyph.y
        if abs(rise) > 0.1 * row.size and style.size < 0.95 * row.size:
            style = replace(style, rise=round(rise, 1))
        if row.doubles and any(abs(other.x - glyph.x) < 0.15 * row.size for other in row.doubles):
            style = replace(style, face=replace(style.face, bold=True))
        return style, glyph.text == UNKNOWN or glyph.font.is_formula

    last: Style | None = None
    for (style, is_original), group in groupby(enumerate(row.glyphs), look):
        own = list(group)
        if last and own[0][0] in starts:
            yield Run(" ", last)
        text = own[0][1].text + "".join(" " * (at in starts) + g.text for at, g in own[1:])
        if is_original:
            yield replace(_as_original([g for _, g in own], style, row.baseline), text=text)
        else:
            yield Run(text, style)
        last = style


def _as_original(glyphs: Sequence[Glyph], style: Style, baseline: float) -> Run:
    x = glyphs[0].x
    originals = tuple(
        Original(g.font.object, g.code, g.x - x, baseline - g.y, g.style.size / g.font.em)
        for g in glyphs
    )
    return Run(text_in(glyphs), style, originals, glyphs[-1].end - x)
