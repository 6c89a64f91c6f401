"""Sets of the bytes of an allocation in GM."""

from __future__ import annotations

import mmap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np

from ascendc_emu.machine.footprints import BLOCK, Array, Footprint

MOST_RANGES = 8192
_PRIVATE = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}


class Ranges:
    """Tiles that meet merge into one range, so a whole output costs two numbers."""

    def __init__(self) -> None:
        self.edges: list[int] = []
        """The start and the stop of each range, in order."""

    def add(self, start: int, stop: int) -> bool:
        """Whether it had some of the bytes already."""
        edges = self.edges
        if edges and edges[-1] == start:
            edges[-1] = stop
            return False
        low = bisect_left(edges, start)
        if low & 1 and edges[low] == start and (low + 1 == len(edges) or edges[low + 1] > stop):
            edges[low] = stop
            return False
        met, high = self.meets(start, stop), bisect_right(edges, stop)
        edges[low:high] = (start, stop)[low & 1 : 2 - (high & 1)]
        return met

    def meets(self, start: int, stop: int) -> bool:
        edges = self.edges
        if not edges or edges[-1] <= start:
            return False
        low = bisect_right(edges, start)
        return bool(low & 1) or edges[low] < stop

    def covers(self, start: int, stop: int) -> bool:
        low = bisect_right(self.edges, start)
        return bool(low & 1) and self.edges[low] >= stop

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.edges[::2], self.edges[1::2], strict=True)


class ByteSet:
    """Ranges while they serve, then a mark for each data block while that is exact, and then one for each byte."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._ranges: Ranges | None = Ranges()

    def meets(self, footprint: Footprint) -> bool:
        """It may say yes to a footprint that only straddles a range."""
        if self._ranges is not None:
            return self._ranges.meets(footprint.start, footprint.stop)
        if self._unit > 1 and not _has_whole_blocks(footprint):
            marked = self._marks.nonzero()
            self._map(1)
            self._marks.reshape(-1, BLOCK)[marked] = 1
        if footprint.strides is None and footprint.offsets is None:
            return self._bytes.find(b"\1", footprint.start // self._unit, footprint.stop // self._unit) >= 0
        return bool(footprint.marks_in(self._marks, self._unit).any())

    def lacks(self, start: int, stop: int) -> bool:
        """Whether it surely has none of a range."""
        return self._ranges is not None and not self._ranges.meets(start, stop)

    def claim(self, start: int, stop: int) -> bool:
        """Add a range, if it `lacks` it and that is quick."""
        ranges = self._ranges
        if ranges is None or len(ranges.edges) >= 2 * MOST_RANGES or ranges.meets(start, stop):
            return False
        return not ranges.add(start, stop)

    def add(self, footprint: Footprint) -> bool:
        """Whether it had some of the bytes already."""
        ranges = self._ranges
        if ranges is not None:
            if footprint.is_dense and len(ranges.edges) < 2 * MOST_RANGES:
                return ranges.add(footprint.start, footprint.stop)
            self._ranges = None
            self._map(1 if any(edge % BLOCK for edge in ranges.edges) else BLOCK)
            for start, stop in ranges:
                self._marks[start // self._unit : stop // self._unit] = 1
        met = self.meets(footprint)
        if self._unit == 1:
            footprint.scatter(self._marks, 1)
        else:
            footprint.marks_in(self._marks, BLOCK).fill(1)
        return met

    def _map(self, unit: int) -> None:
        """Its untouched pages take no memory."""
        self._unit = unit
        self._bytes = mmap.mmap(-1, (self._size // BLOCK + 1) * BLOCK // unit, **_PRIVATE)
        self._marks: Array = np.frombuffer(self._bytes, np.uint8)


def _has_whole_blocks(footprint: Footprint) -> bool:
    length, pitch = footprint.pattern()
    return footprint.offsets is None and not (footprint.start | length | pitch) % BLOCK
