"""Lane-by-lane arithmetic. The rows are those of the tensor functions, and the few that only registers have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector import operations, rounding
from ascendc_emu.library.basic.vector.operations import Operation, flushed, kernel_of
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.batch import Batch, with_batched
from ascendc_emu.library.reg.masks import of_flags
from ascendc_emu.library.reg.operands import MERGING, Broadcast, RegisterBindings, Shape, computed, put, shape_of
from ascendc_emu.library.reg.types import Mask, Register
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import Pointer

bindings = RegisterBindings()

Compute = Callable[..., Array]


def _fused(x: Array, y: Array, z: Array) -> Array:
    """x * y + z, with no rounding of the product ("MulAddDst")."""
    result: Array = (
        x * y + z if x.dtype.kind in "iu" else (x.astype(np.float64) * y.astype(np.float64) + z.astype(np.float64))
    )
    return result.astype(x.dtype)


def _ordering_zeros(choose: np.ufunc, sign: np.ufunc) -> Compute:
    """-0 is less than +0 ("Max", "Min")."""

    def compute(x: Array, y: Array) -> Array:
        result: Array = choose(x, y)
        if x.dtype.kind in "iu" or np.count_nonzero(result) == result.size:
            return result
        raw = f"u{x.itemsize}"
        return np.where(x == y, sign(x.view(raw), y.view(raw)).view(x.dtype), result)

    return compute


def _in_float(function: np.ufunc) -> Operation:
    return Operation(lambda x: function(x.astype(np.float32)).astype(x.dtype), subnormal_algorithms=(2,))


_SHARED = "Abs Neg Relu Not Exp Sqrt Ln Add Adds Sub Mul Muls Div And Or Prelu LeakyRelu AbsSub FusedAbsSub ShiftLeft ShiftRight"
OPERATIONS = {name: operations.OPERATIONS[name] for name in _SHARED.split()} | {
    name: operation
    for names, operation in {
        "Log": operations.OPERATIONS["Ln"],
        "Log2": _in_float(np.log2),
        "Log10": _in_float(np.log10),
        "__AndBits": operations.OPERATIONS["And"],
        "__OrBits": operations.OPERATIONS["Or"],
        "Xor": Operation(np.bitwise_xor, bitwise=True),
        "ShiftLefts": operations.OPERATIONS["ShiftLeft"],
        "ShiftRights": operations.OPERATIONS["ShiftRight"],
        "Max Maxs": Operation(_ordering_zeros(np.maximum, np.bitwise_and)),
        "Min Mins": Operation(_ordering_zeros(np.minimum, np.bitwise_or)),
        "MulAddDst Mula Axpy": Operation(_fused, accumulates=True),
        "MulDstAdd FusedMulDstAdd": Operation(lambda x, y, old: _fused(old, x, y), accumulates=True),
    }.items()
    for name in names.split()
}

_TINY = {2: bytes(not byte & 0x7C for byte in range(256)), 4: bytes(not byte & 0x7F for byte in range(256))}
"""By a float's size and highest byte, whether it may be subnormal. Looking there is far cheaper than flushing."""


def flushing(compute: Compute, size: int) -> Compute:
    tiny, highest = _TINY[size], slice(size - 1, None, size)

    def run(x: Array, y: Array | None = None) -> Array:
        result = compute(x) if y is None else compute(x, y)
        seen = result.tobytes() + x.tobytes() if y is None else result.tobytes() + x.tobytes() + y.tobytes()
        if 1 in seen[highest].translate(tiny):
            result = flushed(compute(flushed(x)) if y is None else compute(flushed(x), flushed(y)))
        return result

    return run


def _through_kernel(operation: Operation, shape: Shape, saturate: bool) -> Compute:
    kernel = kernel_of(operation._replace(accumulates=False), shape.format, shape.format, saturate=saturate)

    def compute(*operands: Array) -> Array:
        result = np.empty(np.broadcast(*operands).shape, shape.dtype)
        kernel(*operands, out=result)
        return result

    return compute


def _compute(machine: Machine, operation: Operation, shape: Shape, flush: bool) -> Compute:
    format = shape.format
    if format.name == "complex32":
        return _through_kernel(operation, shape, False)
    plain: Compute = np.divide if operation.compute is operations.divide and format.is_float else operation.compute
    if flush and shape.dtype.kind == "f":
        plain = flushing(plain, shape.size)
    if operation.bitwise or (format.is_float and format.bits > 16):
        return plain
    saturating = _through_kernel(operation._replace(compute=plain), shape, True)

    def compute(*operands: Array) -> Array:
        mode = machine.core.state.get(Saturation)
        return (saturating if mode and (mode.floats if format.is_float else mode.integers) else plain)(*operands)

    return compute


def lanewise(
    machine: Machine,
    operation: Operation,
    shape: Shape,
    arity: int,
    merge: bool = False,
    flush: bool = False,
    broadcast: Broadcast | None = None,
) -> Body:
    """The function of a destination, `arity` sources and a mask. With `broadcast` the second source is a scalar."""
    compute, count, raw = _compute(machine, operation, shape, flush), shape.count, shape.raw
    dtype = raw if operation.bitwise and shape.format.is_float else shape.dtype

    def general(dst: Register, *operands: Any) -> None:
        sources = (*operands[:-1], dst) if operation.accumulates else operands[:-1]
        values = compute(*[each.data.view(dtype) for each in sources])
        put(machine, dst, computed(values, raw, *sources), operands[-1], shape, merge)

    def unary(dst: Register, src: Register, mask: Mask) -> None:
        if mask.lanes[count] is None:
            x = src.data
            dst.data, dst.unwritten = compute(x if x.dtype is dtype else x.view(dtype)), src.unwritten
        else:
            general(dst, src, mask)

    def binary(dst: Register, left: Register, right: Register, mask: Mask) -> None:
        if mask.lanes[count] is None and left.unwritten is None and right.unwritten is None:
            x, y = left.data, right.data
            dst.data = compute(x if x.dtype is dtype else x.view(dtype), y if y.dtype is dtype else y.view(dtype))
            dst.unwritten = None
        else:
            general(dst, left, right, mask)

    def batched(batch: Batch, dst: Register, *operands: Any) -> None:
        *sources, mask = operands
        on = batch.lanes_on(mask, count)
        if broadcast:
            batch.require(not isinstance(sources[1], np.ndarray))
            sources[1] = broadcast.fill(sources[1])
        sources += [dst] * operation.accumulates
        values = compute(*[batch.rows(each, dtype) for each in sources])
        if on is not None:
            values = np.where(on, values.view(raw), batch.rows(dst, raw)) if merge else values.view(raw) * on
        batch.write(dst, Register(values))

    if broadcast is None:
        return with_batched(general if operation.accumulates else unary if arity == 1 else binary, batched)
    known, fill, origins = broadcast.known, broadcast.fill, machine.origins

    def with_scalar(dst: Register, src: Register, scalar: Any, mask: Mask) -> None:
        filled = (not origins.operand and known.get(id(scalar))) or fill(scalar)
        if mask.lanes[count] is None and not operation.accumulates and filled.unwritten is None:
            x = src.data
            dst.data, dst.unwritten = compute(x if x.dtype is dtype else x.view(dtype), filled.data), src.unwritten
        else:
            general(dst, src, filled, mask)

    return with_batched(with_scalar, batched)


def _options(call: Call, operation: Operation) -> tuple[bool, bool]:
    """Whether it merges, and whether it flushes subnormals."""
    mode, algorithm = call.arguments["mode"], 0
    if not isinstance(mode, int):
        specific: Any = mode.base if isinstance(mode, Pointer) else mode
        mode, algorithm = specific.mrgMode, specific.algo
        if call.name == "Sqrt" and specific.precisionMode:
            algorithm = 1  # FAST_INVERSE
    keeping = operation.subnormal_algorithms
    return mode == MERGING, keeping is not None and algorithm not in keeping


@bindings.operation(*OPERATIONS)
def elementwise(call: Call) -> Body:
    if "carry" in call.names:
        return with_carry(call)
    operation, shape = OPERATIONS[call.name], shape_of(call)
    broadcast = Broadcast(call, shape) if "scalarValue" in call.names else None
    body = lanewise(call.machine, operation, shape, len(call.names) - 2, *_options(call, operation), broadcast)
    if call.name in ("Xor", "Sub") and not shape.format.is_float:
        return with_batched(_clearing(body), vars(body)["batched"])
    if call.name in ("ShiftLeft", "ShiftRight"):
        return _noticing_negative(call, body)
    return _refusing_negative(call, body) if call.name in ("ShiftLefts", "ShiftRights") else body


def _clearing(body: Body) -> Body:
    """A register less itself is zero, whatever it held."""

    def run(dst: Register, left: Register, right: Register, mask: Mask) -> None:
        if left is right:
            left = right = Register(left.data)
        body(dst, left, right, mask)

    return run


def _noticing_negative(call: Call, body: Body) -> Body:
    """Only a warning, as such lanes may be dropped later."""
    shape = shape_of(call, "srcReg1")

    def run(dst: Register, src: Register, counts: Register, mask: Mask) -> None:
        if counts.unwritten is None and (counts.data.view(shape.dtype)[mask.lanes.flags(shape.count)] < 0).any():
            call.report("warning", "param-range", f"{call.name} by a negative number of bits is undefined")
        body(dst, src, counts, mask)

    def batched(batch: Batch, dst: Register, src: Register, counts: Register, mask: Mask) -> None:
        batch.require(batch.rows(counts, shape.dtype).min() >= 0)
        vars(body)["batched"](batch, dst, src, counts, mask)

    return with_batched(run, batched)


def _refusing_negative(call: Call, body: Body) -> Body:
    def run(dst: Register, src: Register, count: int, mask: Mask) -> None:
        if count < 0:
            call.report("error", "param-range", f"{call.name} by {count} bits is undefined", hint="shift the other way")
        body(dst, src, count, mask)

    def batched(batch: Batch, dst: Register, src: Register, count: Any, mask: Mask) -> None:
        batch.require(type(count) is int and count >= 0)
        vars(body)["batched"](batch, dst, src, count, mask)

    return with_batched(run, batched)


@bindings.operation("Truncate")
def truncate(call: Call) -> Body:
    shape, mode = shape_of(call), call.arguments["roundMode"]
    operation = Operation(lambda x: rounding.round_to_whole(x, mode).astype(x.dtype))
    return lanewise(call.machine, operation, shape, 1, *_options(call, operation))


@bindings.operation("AddC", "SubC", "AddCarryOut", "SubCarryOut", "AddCarryOuts", "SubCarryOuts")
def with_carry(call: Call) -> Body:
    """A subtraction adds the complement, so its carry means that nothing was borrowed ("SubC")."""
    shape, subtracts = shape_of(call), call.name.startswith("Sub")

    def run(carry: Mask, dst: Register, left: Register, right: Register, *masks: Mask) -> None:
        x, y = left.data.view(np.uint32), right.data.view(np.uint32)
        carried = masks[0].lanes.flags(shape.count) if len(masks) > 1 else subtracts
        total = x.astype(np.uint64) + (~y if subtracts else y) + carried
        put(call.machine, dst, computed(total.astype(np.uint32), shape.raw, left, right), masks[-1], shape)
        carry.lanes = of_flags((total > 0xFFFFFFFF) & masks[-1].lanes.flags(shape.count))

    return run


@bindings.operation("Mull")
def multiply_long(call: Call) -> Body:
    shape = shape_of(call)

    def run(low: Register, high: Register, left: Register, right: Register, mask: Mask) -> None:
        product = left.data.view(shape.dtype).astype(shape.dtype.kind + "8") * right.data.view(shape.dtype)
        parts = [computed(part.astype(shape.dtype), shape.raw, left, right) for part in (product, product >> 32)]
        put(call.machine, low, parts[0], mask, shape)
        put(call.machine, high, parts[1], mask, shape)

    return run
