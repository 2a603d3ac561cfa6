"""Dropout that costs one multiplication."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

_POOL = 1 << 23  # elements


@dataclass(frozen=True, slots=True)
class Dropout:
    rate: float = 0.0

    def __call__(self, x: Tensor) -> Tensor:
        """Drawing a mask takes a CPU longer than the layer's products, so masks are windows at
        random places in one long mask."""
        if not self.rate:
            return x
        if x.device.type != "cpu":
            return functional.dropout(x, self.rate)
        pool = _pool(self.rate, x.dtype, max(_POOL, 2 << x.numel().bit_length()))
        start = int(torch.randint(len(pool) - x.numel(), ()))
        return x * pool[start : start + x.numel()].view(x.shape)


@cache
def _pool(rate: float, dtype: torch.dtype, size: int) -> Tensor:
    kept = torch.rand(size, generator=torch.Generator().manual_seed(0)) >= rate
    return kept.to(dtype) / (1 - rate)


@dataclass(frozen=True, slots=True)
class Dropouts:
    stream: Dropout = Dropout()  # on what is added to the residual stream
    hidden: Dropout = Dropout()  # inside a feed-forward block
    attention: Dropout = Dropout()

    @classmethod
    def of(cls, config: dict[str, Any], rate: float | None) -> "Dropouts":
        """The model's own rates. `rate` replaces the main one, and scales the others with it."""
        names = ("dropout", "activation_dropout", "attention_dropout")
        rates = [config.get("dropout_rate", config.get(name, 0.0)) for name in names]
        if rate is not None:
            rates = [rate, *(min(own * rate / (rates[0] or 1), rate) for own in rates[1:])]
        return cls(*map(Dropout, rates))
