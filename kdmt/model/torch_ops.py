"""The operations in plain torch: float32 on a CPU, half precision on a GPU."""

from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from kdmt.decoding import Step
from kdmt.errors import KdmtError
from kdmt.model.ops import AttentionIndex, Ints
from kdmt.model.spec import Spec, Weights

ACTIVATIONS: dict[str, Any] = {
    "relu": functional.relu,
    "gelu": functional.gelu,
    "gelu_tanh": partial(functional.gelu, approximate="tanh"),
    "silu": functional.silu,
}


def find_device(name: str) -> torch.device:
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise KdmtError(f"device {name!r} is not available to this build of torch") from None


def rank_logits(
    logits: Tensor, cross_attention: Tensor, count: int, banned: NDArray[np.bool_], full: bool
) -> Step:
    logits = logits.float()  # [rows, vocab]
    totals = logits.logsumexp(-1)
    allowed = logits.masked_fill(torch.from_numpy(banned).to(logits.device), -torch.inf)
    best, tokens = allowed.topk(min(count, len(banned)))
    return Step(
        tokens.int().cpu().numpy(),
        (best - totals[:, None]).cpu().numpy(),
        cross_attention.float().cpu().numpy(),
        logits.cpu().numpy() if full else None,
        totals.cpu().numpy(),
    )


class TorchOps:
    """Products run in `dtype`; the residual stream, norms and softmax stay in float32."""

    def __init__(self, spec: Spec, weights: Weights, device: torch.device, dtype: torch.dtype):
        self._spec, self._device, self._dtype = spec, device, dtype
        self._weights: dict[str, tuple[Tensor, Tensor | None]] = {}
        for weight in weights:
            # T5's feed-forward output exceeds float16's range.
            overflows = dtype == torch.float16 and weight.name.endswith("ff.out")
            kind = dtype if weight.kind == "linear" and not overflows else torch.float32
            bias = None if weight.bias is None else weight.bias.to(device, kind)
            self._weights[weight.name] = weight.weight.to(device, kind), bias

    def embed(self, stack: str, tokens: Ints, positions: Ints) -> Tensor:
        x = self._weights[f"{stack}.tokens"][0][self._indices(tokens)]
        if table := self._weights.get(f"{stack}.positions"):
            x += table[0][self._indices(positions)]
        return x

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self._weights[name]
        if self._spec.rms_norm:
            return functional.rms_norm(x, weight.shape, weight, self._spec.norm_eps)
        return functional.layer_norm(x, weight.shape, weight, bias, self._spec.norm_eps)

    def linear(
        self,
        x: Tensor,
        name: str,
        *,
        norm: str | None = None,
        activate: bool = False,
        add_to: Tensor | None = None,
    ) -> Tensor:
        weight, bias = self._weights[name]
        if norm:
            x = self.norm(x, norm)
        x = x.to(weight.dtype)
        if activate:
            x, gate = x.chunk(2, -1) if self._spec.gated else (x, 1)
            x = ACTIVATIONS[self._spec.activation](x) * gate
        out = functional.linear(x, weight, bias)
        return out if add_to is None else add_to + out

    def cache(self, slots: int) -> Tensor:
        cache = torch.empty(slots, 2 * self._spec.inner, device=self._device, dtype=self._dtype)
        cache[0] = 0  # padding is masked, but must not hold a NaN
        return cache

    def write_kv(self, cache: Tensor, slots: Ints, x: Tensor) -> None:
        cache[self._indices(slots)] = x[:, -cache.shape[1] :]

    def plan(self, index: AttentionIndex, stack: str | None) -> tuple[Tensor, ...]:
        """Queries are padded into groups that share their keys."""
        starts = index.starts if index.shared else np.arange(index.starts[-1] + 1)
        sizes = np.diff(starts)[:, None]
        offsets = np.arange(sizes.max())
        # A group with fewer queries repeats its last one, and the copies are dropped at the end.
        rows = starts[:-1, None] + np.minimum(offsets, sizes - 1)  # [groups, query]
        slots = self._indices(index.slots)  # [groups, key]
        bias = torch.where(slots == 0, -torch.inf, 0.0)[:, None]  # [groups, 1, key]
        if table := self._weights.get(f"{stack}.distances"):
            first = self._indices(self._spec.max_positions - index.positions[rows])
            bias = bias + table[0][:, first[..., None] + torch.arange(slots.shape[1]).to(first)]
        return self._indices(rows), slots, bias, self._indices(np.flatnonzero(offsets < sizes))

    def attend(
        self,
        x: Tensor,
        cache: Tensor,
        plan: tuple[Tensor, ...],
        cross_attention: Tensor | None = None,
    ) -> Tensor:
        rows, slots, bias, real = plan
        inner, heads = self._spec.inner, (self._spec.heads, self._spec.head_size)
        queries = x[rows, :inner].unflatten(-1, heads)  # [groups, query, head, size]
        keys, values = cache[slots].unflatten(-1, (2, *heads)).unbind(2)
        probs = (torch.einsum("gqhd,gkhd->hgqk", queries, keys) + bias).softmax(-1)
        if cross_attention is not None:
            cross_attention += probs.square().sum(0).flatten(0, 1)[real]
        mixed = torch.einsum("hgqk,gkhd->gqhd", probs.to(values.dtype), values)
        return mixed.reshape(-1, inner)[real]

    def zeros(self, rows: int, columns: int) -> Tensor:
        return torch.zeros(rows, columns, device=self._device)

    def numpy(self, x: Tensor) -> NDArray[np.float32]:
        return x.float().cpu().numpy()

    rank = staticmethod(rank_logits)

    def _indices(self, values: NDArray[np.integer]) -> Tensor:
        # CUDA stages pageable memory before it returns. mps would read it after it is freed.
        is_safe = self._device.type == "cuda"
        return torch.from_numpy(values).to(self._device, torch.long, non_blocking=is_safe)
