"""Extending hypotheses under constraints: which tokens to try, and what each is worth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kdmt.decoding import Step
from kdmt.search.hypothesis import Candidate, Hypothesis
from kdmt.search.job import Job
from kdmt.search.pieces import PieceIndex
from kdmt.search.tracker import State, Tracker

# Shares of attention on a term's source words.
_NEAR = 0.05  # from here a term that the model writes by itself counts
_GATE = 0.3  # from here the term may be forced
_AIMED = 0.5  # from here the model is translating those words
_SLACK = 12  # tokens
# Log-probabilities.
_UNFORCED = -1.0  # a token this likely is the model's own choice, wherever attention is
_LETTER_WORTH = 0.7  # favours whole pieces over spelling a term out
_STRAY_COST = 4.0  # for the model's own word in a term's place, or beside it

_Move = tuple[int, float, State]  # a token, its log-probability, and the state after it


class _Gates(NamedTuple):
    """What one hypothesis's attention allows. Constraints are by index, the most attended first."""

    near: tuple[int, ...]  # count if the model writes them by itself
    opened: tuple[int, ...]  # may be forced
    trust: float  # from 0 to 1: how sure it is that an unmet term belongs here
    stray: float  # what any other word costs here


_CLOSED = _Gates((), (), 0.0, 0.0)


class Grid:
    def __init__(self, job: Job, pieces: PieceIndex) -> None:
        self._job, self._pieces = job, pieces
        self._tracker = Tracker(job.constraints, job.bans, pieces)
        self.urgent = False  # some hypothesis has come to its end
        self.start = self._tracker.start
        self._spans = np.zeros((len(job.source), len(job.constraints)), np.float32)
        for index, constraint in enumerate(job.constraints):
            self._spans[list(constraint.source) or slice(None), index] = 1
        self._letters = sum(constraint.letters for constraint in job.constraints) + 1
        # A soft term is forgiven no more than it would cost to leave out.
        self._dearest = max((c.penalty for c in job.constraints), default=0.0)
        self.max_length = job.max_length

    def candidates(
        self,
        step: Step,
        first: int,
        live: Sequence[Hypothesis],
        options: list[dict[int, float]],  # for each hypothesis, tokens and log-probabilities
        length: int,
        free: bool,  # whether other tokens may be tried too
    ) -> list[Candidate]:
        job = self._job
        attention = job.shares(step.attention[first : first + len(live), : len(job.source)])
        candidates: list[Candidate] = []
        for index, shares in enumerate((attention @ self._spans).tolist()):
            hypothesis, tried = live[index], options[index]
            state = hypothesis.state or self.start
            ending = next(iter(tried)) == job.end
            # Near the end the gates stay open, so that every term still fits.
            late = ending or length + self._letters >= job.max_length
            self.urgent |= late
            gates = self._gates(shares, state, late, free)
            if ending and hypothesis.score == max(other.score for other in live):
                self._cap_length(state, length)
            if free:
                useful = self._useful(step, first + index, state, gates.opened)
                tried = self._guided(step, first + index, hypothesis, tried, useful)
            moves = self._moves(state, tried, gates, free)
            candidates += self._scored(index, hypothesis, moves, gates)
        return candidates

    def _gates(self, shares: list[float], state: State, late: bool, free: bool) -> _Gates:
        """`shares` is the attention on each constraint's source words."""
        if not late and max(shares, default=0.0) < _NEAR:  # the usual case
            return _CLOSED
        ranked = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        near = tuple(at for at in ranked if shares[at] >= _NEAR)
        opened = tuple(ranked if late else (at for at in near if shares[at] >= _GATE))
        unmet = (shares[at] for at in near if not state.readings[0].met >> at & 1)
        aimed = (self._job.constraints[at] for at in near if shares[at] > _AIMED)
        strays = free and any(c.source and c.penalty == math.inf for c in aimed)
        return _Gates(near, opened, min(next(unmet, 0.0) / _AIMED, 1.0), _STRAY_COST * strays)

    def _cap_length(self, state: State, length: int) -> None:
        """A model that may not end rambles, so it gets room for its terms and little more."""
        if self._job.settings.margin < math.inf:
            met, constraints = state.readings[0].met, enumerate(self._job.constraints)
            left = sum(constraint.letters for at, constraint in constraints if not met >> at & 1)
            self.max_length = min(self.max_length, length + left + _SLACK)

    def _moves(
        self, state: State, tried: dict[int, float], gates: _Gates, free: bool
    ) -> list[_Move]:
        advance, folded = self._tracker.advance, self._pieces.folded
        opened, ajar = gates.opened, gates.opened or gates.near
        moves = []
        for token, log_prob in tried.items():
            # A likely token needs less attention to begin a term. A bare space says nothing.
            natural = (log_prob > _UNFORCED or not free) and folded[token] != " "
            moves.append((token, log_prob, advance(state, token, ajar if natural else opened)))
        return moves

    def _scored(
        self, index: int, hypothesis: Hypothesis, moves: list[_Move], gates: _Gates
    ) -> list[Candidate]:
        state, end, meaningful = (
            hypothesis.state or self.start,
            self._job.end,
            self._pieces.meaningful,
        )
        # Only the likeliest way on is free; other spellings of a term pay the difference.
        cost = max((lp for _, lp, after in moves if after.bank > state.bank), default=0.0)
        candidates: list[Candidate] = []
        for token, log_prob, after in moves:
            if not after.readings:
                continue
            penalty = self._tracker.penalty(state) if token == end else after.readings[0].paid
            credit = hypothesis.credit
            if after.bank != state.bank:
                credit = self._credit(credit, state.bank, after.bank, -gates.trust * cost)
            if after.bank <= state.bank and meaningful[token]:
                log_prob -= gates.stray
            if penalty < math.inf:
                merit = hypothesis.score + log_prob - penalty
                candidates.append((after.bank, merit, index, token, after, penalty, credit))
        return candidates

    def _credit(self, credit: float, bank: float, new_bank: float, earned: float) -> float:
        if new_bank < bank:  # a term was abandoned
            return credit * (new_bank / bank)
        return min(credit + earned, self._dearest * math.ceil(new_bank))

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
        self,
        step: Step,
        row: int,
        hypothesis: Hypothesis,
        options: dict[int, float],
        useful: dict[int, float],
    ) -> dict[int, float]:
        """Raise the odds of the guide's tokens. A model that is sure of another one keeps it."""
        options |= useful
        guide, last = self._job.guide, hypothesis.token
        pair = (hypothesis.parent.token, last) if hypothesis.parent else ()
        if not guide or not (bonuses := {**guide.get((last,), {}), **guide.get(pair, {})}):
            return options
        options |= {token: step.log_prob(row, token) for token in bonuses.keys() - options}
        change = sum(math.exp(options[t]) * math.expm1(bonus) for t, bonus in bonuses.items())
        total = math.log(max(1 + change, 0.01))
        guided = {token: lp - total + bonuses.get(token, 0.0) for token, lp in options.items()}
        floor = max(guided.values()) - self._job.settings.margin
        return {token: lp for token, lp in guided.items() if lp >= floor or token in useful}
