"""Attention that reads a float16 cache in place, through lists of slots.

Heads are interleaved, so each lane of a vector belongs to one head: products, softmax and
mixing all run lane by lane while a slot streams past once. Four queries of a sentence go
together, and read the keys that they share once. With grouped queries, a row of queries is several
rows of the keys' width, end to end.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kdmt.model.int8.jit import inlined, kernel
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
    sqrt,
    store,
    swap_1,
    swap_2,
    swap_4,
    swap_8,
    total,
)
from kdmt.model.ops import Ints

_HALF_MAX = 65504.0
_TILE = 4


@kernel
def write_kv(cache: NDArray[np.uint16], slots: Ints, x: Floats) -> None:
    width = cache.shape[1]
    for row, slot in enumerate(slots):
        start = (row + 1) * x.shape[1] - width
        for at in range(0, width, LANES):
            if row + 2 < len(slots):
                prefetch(cache, slots[row + 2] * width + at)
            value = minimum(maximum(load(x, start + at), splat(-_HALF_MAX)), splat(_HALF_MAX))
            store(cache, slot * width + at, value)


@kernel
def plan(
    slots: Ints, lengths: Ints, starts: Ints, positions: Ints, shared: bool, causal: bool
) -> tuple[Ints, Ints]:
    """Tiles of queries (first row, last row, first key, end key), and their distinct keys.

    A key is its slot, its position, and a bit for each query that sees it.
    """
    tiles = np.empty((starts[-1], 4), np.int32)
    keys = np.zeros((starts[-1] * (slots.shape[1] + 1) + 2, 3), np.int32)
    count = end = 0
    for group, length in enumerate(lengths):
        for first in range(starts[group], starts[group + 1], _TILE):
            last, begin = min(first + _TILE, starts[group + 1]) - 1, end
            for position in range(length):
                here = end
                for query in range(_TILE):
                    row = min(first + query, last)
                    slot = slots[group if shared else row, position]
                    if not slot or (causal and position > positions[row]):
                        continue
                    key = here
                    while key < end and keys[key, 0] != slot:
                        key += 1
                    end = max(end, key + 1)
                    keys[key, 0], keys[key, 1] = slot, position
                    keys[key, 2] |= 1 << query
            if (end - begin) % 2:  # keys go in pairs; no query sees the filler
                keys[end, 0] = keys[end - 1, 0]
                end += 1
            tiles[count, 0], tiles[count, 1] = first, last
            tiles[count, 2], tiles[count, 3] = begin, end
            count += 1
    return tiles[:count], keys[:end]


@inlined
def _head_sums(vector: Any, together: int) -> Any:
    """Each lane gets the sum of the lanes of its head."""
    if together <= 8:
        vector = vector + swap_8(vector)
    if together <= 4:
        vector = vector + swap_4(vector)
    if together <= 2:
        vector = vector + swap_2(vector)
    return vector + swap_1(vector) if together == 1 else vector


@kernel
def rotate(
    x: Floats,  # [rows, queries + 2 * keys]
    queries: int,
    positions: Ints,
    table: Floats,  # [max_positions, band] cosines, then sines
    gains: Floats,  # [2, band] of an RMS norm over each head, or no rows
    eps: float,
    together: int,
) -> None:
    band = table.shape[1]
    half = band // 2
    for row, position in enumerate(positions):
        for offset in range(0, (x.shape[1] + queries) // 2, band):
            start = row * x.shape[1] + offset
            if len(gains):
                squares = splat(0.0)
                for at in range(start, start + band, LANES):
                    squares = fma(load(x, at), load(x, at), squares)
                means = fma(_head_sums(squares, together), splat(together / band), splat(eps))
                scale, own = splat(1.0) / sqrt(means), band * (offset >= queries)
                for at in range(0, band, LANES):
                    store(x, start + at, load(x, start + at) * scale * load(gains, own + at))
            for at in range(0, half, LANES):
                cos, sin = (
                    load(table, position * band + at),
                    load(table, position * band + half + at),
                )
                low, high = load(x, start + at), load(x, start + half + at)
                store(x, start + at, low * cos - high * sin)
                store(x, start + half + at, fma(high, cos, low * sin))


@inlined
def _add_times(sums: Any, four: Any, vector: Any) -> Any:
    a, b = fma(four[0], vector, sums[0]), fma(four[1], vector, sums[1])
    return a, b, fma(four[2], vector, sums[2]), fma(four[3], vector, sums[3])


@inlined
def _load_four(array: Any, a: int, b: int, c: int, d: int) -> Any:
    return load(array, a), load(array, b), load(array, c), load(array, d)


@kernel
def attend(
    x: Floats,  # [rows, >= groups * inner] queries first
    cache: NDArray[np.uint16],  # [slots, 2 * inner] keys, then values
    tiles: Ints,
    keys: Ints,
    positions: Ints,
    distances: Floats,  # [2 * max_positions, bands * LANES], or no rows
    head_weights: Floats,  # [views, groups * bands * LANES], or no rows
    attention: Floats,  # [views, rows, longest]
    groups: int,
    head_size: int,
    together: int,  # heads that are interleaved in one band of a row
) -> Floats:
    inner, band = cache.shape[1] // 2, head_size * together
    bands, zero, tile_room = inner // band, splat(0.0), _TILE * LANES
    out = empty_rows(len(x), groups * inner)
    most = (tiles[:, 3] - tiles[:, 2]).max()
    probs = empty_rows(bands, most * tile_room)  # [bands, key, query, lane]
    offsets = keys[:, 0].astype(np.intp) * 2 * inner
    for turn in range(len(tiles) * groups):
        tile, group = turn // groups, turn % groups
        first, last, begin, end = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2], tiles[tile, 3]
        rows = (first + 0, min(first + 1, last), min(first + 2, last), min(first + 3, last))
        a, b, c, d = (
            rows[0] * x.shape[1] + group * inner,
            rows[1] * x.shape[1] + group * inner,
            rows[2] * x.shape[1] + group * inner,
            rows[3] * x.shape[1] + group * inner,
        )
        here, count = offsets[begin:], np.intp(end - begin)
        for key in range(0, count, 2):
            one, two = here[key], here[key + 1]
            for index in range(bands):
                left = right = (zero, zero, zero, zero)
                for at in range(index * band, (index + 1) * band, LANES):
                    queries = _load_four(x, a + at, b + at, c + at, d + at)
                    left = _add_times(left, queries, load(cache, one + at))
                    right = _add_times(right, queries, load(cache, two + at))
                    # Memory is the limit: fetch these keys' values, a line of each in turn.
                    prefetch(cache, (two if at & LANES else one) + inner + at)
                to = (index * most + key) * tile_room
                for query, sums in enumerate(left + right):
                    store(probs, to + query * LANES, _head_sums(sums, together))

        for index in range(bands):
            for query in range(last - first + 1):
                start = index * most * tile_room + query * LANES
                origin = len(distances) // 2 - positions[first + query]
                peak, mass = splat(-np.inf), zero
                for key in range(count):
                    score = load(probs, start + key * tile_room)
                    if not keys[begin + key, 2] >> query & 1:
                        score = splat(-np.inf)
                    elif len(distances):
                        line = (origin + keys[begin + key, 1]) * bands + index
                        score = score + load(distances, line * LANES)
                    store(probs, start + key * tile_room, score)
                    peak = maximum(peak, score)
                for at in range(start, start + count * tile_room, tile_room):
                    prob = exp(load(probs, at) - peak)
                    store(probs, at, prob)
                    mass = mass + prob
                scale = splat(1.0) / mass
                for at in range(start, start + count * tile_room, tile_room):
                    store(probs, at, load(probs, at) * scale)
                for view in range(len(head_weights)):
                    counted = load(head_weights, ((view * groups + group) * bands + index) * LANES)
                    for key in range(count if largest(counted) else 0):
                        prob = load(probs, start + key * tile_room)
                        position = keys[begin + key, 1]
                        attention[view, first + query, position] += total(prob * prob * counted)

        ahead = offsets[min(end, len(offsets) - count) :]  # the next tile's keys
        for at in range(0, inner, 2 * LANES):
            left = right = (zero, zero, zero, zero)
            start = at // band * most * tile_room
            for key in range(count):
                to = start + key * tile_room
                weights = _load_four(probs, to, to + LANES, to + 2 * LANES, to + 3 * LANES)
                left = _add_times(left, weights, load(cache, here[key] + inner + at))
                right = _add_times(right, weights, load(cache, here[key] + inner + at + LANES))
                prefetch(cache, ahead[key] + at)
            for query in range(last - first + 1):
                to = ((first + query) * groups + group) * inner + at
                store(out, to, left[query])
                store(out, to + LANES, right[query])
    return out
