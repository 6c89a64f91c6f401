"""Unwritten bytes travel with the data, and are reported where they matter: in GM, at a branch or as an address."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.checks.flow import marks_written
from ascendc_emu.checks.shadow import Marks
from ascendc_emu.checks.taint import Unwritten, tainted
from ascendc_emu.diagnostics import Note
from ascendc_emu.machine.core import Core, Site, site_key
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, Instruction, V
from ascendc_emu.machine.memory import WRITTEN, Buffer, Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch

_BYTE = np.dtype(np.uint8)
_ALL_WRITTEN = bytes([WRITTEN]) * 16


class _Origin:
    """A buffer whose unwritten bytes were read, and perhaps the statement that stored them to GM."""

    def __init__(self, machine: Machine, number: int, buffer: Buffer, reader: str, site: Site) -> None:
        self._machine = machine
        self.number = number
        self.in_gm = not buffer.memory.is_local
        self.label = buffer.label
        self.notes = [(site, f"{reader} reads the unwritten bytes"), (buffer.site, "the buffer")]

    def report_use(self, code: str, use: str) -> None:
        """Fresh GM often reads as zero, and some programs rely on that."""
        self._machine.report(
            "warning" if self.in_gm else "error",
            code,
            f"{use} depends on bytes of {self.label} that were never written",
            hint=self.hint,
            related=[note for note in self.notes if note[0]],
        )

    @property
    def hint(self) -> str:
        if self.in_gm:
            return "clear the allocation first, as with aclrtMemset"
        return "write every element that is used, or clear the whole buffer first, padding included"


class _Shadow(Marks):
    """Also turns marks into tainted scalars and back."""

    def __init__(self, check: UninitCheck, memory: Memory, written: bool) -> None:
        super().__init__(memory, written)
        self._check = check

    def loaded(self, buffer: Buffer, offset: int, size: int, value: Any) -> Any:
        """A word that is partly written, such as a short mask, is probably used only in that part."""
        marks, machine = self.marks, buffer.memory.machine
        if marks is None or WRITTEN in marks[offset : offset + size] or machine.on_host:
            return value
        number = marks[offset] or self._check.origin_in(buffer, "this", machine.current_site())
        return tainted(value, self._check.origins[number])

    def stored(self, buffer: Buffer, offset: int, size: int, value: Any) -> None:
        if isinstance(value, Unwritten) and not buffer.memory.machine.on_host:
            origin: Any = value.origin
            self._check.put(Footprint(buffer, offset, _BYTE, (size,)), "SetValue", origin.number, origin.number)
        elif (marks := self.marks) is not None:
            marks[offset : offset + size] = _ALL_WRITTEN[:size]


class _Stores:
    """The stores of unwritten bytes to one allocation by one statement."""

    def __init__(self, core: Core, name: str, number: int, start: int, stack: list[Note]) -> None:
        self.core, self.site, self.stack = core, core.machine.current_site(), stack
        self.name, self.number = name, number
        self.start = self.stop = start


class UninitCheck(Observer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.origins: dict[int, _Origin] = {}
        self._numbers: dict[object, int] = {}
        self._stores: dict[tuple[Memory, object, int], _Stores] = {}

    def allocated(self, memory: Memory, written: bool) -> None:
        memory.shadow = _Shadow(self, memory, written)

    def local_memory_created(self, memory: Memory) -> None:
        memory.shadow = _Shadow(self, memory, False)

    def freed(self, memory: Memory) -> None:
        memory.shadow = None

    def origin_in(self, buffer: Buffer, reader: str, site: Site) -> int:
        """Marks are bytes, so a program with very many origins shares the last number among the rest."""
        key = site_key(buffer.site), site_key(site), buffer.name
        if key not in self._numbers:
            number = self._numbers[key] = min(len(self.origins) + 1, WRITTEN - 1)
            self.origins.setdefault(number, _Origin(self._machine, number, buffer, reader, site))
        return self._numbers[key]

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if not writes:
            if instruction.pipe == V and instruction.flow == FILL and reads:
                self._check_offsets(core, instruction, reads[0])
            return
        shadow: Any = writes[0].memory.shadow
        if not writes[0].memory.is_local and shadow:
            if shadow.first_store is None:
                shadow.first_store = core.site
            if instruction.atomic and not core.batch_site:
                self._accumulate(instruction, writes[0], shadow.of(writes[0]))
        if core.batch_site:  # The marks of scalar stores are up to date already.
            return
        for each in reads:
            shadow = each.memory.shadow
            if shadow is not None and each.written_at != shadow.version and shadow.tracks and not shadow.covers(each):
                self._carry(core, instruction, writes, reads)
                return
        for each in writes:
            shadow = each.memory.shadow
            if shadow is not None and each.written_at != shadow.version:
                shadow.set_written(each)

    def _check_offsets(self, core: Core, instruction: Instruction, offsets: Footprint) -> None:
        """Gather and Scatter announce the read of their offsets by itself, before they know their other operands."""
        marks = self._numbered(core, instruction, offsets)
        if marks is not None and (least := int(marks.max(axis=-1).min())) != WRITTEN:
            self.origins[least].report_use("uninit-address", f"an offset of {instruction.name}")

    def _accumulate(self, instruction: Instruction, footprint: Footprint, marks: Array | None) -> None:
        if marks is not None and footprint.start < footprint.memory.size and not marks.any():
            self._machine.report(
                "warning",
                "uninit-accumulate",
                f"{instruction.name} combines atomically with bytes of {footprint.buffer.label} that were never written",
                hint="clear them first, from the host or in the kernel with SyncAll() afterwards",
            )

    def _numbered(self, core: Core, instruction: Instruction, footprint: Footprint) -> Array | None:
        """A copy of an operand's marks, in which untouched bytes have an origin too."""
        shadow: Any = footprint.memory.shadow
        marks: Array | None = shadow and shadow.of(footprint)
        if marks is None or marks.all():
            return None if marks is None else marks.copy()
        return np.where(marks, marks, np.uint8(self.origin_in(footprint.buffer, instruction.name, core.site)))

    def _carry(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        sources = [self._numbered(core, instruction, footprint) for footprint in reads]
        for target, marks in zip(writes, marks_written(instruction, writes, reads, sources), strict=True):
            shadow: Any = target.memory.shadow
            if shadow and target.fits:
                least = int(np.min(marks))
                if least == WRITTEN:
                    shadow.set_written(target)
                else:
                    self.put(target, instruction.name, marks, least)

    def put(self, target: Footprint, name: str, marks: Array | int, number: int) -> None:
        """A store to GM is reported when the launch ends, unless overwritten by then, as padding often is."""
        memory, machine = target.memory, self._machine
        shadow: Any = memory.shadow
        shadow.set(target, marks)
        if not memory.is_local:
            site = machine.current_site()
            key = memory, site_key(site), number
            if key not in self._stores:
                self._stores[key] = _Stores(machine.core, name, number, target.start, machine.stack_at(site))
            stores = self._stores[key]
            stores.start, stores.stop = min(stores.start, target.start), max(stores.stop, target.stop)

    def launch_finished(self, launch: Launch) -> None:
        for (memory, _, _), stores in self._stores.items():
            shadow: Any = memory.shadow
            if not shadow or "workspace" in memory.label.lower() or self._explained():
                continue
            origin, where = self.origins[stores.number], ""
            if shadow.array is None and shadow.version:
                continue
            if shadow.array is not None:
                places = np.flatnonzero(shadow.array[stores.start : min(stores.stop, memory.size)] == stores.number)
                if not len(places):
                    continue
                where = f", from byte {stores.start + places[0]} on"
            self._machine.report(
                "warning",
                "uninit-store",
                f"{stores.name} leaves values in {memory.label}{where} that come from bytes of {origin.label} "
                "that were never written",
                hint=origin.hint,
                site=stores.site,
                related=[note for note in origin.notes if note[0]],
                core=stores.core,
                stack=stores.stack,
            )
        self._stores.clear()

    def _explained(self) -> bool:
        """A copy that was cut short has been reported where it is."""
        return self._machine.reporter.has("align-copy-truncated")

    def host_access(self, footprint: Footprint, writes: bool) -> None:
        memory = footprint.memory
        shadow: Any = memory.shadow
        if not shadow or not footprint.fits:
            return
        if writes:
            shadow.set_written(footprint)
            shadow.settle()
        elif shadow.array is not None and not self._explained():
            marks = shadow.array[footprint.start : min(footprint.stop, memory.size)]
            if not marks.all():
                self._report_holes(memory, footprint.start, marks == 0, shadow.first_store)

    def _report_holes(self, memory: Memory, start: int, holes: Array, store: Site) -> None:
        first = int(holes.argmax())
        length = int(holes[first:].argmin()) or len(holes) - first
        count, here = int(np.count_nonzero(holes)), self._machine.current_site()
        self._machine.report(
            "warning",
            "uninit-output",
            f"no block wrote {count} of the {len(holes)} bytes that are read from {memory.label}: "
            f"bytes {start + first}..{start + first + length - 1}" + " and others" * (count > length),
            hint="check that the tiling covers the remainder of each division, and that enough blocks are launched",
            site=store or here,
            related=[(here, "the host reads them")] if here and store else [],
        )
