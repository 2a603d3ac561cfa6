"""A vector of sixteen floats for numba. LLVM maps it to whatever registers the CPU has.

Arrays are addressed by flat offset, with no bounds check. A uint16 array holds float16.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from kdmt.model.int8.jit import inlined

LANES = 16
I8, I32, F32 = ir.IntType(8), ir.IntType(32), ir.FloatType()
FLOATS = ir.VectorType(F32, LANES)
INTS = ir.VectorType(I32, LANES)
_HALVES = ir.VectorType(ir.HalfType(), LANES)


class FloatsType(types.Type):
    def __init__(self) -> None:
        super().__init__("kdmt.floats")


floats = FloatsType()


@register_model(FloatsType)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, FLOATS)


def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call an LLVM intrinsic."""
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def pick(builder: Any, first: Any, second: Any, lanes: Any) -> Any:
    """A vector of the given lanes, which count on from `first` into `second`."""
    lanes = list(lanes)
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(I32, len(lanes)), lanes))


def spread(builder: Any, value: Any, count: int = LANES) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, count), ir.Undefined)
    return pick(builder, builder.insert_element(empty, value, I32(0)), empty, [0] * count)


def address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [offset])


def read(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1)


def write(builder: Any, pointer: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=1)


def fetch(builder: Any, pointer: Any) -> None:
    """Start loading a line into the second-level cache. Any address is safe."""
    line = builder.bitcast(pointer, I8.as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), line, I32(0), I32(2), I32(1))


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        fetch(builder, address(context, builder, array, *values))

    return types.void(array, types.intp), emit


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer = address(context, builder, array, *values)
        if array.dtype == types.uint16:
            return builder.fpext(read(builder, pointer, _HALVES), FLOATS)
        return read(builder, pointer, FLOATS)

    return floats(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    """Write as the array's type. Bytes are rounded and keep their lowest eight bits."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        value = values[2]
        if array.dtype == types.uint16:
            value = builder.fptrunc(value, _HALVES)
        elif array.dtype == types.int8:
            whole = builder.fptosi(call(builder, "llvm.rint.v16f32", FLOATS, value), INTS)
            value = builder.trunc(whole, ir.VectorType(I8, LANES))
        write(builder, address(context, builder, array, *values[:2]), value)

    return types.void(array, types.intp, floats), emit


@intrinsic
def splat(_: Any, value: Any) -> Any:
    return floats(types.float32), lambda context, builder, _, values: spread(builder, values[0])


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _lanewise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return floats(floats, floats), lambda context, builder, _, values: emit(builder, *values)

    return apply


def _define(python_operator: Any, instruction: str) -> None:
    apply = _lanewise(lambda builder, a, b: getattr(builder, instruction)(a, b))

    @overload(python_operator)
    def _(a, b):  # type: ignore[no-untyped-def]  # numba compares the two signatures
        return (lambda a, b: apply(a, b)) if a == floats and b == floats else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
maximum = _lanewise(_larger)
minimum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return call(builder, "llvm.fma.v16f32", FLOATS, *values)

    return floats(floats, floats, floats), emit


@intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return call(builder, "llvm.sqrt.v16f32", FLOATS, *values)

    return floats(floats), emit


def _reduction(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[0]
        for half in (8, 4, 2, 1):
            low = pick(builder, vector, vector, range(half))
            vector = combine(builder, low, pick(builder, vector, vector, range(half, 2 * half)))
        return builder.extract_element(vector, I32(0))

    return intrinsic(lambda _, vector: (types.float32(floats), emit))


total = _reduction(lambda builder, a, b: builder.fadd(a, b))
largest = _reduction(_larger)


def _swap(distance: int) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return pick(builder, values[0], values[0], [lane ^ distance for lane in range(LANES)])

    return intrinsic(lambda _, vector: (floats(floats), emit))


# Each lane changes places with the one this far away.
swap_1, swap_2, swap_4, swap_8 = map(_swap, (1, 2, 4, 8))


@intrinsic
def _power_of_two(_: Any, shifted: Any) -> Any:
    """2 ** n, where the float's lowest bits hold n + 127."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.shl(builder.bitcast(values[0], INTS), ir.Constant(INTS, [23] * LANES))
        return builder.bitcast(bits, FLOATS)

    return floats(floats), emit


_ROUNDER = 1.5 * 2**23 + 127  # adding it leaves the rounded value + 127 in the lowest bits


@inlined
def exp(x: Any) -> Any:
    """Good to six digits. Clamped, so that no product with the result is a slow subnormal."""
    x = minimum(maximum(x, splat(-40.0)), splat(80.0))
    shifted = fma(x, splat(1.4426950408889634), splat(_ROUNDER))
    rest = fma(shifted - splat(_ROUNDER), splat(-0.6931471805599453), x)
    series = fma(splat(1 / 120), rest, splat(1 / 24))
    series = fma(fma(series, rest, splat(1 / 6)), rest, splat(0.5))
    series = fma(fma(series, rest, splat(1.0)), rest, splat(1.0))
    return series * _power_of_two(shifted)
