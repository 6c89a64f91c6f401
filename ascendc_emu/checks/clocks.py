"""Vector clocks: what each pipe knows to have finished, whatever the timing would have been.

A pipe's work is counted in epochs. An epoch ends whenever another pipe could learn of it: at a flag, a barrier or a
signal.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import reduce

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.instructions import PIPES, S
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.signals import Signal

Clock = list[int]
"""For each pipe of one core, its last epoch that is known to have finished."""
Foreign = dict[Core, Clock]
"""The same for other cores. It is never changed in place, so flags within a core share it at no cost."""
Snapshot = tuple[Clock, Foreign]
_NOTHING = [0 for _ in PIPES]


def _joined(first: Foreign, second: Foreign) -> Foreign:
    if first is second or not second or not first:
        return first or second
    merged = dict(first)
    for core, clock in second.items():
        known = merged.setdefault(core, clock)
        if known is not clock:
            merged[core] = list(map(max, known, clock))
    return merged


class Clocks:
    """Of one core."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.pipes = tuple(core.pipes)
        self.epochs = [1 for _ in PIPES]
        self.known: list[Clock] = [[0 for _ in PIPES] for _ in PIPES]
        nothing: Foreign = {}
        self.foreign = [nothing for _ in PIPES]
        self._last_join = nothing, nothing, nothing
        self.flags: defaultdict[tuple[int, int, int], deque[Snapshot]] = defaultdict(deque)

    def release(self, pipe: int) -> Snapshot:
        clock = self.known[pipe][:]
        clock[pipe] = self.epochs[pipe]
        self.epochs[pipe] += 1
        return clock, self.foreign[pipe]

    def acquire(self, pipe: int, snapshot: Snapshot) -> None:
        """The scalar unit issues every instruction, so what it waits for comes before all later work."""
        clock, foreign = snapshot
        for each in self.pipes if pipe == S else (pipe,):
            known = self.known[each]
            for other in self.pipes:
                if clock[other] > known[other]:
                    known[other] = clock[other]
            if foreign is not self.foreign[each]:
                self._learn(each, foreign)

    def _learn(self, pipe: int, foreign: Foreign) -> None:
        """Pipes mostly know the same of other cores, so the last result is likely to serve again."""
        before, given, after = self._last_join
        if before is not self.foreign[pipe] or given is not foreign:
            after = _joined(self.foreign[pipe], foreign)
            self._last_join = self.foreign[pipe], foreign, after
        self.foreign[pipe] = after

    def acquire_from(self, pipe: int, core: Core, snapshot: Snapshot) -> None:
        """What a pipe of another core has released."""
        self.acquire(pipe, (_NOTHING, _joined(snapshot[1], {core: snapshot[0]})))

    def finished(self, pipe: int, core: Core, other_pipe: int) -> int:
        """The last epoch of a pipe, on any core, that comes before what `pipe` does next."""
        if core is self._core:
            return self.known[pipe][other_pipe]
        return self.foreign[pipe].get(core, _NOTHING)[other_pipe]

    def release_all(self) -> Snapshot:
        clock, foreign = self.epochs, self.foreign[S]
        self.epochs = [epoch + 1 for epoch in clock]
        for other in {id(each): each for each in self.foreign}.values():
            foreign = _joined(foreign, other)
        return clock, foreign


class ClockKeeper(Observer):
    """Keeps each core's clocks in `core.state[Clocks]`."""

    def core_started(self, core: Core) -> None:
        core.state[Clocks] = Clocks(core)

    def flag_set(self, core: Core, source: int, target: int, event: int) -> None:
        """`release` and `acquire` are spelled out here, as queues make this the hottest path of all."""
        clocks = core.state[Clocks]
        clock = clocks.known[source][:]
        clock[source] = epoch = clocks.epochs[source]
        clocks.epochs[source] = epoch + 1
        clocks.flags[source, target, event].append((clock, clocks.foreign[source]))

    def flag_waited(self, core: Core, source: int, target: int, event: int) -> None:
        clocks = core.state[Clocks]
        clock, foreign = snapshot = clocks.flags[source, target, event].popleft()
        if target == S or foreign is not clocks.foreign[target]:
            clocks.acquire(target, snapshot)
        elif clock[source] > (known := clocks.known[target])[source]:
            for pipe in clocks.pipes:
                if clock[pipe] > known[pipe]:
                    known[pipe] = clock[pipe]

    def barrier(self, core: Core, pipe: int | None) -> None:
        clocks = core.state[Clocks]
        if pipe is None:
            clocks.acquire(S, clocks.release_all())
        else:
            clocks.acquire(pipe, clocks.release(pipe))

    def signal_sent(self, core: Core, signal: Signal) -> None:
        clocks = core.state[Clocks]
        clock, foreign = clocks.release_all() if signal.pipe is None else clocks.release(signal.pipe)
        signal.state[Clocks] = _joined(foreign, {core: clock})

    def signals_received(self, core: Core, pipe: int | None, signals: Sequence[Signal]) -> None:
        if not signals:
            return
        joined, foreign = signals[0].state.get(ClockKeeper, (None, {}))
        if joined != list(map(id, signals)):  # Every receiver of a barrier gets the same signals.
            foreign = reduce(_joined, (signal.state[Clocks] for signal in signals))
            signals[0].state[ClockKeeper] = list(map(id, signals)), foreign
        core.state[Clocks].acquire(S if pipe is None else pipe, (foreign.get(core, _NOTHING), foreign))
