"""Picking tensors out of a checkpoint, with their shapes checked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kdmt.errors import KdmtError
from kdmt.model.spec import Activation, Weight

if TYPE_CHECKING:
    from torch import Tensor

# transformers' names for the activations that we have.
ACTIVATIONS: dict[str, Activation] = {
    "relu": "relu",
    "gelu": "gelu",
    "gelu_new": "gelu_tanh",
    "silu": "silu",
    "swish": "silu",
}


def _scaled(tensor: "Tensor", scale: float) -> "Tensor":
    return tensor if scale == 1 else tensor * scale


class Tensors:
    """Gives float32, or with `as_given` the tensors themselves, so that gradients reach them."""

    def __init__(self, model: str, tensors: Mapping[str, "Tensor"], as_given: bool = False) -> None:
        self._model, self._tensors, self._as_given = model, tensors, as_given

    def __contains__(self, name: str) -> bool:
        return name in self._tensors

    def get(self, shape: tuple[int, ...], *names: str) -> "Tensor":
        """The first of `names` that exists, since a tied tensor is stored under any one."""
        name = next(filter(self.__contains__, names), None)
        if name is None:
            raise KdmtError(f"model {self._model}: the weights lack {names[0]}")
        tensor = self._tensors[name]
        # The kernels check no bounds, so a wrong shape must stop here.
        if tensor.shape != shape:
            found = list(tensor.shape)
            raise KdmtError(f"model {self._model}: {name} is {found}, but its config says {shape}")
        return tensor if self._as_given else tensor.detach().float()

    def linear(self, name: str, shape: tuple[int, int], parts: dict[str, float]) -> Weight:
        """The modules in `parts`, each times its scale, stacked into one product."""
        import torch

        def stacked(kind: str, shape: tuple[int, ...]) -> "Tensor":
            found = [_scaled(self.get(shape, f"{p}.{kind}"), scale) for p, scale in parts.items()]
            return torch.cat(found) if found[1:] else found[0]

        biased = any(f"{part}.bias" in self for part in parts)
        bias = stacked("bias", shape[:1]) if biased else None
        return Weight(name, "linear", stacked("weight", shape), bias)

    def norm(self, name: str, width: int, module: str) -> Weight:
        bias = self.get((width,), f"{module}.bias") if f"{module}.bias" in self else None
        return Weight(name, "norm", self.get((width,), f"{module}.weight"), bias)
