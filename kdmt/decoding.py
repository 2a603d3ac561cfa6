"""The contract between search and a model: encode, then step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class Allowed:
    """What a model may write."""

    banned: NDArray[np.bool_]  # [vocab]
    ends: Sequence[int] = ()  # where several tokens end a sentence: the first stands for them all


@dataclass(frozen=True, slots=True)
class Step:
    """A model's view of the next token, for each row."""

    tokens: NDArray[np.int32]  # [rows, count] the likeliest allowed tokens, best first
    log_probs: NDArray[np.float32]  # [rows, count]
    attention: NDArray[np.float32]  # [rows, longest source] unnormalised
    logits: NDArray[np.float32] | None  # [rows, vocab], at least when asked for in full
    log_totals: NDArray[np.float32]  # [rows] a logit minus this is a log-probability
    states: NDArray[np.float32] | None = None  # [rows, width] in full, if the model shows them

    def log_prob(self, row: int, token: int) -> float:
        assert self.logits is not None
        return float(self.logits[row, token] - self.log_totals[row])


class Decoder(Protocol):
    """The hypotheses of one search, as rows. Rows of one source stay next to each other."""

    refills: bool  # whether sources may be added while others are being decoded

    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        """Append one empty row for each source, and return the index of the first."""

    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        """Replace the rows: row i becomes row `parents[i]` extended by `tokens[i]`."""
