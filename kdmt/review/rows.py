"""The sentences of a translated document, each with its id and its inline codes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kdmt.documents import Result
from kdmt.documents.codes import Tagged
from kdmt.documents.inline.coding import place_codes
from kdmt.documents.segments import Segmented
from kdmt.documents.xliff.corrections import segment_id
from kdmt.results import Passage, Segment, Translation
from kdmt.text.spans import Link, Span


@dataclass(frozen=True, slots=True)
class Row:
    id: str  # within its file
    passage: Passage
    segment: Segment
    source: Tagged
    target: Tagged

    @property
    def document(self) -> str:
        """The file that the id counts in."""
        return self.passage.origin.document if self.passage.origin else self.passage.file


def rows_of(passages: Iterable[Passage]) -> Iterator[Row]:
    """`passages` are all those of one or more files, in their order."""
    counts: Counter[str] = Counter()
    for passage in passages:
        translation = passage.translation
        sources = _segmented(translation, Tagged(translation.source, passage.codes)).sentences
        for segment, source in zip(translation.segments, sources, strict=True):
            target = _target(translation, segment, source, passage.protected)
            name = segment_id(counts[passage.file], segment.source.start)
            name = (passage.origin and passage.origin.id) or name
            yield Row(name, passage, segment, source, target)
        counts[passage.file] += 1


def result_of(translation: Translation, unit: Tagged, protected: Sequence[Span]) -> Result:
    """What a document is written from. Unless a person has placed codes, they follow the links."""
    notes = tuple(f"{finding.severity}: {finding.message}" for finding in translation.findings)
    segments = translation.segments
    if all(segment.codes is None for segment in segments):
        return Result(translation.text, translation.links, notes)
    segmented = _segmented(translation, unit)
    targets = [
        _target(translation, segment, source, protected)
        for segment, source in zip(segments, segmented.sentences, strict=True)
    ]
    whole = segmented.joined(translation.text, [segment.target for segment in segments], targets)
    return Result(whole.text, translation.links, notes, whole.codes)


def _segmented(translation: Translation, unit: Tagged) -> Segmented:
    return Segmented(unit, [segment.source for segment in translation.segments])


def _target(
    translation: Translation, segment: Segment, source: Tagged, protected: Sequence[Span]
) -> Tagged:
    text = segment.target.of(translation.text)
    if segment.codes is not None or not source.codes:
        return Tagged(text, segment.codes or ())
    src, tgt = -segment.source.start, -segment.target.start
    links = [Link(x.source.shifted(src), x.target.shifted(tgt), x.weight) for x in segment.links]
    kept = [span.shifted(src) for span in protected if segment.source.contains(span)]
    return place_codes(source, kept, text, links)
