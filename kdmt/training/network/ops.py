"""The Transformer's operations for training: whole sentences, gradients, dropout, no padding."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kdmt.model.ops import AttentionIndex, Ints
from kdmt.model.spec import Spec, Weights
from kdmt.model.torch_ops import ACTIVATIONS
from kdmt.training.network.dropout import Dropouts
from kdmt.training.network.head import project

_SPREAD = 1.6  # of the lengths in one group, since attention pads a group to its longest


@dataclass(frozen=True, slots=True)
class _Plan:
    first_slot: int
    queries: Tensor  # each group's [sentences, heads, query], as rows of one head's width
    keys: Tensor  # the same for keys and values
    biases: list[Tensor]  # for each group [sentences, heads or 1, query, key]
    back: Tensor  # [rows * heads] where each real query stands in `queries`


class TrainingOps:
    """A cache is a dict here: it holds the rows that were written, by their first slot."""

    def __init__(self, spec: Spec, weights: Weights, dtype: torch.dtype, drop: Dropouts) -> None:
        self._spec, self._dtype, self._drop = spec, dtype, drop
        self._weights = {weight.name: weight for weight in weights}
        self._device = self._weights["head"].weight.device

    def embed(self, stack: str, tokens: Ints, positions: Ints) -> Tensor:
        found = self._weights[f"{stack}.tokens"]
        x = functional.embedding(self._indices(tokens), found.weight, sparse=True) * found.scale
        if table := self._weights.get(f"{stack}.positions"):
            x = x + table.weight[positions].to(self._device)
        return self._drop.stream(x)

    def norm(self, x: Tensor, name: str) -> Tensor:
        found, eps = self._weights[name], self._spec.norm_eps
        if not self._spec.rms_norm:
            return functional.layer_norm(x, x.shape[1:], found.weight, found.bias, eps)
        x = _RmsNorm.apply(x, found.weight, eps)
        return self._drop.stream(x) if name.count(".") == 1 else x  # T5 ends each stack so

    def linear(
        self,
        x: Tensor,
        name: str,
        *,
        norm: str | None = None,
        activate: bool = False,
        add_to: Tensor | None = None,
    ) -> Tensor:
        found = self._weights[name]
        x = (self.norm(x, norm) if norm else x).to(self._dtype)
        if activate:
            x, *gate = x.chunk(2, -1) if self._spec.gated else (x,)
            x = ACTIVATIONS[self._spec.activation](x)
            x = self._drop.hidden(x * gate[0] if gate else x)
        bias = None if found.bias is None else found.bias.to(self._dtype)
        if name == "head":
            logits = project(x * found.scale, found.weight)
            return logits if bias is None else logits.add_(bias)
        out = functional.linear(x, found.weight.to(self._dtype), bias)
        return out if add_to is None else add_to + self._drop.stream(out)

    def write_kv(self, cache: dict[int, Tensor], slots: Ints, x: Tensor) -> None:
        cache[int(slots[0])] = x

    def plan(self, index: AttentionIndex, stack: str | None) -> _Plan:
        heads, counts = self._spec.heads, np.diff(index.starts)
        first_slot, each_head = int(index.slots[0, 0]), np.arange(heads)[:, None]
        queries, keys, biases, reals = [], [], [], []
        for group in _groups(np.maximum(counts, index.lengths)):
            query_positions, key_positions = (
                np.arange(counts[group].max()),
                np.arange(index.lengths[group].max()),
            )
            # Padding repeats a sentence's last row: masked as a key, and dropped as a query.
            rows = index.starts[group, None] + np.minimum(query_positions, counts[group, None] - 1)
            slots = index.slots[
                group[:, None], np.minimum(key_positions, index.lengths[group, None] - 1)
            ]
            queries.append((rows[:, None] * heads + each_head).ravel())
            keys.append(((slots - first_slot)[:, None] * heads + each_head).ravel())
            reals.append(np.repeat(query_positions < counts[group, None], heads, 0).ravel())
            masked = (key_positions >= index.lengths[group, None])[
                :, None, None
            ]  # [sentences, 1, 1, key]
            if stack == "decoder":
                masked = masked | (key_positions > query_positions[:, None])
            bias = torch.from_numpy(np.where(masked, np.float32(-1e9), 0)).to(self._device)
            if table := self._weights.get(f"{stack}.distances"):
                distances = key_positions - query_positions[:, None] + self._spec.max_positions
                bias = bias + table.weight[:, self._indices(distances)]
            biases.append(bias.expand(-1, -1, len(query_positions), -1))
        query, real = np.concatenate(queries), np.flatnonzero(np.concatenate(reals))
        back = real[np.argsort(query[real])]
        key = np.concatenate(keys)
        return _Plan(
            first_slot, self._indices(query), self._indices(key), biases, self._indices(back)
        )

    def attend(self, x: Tensor, cache: dict[int, Tensor], plan: _Plan, watch: None) -> Tensor:
        inner, heads, size = self._spec.inner, self._spec.heads, self._spec.head_size
        stored = cache[plan.first_slot]
        parts = stored.split(inner, 1) if stored is x else (x, *stored.split(inner, 1))
        shapes = [(len(bias), heads, *bias.shape[2:]) for bias in plan.biases]

        def grouped(part: Tensor, rows: Tensor, axis: int) -> Iterator[Tensor]:
            gathered = part.float().reshape(-1, size).index_select(0, rows)
            split = gathered.split([shape[0] * heads * shape[axis] for shape in shapes])
            return (one.view(*s[:2], s[axis], size) for one, s in zip(split, shapes, strict=True))

        mixed = []
        for queries, keys, values, bias in zip(
            grouped(parts[0], plan.queries, 2),  # [sentences, heads, query, size]
            grouped(parts[1], plan.keys, 3),
            grouped(parts[2], plan.keys, 3),
            plan.biases,
            strict=True,
        ):
            probs = self._drop.attention((queries @ keys.mT).add_(bias).softmax(-1))
            mixed.append((probs @ values).view(-1, size))
        return torch.cat(mixed).index_select(0, plan.back).view(-1, inner)

    def _indices(self, values: Any) -> Tensor:
        return torch.from_numpy(values).to(self._device, torch.long)


def _groups(lengths: Ints) -> Iterator[Any]:
    """The indices of sentences of like length."""
    order = np.argsort(lengths, kind="stable")
    while len(order):
        count = np.searchsorted(lengths[order], max(lengths[order[0]] * _SPREAD, 16), "right")
        yield order[:count]
        order = order[count:]


class _RmsNorm(torch.autograd.Function):
    """On a CPU, torch's own is made of small operations, and takes twice the passes."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, eps: float) -> Tensor:
        scale = (x.norm(dim=1, keepdim=True).square_() / x.shape[1] + eps).rsqrt_()
        unit = x * scale
        context.save_for_backward(unit, scale, weight)
        return unit * weight

    @staticmethod
    def backward(context: Any, grad: Tensor) -> tuple[Tensor, Tensor, None]:
        unit, scale, weight = context.saved_tensors
        both = grad * unit
        along = (both @ weight)[:, None] / unit.shape[1]
        return (grad * weight).addcmul_(unit, along, value=-1).mul_(scale), both.sum(0), None
