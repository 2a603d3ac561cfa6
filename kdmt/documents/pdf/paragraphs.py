"""Blocks are joined across columns and pages, and handed over as text with markup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from kdmt.documents.document import Result
from kdmt.documents.inline import OBJECT, Kind, Markup, Piece, Script
from kdmt.documents.pdf.blocks import (
    Block,
    has_same_look,
    is_broken_off,
    is_code,
    is_full,
    is_same_size,
)
from kdmt.documents.pdf.hyphens import Hyphens
from kdmt.documents.pdf.omissions import page_list
from kdmt.documents.pdf.styles import Run, Style
from kdmt.languages import Language
from kdmt.languages.lines import CLOSED, ITEM
from kdmt.text.scripts import UNKNOWN

_LOOK_AHEAD = 40  # blocks of notes, captions and tables that may stand inside a paragraph


@dataclass(frozen=True, slots=True, eq=False)
class Paragraph:
    blocks: Sequence[Block]
    style: Style  # of most of its text
    markup: Markup

    def runs(self, result: Result) -> list[Run]:
        """Its translation, with each style on the words that it has followed."""
        runs: list[Run] = []
        styles, links = [self.style], [None]
        for piece in self.markup.restore(result):
            if piece.kind in (Kind.OPEN, Kind.CLOSE):
                stack: list = links if piece.key == "link" else styles
                if piece.kind is Kind.OPEN:
                    stack.append(piece.data)
                elif stack[1:]:
                    stack.pop()
            elif piece.text:
                run = piece.data if piece.kind is Kind.ATOM else Run(piece.text, styles[-1])
                if links[-1] is not None:
                    run = replace(run, style=replace(run.style, link=links[-1]))
                runs.append(run)
        return runs


def join_blocks(blocks: Sequence[Block], language: Language) -> Iterator[list[Block]]:
    """`blocks` are those of the whole document, in the order of reading."""
    taken: set[Block] = set()
    for index, block in enumerate(blocks):
        if block in taken:
            continue
        chain = [block]
        while (found := _sequel(blocks, index, language)) and blocks[found] not in taken:
            chain.append(blocks[index := found])
        taken.update(chain)
        yield chain


def _sequel(blocks: Sequence[Block], index: int, language: Language) -> int | None:
    block = blocks[index]
    line = block.lines[-1]
    if block.is_running or line.leader:
        return None
    is_closed = bool(CLOSED.search(line.text))  # yet "e.g." and a semicolon end no sentence
    is_cut = is_broken_off(line, language)
    has_skipped = False
    for at in range(index + 1, min(index + _LOOK_AHEAD, len(blocks))):
        other = blocks[at]
        after = other.lines[0]
        if other.page > block.page + 1:
            return None
        if other.is_running or other.angle != block.angle:
            continue
        if block.cell:  # a row that a page's end has cut
            if other.page == block.page or abs(other.box.x0 - block.box.x0) > 1:
                continue
        elif other.cell or not is_same_size(line, after):
            if after.size > 1.1 * line.size and not other.cell:
                return None
            has_skipped = True
            continue
        is_small = after.text[:1].islower()
        is_open = not after.marker and not ITEM.match(after.text) and is_same_size(line, after)
        is_open &= not is_closed or (is_small and block.is_edge_sure and not block.cell)
        is_open &= not is_code(after) or is_code(line)
        is_elsewhere = other.page > block.page or after.baseline < line.baseline
        is_filled = is_full(line, after, block.edge)
        if is_open and is_elsewhere and (is_cut or is_filled):
            is_flush = after.box.x0 < other.box.x0 + 1 and has_same_look(line, after)
            is_prose = block.is_edge_sure and len(line.text) > 20 and not block.cell
            if is_small or (is_flush and (is_cut or (is_prose and not has_skipped))):
                return at
        elif is_open and after.follows(line) and is_filled and (is_small or is_cut):
            return at  # around a picture
        if block.cell or not _is_caption(other):
            return None
        has_skipped = True
    return None


def _is_caption(block: Block) -> bool:
    return bool(re.match(r"\w+\.? \d+(\.\d+)*[:.]", block.text))


def as_paragraph(blocks: Sequence[Block], hyphens: Hyphens, marks_code: bool) -> Paragraph:
    """With `marks_code`, words in a typewriter font are code and stay as they are."""
    runs = _merged(_joined(blocks, hyphens))
    counts: Counter[Style] = Counter()
    for run in runs:
        is_apart = run.originals or run.style.rise or (marks_code and _is_code(run))
        counts[replace(run.style, link=None)] += 0 if is_apart else len(run.text)
    style = replace(counts.most_common(1)[0][0], rise=0.0)
    pieces: list[Piece] = []
    for link, group in groupby(runs, lambda run: run.style.link):
        own = [piece for run in group for piece in _pieces(run, style, marks_code)]
        if link is not None:
            own = [Piece(Kind.OPEN, "", link, "link", label="link"), *own]
            own.append(Piece(Kind.CLOSE, key="link"))
        pieces += own
    return Paragraph(blocks, style, Markup(pieces, page_list(block.page for block in blocks)))


def _joined(blocks: Sequence[Block], hyphens: Hyphens) -> list[Run]:
    runs: list[Run] = []
    last = None
    for line in (line for block in blocks for line in block.lines):
        if last:
            is_dropped, gap = hyphens.joint(last.text, line.text, last.is_spaced)
            if _is_code(runs[-1]) and _is_code(line.runs[0]) and last.text[-1:] in "./_-":
                is_dropped, gap = False, ""  # a path or a name
            if is_dropped and not runs[-1].originals:
                runs[-1] = replace(runs[-1], text=runs[-1].text[:-1])
            runs.append(Run(gap, runs[-1].style))
        runs += line.runs
        last = line
    return runs


def _merged(runs: Sequence[Run]) -> list[Run]:
    """A space between two styles has the one that shows less."""
    merged: list[Run] = []
    runs = [run for run in runs if run.text]
    for run, after in zip(runs, [*runs[1:], None], strict=True):
        # A soft hyphen that was drawn inside a line is a hyphen.
        run = replace(run, text=run.text.replace("\xad", "-")) if "\xad" in run.text else run
        if run.text == " " and after and (after.style != run.style or after.originals):
            run = Run(" ", min(run.style, after.style, key=_emphasis))
            if run.style.link != after.style.link or run.style.link != merged[-1].style.link:
                run = Run(" ", replace(run.style, link=None))
        last = merged[-1] if merged else None
        if last and last.style == run.style and not (last.originals or run.originals):
            merged[-1] = Run(last.text + run.text, run.style)
        else:
            merged.append(run)
    return merged


def _emphasis(style: Style) -> tuple[object, ...]:
    face = style.face
    marks = style.underline or style.strike or style.shade is not None or style.link is not None
    return bool(style.rise), face.family == "mono", marks, face.bold + face.italic


def _is_code(run: Run) -> bool:
    return run.style.face.family == "mono" and bool(run.text.strip())


def _pieces(run: Run, base: Style, marks_code: bool) -> Iterator[Piece]:
    style = replace(run.style, link=None)
    run = replace(run, style=style)
    if run.originals:
        text = OBJECT if UNKNOWN in run.text else run.text
        yield Piece(Kind.ATOM, text, run, label="symbol")
    elif marks_code and _is_code(run):
        yield Piece(Kind.ATOM, run.text, run, label="code")
    elif style == base or run.text == " " or not (label := _label(style, base)):
        yield Piece(Kind.TEXT, run.text)
    else:
        script = None if not style.rise else Script.SUPER if style.rise > 0 else Script.SUB
        yield Piece(Kind.OPEN, "", style, "style", script, label=label, styling=not script)
        yield Piece(Kind.TEXT, run.text)
        yield Piece(Kind.CLOSE, key="style")


def _label(style: Style, base: Style) -> str:
    """How a style differs from its paragraph's, as far as a reader can see."""
    face, own = style.face, base.face
    differences = {
        "superscript" if style.rise > 0 else "subscript": bool(style.rise),
        "bold" if face.bold else "not bold": face.bold != own.bold,
        "italic" if face.italic else "not italic": face.italic != own.italic,
        "underline": style.underline != base.underline,
        "strike": style.strike != base.strike,
        "highlight": style.shade != base.shade,
        "colour": style.paint.rgb != base.paint.rgb,
        "size": abs(style.size - base.size) > 0.07 * base.size and not style.rise,
        "font": face.family != own.family,
    }
    return ", ".join(name for name, differs in differences.items() if differs)
