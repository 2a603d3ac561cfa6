"""Nearest-neighbour decoding (Khandelwal et al., 2021), over a few sentences (Dai et al., 2023).

Each token of an approved translation votes for itself wherever the decoder is in a state like the
one that preceded it. Votes are added to the model's probabilities, so distant ones change nothing.
A vote shrinks as far as the model finds the token less likely here than in its own sentence: an
odd word of the client's is odd in both, and a wrong word or ending only here.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Step
from kdmt.profile import Profile

Floats = NDArray[np.float32]


def directions(states: Floats, centre: Floats) -> Floats:
    centred = states - centre
    return centred / np.sqrt(np.vecdot(centred, centred))[:, None]


@dataclass(frozen=True, slots=True, eq=False)
class Datastore:
    keys: Floats  # [entries, width] directions from the centre
    tokens: NDArray[np.intp]  # [entries] sorted
    log_probs: Floats  # [entries] of each token in its own sentence
    centre: Floats  # [width]

    def vote(self, step: Step, rows: slice, profile: Profile) -> None:
        """Change these rows of `step` in place."""
        assert step.states is not None and step.logits is not None
        logits, totals = step.logits[rows], step.log_totals[rows, None]
        queries = directions(step.states[rows], self.centre)
        # Not a matrix product, whose threads would compete with the workers.
        distances = 1 - np.vecdot(queries[:, None], self.keys)  # [rows, entries]
        lost = np.maximum(self.log_probs - (logits[:, self.tokens] - totals), 0)
        votes = profile.vote * np.exp(-distances / profile.temperature - profile.doubt * lost)
        starts = np.flatnonzero(np.diff(self.tokens, prepend=-1))
        voted, votes = self.tokens[starts], np.add.reduceat(votes, starts, 1)  # [rows, distinct]
        logits[:, voted] = np.logaddexp(logits[:, voted], np.log(votes + 1e-30) + totals)
        totals += np.log1p(votes.sum(1, keepdims=True))

        best = step.tokens[rows]  # [rows, count]
        each, count = np.arange(len(best))[:, None], best.shape[1]
        tokens = np.concatenate([best, np.broadcast_to(voted, votes.shape)], 1)
        log_probs = logits[each, tokens] - totals
        log_probs[:, :count][(best[..., None] == voted).any(-1)] = -np.inf  # those stand twice
        order = np.argsort(-log_probs, 1, kind="stable")[:, :count]
        step.tokens[rows], step.log_probs[rows] = tokens[each, order], log_probs[each, order]
