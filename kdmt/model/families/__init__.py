"""One small loader for each family that runs on our Transformer."""

from typing import Any, Protocol

from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families import m2m100, marian, t5
from kdmt.model.families.tensors import Tensors
from kdmt.model.spec import Spec, Weights
from kdmt.model.vocabulary import Vocabulary


class Family(Protocol):
    def spec(self, config: dict[str, Any]) -> Spec | None:
        """None for a variant that our Transformer cannot describe."""

    def weights(self, config: dict[str, Any], spec: Spec, tensors: Tensors) -> Weights: ...

    def vocabulary(self, checkpoint: Checkpoint, size: int, source: str, target: str) -> Vocabulary:
        """Raises KdmtError if the model lacks the language pair."""


FAMILIES: dict[str, Family] = {"t5": t5, "marian": marian, "m2m_100": m2m100}
