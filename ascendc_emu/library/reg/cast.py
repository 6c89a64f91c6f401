"""Conversions between registers. The wider type sets the number of lanes, and a layout places the narrower ("RegLayout")."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic.control import Control
from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.registers import Saturation
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.arithmetic import flushing
from ascendc_emu.library.reg.operands import (
    MERGING,
    UNSIGNED,
    Broadcast,
    RegisterBindings,
    Shape,
    apart,
    merges,
    moved,
    shape_of,
)
from ascendc_emu.library.reg.port import BYTE, port_of
from ascendc_emu.library.reg.types import WIDTH, Register
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.formats import Format

bindings = RegisterBindings()

_SAT, _NO_ROUNDING = 1, 0xFF


def between(
    machine: Machine, compute: Callable[..., Array], result: Shape, source: Shape, layout: int, merge: bool
) -> Body:
    """The function of a destination, sources and a mask. `compute` goes from numbers to the result's elements.

    It works in groups, each with one lane of the wider type, or with two where the narrower has two elements in a byte.
    The mask is that of the source's lanes.
    """
    paired = 4 in (result.format.bits, source.format.bits)
    groups = WIDTH // 4 if paired else min(result.count, source.count)
    source_unit, result_unit = (
        UNSIGNED[each.size * (2 if paired and each.format.bits > 4 else 1)] for each in (source, result)
    )
    source_step = source.count * source.size // source_unit.itemsize // groups
    result_step = result.count * result.size // result_unit.itemsize // groups
    taken = slice(max(layout, 0) % source_step, None, source_step)
    placed = slice(max(layout, 0) % result_step, None, result_step)
    flags = slice(taken.start, None, source.count // groups)

    def numbers(register: Register) -> Array:
        data = np.ascontiguousarray(register.data.view(source_unit)[taken]).view(source.dtype)
        return rounding.decode(rounding.unpack(data) if source.format.bits == 4 else data, source.format)

    def run(dst: Register, *operands: Any) -> None:
        sources, lanes = operands[:-1], operands[-1].lanes
        values = compute(*map(numbers, sources))
        made = Register(rounding.pack(values) if result.format.bits == 4 else values)
        marks = [each.unwritten.view(source_unit)[taken] for each in sources if each.unwritten is not None]
        if marks:
            made.unwritten = np.maximum.reduce(marks).view(BYTE).reshape(groups, -1).max(1).repeat(result_unit.itemsize)
        on = lanes[source.count]
        if on is not None:
            port_of(machine).narrow(lanes.reach)

        def place(new: Array, old: Array | None = None) -> Array:
            whole = np.zeros(groups * result_step, result_unit) if old is None else old.copy()
            whole[placed] = new if on is None else np.where(on[flags], new, whole[placed])
            return whole

        dst.assign(made if on is None and result_step == 1 else moved(place, result_unit, made, *[dst] * merge))

    return run


def _to_exponent(values: Array) -> Array:
    """fp8_e8m0_t keeps the exponent of a bfloat16_t. Infinity gives its largest value ("Cast")."""
    exponents = (values.view(np.uint16) >> 7).astype(np.uint8)
    return np.where(values == values, np.minimum(exponents, 0xFE), exponents)


def converter(machine: Machine, result: Format, source: Format, mode: int, saturates: bool) -> Callable[[Array], Array]:
    """`saturates` counts only once CTRL[60] has been cleared. Until then the register decides ("Cast", table 5)."""
    if result.name == "fp8_e8m0_t":
        return _to_exponent
    never = result.is_float and result.bits > source.bits
    always = not source.is_float and (result.is_float or result.bits > source.bits)

    def convert(values: Array) -> Array:
        state = machine.core.state
        saturation, saturate = state.get(Saturation, Saturation), saturates
        if state.get(Control, Control).global_saturation:
            saturate = saturation.floats if result.is_float else not saturation.wrapping_casts
        saturate = always or (saturate and not never)
        converted = rounding.convert(values, result, mode, saturate, not saturate)
        if saturate and saturation.keeps_nan and result.name.startswith("fp8"):
            converted[values != values] = np.nan
        return converted

    return convert


@bindings.operation("Cast")
def cast(call: Call) -> Body:
    result, source, trait = shape_of(call), shape_of(call, "srcReg"), call.arguments["trait"]
    mode = rounding.RINT if trait.roundMode == _NO_ROUNDING else trait.roundMode
    convert = converter(call.machine, result.format, source.format, mode, trait.satMode == _SAT)
    return between(call.machine, convert, result, source, trait.layoutMode, trait.mrgMode == MERGING)


@bindings.operation("ExpSub", "FusedExpSub")
def exp_sub(call: Call) -> Body:
    exp, shapes = flushing(np.exp, 4), (shape_of(call), shape_of(call, "srcReg"))
    body = between(
        call.machine,
        lambda x, y: exp(np.subtract(x, y, dtype=np.float32)),
        *shapes,
        call.arguments["layout"],
        merges(call),
    )
    return body if shapes[0].size == shapes[1].size else apart(call, body)


@bindings.operation("MulsCast", "FusedMulsCast")
def muls_cast(call: Call) -> Body:
    result, source = shape_of(call), shape_of(call, "srcReg")
    convert = converter(call.machine, result.format, source.format, rounding.ROUND, False)
    body = between(call.machine, lambda x, y: convert(x * y), result, source, call.arguments["layout"], False)
    broadcast = Broadcast(call, source).fill
    return apart(call, lambda dst, src, scalar, mask: body(dst, src, broadcast(scalar), mask))


@bindings.operation("Abs")
def modulus(call: Call) -> Body:
    """The results fill the lowest lanes."""
    result, source = shape_of(call), shape_of(call, "srcReg")
    dense = Shape(result.format)
    dense.count = source.count
    body = between(call.machine, lambda x: np.abs(x).astype(result.dtype), dense, source, 0, False)

    def run(dst: Register, *operands: Any) -> None:
        body(dst, *operands)
        dst.assign(moved(lambda x: np.pad(x, (0, result.count - len(x))), result.raw, dst))

    return apart(call, run)
