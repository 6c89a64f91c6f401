"""Unwritten bytes travel with the data, and are reported where they matter: in GM, at a branch or as an address.

Each memory has a shadow with one mark for each byte: WRITTEN, 0 for a byte that nothing has touched, or else the number
of the origin that its value was computed from. The least mark wins where values meet.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.checks.taint import Unwritten, tainted
from ascendc_emu.diagnostics import Note
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import COPY, ELEMENTWISE, FILL, Instruction
from ascendc_emu.machine.memory import WRITTEN, Buffer, Memory
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch

_FEW = 2
"""A reduction to this many elements surely depends on all that it reads."""

Marks = Array | int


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


class _Shadow:
    def __init__(self, check: UninitCheck, memory: Memory, written: bool) -> None:
        self._check = check
        self._size = len(memory.data)
        self.array: Array | None = None
        self.marks: memoryview | None = None
        self.version = 0
        """Goes up whenever a written byte may have become an unwritten one."""
        self.last_store: Site = None
        if not written:
            self._keep(np.zeros(self._size, np.uint8))

    def _keep(self, array: Array) -> Array:
        self.array, self.marks = array, array.data
        return array

    def materialised(self) -> Array:
        return self._keep(np.full(self._size, WRITTEN, np.uint8)) if self.array is None else self.array

    def loaded(self, buffer: Buffer, offset: int, size: int, value: Any) -> Any:
        """A word that is partly written, such as a short mask, is probably used only in that part."""
        if self.marks is None or self.marks[offset] == WRITTEN or WRITTEN in self.marks[offset : offset + size]:
            return value
        if (machine := buffer.memory.machine).on_host:
            return value
        number = self.marks[offset] or self._check.origin_in(buffer, "this", machine.current_site())
        return tainted(value, self._check.origins[number])

    def stored(self, buffer: Buffer, offset: int, size: int, value: Any) -> None:
        if isinstance(value, Unwritten) and not (machine := buffer.memory.machine).on_host:
            origin: Any = value.origin
            self.version += 1
            if buffer.memory.is_local or self._check.note_store(machine.core, "SetValue", buffer, offset, origin.number):
                self.materialised()[offset : offset + size] = origin.number
        elif self.marks is not None:
            self.marks[offset : offset + size] = _ALL_WRITTEN[:size]


_ALL_WRITTEN = bytes([WRITTEN]) * 16
_MOST_MATERIALISED = 1 << 28


class _Stores:
    """The stores of unwritten bytes to one allocation by one statement."""

    def __init__(self, core: Core, name: str, number: int, start: int, stack: list[Note]) -> None:
        self.core, self.site, self.name, self.number, self.stack = core, core.machine.current_site(), name, number, stack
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
        key = _key(buffer.site), _key(site), buffer.name
        if key not in self._numbers:
            number = self._numbers[key] = min(len(self.origins) + 1, WRITTEN - 1)
            self.origins.setdefault(number, _Origin(self._machine, number, buffer, reader, site))
        return self._numbers[key]

    def instruction(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        if not writes:
            return
        if core.batch_site:  # The marks of scalar stores are up to date already.
            if (shadow := writes[0].memory.shadow) and isinstance(shadow, _Shadow):
                shadow.last_store = shadow.last_store or core.site
            return
        for footprint in reads:
            shadow: Any = footprint.memory.shadow
            if shadow and shadow.marks is not None and footprint.written_at != shadow.version:
                if footprint.fits and footprint.gather(shadow.array).min() != WRITTEN:
                    self._carry(core, instruction, writes, reads)
                    return
                footprint.written_at = shadow.version
        for footprint in writes:
            shadow = footprint.memory.shadow
            if shadow and shadow.marks is not None and footprint.written_at != shadow.version and footprint.fits:
                if not footprint.memory.is_local:
                    if shadow.last_store is None:
                        shadow.last_store = core.site
                    if instruction.atomic:
                        self._accumulate(core, instruction, footprint)
                footprint.scatter(shadow.array, WRITTEN)
                footprint.written_at = shadow.version

    def _accumulate(self, core: Core, instruction: Instruction, footprint: Footprint) -> None:
        shadow: Any = footprint.memory.shadow
        if footprint.start < footprint.memory.size and not footprint.gather(shadow.array).any():
            self._machine.report(
                "warning",
                "uninit-accumulate",
                f"{instruction.name} combines atomically with bytes of {footprint.buffer.label} that were never written",
                hint="clear them first, from the host or in the kernel with SyncAll() afterwards",
            )

    def _marks(self, core: Core, instruction: Instruction, footprint: Footprint) -> Array | None:
        """Those of an operand, with a last axis for the bytes of an element, unless all are written."""
        shadow: Any = footprint.memory.shadow
        if not shadow or shadow.marks is None or footprint.written_at == shadow.version or not footprint.fits:
            return None
        marks = footprint.gather(shadow.array)
        least = marks.min()
        if least == WRITTEN:
            return None
        if least:
            return marks.copy()
        return np.where(marks, marks, np.uint8(self.origin_in(footprint.buffer, instruction.name, core.site)))

    def _carry(
        self, core: Core, instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint]
    ) -> None:
        sources = [self._marks(core, instruction, footprint) for footprint in reads]
        for target, marks in zip(writes, _flow(instruction, writes, reads, sources), strict=True):
            shadow: Any = target.memory.shadow
            if not shadow or not target.fits:
                continue
            least = int(np.min(marks))
            if least != WRITTEN:
                if target.written_at == shadow.version or target.memory.is_local:
                    shadow.version += bool((target.gather(shadow.array) > marks).any()) if shadow.marks else 1
                if target.memory.is_local or self.note_store(
                    core, instruction.name, target.buffer, target.start, least, target.stop
                ):
                    target.scatter(shadow.materialised(), marks)
            elif shadow.marks is not None:
                target.scatter(shadow.array, WRITTEN)

    def note_store(self, core: Core, name: str, buffer: Buffer, start: int, number: int, stop: int = 0) -> bool:
        """It is reported at the end of the launch, unless the bytes have been overwritten by then, as padding often is.

        Gives whether the allocation's shadow should keep the marks.
        """
        memory, site = buffer.memory, self._machine.current_site()
        shadow: Any = memory.shadow
        shadow.last_store = shadow.last_store or site
        key = memory, _key(site), number
        if key not in self._stores:
            self._stores[key] = _Stores(core, name, number, start, self._machine.stack_at(site))
        stores = self._stores[key]
        stores.start, stores.stop = min(stores.start, start), max(stores.stop, stop or start + 1)
        return shadow.marks is not None or memory.size <= _MOST_MATERIALISED

    def launch_finished(self, launch: Launch) -> None:
        for (memory, _, _), stores in self._stores.items():
            shadow: Any = memory.shadow
            if not shadow or "workspace" in memory.label.lower() or self._explained():
                continue
            origin, where = self.origins[stores.number], ""
            if shadow.marks is not None:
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
        if not shadow or shadow.marks is None or not footprint.fits:
            return
        marks = shadow.array[footprint.start : min(footprint.stop, memory.size)]
        if writes and len(marks) == memory.size:
            shadow.array = shadow.marks = None
        elif writes:
            footprint.scatter(shadow.array, WRITTEN)
        elif len(marks) and not marks.all() and not self._explained():
            self._report_holes(memory, footprint.start, marks == 0, shadow.last_store)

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


def _key(site: Site) -> object:
    return site and (id(site[1]), site[2])


def _flow(
    instruction: Instruction, writes: Sequence[Footprint], reads: Sequence[Footprint], sources: list[Array | None]
) -> list[Marks]:
    """The marks for each write. Where the flow is not known exactly, it errs towards WRITTEN."""
    unwritten = [marks for marks in sources if marks is not None]
    if instruction.spread:
        masks = [
            np.zeros(footprint.shape, bool) if marks is None else _of_elements(marks) != WRITTEN
            for footprint, marks in zip(reads, sources, strict=True)
        ]
        least = np.uint8(min(marks.min() for marks in unwritten))
        return [np.where(mask, least, np.uint8(WRITTEN))[..., None] for mask in instruction.spread(masks)]
    if instruction.flow == FILL:
        return [WRITTEN for _ in writes]
    if instruction.flow == COPY:
        paired = [*sources, *(None for _ in writes)]
        return [WRITTEN if marks is None else _copied(marks, each) for each, marks in zip(writes, paired, strict=False)]
    merge = _by_element if instruction.flow == ELEMENTWISE else _reduced
    results: list[Marks] = []
    for target in writes:
        result: Any = WRITTEN
        for marks in unwritten:
            result = np.minimum(result, merge(marks, target), dtype=np.uint8, casting="unsafe")
        results.append(result)
    return results


def _of_elements(marks: Array) -> Array:
    """NumPy reduces a short last axis slowly."""
    least = marks[..., 0]
    for byte in range(1, marks.shape[-1]):
        least = np.minimum(least, marks[..., byte])
    return least


def _copied(marks: Array, target: Footprint) -> Marks:
    if marks.size == target.byte_count:
        return marks.reshape(*target.shape, -1)
    return _by_element(marks, target)


def _by_element(marks: Array, target: Footprint) -> Marks:
    if marks.size * target.dtype.itemsize == target.byte_count * marks.shape[-1]:
        return _of_elements(marks).reshape(*target.shape, 1)
    return int(marks.max())


def _reduced(marks: Array, target: Footprint) -> Marks:
    return int(marks.min() if target.byte_count <= _FEW * target.dtype.itemsize else marks.max())
