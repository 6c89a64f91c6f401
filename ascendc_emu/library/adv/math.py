"""Elementwise mathematics."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.adv import sizes, special
from ascendc_emu.library.adv.elementwise import Formula, apply, bind_table
from ascendc_emu.library.adv.operation import Operation, Operations, widened
from ascendc_emu.library.adv.scratch import at_once
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Operand, Scalar
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import ELEMENTWISE, REDUCE

bindings = Operations()

FORMULAS: dict[str, Formula] = {
    "Acos": np.arccos,
    "Acosh": np.arccosh,
    "Asin": np.arcsin,
    "Asinh": np.arcsinh,
    "Atan": np.arctan,
    "Atanh": np.arctanh,
    "BitwiseAnd": np.bitwise_and,
    "BitwiseNot": np.invert,
    "BitwiseOr": np.bitwise_or,
    "BitwiseXor": np.bitwise_xor,
    "Ceil": np.ceil,
    "ClampMax": np.minimum,
    "ClampMin": np.maximum,
    "Cos": np.cos,
    "Cosh": np.cosh,
    "Digamma": special.digamma,
    "Erf": special.erf,
    "Erfc": special.erfc,
    "Floor": np.floor,
    "Fma": lambda a, b, c: a * b + c,
    "Fmod": np.fmod,
    "Frac": lambda x: x - np.trunc(x),
    "Hypot": np.hypot,
    "IsFinite": np.isfinite,
    "IsInf": np.isinf,
    "IsNan": np.isnan,
    "Lgamma": special.lgamma,
    "Log": np.log,
    "Log10": np.log10,
    "Log2": np.log2,
    "LogicalAnd": np.logical_and,
    "LogicalNot": np.logical_not,
    "LogicalOr": np.logical_or,
    "LogicalXor": np.logical_xor,
    "Rint": np.rint,
    "Round": np.rint,
    "Sign": lambda x: (x > 0).astype(np.int8) - (x < 0),
    "Sin": np.sin,
    "Sinh": np.sinh,
    "Tan": np.tan,
    "Tanh": np.tanh,
    "Trunc": np.trunc,
    "Xor": np.bitwise_xor,
}
bind_table(bindings, FORMULAS)


def _like(dst: Tensor, operand: Operand) -> Any:
    """A scalar as an element of `dst`; a tensor as it is."""
    return operand if isinstance(operand, Tensor) else np.asarray(operand).astype(dst.format.dtype)


@bindings.operation("Exp")
def exponential(op: Operation, dst: Tensor, src: Tensor, count: int) -> None:
    """With a level, e to the fractional part is that many terms of its Taylor series after the 1."""
    level = op.arguments["taylorExpandLevel"]

    def series(x: Array) -> Any:
        whole = np.floor(x)
        fraction, total = np.where(np.isfinite(x), x - whole, 0), np.ones_like(x)
        for term in range(level, 0, -1):
            total = 1 + total * fraction / term
        return np.exp(whole) * total

    apply(op, series if level else np.exp, dst, [src], count, None if level else "")


def _integer_power(base: Array, exponent: Array) -> Array:
    """It wraps. A negative exponent gives the reciprocal, rounded towards zero."""
    result = np.power(base.astype(np.int64), np.abs(exponent.astype(np.int64)))
    return np.where((exponent < 0) & (np.abs(base) != 1), 0, result)


@bindings.operation("Power")
def power(op: Operation, dst: Tensor, src0: Operand, src1: Operand, count: int | None = None) -> None:
    tensors, integer = [each for each in (src0, src1) if isinstance(each, Tensor)], not dst.format.is_float
    variant = "Power" + " integer" * integer + " scalar" * (len(tensors) == 1)
    apply(op, _integer_power if integer else np.power, dst, [src0, src1], count, variant)


@bindings.operation("Fmod")
def remainder(op: Operation, dst: Tensor, src0: Tensor, src1: Tensor, count: int | None = None) -> None:
    """The quotient is a float, so the result is wrong where that cannot hold it, unless the algorithm iterates."""

    def by_quotient(x: Array, y: Array) -> Array:
        quotient = np.trunc((x / y).astype(np.float32))
        if op.in_registers:
            return np.where((np.abs(quotient) < 1 << 22) | np.isinf(quotient), np.fmod(x, y), x - quotient * y)
        return x - (quotient * y).astype(np.float32)

    iterates = getattr(op.arguments.get("config"), "algo", 0)
    apply(op, FORMULAS["Fmod"] if iterates else by_quotient, dst, [src0, src1], count)


@bindings.operation("Axpy")
def axpy(op: Operation, dst: Tensor, src: Tensor, scalar: Scalar, count: int) -> None:
    apply(op, lambda x, a, y: a * x + y, dst, [src, scalar, dst], count)


@bindings.operation("Clamp")
def clamp(op: Operation, dst: Tensor, src: Tensor, low: Operand, high: Operand, count: int) -> None:
    apply(op, lambda x, a, b: np.minimum(np.maximum(x, a), b), dst, [src, _like(dst, low), _like(dst, high)], count)


@bindings.operation("Where")
def where(op: Operation, dst: Tensor, src0: Operand, src1: Operand, condition: Tensor, count: int) -> None:
    apply(op, np.where, dst, [condition, _like(dst, src0), _like(dst, src1)], count)


@bindings.operation("LogicalAnds", "LogicalOrs")
def logical_with_scalar(op: Operation, dst: Tensor, src0: Operand, src1: Operand, count: int) -> None:
    """Of two tensors, the one that the configuration names stands for its first element."""
    operands = [src0, src1]
    if isinstance(src0, Tensor) and isinstance(src1, Tensor):
        which = op.arguments["config"].scalarTensorIndex
        element = operands[which].span(1, operands[which].format.size)
        if not op.issue(REDUCE, (), (element,)):
            return
        operands[which] = element.array[0]
    apply(op, FORMULAS[op.name[:-1]], dst, operands, count)


@bindings.operation("SinCos")
def sine_and_cosine(op: Operation, sines: Tensor, cosines: Tensor, src: Tensor, count: int) -> None:
    results, source = (sines.span(count), cosines.span(count)), src.span(count)
    if op.issue(ELEMENTWISE, results, (source,), at_once(sizes.radian_reduction(count))._replace(certain=0)):
        x = widened(source)
        results[0].write(np.sin(x))
        results[1].write(np.cos(x))
