"""The int8 matrix product, on weights packed once in the order that it reads them.

A panel holds 16 output columns as [depth / 4, 16, 4] bytes, so one cache line feeds one
four-byte dot product in each of 16 lanes. Every instruction set reads this same layout and
computes the same exact integers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from kdmt.model.int8 import simd
from kdmt.model.int8.jit import INSTRUCTIONS, kernel
from kdmt.model.int8.simd import F32, I8, I32, LANES, call, read, spread

COLUMN_MULTIPLE = 32
# Lanes of a register, and the rows and columns of sums that fit in the registers.
_REGISTER_LANES, _TILE_ROWS, _TILE_COLUMNS = {
    "avx512-vnni": (16, 8, 32),
    "avx-vnni": (8, 6, 16),
    "neon-dot": (4, 6, 16),
}.get(INSTRUCTIONS or "", (8, 4, 16))
# VNNI multiplies unsigned by signed bytes, so inputs are shifted and the shift is taken off again.
INPUT_SHIFT = 128 if INSTRUCTIONS in ("avx512-vnni", "avx-vnni") else 0
_BLOCK_BYTES = 384 * 1024  # inputs that stay in the second-level cache while weights stream past


def pack(weight: NDArray[np.float32], bias: NDArray[np.float32] | None) -> dict[str, NDArray]:
    """Quantise [columns, depth] weights, with one scale for each column."""
    columns, depth = weight.shape
    padding = -columns % COLUMN_MULTIPLE
    scales = np.maximum(np.maximum(weight.max(1), -weight.min(1)), 1e-20) / 127
    whole = np.pad(np.rint(weight / scales[:, None]).astype(np.int8), ((0, padding), (0, 0)))
    return {
        "panels": whole.reshape(-1, LANES, depth // 4, 4).transpose(0, 2, 1, 3).copy(),
        "sums": whole.sum(1, dtype=np.int32),
        "scales": np.pad(scales, (0, padding)),
        "bias": np.pad(np.zeros_like(scales) if bias is None else bias, (0, padding)),
    }


def _add_dot(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    """Add to each lane the dot product of its four input bytes and four weight bytes."""
    if INSTRUCTIONS == "neon-dot":
        return call(builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, inputs, weights)
    if INPUT_SHIFT:
        name = f"llvm.x86.avx512.vpdpbusd.{32 * _REGISTER_LANES}"
        inputs, weights = (builder.bitcast(value, sums.type) for value in (inputs, weights))
        return call(builder, name, sums.type, sums, inputs, weights)
    # AVX2 adds pairs in 16 bits. Moving the weight's sign to the input keeps both factors
    # within 127, so that the pairs cannot saturate.
    shorts = ir.VectorType(ir.IntType(16), 16)
    sizes = call(builder, "llvm.abs.v32i8", weights.type, weights, ir.IntType(1)(0))
    signed = call(builder, "llvm.x86.avx2.psign.b", inputs.type, inputs, weights)
    pairs = call(builder, "llvm.x86.avx2.pmadd.ub.sw", shorts, sizes, signed)
    ones = ir.Constant(shorts, [1] * 16)
    return builder.add(sums, call(builder, "llvm.x86.avx2.pmadd.wd", sums.type, pairs, ones))


def _tile(rows: int) -> Any:
    """An intrinsic that computes `rows` by _TILE_COLUMNS outputs with the sums in registers."""
    ints, reals = ir.VectorType(I32, _REGISTER_LANES), ir.VectorType(F32, _REGISTER_LANES)
    quads = ir.VectorType(I8, 4 * _REGISTER_LANES)
    offsets = range(0, _TILE_COLUMNS, _REGISTER_LANES)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def at(name: str, *terms: Any) -> Any:
            pointer = arrays[name].data
            for term in terms:
                pointer = builder.gep(pointer, [row.type(term) if isinstance(term, int) else term])
            return pointer

        def times(value: Any, factor: int) -> Any:
            return builder.mul(value, row.type(factor))

        names = ("inputs", "input_scales", "panels", "sums", "scales", "bias", "out")
        arrays = {
            name: context.make_array(kind)(context, builder, value)
            for name, kind, value in zip(names, signature.args, values, strict=False)
        }
        row, column, accumulate, ahead, ahead_step = values[len(names) :]
        depth = builder.extract_value(arrays["inputs"].shape, 1)
        width = builder.extract_value(arrays["out"].shape, 1)
        sums: dict[tuple[int, int], Any] = {}
        for c in offsets:
            column_sums = read(builder, at("sums", column, c), ints)
            start = builder.mul(column_sums, ir.Constant(ints, [-INPUT_SHIFT] * _REGISTER_LANES))
            sums |= {(r, c): cgutils.alloca_once_value(builder, start) for r in range(rows)}

        first_input, first_weight = builder.mul(row, depth), builder.mul(column, depth)
        with cgutils.for_range(builder, builder.ashr(depth, row.type(2))) as loop:
            simd.fetch(builder, at("panels", ahead, builder.mul(loop.index, ahead_step)))
            weights = {}
            for c in offsets:
                panel, lane = times(depth, c - c % LANES), 4 * (c % LANES)
                line = at("panels", first_weight, panel, times(loop.index, 4 * LANES), lane)
                weights[c] = read(builder, line, quads)
            for r in range(rows):
                quad = at("inputs", first_input, times(depth, r), times(loop.index, 4))
                inputs = spread(builder, read(builder, quad, I32), _REGISTER_LANES)
                inputs = builder.bitcast(inputs, quads)
                for c in offsets:
                    added = _add_dot(builder, builder.load(sums[r, c]), inputs, weights[c])
                    builder.store(added, sums[r, c])

        for (r, c), cell in sums.items():
            input_scale = spread(builder, builder.load(at("input_scales", row, r)), _REGISTER_LANES)
            scale = builder.fmul(input_scale, read(builder, at("scales", column, c), reals))
            value = builder.fmul(builder.sitofp(builder.load(cell), reals), scale)
            target = at("out", builder.mul(row, width), times(width, r), column, c)
            bias = at("bias", column, c)
            # Selecting the address, not the value, spares reading an output that is not added to.
            earlier = read(builder, builder.select(accumulate, target, bias), reals)
            extra = builder.select(accumulate, read(builder, bias, reals), ir.Constant(reals, None))
            simd.write(builder, target, builder.fadd(value, builder.fadd(earlier, extra)))

    @intrinsic
    def tile(  # type: ignore[no-untyped-def]
        _, inputs, input_scales, panels, sums, scales, bias, out, row, column, add, ahead, step
    ):
        arrays = (inputs, input_scales, panels, sums, scales, bias, out)
        index = types.intp
        return types.void(*arrays, index, index, types.boolean, index, index), emit

    return tile


_full_tile, _four_rows, _two_rows, _one_row = _tile(_TILE_ROWS), _tile(4), _tile(2), _tile(1)


@kernel
def multiply(
    inputs: NDArray[np.int8],  # [rows, depth]
    input_scales: NDArray[np.float32],  # [rows]
    panels: NDArray[np.int8],
    sums: NDArray[np.int32],
    scales: NDArray[np.float32],
    bias: NDArray[np.float32],
    out: NDArray[np.float32],  # [rows, columns]
    accumulate: bool,
) -> None:
    """Write inputs @ weights + bias to `out`, or add it."""
    rows, depth = inputs.shape
    blocks = -(-rows * depth // _BLOCK_BYTES)
    block = -(-rows // (blocks * _TILE_ROWS)) * _TILE_ROWS
    for first in range(0, rows, block):
        end = min(first + block, rows)
        # Each tile fetches its share of the next columns' weights, to hide the wait for memory.
        tiles = -(-(end - first) // _TILE_ROWS)
        step = min(-(-4 * _TILE_COLUMNS // tiles), 64)
        for column in range(0, out.shape[1], _TILE_COLUMNS):
            row, ahead = first, (column + _TILE_COLUMNS) * depth
            while row < end:
                operands = (inputs, input_scales, panels, sums, scales, bias, out, row, column)
                if end - row >= _TILE_ROWS:
                    _full_tile(*operands, accumulate, ahead, step)
                    row += _TILE_ROWS
                elif end - row >= 4:
                    _four_rows(*operands, accumulate, ahead, step)
                    row += 4
                elif end - row >= 2:
                    _two_rows(*operands, accumulate, ahead, step)
                    row += 2
                else:
                    _one_row(*operands, accumulate, ahead, step)
                    row += 1
                ahead += step * (depth // 4)
