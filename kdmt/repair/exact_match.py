"""Reusing an exact match. It stays as approved, but for a changed figure or a forbidden term."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kdmt.languages.numbers import Number, find_numbers
from kdmt.memory import Match
from kdmt.prepare import Draft
from kdmt.repair.attempt import Attempt
from kdmt.repair.options import spelled_out
from kdmt.repair.reranker import Candidate
from kdmt.repair.scoring import scored
from kdmt.repair.substitution import substituted
from kdmt.search import Task
from kdmt.text.edits import Edit
from kdmt.verify import Finding, Source, Verdict, verify
from kdmt.verify.pairing import pair_up


def reused(
    attempt: Attempt, match: Match, align: bool, afresh: Callable[[], Task[list[Draft]]]
) -> Task[tuple[str, Verdict, Draft | None]]:
    """The translation and its verdict and, if it was needed, the draft that aligns it."""
    source = attempt.source
    verdict = verify(source, match.target)
    faults = _faults(verdict)
    if not (faults or align) or not (
        found := (yield from scored(source.text, match.target, attempt.model))
    ):
        return match.target, verdict, None
    output, alignment = found
    approved = Draft(match.target, alignment, verdict, output.tokens[:-1], output.log_probs)
    if not faults:
        return match.target, verdict, approved
    draft = yield from _edited(attempt, approved)
    outcome = "the memory's translation was corrected"
    if left := _faults(verify(source, draft.text)):
        [new, *_] = yield from afresh()
        if len(_faults(new.verdict)) < len(left):
            draft, outcome = new, "the memory's translation was replaced by the model's"
    # An approved translation is not judged by attention.
    mended = draft.verdict if draft.model_input else verify(source, draft.text)
    remaining = {finding.source for finding in _faults(mended)}
    notes = [
        Finding("memory", "warning", f"{outcome}: {_described(f, faults, source, match)}", f.source)
        for f in faults
        if f.source and f.source not in remaining
    ]
    return draft.text, replace(mended, findings=(*notes, *mended.findings, *draft.doubts)), draft


def _faults(verdict: Verdict) -> list[Finding]:
    """A figure that is only lost or only added may be meant: "24 hours" as "round the clock"."""
    figures = [
        f for f in verdict.findings if f.kind in ("number", "unit") and f.severity == "error"
    ]
    changed = any(f.source for f in figures) and any(f.target for f in figures)
    forbidden = [
        f for f in verdict.findings if f.kind == "term-forbidden" and f.severity == "error"
    ]
    return [*(figures if changed else ()), *forbidden]


def _described(fault: Finding, faults: list[Finding], source: Source, match: Match) -> str:
    assert fault.source is not None
    spare = [other.target for other in faults if not other.source]
    place = fault.target or (spare[0] if len(spare) == 1 else None)
    written = f"“{place.of(match.target)}”" if place else "another figure"
    forbidden = "the forbidden " * (fault.kind == "term-forbidden")
    return f"it had {forbidden}{written} for “{fault.source.of(source.text)}”"


def _edited(attempt: Attempt, draft: Draft) -> Task[Draft]:
    source = attempt.source
    edited = draft.edited(_figures(source, draft))
    if len(_faults(verdict := verify(source, edited.text))) < len(_faults(draft.verdict)):
        draft = replace(edited, verdict=verdict)
    if forbidden := {f.source for f in _faults(draft.verdict) if f.kind == "term-forbidden"}:
        attempt.candidates = [Candidate(draft := draft.verified(source))]
        attempt.turn_to_terms()
        attempt.penalties = {t: p for t, p in attempt.penalties.items() if t.span in forbidden}
        draft = yield from substituted(attempt, attempt.draft)
    return draft


def _figures(source: Source, draft: Draft) -> Iterator[Edit]:
    """Each figure of the source in the place of the one that stands for it."""
    faults, numbers = _faults(draft.verdict), find_numbers(draft.text, source.target_language)
    spare = [n for n in numbers if any(f.target == n.span and not f.source for f in faults)]
    lost = [n for n in source.numbers if any(f.source == n.whole and not f.target for f in faults)]
    pairs = [(a, b) for a, b in draft.verdict.numbers if any(f.target == b.whole for f in faults)]
    if len(lost) == len(spare):
        options = [[b.span for b in spare if b.unit == a.unit or len(spare) == 1] for a in lost]
        places = pair_up([number.span for number in lost], options, draft.alignment)
        pairs += [(a, b) for a, at in zip(lost, places, strict=True) for b in spare if b.span == at]
    for src, tgt in pairs:
        yield _in_place_of(source, src, tgt)


def _in_place_of(source: Source, src: Number, tgt: Number) -> Edit:
    with_unit = src.unit != tgt.unit and bool(src.unit and tgt.unit)
    _, text = spelled_out(
        source, replace(src, whole=replace(src.whole, start=src.span.start)), with_unit
    )
    return Edit(replace(tgt.span, end=tgt.whole.end) if with_unit else tgt.span, text)
