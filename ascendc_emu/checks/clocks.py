"""Vector clocks: what each pipe knows to have finished, whatever the timing would have been.

A pipe's work is counted in epochs. An epoch ends whenever another pipe could learn of it: at a flag, a barrier or a
signal.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from ascendc_emu.machine.core import Core
from ascendc_emu.machine.instructions import PIPES, S
from ascendc_emu.machine.observer import Listeners, Observer
from ascendc_emu.machine.signals import Signal

Clock = list[int]
"""For each pipe of one core, its last epoch that is known to have finished."""
_NOTHING = [0 for _ in PIPES]


class Foreign(dict[Core, Clock]):
    """The same for other cores. Once made it is never changed, so flags within a core share it at no cost.

    Of two in one lineage, the later knows all that the earlier does. That saves a join after each barrier, when the flags
    that were set before it are waited for.
    """

    __slots__ = ("lineage", "generation")

    def __init__(self, base: Foreign | None = None, more: Iterable[tuple[Core, Clock]] = ()) -> None:
        super().__init__(base or ())
        self.lineage: list[int] = base.lineage if base and base.generation == base.lineage[0] else [0]
        """Shared. It holds the number of its latest generation."""
        self.lineage[0] += 1
        self.generation: int = self.lineage[0]
        for core, clock in more:
            known = self.setdefault(core, clock)
            if known is not clock:
                self[core] = list(map(max, known, clock))

    def includes(self, other: Foreign) -> bool:
        """It may say no to one that it does include."""
        return not other or (self.lineage is other.lineage and self.generation >= other.generation)


Snapshot = tuple[Clock, Foreign]


def _joined(first: Foreign, second: Foreign) -> Foreign:
    if first is second or not second or not first:
        return first or second
    if first.lineage is second.lineage:
        return first if first.generation > second.generation else second
    return Foreign(first, second.items()) if len(first) >= len(second) else Foreign(second, first.items())


class Clocks:
    """Of one core. Every pipe knows at least what S does, as the scalar unit issues every instruction.

    The lists here have an item for each pipe. They are changed in place, so others may hold on to them.
    """

    __slots__ = ("core", "pipes", "epochs", "known", "all_known", "foreign", "_last_join", "relayed")

    def __init__(self, core: Core) -> None:
        self.core = core
        self.pipes = tuple(core.pipes)
        self.epochs = [1 for _ in PIPES]
        self.known: list[Clock] = [[0 for _ in PIPES] for _ in PIPES]
        self.all_known = [self.known[pipe] for pipe in self.pipes]
        nothing = Foreign()
        self.foreign = [nothing for _ in PIPES]
        self._last_join = nothing, nothing, nothing
        self.relayed: list[list[int]] = [[] for _ in PIPES]
        """For each pipe, the others that may have ended an epoch: the only ones that it can have news of."""

    def release(self, pipe: int) -> Snapshot:
        clock = self.known[pipe].copy()
        if self.epochs[pipe] == 1:
            self.begin_relaying(pipe)
        clock[pipe] = self.epochs[pipe]
        self.epochs[pipe] += 1
        return clock, self.foreign[pipe]

    def begin_relaying(self, pipe: int) -> None:
        for each in self.pipes:
            if each != pipe and pipe not in self.relayed[each]:
                self.relayed[each].append(pipe)

    def acquire(self, pipe: int, snapshot: Snapshot) -> None:
        clock, foreign = snapshot
        known = self.known[pipe]
        learners = self.all_known if pipe == S else (known,)
        for other in self.pipes:
            if (epoch := clock[other]) > known[other]:
                for each in learners:
                    if epoch > each[other]:
                        each[other] = epoch
        if foreign:
            for learner in self.pipes if pipe == S else (pipe,):
                if foreign is not self.foreign[learner]:
                    self._learn(learner, foreign)

    def order(self, source: int, target: int) -> None:
        """A `release` and its `acquire`, spelled out for pipes that know the same of other cores."""
        epoch, known = self.epochs[source], self.known
        if epoch == 1 or self.foreign[source] is not self.foreign[target]:
            self.acquire(target, self.release(source))
            return
        self.epochs[source] = epoch + 1
        learnt = known[target]
        learners = self.all_known if target == S else (learnt,)
        if source != S:
            told = known[source]
            for other in self.relayed[source]:
                if (news := told[other]) > learnt[other]:
                    for each in learners:
                        if news > each[other]:
                            each[other] = news
        for each in learners:
            each[source] = epoch

    def _learn(self, pipe: int, foreign: Foreign) -> None:
        """Pipes mostly know the same of other cores, so the last result is likely to serve again."""
        before, given, after = self._last_join
        if before is not self.foreign[pipe] or given is not foreign:
            after = _joined(self.foreign[pipe], foreign)
            self._last_join = self.foreign[pipe], foreign, after
        self.foreign[pipe] = after

    def acquire_from(self, pipe: int, core: Core, snapshot: Snapshot) -> None:
        """What a pipe of another core has released."""
        self.acquire(pipe, (_NOTHING, Foreign(snapshot[1], [(core, snapshot[0])])))

    def finished(self, pipe: int, core: Core, other_pipe: int) -> int:
        """The last epoch of a pipe, on any core, that comes before what `pipe` does next."""
        if core is self.core:
            return self.known[pipe][other_pipe]
        return self.foreign[pipe].get(core, _NOTHING)[other_pipe]

    def release_all(self) -> Snapshot:
        clock, foreign = self.epochs.copy(), self.foreign[S]
        for pipe in self.pipes:
            if clock[pipe] == 1:
                self.begin_relaying(pipe)
        self.epochs[:] = [epoch + 1 for epoch in clock]
        for other in {id(each): each for each in self.foreign}.values():
            foreign = _joined(foreign, other)
        return clock, foreign


class _Round:
    """What follows from some signals. Every receiver of a barrier gets the same ones."""

    def __init__(self, signals: Sequence[Signal]) -> None:
        self.signals = list(signals)
        snapshots = [signal.state[Clocks] for signal in signals]
        self.included = {id(foreign): foreign for _, foreign in snapshots}
        """What the senders knew of other cores. After a barrier, all know the same."""
        first, *rest = self.included.values()
        released = [(signal.core, clock) for signal, (clock, _) in zip(signals, snapshots, strict=True)]
        self.foreign = Foreign(first, chain(*(foreign.items() for foreign in rest), released))


class ClockKeeper(Observer):
    """Keeps `core.clocks`."""

    def __init__(self) -> None:
        self._barrier: _Round | None = None

    def core_started(self, core: Core) -> None:
        core.clocks = Clocks(core)

    def flag_listeners(self, core: Core, source: int, target: int, event: int) -> Listeners:
        """`release` and `acquire`, spelled out."""
        clocks: Clocks = core.clocks
        clocks.begin_relaying(source)
        epochs, foreign, relayed = clocks.epochs, clocks.foreign, clocks.relayed[source] if source != S else []
        told, known = clocks.known[source], clocks.known[target]
        pipes, all_known = clocks.pipes, clocks.all_known
        pending: deque[tuple[Clock, int, Foreign]] = deque()

        def on_set() -> None:
            epoch = epochs[source]
            epochs[source] = epoch + 1
            pending.append((told.copy(), epoch, foreign[source]))

        def on_wait() -> None:
            clock, epoch, of_others = pending.popleft()
            if of_others is not foreign[target] and not foreign[target].includes(of_others):
                clock[source] = epoch
                clocks.acquire(target, (clock, of_others))
            elif epoch > known[source]:
                known[source] = epoch
                for pipe in relayed:
                    if clock[pipe] > known[pipe]:
                        known[pipe] = clock[pipe]

        def on_wait_of_scalar_unit() -> None:
            clock, clock[source], of_others = pending.popleft()
            if of_others is not foreign[S]:
                clocks.acquire(S, (clock, of_others))
                return
            for pipe in pipes:
                if (epoch := clock[pipe]) > known[pipe]:
                    for each in all_known:
                        if epoch > each[pipe]:
                            each[pipe] = epoch

        return on_set, on_wait_of_scalar_unit if target == S else on_wait, partial(clocks.order, source, target)

    def barrier(self, core: Core, pipe: int | None) -> None:
        clocks = core.clocks
        if pipe is None:
            clocks.acquire(S, clocks.release_all())
        elif pipe == S or clocks.epochs[pipe] == 1:
            clocks.acquire(pipe, clocks.release(pipe))
        else:  # The same, as it can learn only of itself.
            clocks.known[pipe][pipe] = clocks.epochs[pipe]
            clocks.epochs[pipe] += 1

    def signal_sent(self, core: Core, signal: Signal) -> None:
        signal.state[Clocks] = core.clocks.release_all() if signal.pipe is None else core.clocks.release(signal.pipe)

    def signals_received(self, core: Core, pipe: int | None, signals: Sequence[Signal]) -> None:
        if not signals:
            return
        met = self._barrier if self._barrier and self._barrier.signals == signals else _Round(signals)
        if len(signals) > len(core.group.cores):
            self._barrier = met
        clocks, pipe = core.clocks, S if pipe is None else pipe
        for each in clocks.pipes if pipe == S else (pipe,):
            if id(clocks.foreign[each]) in met.included:
                clocks.foreign[each] = met.foreign
        clocks.acquire(pipe, (met.foreign.get(core, _NOTHING), met.foreign))
