"""What loading asks of a way to run a model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Allowed, Decoder

Sentences = Sequence[Sequence[int]]
Floats = NDArray[np.float32]


class Reading(NamedTuple):
    """Of one sentence pair, in one pass."""

    keys: Floats  # [labels, width] as `Step.states`
    log_probs: Floats  # [labels]
    attention: Floats  # [labels, source] unnormalised


class Backend(Protocol):
    def each_heads_attention(self, source: Sequence[int], labels: Sequence[int]) -> Floats:
        """[layers, heads, labels, source], squared. A model without attention has no layers."""

    def decoder(self, heads: Floats, allowed: Allowed) -> Decoder:
        """Whose attention is the sum over the heads, weighted by `heads` [layers, heads]."""
