"""The order of reading: down each column, along each row of a table, and past running heads."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise

from kdmt.documents.pdf.blocks import Block
from kdmt.documents.pdf.geometry import Box, Obstacles

_MARGIN = 0.13  # of the page's height, at its top and its bottom
_TALLEST_ROW = 0.4  # of that; a taller box is a panel
_NARROWEST_COLUMN = 9  # ems
_FULLEST_CELL = 12  # blocks; more are a column, with an order of its own
_LOOK_AHEAD = 12  # bands, within which columns must show
_DEPTH = 40


def mark_running(pages: Sequence[tuple[Box, Sequence[Block]]]) -> None:
    """Headers and footers: what pages repeat in a margin, and all else at that height."""
    seen: dict[tuple[int, str], set[int]] = defaultdict(set)
    outer = []
    for page, blocks in pages:
        bands = _bands(blocks, lambda block: block.box)
        for band in bands:
            box = Box.around(block.box for block in band)
            reach = _MARGIN * page.height * (1.7 if band in (bands[0], bands[-1]) else 1)
            is_outer = box.y1 < page.y0 + reach or box.y0 > page.y1 - reach
            if is_outer and not any(block.lines[2:] for block in band):
                outer.append((round(box.y0), band))
    for level, band in outer:
        for block in band:
            seen[level, re.sub(r"\d+", "0", block.text)].add(block.page)
    least = max(2, len(pages) // 5)
    levels = {level for (level, _), found in seen.items() if len(found) >= least}
    for level, band in outer:
        for block in band:
            block.is_running = level in levels or (len(band) == 1 and block.text.isdecimal())


class Reader:
    """Cuts a page along its empty strips (XY-cut), and numbers the rows of tables on the way."""

    def __init__(self) -> None:
        self._rows = count()
        self._boxes: dict[Block, Box] = {}
        self._ruled: set[Block] = set()

    def in_order(self, blocks: Sequence[Block], edges: Obstacles, page: Box) -> list[Block]:
        self._boxes, self._ruled = {}, set()
        for block in blocks:
            box, walls = block.box, edges.walls(block.box)
            if walls.height < _TALLEST_ROW * page.height and walls.width < 0.9 * page.width:
                box = box._replace(y0=walls.y0 + 0.5, y1=walls.y1 - 0.5)
                self._ruled.add(block)
            self._boxes[block] = box
        middle = (page.y0 + page.y1) / 2
        heads = [block for block in blocks if block.is_running and block.box.y0 < middle]
        feet = [block for block in blocks if block.is_running and block.box.y0 >= middle]
        body = [block for block in blocks if not block.is_running]
        return [block for part in (heads, body, feet) for block in self._cut(part, 0)]

    def _cut(self, blocks: Sequence[Block], depth: int) -> Iterator[Block]:
        if len(blocks) < 2 or depth > _DEPTH:
            yield from _by_position(blocks)
        elif sides := self._columns(blocks):
            for side in sides:
                yield from self._cut(side, depth + 1)
        elif len(bands := _bands(blocks, self._boxes.__getitem__)) > 1:
            for group in self._grouped(bands):
                yield from self._cut(group, depth + 1)
        elif len(cells := _strips(blocks)) > 1:
            row = next(self._rows)
            for number, cell in enumerate(cells):
                if len(cell) > _FULLEST_CELL:
                    yield from self._cut(cell, depth + 1)
                    continue
                for block in _by_position(cell):
                    block.cell = row, number
                    yield block
        else:
            yield from _by_position(blocks)

    def _grouped(self, bands: Sequence[list[Block]]) -> Iterator[list[Block]]:
        """Paragraphs may end at one height in two columns, which go on all the same."""
        start = 0
        while start < len(bands):
            group, best = list(bands[start]), start + 1
            for stop in range(start + 1, len(bands) - (start == 0)):
                if stop > best + _LOOK_AHEAD:
                    break
                group += bands[stop]
                if len(_strips(group)) < 2:
                    if len(_strips(bands[stop])) < 2 and not group[12:]:
                        continue  # so far, only one column has begun
                    break
                if self._columns(group):
                    best = stop + 1
            yield [block for band in bands[start:best] for block in band]
            start = best

    def _columns(self, blocks: Sequence[Block]) -> tuple[list[Block], list[Block]] | None:
        """The two sides of the first gutter, as opposed to a gap between a table's columns."""
        strips = _strips(blocks)
        for at in range(1, len(strips)):
            left = [block for strip in strips[:at] for block in strip]
            right = [block for strip in strips[at:] for block in strip]
            if self._is_gutter(left, right):
                return left, right
        return None

    def _is_gutter(self, left: Sequence[Block], right: Sequence[Block]) -> bool:
        boxes = [Box.around(block.box for block in side) for side in (left, right)]
        free = [[block for block in side if block not in self._ruled] for side in (left, right)]
        is_wide = min(box.width for box in boxes) > _NARROWEST_COLUMN * left[0].size
        if not all(free) or not is_wide or boxes[0].within(boxes[1]).height < 0:
            return False
        drawn = sorted(
            (b.lines[-1].serials[-1], side is left) for side in (left, right) for b in side
        )
        crossings = sum(one[1] != other[1] for one, other in pairwise(drawn))
        longest = max(sum(len(block.lines) for block in side) for side in (left, right))
        if crossings <= max(1, min(len(left), len(right)) / 2):  # a table is drawn row by row
            return longest > 3
        tops = {round(block.box.y0) for block in left}
        in_step = sum(round(block.box.y0) in tops for block in right)
        has_prose = all(any(block.is_prose for block in side) for side in free)
        return has_prose and in_step <= min(len(left), len(right)) / 2


def _by_position(blocks: Sequence[Block]) -> list[Block]:
    return sorted(blocks, key=lambda block: (round(block.lines[0].baseline), block.box.x0))


def _bands(blocks: Sequence[Block], box_of: Callable[[Block], Box]) -> list[list[Block]]:
    def extent(block: Block) -> tuple[float, float]:
        box, slack = box_of(block), 0.1 * block.size  # tight lines overlap
        return box.y0 + slack, box.y1 - slack

    return _apart(blocks, extent)


def _strips(blocks: Sequence[Block]) -> list[list[Block]]:
    return _apart(blocks, lambda block: (block.box.x0, block.box.x1))


def _apart(
    blocks: Sequence[Block], extent: Callable[[Block], tuple[float, float]]
) -> list[list[Block]]:
    groups: list[list[Block]] = []
    reached = float("-inf")
    for block in sorted(blocks, key=extent):
        start, end = extent(block)
        if start >= reached:
            groups.append([])
        groups[-1].append(block)
        reached = max(reached, end)
    return groups
