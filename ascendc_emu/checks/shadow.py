"""A memory's shadow, with one mark for each byte.

A mark is WRITTEN, 0 for a byte that nothing has touched, or else the number of the origin that the byte's value was
computed from. The least mark wins where values meet.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from ascendc_emu.checks.byte_sets import MOST_RANGES, Ranges
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.sites import Site
from ascendc_emu.machine.unwritten import WRITTEN

_MOST_CLEAN = 8192
_MOST_FILLED = 1 << 28
"""A larger allocation that starts out written is taken to stay so."""


@cache
def _all_written(size: int) -> memoryview:
    """Comparing bytes with these is several times as fast as NumPy's least."""
    return memoryview(bytes([WRITTEN]) * size)


class Marks:
    def __init__(self, memory: Memory, written: bool) -> None:
        self._size, self._padded_size = memory.size, memory.padded_size
        self._is_local = memory.is_local
        if self._is_local:  # Those of its last block are cleared, which is quicker than touching new pages.
            self._local_marks: bytearray = memory.plans.get(Marks) or memory.plans.setdefault(
                Marks, bytearray(memory.padded_size)
            )
            self._all_written = _all_written(1 << self._padded_size.bit_length())
            self._keep(np.frombuffer(self._local_marks, np.uint8))
            self._array.fill(0)
        else:
            self._keep(None if written else np.zeros(self._padded_size, np.uint8))
        self._pending = Ranges()
        """Bytes of GM that are written, but not marked yet: most outputs are whole before anything asks."""
        self.version = 0
        """Goes up whenever a written byte may have become an unwritten one."""
        self.clean: set[Footprint] = set()
        """Operands in a local memory, which recur, that are known to be written."""
        self.is_read = False
        """Whether a core has read from it while it had unwritten bytes."""
        self.first_store: Site = None

    @property
    def array(self) -> Array | None:
        if self._pending.edges:
            self.settle()
        found: Array | None = self._array
        return found

    @property
    def marks(self) -> memoryview | None:
        if self._pending.edges:
            self.settle()
        return self._view

    def _keep(self, array: Array | None) -> None:
        self._array: Any = array
        self._view = None if array is None else array.data
        self.tracks = array is not None
        """False while every byte is written."""

    def settle(self) -> None:
        pending, self._pending = self._pending, Ranges()
        if pending.covers(0, self._size):
            self._keep(None)
        else:
            for start, stop in pending:
                self._array[start:stop] = WRITTEN

    def covers(self, footprint: Footprint) -> bool:
        """Whether all of an operand's bytes are written."""
        if not self.tracks or footprint in self.clean or not footprint.fits:
            return True
        start, stop = footprint.start, footprint.stop
        if self._is_local and self._local_marks.startswith(self._all_written[: stop - start], start):
            array = None
        elif self._is_local and footprint.is_dense:
            return False
        else:
            array = None if self._pending.covers(start, stop) else self.array
        if array is not None and footprint.marks_in(array).min() != WRITTEN:
            return False
        self._remember(footprint)
        return True

    def between(self, footprint: Footprint) -> bytearray:
        """A copy of the marks from a local operand's first byte to its last."""
        return self._local_marks[footprint.start : footprint.stop]

    def may_have_written(self, footprint: Footprint) -> bool:
        return not self._is_local or self._local_marks.find(WRITTEN, footprint.start, footprint.stop) >= 0

    def _remember(self, footprint: Footprint) -> None:
        if self._is_local:
            if len(self.clean) > _MOST_CLEAN:
                self.clean.clear()
            self.clean.add(footprint)

    def of(self, footprint: Footprint) -> Array | None:
        """An operand's marks, with a last axis for the bytes of an element. None if all are WRITTEN."""
        return None if self.covers(footprint) else footprint.gather(self._array)

    def set_written(self, footprint: Footprint) -> None:
        if not (self.tracks and 0 <= footprint.start < footprint.stop <= self._padded_size):
            return
        if self._is_local or not footprint.is_dense:
            footprint.scatter(self._array, WRITTEN)
        else:
            self.set_range_written(footprint.start, footprint.stop)
        self._remember(footprint)

    def set_range_written(self, start: int, stop: int) -> None:
        """Of GM."""
        if self.tracks:
            self._pending.add(start, stop)
            if len(self._pending.edges) > 2 * MOST_RANGES:
                self.settle()

    def set(self, footprint: Footprint, marks: Array | int) -> None:
        """Some of `marks` are not WRITTEN."""
        array = self.array
        if array is None:
            if self._size > _MOST_FILLED:
                return
            self._keep(array := np.full(self._padded_size, WRITTEN, np.uint8))
        if not self._is_local or np.count_nonzero(footprint.gather(array) > marks):
            self.lost()
        footprint.scatter(array, marks)

    def lost(self) -> None:
        self.version += 1
        self.clean.clear()
