"""From glyphs to rows: stretches of one baseline that no column, cell or tab divides."""

import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from kdmt.documents.pdf.geometry import Box, Obstacles
from kdmt.documents.pdf.marks import Glyph
from kdmt.documents.pdf.styles import ASCENT, DESCENT
from kdmt.text.scripts import UNKNOWN, is_wide

BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇►▶➢➤✓✔☐☑☒❑∗" + UNKNOWN
_DASHES = "-–—−*"
_NUMBER = re.compile(r"\(?(\d{1,3}|[A-Za-z]|[ivx]{1,5}|[IVX]{1,5})[.)]|\[\d+\]")
_SECTION = re.compile(r"([1-9]\d?|[A-Z](?=\.))(\.\d{1,2})*\.?")
# Spacing accents, which TeX sets over a letter, and their combining forms.
_ACCENTS = dict(zip("¨´`ˆ˜¸ˇ˚˘¯˙˝", "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u030a\u0306"
                    "\u0304\u0307\u030b", strict=True))  # fmt: skip
_OVERPRINTED = {"\u0338=": "≠"} | {
    pair: sign
    for letter, sign in ("c©", "R®")
    for ring in "\u20dd○◯"
    for pair in (letter + ring, ring + letter)
}
# In ems:
_SPACE = 0.13  # a wider gap parts words
_NEAR = 0.6  # a narrower one never parts lines
_WIDE = 0.85  # a wider one does, unless the line is justified
_TAB = 4.0  # the furthest that a list's marker stands from its item
_LEADER_DOTS = 4
_NEIGHBOURS = 4  # lines above and below


@dataclass(slots=True, eq=False)
class Row:
    """A line while it is still made of glyphs."""

    glyphs: list[Glyph]
    doubles: list[Glyph] = field(default_factory=list)  # printed over it, to make it bold
    marker: list[Glyph] = field(default_factory=list)
    leader: list[Glyph] = field(default_factory=list)
    size: float = 0.0
    baseline: float = 0.0

    def __post_init__(self) -> None:
        """Those of most of its glyphs, unless these are scripts of a larger one."""
        counts = Counter((g.style.size, round(g.y, 1)) for g in self.glyphs)
        (self.size, self.baseline), _ = counts.most_common(1)[0]
        size, baseline = max(counts, key=lambda pair: (pair[0], counts[pair]))
        if self.size < size < 2 * self.size and abs(baseline - self.baseline) > 0.1 * size:
            self.size, self.baseline = size, baseline

    @property
    def box(self) -> Box:
        top, bottom = self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size
        return Box(self.glyphs[0].x, top, max(g.end for g in self.glyphs[-3:]), bottom)


def find_rows(glyphs: Sequence[Glyph], edges: Obstacles) -> list[Row]:
    """`glyphs` have one direction, and are in the order of drawing."""
    levels: list[list[Row]] = []
    for chunk in sorted(map(Row, _chunks(glyphs)), key=lambda row: row.baseline):
        first = levels[-1][0] if levels else None
        if first and chunk.baseline - first.baseline < 0.2 * min(first.size, chunk.size):
            levels[-1].append(chunk)
        else:
            levels.append([chunk])
    joined = [list(_joined(sorted(level, key=lambda row: row.glyphs[0].x))) for level in levels]
    divided = {row: list(_divided(row, edges)) for level in joined for row in level}
    drawn = sorted(divided, key=lambda row: row.glyphs[0].serial)
    for at, row in enumerate(drawn):
        near = drawn[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1] if divided[row][1:] else ()
        if any(_is_loose(divided[row], other, edges) for other in near if not divided[other][1:]):
            divided[row] = [row]
    rows: list[Row] = []
    for level in joined:
        parts = [one for row in level for part in divided[row] for one in _with_leaders(part)]
        rows += _with_markers(parts, edges)
    return [row for row in rows if not _gives_initial(row, rows)]


def _gives_initial(letter: Row, rows: Sequence[Row]) -> bool:
    """A drop cap goes to the start of its word, in that word's size."""
    if letter.glyphs[1:] or not letter.glyphs[0].text.isupper():
        return False
    initial, box = letter.glyphs[0], letter.box
    for row in rows:
        first = row.glyphs[0]
        is_beside = -0.2 < (first.x - box.x1) / row.size < 1 and box.y0 < row.baseline
        if (
            is_beside
            and row.baseline < letter.baseline - row.size / 2
            and row.size < letter.size / 2
        ):
            width = 0.3 * row.size * bool(initial.blanks)
            own = replace(initial, x=first.x - width, y=first.y, width=0.0, style=first.style)
            row.glyphs.insert(0, own)
            return True
    return False


def _is_loose(parts: Sequence[Row], neighbour: Row, edges: Obstacles) -> bool:
    """Whether they are one line of justified text, as wide as a line near it."""
    box, other, size = Box.around(part.box for part in parts), neighbour.box, neighbour.size
    is_flush = abs(box.x1 - other.x1) < 1 and abs(box.x0 - other.x0) < 2 * size
    reach = 6 if all(part.glyphs[-1].text in ".:?!" for part in parts[:-1]) else 1.7
    is_next = abs(box.y0 - other.y0) < reach * size and not edges.inside(box).any()
    gaps = [after.box.x0 - part.box.x1 for part, after in pairwise(parts)]
    return is_flush and is_next and max(gaps) < 3 * size


def _chunks(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs that were drawn one after the other, and stand so. Spaces are only counted."""
    chunk: list[Glyph] = []
    for glyph in glyphs:
        last = chunk[-1] if chunk else None
        if glyph.text == " ":
            if last and glyph.serial == last.serial + last.blanks + 1:
                last.blanks += 1
            continue
        if last:
            small, size = sorted((glyph.style.size, last.style.size))
            is_near = -max(last.width, 0.7 * size) - 0.1 * size < glyph.x - last.end < _NEAR * size
            if not is_near or abs(glyph.y - last.y) > 0.62 * size or size > 2.2 * small:
                yield chunk
                chunk = []
            else:
                _combine(last, glyph)
        chunk.append(glyph)
    if chunk:
        yield chunk


def _combine(last: Glyph, glyph: Glyph) -> None:
    """Two glyphs that are printed over each other may be one character."""
    if glyph.x < last.end + 0.1 and (whole := _OVERPRINTED.get(last.text + glyph.text)):
        kept, other = (glyph, last) if last.font.is_formula else (last, glyph)
        kept.text, other.text = whole, ""
    if glyph.x > last.end - 0.5 * min(last.width, glyph.width):
        return
    for accent, letter in ((last, glyph), (glyph, last)):
        if accent.text in _ACCENTS and letter.text.isalpha():
            composed = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
            letter.text, accent.text = unicodedata.normalize("NFC", composed), ""
            accent.x, accent.y, accent.width = letter.x, letter.y, letter.width
    if glyph.text == last.text and abs(glyph.x - last.x) < 0.2 * glyph.width:  # struck twice
        glyph.text = ""


def _joined(level: Sequence[Row]) -> Iterator[Row]:
    """Chunks on one baseline. A gap may be wide only between those that were drawn in turn."""
    glyphs, doubles, previous = list(level[0].glyphs), [], level[0]
    for chunk in level[1:]:
        last, first, size = glyphs[-1], chunk.glyphs[0], min(previous.size, chunk.size)
        is_over = abs(first.x - previous.glyphs[0].x) < 0.15 * size
        if is_over and text_in(chunk.glyphs) == text_in(previous.glyphs):
            doubles += chunk.glyphs
            continue
        is_next = first.serial == last.serial + last.blanks + 1
        is_alike = max(previous.size, chunk.size) <= 2.2 * size
        if is_alike and -0.5 * size < first.x - last.end < (_TAB if is_next else _NEAR) * size:
            glyphs += chunk.glyphs
        else:
            yield Row(glyphs, doubles)
            glyphs, doubles = list(chunk.glyphs), []
        previous = chunk
    yield Row(glyphs, doubles)


def _divided(row: Row, edges: Obstacles) -> Iterator[Row]:
    """At rules, and at gaps that are wider than the line's own spaces."""
    glyphs, size, box = row.glyphs, row.size, row.box
    gaps = {at: (b.x - a.end) / size for at, (a, b) in enumerate(pairwise(glyphs), 1)}
    spaces = {at: gap for at, gap in gaps.items() if gap > 0.18}
    usual = statistics.median_low(spaces.values()) if spaces else 0
    is_justified = len(spaces) > 1 and min(spaces.values()) > 0.9 * usual and usual < 2.5
    is_justified &= any(glyph.text.islower() for glyph in glyphs)
    is_tall = (edges.y0 < row.baseline - 0.6 * size) & (edges.y1 > row.baseline)
    rules = edges.x0[is_tall & edges.in_line(box) & (edges.x1 - edges.x0 < 1)]
    cuts = [0]
    for at, gap in spaces.items():
        before, after = glyphs[at - 1], glyphs[at]
        widest = 1.3 if "mono" in (before.style.face.family, after.style.face.family) else _WIDE
        if is_justified and sum(abs(other - gap) < 0.05 for other in spaces.values()) > 1:
            widest = max(widest, 1.1 * usual)
        if before.text in (".", ":", "?", "!", ",", ";") and len(spaces) > 3 and at > 5:
            widest = max(widest, min(3.3 * usual, 2.2))  # TeX stretches these the most
        is_ruled = len(rules) and ((rules > before.end - 0.5) & (rules < after.x + 0.5)).any()
        if gap > widest or is_ruled:
            cuts.append(at)
    if len(cuts) == 1:
        yield row
        return
    for start, stop in pairwise([*cuts, len(glyphs)]):
        x0, x1 = glyphs[start].x - 1, glyphs[stop - 1].end
        yield Row(glyphs[start:stop], [glyph for glyph in row.doubles if x0 <= glyph.x < x1])


def _with_leaders(row: Row) -> Iterator[Row]:
    """The dots of a contents entry end its line. What follows them stays where it is."""
    start, at = 0, 0
    for is_dot, group in groupby(row.glyphs, lambda glyph: glyph.text in (".", "…", "·", "_")):
        dots = list(group)
        stop = at + len(dots)
        is_ellipsis = len(dots) == _LEADER_DOTS and not row.glyphs[-1].text.isdigit()
        if is_dot and len(dots) >= _LEADER_DOTS and not is_ellipsis:
            is_blank = at == start or dots[-1].text == "_"  # a line to write on stays too
            if at > start:
                yield Row(row.glyphs[start:at], leader=[] if is_blank else dots)
            if is_blank:
                yield Row(dots)
            start = stop
        at = stop
    if start < len(row.glyphs):
        yield Row(row.glyphs[start:], row.doubles) if start else row


def _with_markers(rows: Sequence[Row], edges: Obstacles) -> Iterator[Row]:
    """A bullet or a number belongs to its item, and is no part of the sentence."""
    waiting: Row | None = None
    # A number that is drawn after other text on its line is a cell.
    cells = {b for a, b in pairwise(rows) if 0 < b.glyphs[0].serial - a.glyphs[-1].serial < 4}
    for row in rows:
        if waiting:
            gap = row.box._replace(x0=waiting.box.x1, x1=row.box.x0)
            is_open = not edges.inside(gap._replace(y0=row.baseline - 0.5 * row.size)).any()
            is_cell = waiting in cells and waiting.glyphs[-1].text.isdigit()
            if is_open and not waiting.leader and set(text_in(row.glyphs)) <= set(".…·"):
                if len(row.glyphs) >= _LEADER_DOTS and gap.width < _TAB * row.size:
                    waiting.leader = row.glyphs
                    continue
            elif (
                is_open
                and not (is_cell or waiting.marker)
                and _is_marker(waiting.glyphs, row.glyphs)
            ):
                row.marker, waiting = waiting.glyphs, None
        if waiting:
            yield waiting
        starts = word_starts(row.glyphs[:16])
        if not row.marker and starts:
            head, rest = row.glyphs[: starts[0]], row.glyphs[starts[0] :]
            if _is_marker(head, rest) and not (row in cells and head[-1].text.isdigit()):
                row = Row(rest, row.doubles, head, row.leader)
        waiting = row
    if waiting:
        yield waiting


def _is_marker(head: Sequence[Glyph], rest: Sequence[Glyph]) -> bool:
    text, gap = text_in(head), (rest[0].x - head[-1].end) / rest[0].style.size
    if gap > _TAB or not any(glyph.text.isalpha() for glyph in rest):
        return False
    if len(text) == 1 and text in BULLETS:
        return True
    spaces = [(rest[at].x - rest[at - 1].end) / rest[0].style.size for at in word_starts(rest)]
    is_apart = gap > max(0.45, 1.4 * min(spaces, default=0))
    if (len(text) == 1 and text in _DASHES + "o§") or _NUMBER.fullmatch(text):
        return is_apart
    return is_apart and bool(_SECTION.fullmatch(text)) and not text_in(rest[:4]).islower()


def word_starts(glyphs: Sequence[Glyph]) -> list[int]:
    """The index of each glyph that a space stands before. Letters may be spaced out too."""
    gaps = [(b.x - a.end) / max(a.style.size, b.style.size) for a, b in pairwise(glyphs)]
    inner = [gap for gap, a in zip(gaps, glyphs, strict=False) if a.text.isalpha() and not a.blanks]
    tracking = max(statistics.median_low(inner), 0) if len(inner) > 3 else 0
    return [
        at
        for at, (gap, (a, b)) in enumerate(zip(gaps, pairwise(glyphs), strict=True), 1)
        if (a.blanks and gap > 0.04)
        or (gap > tracking + _SPACE and (gap > 0.5 or not (is_wide(a.text) or is_wide(b.text))))
    ]


def text_in(glyphs: Sequence[Glyph]) -> str:
    return "".join(glyph.text for glyph in glyphs)
