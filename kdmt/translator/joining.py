"""From the results of sentences to the translation of their text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kdmt.languages.gaps import gap_in
from kdmt.memory import Match
from kdmt.results import Correction, Segment, Text, Translation
from kdmt.runtime.interfaces import Done
from kdmt.text.spans import Link, Span
from kdmt.translator.reading import Key, Sentence
from kdmt.translator.wording import Wording, as_written, invisible
from kdmt.verify import verify
from kdmt.verify.triage import triaged


def joined(text: Text, sentences: Sequence[Sentence], done: Mapping[Key, Done]) -> Translation:
    """The translated sentences, with everything between them as it was."""
    parts: list[str] = []
    segments, at, length = [], 0, 0
    for sentence in sentences:
        if sentence.correction:
            translated, segment = as_corrected(sentence, sentence.correction)
        else:
            translated, segment = done[sentence.key]
            segment = as_written(segment, sentence.wording)
        gap = text.text[at : sentence.span.start]
        source = sentence.source
        if source.language.ideographic or source.target_language.ideographic:
            gap = gap_in(source.target_language, parts[-1] if parts else "", gap, translated)
        segment = segment if text.align else replace(segment, links=())
        segment = _shifted(segment, sentence.span.start, length + len(gap))
        segments.append(replace(segment, source=sentence.span))
        parts += [gap, translated]
        at, length = sentence.span.end, length + len(gap) + len(translated)
    return Translation(text.text, "".join(parts) + text.text[at:], tuple(segments))


def with_segments(translation: Translation, changes: Mapping[int, Done]) -> Translation:
    """With other results for the sentences that start at some offsets of the source."""
    text, segments, done = "", [], 0
    for old in translation.segments:
        text += translation.text[done : old.target.start]
        if old.source.start in changes:
            new, segment = changes[old.source.start]
            segments.append(_shifted(segment, old.source.start, len(text)))
        else:
            new = old.target.of(translation.text)
            segments.append(_shifted(old, 0, len(text) - old.target.start))
        text, done = text + new, old.target.end
    return Translation(translation.source, text + translation.text[done:], tuple(segments))


def checked(sentence: Sentence, translation: str) -> Segment:
    """Someone's translation of a sentence, verified. Offsets count from the start of both."""
    visible = Wording(translation).edited(invisible(translation))
    verdict = verify(sentence.source, visible.text)
    segment = Segment(
        Span(0, len(sentence.wording.original)),
        Span(0, len(translation)),
        None,
        triaged(verdict.findings, sentence.source.text, visible.text),
        verdict.terms,
        verdict.anchors,
        passed_over=verdict.passed_over,
    )
    return as_written(segment, sentence.wording, visible)


def as_corrected(sentence: Sentence, correction: Correction) -> Done:
    """A correction is reported on, and never changed."""
    text = correction.target.text
    match = Match(sentence.wording.original, text, 1.0) if correction.approved else None
    return text, replace(checked(sentence, text), match=match, codes=correction.target.codes)


def _shifted(segment: Segment, src: int, tgt: int) -> Segment:
    return replace(
        segment,
        source=segment.source.shifted(src),
        target=segment.target.shifted(tgt),
        findings=tuple(finding.shifted(src, tgt) for finding in segment.findings),
        terms=tuple(use.shifted(src, tgt) for use in segment.terms),
        passed_over=tuple(replace(one, span=one.span.shifted(src)) for one in segment.passed_over),
        links=tuple(
            Link(link.source.shifted(src), link.target.shifted(tgt), link.weight)
            for link in segment.links
        ),
    )
