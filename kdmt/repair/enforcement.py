"""Decoding again under constraints: by grid search alone, or with the terms in the source."""

import math
from collections.abc import Mapping
from dataclasses import replace

from kdmt.knowledge import TermMatch
from kdmt.prepare import DecodeOptions, Draft
from kdmt.repair.attempt import Attempt
from kdmt.repair.hints import compound_hint, term_hint
from kdmt.repair.options import mending
from kdmt.repair.reranker import ERROR, Candidate, judged, term_score
from kdmt.search import Task
from kdmt.text.edits import Edit

_FEW = 2  # missing terms, up to which forcing alone is tried first


def enforce(attempt: Attempt, draft: Draft) -> Task[None]:
    """Force what is missing. Unless that came easily, try again with the terms written into
    the source. With many terms it never does, so those go the other way round. A model
    that has learnt to read marked terms is given those before all else."""
    source, penalties = attempt.source, attempt.penalties
    options = mending(source, draft, penalties, attempt.model.vocabulary)
    missing = [use.match for use in draft.verdict.terms if not use.target]
    attempt.compounds = [h for t in missing if (h := compound_hint(t, t.targets[0], source, draft))]
    if attempt.model.tuning.hints and {penalties.get(term) for term in missing} == {math.inf}:
        marks = (Edit(term.span, term.targets[0]) for term in missing)
        marked = yield from attempt.decode(replace(options, marked=(*options.marked, *marks)))
        if any(_is_sound(attempt, one) for one in _add(attempt, draft, marked)[:1]):
            return
    hints_first = len(missing) > _FEW and min(penalties.values(), default=0) == math.inf
    if hints_first:
        yield from _with_hints(attempt, draft, options, {})
        if attempt.least_faults < ERROR:
            return
    forms = {}
    if best := min((yield from _forced(attempt, draft, options)), key=attempt.rank, default=None):
        forms = {use.match: use.form for use in best.draft.verdict.terms}
        if _is_sound(attempt, best) and term_score(best.draft) > attempt.model.profile.at_ease:
            return
    if not hints_first:
        yield from _with_hints(attempt, draft, options, forms)


def _forced(attempt: Attempt, draft: Draft, options: DecodeOptions) -> Task[list[Candidate]]:
    if not (outputs := (yield from attempt.decode(options))):
        return []
    best, *others = outputs
    # Search has weighed each soft term against its penalty, and its choice stands.
    doubted, overruled = {finding.source for finding in best.findings}, set()
    for term in (use.match for use in best.verdict.terms):
        if options.terms.get(term, math.inf) < math.inf:
            attempt.penalties[term] = math.inf
            if term.span in doubted:
                overruled.add(term)
                del attempt.penalties[term]
    others = [
        o for o in others if overruled.isdisjoint(u.match for u in o.verdict.terms if u.target)
    ]
    return _add(attempt, draft, [best, *others])


def _with_hints(
    attempt: Attempt, draft: Draft, options: DecodeOptions, forms: Mapping[TermMatch, str]
) -> Task[None]:
    terms = {term: attempt.penalties[term] for term in options.terms if term in attempt.penalties}
    faulty, hints = {finding.source for finding in draft.findings}, []
    for term, penalty in terms.items():
        if term.span in faulty and term.targets and penalty == math.inf:
            form = forms.get(term) or term.targets[0]
            whole = compound_hint(term, form, attempt.source, draft)
            if hint := whole or term_hint(term, form, attempt.source, attempt.model.vocabulary):
                hints.append(hint)
    if hints:
        wide = options.wide and any(term.forbidden for term in terms)
        options = replace(options, wide=wide, terms=terms, hints=(*hints, *options.hints))
        _add(attempt, draft, (yield from attempt.decode(options)), len(hints))


def _add(attempt: Attempt, draft: Draft, repairs: list[Draft], hints: int = 0) -> list[Candidate]:
    added = [judged(attempt.source, draft, one, hints, attempt.compounds) for one in repairs]
    attempt.candidates += added
    return added


def _is_sound(attempt: Attempt, candidate: Candidate) -> bool:
    return candidate.neat and not attempt.rank(candidate)[0]
