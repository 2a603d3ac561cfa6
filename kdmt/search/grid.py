"""Extending hypotheses under constraints: which tokens to try, and what each is worth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kdmt.decoding import Step
from kdmt.search.hypothesis import Extension, Hypothesis
from kdmt.search.pieces import PieceIndex
from kdmt.search.request import SearchRequest
from kdmt.search.tracker import State, Tracker

_SLACK = 12  # tokens
_LETTER_WORTH = 0.7  # log-probability; favours whole pieces over spelling a term out

_Move = tuple[int, float, State]  # a token, its log-probability, and the state after it


class _Gates(NamedTuple):
    """What one hypothesis's attention allows. Constraints are by index, the most attended first."""

    near: tuple[int, ...]  # count if the model writes them by itself
    opened: tuple[int, ...]  # may be forced
    trust: float  # from 0 to 1: how sure it is that an unmet term belongs here
    stray: float  # what any other word costs here


_CLOSED = _Gates((), (), 0.0, 0.0)


class Grid:
    def __init__(self, request: SearchRequest, pieces: PieceIndex) -> None:
        self._request, self._pieces = request, pieces
        self._tracker = Tracker(request.constraints, request.bans, pieces)
        self.urgent = False  # some hypothesis has come to its end
        self.start = self._tracker.start
        self._spans = np.zeros((len(request.source), len(request.constraints)), np.float32)
        for index, constraint in enumerate(request.constraints):
            self._spans[list(constraint.source) or slice(None), index] = 1
        self._letters = sum(constraint.letters for constraint in request.constraints) + 1
        # A soft term is forgiven no more than it would cost to leave out.
        self._dearest = max((c.penalty for c in request.constraints), default=0.0)
        self.max_length = request.max_length

    def extensions(
        self,
        step: Step,
        first: int,
        live: Sequence[Hypothesis],
        options: list[dict[int, float]],  # for each hypothesis, tokens and log-probabilities
        length: int,
        free: bool,  # whether other tokens may be tried too
    ) -> list[Extension]:
        request = self._request
        attention = request.shares(step.attention[first : first + len(live), : len(request.source)])
        on_terms, profile = attention @ self._spans, request.settings.profile  # [live, constraints]
        if not profile.attends:  # a term may then be forced anywhere
            on_terms = np.full(on_terms.shape, profile.linked)
        extensions: list[Extension] = []
        for index, shares in enumerate(on_terms.tolist()):
            hypothesis, tried = live[index], options[index]
            state = hypothesis.state or self.start
            ending = next(iter(tried)) == request.end
            # Near the end the gates stay open, so that every term still fits.
            late = ending or length + self._letters >= request.max_length
            self.urgent |= late
            gates = self._gates(shares, state, late, free)
            if ending and hypothesis.score == max(other.score for other in live):
                self._cap_length(state, length)
            if free:
                useful = self._useful(step, first + index, state, gates.opened)
                tried = self._biased(step, first + index, hypothesis, tried, useful)
            moves = self._moves(state, tried, gates, free)
            extensions += self._scored(index, hypothesis, moves, gates)
        return extensions

    def _gates(self, shares: list[float], state: State, late: bool, free: bool) -> _Gates:
        """`shares` is the attention on each constraint's source words."""
        profile = self._request.settings.profile
        if not late and max(shares, default=0.0) < profile.noticed:  # the usual case
            return _CLOSED
        ranked = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        near = tuple(at for at in ranked if shares[at] >= profile.noticed)
        opened = tuple(ranked if late else (at for at in near if shares[at] >= profile.linked))
        unmet = (shares[at] for at in near if not state.readings[0].met >> at & 1)
        aimed = (self._request.constraints[at] for at in near if shares[at] > profile.aimed)
        strays = free and any(c.source and c.penalty == math.inf for c in aimed)
        return _Gates(
            near, opened, min(next(unmet, 0.0) / profile.aimed, 1.0), profile.stray_cost * strays
        )

    def _cap_length(self, state: State, length: int) -> None:
        """A model that may not end rambles, so it gets room for its terms and little more."""
        if self._request.settings.margin < math.inf:
            met, constraints = state.readings[0].met, enumerate(self._request.constraints)
            left = sum(constraint.letters for at, constraint in constraints if not met >> at & 1)
            self.max_length = min(self.max_length, length + left + _SLACK)

    def _moves(
        self, state: State, tried: dict[int, float], gates: _Gates, free: bool
    ) -> list[_Move]:
        advance, folded = self._tracker.advance, self._pieces.folded
        opened, ajar = gates.opened, gates.opened or gates.near
        moves, unforced = [], self._request.settings.profile.unforced
        for token, log_prob in tried.items():
            # A likely token needs less attention to begin a term. A bare space says nothing.
            natural = (log_prob > unforced or not free) and folded[token] != " "
            moves.append((token, log_prob, advance(state, token, ajar if natural else opened)))
        return moves

    def _scored(
        self, index: int, hypothesis: Hypothesis, moves: list[_Move], gates: _Gates
    ) -> list[Extension]:
        state, end, meaningful = (
            hypothesis.state or self.start,
            self._request.end,
            self._pieces.meaningful,
        )
        # Only the likeliest way on is free; other spellings of a term pay the difference.
        cost = max((lp for _, lp, after in moves if after.bank > state.bank), default=0.0)
        extensions: list[Extension] = []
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
                extensions.append((after.bank, merit, index, token, after, penalty, credit))
        return extensions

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

    def _biased(
        self,
        step: Step,
        row: int,
        hypothesis: Hypothesis,
        options: dict[int, float],
        useful: dict[int, float],
    ) -> dict[int, float]:
        """Raise the odds of the bias's tokens. A model that is sure of another one keeps it."""
        options |= useful
        logit_bias, last = self._request.logit_bias, hypothesis.token
        pair = (hypothesis.parent.token, last) if hypothesis.parent else ()
        if not logit_bias or not (
            bonuses := {**logit_bias.get((last,), {}), **logit_bias.get(pair, {})}
        ):
            return options
        options |= {token: step.log_prob(row, token) for token in bonuses.keys() - options}
        change = sum(math.exp(options[t]) * math.expm1(bonus) for t, bonus in bonuses.items())
        total = math.log(max(1 + change, 0.01))
        biased = {token: lp - total + bonuses.get(token, 0.0) for token, lp in options.items()}
        floor = max(biased.values()) - self._request.settings.margin
        return {token: lp for token, lp in biased.items() if lp >= floor or token in useful}
