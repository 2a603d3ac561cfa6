"""Grid beam search: hypotheses compete only with those that are as far in their constraints.

The full grid keeps a beam in each bank (Hokamp and Liu, 2017). The shared budget deals one
beam out over the banks (Post and Vilar, 2018), so its cost does not grow with the terms.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from kdmt.decoding import Step
from kdmt.search.job import Job, SearchSettings
from kdmt.search.pieces import PieceIndex
from kdmt.search.tracker import State, Tracker

# Bank, score less penalty, index of the parent, token, state, penalty. There are dozens for each
# sentence and step, so this is a plain tuple; the first four fields sort it.
Candidate = tuple[float, float, int, int, State | None, float]

_GATE = 0.3  # share of attention on a term's source words at which it may be forced
_UNFORCED = -1.0  # a token this likely is the model's own choice, wherever attention is
_LETTER_WORTH = 0.7  # log-probability; favours whole pieces over spelling a term out
_TERM_WORTH = 6.0  # log-probability; sets banks against each other when the beam is short


class Grid:
    def __init__(self, job: Job, pieces: PieceIndex) -> None:
        self._job, self._pieces = job, pieces
        self._tracker = Tracker(job.constraints, job.bans, pieces)
        self.start = self._tracker.start
        self._spans = np.zeros((len(job.source), len(job.constraints)), np.float32)
        for index, constraint in enumerate(job.constraints):
            self._spans[list(constraint.source) or slice(None), index] = 1
        # From here on the gates stay open, so that every term still fits.
        letters = sum(len(word[0]) + 1 for c in job.constraints for word in c.phrases[0].words)
        self._last_call = job.max_length - letters - 1

    def candidates(
        self,
        step: Step,
        first: int,
        live: Sequence[tuple[float, Any]],  # score and state
        options: list[dict[int, float]],  # for each hypothesis, tokens and log-probabilities
        length: int,
        free: bool,  # whether other tokens may be tried too
    ) -> list[Candidate]:
        job, tracker = self._job, self._tracker
        attention = job.shares(step.attention[first : first + len(live), : len(job.source)])
        candidates: list[Candidate] = []
        for index, shares in enumerate((attention @ self._spans).tolist()):
            (score, state), tried = live[index], options[index]
            everything = tuple(sorted(range(len(shares)), key=lambda at: -shares[at]))
            opened = tuple(at for at in everything if shares[at] >= _GATE)
            if length >= self._last_call or next(iter(tried)) == job.end:
                opened = everything
            if free:
                tried |= self._useful(step, first + index, state, opened)
            for token, log_prob in tried.items():
                if token == job.end:
                    after, penalty = state, tracker.penalty(state)
                else:
                    allowed = everything if log_prob > _UNFORCED or not free else opened
                    after = tracker.advance(state, token, allowed)
                    penalty = after.readings[0].paid if after.readings else math.inf
                if penalty < math.inf:
                    merit = score + log_prob - penalty
                    candidates.append((after.bank, merit, index, token, after, penalty))
        return candidates

    def _useful(self, step: Step, row: int, state: State, opened: tuple[int, ...]) -> dict[int, float]:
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

    # The furthest hypothesis always stays, which is the guarantee. So does the best of each bank
    # that no further bank outscores; the rest go by score with credit for progress.
    ranked, best = [], -math.inf
    for members in banks:
        for rank, candidate in enumerate(members):
            leads = rank == 0 and candidate[1] > best
            best = max(best, candidate[1])
            ranked.append((leads, candidate[1] + _TERM_WORTH * candidate[0], candidate))
    rest = sorted(ranked[1:], reverse=True)[: beam - 1]
    return ending, [banks[0][0], *(candidate for _, _, candidate in rest)]
