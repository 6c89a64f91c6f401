"""Gather, GatherB and Scatter between UB and a register ("离散搬入", "离散搬出")."""

from __future__ import annotations

import numpy as np

from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.aligned import into_lanes
from ascendc_emu.library.reg.operands import UNSIGNED, RegisterBindings, computed, moved, shape_of
from ascendc_emu.library.reg.port import Port, loading, port_of, storing
from ascendc_emu.library.reg.types import WIDTH, Mask, Register
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.runtime.pointers import Pointer

bindings = RegisterBindings()


class _Indices:
    """Only as many lanes take part as both the data and the indices have."""

    def __init__(self, call: Call, lanes: int, reach: int = WIDTH) -> None:
        self._call, self._shape, self._lanes, self._reach = call, shape_of(call, "index"), lanes, reach
        self._count = min(lanes, self._shape.count) * reach // WIDTH

    def chosen(self, index: Register, mask: Mask) -> tuple[Array, Array]:
        """The lanes that are on, and their indices."""
        machine, raw = self._call.machine, self._shape.raw
        (lanes,) = mask.lanes.flags(self._lanes)[: self._count].nonzero()
        port_of(machine).narrow(min(mask.lanes.reach, self._reach))
        if index.unwritten is not None and index.unwritten.view(raw)[lanes].any():
            message = f"an index of {self._call.name} depends on bytes that were never written"
            machine.report("error", "uninit-address", message, hint="mask off the lanes past the last index")
        return lanes, index.data.view(raw)[lanes].astype(np.int64)


def _origin(call: Call, port: Port, address: Pointer) -> int:
    offset = port.offset_of(address)
    if offset % BLOCK:
        message = f"{call.name} is documented only for a base address that is a multiple of {BLOCK}"
        call.report("warning", "align-operand", message, hint="add the distance to the indices instead")
    return offset


@bindings.operation("Gather", "DataCopyGather", "__GatherIntoWords")
def gather(call: Call) -> Body:
    """An element that is narrower than its index is zero-extended."""
    shape, size, instruction = shape_of(call), call.arguments["T"].size, loading(call.name)
    lane = UNSIGNED[max(shape.size, min(shape_of(call, "index").size, 4))]
    count = shape.count * shape.size // lane.itemsize
    indices = _Indices(call, count)

    def run(dst: Register, address: Pointer, index: Register, mask: Mask) -> None:
        port = port_of(call.machine, dst)
        lanes, places = indices.chosen(index, mask)
        units = port.gather(instruction, _origin(call, port, address), places * size, size, size)
        if len(lanes):
            dst.assign(into_lanes(moved(lambda x: x.astype(lane), UNSIGNED[size], units), lanes, count))
        else:
            dst.assign(Register(np.zeros(count, lane)))

    return run


@bindings.operation("GatherB", "DataCopyGatherB")
def gather_blocks(call: Call) -> Body:
    instruction, indices = loading(call.name), _Indices(call, WIDTH // 4, BLOCK)

    def run(dst: Register, address: Pointer, index: Register, mask: Mask) -> None:
        port = port_of(call.machine, dst)
        blocks, starts = indices.chosen(index, mask)
        if (starts % BLOCK).any():
            message = (
                f"an index of {call.name} is {starts[(starts % BLOCK).argmax()]}, which is not a multiple of {BLOCK}"
            )
            call.machine.report("error", "align-operand", message, hint="the indices are offsets in bytes")
        units = port.gather(instruction, port.offset_of(address), starts // BLOCK * BLOCK, BLOCK, BLOCK)
        dst.assign(into_lanes(units, blocks, WIDTH // BLOCK) if len(blocks) else Register())

    return run


def _undecided(call: Call, places: Array, units: Register) -> Register:
    """Of lanes with one index, the device keeps any. That is harmless where they agree, or nothing reads the place."""
    values, same = units.data, places[:, None] == places
    rivals = (same & (values[:, None] != values)).any(1)
    subject = f"an element to which several lanes of {call.name} store different values"
    hint = "make the indices differ, or mask off all but one lane"
    origin = rivals.any() and call.machine.origins.of_unset(subject, hint, (call.machine.cursor.site, "the store"))
    if not origin:
        return units
    marks = Register(values, ~np.uint8(origin.number) * rivals.repeat(values.itemsize))
    return computed(values, values.dtype, units, marks)


@bindings.operation("Scatter", "DataCopyScatter")
def scatter(call: Call) -> Body:
    """Of bytes, only those in even lanes are stored."""
    shape, instruction = shape_of(call, "srcReg"), storing(call.name)
    indices, step = _Indices(call, min(shape.count, WIDTH // 2)), 2 if shape.size == 1 else 1

    def run(address: Pointer, src: Register, index: Register, mask: Mask) -> None:
        port = port_of(call.machine, src)
        lanes, places = indices.chosen(index, mask)
        units = moved(lambda x: x[lanes * step], shape.raw, src)
        if len(set(places.tolist())) < len(places):
            units = _undecided(call, places, units)
        port.scatter(instruction, units, _origin(call, port, address), places * shape.size, shape.size, shape.size)

    return run
