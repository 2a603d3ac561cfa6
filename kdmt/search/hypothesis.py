"""A partial translation, and a way to extend one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.search.tracker import State


class Hypothesis(NamedTuple):
    score: float  # summed log-probability
    token: int
    row: int  # in the decoder, of the hypothesis without this token
    parent: "Hypothesis | None" = None
    attention: NDArray[np.float32] | None = None  # of the step that chose the token, all rows
    state: State | None = None
    credit: float = 0.0  # the log-probability that its well-placed terms cost
    recent: tuple[int, ...] = ()  # its last tokens, as many as decide about merging


# Bank, score less penalty, index of the parent, token, state, penalty, credit. There are dozens for
# each sentence and step, so this is a plain tuple; the first four fields sort it.
Extension = tuple[float, float, int, int, State | None, float, float]
