"""Attention that reads a float16 cache in place, through lists of slots."""

import numpy as np
from numpy.typing import NDArray

from kdmt.model.int8.jit import kernel
from kdmt.model.int8.rows import Floats, empty_rows
from kdmt.model.int8.simd import (
    LANES,
    exp,
    fma,
    largest,
    load,
    maximum,
    minimum,
    prefetch,
    splat,
    store,
    store_totals,
    total,
)
from kdmt.model.ops import Ints

_HALF_MAX = 65504.0


@kernel
def remember(cache: NDArray[np.uint16], slots: Ints, x: Floats) -> None:
    width = cache.shape[1]
    for row, slot in enumerate(slots):
        start = (row + 1) * x.shape[1] - width
        for at in range(0, width, LANES):
            value = minimum(maximum(load(x, start + at), splat(-_HALF_MAX)), splat(_HALF_MAX))
            store(cache, slot * width + at, value)


@kernel
def attend(
    x: Floats,  # [rows, >= inner] queries first
    cache: NDArray[np.uint16],  # [slots, 2 * inner] keys, then values
    slots: Ints,
    lengths: Ints,
    starts: Ints,
    positions: Ints,
    distances: Floats,  # [heads, 2 * max_positions], or no rows
    focus: Floats,  # [rows, longest], or no rows
    parts: tuple[int, ...],  # one item for each vector of a head: its length unrolls the loops
) -> Floats:
    head_size, inner = LANES * len(parts), cache.shape[1] // 2
    out = empty_rows(len(x), inner)
    room = slots.shape[1] // LANES * LANES + LANES
    shares = empty_rows(1, room)[0]
    keys = np.empty(room, np.intp)
    for group, length in enumerate(lengths):
        # Keys go four at a time, so the last is repeated; its copies get no weight.
        padded = (length + 3) // 4 * 4
        for key in range(padded):
            keys[key] = slots[group, min(key, length - 1)] * 2 * inner
        for head in range(0, inner, head_size):
            for key in range(length):
                # While one head is worked on, the next one's lines come from memory.
                ahead = keys[key] + head + head_size
                if head + head_size == inner and group + 1 < len(lengths):
                    ahead = slots[group + 1, key] * 2 * inner
                for at in range(0, head_size, 2 * LANES):
                    prefetch(cache, ahead + at)
                    prefetch(cache, ahead + inner + at)
            for row in range(starts[group], starts[group + 1]):
                query = row * x.shape[1] + head
                for key in range(0, padded, 4):
                    a = b = c = d = splat(0.0)
                    for at in range(0, head_size, LANES):
                        part = load(x, query + at)
                        a = fma(part, load(cache, keys[key] + head + at), a)
                        b = fma(part, load(cache, keys[key + 1] + head + at), b)
                        c = fma(part, load(cache, keys[key + 2] + head + at), c)
                        d = fma(part, load(cache, keys[key + 3] + head + at), d)
                    store_totals(shares, key, (a, b, c, d))
                for key in range(length, (length + LANES - 1) // LANES * LANES):
                    shares[key] = -np.inf

                span = distances.shape[1]
                bias = head // head_size * span + span // 2 - positions[row]
                peak = splat(-np.inf)
                for key in range(0, length, LANES):
                    score = load(shares, key)
                    if len(distances):
                        score = score + load(distances, bias + key)
                        store(shares, key, score)
                    peak = maximum(peak, score)
                peak, mass = splat(largest(peak)), splat(0.0)
                for key in range(0, length, LANES):
                    share = exp(load(shares, key) - peak)
                    store(shares, key, share)
                    mass = mass + share
                scale = np.float32(1) / total(mass)
                if len(focus):
                    for key in range(length):
                        focus[row, key] += (shares[key] * scale) ** 2

                for at in range(head, head + head_size, LANES):
                    a = b = c = d = splat(0.0)
                    for key in range(0, padded, 4):
                        a = fma(splat(shares[key]), load(cache, keys[key] + inner + at), a)
                        b = fma(splat(shares[key + 1]), load(cache, keys[key + 1] + inner + at), b)
                        c = fma(splat(shares[key + 2]), load(cache, keys[key + 2] + inner + at), c)
                        d = fma(splat(shares[key + 3]), load(cache, keys[key + 3] + inner + at), d)
                    store(out, row * inner + at, (a + b + (c + d)) * splat(scale))
    return out
