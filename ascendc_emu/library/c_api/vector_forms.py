"""The vector unit's registers, which the C API shows more of than the basic API does."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.vector.registers import Mask, Results
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.core import Site
from ascendc_emu.machine.instructions import S, V
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


class _Registers:
    def __init__(self) -> None:
        self.kept = 0
        """The elements that the last asc_reduce kept."""
        self.addresses: dict[int, int] = {}
        """Eight for each of VA0 to VA7."""
        self.result: tuple[int, Site] = 0, None
        """The epoch of pipe V and the statement of the last call that left a result in a register."""


@bindings.with_call("strides")
def strides(call: Call, *values: int) -> Any:
    params = call.result.new()
    params.dstBlkStride, params.srcBlkStride, params.dstRepStride, params.srcRepStride = values
    return params


@bindings.with_call("begin_count")
def begin_count(call: Call, count: int) -> None:
    mask = call.registers(Mask)
    mask.counter, mask.bits = True, count


@bindings.with_call("address")
def address(call: Call, place: int) -> int:
    addresses = call.registers(_Registers).addresses
    if place not in addresses:
        raise Fault(f"register VA{place // 8} holds no addresses", code="param-range", hint="call asc_set_va_reg first")
    return addresses[place]


@bindings.with_call("set_address")
def set_address(call: Call, place: int, value: int) -> None:
    call.registers(_Registers).addresses[place] = value


bindings.with_call("counts")(lambda call: call.registers(Mask).counter)
bindings.with_call("mask_word")(lambda call, which: call.registers(Mask).bits >> 64 * which & 2**64 - 1)
bindings.with_call("keep_count")(lambda call, kept: setattr(call.registers(_Registers), "kept", kept))
bindings.with_call("kept_count")(lambda call: call.registers(_Registers).kept)
bindings.with_call("extreme_index")(lambda call: int(call.registers(Results).extreme_index))


@bindings.with_call("leave_result")
def leave_result(call: Call) -> None:
    if call.core.clocks:
        call.registers(_Registers).result = call.core.clocks.epochs[V], call.core.site


@bindings.with_call("take_result")
def take_result(call: Call, name: Pointer) -> None:
    core, (epoch, site) = call.core, call.registers(_Registers).result
    if core.clocks and core.side == "vector" and core.clocks.finished(S, core, V) < epoch:
        message = f"{name.text().decode()} reads a register on pipe S while pipe V may still be writing it"
        hint = "put asc_sync_notify and asc_sync_wait from PIPE_V to PIPE_S between them, or use the _sync form"
        call.report("error", "race-read-after-write", message, hint=hint, related=[(site, "the write")])
