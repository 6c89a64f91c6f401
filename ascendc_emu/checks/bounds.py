"""Operands outside their buffer, off their alignment or already freed, and buffers that do not fit their memory."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.diagnostics import Fault, Note
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.machine.memory import Buffer
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch
from ascendc_emu.machine.unwritten import Suspect

_MOST_REMEMBERED = 8192


class BoundsCheck(Observer):
    spares_inputs = spares_outputs = True

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._sound: set[Footprint] = set()
        """Those in which nothing was wrong, as a local footprint is used many times."""

    def launch_finished(self, launch: Launch) -> None:
        self._sound.clear()

    def buffer_created(self, core: Core, buffer: Buffer) -> None:
        memory, machine = buffer.memory, self._machine
        buffers: dict[tuple[int, int], Buffer] = memory.state.setdefault(BoundsCheck, {})
        buffers[buffer.start, buffer.stop] = buffer
        if buffer.stop > memory.size and "bounds" in machine.categories:
            table = [
                Note(machine.locate(each.site), f"{each.label} takes {stop - start} bytes: {start}..{stop - 1}")
                for (start, stop), each in sorted(buffers.items())
            ]
            message = f"{buffer.label} ends at byte {buffer.stop}, past {memory.describe()}"
            raise Fault(message, code="bounds-capacity", related=table, hint="use smaller tiles or fewer buffers")

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        sound = self._sound
        for each in (*writes, *reads):
            if each in sound:
                if each.buffer.freed_at is None:
                    continue
            elif (
                each.alignment == 1
                and type(each.stop) is int
                and each.start >= each.buffer.start
                and each.stop <= each.buffer.stop
                and not each.memory.is_local
            ):
                continue
            self._check(core, instruction, each, "writes" if each in writes else "reads")

    def _check(self, core: Core, instruction: Instruction, footprint: Footprint, verb: str) -> None:
        buffer, memory, machine = footprint.buffer, footprint.memory, self._machine
        if isinstance(footprint.origin, Suspect):
            footprint.origin.report_address()
        elif isinstance(footprint.stop, Suspect):
            footprint.stop.report_count()
        if footprint.start == footprint.stop:
            return
        if buffer.freed_at:
            machine.report(
                "warning",
                "queue-use-after-free",
                f"{instruction.name} {verb} a tensor of {buffer.label} after FreeTensor, when the queue may refill it",
                hint="move FreeTensor after the last use",
                site=core.site,
                related=[(buffer.freed_at, "freed here")],
            )
        inside = buffer.start <= footprint.start and footprint.stop <= buffer.stop
        if footprint.origin % footprint.alignment:
            machine.report(
                "error",
                "align-operand",
                f"{instruction.name} {verb} {buffer.label} at byte {footprint.origin} of {memory.kind}, "
                f"which is not a multiple of {footprint.alignment}",
                hint=f"keep every offset and hand-placed address a multiple of {footprint.alignment} bytes",
                site=core.site,
                related=[(buffer.site, "the buffer")] if buffer.site else [],
            )
        elif inside:
            if len(self._sound) > _MOST_REMEMBERED:
                self._sound.clear()
            self._sound.add(footprint)
        if not inside and "bounds" in machine.categories:
            self._outside(core, instruction, footprint, verb)

    def _outside(self, core: Core, instruction: Instruction, footprint: Footprint, verb: str) -> None:
        buffer, memory, machine = footprint.buffer, footprint.memory, self._machine
        first, last = footprint.start - buffer.start, footprint.stop - buffer.start - 1
        touched = f"{instruction.name} {verb} bytes {first}..{last}"
        notes = [Note(machine.locate(buffer.site), "the allocation" if buffer is memory else "the buffer")]
        notes = notes if buffer.site else []
        hint = "shorten the last tile, or make the buffer larger"
        if buffer is not memory:
            message = f"{touched} of {buffer.label}, which has {buffer.stop - buffer.start}"
            if not footprint.fits:
                raise Fault(message, code="bounds-tensor", related=notes, hint=hint)
            harms = verb == "writes" and self._harms_neighbour(footprint)
            effect = "overwrites another buffer" if harms else "harms no other buffer, for now"
            machine.report(
                "error" if harms else "warning",
                "bounds-tensor",
                f"{message}, and {'gets whatever lies beside it' if verb == 'reads' else effect}",
                hint=hint,
                site=core.site,
                related=[(buffer.site, "the buffer")],
            )
        elif footprint.fits:
            message = f"{touched}, past {memory.describe()} but inside the allocator's padding"
            hint = "copy the tail with DataCopyPad, or round the allocation up"
            machine.report("warning", "bounds-padding", message, hint=hint, site=core.site)
        else:
            raise Fault(f"{touched}, outside {memory.describe()}", code="bounds-memory", related=notes, hint=hint)

    @staticmethod
    def _harms_neighbour(footprint: Footprint) -> bool:
        buffer = footprint.buffer
        beyond = (footprint.start, buffer.start), (buffer.stop, footprint.stop)
        others = footprint.memory.state.get(BoundsCheck, ())
        return any(max(start, low) < min(stop, high) for start, stop in others for low, high in beyond)
