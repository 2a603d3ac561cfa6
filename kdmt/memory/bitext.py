"""A document and its translation, as pairs of sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from kdmt.charsets import read_text as read_characters
from kdmt.corpus import holds_pairs
from kdmt.documents import Unit, is_bilingual, open_document
from kdmt.documents.codes import Code, Tagged, joined, misuse
from kdmt.documents.formats import format_of
from kdmt.documents.plain import read_text
from kdmt.documents.segments import Segmented
from kdmt.documents.xliff.corrections import UNPLACED, segment_id
from kdmt.errors import KdmtError
from kdmt.languages import Language, get_language
from kdmt.languages.sentences import split_sentences
from kdmt.memory.aligning import Bead, Side, align
from kdmt.text.spans import Span

_SURE = 1.0  # log-odds that a pair needs where the documents do not run side by side
_IN_STEP = -3.0  # and where they do
_SPARE = 100_000  # an id above those of all sentences of the source's paragraph
_NUMBER_BEFORE = re.compile(r"(?<!\S)(\d+)\.\s\Z")


@dataclass(frozen=True, slots=True)
class _Sentence:
    unit: Unit  # its paragraph
    index: int  # of that
    span: Span
    ends: bool  # its paragraph
    number: Span | None  # before it: that of a list's item, or the ordinal of "20. Januar"

    @property
    def text(self) -> str:
        return self.span.of(self.unit.text)


@dataclass(frozen=True, slots=True)
class Aligned:
    """Either side is empty where the other has no counterpart."""

    place: str  # in the translation, unless that lacks it
    source: Unit
    target: Tagged  # its codes have the ids of the source's that are like them
    is_sure: bool
    id: str  # of the source's sentences, for XLIFF


def read_bitext(
    paths: tuple[Path, Path], source: str, target: str, encoding: str | None
) -> list[Aligned]:
    for path in filter(holds_pairs, paths):
        kind = "bilingual" if is_bilingual(path) else "a file of pairs"
        raise KdmtError(f"{path}: is {kind} already; give it alone, or two documents")
    if len({format_of(path) or "plain" for path in paths}) > 1:
        raise KdmtError(f"{paths[1]}: is not in the format of {paths[0]}; give two of one format")
    ours, theirs = (
        _sentences(paths[0], source, target, encoding),
        _sentences(paths[1], target, source, encoding),
    )
    sides = map(_side, (ours, theirs), map(get_language, (source, target)))
    try:
        beads = list(_with_gaps_paired(align(*sides)))
    except KdmtError as error:
        raise KdmtError(f"{paths[0]} and {paths[1]}: {error}") from None
    pairs = []
    for number, (bead, is_sure) in enumerate(zip(beads, sure_beads(beads), strict=True), 1):
        src, tgt = [ours[at] for at in bead.source], [theirs[at] for at in bead.target]
        own = list(_stretches(src, tgt))
        one, other = _merged(own), _merged(list(_stretches(tgt, src)))
        place = other.place or f"source's {one.place}"
        is_placed = len(own) == 1
        name = segment_id(own[0].index, own[0].span.start) if is_placed else f"{UNPLACED}{number}"
        pairs.append(Aligned(place, one, _coded_like(other, one), is_sure, name))
    return pairs


def sure_beads(beads: Sequence[Bead]) -> Iterator[bool]:
    """A pair is vouched for by its own words, or by pairs on both sides of it."""
    for index, bead in enumerate(beads):
        around = beads[max(index - 1, 0) : index + 2]
        is_plain = len(bead.source) == len(bead.target) == 1
        is_in_step = is_plain and all(one.source and one.target for one in around)
        least = _IN_STEP if is_in_step else _SURE
        yield bool(bead.source and bead.target) and bead.odds > least


def has_same_codes(pair: Aligned) -> bool:
    """Whether each code of the translation is known to be one of the source's."""
    source, target = pair.source.codes, pair.target.codes
    alike = Counter(_look(code) for code in source if not code.optional)
    is_known = {code.key for code in target} <= {code.key for code in source}
    return is_known and max(alike.values(), default=1) == 1 and not misuse(source, target)


def _sentences(path: Path, language: str, other: str, encoding: str | None) -> list[_Sentence]:
    if format_of(path):
        units = open_document(path, language, other, encoding).units
    else:  # the files of a corpus have any extension
        units = read_text(read_characters(path, encoding, [language]), language).units
    sentences = []
    for index, unit in enumerate(units):
        spans = split_sentences(unit.text, get_language(language), unit.protected)
        done = 0
        for span in spans:
            found = _NUMBER_BEFORE.search(unit.text, max(span.start - 4, done), span.start)
            number = Span(*found.span(1)) if found else None
            sentences.append(_Sentence(unit, index, span, span == spans[-1], number))
            done = span.end
    return sentences


def _as_unit(sentence: _Sentence) -> Unit:
    unit, span = sentence.unit, sentence.span
    [part] = Segmented(Tagged(unit.text, unit.codes), [span]).sentences
    protected, marked = (_inside(own, span) for own in (unit.protected, unit.marked))
    return Unit(part.text, unit.place, protected, marked=marked, codes=part.codes)


def _inside(spans: Sequence[Span], sentence: Span) -> tuple[Span, ...]:
    return tuple(span.shifted(-sentence.start) for span in spans if sentence.contains(span))


def _side(sentences: Sequence[_Sentence], language: Language) -> Side:
    return Side([one.text for one in sentences], [one.ends for one in sentences], language)


def _stretches(own: Sequence[_Sentence], other: Sequence[_Sentence]) -> Iterator[_Sentence]:
    """The sentences of each paragraph as one, so that it has the codes around and between them.

    A number before them is part of it, if only the other side's sentence has it.
    """
    ours, theirs = (re.findall(r"\d+", " ".join(s.text for s in side)) for side in (own, other))
    for _, group in groupby(own, lambda sentence: sentence.index):
        first, *rest = group
        start, end = first.span.start, (rest[-1] if rest else first).span.end
        if first.number:
            figure = first.number.of(first.unit.text)
            start = first.number.start if theirs.count(figure) > ours.count(figure) else start
        yield replace(first, span=Span(start, end))


def _with_gaps_paired(beads: Sequence[Bead]) -> Iterator[Bead]:
    """A lost sentence beside an added one is a bad translation, which is worth checking."""
    waiting: Bead | None = None
    for bead in beads:
        if (
            waiting
            and not (bead.source and bead.target)
            and bool(bead.source) != bool(waiting.source)
        ):
            yield Bead(waiting.source or bead.source, waiting.target or bead.target, _IN_STEP)
            waiting = None
            continue
        if waiting:
            yield waiting
        waiting = None if bead.source and bead.target else bead
        if not waiting:
            yield bead
    if waiting:
        yield waiting


def _merged(sentences: Sequence[_Sentence]) -> Unit:
    if len(sentences) < 2:
        return _as_unit(sentences[0]) if sentences else Unit("", "")
    first, rest = _as_unit(sentences[0]), _merged(sentences[1:])
    # The codes of two paragraphs may have the same ids.
    by = max((code.id for code in first.codes), default=0)
    codes = tuple(replace(code, id=code.id + by) for code in rest.codes)
    whole = joined([Tagged(first.text, first.codes), Tagged(rest.text, codes)])
    shift = len(whole.text) - len(rest.text)
    return replace(
        first,
        text=whole.text,
        codes=whole.codes,
        protected=(*first.protected, *(span.shifted(shift) for span in rest.protected)),
        marked=(*first.marked, *(span.shifted(shift) for span in rest.marked)),
    )


def _coded_like(target: Unit, source: Unit) -> Tagged:
    """The nth bold of a translation is taken for the nth of its source."""
    free: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for code in source.codes:
        free[_look(code)].append(code.id)
    ids: dict[int, int] = {}
    for code in target.codes:
        if code.id not in ids:
            ids[code.id] = alike.pop(0) if (alike := free[_look(code)]) else _SPARE + code.id
    return Tagged(target.text, tuple(replace(code, id=ids[code.id]) for code in target.codes))


def _look(code: Code) -> tuple[str, ...]:
    return code.kind, code.label, code.text
