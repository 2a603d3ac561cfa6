"""Decoding again for the terms that no edit could put in."""

import math
from dataclasses import replace

from kdmt.knowledge import TermMatch
from kdmt.prepare import DecodeOptions
from kdmt.prepare.draft import Draft
from kdmt.repair import fidelity
from kdmt.repair.attempt import Attempt
from kdmt.repair.change import Change
from kdmt.repair.fallback import as_listed
from kdmt.repair.hints import plain_hint, term_hint
from kdmt.repair.options import mending
from kdmt.repair.phrasing import rewords
from kdmt.repair.reranker import Candidate
from kdmt.repair.substitution import substituted
from kdmt.search import Task
from kdmt.text.edits import Edit
from kdmt.verify.findings import Finding

_CLUMSY = 100  # ranks after every other candidate with as many faults
_MOST_SYNONYMS = 2
_LACKING = ("term-missing", "term-forbidden")


def list_whole(attempt: Attempt) -> Task[None]:
    """A label or a cell that is one built-in concept gets its usual rendering."""
    if any(term.offered for term in attempt.source.terms) and (listed := as_listed(attempt.source)):
        attempt.candidates.append(Candidate(listed, free=False))
    yield from ()


def substitute(attempt: Attempt) -> Task[None]:
    mended = (yield from substituted(attempt, attempt.draft)) if attempt.least_faults else None
    if mended and mended is not attempt.draft:
        attempt.candidates.append(Candidate(mended, free=False))


def paraphrase(attempt: Attempt) -> Task[None]:
    """Show the model another word for the term: a synonym, or for a verb a plain one, which the
    grammar then replaces."""
    source = attempt.source
    for term in _unmet(attempt):
        if not term.part_of_speech or term.is_fixed or attempt.penalties[term] < math.inf:
            continue
        stand_in = [source.language.words.stand_in_verb] * (term.part_of_speech == "verb")
        for other in filter(None, (*term.synonyms[:_MOST_SYNONYMS], *stand_in)):
            shown = source.language.syntax.reworded(
                term.span.of(source.text), other, term.part_of_speech
            )
            if shown and term in _unmet(attempt):
                options = _mending(attempt, [term])
                hints = (Edit(term.span, shown), *options.hints)
                drafts = yield from attempt.decode(
                    replace(options, terms={}, hints=hints, strict=False)
                )
                for draft in drafts[:1]:
                    only = yield from substituted(attempt, draft, [term])
                    yield from _admit(attempt, [only], [term])


def mark(attempt: Attempt) -> Task[None]:
    """For a model that can read terms: those that its draft did not have yet."""
    shown = {one.span for one in attempt.draft.framing.marked}
    if attempt.model.reads_terms and (terms := [t for t in _hard(attempt) if t.span not in shown]):
        options = _mending(attempt)
        marks = (Edit(term.span, term.targets[0]) for term in terms)
        yield from _search(attempt, replace(options, marked=(*options.marked, *marks)))


def force(attempt: Attempt) -> Task[None]:
    """Grid beam search for hard terms, and a penalty for soft ones."""
    if _searchable(attempt):
        yield from _search(attempt, _mending(attempt))


def hint(attempt: Attempt) -> Task[None]:
    """The same with the terms written into the source, where the model copies them from."""
    source, vocabulary, hints = attempt.source, attempt.model.vocabulary, []
    for term in _hard(attempt):
        if one := term_hint(term, term.targets[0], source, vocabulary):
            hints.append(one)
    if hints:
        options = _mending(attempt)
        yield from _search(attempt, replace(options, hints=(*hints, *options.hints)))


def hide_terms(attempt: Attempt) -> Task[None]:
    """The same with placeholders for them."""
    if terms := _hard(attempt):
        options = _mending(attempt)
        opaque = {t.span: plain_hint(t, t.targets[0], attempt.source) for t in terms}
        yield from _search(attempt, replace(options, opaque={**options.opaque, **opaque}))


def _unmet(attempt: Attempt) -> list[TermMatch]:
    """The terms that the best candidate lacks, or has a forbidden word for."""
    faulty = {finding.source for finding in attempt.best.findings if finding.kind in _LACKING}
    return [
        term
        for term in attempt.penalties
        if term.span in faulty and attempt.draft.whole and term.span not in attempt.doubtful
    ]


def _searchable(attempt: Attempt) -> list[TermMatch]:
    """Where the grammar could not put a verb in, the model writes nonsense as often as not."""
    return [
        t
        for t in _unmet(attempt)
        if t.part_of_speech != "verb" or t.inline or t.is_fixed or t.forbidden
    ]


def _hard(attempt: Attempt) -> list[TermMatch]:
    return [t for t in _searchable(attempt) if t.targets and attempt.penalties[t] == math.inf]


def _mending(attempt: Attempt, wanted: list[TermMatch] | None = None) -> DecodeOptions:
    """Search leaves alone what an edit has mended, since that edit can be made again."""
    draft = attempt.draft
    spans = {term.span for term in wanted or _searchable(attempt)}
    had = {use.match for use in draft.verdict.terms if use.target}
    terms = {t: cost for t, cost in attempt.penalties.items() if t.span in spans or t in had}
    verdict = replace(
        draft.verdict,
        findings=tuple(
            f for f in draft.verdict.findings if f.source in spans and f.kind.startswith("term")
        ),
        terms=tuple(use for use in draft.verdict.terms if use.match in terms),
    )
    return mending(
        attempt.source,
        replace(draft, verdict=verdict, doubts=(), lost=()),
        terms,
        attempt.model.vocabulary,
    )


def _search(attempt: Attempt, options: DecodeOptions) -> Task[None]:
    faulty = {
        finding.source for finding in attempt.draft.findings if finding.kind.startswith("term")
    }
    terms = [term for term in options.terms if term.span in faulty]
    yield from _admit(attempt, (yield from attempt.decode(options)), terms)


def _admit(attempt: Attempt, repairs: list[Draft], terms: list[TermMatch]) -> Task[None]:
    """Add the faithful ones, with the edits that they still need, until one has no fault."""
    for repair in repairs:
        if not (attempt.least_faults and _helps(attempt.draft, repair, terms)):
            continue
        change = Change(attempt.source, attempt.draft, repair, terms)
        insists = all(term.inline for term in terms)
        rules = fidelity.OF_MEANING if insists else fidelity.OF_SEARCHES
        if fidelity.objection(change, rules):
            continue
        clumsy = insists and bool(fidelity.objection(change, fidelity.OF_SEARCHES))
        clumsy = clumsy or (yield from attempt.is_disrupted(change))
        if clumsy and not insists:
            continue
        if clumsy or rewords(change):
            doubts = (
                Finding(
                    "term-rewording",
                    "warning",
                    f"the sentence was reworded for “{use.form}”",
                    use.match.span,
                )
                for use in change.new
            )
            repair = replace(repair, doubts=(*repair.doubts, *doubts))
        repair = yield from substituted(attempt, repair)
        attempt.candidates.append(
            Candidate(repair, cost=len(attempt.candidates) + _CLUMSY * clumsy, free=False)
        )


def _helps(draft: Draft, repair: Draft, terms: list[TermMatch]) -> bool:
    def lacking(one: Draft) -> int:
        return sum(f.kind in _LACKING and f.source == t.span for f in one.findings for t in terms)

    return lacking(repair) < lacking(draft)
