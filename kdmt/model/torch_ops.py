"""The operations in plain torch: float32 on a CPU, half precision on a GPU."""

from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from kdmt.decoding import Allowed, Step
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


def float_type(precision: str, device: torch.device) -> torch.dtype:
    if precision != "half":
        return torch.float32
    old_gpu = device.type == "cuda" and torch.cuda.get_device_capability(device) < (8, 0)
    return torch.float16 if old_gpu or device.type == "mps" else torch.bfloat16


def rank_logits(
    logits: Tensor, attention: Tensor, count: int, allowed: Allowed, full: bool
) -> Step:
    logits, banned = logits.float(), torch.from_numpy(allowed.banned)  # [rows, vocab]
    totals = logits.logsumexp(-1)
    if ends := list(allowed.ends):
        merged = logits[:, ends].logsumexp(-1)
        logits[:, ends], logits[:, ends[0]] = -torch.inf, merged
    best, tokens = logits.masked_fill(banned.to(logits.device), -torch.inf).topk(
        min(count, len(banned))
    )
    return Step(
        tokens.int().cpu().numpy(),
        (best - totals[:, None]).cpu().numpy(),
        attention.float().cpu().numpy(),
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
        cache = torch.empty(slots, 2 * self._spec.kv_inner, device=self._device, dtype=self._dtype)
        cache[0] = 0  # padding is masked, but must not hold a NaN
        return cache

    def write_kv(self, cache: Tensor, slots: Ints, x: Tensor) -> None:
        cache[self._indices(slots)] = x[:, -cache.shape[1] :]

    def rotate(self, qkv: Tensor, block: str, positions: Ints) -> None:
        spec, table = self._spec, self._weights["decoder.rotary"][0]
        cos, sin = table[self._indices(positions), None].chunk(2, -1)  # [rows, 1, size / 2]
        gains = self._weights.get(f"{block}.qk_norm")
        for side, part in enumerate(qkv.split([spec.inner, spec.kv_inner, spec.kv_inner], 1)[:2]):
            x = part.unflatten(1, (-1, spec.head_size)).float()  # [rows, heads, size]
            if gains:
                x = functional.rms_norm(x, x.shape[-1:], gains[0][side], spec.norm_eps)
            low, high = x.chunk(2, -1)
            part.copy_(torch.cat([low * cos - high * sin, high * cos + low * sin], -1).flatten(1))

    def plan(self, index: AttentionIndex, stack: str | None) -> tuple[Tensor, ...]:
        """Queries are padded into groups that share their keys."""
        starts = index.starts if index.shared else np.arange(index.starts[-1] + 1)
        sizes = np.diff(starts)[:, None]
        offsets = np.arange(sizes.max())
        # A group with fewer queries repeats its last one, and the copies are dropped at the end.
        rows = starts[:-1, None] + np.minimum(offsets, sizes - 1)  # [groups, query]
        slots = self._indices(index.slots)  # [groups, key]
        bias = torch.where(slots == 0, -torch.inf, 0.0)[:, None]  # [groups, 1, key]
        if index.causal:
            later = np.arange(slots.shape[1]) > index.positions[rows][..., None]
            bias = torch.where(self._indices(later) > 0, -torch.inf, bias)  # [groups, query, key]
        if table := self._weights.get(f"{stack}.distances"):
            first = self._indices(self._spec.max_positions - index.positions[rows])
            bias = bias + table[0][:, first[..., None] + torch.arange(slots.shape[1]).to(first)]
        return self._indices(rows), slots, bias, self._indices(np.flatnonzero(offsets < sizes))

    def head_weights(self, weights: NDArray[np.float32]) -> Tensor:
        return torch.from_numpy(weights).to(self._device)

    def attend(
        self, x: Tensor, cache: Tensor, plan: tuple[Tensor, ...], watch: tuple[Tensor, ...] | None
    ) -> Tensor:
        (rows, slots, bias, real), spec = plan, self._spec
        heads = (spec.heads // spec.groups, spec.groups)
        # [groups, query, key head, its query heads, size]
        queries = x[rows, : spec.inner].unflatten(-1, (*heads, spec.head_size))
        keys, values = cache[slots].unflatten(-1, (2, heads[0], spec.head_size)).unbind(2)
        probs = (torch.einsum("gqhnd,gkhd->hngqk", queries, keys).flatten(0, 1) + bias).softmax(-1)
        if watch:
            weights, attention = watch
            attention += torch.tensordot(weights, probs.square(), 1).flatten(1, 2)[:, real]
        probs = probs.to(values.dtype).unflatten(0, heads)
        return torch.einsum("hngqk,gkhd->gqhnd", probs, values).reshape(-1, spec.inner)[real]

    def zeros(self, *shape: int) -> Tensor:
        return torch.zeros(shape, device=self._device)

    def numpy(self, x: Tensor) -> NDArray[np.float32]:
        return x.float().cpu().numpy()

    rank = staticmethod(rank_logits)

    def _indices(self, values: NDArray) -> Tensor:
        # CUDA stages pageable memory before it returns. mps would read it after it is freed.
        is_safe = self._device.type == "cuda"
        return torch.from_numpy(values).to(self._device, torch.long, non_blocking=is_safe)
