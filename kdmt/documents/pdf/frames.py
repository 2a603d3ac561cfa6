"""The room that each block's translation may take, and how it is aligned there."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from kdmt.documents.pdf.blocks import Block
from kdmt.documents.pdf.geometry import Box, Obstacles

Alignment = Literal["left", "centre", "right", "justified"]
_EXACT = 0.8  # points, within which two lines end or are centred alike
_PITCH = 1.17  # ems, for a line that becomes several
_CLEARANCE = 0.25  # ems above and below
_NARROWEST_JUSTIFIED = 12  # ems; shorter lines end alike by chance
_GUTTER = 0.7  # ems beside other text


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    block: Block
    alignment: Alignment
    first: float  # where the first line may begin
    left: float  # and the others
    right: float
    pitch: float

    @property
    def box(self) -> Box:
        x0 = min(self.first, self.left, self.block.box.x0)
        return self.block.box._replace(x0=x0, x1=max(self.right, self.block.box.x1))


@dataclass(frozen=True, slots=True, eq=False)
class Flow:
    """Frames above one another with nothing between. They share their room, and shrink alike."""

    frames: Sequence[Frame]
    top: float
    bottom: float


def find_flows(
    blocks: Sequence[Block], fixed: Sequence[Box], edges: Sequence[Box], margins: Box
) -> list[Flow]:
    """`blocks` are to be set again, in the order of reading; `fixed` is the other text."""
    text = Obstacles([*(block.box for block in blocks), *fixed])
    rules = Obstacles(edges)
    alignments = [_alignment(block, text, rules, margins) for block in blocks]
    frames: dict[int, Frame] = {}
    # Those that grow leftwards take their half of a gap first.
    for index in sorted(range(len(blocks)), key=lambda at: alignments[at] == "left"):
        frames[index] = _frame(blocks[index], alignments[index], text, rules, margins)
        text.boxes[index] = frames[index].box
    everything = Obstacles([*map(Box._make, text.boxes.tolist()), *edges])
    chains = _chains([frames[index] for index in range(len(blocks))], everything, rules)
    return [_flow(chain, everything, rules, margins) for chain in chains]


def _alignment(block: Block, text: Obstacles, rules: Obstacles, margins: Box) -> Alignment:
    boxes, box = [line.box for line in block.lines], block.box
    if block.lines[-1].leader:
        return "left"
    if boxes[1:]:
        is_ragged = not _alike([one.x0 for one in boxes])
        if is_ragged and _alike([one.middle for one in boxes]):
            return "centre"
        ends = [one.x1 for one in boxes]
        if _alike(ends) and not _alike([one.x0 for one in boxes[len(boxes) > 2 :]], 3 * block.size):
            return "right"
        is_wide = box.width > _NARROWEST_JUSTIFIED * block.size
        others = (abs(text.x1 - ends[0]) < _EXACT).sum() > 2
        is_flush = _alike(ends[:-1], 0.35 * block.size if boxes[3:] else _EXACT)
        is_flush |= sum(abs(end - block.edge) < 0.3 for end in ends) >= max(2, len(ends) / 2)
        return "justified" if is_flush and is_wide and (boxes[2:] or others) else "left"
    if block.lines[0].marker:
        return "left"
    walls = rules.walls(box)
    before, after = box.x0 - walls.x0, walls.x1 - box.x1
    is_alone = not (text.beside(box) & text.in_line(walls) & ~text.inside(box)).any()
    is_listed = (text.inside(walls) & (abs(text.x0 - box.x0) < _EXACT)).sum() > 1
    if walls.width < margins.width and is_alone and not is_listed:
        if abs(before - after) < 2 * _EXACT and before > 0.7 * block.size:
            return "centre"
        if after < block.size and before > after + block.size:
            return "right"
        if before < block.size:
            return "left"
    near = text.in_line(box) & (abs(text.x1 - text.x0 - box.width) > 3 * _EXACT)
    near &= (text.y1 > box.y0 - 12 * block.size) & (text.y0 < box.y1 + 12 * block.size)
    votes: dict[Alignment, float] = {
        "left": (near & (abs(text.x0 - box.x0) < _EXACT)).sum(),
        "centre": (near & (abs((text.x0 + text.x1) / 2 - box.middle) < _EXACT)).sum(),
        "right": (near & (abs(text.x1 - box.x1) < _EXACT)).sum(),
    }
    if box.x0 < margins.x0 + _EXACT or abs(text.x0.min() - box.x0) < _EXACT < len(text.x0) - 1:
        votes["left"] += 2
    votes["centre"] += 1.5 * (abs(margins.middle - box.middle) < 3 * _EXACT)
    if box.x0 < margins.middle and box.width > 0.25 * margins.width:
        votes["right"] = 0  # a line of justified text that happens to be full
    elif min(text.x1.max(), block.edge) - box.x1 < 0.5 * block.size and box.x0 > margins.middle:
        votes["right"] += 0.5
    return max(votes, key=votes.__getitem__)


def _alike(values: Sequence[float], within: float = _EXACT) -> bool:
    return max(values) - min(values) < within


def _frame(
    block: Block, alignment: Alignment, text: Obstacles, rules: Obstacles, margins: Box
) -> Frame:
    lines, box, size = block.lines, block.box, block.size
    walls, others = rules.walls(box), text.walls(box)
    padding = min(box.x0 - walls.x0, walls.x1 - box.x1, 0.5 * size)
    x0 = min(box.x0, max(walls.x0 + padding, others.x0 + _GUTTER * size, margins.x0))
    x1 = max(box.x1, min(walls.x1 - padding, others.x1 - _GUTTER * size, margins.x1))
    if block.is_edge_sure and (alignment != "centre" or box.x1 < block.edge - size):
        x1 = max(box.x1, min(x1, block.edge))
    first = lines[0].box.x0
    left = min((line.box.x0 for line in lines[1:]), default=first)
    if alignment in ("centre", "right"):
        # The text beside it may need the gap as well.
        x0 = max(x0, min(box.x0, (others.x0 + box.x0 + _GUTTER * size) / 2))
        x1 = min(x1, max(box.x1, (others.x1 + box.x1 - _GUTTER * size) / 2))
        spare = min(box.x0 - x0, x1 - box.x1)
        x0, x1 = (box.x0 - spare, box.x1 + spare) if alignment == "centre" else (x0, box.x1)
        first = left = max(x0, first) if lines[0].marker else x0
    elif alignment == "justified":
        x1 = statistics.median(line.box.x1 for line in lines[:-1])
    elif leader := lines[-1].leader:
        x1 = leader
    if x1 > margins.x1 > max(first, left) + _NARROWEST_JUSTIFIED * size:  # as the source ran over
        x1 = margins.x1
    pitches = [after.baseline - line.baseline for line, after in pairwise(lines)]
    return Frame(block, alignment, first, left, x1, statistics.median(pitches or [_PITCH * size]))


def _chains(
    frames: Sequence[Frame], everything: Obstacles, rules: Obstacles
) -> Iterator[list[Frame]]:
    chain: list[Frame] = []
    for frame in frames:
        if chain and not _can_follow(chain, frame, everything, rules):
            yield chain
            chain = []
        chain.append(frame)
    if chain:
        yield chain


def _can_follow(
    chain: Sequence[Frame], frame: Frame, everything: Obstacles, rules: Obstacles
) -> bool:
    last, block = chain[-1].block, frame.block
    gap = (block.box.y0 - last.box.y1) / block.size
    if not -0.3 < gap < 4 or last.box.within(frame.box).width < 0:
        return False
    if last.cell != block.cell or last.is_running or block.is_running or block.lines[-1].leader:
        return False
    # A tick box or an icon keeps the line that it stands before.
    first = block.lines[0].whole
    before = first._replace(x0=first.x0 - 4 * block.size, x1=first.x0)
    is_small = (rules.y1 - rules.y0 < 5 * block.size) & (rules.x1 < first.x0 + 1)
    if (rules.inside(before) & is_small).any():
        return False
    whole = Box.around(one.box for one in (*chain, frame))
    return int(everything.inside(whole).sum()) == len(chain) + 1


def _flow(chain: Sequence[Frame], everything: Obstacles, rules: Obstacles, margins: Box) -> Flow:
    box, size = Box.around(frame.box for frame in chain), chain[-1].block.size
    walls, ruled = everything.walls(box), rules.walls(box)
    is_under_text = walls.y1 < ruled.y1
    # Before other text, half the gap stays, so that paragraphs can still be told apart.
    kept = min((walls.y1 - box.y1) / 2, 0.6 * size) if is_under_text else 0
    bottom = min(walls.y1 - max(kept, _CLEARANCE * size), margins.y1)
    is_cell = ruled.y0 == walls.y0 and not is_under_text and ruled.height < box.height + 6 * size
    is_cell &= len(chain) == 1 or ruled.width < margins.width
    top = min(box.y0, walls.y0 + _CLEARANCE * size) if is_cell else box.y0
    return Flow(chain, top, max(bottom, box.y1))
