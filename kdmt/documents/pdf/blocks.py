"""From lines to blocks: a paragraph, or as much of one as stands in one column of one page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from kdmt.documents.pdf.geometry import Box, Obstacles
from kdmt.documents.pdf.lines import Line
from kdmt.documents.pdf.styles import Style
from kdmt.languages import Language
from kdmt.languages.lines import CLOSED, ITEM, continued_lines, ends_open
from kdmt.text.scripts import size as length

_UNFINISHED = re.compile(r"\w[-‐\xad]$|\([^()]*$")  # a hyphen, or an open bracket
_PITCH, _DOUBLE_PITCH = 1.7, 2.5  # ems from one baseline to the next
_PROSE = 20  # characters; a shorter line may be a label, however it fills its room
_SURELY_PROSE = 45


@dataclass(slots=True, eq=False)
class Block:
    lines: Sequence[Line]
    edge: float  # where its column ends on the right
    is_edge_sure: bool  # other lines end there
    page: int = 0
    angle: int = 0
    box: Box = field(init=False)
    cell: tuple[int, int] | None = None  # the number of its table row, and its own in that
    is_running: bool = False  # a header or a footer

    def __post_init__(self) -> None:
        self.box = Box.around(line.whole for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_prose(self) -> bool:
        return sum(length(line.text) >= _PROSE for line in self.lines) > 1


def find_blocks(
    lines: Sequence[Line], edges: Sequence[Box], margins: Box, language: Language
) -> list[Block]:
    obstacles = Obstacles([*(line.whole for line in lines), *edges])
    stacks = list(_stacks(lines, obstacles))
    boxes = [Box.around(line.whole for line in stack) for stack in stacks]
    columns = [box for box, stack in zip(boxes, stacks, strict=True) if _shows_edge(stack, box)]
    blocks: list[Block] = []
    ends = np.sort([x.box.x1 for x in lines if length(x.text) >= _PROSE])
    for stack, box in zip(stacks, boxes, strict=True):
        wall = min(obstacles.walls(box).x1 - 0.3 * stack[0].size, margins.x1)
        column = _column_edge(box, columns, stack[0].size, wall)
        edge = max(box.x1, column or wall)
        edge = _flush_edge(ends, edge, stack[0].size) if column else edge
        parts = _split(stack, edge, bool(column), language)
        blocks += (Block(own, edge, bool(column)) for own in parts)
    return blocks


def is_full(line: Line, after: Line, edge: float) -> bool:
    """Whether the next line's first word had no room on this one."""
    return line.box.x1 + after.first_word + 0.8 * line.size > edge


def is_broken_off(line: Line, language: Language) -> bool:
    return bool(_UNFINISHED.search(line.text)) or ends_open(line.text, language)


def has_same_look(line: Line, after: Line) -> bool:
    def looks(styles: Iterator[Style]) -> set[tuple[object, ...]]:
        return {(style.face.bold, style.face.family, style.paint) for style in styles}

    one, other = (looks(run.style for run in x.runs if run.text.strip()) for x in (line, after))
    return bool(one & other)


def is_same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) <= 0.07 * line.size or (is_code(line) != is_code(other))


def is_code(line: Line) -> bool:
    return all(run.style.face.family == "mono" or run.originals for run in line.runs)


def _is_bold(line: Line) -> bool:
    return all(run.style.face.bold for run in line.runs)


def _stacks(lines: Sequence[Line], obstacles: Obstacles) -> Iterator[list[Line]]:
    """Lines of one size, each the only one under the last, with nothing between or among them."""
    boxes, baselines = Obstacles(line.whole for line in lines), [x.baseline for x in lines]
    levels = np.array(baselines)

    def nearest(index: int, sign: int) -> int | None:
        line = lines[index]
        away = (levels - line.baseline) * sign
        found = np.flatnonzero(boxes.in_line(line.whole) & (away > 0.6 * line.size))
        found = found[away[found] < away[found].min(initial=np.inf) + 0.4 * line.size]
        return int(found[0]) if len(found) == 1 else None

    taken: set[int] = set()
    for index in sorted(range(len(lines)), key=baselines.__getitem__):
        if index in taken:
            continue
        stack, box = [lines[index]], lines[index].whole
        own = obstacles.inside(box)
        while (below := nearest(index, 1)) is not None and nearest(below, -1) == index:
            line, after = lines[index], lines[below]
            most = _DOUBLE_PITCH if after.text[:1].islower() else _PITCH
            most = _DOUBLE_PITCH if len(stack) > 1 and _pitch(stack[-2], line) > _PITCH else most
            box, own = Box.around([box, after.whole]), own | obstacles.inside(after.whole)
            # A rule between two lines may touch either.
            between = box._replace(y0=line.baseline - 0.3, y1=after.baseline - 0.5 * after.size)
            rules = obstacles.inside(between) & (obstacles.y1 - obstacles.y0 < 1)
            is_ruled = (rules & obstacles.in_line(line.box) & obstacles.in_line(after.box)).any()
            if is_ruled or _pitch(line, after) > most or not is_same_size(line, after):
                break
            if (obstacles.inside(box) & ~own).any():
                break
            stack.append(after)
            taken.add(index := below)
        yield stack


def _pitch(line: Line, after: Line) -> float:
    return (after.baseline - line.baseline) / line.size


def _shows_edge(stack: Sequence[Line], box: Box) -> bool:
    """Whether it is running text, whose longest lines mark its column."""
    wrapped = [
        length(line.text)
        for line, after in pairwise(stack)
        if is_full(line, after, box.x1)
        and not (CLOSED.search(line.text) or after.marker or is_code(line))
        and (after.text[:1].islower() or any(CLOSED.search(one.text) for one in stack))
    ]
    return sum(size >= _PROSE for size in wrapped) > 1 or max(wrapped, default=0) >= _SURELY_PROSE


def _column_edge(box: Box, columns: Sequence[Box], size: float, wall: float) -> float | None:
    around = [
        column
        for column in columns
        if column.x0 - 3 * size < box.x0 < column.x1
        and box.x1 < column.x1 + 3 * size
        and column.x1 < wall + size
    ]
    if not around or (
        box.height < 1.5 * size and all(box.y1 < one.y0 for one in columns)
    ):  # a title
        return None
    nearest = min(around, key=lambda one: max(one.y0 - box.y1, box.y0 - one.y1))
    return min(wall, max(one.x1 for one in around if one.x1 < nearest.x1 + 0.25 * nearest.width))


def _flush_edge(ends: NDArray[np.float64], edge: float, size: float) -> float:
    """In justified text, a line with a long address may reach past all the others."""
    near = ends[(ends > edge - 8 * size) & (ends < edge + 1)]
    counts = near.searchsorted(near + 0.3) - near.searchsorted(near - 0.3)
    is_flush = len(near) > 3 and counts.max() > max(3, len(near) / 2)
    return float(near[counts.argmax()]) if is_flush else edge


def _split(
    stack: Sequence[Line], edge: float, is_edge_sure: bool, language: Language
) -> Iterator[list[Line]]:
    continued = set(continued_lines([line.text for line in stack], language))
    closest = min((_pitch(line, after) for line, after in pairwise(stack)), default=0)
    lines, is_sentence = [stack[0]], bool(CLOSED.search(stack[-1].text))
    for index, (line, after) in enumerate(pairwise(stack), 1):
        is_spaced = _pitch(line, after) > 1.12 * closest + 0.03
        # In a narrow cell, even a short line is full.
        is_inside = is_sentence and not CLOSED.search(line.text)
        reads_on = index in continued or (is_inside and is_full(line, after, edge))
        # Lines that are set flush right all look full.
        is_ragged = abs(line.box.x1 - after.box.x1) < 0.5 < abs(line.box.x0 - after.box.x0)
        is_label = is_ragged and not (is_edge_sure or reads_on or after.text[:1].islower())
        is_label &= not is_broken_off(line, language)
        if not is_label and _goes_on(lines, after, edge, is_spaced, reads_on, language):
            lines.append(after)
        else:
            yield lines
            lines = [after]
    yield lines


def _goes_on(
    lines: Sequence[Line],
    after: Line,
    edge: float,
    is_spaced: bool,
    reads_on: bool,
    language: Language,
) -> bool:
    line, size = lines[-1], after.size
    if after.marker or line.leader:
        return False
    is_closed, is_small = bool(CLOSED.search(line.text)), after.text[:1].islower()
    is_centred = abs(line.box.middle - after.box.middle) < 1 < abs(line.box.x0 - after.box.x0)
    full = is_full(line, after, edge)
    if is_centred:  # it has as much room again on its left
        full = after.first_word + size > 2 * (edge - line.box.x1)
    if is_code(line) and is_code(after):
        return reads_on and (full or is_broken_off(line, language))
    is_cut = is_broken_off(line, language)
    is_long = length(line.text) >= _PROSE
    if is_long and is_small and not (is_closed or is_spaced):  # not all programs fill each line
        full = full or line.box.width > 0.85 * (edge - line.box.x0)
    if not after.follows(line):  # as a rule, the next row of a table
        return full and is_small and not is_closed and (is_cut or length(line.text) > 2 * _PROSE)
    if is_code(line) != is_code(after) and (is_spaced or not full or line.text.endswith(":")):
        return False
    if is_cut and (full or not is_spaced):
        return True
    if not full and _is_bold(line) and not _is_bold(after):  # a heading
        return False
    shift = (after.box.x0 - line.box.x0) / size
    is_flush = is_centred or abs(shift) < 0.4 or abs(line.box.x1 - after.box.x1) < 0.5 < shift - 5
    if not is_flush and (lines[1:] or is_closed) and not (full and is_small and not is_closed):
        is_hanging = full and not lines[1:] and (shift < 0 or line.marker or ITEM.match(line.text))
        if not is_hanging:
            return False
    if is_spaced or not has_same_look(line, after):
        return full and not is_closed and (is_small or (is_long and not is_spaced))
    if ITEM.match(after.text) and (is_closed or not full or ITEM.match(lines[0].text)):
        return False
    is_marked = bool(lines[0].marker) and abs(after.box.x0 - lines[0].box.x0) < 0.4 * size
    return reads_on or (full and (is_long or is_marked or is_centred or is_small))
