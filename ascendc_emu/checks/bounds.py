"""Operands outside their buffer or off their alignment, and buffers that do not fit their memory."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.diagnostics import Fault, Note
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.machine.observer import Observer


class BoundsCheck(Observer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def buffer_created(self, core: Core, buffer: Buffer) -> None:
        memory, machine = buffer.memory, self._machine
        buffers: list[Buffer] = memory.state.setdefault(BoundsCheck, [])
        buffers.append(buffer)
        if buffer.stop > memory.size and "bounds" in machine.categories:
            table = [
                Note(machine.locate(each.site), f"{each.name}: bytes {each.start}..{each.stop - 1}") for each in buffers
            ]
            message = f"{buffer.name} ends at byte {buffer.stop}, past {memory.describe()}"
            raise Fault(message, code="bounds-capacity", related=table, hint="use smaller tiles or fewer buffers")

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for footprint in writes:
            if not footprint.checked:
                self._check(core, instruction, footprint, "writes")
        for footprint in reads:
            if not footprint.checked:
                self._check(core, instruction, footprint, "reads")

    def _check(self, core: Core, instruction: Instruction, footprint: Footprint, verb: str) -> None:
        buffer, memory = footprint.buffer, footprint.memory
        if footprint.start == footprint.stop:
            return
        if footprint.origin % footprint.alignment:
            message = f"{instruction.name} {verb} {memory.kind} at byte {footprint.origin}, which is not a multiple of {footprint.alignment}"
            self._machine.report("error", "align-operand", message, site=core.site)
        elif buffer.start <= footprint.start and footprint.stop <= buffer.stop:
            footprint.checked = True
        if (footprint.start < buffer.start or footprint.stop > buffer.stop) and "bounds" in self._machine.categories:
            self._outside(instruction, footprint, verb)

    def _outside(self, instruction: Instruction, footprint: Footprint, verb: str) -> None:
        buffer, memory, machine = footprint.buffer, footprint.memory, self._machine
        touched = (
            f"{instruction.name} {verb} bytes {footprint.start - buffer.start}..{footprint.stop - buffer.start - 1}"
        )
        if buffer is not memory:
            message = f"{touched} of a {buffer.name} buffer that has {buffer.stop - buffer.start}"
            raise Fault(message, code="bounds-tensor", related=[Note(machine.locate(buffer.site), "the buffer")])
        if footprint.start >= 0 and footprint.stop <= len(memory.data):
            message = f"{touched}, past {memory.describe()} but inside the allocator's padding"
            machine.report("warning", "bounds-padding", message)
            return
        notes = [Note(machine.locate(memory.site), "the allocation")] if memory.site else []
        raise Fault(f"{touched}, outside {memory.describe()}", code="bounds-memory", related=notes)
