"""From the results of sentences to the translation of their text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from kdmt.documents.codes import Tagged
from kdmt.documents.segments import Segmented
from kdmt.languages.gaps import gap_in
from kdmt.memory import Match, Memory
from kdmt.results import Correction, Segment, Text, Translation
from kdmt.runtime.interfaces import Done
from kdmt.text.spans import Span
from kdmt.translator.reading import Key, Sentence
from kdmt.translator.wording import Wording, as_written, invisible, moved
from kdmt.verify import Finding, verify
from kdmt.verify.markup import check_brackets, check_scripts
from kdmt.verify.style import as_standard, check_style
from kdmt.verify.triage import harm, triaged


def joined(
    text: Text, sentences: Sequence[Sentence], done: Mapping[Key, Done], memory: Memory | None
) -> Translation:
    """The translated sentences, with everything between them as it was."""
    parts: list[str] = []
    segments, at, length = [], 0, 0
    sources = Segmented(Tagged(text.text, text.codes), [one.span for one in sentences]).sentences
    for sentence, tagged in zip(sentences, sources, strict=True):
        if sentence.correction:
            translated, segment = as_corrected(sentence, tagged, sentence.correction)
        else:
            translated, segment = done[sentence.key]
            segment = as_written(segment, sentence.wording)
            known = memory.with_codes(tagged, text.context) if memory and tagged.codes else None
            if known and known.text == translated:
                segment = replace(segment, codes=known.codes)
        gap = text.text[at : sentence.span.start]
        source = sentence.source
        if source.language.ideographic or source.target_language.ideographic:
            gap = gap_in(source.target_language, parts[-1] if parts else "", gap, translated)
        segment = segment if text.align else replace(segment, links=())
        segment = _shifted(segment, sentence.span.start, length + len(gap))
        segments.append(replace(segment, source=sentence.span))
        parts += [gap, translated]
        at, length = sentence.span.end, length + len(gap) + len(translated)
    whole = "".join(parts) + text.text[at:]
    if segments and text.limit and len(whole) > text.limit:
        message = f"{len(whole)} characters do not fit in {text.limit}, so the source text is kept"
        findings = (Finding("untranslated", "error", message), *segments[0].findings)
        segments[0] = replace(segments[0], findings=findings)
    return Translation(text.text, whole, tuple(segments))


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


def checked(sentence: Sentence, source: Tagged, target: Tagged) -> Segment:
    """Someone's translation of a sentence, verified. Offsets count from the start of both."""
    translation = target.text
    visible = Wording(translation).edited(invisible(translation))
    verdict = verify(sentence.source, visible.text)
    styled = [
        replace(f, target=f.target and visible.backward(f.target))
        for f in check_style(sentence.source, visible.text, verdict)
    ]
    if verdict.findings and (edits := as_standard(sentence.source, visible.text)):
        standard = visible.edited(edits)
        if len((other := verify(sentence.source, standard.text)).findings) < len(verdict.findings):
            visible, verdict = standard, other
    segment = Segment(
        Span(0, len(sentence.wording.original)),
        Span(0, len(translation)),
        None,
        triaged(verdict.findings, sentence.source.text, visible.text),
        verdict.terms,
        verdict.anchors,
        passed_over=verdict.passed_over,
    )
    segment = as_written(segment, sentence.wording, visible)
    typed = [*check_brackets(source.text, translation), *check_scripts(source, target)]
    return with_findings(replace(segment, codes=target.codes), [*typed, *styled])


def with_findings(segment: Segment, findings: Sequence[Finding]) -> Segment:
    return replace(segment, findings=tuple(sorted([*segment.findings, *findings], key=harm)))


def as_corrected(sentence: Sentence, source: Tagged, correction: Correction) -> Done:
    """A correction is reported on, and never changed."""
    text = correction.target.text
    match = Match(sentence.wording.original, text, 1.0) if correction.approved else None
    return text, replace(checked(sentence, source, correction.target), match=match)


def _shifted(segment: Segment, src: int, tgt: int) -> Segment:
    places = partial(Span.shifted, by=src), partial(Span.shifted, by=tgt)
    source, target = segment.source.shifted(src), segment.target.shifted(tgt)
    return replace(moved(segment, *places), source=source, target=target)
