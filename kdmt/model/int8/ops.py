"""The operations on the int8 kernels. No torch is imported on this path."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Allowed, Step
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
_UNWATCHED = _NOTHING, np.zeros((0, 0, 0), np.float32)
_MIXED = 512  # channels, at most
_PARTS = ("panels", "sums", "scales", "bias")


def supports(spec: Spec) -> bool:
    """Whether this CPU has a quick int8 product, and the model's sizes fill whole vectors."""
    sizes = (spec.width, spec.head_size * _heads_together(spec), *spec.hidden_sizes)
    return INSTRUCTIONS is not None and all(size % COLUMN_MULTIPLE == 0 for size in sizes)


def _heads_together(spec: Spec) -> int:
    return math.gcd(spec.heads // spec.groups, LANES)


def _block(spec: Spec, depth: int) -> int:
    """A decoder-only model has a few channels that are hundreds of times the rest, and a row has
    one scale. So inputs and weights are both rotated, which spreads those out (QuaRot)."""
    return 0 if spec.encoder_layers else math.gcd(depth, _MIXED)


def _head_order(spec: Spec) -> NDArray[np.intp]:
    """Each key head's first query head, then each one's second, and so on."""
    return np.arange(spec.heads).reshape(-1, spec.groups).T.ravel()


def _in_lanes(values: Floats, together: int) -> Floats:
    """From [rows, heads] to a vector for each band, in which every lane has its head's value."""
    bands = values.reshape(len(values), -1, together)
    return np.tile(bands, LANES // together).reshape(len(bands), -1)


def quantise(spec: Spec, weights: Weights) -> Iterator[tuple[str, NDArray]]:
    """The arrays that Int8Ops reads."""
    together = _heads_together(spec)
    # Reordering the projections interleaves the heads at no cost, as attention wants them.
    heads = np.arange(spec.inner + 2 * spec.kv_inner).reshape(-1, spec.head_size)
    heads[: spec.heads] = heads[_head_order(spec)]
    order = heads.reshape(-1, together, spec.head_size).swapaxes(1, 2).ravel()
    for weight in balanced(weights):
        values = weight.weight.numpy()
        bias = None if weight.bias is None else weight.bias.numpy()
        if weight.name.endswith((".qkv", ".q", ".kv")):
            values = values[order[: len(values)]]
            bias = None if bias is None else bias[order[: len(bias)]]
        elif weight.name.endswith((".self.out", ".cross.out")):
            values = values[:, order[: spec.inner]]
        elif weight.name.endswith(".distances"):
            values = _in_lanes(values.T, together)
        elif weight.name.endswith((".rotary", ".qk_norm")):
            values = values.repeat(together, 1)

        if weight.kind == "linear":
            if block := _block(spec, values.shape[1]):
                values = rows.mixed(np.ascontiguousarray(values / np.float32(block)), block)
            yield from ((f"{weight.name}/{part}", a) for part, a in pack(values, bias).items())
        elif weight.kind == "norm":
            yield weight.name, np.stack([values, np.zeros_like(values) if bias is None else bias])
        else:
            yield weight.name, values


class Int8Ops:
    def __init__(self, spec: Spec, arrays: Mapping[str, NDArray]) -> None:
        self._spec, self._arrays = spec, arrays
        names = {name.partition("/")[0] for name in arrays if "/" in name}
        self._linears = {
            name: (
                _block(spec, 4 * arrays[f"{name}/panels"].shape[1]),
                *(arrays[f"{name}/{part}"] for part in _PARTS),
            )
            for name in names
        }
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
        return rows.aligned(4 * slots * self._spec.kv_inner).view(np.uint16).reshape(slots, -1)

    def write_kv(self, cache: NDArray[np.uint16], slots: Ints, x: Floats) -> None:
        attention.write_kv(cache, slots, x)

    def rotate(self, qkv: Floats, block: str, positions: Ints) -> None:
        table, gains = (
            self._arrays["decoder.rotary"],
            self._arrays.get(f"{block}.qk_norm", _NOTHING),
        )
        spec = self._spec
        attention.rotate(qkv, spec.inner, positions, table, gains, spec.norm_eps, self._together)

    def plan(self, index: AttentionIndex, stack: str | None) -> tuple[NDArray, ...]:
        tiles, keys = attention.plan(
            index.slots, index.lengths, index.starts, index.positions, index.shared, index.causal
        )
        return tiles, keys, index.positions, self._arrays.get(f"{stack}.distances", _NOTHING)

    def head_weights(self, weights: Floats) -> Floats:
        lanes = _in_lanes(weights[:, _head_order(self._spec)], self._together)
        return np.ascontiguousarray(lanes * np.float32(self._together / LANES))

    def attend(
        self, x: Floats, cache: NDArray, plan: tuple[NDArray, ...], watch: tuple[Floats, ...] | None
    ) -> Floats:
        sizes = self._spec.groups, self._spec.head_size, self._together
        return attention.attend(x, cache, *plan, *(watch or _UNWATCHED), *sizes)

    def zeros(self, *shape: int) -> Floats:
        return np.zeros(shape, np.float32)

    def numpy(self, x: Floats) -> Floats:
        return x

    def rank(
        self, logits: Floats, attention: Floats, count: int, allowed: Allowed, full: bool
    ) -> Step:
        if ends := list(allowed.ends):
            merged = np.logaddexp.reduce(logits[:, ends], 1)
            logits[:, ends], logits[:, ends[0]] = -np.inf, merged
        vocab = self._spec.vocab_size
        tokens, log_probs, totals = rows.rank(logits, vocab, count, allowed.banned)
        return Step(tokens, log_probs, attention, logits[:, :vocab], totals)
