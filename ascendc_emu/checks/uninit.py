"""Unwritten bytes travel with the data, and are reported where they matter: in an output, at a branch or as an address."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, cast

import numpy as np

from ascendc_emu.checks.flow import depends_on_data, marks_written
from ascendc_emu.checks.leftovers import Leftovers
from ascendc_emu.checks.origins import destroyed, uncleared, untouched
from ascendc_emu.checks.shadow import Marks
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, RESERVED, SCRATCH, Instruction, S, V
from ascendc_emu.machine.memory import Buffer, Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch
from ascendc_emu.machine.unwritten import WRITTEN, Marked, Origin, Unwritten, marked
from ascendc_emu.runtime.pointers import unset

_BYTE = np.dtype(np.uint8)
_ALL_WRITTEN = bytes([WRITTEN]) * 16
_MOST_CARRIED = 256

_Results = list[tuple[Array | int, int]]
"""For each write, its marks and the least of them."""


class _Shadow(Marks):
    """Also turns marks into unwritten scalars and marked bytes, and back."""

    def __init__(self, check: UninitCheck, memory: Memory, written: bool) -> None:
        super().__init__(memory, written)
        self._check = check

    def lost(self) -> None:
        super().lost()
        self._check.version += self._is_local

    def loaded(self, buffer: Buffer, offset: int, size: int, value: Any) -> Any:
        """A word that is partly written, such as a short mask, is probably used only in that part."""
        if self._is_local and type(value) is not memoryview and self._local_marks[offset] == WRITTEN:
            return value
        marks = self.marks
        if marks is None:
            return value
        machine, own = buffer.memory.machine, marks[offset : offset + size]
        self.is_read |= not machine.on_host
        if isinstance(value, memoryview):
            if not size or np.frombuffer(own, np.uint8).min() == WRITTEN:
                return value
            return marked(value, own.tobytes(), untouched(buffer, "this copy", machine.cursor.site))
        if WRITTEN in own:
            return value
        return unset(
            value, machine.origins.numbered[own[0]] if own[0] else untouched(buffer, "this", machine.cursor.site)
        )

    def stored(self, buffer: Buffer, offset: int, size: int, value: Any) -> None:
        if isinstance(value, Unwritten):
            number = value.origin.number
            self._check.put(Footprint(buffer, offset, _BYTE, (size,)), "SetValue", number, number)
        elif isinstance(value, Marked):
            given = np.frombuffer(value.marks, np.uint8)
            self._check.put(Footprint(buffer, offset, _BYTE, (size,)), "a copy", given[:, None], int(given.min()))
        elif (marks := self.marks) is not None:
            marks[offset : offset + size] = _ALL_WRITTEN[:size]


class UninitCheck(Observer):
    spares_inputs = spares_outputs = True

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._origins = machine.origins
        self._leftovers = Leftovers(machine)
        self._carried: dict[Hashable, tuple[list[bytearray], _Results]] = {}
        """For an instruction that has read unwritten bytes: the marks that it last read, and those that it wrote."""
        self.version = 0
        """Goes up whenever a written byte of a local memory may have become an unwritten one."""

    def allocated(self, memory: Memory, written: bool) -> None:
        memory.shadow = _Shadow(self, memory, written)
        self._leftovers.allocations.add(memory)

    def local_memory_created(self, memory: Memory) -> None:
        memory.shadow = _Shadow(self, memory, False)

    def freed(self, memory: Memory) -> None:
        memory.shadow = None

    def launch_finished(self, launch: Launch) -> None:
        self._origins.operand = None
        self._carried.clear()
        self._leftovers.report()

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        shadow = footprint.memory.shadow
        if not isinstance(shadow, Marks) or not footprint.fits:
            return
        if writes:
            shadow.set_written(footprint)
            shadow.settle()
        else:
            self._leftovers.host_reads(footprint, shadow)

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if not writes:
            if instruction.pipe == V and instruction.flow == FILL and reads:
                self._check_offsets(core, instruction, reads[0])
            return
        shadow: Any = writes[0].memory.shadow
        if shadow and shadow.first_store is None:
            shadow.first_store = core.site
        if core.batch_site:  # The marks of scalar stores are up to date already.
            return
        if not reads and instruction.flow in (SCRATCH, RESERVED):
            self._destroy(core, instruction, writes[0])
        elif instruction.atomic and not writes[0].memory.is_local:
            before = self._numbered(core, instruction, writes[0], is_combined=True)
            self._transfer(core, instruction, writes, reads)
            if before is not None:
                self._spoil(instruction, writes[0], before)
        else:
            self._transfer(core, instruction, writes, reads)
            if self._origins.operand:
                self._take_operand(instruction, writes[0])

    def follow(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> int:
        """`instruction`, for local operands. It gives a `version` during which the same again would change nothing."""
        if not writes and instruction.pipe == S:
            return self.version
        self.instruction(core, instruction, writes, reads)
        for each in (*writes, *reads):
            shadow: Any = each.memory.shadow
            if each not in shadow.clean and not shadow.covers(each):
                return -1
        return -1 if instruction.flow in (SCRATCH, RESERVED) else self.version

    def _transfer(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for each in reads:
            shadow: Any = each.memory.shadow
            if shadow is not None and shadow.tracks and each not in shadow.clean:
                shadow.is_read = True
                if not shadow.covers(each):
                    self._carry(core, instruction, writes, reads)
                    return
        for each in writes:
            shadow = each.memory.shadow
            if shadow is not None and each not in shadow.clean:
                shadow.set_written(each)

    def _take_operand(self, instruction: Instruction, target: Footprint) -> None:
        """Select takes its scalar only where the mask says so, and which elements those are is not known here."""
        assert self._origins.operand is not None
        (site, origin), self._origins.operand = self._origins.operand, None
        if site == self._machine.cursor.site and not instruction.spread:
            self._spoil(instruction, target, np.uint8(origin.number))

    def _spoil(self, instruction: Instruction, target: Footprint, marks: Array | np.uint8) -> None:
        """What an instruction has written also depends on something with these marks."""
        shadow = target.memory.shadow
        if isinstance(shadow, Marks) and target.fits:
            own = shadow.of(target)
            merged = marks if own is None else np.minimum(own, marks)
            self.put(target, instruction.name, np.asarray(merged), int(merged.min()))

    def _destroy(self, core: Core, instruction: Instruction, target: Footprint) -> None:
        shadow = target.memory.shadow
        if not isinstance(shadow, Marks) or shadow.array is None or not target.fits:
            return
        if shadow.may_have_written(target) and target.marks_in(shadow.array).max() == WRITTEN:
            marks, number = target.gather(shadow.array), destroyed(target.buffer, instruction, core.site).number
            shadow.set(target, np.where(marks == WRITTEN, np.uint8(number), marks))

    def _check_offsets(self, core: Core, instruction: Instruction, offsets: Footprint) -> None:
        """Gather and Scatter announce the read of their offsets by itself, before they know their other operands."""
        marks = self._numbered(core, instruction, offsets)
        if marks is not None and (least := int(marks.max(axis=-1).min())) != WRITTEN:
            self._origins.numbered[least].report_use("uninit-address", f"an offset of {instruction.name}")

    def _numbered(
        self, core: Core, instruction: Instruction, footprint: Footprint, is_combined: bool = False
    ) -> Array | None:
        """A copy of an operand's marks, in which untouched bytes have an origin too."""
        shadow = footprint.memory.shadow
        marks = shadow.of(footprint) if isinstance(shadow, Marks) else None
        if marks is None or marks.all():
            return None if marks is None else marks.copy()
        buffer, site = footprint.buffer, core.site
        origin: Origin = (
            uncleared(buffer, instruction, site) if is_combined else untouched(buffer, instruction.name, site)
        )
        return np.where(marks, marks, np.uint8(origin.number))

    def _carry(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        for target, (marks, least) in zip(writes, self._results(core, instruction, writes, reads), strict=True):
            shadow = target.memory.shadow
            if isinstance(shadow, Marks) and target.fits:
                if least == WRITTEN:
                    shadow.set_written(target)
                else:
                    self.put(target, instruction.name, marks, least)

    def _results(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> _Results:
        """A loop that works on padding meets the same marks in each pass."""
        recurs = not (self._machine.plain or depends_on_data(instruction)) and all(
            each.memory.is_local and each.offsets is None and each.fits for each in reads
        )
        if recurs:
            key = instruction, core.site, *reads, *((each.shape, each.dtype) for each in writes)
            given = [cast(Marks, each.memory.shadow).between(each) for each in reads]
            before, results = self._carried.get(key, (None, []))
            if before == given:
                return results
        sources, results = [self._numbered(core, instruction, footprint) for footprint in reads], []
        for target, marks in zip(writes, marks_written(instruction, writes, reads, sources), strict=True):
            if recurs and np.ndim(marks):  # NumPy is slow to broadcast along the short last axis.
                marks = np.ascontiguousarray(np.broadcast_to(marks, (*target.shape, target.dtype.itemsize)))
            results.append((marks, int(np.min(marks))))
        if recurs:
            if len(self._carried) >= _MOST_CARRIED:
                self._carried.clear()
            self._carried[key] = given, results
        return results

    def put(self, target: Footprint, name: str, marks: Array | int, least: int) -> None:
        """Some of `marks` are not WRITTEN."""
        shadow = target.memory.shadow
        assert isinstance(shadow, Marks)
        shadow.set(target, marks)
        if not target.memory.is_local and not self._machine.on_host:
            others = b"" if isinstance(marks, int) else marks.tobytes().translate(None, bytes([least, WRITTEN]))
            for number in {least, *others}:
                self._leftovers.note(target, name, number)
