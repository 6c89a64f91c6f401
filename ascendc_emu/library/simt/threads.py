"""Runs a block thread by thread, on the ordinary generated code.

One greenlet runs thread after thread. Only a thread that has to wait, at a barrier, at a warp operation or because it
polls memory, keeps that greenlet for itself.
"""

from __future__ import annotations

import zlib
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from greenlet import getcurrent, greenlet

from ascendc_emu.diagnostics import Fault, Stop, Unsupported
from ascendc_emu.diagnostics.statements import ENDLESS_POLL
from ascendc_emu.library.simt.accesses import READ, WRITE, Batch, operands
from ascendc_emu.library.simt.placed import layout_of
from ascendc_emu.machine.core import Site
from ascendc_emu.machine.footprints import Footprint
from ascendc_emu.machine.instructions import FILL, Instruction
from ascendc_emu.machine.memory import Buffer

if TYPE_CHECKING:
    from ascendc_emu.library.simt.block import Block

WARP = 32
_REPEATS, _SLICE = 16, 1024
"""A thread lets others run after so many reads of one place in a row, or so many accesses of any kind."""
_STATES = 16
_ROUNDS_AFTER_AN_ERROR = 8
"""Threads that still poll after so many turns probably wait for what the error has spoilt."""

Position = tuple[tuple[int, tuple[tuple[int, int], ...]], ...]
"""Where a thread is. For each call, outermost first: its number, and the range of numbers of each loop around it."""
Exchange = Callable[[list[int], list[Any]], list[Any]]
"""A warp operation: from the lanes that take part, and the arguments of each, the result of each."""


def just_meet(lanes: list[int], arguments: list[Any]) -> list[Any]:
    """The one exchange that does not wait for threads that poll, as they may be waiting for it."""
    return arguments


class _Thread:
    def __init__(self, number: int) -> None:
        self.number = number
        self.greenlet: greenlet | None = None
        self.position: Position = ()
        self.site: Site = None
        self.exchange: Exchange | None = None
        self.value: Any = None
        self.states: deque[object] = deque(maxlen=_STATES)
        """Where it has lately let others run, in a loop that only a change of memory can end."""


class _Warp:
    def __init__(self, numbers: range) -> None:
        self.ready = deque(map(_Thread, numbers))
        self.meeting: list[_Thread] = []
        self.polling: list[_Thread] = []
        self.last: Position = ()
        self.step = 0


class Threads:
    """While they run, it stands in for the core's scalar unit, and so hears of each access through a pointer."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._log, self._cursor = block.log, block.machine.cursor
        self._start = self._cursor.site
        self._coordinates = block.coordinates.tolist()
        self._warps = [_Warp(range(at, min(at + WARP, block.size))) for at in range(0, block.size, WARP)]
        self._warp = self._warps[0]
        self._at_barrier: list[_Thread] = []
        self._in_tiles: dict[tuple[int, int, Position], list[_Thread]] = {}
        """Those that wait for the rest of a tile of several warps: by its size, its number and their position."""
        self._scheduler = getcurrent()
        self._store: Batch | None = None
        """Of the last store, whose value is read back once it has been made."""
        self._last_read: object = None
        self._repeats = self._accesses = 0
        self._is_stuck = False
        """Whether no thread has, in this round, touched GM or got anywhere new."""
        self._shared_bytes = self._rounds_after_error = 0
        self.current = self._warp.ready[0]
        self.atomic = False

    def run(self, body: Callable[[], object]) -> None:
        block, core = self._block, self._block.core
        scalars, core.scalars = core.scalars, self  # type: ignore[assignment]
        try:
            while True:
                self._is_stuck = True
                for warp in self._warps:
                    self._advance(warp, body)
                if self._pass_tiles():
                    continue
                if any(warp.ready for warp in self._warps):
                    self._require_progress()
                    self._stop_after_an_error()
                    block.variables.switch_to(None)
                    core.launch.give_way()
                    block.enter()
                elif self._at_barrier:
                    self._pass_barrier()
                else:
                    return
        except Fault as fault:
            x, y, z = self._coordinates[self.current.number]
            fault.diagnostic.message += f", in thread {(x, y, z) if block.size != block.shape[0] else x}"
            raise
        finally:
            core.scalars, self._cursor.site = scalars, self._start

    def _require_progress(self) -> None:
        """Threads that poll only UB can be released by none but each other, or by the core that started them."""
        before, self._shared_bytes = self._shared_bytes, zlib.crc32(self._block.core.memory("UB").data)
        if not self._is_stuck or before != self._shared_bytes:
            return
        self.current = next(warp.ready[0] for warp in self._warps if warp.ready)
        assert self.current.greenlet is not None
        error: Stop = Unsupported(
            "threads wait for a change in UB that none of them makes; if it is the scalar unit's, "
            "running it beside an asc_vf_call is not modelled"
        )
        if self._block.grid:
            error = Fault("deadlock: threads wait for a change in UB that none of them makes", code="sync-deadlock")
        self.current.greenlet.throw(error)

    def _stop_after_an_error(self) -> None:
        polling = next(warp.ready[0] for warp in self._warps if warp.ready)
        if self._cursor.statement(polling.site).poll and self._block.machine.reporter.status == "fault":
            self._rounds_after_error += 1
        if self._rounds_after_error > _ROUNDS_AFTER_AN_ERROR and polling.greenlet is not None:
            self.current = polling
            polling.greenlet.throw(Fault("threads still wait here after an earlier error", code="sync-deadlock"))

    def _advance(self, warp: _Warp, body: Callable[[], object]) -> None:
        self._warp = warp
        while True:
            self._log.step = warp.step
            while warp.ready:
                if (waiting := warp.ready[0].greenlet) is None:
                    greenlet(self._work).switch(body)
                else:
                    self._enter(warp.ready.popleft())
                    waiting.switch()
            able = [each for each in warp.meeting if not warp.polling or each.exchange is just_meet]
            if not able:
                warp.ready.extend(warp.polling)
                warp.polling.clear()
                return
            self._meet(warp, able)

    def _work(self, body: Callable[[], object]) -> None:
        ready = self._warp.ready
        with np.errstate(all="ignore"):
            while ready and ready[0].greenlet is None:
                self._enter(ready.popleft())
                self._cursor.site, self._cursor.path = self._start, ()
                body()
                self._settle()
                self._is_stuck = False

    def _enter(self, thread: _Thread) -> None:
        self.current, index = thread, self._block.variables.objects[0]
        index.x, index.y, index.z = self._coordinates[thread.number]
        self._repeats = self._accesses = 0

    def _wait(self, among: list[_Thread]) -> None:
        self._settle()
        thread, cursor = self.current, self._cursor
        thread.greenlet, thread.site, thread.position = getcurrent(), cursor.site, cursor.path
        among.append(thread)
        self._scheduler.switch()
        cursor.site, cursor.path = thread.site, thread.position

    # ---- Barriers and warp operations

    def barrier(self) -> None:
        self._is_stuck = False
        self._wait(self._at_barrier)

    def _pass_barrier(self) -> None:
        waiting, self._at_barrier = sorted(self._at_barrier, key=lambda each: each.number), []
        first, size = waiting[0], self._block.size
        others = [each for each in waiting if each.position != first.position]
        if others or len(waiting) < size:
            rest = f"thread {others[0].number} waits at another" if others else "the others have ended"
            self._block.machine.report(
                "error",
                "sync-divergent-barrier",
                f"only {len(waiting) - len(others)} of the block's {size} threads reach this barrier; {rest}",
                hint="let every thread reach it: guard the work with the condition, not the barrier",
                site=first.site,
                related=[(each.site, "the other barrier") for each in others[:1]],
            )
        self._log.interval += 1
        for each in waiting:
            self._warps[each.number // WARP].ready.append(each)

    def gather(self, size: int, value: Any) -> list[Any]:
        """Wait for the other threads of a tile of several warps, and give the value of each."""
        thread = self.current
        thread.value = value
        self._wait(self._in_tiles.setdefault((size, thread.number // size, self._cursor.path), []))
        values: list[Any] = thread.value
        return values

    def _pass_tiles(self) -> bool:
        """Whether any went on. One that lacks threads does so only once nothing else can."""
        whole = [key for key, waiting in self._in_tiles.items() if len(waiting) == key[0]]
        passing = whole if whole or any(warp.ready for warp in self._warps) else list(self._in_tiles)[:1]
        for key in passing:
            waiting, size = sorted(self._in_tiles.pop(key), key=lambda each: each.number), key[0]
            if len(waiting) < size:
                message = f"only {len(waiting)} of the tile's {size} threads reach this call"
                hint = "let every thread of the tile reach it"
                self._block.machine.report("error", "sync-divergent-barrier", message, hint=hint, site=waiting[0].site)
            if size == self._block.size:
                self._log.interval += 1
            else:
                self._log.tiled.add(self._log.interval)
            values = [each.value for each in waiting]
            for each in waiting:
                each.value = values
                self._warps[each.number // WARP].ready.append(each)
        return bool(passing)

    def exchange(self, operation: Exchange, arguments: Any) -> Any:
        thread = self.current
        thread.exchange, thread.value = operation, arguments
        self._wait(self._warp.meeting)
        return thread.value

    def _meet(self, warp: _Warp, able: list[_Thread]) -> None:
        """The threads that are furthest behind go on, so that branches join again as they do in lockstep."""
        warp.last = _hindmost({each.position for each in able}, warp.last)
        group = sorted((each for each in warp.meeting if each.position == warp.last), key=lambda each: each.number)
        warp.meeting = [each for each in warp.meeting if each.position != warp.last]
        assert group[0].exchange is not None
        results = group[0].exchange([each.number % WARP for each in group], [each.value for each in group])
        for each, result in zip(group, results, strict=True):
            each.value = result
        warp.ready.extend(group)
        warp.step += 1

    # ---- As the scalar unit

    def access(self, instruction: Instruction, buffer: Buffer, offset: int, size: int) -> None:
        memory = buffer.memory
        self._settle()
        self._is_stuck &= memory.is_local
        outside = memory.is_local and not self._block.may_touch(offset, offset + size)
        if outside or not 0 <= offset <= memory.size - size or offset % size or type(offset) is not int:
            self._announce_alone(WRITE if instruction.flow == FILL else READ, buffer, offset, size, outside)
        elif instruction.flow == FILL:
            batch = self._log.add(memory, size, offset, self.current.number, 0, self.atomic)
            self._store = None if self.atomic else batch
        else:
            place = memory, offset
            self._repeats = self._repeats + 1 if place == self._last_read else 0
            self._last_read = place
            self._accesses += 1
            if self._repeats > _REPEATS or self._accesses > _SLICE:
                cursor = self._cursor
                state = cursor.site, place, cursor.waits
                self._is_stuck &= cursor.statement(cursor.site).poll == ENDLESS_POLL and state in self.current.states
                self.current.states.append(state)
                atomic, self.atomic = self.atomic, False
                self._wait(self._warp.polling)
                self.atomic = atomic
            if not self.atomic:
                self._log.add(memory, size, offset, self.current.number)

    def open_lane(self, *_: Any) -> None:
        """Threads have no shortcut past `access`."""

    def _settle(self) -> None:
        if batch := self._store:
            offset = batch.offsets[-1]
            batch.values[-1] = int.from_bytes(batch.memory.data[offset : offset + batch.size], "little")
            self._store = None

    def _announce_alone(self, instruction: Instruction, buffer: Buffer, offset: int, size: int, outside: bool) -> None:
        block = self._block
        if outside and "bounds" in block.machine.categories:
            verb = "reads" if instruction is READ else "writes"
            raise layout_of(block.core, "UB").fault(f"a thread {verb}", offset, size)
        footprint = Footprint(buffer, offset, np.dtype(f"V{size}"), (1,), None, size)
        block.core.announce(instruction, *operands(instruction, footprint))
        footprint.over(buffer.memory.data)


def _hindmost(positions: set[Position], last: Position) -> Position:
    """The earliest in the text, unless it is in the next pass of a loop whose present pass others have yet to finish."""
    earliest = min(positions)
    later = min((each for each in positions if each > last), default=earliest)
    if later is not earliest:
        for depth in reversed(range(min(len(earliest), len(last)))):
            loops, there = earliest[depth][1], last[depth][0]
            for start, stop in loops if earliest[:depth] == last[:depth] else ():
                if start <= there <= stop:
                    inside = later[:depth] == last[:depth] and len(later) > depth and later[depth][0] <= stop
                    return later if inside else earliest
    return earliest
