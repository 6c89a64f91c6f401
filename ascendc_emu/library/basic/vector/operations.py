"""The elementwise operations as functions of arrays, with a row for each function of the API."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.arguments import DType
from ascendc_emu.library.basic.vector.lanes import Kernel
from ascendc_emu.machine import formats
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.ufuncs import STAND_INS, maximum, minimum


def relu(x: Array) -> Any:
    return np.abs(np.maximum(x, x.dtype.type(0)))  # Of -0 it is +0.


def leaky_relu(x: Array, slope: Array) -> Any:
    return np.where((x >= 0) & ~np.signbit(x), x, x * slope)


def multiply_add(x: Array, y: Array, z: Array, saturate: bool = False) -> Array:
    """The product is rounded, and saturated, before the sum."""
    product = x * y
    if saturate and product.dtype == np.float16:
        product = rounding.saturated(product, formats.find("half")).astype(np.float16)
    total: Array = product + z
    return total


def fused_multiply_add(x: Array, y: Array, z: Array) -> Array:
    if z.dtype.kind in "iu":
        return multiply_add(x, y, z)
    return (x.astype(np.float64) * y.astype(np.float64) + z.astype(np.float64)).astype(z.dtype)


def divide(x: Array, y: Array) -> Any:
    """Integers round towards zero. That their division by zero sets every bit is inferred."""
    if x.dtype.kind not in "iu":
        return x / y
    return np.where(y == 0, ~x.dtype.type(0), (x - np.fmod(x, y)) // y)


def invert(x: Array) -> Any:
    return (~x.view(f"u{x.itemsize}")).view(x.dtype)


def shift_left(x: Array, distance: Array) -> Any:
    """A signed element keeps its sign bit, as the example of "ShiftLeft" shows."""
    distance = distance.astype(x.dtype)
    if x.dtype.kind == "u":
        return x << distance
    limits = np.iinfo(x.dtype)
    return np.where(distance > limits.bits, 0, x << distance & limits.max | x & limits.min).astype(x.dtype)


def shift_right(x: Array, distance: Array) -> Any:
    return x >> distance.astype(x.dtype)


def shift_right_rounded(x: Array, distance: Array) -> Any:
    return (x >> distance) + (x >> distance - 1 & 1) if distance and x.dtype.kind == "i" else x >> distance


@cache
def _reciprocal_table() -> Array:
    """1/x at the middle of each of 256 steps from 1/2 to 1, rounded to 9 bits."""
    return np.floor(2.0**18 / (2 * np.arange(256, 512) + 1) + 0.5) / 256


@cache
def _rsqrt_table() -> Array:
    """1/sqrt(x) likewise, for 128 steps from 1/4 to 1/2 and as many from there to 1."""
    steps = np.arange(128, 512)
    middles = np.where(steps < 256, steps + 0.5, steps | 1) / 512
    table: Array = np.floor(256 / np.sqrt(middles) + 0.5) / 256
    return table


def reciprocal_estimate(x: Array) -> Any:
    """The table is inferred from the results printed in "Reciprocal", which it reproduces."""
    wide = x.astype(np.float64)
    fraction, exponent = np.frexp(np.abs(wide))
    estimate = np.ldexp(_reciprocal_table().take((fraction * 512).astype(np.int64) - 256, mode="clip"), -exponent)
    return np.where(np.isfinite(wide) & (wide != 0), np.copysign(estimate, wide), 1 / wide).astype(x.dtype)


def _sqrt_by_inverse(x: Array) -> Any:
    """The inverse of anything larger is flushed, and takes the result with it ("Sqrt")."""
    return np.where((x > np.float32(8.5070597e37)) & np.isfinite(x), 0, np.sqrt(x))


def rsqrt_estimate(x: Array) -> Any:
    """The table is inferred from the results printed in "Rsqrt", which it reproduces."""
    wide = x.astype(np.float64)
    fraction, exponent = np.frexp(wide)
    odd = exponent & 1
    steps = np.ldexp(fraction, 9 - odd).astype(np.int64)
    estimate = np.ldexp(_rsqrt_table().take(steps - 128, mode="clip"), -((exponent + odd) >> 1))
    return np.where(np.isfinite(wide) & (wide > 0), estimate, 1 / np.sqrt(wide)).astype(x.dtype)


class Operation(NamedTuple):
    compute: Callable[..., Any]
    """Each step rounds to the operands' type: compound functions gain no precision ("复合计算/概述")."""
    accumulates: bool = False
    """Whether the old result is its last operand."""
    bitwise: bool = False
    """Whether it ignores saturation."""
    estimate: Callable[..., Any] | None = None
    """What a unit that `estimates` computes instead."""
    subnormal_algorithms: tuple[int, ...] | None = None
    """If given, a unit that flushes subnormals does so unless the `config` names one of these."""
    variants: Mapping[int, Callable[..., Any]] = {}
    """What is computed instead, by the algorithm that the `config` names."""
    multiplies: bool = False
    """Whether `compute` takes the unit's way to multiply and add, as its first argument."""
    mode: int = rounding.RINT
    """How it rounds to a narrower result."""


OPERATIONS = {
    name: operation
    for names, operation in {
        "Exp": Operation(np.exp, subnormal_algorithms=(2,)),
        "Ln": Operation(np.log, subnormal_algorithms=(2,)),
        "Sqrt": Operation(np.sqrt, subnormal_algorithms=(1, 3, 4), variants=dict.fromkeys((1, 3), _sqrt_by_inverse)),
        "Rsqrt": Operation(
            lambda x: (1 / np.sqrt(x.astype(np.float64))).astype(x.dtype),
            estimate=rsqrt_estimate,
            subnormal_algorithms=(1, 3, 4),
        ),
        "Reciprocal": Operation(
            lambda x: divide(x.dtype.type(1), x), estimate=reciprocal_estimate, subnormal_algorithms=(2,)
        ),
        "Abs": Operation(np.absolute),
        "Neg": Operation(np.negative),
        "Relu": Operation(relu),
        "LeakyRelu Prelu": Operation(leaky_relu),
        "Add Adds": Operation(np.add),
        "Sub Subs": Operation(np.subtract),
        "Mul Muls MulCast": Operation(np.multiply),
        "Div Divs": Operation(divide, subnormal_algorithms=(4, 5)),
        "Max Maxs": Operation(maximum),
        "Min Mins": Operation(minimum),
        "Not": Operation(invert, bitwise=True),
        "And Ands": Operation(np.bitwise_and, bitwise=True),
        "Or Ors": Operation(np.bitwise_or, bitwise=True),
        "ShiftLeft": Operation(shift_left, bitwise=True),
        "ShiftRight": Operation(shift_right, bitwise=True),
        "AddRelu AddReluCast": Operation(lambda x, y: relu(x + y)),
        "SubRelu SubReluCast": Operation(lambda x, y: relu(x - y)),
        "AbsSub FusedAbsSub": Operation(lambda x, y: np.abs(x - y)),
        "ExpSub FusedExpSub": Operation(lambda x, y: np.exp(x - y)),
        "MulsCast FusedMulsCast": Operation(np.multiply, mode=rounding.ROUND),
        "MulAddDst Axpy": Operation(lambda fma, x, y, old: fma(x, y, old), accumulates=True, multiplies=True),
        "FusedMulAdd": Operation(lambda fma, x, y, old: fma(x, old, y), accumulates=True, multiplies=True),
        "MulAddRelu FusedMulAddRelu": Operation(
            lambda fma, x, y, old: relu(fma(x, old, y)), accumulates=True, multiplies=True
        ),
    }.items()
    for name in names.split()
}

COMPARISONS = (np.less, np.greater, np.equal, np.less_equal, np.greater_equal, np.not_equal)
"""In the order of CMPMODE."""


def flushed(x: Array) -> Any:
    """Subnormals become zeros of their sign."""
    if x.dtype.kind != "f":
        return x
    bits = x.view(f"u{x.itemsize}")
    exponent, sign = (0x7C00, 0x8000) if x.itemsize == 2 else (0x7F800000, 0x80000000)
    return np.where(bits & exponent, bits, bits & sign).astype(bits.dtype, copy=False).view(x.dtype)


def _saturating_integers(compute: Callable[..., Any], dtype: DType) -> Callable[..., Any]:
    limits = np.iinfo(dtype)

    def saturating(*operands: Array) -> Any:
        rough = compute(*[each.astype(np.float64) for each in operands])
        result = compute(*operands)
        result[rough > limits.max], result[rough < limits.min] = limits.max, limits.min
        return result

    return saturating


def kernel_of(
    operation: Operation,
    result: Format,
    source: Format,
    flush: bool = False,
    saturate: bool = False,
    fuse: bool = False,
) -> Kernel:
    """The operation between tensors of these formats."""
    compute, saturate = operation.compute, saturate and not operation.bitwise
    if operation.multiplies:
        compute = partial(compute, fused_multiply_add if fuse else partial(multiply_add, saturate=saturate))
    if compute is divide and result.is_float:
        compute = np.divide
    takes_out = isinstance(compute, np.ufunc) or compute in (maximum, minimum)
    if result is source and result.name != "complex32" and not (flush or saturate) and takes_out:
        return STAND_INS.get((compute, result.name), compute)
    if saturate and not result.is_float and result is source:
        compute = _saturating_integers(compute, result.dtype)
    prepare: Callable[[Any], Any] | None = flushed if flush else None
    if source.name == "complex32":
        prepare = lambda x: rounding.decode(np.atleast_1d(x), source)  # noqa: E731
    elif result.bits > source.bits or (result is not source and source.name == "int16_t"):
        prepare = lambda x: x.astype(np.float32)  # noqa: E731
    converts = result is not source or result.name == "complex32" or (saturate and result.is_float)

    def kernel(*operands: Array, out: Array) -> None:
        if operation.accumulates:
            operands = (*operands, out)
        values = compute(*map(prepare, operands)) if prepare else compute(*operands)
        if flush:
            values = flushed(values)
        out[...] = rounding.convert(values, result, operation.mode, saturate) if converts else values

    return kernel
