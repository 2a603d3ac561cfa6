"""Grid beam search: hypotheses compete only with those that are as far in their constraints.

The full grid keeps a beam in each bank (Hokamp and Liu, 2017). The shared budget deals one
beam out over the banks (Post and Vilar, 2018), so its cost does not grow with the terms.
"""

import math
from collections.abc import Sequence

import numpy as np

from kdmt.decoding import Step
from kdmt.search.hypothesis import Candidate, Hypothesis
from kdmt.search.job import Job, SearchSettings
from kdmt.search.pieces import PieceIndex
from kdmt.search.tracker import State, Tracker

# Shares of attention on a term's source words.
_GATE = 0.3  # from here the term may be forced
_AIMED = 0.5  # from here the model is translating those words
# Log-probabilities.
_UNFORCED = -1.0  # a token this likely is the model's own choice, wherever attention is
_LETTER_WORTH = 0.7  # favours whole pieces over spelling a term out
_TERM_WORTH = 3.0  # sets banks against each other when the beam is short
_STRAY_COST = 4.0  # for the model's own word in a term's place, or beside it

_REFUND = 0.8  # share of a well-placed term's cost that is forgiven when banks compete


class Grid:
    def __init__(self, job: Job, pieces: PieceIndex) -> None:
        self._job, self._pieces = job, pieces
        self._tracker = Tracker(job.constraints, job.bans, pieces)
        self.start = self._tracker.start
        self._spans = np.zeros((len(job.source), len(job.constraints)), np.float32)
        for index, constraint in enumerate(job.constraints):
            self._spans[list(constraint.source) or slice(None), index] = 1
        # From here on the gates stay open, so that every term still fits.
        self._last_call = job.max_length - sum(c.letters for c in job.constraints) - 1

    def candidates(
        self,
        step: Step,
        first: int,
        live: Sequence[Hypothesis],
        options: list[dict[int, float]],  # for each hypothesis, tokens and log-probabilities
        length: int,
        free: bool,  # whether other tokens may be tried too
    ) -> list[Candidate]:
        job, tracker, meaningful = self._job, self._tracker, self._pieces.meaningful
        attention = job.shares(step.attention[first : first + len(live), : len(job.source)])
        candidates: list[Candidate] = []
        for index, shares in enumerate((attention @ self._spans).tolist()):
            hypothesis, tried = live[index], options[index]
            state = hypothesis.state or self.start
            everything = tuple(sorted(range(len(shares)), key=lambda at: -shares[at]))
            opened = tuple(at for at in everything if shares[at] >= _GATE)
            unmet = (shares[at] for at in everything if not state.readings[0].met >> at & 1)
            trust = min(next(unmet, 0.0) / _AIMED, 1.0)
            aimed = (job.constraints[at] for at in opened if shares[at] > _AIMED)
            stray = _STRAY_COST * any(c.source and c.penalty == math.inf for c in aimed) * free
            if length >= self._last_call or next(iter(tried)) == job.end:
                opened = everything
            if free:
                tried |= self._useful(step, first + index, state, opened)
                tried = self._guided(step, first + index, hypothesis, tried)
            moves = []
            for token, log_prob in tried.items():
                # A likely token needs less attention to begin a term. A bare space says nothing.
                natural = (log_prob > _UNFORCED or not free) and self._pieces.folded[token] != " "
                after = tracker.advance(state, token, (opened or everything) if natural else opened)
                moves.append((token, log_prob, after))
            # Only the likeliest way on is free; other spellings of a term pay the difference.
            cost = max((lp for _, lp, after in moves if after.bank > state.bank), default=0.0)
            for token, log_prob, after in moves:
                if not after.readings:
                    continue
                penalty = tracker.penalty(state) if token == job.end else after.readings[0].paid
                credit = hypothesis.credit
                if after.bank > state.bank:
                    credit -= trust * cost
                elif after.bank < state.bank:  # a term was abandoned
                    credit *= after.bank / state.bank
                if after.bank <= state.bank and meaningful[token]:
                    log_prob -= stray
                if penalty < math.inf:
                    merit = hypothesis.score + log_prob - penalty
                    candidates.append((after.bank, merit, index, token, after, penalty, credit))
        return candidates

    def _useful(
        self, step: Step, row: int, state: State, opened: tuple[int, ...]
    ) -> dict[int, float]:
        assert step.logits is not None
        best = {}
        for tokens in self._tracker.useful_tokens(state, opened):
            if len(tokens):
                worth = step.logits[row, tokens]
                if tokens is not self._pieces.word_enders:
                    worth = worth + _LETTER_WORTH * self._pieces.lengths[tokens]
                token = int(tokens[worth.argmax()])
                best[token] = step.log_prob(row, token)
        return best

    def _guided(
        self, step: Step, row: int, hypothesis: Hypothesis, options: dict[int, float]
    ) -> dict[int, float]:
        """Raise the odds of the guide's tokens. A model that is sure of another one keeps it."""
        guide, last = self._job.guide, hypothesis.token
        pair = (hypothesis.parent.token, last) if hypothesis.parent else ()
        if not guide or not (bonuses := {**guide.get((last,), {}), **guide.get(pair, {})}):
            return options
        options |= {token: step.log_prob(row, token) for token in bonuses.keys() - options}
        change = sum(math.exp(options[t]) * math.expm1(bonus) for t, bonus in bonuses.items())
        total = math.log(max(1 + change, 0.01))
        return {token: lp - total + bonuses.get(token, 0.0) for token, lp in options.items()}


def share_beam(
    candidates: list[Candidate], end: int, settings: SearchSettings
) -> tuple[list[Candidate], list[Candidate]]:
    """The candidates that end here, and those that go on. Plain beam search has one bank."""
    candidates.sort(reverse=True)
    beam = settings.beam
    ending: list[Candidate] = []
    banks: list[list[Candidate]] = []  # furthest first
    bank, rank, floor = math.inf, 0, -math.inf
    for candidate in candidates:
        if candidate[0] != bank:
            bank, rank, floor = candidate[0], 0, candidate[1] - settings.margin
            banks.append([])
        if candidate[1] == -math.inf or candidate[1] < floor or len(banks[-1]) == beam:
            if bank == candidates[-1][0]:
                break
        elif candidate[3] != end:
            banks[-1].append(candidate)
        elif rank < beam:
            ending.append(candidate)
        rank += 1
    banks = [bank for bank in banks if bank]
    if settings.full_grid or len(banks) < 2:
        return ending, [candidate for bank in banks for candidate in bank]

    # The furthest hypothesis always stays, which is the guarantee. The other places go by score,
    # with what well-placed terms cost given back: else one that skips its term would always lead.
    furthest, *others = (candidate for bank in banks for candidate in bank)
    others.sort(key=_promise, reverse=True)
    floor = max(_promise(furthest), _promise(others[0])) - settings.margin
    return ending, [furthest, *(other for other in others[: beam - 1] if _promise(other) >= floor)]


def _promise(candidate: Candidate) -> float:
    bank, merit, *_, credit = candidate
    return merit + _REFUND * credit + _TERM_WORTH * bank
