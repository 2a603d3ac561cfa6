"""Reading one page: its marks become blocks of text, and what cannot be read is noted."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import pikepdf

from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.blocks import Block, find_blocks
from kdmt.documents.pdf.content import read_marks
from kdmt.documents.pdf.decoding import SourceFont
from kdmt.documents.pdf.decorations import Decorations
from kdmt.documents.pdf.geometry import Box, Obstacles, turn
from kdmt.documents.pdf.links import Area, Links
from kdmt.documents.pdf.marks import Glyph, Shape
from kdmt.documents.pdf.opening import MAX_PAGE_LINES, PageFault, Source, dictionaries
from kdmt.documents.pdf.rows import Row, find_rows, word_starts
from kdmt.documents.pdf.scenery import edges_of, mark_covered, unread_parts
from kdmt.documents.pdf.styles import Paint
from kdmt.languages import Language
from kdmt.text.scripts import UNKNOWN

_WIDEST_MARGIN = 57  # points that text keeps from the edge of a page whose own margin is wider
_BLEED = 6  # points; text that is nearer to the edge has run over its margin
_LIGATURES = "fi fl ff ffi ffl ti ft tt tti Th".split()
_UNREADABLE_SHARE = 0.3  # of a line's glyphs
_FEW_SHAPES = 8  # such as bullets and rounded corners, which are no drawing
_LEAST_KNOWN = 0.3  # the share of real words, below which a guessed encoding is wrong


@dataclass(slots=True)
class Layer:
    """The text of a page that runs in one direction, and what stands in its way."""

    angle: int
    page: Box
    margins: Box
    blocks: list[Block]
    edges: Obstacles
    fixed: list[Box]  # text that stays
    is_beneath: bool  # it lies across other text, as a watermark does


@dataclass(slots=True)
class Page:
    number: int
    layers: list[Layer]  # the one with the most text first
    links: list[Area]
    pictures: list[Shape]
    has_drawings: bool
    glyphs: int


@dataclass(frozen=True, slots=True)
class PageReader:
    source: Source
    language: Language
    links: Links
    left_out: omissions.Omissions
    takes_invisible: bool

    def read(self, page: pikepdf.Page, number: int) -> Page:
        marks, box = read_marks(self.source, page), self.source.box(page)
        mark_covered(marks)
        areas = self.links.read(page)
        by_angle = self._readable(marks.glyphs, number)
        for reason in unread_parts(marks.shapes, box, bool(marks.glyphs)):
            self.left_out.add(reason, number)
        if any(map(_holds_text, dictionaries(page.obj.get("/Annots")))):
            self.left_out.add(omissions.ANNOTATION, number)
        # The edge of a highlight parts no words.
        edges, rows = edges_of([one for one in marks.shapes if not one.is_ground]), {}
        for angle, glyphs in sorted(by_angle.items(), key=lambda pair: -len(pair[1])):
            turned = Obstacles(edge.through(turn(angle)) for edge in edges)
            if found := find_rows(glyphs, turned):
                rows[angle] = found
        if sum(map(len, rows.values())) > MAX_PAGE_LINES:
            raise PageFault(f"has more than the limit of {MAX_PAGE_LINES:,} lines and cells")
        layers = [self._layer(angle, rows, marks.shapes, areas, box, number) for angle in rows]
        pictures = [shape for shape in marks.shapes if shape.paint is None]
        has_drawings = sum(not shape.is_box for shape in marks.shapes) > _FEW_SHAPES
        return Page(number, layers, areas, pictures, has_drawings, len(marks.glyphs))

    def _readable(self, glyphs: Sequence[Glyph], number: int) -> dict[int, list[Glyph]]:
        by_angle: dict[int, list[Glyph]] = defaultdict(list)
        guessed: dict[SourceFont, list[Glyph]] = defaultdict(list)
        for glyph in glyphs:
            if glyph.left_out == omissions.INVISIBLE and self.takes_invisible:
                glyph.style = replace(glyph.style, paint=Paint())
            elif glyph.left_out:
                if glyph.text.strip():
                    self.left_out.add(glyph.left_out, number)
                continue
            by_angle[glyph.angle].append(glyph)
            if glyph.font.is_guessed:
                guessed[glyph.font].append(glyph)
        for own in guessed.values():
            if not self._reads_as_words(own):
                for glyph in own:
                    glyph.text = UNKNOWN
        return by_angle

    def _reads_as_words(self, glyphs: Sequence[Glyph]) -> bool:
        starts = set(word_starts(glyphs))
        text = "".join(" " * (at in starts) + glyph.text for at, glyph in enumerate(glyphs))
        words = re.findall(r"[^\W\d_]{3,}", text)[:100]
        known = sum(len(word) for word in words if self.language.is_word(word))
        return known >= _LEAST_KNOWN * min(len(text), 600) or not text.strip("0123456789.,- ")

    def _layer(
        self,
        angle: int,
        rows: dict[int, list[Row]],
        shapes: Sequence[Shape],
        areas: Sequence[Area],
        page: Box,
        number: int,
    ) -> Layer:
        frame, decorations = turn(angle), Decorations(shapes, areas, angle)
        lines, fixed = [], []
        for row in rows[angle]:
            if reason := self._fault(row, number):
                self.left_out.add(reason, number)
                fixed.append(row.box)
            else:
                lines.append(decorations.line(row))
        used = {shape for line in lines for shape in line.shapes}
        edges = edges_of([shape for at, shape in enumerate(shapes) if at not in used])
        edges += [side for area in areas if area.serial is None for side in area.box.sides()]
        edges = [edge.through(frame) for edge in edges]
        text = Box.around(row.box for row in rows[angle])
        others = [
            row.box.through(turn(other)).through(frame)
            for other in rows
            for row in rows[other]
            if other != angle and not other % 90
        ]
        if is_slanted := bool(angle % 90) and angle != next(iter(rows)):
            # Neither the page's margins nor its rules run along such text, so it keeps its own box.
            edges, margins = [], text
        else:
            fixed += others
            margins = _margins(text, page.through(frame), angle == next(iter(rows)))
        blocks = find_blocks(lines, [*edges, *fixed], margins, self.language) if lines else []
        for block in blocks:
            block.page, block.angle = number, angle
            edges += block.box.grown(0.1 * block.size).sides() if is_slanted else ()
        return Layer(
            angle, page.through(frame), margins, blocks, Obstacles(edges), fixed, is_slanted
        )

    def _fault(self, row: Row, number: int) -> str | None:
        """Why a line stays as it is. A ligature with no name is found by its word."""
        text = "".join(glyph.text for glyph in row.glyphs)
        if not text.isascii() and {"R", "AL"} & set(map(unicodedata.bidirectional, text)):
            return omissions.RIGHT_TO_LEFT
        if UNKNOWN not in text:
            return None
        counts = Counter(
            g.text for g in row.glyphs if not (g.font.is_formula or g.font.is_pictorial)
        )
        if counts[UNKNOWN] > max(2, _UNREADABLE_SHARE * len(row.glyphs)):
            return omissions.UNREADABLE
        for word in _words(row.glyphs):
            gaps = [g for g in word if g.text == UNKNOWN and not g.font.is_pictorial]
            if not gaps or not any(g.text.isalpha() and g.font is gaps[0].font for g in word):
                continue
            spelled = "".join(glyph.text for glyph in word)
            fits = [x for x in _LIGATURES if self.language.is_word(spelled.replace(UNKNOWN, x))]
            if len(gaps) == 1 and len(fits) == 1 and len(word) > 2:
                gaps[0].text = fits[0]
            else:
                self.left_out.add(omissions.LETTER, number)
        return None


def _words(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    starts = [0, *word_starts(glyphs), len(glyphs)]
    for start, stop in pairwise(starts):
        for is_word, group in groupby(glyphs[start:stop], _is_letter):
            if is_word:
                yield list(group)


def _is_letter(glyph: Glyph) -> bool:
    return glyph.text.isalpha() or glyph.text == UNKNOWN


def _margins(text: Box, page: Box, is_main: bool) -> Box:
    """As wide as the narrower of the page's own, on both sides."""
    side, other = sorted((text.x0 - page.x0, page.x1 - text.x1))
    side = side if side > _BLEED else max(min(other, _WIDEST_MARGIN), 1)
    side = side if is_main and side < 2 * _WIDEST_MARGIN else min(side, _WIDEST_MARGIN)
    end = max(0, min(text.y0 - page.y0, 1.5 * _WIDEST_MARGIN))
    return Box(page.x0 + side, text.y0, page.x1 - side, max(text.y1, page.y1 - end))


def _holds_text(annotation: pikepdf.Dictionary) -> bool:
    kind = annotation.get("/Subtype")
    return kind == "/Widget" or (kind != "/Link" and bool(str(annotation.get("/Contents", ""))))
