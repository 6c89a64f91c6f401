"""The bytes that one operand of an instruction covers: a strided box, or scattered elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ascendc_emu.diagnostics import Fault

if TYPE_CHECKING:
    from ascendc_emu.machine.memory import Buffer

Array = NDArray[Any]
BLOCK = 32
"""The bytes of a data block."""


class Footprint:
    """`origin` is the operand's address, and `start` and `stop` bound the bytes. All are offsets in the memory."""

    __slots__ = ("buffer", "memory", "dtype", "origin", "alignment", "start", "stop", "shape", "strides", "offsets")
    __slots__ += ("_array", "_blocks", "checked")  # type: ignore[assignment]

    def __init__(
        self,
        buffer: Buffer,
        origin: int,
        dtype: np.dtype[Any],
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None = None,
        alignment: int = 0,
        offsets: Array | None = None,
    ) -> None:
        """`strides` are in bytes; without them the box is dense. `alignment` defaults to the memory's."""
        self.buffer = buffer
        self.memory = buffer.memory
        self.dtype = dtype
        self.origin = origin
        self.alignment = alignment or buffer.memory.alignment
        self.shape = shape
        self.strides = strides
        self.offsets = offsets
        self._array: Array | None = None
        self._blocks = 0
        self.checked = False
        """Set by the bounds check once it has found nothing wrong, as a local footprint is used many times."""
        size = dtype.itemsize
        if 0 in shape:
            self.start = self.stop = origin
        elif offsets is not None:
            self.start, self.stop = int(offsets.min()), int(offsets.max()) + size
        elif strides is None:
            for count in shape:
                size *= count
            self.start, self.stop = origin, origin + size
        else:
            reaches = [(count - 1) * stride for count, stride in zip(shape, strides, strict=True)]
            self.start = origin + sum(reach for reach in reaches if reach < 0)
            self.stop = origin + size + sum(reach for reach in reaches if reach > 0)

    def over(self, data: Any) -> Array:
        """The box as a view of `data`, which is the memory's bytes or a shadow of them."""
        if self.start == self.stop:
            return np.empty(self.shape, self.dtype)
        if self.start < 0 or self.stop > len(data) or self.stop < self.start:
            message = f"bytes {self.start}..{self.stop - 1} are outside {self.memory.describe()}"
            raise Fault(message, code="bounds-memory")
        if self.offsets is not None:  # Every byte offset is the start of one element of this view.
            return np.ndarray((len(data) - self.dtype.itemsize + 1,), self.dtype, data, 0, (1,))
        return np.ndarray(self.shape, self.dtype, data, self.origin, self.strides)

    @property
    def array(self) -> Array:
        """A box as a view. Take it only after the instruction has been issued, which checks the bounds."""
        if self._array is None:
            self._array = self.over(self.memory.data)
        return self._array

    def read(self) -> Array:
        return self.array if self.offsets is None or self.start == self.stop else self.array[self.offsets]

    def write(self, values: Any) -> None:
        self.array[... if self.offsets is None or self.start == self.stop else self.offsets] = values

    @property
    def is_dense(self) -> bool:
        return self.offsets is None and (self.strides is None or len(self.runs()[0]) == 1)

    @property
    def byte_count(self) -> int:
        return int(np.prod(self.shape)) * self.dtype.itemsize

    def runs(self) -> tuple[Array, int]:
        """The start of each run of consecutive bytes, and their common length."""
        length = self.dtype.itemsize
        if self.start == self.stop:
            return np.empty(0, np.int64), length
        if self.offsets is not None:
            return self.offsets.ravel(), length
        starts = np.array([self.start], np.int64)
        if self.strides is None:
            return starts, self.stop - self.start
        for stride, count in sorted(zip(map(abs, self.strides), self.shape, strict=True)):
            if stride <= length and len(starts) == 1:
                length += (count - 1) * stride
            elif count > 1:
                starts = (np.arange(count)[:, None] * stride + starts).ravel()
        return starts, length

    def cover(self, start: int, stop: int, unit: int = 1) -> Array:
        """For each `unit` bytes from `start` to `stop`, whether the footprint touches them."""
        starts, length = self.runs()
        count = -((start - stop) // unit)
        first = np.clip((starts - start) // unit, 0, count)
        last = np.clip(-((start - starts - length) // unit), 0, count)
        edges = np.bincount(first, minlength=count + 1) - np.bincount(last, minlength=count + 1)
        return np.cumsum(edges[:count]) > 0

    @property
    def blocks(self) -> int:
        """One bit for each data block that it touches. For local memories only."""
        if not self._blocks and self.start < self.stop:
            first, last = max(self.start, 0) // BLOCK, -(-min(self.stop, self.memory.size) // BLOCK)
            if self.is_dense or last <= first:
                bits = (1 << max(last - first, 0)) - 1
            else:
                touched = self.cover(first * BLOCK, last * BLOCK, BLOCK)
                bits = int.from_bytes(np.packbits(touched, bitorder="little").tobytes(), "little")
            self._blocks = bits << first
        return self._blocks

    def overlap(self, other: Footprint) -> tuple[int, int] | None:
        """The first and the last byte that both cover."""
        start, stop = max(self.start, other.start), min(self.stop, other.stop)
        if start >= stop:
            return None
        if self.is_dense and other.is_dense:
            return start, stop - 1
        shared = np.flatnonzero(self.cover(start, stop) & other.cover(start, stop))
        return (start + int(shared[0]), start + int(shared[-1])) if len(shared) else None
