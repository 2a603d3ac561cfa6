"""Extending hypotheses under constraints: which tokens to try, and what each is worth."""

import math
from collections.abc import Sequence
from itertools import takewhile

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
        job, tracker, meaningful = self._job, self._tracker, self._pieces.meaningful
        attention = job.shares(step.attention[first : first + len(live), : len(job.source)])
        candidates: list[Candidate] = []
        for index, shares in enumerate((attention @ self._spans).tolist()):
            hypothesis, tried = live[index], options[index]
            state = hypothesis.state or self.start
            everything = sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
            near = tuple(takewhile(lambda at: shares[at] >= _NEAR, everything))  # noqa: B023
            opened = tuple(at for at in near if shares[at] >= _GATE)
            unmet = (shares[at] for at in near if not state.readings[0].met >> at & 1)
            trust = min(next(unmet, 0.0) / _AIMED, 1.0)
            aimed = (job.constraints[at] for at in opened if shares[at] > _AIMED)
            stray = _STRAY_COST * any(c.source and c.penalty == math.inf for c in aimed) * free
            # Near the end the gates stay open, so that every term still fits.
            ending = next(iter(tried)) == job.end
            if ending or length + self._letters >= job.max_length:
                opened, self.urgent = tuple(everything), True
            # A model that may not end rambles, so it gets room for its terms and little more.
            if (
                ending
                and job.settings.margin < math.inf
                and hypothesis.score == max(h.score for h in live)
            ):
                self.max_length = min(self.max_length, length + self._letters_left(state) + _SLACK)
            if free:
                useful = self._useful(step, first + index, state, opened)
                tried = self._guided(step, first + index, hypothesis, tried, useful)
            moves = []
            for token, log_prob in tried.items():
                # A likely token needs less attention to begin a term. A bare space says nothing.
                natural = (log_prob > _UNFORCED or not free) and self._pieces.folded[token] != " "
                after = tracker.advance(state, token, (opened or near) if natural else opened)
                moves.append((token, log_prob, after))
            # Only the likeliest way on is free; other spellings of a term pay the difference.
            cost = max((lp for _, lp, after in moves if after.bank > state.bank), default=0.0)
            for token, log_prob, after in moves:
                if not after.readings:
                    continue
                penalty = tracker.penalty(state) if token == job.end else after.readings[0].paid
                credit = hypothesis.credit
                if after.bank > state.bank:
                    credit = min(credit - trust * cost, self._dearest * math.ceil(after.bank))
                elif after.bank < state.bank:  # a term was abandoned
                    credit *= after.bank / state.bank
                if after.bank <= state.bank and meaningful[token]:
                    log_prob -= stray
                if penalty < math.inf:
                    merit = hypothesis.score + log_prob - penalty
                    candidates.append((after.bank, merit, index, token, after, penalty, credit))
        return candidates

    def _letters_left(self, state: State) -> int:
        met = state.readings[0].met
        return sum(c.letters for at, c in enumerate(self._job.constraints) if not met >> at & 1)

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
