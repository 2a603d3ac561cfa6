"""Gradient descent with whitened inputs (FOOF; Benzing 2022).

A few directions hold nearly all the variance of a pretrained layer's inputs, and a plain gradient
lies mostly in those. Multiplied by the inverse of their covariance, it becomes the step that
learns the batch with the least change to what the layer does with other text.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from accelerate.utils import broadcast
from torch import Tensor

from kdmt.training.augmentation import Example
from kdmt.training.network.forward import Network

_DAMPING = 0.1  # of an input's median variance
_MOMENTUM = 0.9
_STEP = 0.75  # a row's root mean square, in learning rates
_WIDEST = 4096  # inputs; a wider layer's covariance would outweigh the layer


@torch.no_grad()
def preconditioners(network: Network, batches: Iterable[Sequence[Example]]) -> dict[Tensor, Tensor]:
    """For each linear layer's weight, the inverse covariance of its inputs [inputs, inputs]."""
    sums: dict[Tensor, Tensor] = {}
    first: dict[Tensor, Tensor] = {}  # of the weights that read the same input
    read: dict[Tensor, Tensor] = {}  # this pass's inputs, each with that weight

    def record(weight: Tensor, _: Any, inputs: tuple[Tensor]) -> None:
        first[weight] = read.setdefault(inputs[0], weight)
        if first[weight] is weight:
            x = inputs[0].flatten(0, -2).to(network.dtype)  # [tokens, inputs]
            sums[weight] = sums.get(weight, 0) + (x.T @ x).float()

    head = network.model.get_output_embeddings()
    hooks = [
        layer.register_forward_pre_hook(partial(record, layer.weight))
        for layer in network.model.modules()
        if isinstance(layer, torch.nn.Linear) and layer is not head and layer.in_features <= _WIDEST
    ]
    network.eval()
    for batch in batches:
        network.by_transformers([one.source for one in batch], [one.inputs for one in batch])
        read.clear()
    for hook in hooks:
        hook.remove()
    # Every process must take the very same steps.
    inverses = {w: broadcast(_inverse(sums.pop(w)).to(network.dtype)) for w in list(sums)}
    return {weight: inverses[one] for weight, one in first.items()}


def _inverse(covariance: Tensor) -> Tensor:
    variances = covariance.diagonal()
    covariance /= variances[variances > 0].median()
    variances += _DAMPING
    return torch.linalg.inv(covariance).contiguous()


class Whitened(torch.optim.Optimizer):
    """Momentum, whitened, with each row's step brought to one size."""

    def __init__(self, groups: list[dict[str, Any]], inverses: Mapping[Tensor, Tensor]) -> None:
        super().__init__(groups, {})
        self._inverses = inverses

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                state, inverse = self.state[weight], self._inverses[weight]
                if not state:
                    state["momentum"] = torch.zeros_like(weight)
                momentum = state["momentum"].lerp_(weight.grad, 1 - _MOMENTUM)
                step = (momentum.to(inverse.dtype) @ inverse).float()  # [outputs, inputs]
                sizes = step.norm(dim=1, keepdim=True).clamp_(min=1e-12)
                weight.addcdiv_(step, sizes, value=-group["lr"] * _STEP * len(inverse) ** 0.5)
