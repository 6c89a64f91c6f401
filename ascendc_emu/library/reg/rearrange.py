"""Filling registers, and moving elements between their lanes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.operands import (
    Broadcast,
    RegisterBindings,
    computed,
    interleaved,
    merges,
    moved,
    put,
    require_two,
    shape_of,
)
from ascendc_emu.library.reg.port import port_of
from ascendc_emu.library.reg.types import WIDTH, Mask, Register
from ascendc_emu.machine.footprints import Array

bindings = RegisterBindings()


@bindings.operation("Duplicate")
def duplicate(call: Call) -> Body:
    machine, shape, merge = call.machine, shape_of(call), merges(call)
    if "scalarValue" in call.names:
        broadcast = Broadcast(call, shape).fill
        if "mask" not in call.names:
            return lambda dst, scalar: dst.assign(broadcast(scalar))
        return lambda dst, scalar, mask: put(machine, dst, broadcast(scalar), mask, shape, merge)
    lane = -1 if call.arguments["pos"] else 0

    def run(dst: Register, src: Register, mask: Mask) -> None:
        put(machine, dst, moved(lambda x: x[lane].repeat(shape.count), shape.raw, src), mask, shape, merge)

    return run


@bindings.operation("Arange")
def arange(call: Call) -> Body:
    """The scalar is the lowest value in either order."""
    shape = shape_of(call)
    broadcast = Broadcast(call, shape).fill
    steps = np.arange(shape.count)[:: -1 if call.arguments["order"] else 1].astype(shape.dtype)
    return lambda dst, scalar: dst.assign(Register(steps + broadcast(scalar).data))


@bindings.operation("Move", "Copy")
def move(call: Call) -> Body:
    machine, shape, merge = call.machine, shape_of(call), merges(call)
    return lambda dst, src, mask: put(machine, dst, src, mask, shape, merge)


@bindings.operation("Select")
def select(call: Call) -> Body:
    machine, shape = call.machine, shape_of(call)

    def run(dst: Register, chosen: Register, other: Register, mask: Mask) -> None:
        result = other.copy()
        put(machine, result, chosen, mask, shape, merge=True)
        dst.assign(result)

    return run


@bindings.operation("Interleave", "DeInterleave")
def weave(call: Call) -> Body:
    shape, joins = shape_of(call), call.name == "Interleave"
    count = shape.count
    parts = (slice(count), slice(count, None)) if joins else (slice(0, None, 2), slice(1, None, 2))

    def run(first: Register, second: Register, *sources: Register) -> None:
        require_two(call, first, second)
        if joins:  # Programs widen half a register this way, and drop the second result.
            port_of(call.machine).narrow(WIDTH // 2)
        both = moved(interleaved if joins else lambda *each: np.concatenate(each), shape.raw, *sources)
        first.assign(moved(lambda x: x[parts[0]], shape.raw, both))
        second.assign(moved(lambda x: x[parts[1]], shape.raw, both))

    return run


@bindings.operation("Pack")
def pack(call: Call) -> Body:
    result, source, high = shape_of(call), shape_of(call, "srcReg"), call.arguments["part"]

    def narrowed(x: Array) -> Array:
        lanes = np.zeros(result.count, result.raw)
        lanes[high * len(x) : (high + 1) * len(x)] = x
        return lanes

    return lambda dst, src: dst.assign(moved(narrowed, source.raw, src))


@bindings.operation("UnPack")
def unpack(call: Call) -> Body:
    result, source, high = shape_of(call), shape_of(call, "srcReg"), call.arguments["part"]
    half = slice(high * result.count, (high + 1) * result.count)

    def run(dst: Register, src: Register) -> None:
        port_of(call.machine).narrow(half.stop * source.size)
        dst.assign(moved(lambda x: x[half].astype(result.dtype), source.dtype, src))

    return run


@bindings.operation("Gather")
def gather(call: Call) -> Body:
    shape, indices = shape_of(call), shape_of(call, "index")

    def run(dst: Register, src: Register, index: Register) -> None:
        places: Any = index.data.view(indices.raw).astype(np.intp) % shape.count
        found = moved(lambda x: x[places], shape.raw, src)
        dst.assign(computed(found.data, shape.raw, found, index))

    return run
