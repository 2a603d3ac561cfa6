"""The operations on the int8 kernels. No torch is imported on this path."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Step
from kdmt.model.int8 import attention, rows
from kdmt.model.int8.balance import balanced
from kdmt.model.int8.jit import INSTRUCTIONS
from kdmt.model.int8.product import COLUMN_MULTIPLE, pack
from kdmt.model.int8.rows import Floats
from kdmt.model.int8.simd import LANES
from kdmt.model.ops import AttentionIndex, Ints
from kdmt.model.spec import Spec, Weights

_ACTIVATIONS = {
    "relu": rows.RELU,
    "silu": rows.SILU,
    "gelu": rows.GELU,
    "gelu_tanh": rows.GELU_TANH,
}
_NOTHING = np.zeros((0, 0), np.float32)
_PARTS = ("panels", "sums", "scales", "bias")


def supports(spec: Spec) -> bool:
    """Whether this CPU has a quick int8 product, and the model's sizes fill whole vectors."""
    sizes = (spec.width, spec.head_size * _heads_together(spec), *spec.hidden_sizes)
    return INSTRUCTIONS is not None and all(size % COLUMN_MULTIPLE == 0 for size in sizes)


def _heads_together(spec: Spec) -> int:
    return math.gcd(spec.heads, LANES)


def quantise(spec: Spec, weights: Weights) -> Iterator[tuple[str, NDArray]]:
    """The arrays that Int8Ops reads."""
    together = _heads_together(spec)
    # Reordering the projections interleaves the heads at no cost, as attention wants them.
    order = np.arange(3 * spec.inner).reshape(-1, together, spec.head_size).swapaxes(1, 2).ravel()
    for weight in balanced(weights):
        values = weight.weight.numpy()
        bias = None if weight.bias is None else weight.bias.numpy()
        if weight.name.endswith((".qkv", ".q", ".kv")):
            values = values[order[: len(values)]]
            bias = None if bias is None else bias[order[: len(bias)]]
        elif weight.name.endswith((".self.out", ".cross.out")):
            values = values[:, order[: spec.inner]]
        elif weight.name.endswith(".distances"):
            bands = values.T.reshape(values.shape[1], -1, together)
            values = np.tile(bands, LANES // together).reshape(len(bands), -1)

        if weight.kind == "linear":
            yield from ((f"{weight.name}/{part}", a) for part, a in pack(values, bias).items())
        elif weight.kind == "norm":
            yield weight.name, np.stack([values, np.zeros_like(values) if bias is None else bias])
        else:
            yield weight.name, values


class Int8Ops:
    def __init__(self, spec: Spec, arrays: Mapping[str, NDArray]) -> None:
        self._spec, self._arrays = spec, arrays
        names = {name.partition("/")[0] for name in arrays if "/" in name}
        self._linears = {name: [arrays[f"{name}/{part}"] for part in _PARTS] for name in names}
        self._norm = rows.RMS_NORM if spec.rms_norm else rows.LAYER_NORM
        self._activation = _ACTIVATIONS[spec.activation]
        self._together = _heads_together(spec)

    def embed(self, stack: str, tokens: Ints, positions: Ints) -> Floats:
        x = rows.embed(self._arrays[f"{stack}.tokens"], tokens)
        if (table := self._arrays.get(f"{stack}.positions")) is not None:
            x += table[positions]
        return x

    def norm(self, x: Floats, name: str) -> Floats:
        return rows.normalise(x, self._norm, self._arrays[name], self._spec.norm_eps)

    def linear(
        self,
        x: Floats,
        name: str,
        *,
        norm: str | None = None,
        activate: bool = False,
        add_to: Floats | None = None,
    ) -> Floats:
        how = self._norm if norm else self._activation if activate else rows.AS_IS
        gains = self._arrays[norm] if norm else _NOTHING
        target = _NOTHING if add_to is None else add_to
        return rows.linear(x, how, gains, self._spec.norm_eps, *self._linears[name], target)

    def cache(self, slots: int) -> NDArray[np.uint16]:
        return rows.aligned(4 * slots * self._spec.inner).view(np.uint16).reshape(slots, -1)

    def write_kv(self, cache: NDArray[np.uint16], slots: Ints, x: Floats) -> None:
        attention.write_kv(cache, slots, x)

    def plan(self, index: AttentionIndex, stack: str | None) -> tuple[NDArray, ...]:
        tiles, keys = attention.plan(index.slots, index.lengths, index.starts, index.shared)
        return tiles, keys, index.positions, self._arrays.get(f"{stack}.distances", _NOTHING)

    def attend(
        self,
        x: Floats,
        cache: NDArray,
        plan: tuple[NDArray, ...],
        cross_attention: Floats | None = None,
    ) -> Floats:
        cross_attention = _NOTHING if cross_attention is None else cross_attention
        return attention.attend(
            x, cache, *plan, cross_attention, self._spec.head_size, self._together
        )

    def zeros(self, rows: int, columns: int) -> Floats:
        return np.zeros((rows, columns), np.float32)

    def numpy(self, x: Floats) -> Floats:
        return x

    def rank(
        self,
        logits: Floats,
        cross_attention: Floats,
        count: int,
        banned: NDArray[np.bool_],
        full: bool,
    ) -> Step:
        vocab = self._spec.vocab_size
        tokens, log_probs, totals = rows.rank(logits, vocab, count, banned)
        return Step(tokens, log_probs, cross_attention, logits[:, :vocab], totals)
