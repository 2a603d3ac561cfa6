"""Kernels that work row by row: embed, normalise, activate, quantise and rank."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kdmt.model.int8.jit import inlined, kernel
from kdmt.model.int8.product import INPUT_SHIFT, multiply
from kdmt.model.int8.simd import (
    LANES,
    exp,
    fma,
    largest,
    load,
    maximum,
    minimum,
    splat,
    store,
    swap_1,
    swap_2,
    swap_4,
    swap_8,
    total,
)

Floats = NDArray[np.float32]
# What is done to a row before it is multiplied.
AS_IS, RMS_NORM, LAYER_NORM, RELU, SILU, GELU, GELU_TANH = range(7)


@kernel
def aligned(size: int) -> NDArray[np.uint8]:
    """Bytes that start a cache line. A vector that straddles two lines loads at half speed."""
    room = np.empty(size + 64, np.uint8)
    skip = 64 - np.intp(room.ctypes.data) % 64
    return room[skip : skip + size]


@inlined
def empty_rows(rows: int, columns: int) -> Floats:
    return aligned(4 * rows * columns).view(np.float32).reshape(rows, columns)


@kernel
def embed(table: Floats, tokens: NDArray[np.int32]) -> Floats:
    width = table.shape[1]
    out = empty_rows(len(tokens), width)
    for row, token in enumerate(tokens):
        for at in range(0, width, LANES):
            store(out, row * width + at, load(table, token * width + at))
    return out


@inlined
def _normalise(x: Any, start: int, out: Any, to: int, how: int, norm: Floats, eps: float) -> None:
    width = norm.shape[1]  # norm: [2, width] gain and bias
    mean = squares = splat(0.0)
    if how == LAYER_NORM:
        for at in range(0, width, LANES):
            mean = mean + load(x, start + at)
        mean = splat(total(mean) / width)
    for at in range(0, width, LANES):
        centred = load(x, start + at) - mean
        squares = fma(centred, centred, squares)
    scale = splat(1 / np.sqrt(total(squares) / width + eps))
    for at in range(0, width, LANES):
        scaled = (load(x, start + at) - mean) * scale
        store(out, to + at, fma(scaled, load(norm, at), load(norm, width + at)))


@kernel
def normalise(x: Floats, how: int, norm: Floats, eps: float) -> Floats:
    out = empty_rows(len(x), x.shape[1])
    for start in range(0, x.size, x.shape[1]):
        _normalise(x, start, out, start, how, norm, eps)
    return out


@inlined
def _activate(x: Any, how: int) -> Any:
    if how == RELU:
        return maximum(x, splat(0.0))
    # The others are x * sigmoid(p(x)). For GELU, p is fitted to the normal distribution's
    # log-odds, and is within 1e-4 of the exact function: far inside one int8 step.
    odds = x
    if how == GELU_TANH:
        odds = x * fma(x * x, splat(0.0713548163), splat(1.5957691216))
    elif how == GELU:
        square = minimum(x * x, splat(36.0))
        odds = x * fma(square, fma(square, splat(-0.000703), splat(0.074012)), splat(1.595015))
    return x / (splat(1.0) + exp(splat(0.0) - odds))


_SIGNS = np.array(
    [[-1 if lane & distance else 1 for lane in range(LANES)] for distance in (1, 2, 4, 8)],
    np.float32,
)


@inlined
def _mix(x: Any, start: int, out: Floats, block: int) -> None:
    """The Walsh-Hadamard transform of each `block` channels, unscaled, into `out` [1, depth]."""
    depth = out.shape[1]
    for at in range(0, depth, LANES):
        value = load(x, start + at)
        value = fma(value, load(_SIGNS, 0), swap_1(value))
        value = fma(value, load(_SIGNS, LANES), swap_2(value))
        value = fma(value, load(_SIGNS, 2 * LANES), swap_4(value))
        store(out, at, fma(value, load(_SIGNS, 3 * LANES), swap_8(value)))
    distance = LANES
    while distance < block:
        for first in range(0, depth, 2 * distance):
            for at in range(first, first + distance, LANES):
                low, high = load(out, at), load(out, at + distance)
                store(out, at, low + high)
                store(out, at + distance, low - high)
        distance *= 2


@kernel
def mixed(x: Floats, block: int) -> Floats:
    out = empty_rows(len(x), x.shape[1])
    for row in range(len(x)):
        _mix(x, row * x.shape[1], out[row : row + 1], block)
    return out


@kernel
def linear(
    x: Floats,  # [rows, depth], or [rows, 2 * depth] to activate one half and gate by the other
    how: int,
    norm: Floats,
    eps: float,
    block: int,  # channels that are mixed before they are quantised; 0 for none
    panels: NDArray[np.int8],
    sums: NDArray[np.int32],
    scales: Floats,
    bias: Floats,
    add_to: Floats,  # [rows, columns], or no rows for a new output
) -> Floats:
    """Prepare each row, quantise it by its own scale, and multiply.

    No row's result depends on another's, so batching never changes a translation.
    """
    rows, depth = len(x), 4 * panels.shape[1]
    inputs = aligned(rows * depth).view(np.int8).reshape(rows, depth)
    input_scales = np.empty(rows, np.float32)
    ready = empty_rows(1, depth)
    for row in range(rows):
        source, start = x, row * x.shape[1]
        if how >= RELU:
            for at in range(0, depth, LANES):
                value = _activate(load(x, start + at), how)
                if x.shape[1] > depth:
                    value = value * load(x, start + depth + at)
                store(ready, at, value)
        elif how != AS_IS:
            _normalise(x, start, ready, 0, how, norm, eps)
        if how != AS_IS:
            source, start = ready, 0
        if block:
            _mix(source, start, ready, block)
            source, start = ready, 0
        high = low = splat(1e-20)
        for at in range(0, depth, LANES):
            value = load(source, start + at)
            high, low = maximum(high, value), minimum(low, value)
        input_scales[row] = largest(maximum(high, splat(0.0) - low)) / 127
        factor = splat(1 / input_scales[row])
        for at in range(0, depth, LANES):
            value = fma(load(source, start + at), factor, splat(INPUT_SHIFT))
            store(inputs, row * depth + at, value)
    out = add_to if len(add_to) else empty_rows(rows, len(scales))
    multiply(inputs, input_scales, panels, sums, scales, bias, out, len(add_to) > 0)
    return out


@kernel
def rank(
    logits: Floats, vocab: int, count: int, banned: NDArray[np.bool_]
) -> tuple[NDArray[np.int32], Floats, Floats]:
    """The best `count` allowed tokens, their log-probabilities, and each row's log-sum-exp."""
    rows, width = logits.shape
    tokens = np.zeros((rows, count), np.int32)
    best = np.full((rows, count), -np.inf, np.float32)
    totals = np.empty(rows, np.float32)
    run = 2 * LANES
    peaks = np.empty(width // run, np.float32)
    for row in range(rows):
        logits[row, vocab:] = -np.inf
        start, peak, floor = row * width, np.float32(-np.inf), np.float32(-np.inf)
        for index in range(len(peaks)):
            at = start + index * run
            peaks[index] = largest(maximum(load(logits, at), load(logits, at + LANES)))
            if peaks[index] <= floor:
                continue
            peak = max(peak, peaks[index])
            for token in range(index * run, (index + 1) * run):
                if logits[row, token] > floor and not banned[token]:
                    place = count - 1
                    while place and best[row, place - 1] < logits[row, token]:
                        best[row, place] = best[row, place - 1]
                        tokens[row, place] = tokens[row, place - 1]
                        place -= 1
                    best[row, place], tokens[row, place] = logits[row, token], token
                    floor = best[row, count - 1]
        mass = splat(0.0)
        for index in range(len(peaks)):
            if peaks[index] > peak - 20:  # the rest adds less than float32 can tell
                at = start + index * run
                mass = mass + exp(load(logits, at) - splat(peak))
                mass = mass + exp(load(logits, at + LANES) - splat(peak))
        totals[row] = peak + np.log(total(mass))
        for place in range(count):
            best[row, place] -= totals[row]
    return tokens, best, totals
