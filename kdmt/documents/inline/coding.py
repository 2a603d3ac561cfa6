"""Between the marks of a paragraph and the codes that a reviewer sees."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from kdmt.documents.codes import LINE_BREAK, Code, CodeKind, Tagged, lone_ends
from kdmt.documents.inline.alignment import Alignment
from kdmt.documents.inline.pieces import OBJECT, Kind, Mark, Piece, Script, text_of
from kdmt.documents.inline.placement import place_marks
from kdmt.documents.wrapping import share_out
from kdmt.text.spans import Link, Span

Coded = tuple[Code, Sequence[Piece]]  # a code, and the pieces that write it
_BREAKS = {"\n": LINE_BREAK, "\t": "tab", OBJECT: "object"}
_KINDS = {"open": Kind.OPEN, "close": Kind.CLOSE, "single": Kind.POINT}


def codes_of(root: Mark, atoms: Sequence[tuple[Span, Piece]]) -> list[Coded]:
    """In their order, and numbered from 1."""
    found = list(_coded(root, count()))
    for span, piece in atoms:
        label = piece.label or _BREAKS.get(piece.text, "fixed text")
        code = Code(-span.end, "single", span.start, label, piece.text)
        insort(found, (code, [piece]), key=lambda coded: coded[0].at)
    ids = {old: new for new, old in enumerate(dict.fromkeys(c.id for c, _ in found), 1)}
    return [(replace(code, id=ids[code.id]), pieces) for code, pieces in found]


def _coded(parent: Mark, ids: Iterator[int]) -> Iterator[Coded]:
    for mark in parent.children:
        first, number = mark.opening[0], next(ids)
        if not mark.closing:
            label = f"{first.label or 'mark'} {text_of(mark.opening)}".strip()
            yield Code(number, "single", mark.span.start, label), mark.opening
            continue
        opening, closing = mark.opening, mark.closing
        only = mark.children[0] if len(mark.children) == 1 else None
        if only and only.closing and only.opening[0].implied:
            opening, closing, mark = [*opening, *only.opening], [*only.closing, *closing], only
        scripted = any(piece.script for piece in opening)
        code = Code(number, "open", mark.span.start, first.label or "tag", "", first.styling)
        code = replace(code, scripted=scripted)
        yield code, opening
        yield from _coded(mark, ids)
        yield replace(code, kind="close", at=mark.span.end), closing


def pieces_of(tagged: Tagged, coded: Sequence[Coded]) -> list[Piece]:
    known: dict[tuple[int, CodeKind], Sequence[Piece]] = {c.key: pieces for c, pieces in coded}
    return [
        piece
        for run in tagged.runs()
        for piece in ([Piece(Kind.TEXT, run)] if isinstance(run, str) else known[run.key])
    ] or [Piece(Kind.TEXT)]


def is_inner_break(code: Code) -> bool:
    """A line break in a sentence stands beside the space that took its place."""
    return code.label == LINE_BREAK and not code.text


def place_codes(
    source: Tagged, protected: Sequence[Span], text: str, links: Sequence[Link]
) -> Tagged:
    """The translation of a sentence, with each code where its words have gone."""
    if not source.codes or text == source.text:
        return Tagged(text, source.codes)
    lone = lone_ends(source.codes)
    root = _marks([c for c in source.codes if not (c.text or is_inner_break(c))], lone, source.text)
    atoms = [code for code in source.codes if code.text]
    spans = [Span(code.at, code.end) for code in atoms]
    alignment = Alignment(source.text, text, links, root, spans, protected)
    pieces = place_marks(root, alignment, [Piece(Kind.ATOM, c.text, c) for c in atoms])
    # Pairs that go on in other sentences would cross if their ends changed places.
    in_order = iter(lone)
    placed = Tagged.of(next(in_order) if p.data in lone else p.data or p.text for p in pieces)
    return _with_breaks(placed, source, links)


def _marks(codes: Sequence[Code], lone: Sequence[Code], text: str) -> Mark:
    stack: list[tuple[int, list[Piece], list[Mark]]] = [(0, [], [])]
    for code in codes:
        piece = Piece(_KINDS[code.kind], data=code, script=Script.SUPER if code.scripted else None)
        if code.kind == "single" or code in lone:
            stack[-1][2].append(Mark(Span(code.at, code.at), [piece]))
        elif code.kind == "open":
            stack.append((code.at, [piece], []))
        else:
            start, opening, children = stack.pop()
            stack[-1][2].append(Mark(Span(start, code.at), opening, [piece], children))
    return Mark(Span(0, len(text)), (), (), stack[0][2])


def _with_breaks(target: Tagged, source: Tagged, links: Sequence[Link]) -> Tagged:
    if not (breaks := list(filter(is_inner_break, source.codes))):
        return target
    edges = [0, *(code.at for code in breaks), len(source.text)]
    whole = [Span(code.at, code.end) for code in target.codes]
    lines = share_out(target.text, [b - a for a, b in pairwise(edges)], whole, links)
    codes = list(target.codes)
    for code, line in zip(breaks, lines[1:], strict=True):
        if line.start < line.end:
            codes.insert(bisect_left(codes, line.start, key=lambda c: c.at), code.moved(line.start))
    return Tagged(target.text, tuple(codes))
