"""Cutting a text into sentences, each in its own language and without invisible characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from kdmt.documents.edits import trimmed
from kdmt.knowledge import Glossary
from kdmt.languages import Language
from kdmt.languages.detection import is_in_target_language
from kdmt.languages.sentences import split_sentences
from kdmt.memory import Memory
from kdmt.results import Correction, Text
from kdmt.text.edits import Edit
from kdmt.text.protected import Protected, find_protected
from kdmt.text.spans import Span
from kdmt.translator.wording import Wording, invisible
from kdmt.verify.source import blanked

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_MOST_JOINED = 4  # sentences in a memory's segment that is only part of a line


@dataclass(frozen=True, slots=True)
class Part:
    """A sentence before its terms are known. Its own spans point into its plain wording."""

    index: int  # of its text
    span: Span
    wording: Wording
    language: Language
    protected: list[Protected]
    marked: list[Span]
    correction: Correction | None
    is_numbering: bool = False  # it is only the number of a section or a version
    town: Span | None = None  # of an address whose street is on the line before


def parts_of(
    index: int, text: Text, glossary: Glossary, split: bool, memory: Memory | None
) -> Iterator[Part]:
    language, target = glossary.languages
    counts = dict(text.counts)
    given = [
        Protected(span, "code", counts.get(n), None if text.ordered is None else n in text.ordered)
        for n, span in enumerate(text.protected)
    ]
    found = find_protected(blanked(text.text, text.protected, " "))
    found = [item for item in found if not any(item.span.overlaps(g.span) for g in given)]
    protected = sorted([*given, *found], key=lambda item: item.span)
    whole, marks = [item.span for item in protected], sorted(text.marked)
    spans = [Span(0, len(text.text))]
    if split:
        spans = split_sentences(text.text, language, whole)
    if memory:
        spans = _as_remembered(text.text, spans, partial(memory.exact, context=text.context))
    corrections = {correction.source: correction for correction in text.corrections}
    if corrections:
        spans = sorted([*corrections, *_outside(spans, list(corrections), text.text)])
    for span in spans:
        first, end = (bisect_left(whole, Span(at, at)) for at in (span.start, span.end))
        inside = [replace(p, span=p.span.shifted(-span.start)) for p in protected[first:end]]
        sentence, kept = span.of(text.text), [item.span for item in inside]
        foreign = is_in_target_language(blanked(sentence, kept, " "), language, target)
        written_in, marked = target if foreign else language, _within(marks, span)
        part = Part(
            index, span, Wording(sentence), written_in, inside, marked, corrections.get(span)
        )
        hidden = [] if foreign else invisible(sentence)
        yield reworded(part, [e for e in hidden if not any(map(e.span.overlaps, kept))])


def reworded(part: Part, edits: list[Edit]) -> Part:
    if not edits:
        return part
    wording = part.wording.edited(edits)
    moved = wording.steps[-1].moved
    return replace(
        part,
        wording=wording,
        protected=[replace(item, span=moved(item.span)) for item in part.protected],
        marked=list(map(moved, part.marked)),
    )


def _outside(spans: list[Span], taken: list[Span], text: str) -> Iterator[Span]:
    """What is left of sentences, where a reviewer's were cut otherwise."""
    for span in spans:
        first = bisect_right(taken, span.start, key=lambda one: one.end)
        end = bisect_left(taken, span.end, key=lambda one: one.start)
        inner = [at for one in taken[first:end] for at in (one.start, one.end)]
        edges = [span.start, *inner, span.end]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if text[start:end].strip():
                yield trimmed(Span(start, end), text)


def _within(spans: list[Span], sentence: Span) -> list[Span]:
    """Those of the sorted spans that start in a sentence, counted from its start."""
    first, end = (bisect_left(spans, Span(at, at)) for at in (sentence.start, sentence.end))
    return [span.shifted(-sentence.start) for span in spans[first:end]]


def _as_remembered(text: str, spans: list[Span], exact: Callable[[str], object]) -> list[Span]:
    """Join what the memory has as one segment: a line with its list marker, or a few sentences."""
    joined: list[Span] = []
    starts = [span.start for span in spans]
    for found in _LINE.finditer(text):
        whole = Span(*found.span())
        line = spans[bisect_left(starts, whole.start) : bisect_left(starts, whole.end)]
        if line and line != [whole] and whole.contains(line[-1]) and exact(found[0]):
            line = [whole]
        at = 0
        while at < len(line):
            ends = range(min(at + _MOST_JOINED, len(line)), at + 1, -1)
            runs = ((end, Span(line[at].start, line[end - 1].end)) for end in ends)
            known = (run for run in runs if exact(run[1].of(text)))
            at, span = next(known, (at + 1, line[at]))
            joined.append(span)
    return joined
