"""One sentence from draft to result: decode, verify, and repair what is wrong."""

import math

from kdmt.memory import Match
from kdmt.model import Model
from kdmt.prepare import DecodeOptions, Draft
from kdmt.repair.attempt import Attempt
from kdmt.repair.fallback import completed, untouched
from kdmt.repair.hints import term_hint
from kdmt.repair.memory_guidance import guided_drafts
from kdmt.repair.reranker import MISSING, Candidate
from kdmt.repair.strategies import STRATEGIES, in_two_parts
from kdmt.search import Task
from kdmt.settings import Settings
from kdmt.verify import Source

_MANY = 14  # terms in a sentence, from which even the draft has them in its source


def translate_sentence(
    source: Source, model: Model, settings: Settings, match: Match | None = None, cuts: int = 0
) -> Task[list[Draft]]:
    """The n-best, best first."""
    if as_it_is := untouched(source):
        return [as_it_is]

    def translate_part(part: Source, cuts: int) -> Task[list[Draft]]:
        return translate_sentence(part, model, settings, cuts=cuts)

    attempt = Attempt(source, model, settings, translate_part, cuts)
    options = _first_options(attempt)
    drafts = yield from attempt.decode(options, first=True)
    if drafts and match:
        drafts = (yield from guided_drafts(attempt, match, options, drafts[0])) or drafts
    attempt.candidates = [Candidate(draft, cost=draft.ragged) for draft in drafts]
    if not drafts:  # too long to try whole
        yield from in_two_parts(attempt, anywhere=True)
    elif attempt.best.findings or attempt.best.lost:
        for strategy in STRATEGIES:
            yield from strategy(attempt)
    return _n_best(attempt)


def _first_options(attempt: Attempt) -> DecodeOptions:
    """A free draft, unless there are so many terms that it is sure to miss some."""
    hard = [t for t, penalty in attempt.penalties.items() if penalty == math.inf and t.targets]
    hinted = hard if len(hard) >= _MANY else []
    hints = (term_hint(t, t.targets[0], attempt.source, attempt.model.vocabulary) for t in hinted)
    return DecodeOptions(hints=tuple(filter(None, hints)))


def _n_best(attempt: Attempt) -> list[Draft]:
    if not attempt.candidates:
        return [completed(attempt.source, None, attempt.penalties)]
    best, *others = (one.draft for one in sorted(attempt.candidates, key=attempt.rank))
    sound = {d.text: d for d in others if attempt.faults(d) <= attempt.faults(best) < MISSING}
    sound.pop(best.text, None)
    n_best = [completed(attempt.source, best, attempt.penalties), *sound.values()]
    return n_best[: attempt.settings.n_best]
