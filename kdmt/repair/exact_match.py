"""Reusing an exact match. It stays as approved, but for a changed figure or a forbidden term."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kdmt.languages.number_words import find_number_words
from kdmt.languages.numbers import Number, find_numbers
from kdmt.languages.units import magnitude
from kdmt.memory import Match
from kdmt.prepare import Draft
from kdmt.prepare.lexical import by_lexicon
from kdmt.repair.attempt import Attempt
from kdmt.repair.options import spelled_out
from kdmt.repair.reranker import Candidate
from kdmt.repair.scoring import scored
from kdmt.repair.substitution import substituted
from kdmt.search import Task
from kdmt.text.edits import Edit
from kdmt.text.spans import Span
from kdmt.verify import Finding, Source, Verdict, verify
from kdmt.verify.numbers import Pair, same_value
from kdmt.verify.pairing import pair_up


def reused(
    attempt: Attempt, match: Match, align: bool, afresh: Callable[[], Task[list[Draft]]]
) -> Task[tuple[str, Verdict, Draft | None]]:
    """The translation and its verdict and, if it was needed, the draft that aligns it."""
    source, text = attempt.source, match.target
    verdict = verify(source, text)
    doubted = _errors(verdict, "number", "unit", "term-forbidden")
    if not (doubted or align) or not (
        found := (yield from scored(source.text, text, attempt.model))
    ):
        return text, verdict, None
    output, alignment = found
    if not alignment.profile.attends:
        alignment = by_lexicon(source, text, alignment)
    draft = Draft(text, alignment, verdict, output.tokens[:-1], output.log_probs)
    figures, words = list(_changed_figures(source, draft)), _wrong_words(source, verdict)
    if not (figures or words):
        return text, verdict, draft

    draft = draft.edited(_in_place_of(source, *pair) for pair in figures)
    draft = yield from _without_forbidden(attempt, draft)
    # An approved translation is not judged by attention.
    verdict, outcome = verify(source, draft.text), "corrected"
    if left := _wrong_words(source, verdict):
        [new, *_] = yield from afresh()
        if len(_wrong_words(source, new.verdict)) < len(left):
            draft, outcome = new, "replaced by the model's"
            verdict = replace(new.verdict, findings=new.findings)
    remaining = dict(_wrong_words(source, verdict))
    notes = (
        Finding(
            "memory",
            "warning",
            f"the memory's translation was {outcome}: "
            f"it had “{tgt.of(text)}” for “{src.of(source.text)}”",
            src,
        )
        for src, tgt in (*((a.whole, b.whole) for a, b in figures), *words)
        if src not in remaining
    )
    return draft.text, replace(verdict, findings=(*notes, *verdict.findings)), draft


def _errors(verdict: Verdict, *kinds: str) -> list[Finding]:
    return [f for f in verdict.findings if f.kind in kinds and f.severity == "error"]


def _wrong_words(source: Source, verdict: Verdict) -> list[tuple[Span, Span]]:
    """Forbidden terms, and numbers in words that changed. "One" is as often a pronoun."""
    words = {w.span for w in find_number_words(source.prose, source.language) if w.value > 1}
    errors = _errors(verdict, "term-forbidden")
    errors += [finding for finding in _errors(verdict, "number") if finding.source in words]
    return [(f.source, f.target) for f in errors if f.source and f.target]


def _changed_figures(source: Source, draft: Draft) -> Iterator[Pair]:
    """One that is only lost or only added may be meant: "24 hours" as "round the clock"."""
    errors = _errors(draft.verdict, "number", "unit")
    for src, tgt in draft.verdict.numbers:
        if any(f.target == tgt.whole for f in errors) and (
            not same_value(src, tgt) or _differ_in_unit(src, tgt)
        ):
            yield src, tgt
    numbers, alignment = find_numbers(draft.text, source.target_language), draft.alignment
    spare = {n.span: n for n in numbers if any(f.target == n.span and not f.source for f in errors)}
    lost = [n for n in source.numbers if any(f.source == n.whole and not f.target for f in errors)]

    def stands_for(src: Number, tgt: Number) -> bool:
        if src.unit != tgt.unit or src.text in tgt.text.split():  # "Mix 15 100 IU" is no 15,100
            return False
        if src.unit and len(lost) == len(spare) == 1:
            return True
        alike = bool(src.unit) or src.text.isdecimal() == tgt.text.isdecimal()
        return alike and alignment.share(src.whole, tgt.whole) > alignment.profile.linked

    options = [[span for span, tgt in spare.items() if stands_for(src, tgt)] for src in lost]
    places = pair_up([number.span for number in lost], options, alignment)
    yield from ((src, spare[at]) for src, at in zip(lost, places, strict=True) if at)


def _differ_in_unit(src: Number, tgt: Number) -> bool:
    """A unit with more parts, or a magnitude, is likelier to be only written otherwise."""
    plain = magnitude(src.unit) == magnitude(tgt.unit) == 1
    return plain and len(src.unit) == len(tgt.unit) and src.unit != tgt.unit


def _in_place_of(source: Source, src: Number, tgt: Number) -> Edit:
    with_unit = _differ_in_unit(src, tgt)
    unsigned = replace(src, whole=Span(src.span.start, src.whole.end))
    _, text = spelled_out(source, unsigned, with_unit)
    return Edit(Span(tgt.span.start, tgt.whole.end) if with_unit else tgt.span, text)


def _without_forbidden(attempt: Attempt, draft: Draft) -> Task[Draft]:
    if not (forbidden := {f.source for f in _errors(draft.verdict, "term-forbidden")}):
        return draft
    attempt.candidates = [Candidate(draft.verified(attempt.source))]
    attempt.turn_to_terms()
    terms = [term for term in attempt.penalties if term.span in forbidden]
    return (yield from substituted(attempt, attempt.draft, terms))
