"""The ways to mend a draft, from the cheapest and gentlest to the bluntest.

A strategy looks at an attempt's best candidate. If that has a fault of its kind, it adds more.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from kdmt.prepare import Draft
from kdmt.prepare.model_input import DecodeOptions
from kdmt.repair import options, split
from kdmt.repair.attempt import Attempt
from kdmt.repair.enforcement import (
    force,
    hide_terms,
    hint,
    list_whole,
    mark,
    paraphrase,
    substitute,
)
from kdmt.repair.qualifiers import corrected, only_mends, sense_of
from kdmt.repair.reranker import ERROR, Candidate
from kdmt.repair.respelling import renamed, respelled
from kdmt.search import Task
from kdmt.verify import Finding

Strategy = Callable[[Attempt], Task[None]]

_MOST_CUTS = 3
_WHOLE_SENTENCE = ("omission", "repetition", "untranslated", "invention")
_MEANING = ("qualifier", "swap")


def respell(attempt: Attempt) -> Task[None]:
    if mended := respelled(attempt.source, attempt.best):
        attempt.candidates.append(Candidate(mended, cost=-1))
    yield from ()


def rename(attempt: Attempt) -> Task[None]:
    """The best draft may be a mere copy, where a better one has translated a name."""
    mended = (renamed(attempt.source, one.draft) for one in list(attempt.candidates))
    attempt.candidates += [Candidate(draft) for draft in mended if draft]
    yield from ()


def restart(attempt: Attempt) -> Task[None]:
    """For a model that copied its source, repeated itself, stopped early or recited."""
    for other_start in options.afresh(attempt.source, attempt.best):
        if _has(attempt.best, *_WHOLE_SENTENCE):
            drafts = yield from attempt.decode(other_start)
            attempt.candidates += (Candidate(draft, cost=1) for draft in drafts)


def split_at_omission(attempt: Attempt) -> Task[None]:
    if _has(draft := attempt.draft, "omission", "invention"):
        lost = any(f.kind == "omission" and f.severity == "error" for f in draft.findings)
        yield from in_two_parts(attempt, anywhere=lost)


def constrain(attempt: Attempt) -> Task[None]:
    """Search again for the numbers, negations and placeholders that are missing."""
    best, draft = attempt.best, attempt.draft
    if best.lost or any(
        f.kind not in (*_WHOLE_SENTENCE, *_MEANING, "name") and not f.is_about_wording
        for f in best.findings
    ):
        findings = (f for f in draft.verdict.findings if f.kind not in _MEANING)
        yield from _search_for(attempt, draft, findings)


def _search_for(attempt: Attempt, draft: Draft, findings: Iterable[Finding]) -> Task[None]:
    faults = tuple(finding for finding in findings if not finding.is_about_wording)
    draft = replace(draft, verdict=replace(draft.verdict, findings=faults, terms=()))
    yield from _add(attempt, options.mending(attempt.source, draft, {}, attempt.model.vocabulary))


def requalify(attempt: Attempt) -> Task[None]:
    """Put a qualifier right by an edit, or else by search; and amounts, by translating in parts."""
    source = attempt.source
    if not _has(draft := attempt.best, *_MEANING):
        return
    tried = len(attempt.candidates)

    def keep_sound_ones() -> None:
        new = attempt.candidates[tried:]
        attempt.candidates[tried:] = (one for one in new if only_mends(source, draft, one.draft))

    if edited := corrected(source, draft):
        attempt.candidates.append(Candidate(edited, cost=-1, free=False))
        keep_sound_ones()
    plainest = source.target_language.qualifiers.plainest
    wrong = [f for f in attempt.best.findings if f.kind == "qualifier"]
    wrong = [f for f in wrong if not f.source or sense_of(f, source) in plainest]
    if wrong and attempt.best is draft and draft.whole:
        yield from _search_for(attempt, draft, wrong)
        keep_sound_ones()
    if _has(attempt.best, *_MEANING):
        yield from in_two_parts(attempt, anywhere=False)
        keep_sound_ones()


def hide(attempt: Attempt) -> Task[None]:
    """Put placeholders for what still goes wrong."""
    if attempt.least_faults >= ERROR:
        hiding = options.hiding(attempt.source, (attempt.draft, attempt.best))
        if hiding.opaque:
            yield from _add(attempt, hiding)


def _add(attempt: Attempt, options: DecodeOptions) -> Task[None]:
    repairs = yield from attempt.decode(options)
    attempt.candidates += (Candidate(one, cost=2 - one.score, free=False) for one in repairs)


def split_at_clause(attempt: Attempt) -> Task[None]:
    tried = _has(attempt.draft, "omission", "invention")
    if _has(attempt.best, "omission", "untranslated", "negation", "number") and not tried:
        yield from in_two_parts(attempt, anywhere=False)


STRATEGIES: tuple[Strategy, ...] = (
    respell,
    restart,
    rename,
    split_at_omission,
    constrain,
    hide,
    split_at_clause,
    requalify,
)
# These start from the best of those, so that a glossary changes nothing but its terms.
TERM_STRATEGIES: tuple[Strategy, ...] = (
    list_whole,
    substitute,
    paraphrase,
    mark,
    force,
    hint,
    hide_terms,
)


def in_two_parts(attempt: Attempt, anywhere: bool) -> Task[None]:
    source = attempt.source
    hopeful = bool(attempt.candidates)  # else the sentence is too long, and must be cut
    if not (spans := split.cut(source, anywhere)) or (hopeful and attempt.cuts >= _MOST_CUTS):
        return
    parts = []
    for span in spans:
        n_best = yield from attempt.translate_part(split.part(source, span), attempt.cuts + hopeful)
        parts.append(n_best[0])
    # Parts read worse than a whole, so they must mend something.
    attempt.candidates.append(Candidate(split.join(source, spans, *parts), 1, math.inf, free=False))


def _has(draft: Draft, *kinds: str) -> bool:
    return any(finding.kind in kinds for finding in draft.findings)
