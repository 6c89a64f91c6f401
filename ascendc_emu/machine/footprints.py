"""The bytes that one operand of an instruction covers: a strided box, or scattered elements."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ascendc_emu.diagnostics import Fault

if TYPE_CHECKING:
    from ascendc_emu.machine.memory import Buffer

Array = NDArray[Any]
BLOCK = 32
"""The bytes of a data block."""


@lru_cache(1024)
def _merged(
    shape: tuple[int, ...], strides: tuple[int, ...], size: int
) -> tuple[tuple[int, ...], tuple[int, ...], int]:
    """The bytes of a box as runs, from its lowest byte on: their counts and strides, outermost first, and their length."""
    counts: tuple[int, ...] = ()
    steps: tuple[int, ...] = ()
    for stride, count in sorted(zip(map(abs, strides), shape, strict=True)):
        if stride <= size and not counts:
            size += (count - 1) * stride
        elif count > 1:
            counts, steps = (count, *counts), (stride, *steps)
    return counts, steps, size


@lru_cache(1024)
def _reach(shape: tuple[int, ...], strides: tuple[int, ...], size: int) -> tuple[int, int, bool]:
    """The bounds of a box from its origin, and whether it fills them."""
    reaches = [(count - 1) * stride for count, stride in zip(shape, strides, strict=True)]
    low, high = sum(reach for reach in reaches if reach < 0), sum(reach for reach in reaches if reach > 0)
    return low, high + size, not _merged(shape, strides, size)[0]


@lru_cache(1024)
def _repeats_bytes(shape: tuple[int, ...], strides: tuple[int, ...], size: int) -> bool:
    counts, steps, length = _merged(shape, strides, size)
    if math.prod(counts) * length < math.prod(shape) * size:
        return True
    return len(counts) > 1 and bool((np.diff(np.sort(_starts(0, counts, steps))) < length).any())


def _starts(first: int, counts: tuple[int, ...], steps: tuple[int, ...]) -> Array:
    starts = np.array([first], np.int64)
    for count, step in zip(counts, steps, strict=True):
        starts = (starts[:, None] + np.arange(count) * step).ravel()
    return starts


def _cover(starts: Array, length: int, start: int, stop: int, unit: int) -> Array:
    count = -((start - stop) // unit)
    first = np.clip((starts - start) // unit, 0, count)
    last = np.clip(-((start - starts - length) // unit), 0, count)
    edges = np.bincount(first, minlength=count + 1) - np.bincount(last, minlength=count + 1)
    return np.cumsum(edges[:count]) > 0


def _as_bits(truths: Array) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


@lru_cache(1024)
def _blocks(shape: tuple[int, ...], strides: tuple[int, ...], size: int, start: int) -> int:
    """A bit for each data block of a box whose lowest byte is `start`."""
    counts, steps, length = _merged(shape, strides, size)
    starts = _starts(start, counts, steps)
    return _as_bits(_cover(starts, length, 0, int(starts.max()) + length, BLOCK))


class Footprint:
    """`origin` is the operand's address, and `start` and `stop` bound the bytes. All are offsets in the memory."""

    __slots__ = (
        "buffer", "memory", "dtype", "origin", "alignment", "start", "stop", "shape", "strides", "offsets",
        "_array", "_runs", "blocks", "is_dense",
    )  # fmt: skip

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
        self.blocks = 0
        self._runs: tuple[Array, int] | None = None
        size = dtype.itemsize
        self.is_dense = offsets is None
        """Whether it is a box with no gap between `start` and `stop`."""
        if 0 in shape:
            self.start = self.stop = origin
        elif offsets is not None:
            self.start, self.stop = int(offsets.min()), int(offsets.max()) + size
        elif strides is None:
            for count in shape:
                size *= count
            self.start, self.stop = origin, origin + size
        else:
            low, high, self.is_dense = _reach(shape, strides, size)
            self.start, self.stop = origin + low, origin + high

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
            if self.memory.defers:
                return self.memory.view(self)
            self._array = self.over(self.memory.data)
        return self._array

    def write_bytes(self, data: bytes) -> None:
        """All of a dense box. For one that is used once, this spares the view."""
        if 0 <= self.start < self.stop <= self.memory.padded_size:
            self.memory.data[self.start : self.stop] = data
        else:
            self.over(self.memory.data)

    def read(self) -> Array:
        return self.array if self.offsets is None or self.start == self.stop else self.array[self.offsets]

    def write(self, values: Any) -> None:
        self.array[... if self.offsets is None or self.start == self.stop else self.offsets] = values

    @property
    def byte_count(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def runs(self) -> tuple[Array, int]:
        """The start of each run of consecutive bytes, in order, and their common length."""
        if self._runs is None:
            starts, length = self._find_runs()
            self._runs = (np.sort(starts) if len(starts) > 1 else starts), length
        return self._runs

    def _find_runs(self) -> tuple[Array, int]:
        length = self.dtype.itemsize
        if self.start == self.stop:
            return np.empty(0, np.int64), length
        if self.offsets is not None:
            return self.offsets.ravel(), length
        if self.strides is None:
            return np.array([self.start], np.int64), self.stop - self.start
        counts, steps, length = _merged(self.shape, self.strides, length)
        return _starts(self.start, counts, steps), length

    def cover(self, start: int, stop: int, unit: int = 1) -> Array:
        """For each `unit` bytes from `start` to `stop`, whether the footprint touches them."""
        return _cover(*self.runs(), start, stop, unit)

    def _find_blocks(self) -> int:
        if self.start == self.stop:
            return 0
        start, stop, size = self.start, self.stop, self.memory.size
        first, last = start // BLOCK if start > 0 else 0, -(-(stop if stop < size else size) // BLOCK)
        if self.is_dense or self.offsets is not None or last <= first:
            return (1 << last - first) - 1 << first if last > first else 0
        if start >= 0 and stop <= size:
            assert self.strides is not None
            return _blocks(self.shape, self.strides, self.dtype.itemsize, start % BLOCK) << first
        return _as_bits(self.cover(first * BLOCK, last * BLOCK, BLOCK)) << first

    def block_mask(self) -> int:
        """One bit for each data block that it touches, kept in `blocks`. For local memories only.

        Scattered elements count as touching all between them.
        """
        if not self.blocks:
            self.blocks = self._find_blocks()
        return self.blocks

    def overlap(self, other: Footprint, shift: int = 0) -> tuple[int, int] | None:
        """The first and the last byte that both cover, once the other has been moved by `shift` bytes."""
        start, stop = max(self.start, other.start + shift), min(self.stop, other.stop + shift)
        if start >= stop:
            return None
        if self.is_dense and other.is_dense:
            return start, stop - 1
        (mine, my_length), (theirs, their_length) = self.runs(), other.runs()
        theirs = theirs + shift
        first, last = theirs.searchsorted(mine - their_length, "right"), theirs.searchsorted(mine + my_length)
        (hits,) = (first < last).nonzero()
        if not len(hits):
            return None
        low, high = hits[0], hits[-1]
        stop = min(mine[high] + my_length, theirs[last[high] - 1] + their_length)
        return int(max(mine[low], theirs[first[low]])), int(stop) - 1

    @property
    def overlaps_itself(self) -> bool:
        """Whether two elements of a box share a byte."""
        if self.strides is None or self.start == self.stop:
            return False
        return _repeats_bytes(self.shape, self.strides, self.dtype.itemsize)

    def moved(self, shift: int) -> Footprint:
        """A box, so many bytes further on."""
        return Footprint(self.buffer, self.origin + shift, self.dtype, self.shape, self.strides, self.alignment)

    def pattern(self) -> tuple[int, int]:
        """A length and a pitch: each byte lies within the first, past `start` plus a multiple of the second."""
        if self.strides is None or self.offsets is not None:
            return self.stop - self.start, 0
        _, steps, length = _merged(self.shape, self.strides, self.dtype.itemsize)
        return length, math.gcd(*steps)

    def within(self, marks: Array) -> Array:
        """A box's part of an array that has one item for each byte, with a last axis for an element's bytes."""
        shape = (*self.shape, self.dtype.itemsize)
        if self.strides is None:
            return marks[self.start : self.stop].reshape(shape)
        size = marks.itemsize
        return np.ndarray(shape, marks.dtype, marks, self.origin * size, [each * size for each in (*self.strides, 1)])

    def gather(self, marks: Array) -> Array:
        """As `within`, but also for scattered elements. Only read the result."""
        if self.offsets is None:
            return self.within(marks)
        return marks[self.offsets[..., None] + np.arange(self.dtype.itemsize)]

    def marks_in(self, marks: Array, unit: int = 1) -> Array:
        """What `gather` gives, in whatever shape and order NumPy goes through fastest.

        With a `unit`, `marks` has one item for so many bytes, and the footprint must be a box of whole units.
        """
        if self.offsets is not None or self.start == self.stop:
            return self.gather(marks)
        if self.strides is None:
            return marks[self.start // unit : self.stop // unit]
        counts, steps, length = _merged(self.shape, self.strides, self.dtype.itemsize)
        strides = [step // unit * marks.itemsize for step in (*steps, unit)]
        return np.ndarray((*counts, length // unit), marks.dtype, marks, self.start // unit * marks.itemsize, strides)

    def scatter(self, marks: Array, values: Any) -> None:
        """Set what `gather` gives."""
        if self.offsets is not None:
            marks[self.offsets[..., None] + np.arange(self.dtype.itemsize)] = values
        elif type(values) is not int:
            self.within(marks)[...] = values
        elif self.is_dense:
            marks[self.start : self.stop].fill(values)
        else:
            self.marks_in(marks).fill(values)

    @property
    def fits(self) -> bool:
        """Whether it has bytes, and all lie within the memory and its padding."""
        return 0 <= self.start < self.stop <= self.memory.padded_size
