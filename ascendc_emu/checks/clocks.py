"""Vector clocks: what each pipe knows to have finished, whatever the timing would have been.

A pipe's work is counted in epochs. An epoch ends whenever another pipe could learn of it: at a flag, a barrier or a
signal.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.instructions import PIPES, S
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.signals import Signal

Clock = list[int]
"""For each pipe of one core, its last epoch that is known to have finished."""
Foreign = dict[Core, Clock]
"""The same for other cores. It is never changed in place, so flags within a core share it at no cost."""
Snapshot = tuple[Clock, Foreign]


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

    def __init__(self) -> None:
        self.epochs = [1 for _ in PIPES]
        self.known: list[Clock] = [[0 for _ in PIPES] for _ in PIPES]
        nothing: Foreign = {}
        self.foreign = [nothing for _ in PIPES]
        self.flags: defaultdict[tuple[int, int, int], deque[Snapshot]] = defaultdict(deque)

    def release(self, pipe: int) -> Snapshot:
        clock = self.known[pipe][:]
        clock[pipe] = self.epochs[pipe]
        self.epochs[pipe] += 1
        return clock, self.foreign[pipe]

    def acquire(self, pipe: int, snapshot: Snapshot) -> None:
        """The scalar unit issues every instruction, so what it waits for comes before all later work."""
        clock, foreign = snapshot
        for each in PIPES if pipe == S else (pipe,):
            self.known[each] = [a if a > b else b for a, b in zip(self.known[each], clock)]  # noqa: B905
            if foreign is not self.foreign[each]:
                self.foreign[each] = _joined(self.foreign[each], foreign)

    def release_all(self) -> Snapshot:
        clock, foreign = self.epochs, self.foreign[S]
        self.epochs = [epoch + 1 for epoch in clock]
        for other in self.foreign:
            foreign = _joined(foreign, other)
        return clock, foreign


class ClockKeeper(Observer):
    def flag_set(self, core: Core, source: int, target: int, event: int) -> None:
        clocks = core.registers(Clocks)
        clocks.flags[source, target, event].append(clocks.release(source))

    def flag_waited(self, core: Core, source: int, target: int, event: int) -> None:
        clocks = core.registers(Clocks)
        clocks.acquire(target, clocks.flags[source, target, event].popleft())

    def barrier(self, core: Core, pipe: int | None) -> None:
        clocks = core.registers(Clocks)
        if pipe is None:
            clocks.acquire(S, clocks.release_all())
        else:
            clocks.acquire(pipe, clocks.release(pipe))

    def signal_sent(self, core: Core, signal: Signal) -> None:
        clocks = core.registers(Clocks)
        clock, foreign = clocks.release_all() if signal.pipe is None else clocks.release(signal.pipe)
        signal.state[Clocks] = _joined(foreign, {core: clock})

    def signals_received(self, core: Core, pipe: int | None, signals: Sequence[Signal]) -> None:
        foreign: Foreign = {}
        for signal in signals:
            foreign = _joined(foreign, signal.state[Clocks])
        own = foreign.get(core) or [0 for _ in PIPES]
        core.registers(Clocks).acquire(S if pipe is None else pipe, (own, foreign))
