"""Plain text: one unit a line, except where a sentence clearly goes on in the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.edits import Edit, Lines, apply_edits, as_utf8, trimmed
from kdmt.documents.wrapping import share_out
from kdmt.languages import Language, get_language
from kdmt.languages.lines import CLOSED, ITEM, ends_open, surely_continued
from kdmt.text.scripts import IDEOGRAPH_RUN, columns, is_ideograph, join_lines
from kdmt.text.spans import Span

_WRAP_WIDTHS = range(50, 101)
_SHORTEST_FILLED = 25  # below this, not even a long next word explains a line end
_SLACK = 4  # people and tools do not all fill a line to its last column
_COLUMNS = re.compile(r"\t| {3}")


def read(file: Input) -> Content:
    return read_text(file.text(), file.source, file.data)


def read_text(
    text: str, source: str, original: bytes = b"", first_line: int = 1, widest: int = 0
) -> Content:
    """`text` may be a part of a file. `widest` is the longest line known in the rest of it."""
    numbered = _groups(text, Lines(text), widest, get_language(source))
    groups = list(numbered.values())
    units = [
        Unit(
            join_lines([span.of(text) for span in group]),
            f"line {first_line + number}",
            needs_links=len(group) > 1,
        )
        for number, group in numbered.items()
    ]

    def write(results: Sequence[Result]) -> bytes:
        edits: list[Edit] = []
        for group, unit, result in zip(groups, units, results, strict=True):
            if result.text == unit.text:
                continue
            parts = [result.text]
            if len(group) > 1:
                shares = share_out(
                    result.text, [s.end - s.start + 1 for s in group], links=result.links
                )
                parts = [share.of(result.text) for share in shares]
            edits += zip(group, parts, strict=True)
        return as_utf8(apply_edits(text, edits), original)

    return Content(units, write)


def may_go_on(line: str, widest: int, source: str) -> bool:
    """Whether anything that follows could have the next line joined to this one."""
    return _may_be_wrapped(line, widest) or ends_open(line, get_language(source))


def _may_be_wrapped(line: str, widest: int) -> bool:
    line = line.rstrip()
    return (
        widest <= _WRAP_WIDTHS[-1] and columns(line) >= _SHORTEST_FILLED and not CLOSED.search(line)
    )


def _groups(text: str, lines: Lines, widest: int, language: Language) -> dict[int, list[Span]]:
    """The stretches of text that make each unit, by the index of its first line."""
    rows = [span.of(text).rstrip() for span in lines.spans]
    joined = {
        *_wrapped_lines(rows, widest),
        *surely_continued([row.lstrip() for row in rows], language),
    }
    groups: dict[int, list[Span]] = {}
    for number, line in enumerate(lines.spans):
        span = trimmed(line, text)
        if number in joined:
            groups[next(reversed(groups))].append(span)
        elif span.start < span.end:
            groups[number] = [span]
    return groups


def _wrapped_lines(lines: list[str], widest: int) -> Iterator[int]:
    """The numbers of the lines that go on with a sentence of the line before.

    A file of one segment a line must never be joined, so the proof asked for is strong: the whole
    file keeps to one width, every line of the paragraph is filled to it, the paragraph begins and
    ends as prose does, and at least two line ends in the file fall in the middle of a sentence.
    """
    width = max(widest, *map(columns, lines))
    if width not in _WRAP_WIDTHS:
        return
    blocks = [
        list(numbers)
        for filled, numbers in groupby(range(len(lines)), lambda number: bool(lines[number]))
        if filled
    ]
    candidates = [
        [number for number in block[1:] if _may_be_wrapped(lines[number - 1], width)]
        for block in blocks
        if _is_filled_prose([lines[number] for number in block], width)
    ]
    proofs = [sum(_may_be_mid_sentence(lines[number]) for number in block) for block in candidates]
    if sum(proofs) >= 2:
        for block, proof in zip(candidates, proofs, strict=True):
            if proof:
                yield from block


def _may_be_mid_sentence(line: str) -> bool:
    first = line.lstrip()[0]
    return first.islower() or is_ideograph(first)


def _first_word(line: str) -> int:
    """The columns that it needs. A line may end after any ideograph."""
    return len(IDEOGRAPH_RUN.split(line.split()[0])[0]) or 2


def _is_filled_prose(block: list[str], width: int) -> bool:
    return (
        not block[0].lstrip()[0].islower()
        and CLOSED.search(block[-1]) is not None
        and not any(_COLUMNS.search(line.lstrip()) for line in block)
        and all(
            columns(line) + 1 + _first_word(after) > width - _SLACK
            and not ITEM.match(after.lstrip())
            for line, after in pairwise(block)
        )
    )
