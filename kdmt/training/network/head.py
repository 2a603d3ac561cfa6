"""The output layer, whose backward pass skips the tokens that a batch has nothing to say about."""

from typing import Any

import torch
from torch import Tensor

# Of the largest gradient. bfloat16 would round smaller ones away in the sum.
_NEGLIGIBLE = 2.0**-12


def project(x: Tensor, weight: Tensor) -> Tensor:
    """Logits [rows, vocab] in the type of `x`. The weight's gradient may be sparse."""
    if x.dtype == torch.bfloat16 and x.device.type == "cpu":
        return _SparseProjection.apply(x, weight)
    return x @ weight.to(x.dtype).T


class _SparseProjection(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor) -> Tensor:
        weight = weight.to(x.dtype)
        context.save_for_backward(x, weight)
        return x @ weight.T

    @staticmethod
    def backward(context: Any, grad: Tensor) -> tuple[Tensor, Tensor | None]:
        x, weight = context.saved_tensors
        largest = torch.maximum(grad.amax(0), -grad.amin(0))  # [vocab]
        kept = (largest >= largest.max() * _NEGLIGIBLE).nonzero()[:, 0]
        # As integers, since torch would gather bfloat16 by way of float32.
        grad = grad.view(torch.int16).gather(1, kept.expand(len(grad), -1)).view(x.dtype)
        weight_grad = None
        if context.needs_input_grad[1]:
            rows = (grad.T @ x).float()  # [kept, width]
            weight_grad = torch.sparse_coo_tensor(
                kept[None], rows, weight.shape, check_invariants=False
            )
        return grad @ weight.index_select(0, kept), weight_grad
