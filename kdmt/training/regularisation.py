"""When dropout and R-Drop begin.

They work against learning by heart, and slow all other learning. So while the pairs are still
new to a pretrained model, both cost more than they give.
"""

import math
from dataclasses import dataclass

from kdmt.training.config import RDROP, TrainConfig

_DROPOUT_AFTER, _RDROP_AFTER = 2.0, 2.0  # epochs


@dataclass(frozen=True, slots=True)
class Regularisers:
    """Those of one step."""

    dropout: bool = True
    rdrop: float = 0.0
    rdrop_encoder: float = 0.0

    @property
    def copies(self) -> int:
        """Passes over the batch."""
        return 2 if self.rdrop or self.rdrop_encoder else 1


@dataclass(frozen=True, slots=True)
class Regularisation:
    rdrop: float
    rdrop_encoder: float
    dropout_from: int = 0  # steps
    rdrop_from: int = 0

    @classmethod
    def of(cls, config: TrainConfig, steps_an_epoch: float) -> "Regularisation":
        """What the user has set holds from the first step."""
        recipe = config.recipe
        if recipe.rdrop is not None:
            return cls(recipe.rdrop, recipe.rdrop_encoder)
        is_late = config.base and config.schedule.dropout is None and not recipe.rdrop_encoder
        return cls(
            RDROP,
            recipe.rdrop_encoder,
            math.ceil(_DROPOUT_AFTER * steps_an_epoch) if is_late else 0,
            math.ceil(_RDROP_AFTER * steps_an_epoch),
        )

    def at(self, step: int) -> Regularisers:
        rdrop = self.rdrop * (step >= self.rdrop_from)
        return Regularisers(step >= self.dropout_from, rdrop, self.rdrop_encoder)

    def passes(self, steps: int) -> int:
        """Over a batch, in the first `steps`."""
        single = min(self.rdrop_from, steps)
        return single * self.at(0).copies + (steps - single) * self.at(single).copies
