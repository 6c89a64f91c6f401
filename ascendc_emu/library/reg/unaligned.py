"""Loads and stores at any address ("连续非对齐搬入", "连续非对齐搬出"), and Squeeze, which feeds such stores."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.addressing import locator
from ascendc_emu.library.reg.aligned import packed_mask
from ascendc_emu.library.reg.operands import RegisterBindings, moved, shape_of
from ascendc_emu.library.reg.port import BYTE, Port, loading, port_of, storing
from ascendc_emu.library.reg.types import WIDTH, Mask, Register, Remainder
from ascendc_emu.machine.core import Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.instructions import Instruction

bindings = RegisterBindings()


class Squeezed:
    """The bytes that Squeeze has kept: `total` is the AR register, and `last` what the next store takes."""

    total = last = 0
    is_waiting = False
    """Whether no store has followed the last Squeeze."""


class Unfinished(dict[Remainder, Site]):
    """The stores whose last bytes are kept back."""

    def report(self, machine: Machine) -> None:
        for site in self.values():
            message = "the vector function ends while this store still keeps back its last bytes"
            machine.report("warning", "param-range", message, hint="follow it with StoreUnAlignPost", site=site)
        self.clear()


def finish_store(port: Port, instruction: Instruction, remainder: Remainder) -> None:
    if remainder.held is not None:
        port.store(instruction, remainder.held, remainder.start, remainder.held.data.nbytes, 1)
        remainder.held = None


def store_unaligned(
    machine: Machine, instruction: Instruction, remainder: Remainder, src: Register, offset: int, size: int
) -> None:
    """Whatever lies past the last boundary of a data block waits in `remainder` for the next store."""
    held, stop = remainder.held, offset + size
    if held is not None and remainder.start + held.data.nbytes == offset:
        src, offset = moved(lambda *parts: np.concatenate(parts), BYTE, held, src), remainder.start
    elif held is not None:
        message = (
            f"{instruction.name} does not continue the store before it, whose last {held.data.nbytes} bytes are lost"
        )
        machine.report("warning", "param-range", message, hint="call StoreUnAlignPost before moving to another address")
    whole = max(stop // BLOCK * BLOCK - offset, 0)
    port_of(machine).store(instruction, src, offset, whole, 1)
    remainder.start = offset + whole
    remainder.held = moved(lambda x: x[whole : stop - offset], BYTE, src) if remainder.start < stop else None
    unfinished = machine.registers(Unfinished)
    unfinished.pop(remainder, None)
    if remainder.held is not None:
        unfinished[remainder] = machine.current_site()


def _require_multiple(call: Call, offset: int, unit: int) -> None:
    if offset % unit:
        call.report("error", "align-operand", f"{call.name} needs an address that is a multiple of {unit} bytes")


@bindings.factory("LoadUnAlignPre", "DataCopyUnAlignPre")
def prime(call: Call) -> Body:
    machine, locate = call.machine, locator(call, call.arguments["T"].size)

    def run(*arguments: Any) -> None:
        arguments[0].primed = locate(port_of(machine), arguments) // BLOCK

    return run


def _load(call: Call) -> Body:
    machine, shape, instruction = call.machine, shape_of(call), loading(call.name)
    unit = call.arguments["T"].size
    locate = locator(call, unit)

    def run(*arguments: Any) -> None:
        port = port_of(machine, arguments[0])
        offset = locate(port, arguments)
        _require_multiple(call, offset, min(unit, 4))
        if offset % BLOCK and arguments[1].primed not in (-1, offset // BLOCK):
            message = f"{call.name} takes its first {-offset % BLOCK} bytes from a register that is not primed for them"
            machine.report("error", "param-range", message, hint="call LoadUnAlignPre with the same address first")
        arguments[1].primed = -1
        port.load(instruction, arguments[0], offset, shape.count * shape.size, 1, shape.dtype)

    return run


def _store_mask(call: Call) -> Body:
    machine, instruction, count = call.machine, storing(call.name), WIDTH // call.arguments["T"].size
    locate = locator(call, 1, count // 8)

    def run(cursor: Any, mask: Mask, remainder: Remainder) -> None:
        offset = locate(port_of(machine, mask), (cursor,))
        _require_multiple(call, offset, count // 8)
        store_unaligned(machine, instruction, remainder, packed_mask(mask, count), offset, count // 8)

    return run


def _store(call: Call) -> Body:
    machine, shape, instruction = call.machine, shape_of(call, "srcReg"), storing(call.name)
    unit, most, form = call.arguments["T"].size, shape.count * shape.size, call.names[-1]
    locate = locator(call, unit)

    def run(*arguments: Any) -> None:
        port = port_of(machine, arguments[1])
        offset, size = locate(port, arguments), most
        _require_multiple(call, offset, min(unit, 4))
        if form == "stride":
            size = arguments[-1] * unit
            if size > most:
                message = f"{call.name} is to store {size} bytes of a register that has {most}"
                machine.report("error", "param-range", message, hint="store at most one register in each call")
                size = most
        elif form == "ureg":
            squeezed = machine.registers(Squeezed)
            offset, size = offset + squeezed.total - squeezed.last, squeezed.last
            squeezed.is_waiting = False
        port.narrow(size * WIDTH // most)
        store_unaligned(machine, instruction, arguments[2], arguments[1], offset, size)

    return run


@bindings.operation("LoadUnAlign", "StoreUnAlign", "DataCopyUnAlign")
def transfer(call: Call) -> Body:
    return (_load if "dstReg" in call.names else _store_mask if "srcMask" in call.names else _store)(call)


@bindings.factory("StoreUnAlignPost", "DataCopyUnAlignPost")
def finish(call: Call) -> Body:
    instruction, locate = storing(call.name), locator(call, call.arguments["T"].size)

    def run(*arguments: Any) -> None:
        port, remainder = port_of(call.machine), arguments[1]
        end, held = locate(port, arguments), remainder.held
        if held is not None and "cursor" in call.names and end != remainder.start + held.data.nbytes:
            call.report("warning", "param-range", f"{call.name} is not given the address at which the store ended")
        call.registers(Unfinished).pop(remainder, None)
        finish_store(port, instruction, remainder)

    return run


@bindings.operation("Squeeze", "GatherMask", "__SqueezeBits")
def squeeze(call: Call) -> Body:
    machine, shape, counts = call.machine, shape_of(call), call.arguments["store"]

    def run(dst: Register, src: Register, mask: Mask) -> None:
        on = mask.lanes.flags(shape.count)
        kept = int(np.count_nonzero(on))
        port_of(machine).narrow(mask.lanes.reach)
        dst.assign(moved(lambda x: np.concatenate([x[on], np.zeros(shape.count - kept, x.dtype)]), shape.raw, src))
        if counts:
            squeezed = machine.registers(Squeezed)
            if squeezed.is_waiting:
                call.report(
                    "warning", "param-range", f"a {call.name} with STORE_REG and a StoreUnAlign must take turns"
                )
            squeezed.is_waiting = True
            squeezed.last = kept * shape.size
            squeezed.total += squeezed.last

    return run


@bindings.with_call("GetSpr")
def get_count(call: Call) -> int:
    return call.machine.registers(Squeezed).total


@bindings.with_call("ClearSpr")
def clear_count(call: Call) -> None:
    call.machine.core.state.pop(Squeezed, None)
