"""Translating a sentence in two parts, when it is too long or the model drops some of it."""

from dataclasses import replace

import numpy as np

from kdmt.languages.gaps import gap_in
from kdmt.languages.sentences import split_clauses
from kdmt.prepare import Draft
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit
from kdmt.text.scripts import PAUSES, STOPS, WIDE_STOPS, is_ideograph
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Finding, Source, read_source


def cut(source: Source, anywhere: bool) -> tuple[Span, Span] | None:
    kept = [*(t.span for t in source.terms), *(p.span for p in source.protected)]
    kept += [number.whole for number in source.numbers]
    split = split_clauses(source.text, source.language, kept, anywhere)
    if not split:
        return None
    # A comma at the end would make the model go on by itself.
    ends = [span.end for span in kept if split[0].contains(span)]
    return Span(0, max([len(split[0].of(source.text).rstrip(PAUSES + "–—- ")), *ends])), split[1]


def part(source: Source, span: Span) -> Source:
    terms = [
        replace(t, span=t.span.shifted(-span.start))
        for t in source.terms
        if t.span.end and span.contains(t.span)
    ]
    protected = [
        replace(item, span=item.span.shifted(-span.start))
        for item in source.protected
        if item.kind != "identifier" and span.contains(item.span)
    ]
    concepts = tuple(
        replace(c, span=c.span.shifted(-span.start))
        for c in source.concepts
        if span.contains(c.span)
    )
    read = read_source(
        span.of(source.text), source.language, source.target_language, terms, protected
    )
    return replace(read, concepts=concepts, guarded=source.guarded)


def join(source: Source, spans: tuple[Span, Span], left: Draft, right: Draft) -> Draft:
    language = source.target_language
    mark = source.text[spans[0].end : spans[1].start].rstrip()
    if mark and mark in language.spaced_marks:
        mark = " " + mark
    if source.text[spans[0].end - 1] not in STOPS:
        left = left.edited([Edit(Span(len(left.text.rstrip(PAUSES + ". 。")), len(left.text)), "")])
    word = WORD.match(right.text)
    lower = word and word[0].istitle() and language.lexicon.lemma(word[0].lower())
    noun = word and language.capitalises_nouns and language.lexicon.lemma(word[0]) == word[0]
    stop_words = (
        word
        and word[0].lower() in language.stop_words
        and word[0] not in language.words.always_capitalised
    )
    first = source.text[spans[1].start]
    goes_on = first.islower() or (
        is_ideograph(first) and source.text[spans[0].end - 1] not in WIDE_STOPS
    )
    if lower and not noun and ((stop_words and mark) or goes_on):
        right = right.edited([Edit(Span(0, 1), right.text[0].lower())])

    head = left.text + mark + " " * language.spaced
    if language.ideographic or source.language.ideographic:
        head = left.text + gap_in(language, left.text, mark, right.text)
    a, b = left.alignment, right.alignment
    weights = np.zeros(np.add(a.weights.shape, b.weights.shape), np.float32)
    weights[: len(a.target), : len(a.source)] = a.weights
    weights[len(a.target) :, len(a.source) :] = b.weights
    alignment = Alignment(
        np.concatenate([a.source, b.source + spans[1].start]),
        np.concatenate([a.target, b.target + len(head)]),
        weights,
        a.profile,
    )
    moved = [finding.shifted(spans[1].start, len(head)) for finding in _own_findings(right)]
    log_probs = left.log_probs[:-1] + right.log_probs
    joined = Draft(
        head + right.text,
        alignment,
        left.verdict,
        left.tokens + right.tokens,
        log_probs,
        whole=False,
    ).verified(source)
    again = {finding.kind for finding in joined.findings}
    doubts = (f for f in (*_own_findings(left), *moved) if f.kind not in again)
    return replace(joined, doubts=tuple(doubts))


def _own_findings(half: Draft) -> list[Finding]:
    """What verifying the whole may not find again, since there it weighs less."""
    kinds = ("omission", "untranslated", "negation", "invention")
    return [*half.doubts, *(finding for finding in half.verdict.findings if finding.kind in kinds)]
