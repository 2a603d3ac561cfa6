"""A line break inside a sentence is taken out for translation, and put back near its place."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from kdmt.documents.codes import LINE_BREAK, Code, Tagged
from kdmt.documents.document import Content, Result, Unit
from kdmt.documents.edits import Edit, apply_edits, trimmed
from kdmt.documents.inline.coding import is_inner_break
from kdmt.documents.wrapping import share_out
from kdmt.languages import Language
from kdmt.languages.lines import continued_lines
from kdmt.text.scripts import is_wide
from kdmt.text.spans import Link, Span

_LAYOUT = re.compile(r"[\n\t]")


def unbroken(content: Content, language: Language) -> Content:
    """The same file, with each of its sentences on one line until it is written."""
    units = [_Unbroken(unit, language) for unit in content.units]

    def write(results: Sequence[Result]) -> bytes:
        return content.write([u.restore(r) for u, r in zip(units, results, strict=True)])

    return replace(content, units=[one.unit for one in units], write=write)


class _Offsets:
    """Follows spans across sorted edits, in the time of a look-up each."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._starts = [span.start for span, _ in edits]
        self._ends = [span.end for span, _ in edits]
        growths = (len(new) - (span.end - span.start) for span, new in edits)
        self._shifts = list(accumulate(growths, initial=0))

    def moved(self, span: Span) -> Span:
        start = span.start + self._shifts[bisect_right(self._ends, span.start)]
        return Span(start, max(start, span.end + self._shifts[bisect_left(self._starts, span.end)]))


class _Unbroken:
    def __init__(self, unit: Unit, language: Language) -> None:
        self._original = self.unit = unit
        self._breaks: list[Edit] = []  # what turns the new text into the old
        if "\n" in unit.text and (joints := list(_joints(unit, language))):
            offsets = _Offsets(joints)
            for gap, joint in joints:
                at = offsets.moved(Span(gap.start, gap.start)).start
                self._breaks.append((Span(at, at + len(joint)), gap.of(unit.text)))
            self.unit = replace(
                unit,
                text=apply_edits(unit.text, joints),
                protected=tuple(map(offsets.moved, unit.protected)),
                marked=tuple(map(offsets.moved, unit.marked)),
                needs_links=True,
                codes=_joined_codes(unit, joints),
            )

    def restore(self, result: Result) -> Result:
        """The result for the unit as it was. A break with no two words to part is left out."""
        if not self._breaks:
            return result
        if not result.changes(self.unit):
            return replace(result, text=self._original.text, codes=None)
        if result.codes is not None:
            broken = self._broken(Tagged(result.text, result.codes))
            return replace(result, text=broken.text, codes=broken.codes, links=())
        edits = list(self._placed(result))
        source, target = _Offsets(self._breaks), _Offsets(edits)
        links = (
            Link(source.moved(x.source), target.moved(x.target), x.weight) for x in result.links
        )
        return replace(result, text=apply_edits(result.text, edits), links=tuple(links))

    def _broken(self, target: Tagged) -> Tagged:
        """With a line end in place of the space beside each break that a person has placed."""
        text, own = target.text, {code.id for code in self._original.codes}
        codes: list[Code] = []
        for index, code in enumerate(target.codes):
            at = code.at + len(text) - len(target.text)
            at = max(at, codes[-1].end) if codes else at
            if not is_inner_break(code):
                codes.append(code.moved(at))
                continue
            is_free = not codes or codes[-1].end < at
            start = at - (is_free and text[at - 1 : at] == " ")
            is_free = all(other.at > code.at for other in target.codes[index + 1 : index + 2])
            text = f"{text[:start]}\n{text[at + (is_free and text[at : at + 1] == ' ') :]}"
            codes.append(replace(code, at=start, text="\n"))
        return Tagged(text, tuple(code for code in codes if code.id in own))

    def _placed(self, result: Result) -> Iterator[Edit]:
        """Each break stays between the line ends and tabs that it was between."""
        sources, targets = _cells(self.unit.text), _cells(result.text)
        if len(sources) != len(targets):
            sources, targets = [Span(0, len(self.unit.text))], [Span(0, len(result.text))]
        links = sorted(result.links, key=lambda link: link.target)
        kept = {text for span in self.unit.protected if " " in (text := span.of(self.unit.text))}
        for source, target in zip(sources, targets, strict=True):
            first, end = (
                bisect_left(self._breaks, at, key=lambda edit: edit[0].start)
                for at in (source.start, source.end)
            )
            if not (breaks := self._breaks[first:end]):
                continue
            first, end = (
                bisect_left(links, at, key=lambda link: link.target.start)
                for at in (target.start, target.end)
            )
            own = [
                Link(x.source.shifted(-source.start), x.target.shifted(-target.start), x.weight)
                for x in links[first:end]
            ]
            text = target.of(result.text)
            edges = [source.start, *(span.end for span, _ in breaks), source.end]
            whole = [Span(*m.span()) for one in kept for m in re.finditer(re.escape(one), text)]
            lines = share_out(text, [b - a for a, b in pairwise(edges)], whole, own)
            for (line, after), (_, gap) in zip(pairwise(lines), breaks, strict=True):
                if after.start < after.end:
                    yield Span(line.end, after.start).shifted(target.start), gap


def _joined_codes(unit: Unit, joints: Sequence[Edit]) -> tuple[Code, ...]:
    """Each break becomes a code after its joint, also one that was only a character."""
    offsets, codes = _Offsets(joints), list(unit.codes)
    breaks = {unit.text.index("\n", gap.start) for gap, _ in joints}
    bare = breaks - {code.at for code in codes if code.text}
    for number, at in enumerate(sorted(bare), len(codes) + 1):
        insort(codes, Code(number, "single", at, text="\n"), key=lambda code: code.at)
    gaps = {at: gap for gap, _ in joints for at in range(gap.start, gap.end)}
    joined = []
    for code in codes:
        at, gap = code.at, gaps.get(code.at)
        if gap and (code.text or at > gap.start):
            at = gap.end
        if gap and code.text:
            code = replace(code, label=LINE_BREAK, text="", optional=True)
        joined.append(code.moved(offsets.moved(Span(at, at)).start))
    return tuple(joined)


def _cells(text: str) -> list[Span]:
    edges = [-1, *(found.start() for found in _LAYOUT.finditer(text)), len(text)]
    return [trimmed(Span(start + 1, end), text) for start, end in pairwise(edges)]


def _joints(unit: Unit, language: Language) -> Iterator[Edit]:
    """The gap at each break that is inside a sentence, with what it stands for."""
    text, lines = unit.text, _cells(unit.text)
    marked = set(unit.marked)
    headings = {
        index
        for index, (line, after) in enumerate(pairwise(lines))
        if line in marked and after not in marked
    }
    kept = {at for span in unit.protected for at in range(span.start, span.end)}
    for index in continued_lines([line.of(text) for line in lines], language, headings):
        gap = Span(lines[index - 1].end, lines[index].start)
        if "\t" not in gap.of(text) and gap.start not in kept:
            before, after = lines[index - 1].of(text), lines[index].of(text)
            # "anti-" and "coagulant" are one word, unlike "pre-" and "and".
            is_cut = re.search(r"\w-$", before) and not language.is_function_word(after.split()[0])
            yield gap, "" if is_cut or is_wide(before[-1]) or is_wide(after[0]) else " "
