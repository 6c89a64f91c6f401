"""CheckLocalMemoryIA: four registers, each of which traps chosen kinds of access to a range of the UB."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ascendc_emu.diagnostics import Fault, Note
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.instructions import MTE2, MTE3, Instruction, S, V

bindings = Bindings()

_UNITS = {S: "Scalar", V: "Vector", MTE2: "Mte", MTE3: "Mte"}
_REGISTERS = 4


class Watchpoint(NamedTuple):
    settings: Any
    site: Site


class Watchpoints(dict[int, Watchpoint]):
    """State of a core, by register."""


def _watch(core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]) -> None:
    for settings, site in core.registers(Watchpoints).values():
        # The range leaves out its first data block, and takes in its last.
        start, stop = (settings.startAddr + 1) * BLOCK, (settings.endAddr + 1) * BLOCK
        for access, footprints in (("Write", writes), ("Read", reads)):
            watched = start < stop and getattr(settings, f"is{_UNITS.get(instruction.pipe)}{access}", False)
            if watched and any(each.memory.kind == "UB" and each.cover(start, stop).any() for each in footprints):
                raise Fault(
                    f"{instruction.name} {access.lower()}s watched UB bytes, within {start}..{stop - 1}",
                    core.machine.locate(core.site),
                    code="assert-watchpoint",
                    related=[Note(core.machine.locate(site), "the watch was set here")],
                )


@bindings.with_call("CheckLocalMemoryIA")
def set_watchpoint(call: Call, settings: Any) -> None:
    machine, core = call.machine, call.core
    if settings.enableBit >= _REGISTERS:
        raise Fault(f"enableBit is {settings.enableBit}; it must be 0 to {_REGISTERS - 1}", code="param-range")
    if max(settings.startAddr, settings.endAddr) > 65535:
        call.report("warning", "param-range", "startAddr and endAddr are at most 65535", hint="they count data blocks")
    core.prepare()
    watchpoints = core.registers(Watchpoints)
    watchpoints.pop(settings.enableBit, None)
    if settings.isEnable:
        watchpoints[settings.enableBit] = Watchpoint(settings.copy(), machine.current_site())
        if _watch not in machine.hooks.instruction:
            machine.hooks.instruction.append(_watch)
            machine.hooks.local_instruction.append(_watch)
