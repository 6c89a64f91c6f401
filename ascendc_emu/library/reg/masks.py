"""Making masks, and computing on them."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector import registers
from ascendc_emu.library.basic.vector.operations import COMPARISONS
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.batch import Batch, with_batched
from ascendc_emu.library.reg.operands import Broadcast, RegisterBindings, computed, interleaved, require_two, shape_of
from ascendc_emu.library.reg.port import port_of
from ascendc_emu.library.reg.types import WIDTH, Lanes, Mask, Register, first_lanes
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.storage import Cells

bindings = RegisterBindings()

_FIRST = {0: WIDTH, 1: 1, 2: 2, 3: 3, 4: 4, 5: 8, 6: 16, 7: 32, 8: 64, 9: 128, 15: 0}
"""By MaskPattern, how many of the lowest lanes are on."""
_SHARES = {12: 2, 13: 4}
_MULTIPLES = {10: 3, 11: 4}

LOGIC: dict[str, Any] = {
    name: operation
    for names, operation in {
        "And MaskAnd": lambda x, y, on: x & y & on,
        "Or MaskOr": lambda x, y, on: (x | y) & on,
        "Xor MaskXor": lambda x, y, on: (x ^ y) & on,
        "Not MaskNot": lambda x, on: ~x & on,
        "Move MaskMov": lambda x, on: x & on,
        "Select MaskSel": lambda x, y, on: np.where(on, x, y),
    }.items()
    for name in names.split()
}


def of_flags(flags: Array, reach: int = WIDTH) -> Lanes:
    """From a flag for each lane."""
    bits = np.zeros(WIDTH, bool)
    bits[:: WIDTH // len(flags)] = flags
    return Lanes(bits, reach)


def pattern(number: int, count: int) -> Lanes:
    if number in _MULTIPLES:
        return of_flags(np.arange(count) % _MULTIPLES[number] == 0)
    return first_lanes(count // _SHARES[number] if number in _SHARES else _FIRST[number], count)


def _count(call: Call) -> int:
    return int(WIDTH * call.arguments["regTrait"].REG_NUM // call.arguments["T"].size)


@bindings.factory("CreateMask")
def create(call: Call) -> Body:
    lanes = pattern(call.arguments["mode"], _count(call))
    return with_batched(lambda: Mask(lanes), lambda _: Mask(lanes))


@bindings.factory("UpdateMask")
def update(call: Call) -> Body:
    count, type = _count(call), call.type_of("scalarValue")
    full = first_lanes(count, count)

    def run(remaining: Pointer) -> Mask:
        box = remaining.base
        if box.__class__ is Cells and box.type is type and not remaining.offset and box[0] >= count:
            box[0] -= count
            return Mask(full)
        left = remaining.get(type)
        remaining.put(type, max(left - count, 0))
        return Mask(first_lanes(min(int(left), count), count))

    def batched(batch: Batch, remaining: Pointer) -> Mask:
        left = batch.step(remaining, lambda left, passes: left - passes * count)
        batch.require(left.__class__ is int)
        batch.keep(left // count)
        return Mask(full)

    return with_batched(run, batched)


@bindings.with_call("MoveMask")
def from_vector_mask(call: Call) -> Mask:
    word, size = call.machine.core.registers(registers.Mask).bits, call.arguments["T"].size
    flags = np.unpackbits(np.frombuffer(word.to_bytes(16, "little"), np.uint8), bitorder="little").view(bool)
    return Mask(Lanes(flags[: WIDTH // size].repeat(size), min(word.bit_length() * size, WIDTH)))


@bindings.factory("MaskGenWithRegTensor")
def from_register(call: Call) -> Body:
    shape, part = shape_of(call, "srcReg"), call.arguments["offset"]

    def run(dst: Mask, src: Register) -> None:
        flags = np.unpackbits(src.data.view(np.uint8), bitorder="little").view(bool).reshape(-1, shape.count)
        dst.lanes = Lanes(flags[part].repeat(shape.size))

    return run


def _doubts(operation: Callable[..., Array], operands: list[Lanes]) -> Array | None:
    """The marks of the bits that could come out either way."""
    marks = [each.unwritten for each in operands if each.unwritten is not None]
    if not marks:
        return None
    choices = [
        [each.bits] if each.unwritten is None else [each.bits, each.bits ^ (each.unwritten != 0)] for each in operands
    ]
    results = np.array([operation(*bits) for bits in itertools.product(*choices)])
    doubts: Array = np.maximum.reduce(marks) * (results != results[0]).any(0)
    return doubts


@bindings.factory(*LOGIC)
def logic(call: Call) -> Body:
    operation, bounded = LOGIC[call.name], "Sel" not in call.name

    def run(dst: Mask, *operands: Mask) -> None:
        reach = operands[-1].lanes.reach if bounded else WIDTH
        values = [each.lanes for each in operands]
        bits = operation(*[each.bits for each in values])
        dst.lanes = Lanes(bits, reach, _doubts(operation, values))

    return run


@bindings.with_call("Pack", "MaskPack")
def pack(call: Call, dst: Mask, src: Mask) -> None:
    bits, high = np.zeros((2, WIDTH // 2), bool), call.arguments["part"]
    bits[high] = src.lanes.bits[::2]
    dst.lanes = Lanes(bits.ravel(), (high * WIDTH + src.lanes.reach + 1) // 2)


@bindings.with_call("UnPack", "MaskUnPack")
def unpack(call: Call, dst: Mask, src: Mask) -> None:
    high = call.arguments["part"]
    dst.lanes = of_flags(src.lanes.bits.reshape(2, -1)[high], min(max(2 * src.lanes.reach - high * WIDTH, 0), WIDTH))


@bindings.with_call("Interleave", "MaskInterleave")
def interleave(call: Call, low: Mask, high: Mask, *sources: Mask) -> None:
    require_two(call, low, high)
    bits = interleaved(*[each.lanes.bits.reshape(-1, call.arguments["T"].size) for each in sources])
    reach = 2 * max(each.lanes.reach for each in sources)
    low.lanes, high.lanes = Lanes(bits[:WIDTH], min(reach, WIDTH)), Lanes(bits[WIDTH:], max(reach - WIDTH, 0))


@bindings.with_call("DeInterleave", "MaskDeInterleave")
def deinterleave(call: Call, even: Mask, odd: Mask, *sources: Mask) -> None:
    require_two(call, even, odd)
    groups = np.concatenate([each.lanes.bits for each in sources]).reshape(-1, 2, call.arguments["T"].size)
    even.lanes, odd.lanes = Lanes(groups[:, 0].ravel()), Lanes(groups[:, 1].ravel())


@bindings.operation("Compare", "Compares", "CompareScalar")
def compare(call: Call) -> Body:
    machine, shape, test = call.machine, shape_of(call, call.names[1]), COMPARISONS[call.arguments["mode"]]
    broadcast = Broadcast(call, shape).fill if "scalarValue" in call.names else None

    def run(dst: Mask, left: Register, right: Any, mask: Mask) -> None:
        right, lanes = broadcast(right) if broadcast else right, mask.lanes
        port_of(machine).narrow(lanes.reach)
        flags = test(left.data.view(shape.dtype), right.data.view(shape.dtype))
        on, marks = lanes.flags(shape.count), computed(flags, shape.raw, left, right).unwritten
        dst.lanes = of_flags(flags & on, lanes.reach)
        if marks is not None:
            doubts = np.zeros(WIDTH, np.uint8)
            doubts[:: WIDTH // shape.count] = marks * on
            dst.lanes = Lanes(dst.lanes.bits, lanes.reach, doubts)

    return run
