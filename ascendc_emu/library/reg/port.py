"""The way between a core's registers and its UB.

Announcing each access would cost more than the arithmetic, so they gather by statement in the batches that the scalar
unit also uses, and go out when the core next does something else. Pipe V runs in order, so none is judged differently.
"""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.reg.types import WIDTH, Register
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, REDUCE, Instruction, V
from ascendc_emu.machine.memory import WRITTEN
from ascendc_emu.runtime.pointers import NOWHERE, Pointer

BYTE = np.dtype(np.uint8)
_ALL_WRITTEN = [bytes([WRITTEN]) * size for size in range(2 * WIDTH + 1)]


def loading(name: str) -> Instruction:
    return Instruction(name, V, REDUCE, "vector", auto_sync=False)


def storing(name: str) -> Instruction:
    return Instruction(name, V, FILL, "vector", auto_sync=False)


class Port:
    def __init__(self, core: Core) -> None:
        self._core, self._current_site = core, core.machine.current_site
        self.memory = memory = core.memory("UB")
        self._data, self._size = memoryview(memory.data), memory.size
        self._bytes = np.frombuffer(memory.data, BYTE)
        self._shadow: Any = memory.shadow
        self._marks = memory.shadow.marks if memory.shadow else None
        self._batches = core.scalars.batches
        self._first: object = None
        """The first of those batches. Once it is gone, they have all been announced."""
        self._open: dict[object, array[int]] = {}
        self._recent: dict[int, tuple[array[int], Instruction, Site, int]] = {}
        """The batches whose last load may yet turn out to have read past a tail."""

    def offset_of(self, pointer: Pointer) -> int:
        base = pointer.base
        if (
            base is not self.memory
            and base is not NOWHERE
            and getattr(getattr(base, "buffer", None), "memory", None) is not self.memory
        ):
            raise Fault(
                "a register is loaded or stored through a pointer that is not into UB", code="bounds-invalid-pointer"
            )
        return pointer.offset

    def _batch(self, instruction: Instruction, site: Site, size: int, phase: int) -> array[int]:
        """The accesses of one batch coincide or are disjoint, as they all have the same `phase` modulo their size."""
        batches = self._batches
        if not batches or batches[0] is not self._first:
            self._open, self._recent = {}, {}
        key = site and (id(site[1]), site[2]), id(instruction), size, phase
        offsets = self._open.get(key)
        if offsets is None:
            offsets = self._open[key] = array("q")
            batches.append((instruction, self.memory, size, site, offsets))
            self._first = batches[0]
        return offsets

    def _announce_alone(self, instruction: Instruction, footprint: Footprint) -> None:
        """For an access that a check may refuse."""
        operands = ((footprint,), ()) if instruction.flow == FILL else ((), (footprint,))
        self._core.issue(instruction, *operands)
        footprint.over(self.memory.data)

    def narrow(self, reach: int) -> None:
        """Only the first `reach` of a register's 256 bytes are wanted, so the latest loads count for just that share."""
        if reach < WIDTH and self._recent and self._batches and self._batches[0] is self._first:
            recent, self._recent = self._recent, {}
            for offsets, instruction, site, size in recent.values():
                offset, share = offsets[-1], max(-(-size * reach // WIDTH), 1)
                self._batch(instruction, site, share, offset % share).append(offsets.pop())
                if not offsets:
                    self._batches[:] = [each for each in self._batches if each[4] is not offsets]
                    self._open = {key: each for key, each in self._open.items() if each is not offsets}
                    self._first = self._batches[0]

    def settle(self) -> None:
        """The latest loads were wanted in full."""
        self._recent = {}

    def load(
        self,
        instruction: Instruction,
        dst: Register,
        offset: int,
        size: int,
        alignment: int,
        dtype: np.dtype[Any] = BYTE,
    ) -> None:
        """A load may run off the end of UB, as off the end of any tail."""
        stop = offset + size
        if offset % alignment or offset < 0 or type(offset) is not int or offset >= self._size:
            self._announce_alone(instruction, Footprint(self.memory, offset, BYTE, (1,), None, alignment))
        if stop > self._size:
            self.load(instruction, dst, offset, self._size - offset, 1)
            dst.data = np.pad(dst.data, (0, stop - self._size)).view(dtype)
            dst.unwritten = None if dst.unwritten is None else np.pad(dst.unwritten, (0, stop - self._size))
            return
        site = self._current_site()
        offsets = self._batch(instruction, site, size, offset % size)
        offsets.append(offset)
        self._recent[id(offsets)] = offsets, instruction, site, size
        dst.data = np.frombuffer(self._data[offset:stop].tobytes(), dtype)
        marks = self._marks
        if marks is None or marks[offset:stop].tobytes() == _ALL_WRITTEN[size]:
            dst.unwritten = None
        else:
            dst.unwritten = self._unwritten(np.arange(offset, stop))

    def _unwritten(self, places: Array) -> Array | None:
        if self._marks is None:
            return None
        marks = np.frombuffer(self._marks, BYTE)[places]
        least = marks.argmin()
        if marks[least] == WRITTEN:
            return None
        if not marks[least]:
            marks[marks == 0] = self._shadow.loaded(self.memory, int(places[least]), 1, 0).origin.number
        complement: Array = ~marks
        return complement

    def store(self, instruction: Instruction, src: Register, offset: int, size: int, alignment: int) -> None:
        """The first `size` bytes of the register."""
        stop = offset + size
        if offset % alignment or offset < 0 or type(offset) is not int or stop > self._size:
            self._announce_alone(instruction, Footprint(self.memory, offset, BYTE, (size,), None, alignment))
        if size:
            self._batch(instruction, self._current_site(), size, offset % size).append(offset)
            self._data[offset:stop] = src.data.tobytes()[:size]
            if src.unwritten is not None:
                self._shadow.set(Footprint(self.memory, offset, BYTE, (size,)), ~src.unwritten.view(BYTE)[:size, None])
            elif self._marks is not None:
                self._marks[offset:stop] = _ALL_WRITTEN[size]

    def _places(self, instruction: Instruction, origin: int, starts: Array, size: int, alignment: int) -> Array:
        """Note an access to units of `size` bytes at these distances from `origin`, and give each byte's offset."""
        starts = starts.astype(np.int64) + origin
        if len(starts):
            if origin % alignment or type(origin) is not int or int(starts.view(np.uint64).max()) + size > self._size:
                dtype = np.dtype(f"V{size}")
                self._announce_alone(instruction, self.memory.scattered(origin, dtype, starts - origin, alignment))
            self._batch(instruction, self._current_site(), size, origin % size).frombytes(starts.tobytes())
        return (starts[:, None] + np.arange(size)).ravel()

    def gather(self, instruction: Instruction, origin: int, starts: Array, size: int, alignment: int) -> Register:
        places = self._places(instruction, origin, starts, size, alignment)
        return Register(self._bytes[places], self._unwritten(places) if len(places) else None)

    def scatter(
        self, instruction: Instruction, src: Register, origin: int, starts: Array, size: int, alignment: int
    ) -> None:
        places = self._places(instruction, origin, starts, size, alignment)
        self._bytes[places] = src.data.view(BYTE)
        if src.unwritten is not None:
            self._shadow.set(self.memory.scattered(0, BYTE, places), ~src.unwritten.view(BYTE)[:, None])
        elif self._marks is not None:
            np.frombuffer(self._marks, BYTE)[places] = WRITTEN


def port_of(machine: Machine) -> Port:
    state = machine.core.state
    found: Port = state.get(Port) or state.setdefault(Port, Port(machine.core))
    return found
