"""A paragraph's markup, taken out for translation and put back afterwards."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kdmt.documents.codes import Tagged
from kdmt.documents.document import Result, Unit
from kdmt.documents.inline.alignment import Alignment
from kdmt.documents.inline.coding import codes_of, pieces_of
from kdmt.documents.inline.pieces import Kind, Mark, Piece, Script, pair_up, text_of
from kdmt.documents.inline.placement import place_marks
from kdmt.languages.generic.mixed import ORDINAL_ENDING
from kdmt.text.spans import Link, Span

_SOFT_SPACE = re.compile(r"[ \t\r\n\f]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4}")
# A raised mark after a word or punctuation, unlike the power in "10⁶", "cm²" or "min⁻¹".
_BEFORE_CITATION = re.compile(r"([^\W\d_]{3}|[.,;:!?)\]”\"%\s]|^)$")
_LOOK_BACK = 3


class Markup:
    """The pieces of one paragraph. With `soft_wraps`, a run of white space counts as one space."""

    def __init__(self, pieces: Sequence[Piece], place: str, soft_wraps: bool = False) -> None:
        self.pieces = pieces
        self._atoms: list[tuple[Span, Piece]] = []
        self._scripted: list[Span] = []
        self._root = self._parse(_collapsed(pieces) if soft_wraps else pieces)
        text = self._text.strip()
        start = len(self._text) - len(self._text.lstrip())
        self._body = Span(start, start + len(text))
        self._protected = self._protected_spans()
        protected = tuple(span.shifted(-start) for span in self._protected)
        marked = tuple(span.shifted(-start) for span in self._marked(self._root))
        numbers = {span: piece.count for span, piece in self._atoms}
        counts = enumerate(map(numbers.get, self._protected))
        counted = tuple((index, count) for index, count in counts if count is not None)
        needs_links = bool(protected) or self._has_inner(self._root)
        self._coded = codes_of(self._root, self._atoms)
        codes = tuple(code.moved(code.at - start) for code, _ in self._coded)
        self.unit = Unit(text, place, protected, needs_links, marked, counts=counted, codes=codes)

    @cached_property
    def translatable(self) -> bool:
        """Whether there is a letter or a digit that is not protected."""
        edges = [0, *(at for span in self._protected for at in (span.start, span.end)), None]
        free = (self._text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return any(char.isalnum() for part in free for char in part)

    def restore(self, result: Result) -> Sequence[Piece]:
        """The translation with each piece of markup in it exactly once."""
        if not result.changes(self.unit):
            return self.pieces
        head, tail = self._text[: self._body.start], self._text[self._body.end :]
        text = head + result.text + tail
        if result.codes is not None:
            codes = tuple(code.moved(code.at + len(head)) for code in result.codes)
            return self._opened_before_closed(pieces_of(Tagged(text, codes), self._coded))
        if not self._root.children and not self._atoms:
            return [Piece(Kind.TEXT, text)]
        links: Sequence[Link] = result.links
        if head:
            by = len(head)
            links = [Link(x.source.shifted(by), x.target.shifted(by), x.weight) for x in links]
        atoms = [span for span, _ in self._atoms]
        alignment = Alignment(self._text, text, links, self._root, atoms, self._protected)
        pieces = place_marks(self._root, alignment, [piece for _, piece in self._atoms])
        return self._opened_before_closed(pieces)

    def _parse(self, pieces: Sequence[Piece]) -> Mark:
        pairs = pair_up(pieces)
        parts: list[str] = []
        length = 0
        recent = ""
        # For each open pair: its OPEN's position, where its text starts, the marks inside it.
        stack: list[tuple[int, int, list[Mark]]] = [(-1, 0, [])]
        index = 0
        while index < len(pieces):
            piece = pieces[index]
            opened, start, marks = stack[-1]
            here = Span(length, length)
            if piece.text:
                if piece.kind is not Kind.TEXT:
                    self._atoms.append((Span(length, length + len(piece.text)), piece))
                parts.append(piece.text)
                length += len(piece.text)
                recent = (recent + piece.text[-_LOOK_BACK:])[-_LOOK_BACK:]
            elif index in pairs:
                whole = pieces[index : pairs[index] + 1] if piece.script else ()
                if piece.script is Script.SUPER and _is_citation(recent, text_of(whole)):
                    marks.append(Mark(here, whole))
                    index = pairs[index]
                else:
                    stack.append((index, length, []))
            elif pairs.get(opened) == index:
                stack.pop()
                if pieces[opened].script:
                    self._scripted.append(Span(start, length))
                stack[-1][2].append(Mark(Span(start, length), [pieces[opened]], [piece], marks))
            elif piece.kind is not Kind.TEXT:
                marks.append(Mark(here, [piece]))
            index += 1
        self._text = "".join(parts)
        return Mark(Span(0, length), (), (), stack[0][2])

    def _protected_spans(self) -> list[Span]:
        """Atoms, and words such as CO₂ and 10⁶, whose meaning hangs on where their tags are."""
        text = self._text
        spans = [span for span, piece in self._atoms if piece.kind is Kind.ATOM]
        word = Span(0, 0)
        for formula in sorted(self._scripted):
            inside = formula.of(text)
            before = text[formula.start - 1 : formula.start]
            if word.contains(formula) or not _is_formula(before, inside):
                continue
            start = formula.end - len(inside.lstrip())
            end = formula.start + len(inside.rstrip())
            while start > 0 and text[start - 1].isalnum():
                start -= 1
            while end < len(text) and text[end].isalnum():
                end += 1
            spans.append(word := Span(start, end))
        merged: list[Span] = []
        for span in sorted(spans):
            if merged and span.overlaps(merged[-1]):
                merged[-1] = Span(merged[-1].start, max(span.end, merged[-1].end))
            else:
                merged.append(span)
        return merged

    def _marked(self, mark: Mark) -> Iterator[Span]:
        """Without the spaces that editors take into a selection."""
        for child in mark.children:
            if words := (inside := child.span.of(self._text)).strip():
                start = child.span.start + inside.index(words[0])
                yield Span(start, start + len(words))
                yield from self._marked(child)

    def _has_inner(self, mark: Mark) -> bool:
        """Whether any tag stands between words, and not just around them all."""
        return any(
            self._body.start < child.span.start < self._body.end
            or self._body.start < child.span.end < self._body.end
            or self._has_inner(child)
            for child in mark.children
        )

    def _opened_before_closed(self, pieces: list[Piece]) -> list[Piece]:
        """Tags that cross others move as two points, which may have changed places."""
        position = {id(piece): index for index, piece in enumerate(pieces)}
        latest: dict[Hashable, list[Piece]] = {}
        for piece in self.pieces:
            if piece.kind is Kind.OPEN:
                latest.setdefault(piece.key, []).append(piece)
            elif piece.kind is Kind.CLOSE and latest.get(piece.key):
                opening, closing = (position.get(id(p)) for p in (latest[piece.key].pop(), piece))
                if opening and closing is not None and closing < opening:
                    pieces[opening], pieces[closing] = pieces[closing], pieces[opening]
        return pieces


def _is_citation(before: str, raised: str) -> bool:
    if _LONG_WORD.search(raised) or "\n" in raised or raised.startswith(("-", "−", "–", "+")):
        return False
    return bool(_BEFORE_CITATION.search(before)) or raised.strip() in ("®", "™", "*", "†")


def _is_formula(before: str, scripted: str) -> bool:
    inside = scripted.strip()
    is_word = _LONG_WORD.search(inside) and not before.isalnum()
    return len(inside.split()) == 1 and not is_word and not ORDINAL_ENDING.fullmatch(inside)


def _collapsed(pieces: Sequence[Piece]) -> list[Piece]:
    """One space for each run of white space between words, even where tags interrupt the run."""
    filled = [index for index, piece in enumerate(pieces) if piece.text.strip()]
    collapsed = list(pieces)
    after_space = False
    for index in range(filled[0], filled[-1] + 1) if filled else ():
        piece = pieces[index]
        text = piece.text
        if piece.kind is Kind.TEXT:
            start = len(text) - len(text.lstrip()) if index == filled[0] else 0
            end = len(text.rstrip()) if index == filled[-1] else len(text)
            inner = _SOFT_SPACE.sub(" ", text[start:end])
            text = text[:start] + (inner.lstrip(" ") if after_space else inner) + text[end:]
            collapsed[index] = replace(piece, text=text)
        if text:
            after_space = text.endswith(" ")
    return collapsed
