"""The accesses of one launch to one allocation in GM.

Those of a statement fold into series, and a series that is run again replaces the old one: the log grows with what a
kernel touches, not with how long it runs. Sets of the bytes that were read and written rule out most accesses before any
series is looked at. An access that they rule out is merely listed, and so is every read until something is written, so
most allocations never need a series.
"""

from __future__ import annotations

from array import array
from collections.abc import Hashable

import numpy as np

from ascendc_emu.checks.byte_sets import ByteSet, Ranges
from ascendc_emu.checks.clocks import Clocks, Foreign
from ascendc_emu.checks.races.series import Index, Series
from ascendc_emu.checks.races.verdicts import Access, Conflict, Judge, Port
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import PIPES, Instruction, S
from ascendc_emu.machine.memory import Memory

_MOST_FLAG_BYTES = 256
"""A write up to this size keeps the clocks that a polling read would acquire from it."""
_MOST_LISTED, _MOST_FORMS = 1 << 12, 64
_LEAST_COUNT = 3
"""Any two accesses have a step, however far apart and unrelated they are."""


def _is_atomic_copy(instruction: Instruction) -> bool:
    return instruction.atomic and instruction.pipe != S


class Log:
    def __init__(self, memory: Memory, judge: Judge) -> None:
        self.size = memory.padded_size
        self._judge = judge
        self._growing: dict[Series, None] = {}
        """The series that are in no index, as their next access would move them there."""
        # Reads do not conflict with reads, nor atomic copies with atomic copies, however many blocks make them.
        self._reads, self._writes, self._atomic_copies = Index(), Index(), Index()
        self.unsorted: dict[Stream, None] = {}
        """The streams that have accesses which are only listed."""
        self.has_copies = False
        """Whether anything but the scalar unit has written."""
        self.written: ByteSet | None = None
        self._read: ByteSet | None = None
        """Not kept while the allocation has only been read, as most never are written."""

    def compare(self, port: Port, access: Access, footprint: Footprint, in_order: bool) -> bool:
        """Judge an access against the earlier ones, and note its bytes. The result is whether it met any."""
        if self.written is None:
            self.written = ByteSet(self.size)
            self._sort()
            for series in (*self._reads.all(), *self._growing):
                for each in series.footprints():
                    self._note_read(each)
        if port.writes:
            meets = self.written.add(footprint) or (self._read is not None and self._read.meets(footprint))
            self.has_copies = self.has_copies or port.pipe != S
        else:
            meets = self.written.meets(footprint)
            self._note_read(footprint)
        if meets:
            self._find_conflicts(port, access, footprint, in_order)
        return meets

    def claim(self, start: int, stop: int) -> bool:
        """Note a copy to a range, if the launch has surely not touched it. That copy must then be listed."""
        assert self.written
        return (self._read is None or self._read.lacks(start, stop)) and self.written.claim(start, stop)

    def _sort(self) -> None:
        while self.unsorted:
            self.unsorted.popitem()[0].sort()

    def _note_read(self, footprint: Footprint) -> None:
        if self._read is None:
            self._read = ByteSet(self.size)
        self._read.add(footprint)

    def _find_conflicts(self, port: Port, access: Access, footprint: Footprint, in_order: bool) -> None:
        core, pipe, writes = port.core, port.pipe, port.writes
        for series, epoch, shared in self.unordered(port.clocks, pipe, footprint, writes, _is_atomic_copy(access[1])):
            earlier = series.access
            if earlier is access or (in_order and earlier[0] is core and earlier[1].pipe == pipe):
                continue
            if series.writes and earlier[0] is not core and self._judge.acquires(access, writes, footprint):
                clock = [epoch if each == earlier[1].pipe else 0 for each in PIPES]
                exact = series.released if epoch == series.last_epoch else None
                port.clocks.acquire_from(pipe, earlier[0], exact or (clock, Foreign()))
                if writes and series.place and _is_superseded(series, access, footprint):
                    self._writes.remove(series)
            elif self._heals(earlier, access, shared, footprint) or self._heals(access, earlier, shared, footprint):
                continue
            elif series.writes or not self._was_poll(series, core):
                conflict = Conflict((*earlier[:3], epoch), series.writes, series.first, footprint, writes, shared)
                self._judge.conflicts.append(conflict)

    def _heals(self, arrival: Access, other: Access, shared: tuple[int, int], footprint: Footprint) -> bool:
        """Each core may clear a barrier's workspace before it arrives, if each clears all of it ("SyncAll")."""
        if not arrival[1].repeats_itself or other[0] is arrival[0]:
            return False
        own = [each for each in (*self._writes.near(footprint), *self._growing) if each.access[0] is arrival[0]]
        cleared = Ranges()
        for series in own:
            for each in series.footprints() if series.writes and not series.access[1].atomic else ():
                cleared.add(each.start, each.stop)
        return cleared.covers(shared[0], shared[1] + 1)

    def _was_poll(self, series: Series, writer: Core) -> bool:
        return series.access[0] is not writer and self._judge.acquires(series.access, False, series.first)

    def unordered(
        self, clocks: Clocks, pipe: int, footprint: Footprint, writes: bool, atomic_copy: bool = False
    ) -> list[tuple[Series, int, tuple[int, int]]]:
        """The series that conflict with an access on `pipe`, each with the epoch and the bytes of its last conflict."""
        self._sort()
        for series in [each for each in self._growing if each.access[0] is not clocks.core]:
            del self._growing[series]
            self._index_of(series).add(series)
        near = self._writes.near(footprint)
        if writes:
            near += self._reads.near(footprint)
        if not atomic_copy and self._atomic_copies.is_used:
            near += self._atomic_copies.near(footprint)
        found, start, stop = [], footprint.start, footprint.stop
        for series in (*near, *self._growing):
            if (writes or series.writes) and series.low < stop and start < series.high:
                known = clocks.finished(pipe, series.access[0], series.access[1].pipe)
                if known < series.last_epoch and (overlap := series.latest_overlap(footprint, known)):
                    found.append((series, *overlap))
        return found

    def _index_of(self, series: Series) -> Index:
        if not series.writes:
            return self._reads
        return self._atomic_copies if _is_atomic_copy(series.access[1]) else self._writes

    def open(self, series: Series) -> None:
        """For a series that is new, or has grown since it was given a place."""
        if series.place:
            self._index_of(series).remove(series)
            series.place = None
        self._growing[series] = None

    def close(self, series: Series) -> None:
        self.open(series)
        del self._growing[series]
        for part in series.apart() if 1 < series.count < _LEAST_COUNT else (series,):
            self._index_of(part).add(part)


def _is_superseded(series: Series, access: Access, footprint: Footprint) -> bool:
    """By a scalar atomic that has come after it: whatever races with the one then races with the other."""
    first = series.first
    same_bytes = (first.start, first.stop) == (footprint.start, footprint.stop) and footprint.is_dense
    return same_bytes and footprint.byte_count <= _MOST_FLAG_BYTES and series.access[1] == access[1]


class Listing:
    """The origin and the epoch of each access of one form by one statement."""

    __slots__ = ("_stream", "log", "access", "site", "first", "items", "is_open")

    def __init__(self, log: Log, stream: Stream, access: Access, first: Footprint) -> None:
        self._stream, self.access, self.site, self.first = stream, access, access[2], first
        self.log, self.items = log, array("q")
        self.is_open = True
        """False once they have been folded into series."""

    def add(self, origin: int, epoch: int) -> None:
        items = self.items
        items.append(origin)
        items.append(epoch)
        if len(items) > self._stream.room:
            self._stream.shorten(self)


class Stream:
    """The accesses through one port to one allocation."""

    __slots__ = ("_log", "_port", "_open", "_site", "_series", "_lists", "_closed", "room")

    def __init__(self, log: Log, port: Port) -> None:
        self._log, self._port = log, port
        self._open: dict[Hashable, Series] = {}
        """The latest series of each statement."""
        self._site: object = ()
        self._series: Series | None = None
        """Those of the last access. Most streams have one statement."""
        self._lists: dict[Hashable, Listing] = {}
        """By statement and form."""
        self.room = _MOST_LISTED
        self._closed = False

    def listing(self, site: Site, instruction: Instruction, like: Footprint) -> Listing | None:
        """Of reads, only while nothing has been written. The first write closes it."""
        if self._port.writes or self._log.written is None:
            return self._lists.get((site, instruction, like.shape, like.strides, like.dtype))
        return None

    def add(self, access: Access, footprint: Footprint, in_order: bool) -> None:
        """`in_order` is whether it follows the earlier work of its own pipe with no barrier."""
        log, port, start, stop = self._log, self._port, footprint.start, footprint.stop
        if start < 0 or start >= stop or stop > log.size:
            return
        meets = (port.writes or log.written is not None) and log.compare(port, access, footprint, in_order)
        if meets or footprint.offsets is not None or (port.writes and stop - start <= _MOST_FLAG_BYTES):
            if self._lists:
                self.sort()
            self._fold(access, footprint)
            return
        form = access[2], access[1], footprint.shape, footprint.strides, footprint.dtype
        listing = self._lists.get(form)
        if listing is None:
            if len(self._lists) > _MOST_FORMS:
                self.sort()
            log.unsorted[self] = None
            listing = self._lists[form] = Listing(log, self, access, footprint)
        listing.access = access
        listing.add(footprint.origin, access[3])

    def shorten(self, listing: Listing) -> None:
        """Of the reads of one place, only the last counts. So a list grows with the bytes read, and not with time."""
        origins, epochs = np.array(listing.items).reshape(-1, 2).T
        kept = np.sort(len(origins) - 1 - np.unique(origins[::-1], return_index=True)[1])
        listing.items = array("q", np.stack([origins[kept], epochs[kept]], 1).tobytes())
        self.room = max(self.room, 2 * len(listing.items))

    def sort(self) -> None:
        """Fold the listed accesses into series."""
        lists, self._lists = self._lists, {}
        for listing in lists.values():
            latest, first, items, listing.is_open = listing.access, listing.first, listing.items, False
            for at in range(0, len(items), 2):
                is_latest = at + 2 == len(items) and items[-1] == latest[3]  # An instruction knows its own by identity.
                access = latest if is_latest else (*latest[:3], items[at + 1])
                self._fold(access, first.moved(items[at] - first.origin))
        if self._closed:
            self.close()

    def _fold(self, access: Access, footprint: Footprint) -> None:
        log, port, site = self._log, self._port, access[2]
        if site != self._site:
            self._site, self._series = site, self._open.get(site)
        series = self._series
        if series is None or not series.extend(access, footprint):
            if series is not None:
                log.close(series)
            series = self._series = self._open[site] = Series(access, port.writes, footprint)
            log.open(series)
        elif series.place is not None:
            log.open(series)
        if port.writes and footprint.stop - footprint.start <= _MOST_FLAG_BYTES:
            series.released = port.clocks.release(port.pipe)

    def close(self) -> None:
        for series in self._open.values():
            self._log.close(series)
        self._open, self._site, self._closed = {}, (), True
