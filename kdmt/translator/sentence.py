"""One sentence from draft to result: decode, verify, and repair what is wrong."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kdmt.memory import Match
from kdmt.model import Model
from kdmt.prepare import Draft
from kdmt.prepare.stress import with_stress
from kdmt.repair.attempt import Attempt
from kdmt.repair.exact_match import reused
from kdmt.repair.fallback import completed, untouched
from kdmt.repair.knowledge import as_tuned
from kdmt.repair.memory_guidance import guidance, remembered
from kdmt.repair.reranker import Candidate
from kdmt.repair.stale_words import check_stale
from kdmt.repair.strategies import STRATEGIES, TERM_STRATEGIES, in_two_parts
from kdmt.repair.style import restyled, steer
from kdmt.repair.substitution import substituted
from kdmt.search import Datastore, Task
from kdmt.settings import Settings
from kdmt.verify import Source, Verdict


def translate_sentence(
    source: Source,
    model: Model,
    settings: Settings,
    match: Match | None = None,
    datastore: Callable[[], Datastore | None] = lambda: None,  # is costly, and not always needed
    cuts: int = 0,
) -> Task[list[Draft]]:
    """The n-best, best first."""
    if as_it_is := untouched(source):
        return [as_it_is]

    attempt, guide = _attempt(source, model, settings, cuts), None
    drafts = yield from attempt.decode(attempt.opening, first=True)
    if drafts and match and model.profile.attends:  # else what has changed cannot be found in it
        guide = yield from guidance(attempt, match, drafts[0])
    if drafts:
        drafts = (yield from remembered(attempt, guide, datastore(), drafts[0])) or drafts
    attempt.candidates = [Candidate(draft, cost=draft.ragged) for draft in drafts]
    if not drafts:  # too long to try whole
        yield from in_two_parts(attempt, anywhere=True)
    elif attempt.least_faults:
        for strategy in STRATEGIES:
            yield from strategy(attempt)
    if not attempt.candidates:
        return [completed(source, None)]
    yield from steer(attempt)
    attempt.turn_to_terms()
    for strategy in TERM_STRATEGIES if attempt.least_faults else ():
        yield from strategy(attempt)
    best, *others = yield from _n_best(attempt, {draft.text for draft in drafts})
    doubts = check_stale(source, guide.adapted, guide.stale, best) if guide else ()
    return [replace(best, doubts=(*best.doubts, *doubts)), *others]


def reuse(
    source: Source, model: Model, settings: Settings, match: Match, align: bool
) -> Task[tuple[str, Verdict, Draft | None]]:
    """An exact match, with its verdict and perhaps a draft that aligns it."""
    afresh = partial(translate_sentence, source, model, settings)
    return reused(_attempt(source, model, settings, 0), match, align, afresh)


def _attempt(source: Source, model: Model, settings: Settings, cuts: int) -> Attempt:
    def translate_part(part: Source, cuts: int) -> Task[list[Draft]]:
        return translate_sentence(part, model, settings, cuts=cuts)

    return Attempt(as_tuned(source, model.tuning), model, settings, translate_part, cuts)


def _n_best(attempt: Attempt, first: set[str]) -> Task[list[Draft]]:
    """The best, and those of the other drafts that are as sound once they have the terms."""
    best = attempt.best
    n_best = {best.text: completed(attempt.source, best)}
    if attempt.settings.n_best > 1 and n_best[best.text].text == best.text:
        for draft in (*attempt.alternatives, *(one.draft for one in attempt.candidates)):
            draft = yield from substituted(attempt, draft.verified(attempt.source))
            if attempt.faults(draft) <= attempt.faults(best) and not draft.lost:
                n_best.setdefault(draft.text, draft)
    styled: dict[str, Draft] = {}
    for draft in list(n_best.values())[: attempt.settings.n_best]:
        draft = replace(draft, repaired=bool(first) and draft.text not in first)
        draft = yield from restyled(attempt, draft)
        styled.setdefault(draft.text, draft)
    drafts = styled.values()
    return [attempt.concluded(with_stress(attempt.source, draft)) for draft in drafts]
