"""The accesses of one launch to one allocation in GM.

A statement in a loop mostly moves by a fixed step, so its accesses fold into one series, and a series that is run again
replaces the old one: the log grows with what a kernel touches, not with how long it runs. Sets of the bytes that were
read and written rule out most accesses before any series is looked at.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator

from ascendc_emu.checks.byte_sets import ByteSet
from ascendc_emu.checks.clocks import Clocks, Snapshot
from ascendc_emu.checks.races.verdicts import Access, Conflict, Judge
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import S
from ascendc_emu.machine.memory import Memory

_MOST_FLAG_BYTES = 256
"""A write up to this size keeps the clocks that a polling read would acquire from it."""


class Series:
    """`count` accesses like `first`, each `step` bytes and `epoch_step` epochs after the one before."""

    __slots__ = ("access", "writes", "first", "count", "step", "epoch_step", "last_start", "last_epoch", "released")

    def __init__(self, access: Access, writes: bool, first: Footprint) -> None:
        self.access, self.writes, self.first = access, writes, first
        self.count, self.step, self.epoch_step = 1, 0, 0
        self.last_start, self.last_epoch = first.start, access[3]
        self.released: Snapshot | None = None

    def extend(self, access: Access, footprint: Footprint) -> bool:
        first, epoch, instruction = self.first, access[3], access[1]
        if (
            footprint.shape != first.shape
            or footprint.strides != first.strides
            or (footprint.dtype is not first.dtype and footprint.dtype != first.dtype)
            or (instruction is not self.access[1] and instruction != self.access[1])
            or footprint.offsets is not None
            or first.offsets is not None
        ):
            return False
        step, epoch_step = footprint.start - self.last_start, epoch - self.last_epoch
        if self.count > 1:
            if step != self.step or epoch_step != self.epoch_step:
                return False
            self.count += 1
        elif step:
            self.count, self.step, self.epoch_step = 2, step, epoch_step
        else:
            self.access = access
        self.last_start, self.last_epoch = footprint.start, epoch
        return True

    def hull(self) -> tuple[int, int]:
        starts = self.first.start, self.last_start
        return min(starts), max(starts) + self.first.stop - self.first.start

    def identity(self) -> Hashable:
        """A later series with the same one makes this one redundant."""
        (core, instruction, _, _), first = self.access, self.first
        layout = first.strides if first.offsets is None else hash(first.offsets.tobytes())
        return core, instruction, self.writes, first.start, first.stop, first.shape, layout, self.count, self.step

    def latest_overlap(self, footprint: Footprint, known: int) -> tuple[int, tuple[int, int]] | None:
        """Of the accesses after epoch `known`, the epoch of the last that shares bytes, and those bytes."""
        first, step, epoch = self.first, self.step, self.access[3]
        low, high = (known - epoch) // self.epoch_step + 1 if known >= epoch else 0, self.count - 1
        least, most = footprint.start - first.stop + 1, footprint.stop - first.start - 1
        if step:
            nearest, farthest = (least, most) if step > 0 else (most, least)
            low, high = max(low, -(-nearest // step)), min(high, farthest // step)
        elif not least <= 0 <= most:
            return None
        if low > high:
            return None
        (length, pitch), (other_length, other_pitch) = first.pattern(), footprint.pattern()
        pitch = math.gcd(pitch, other_pitch)
        for index in range(high, low - 1, -1):
            if pitch and length <= (footprint.start - first.start - index * step) % pitch <= pitch - other_length:
                continue
            if shared := footprint.overlap(first, index * step):
                return epoch + index * self.epoch_step, shared
        return None


class Log:
    def __init__(self, memory: Memory, judge: Judge) -> None:
        self._size = len(memory.data)
        self._judge = judge
        self._open: dict[Core, dict[Hashable, Series]] = {}
        self._closed: dict[int, dict[int, dict[Hashable, Series]]] = {}
        """By the bit length of the hull's size, and then by the hull's start without that many low bits."""
        self.has_copies = False
        """Whether anything but the scalar unit has written."""
        self._written: ByteSet | None = None
        self._read: ByteSet | None = None
        """Not kept while the allocation has only been read, as most never are written."""

    def add(self, access: Access, clocks: Clocks, in_order: bool, footprint: Footprint, writes: bool) -> None:
        if not 0 <= footprint.start < footprint.stop <= self._size:
            return
        core, instruction, site, _ = access
        if writes or self._written:
            self._compare(access, clocks, in_order, footprint, writes)
        opened = self._open.get(core) or self._open.setdefault(core, {})
        key = (id(site[1]), site[2], writes) if site else writes
        series = opened.get(key)
        if series is None or not series.extend(access, footprint):
            if series:
                self._close(series)
            series = opened[key] = Series(access, writes, footprint)
        if writes and footprint.stop - footprint.start <= _MOST_FLAG_BYTES:
            series.released = clocks.release(instruction.pipe)

    def _compare(self, access: Access, clocks: Clocks, in_order: bool, footprint: Footprint, writes: bool) -> None:
        if self._written is None:
            self._written = ByteSet(self._size)
            for series in self._near(0, self._size):
                for index in range(series.count):
                    self._reads().add(series.first.moved(index * series.step) if index else series.first)
        if self._written.meets(footprint) or (writes and self._read and self._read.meets(footprint)):
            core, instruction = access[:2]
            for series, epoch, shared in list(self.unordered(clocks, instruction.pipe, footprint, writes)):
                earlier = series.access
                if earlier is access or (in_order and earlier[0] is core and earlier[1].pipe == instruction.pipe):
                    continue
                if series.writes and earlier[0] is not core and self._judge.acquires(access, writes, footprint):
                    clock = [epoch if pipe == earlier[1].pipe else 0 for pipe in range(len(clocks.epochs))]
                    exact = series.released if epoch == series.last_epoch else None
                    clocks.acquire_from(instruction.pipe, earlier[0], exact or (clock, {}))
                elif series.writes or not self._was_poll(series, core):
                    conflict = Conflict((*earlier[:3], epoch), series.writes, series.first, footprint, writes, shared)
                    self._judge.conflicts.append(conflict)
        (self._written if writes else self._reads()).add(footprint)
        if writes and access[1].pipe != S:
            self.has_copies = True

    def _was_poll(self, series: Series, writer: Core) -> bool:
        return series.access[0] is not writer and self._judge.acquires(series.access, False, series.first)

    def _reads(self) -> ByteSet:
        if self._read is None:
            self._read = ByteSet(self._size)
        return self._read

    def unordered(
        self, clocks: Clocks, pipe: int, footprint: Footprint, writes: bool
    ) -> Iterator[tuple[Series, int, tuple[int, int]]]:
        """The series that conflict with an access on `pipe`, each with the epoch and the bytes of its last conflict."""
        for series in self._near(footprint.start, footprint.stop):
            if writes or series.writes:
                known = clocks.finished(pipe, series.access[0], series.access[1].pipe)
                if known < series.last_epoch and (found := series.latest_overlap(footprint, known)):
                    yield series, *found

    def _near(self, start: int, stop: int) -> Iterator[Series]:
        for bits, buckets in self._closed.items():
            numbers = range((start >> bits) - 1, (stop >> bits) + 1)
            for number in numbers if len(numbers) < len(buckets) else buckets:
                if number in buckets and number in numbers:
                    yield from buckets[number].values()
        for opened in self._open.values():
            yield from opened.values()

    def _close(self, series: Series) -> None:
        start, stop = series.hull()
        bits = (stop - start).bit_length()
        self._closed.setdefault(bits, {}).setdefault(start >> bits, {})[series.identity()] = series

    def close_all(self, core: Core) -> None:
        for series in self._open.pop(core, {}).values():
            self._close(series)
