"""Flags within a core that are set twice, left raised or reserved, and cross-core counters that run over."""

from __future__ import annotations

from collections.abc import Sequence

from ascendc_emu.checks.clocks import Clocks
from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.instructions import PIPE_NAMES, S
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.signals import COUNTER_LIMIT, COUNTERS, Signal

_Flag = tuple[int, int, int]
_RESERVED_IDS = (6, 7)
"""The system and the compiler's automatic synchronisation use them ("SetFlag-WaitFlag(ISASI)")."""


class _Sets(dict[_Flag, Site]):
    """Where the program last set each flag of one core."""


def _event(flag: _Flag) -> str:
    return f"{PIPE_NAMES[flag[0]]}_{PIPE_NAMES[flag[1]]}"


def _came_before(signal: Signal, core: Core) -> bool:
    if signal.core is core or Clocks not in signal.state:
        return signal.core is core
    pipe = S if signal.pipe is None else signal.pipe
    clock, _ = signal.state[Clocks]
    return bool(core.clocks.finished(S, signal.core, pipe) >= clock[pipe])


class FlagCheck(Observer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def flag_set_by_hand(self, core: Core, source: int, target: int, event: int) -> None:
        if event < 0:
            return
        flag, sets, site = (source, target, event), core.registers(_Sets), core.site
        if core.flags[flag].raised:
            earlier = sets.get(flag)
            self._machine.report(
                "warning",
                "sync-double-set",
                f"flag {_event(flag)} with id {event} is set while it is still raised"
                + ("" if earlier else " by a queue")
                + "; a flag is one bit, so the device may lose a set or hang",
                hint="wait for it before setting it again, or take another id; with a TPipe, from AllocEventID",
                related=[(earlier, "the earlier set")] if earlier else [],
            )
        elif event in _RESERVED_IDS:
            message = f"event id {event} is reserved for the system and the compiler"
            self._machine.report("note", "sync-reserved-id", message, hint="use ids 0 to 5")
        sets[flag] = site

    def barrier(self, core: Core, pipe: int | None) -> None:
        for flag, site in core.registers(_Sets).items() if pipe is None else ():
            if core.flags[flag].raised > 1:
                self._machine.report(
                    "error",
                    "sync-double-set",
                    f"flag {_event(flag)} with id {flag[2]} is set twice with no wait, so the next full barrier hangs",
                    hint="wait for it before setting it again, or take another id",
                    site=site,
                    related=[(core.site, "the barrier")],
                )

    def signals_received(self, core: Core, pipe: int | None, signals: Sequence[Signal]) -> None:
        """A core runs until it waits, so the sets that are pending now could all be pending on the device."""
        rounds = core.launch.signals.pending.get((signals[0].channel, core), ()) if signals else ()
        if len(rounds) < COUNTER_LIMIT or signals[0].channel[0] not in COUNTERS:
            return
        name, number = signals[0].channel
        last = rounds[COUNTER_LIMIT - 1]
        sure = all(_came_before(signal, core) for signal in last)
        self._machine.report(
            "error" if sure else "warning",
            "sync-counter-overflow",
            f"{name} {number} {'is' if sure else 'can be'} set {len(rounds) + 1} times before {core} waits for it, "
            f"and its counter holds at most {COUNTER_LIMIT}",
            hint="make the sender wait for a flag in the other direction every few sets",
            site=last[0].site,
            related=[(core.site, "the wait")],
        )

    def core_finished(self, core: Core) -> None:
        for flag, site in core.registers(_Sets).items():
            if core.flags[flag].raised:
                self._machine.report(
                    "warning",
                    "sync-leftover-flag",
                    f"flag {_event(flag)} with id {flag[2]} is never waited for, and stays raised for the next kernel",
                    hint=f"put WaitFlag<HardEvent::{_event(flag)}>({flag[2]}) before the kernel ends",
                    site=site,
                )
