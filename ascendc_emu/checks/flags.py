"""Flags within a core that are set twice, left raised or reserved.

A flag is one bit, and a set that finds it raised is taken to hold its pipe until a wait lowers it: a full barrier after
two sets hangs ("SetFlag-WaitFlag(ISASI)"). What ids past the last do is inferred from kernels whose queues hold ten on
a 910B. They pass, also across full barriers, and hang where a flag makes the scalar unit wait for the stalled pipe.
"""

from __future__ import annotations

from collections import defaultdict, deque

from ascendc_emu.machine.core import Core, Site
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.flags import Flag
from ascendc_emu.machine.instructions import S
from ascendc_emu.machine.observer import Observer
from ascendc_emu.machine.scheduler import Launch

_RESERVED_IDS = (6, 7)
"""The system and the compiler's automatic synchronisation use them."""
_ANOTHER_ID = "wait for it before setting it again, or take another id; with a TPipe, from AllocEventID"


class _Sets:
    """Of one core."""

    def __init__(self) -> None:
        self.held: defaultdict[Flag, deque[tuple[int, Site]]] = defaultdict(deque)
        """The sets since the last full barrier that found their flag raised, each with the epoch of its pipe."""


class FlagCheck(Observer):
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._left: dict[tuple[str, int, int, int], tuple[Launch, Site]] = {}
        """The flags that blocks have left raised on each kind of core. A later block may get any of those cores."""

    def flag_first_used(self, flag: Flag) -> None:
        core, flag.is_watched = flag.core, flag.event in _RESERVED_IDS
        launch, site = self._left.get((core.side, flag.source, flag.target, flag.event), (None, None))
        if launch is None or (launch is core.launch and core.group.is_first):
            return
        earlier = "an earlier block" if launch is core.launch else f"an earlier launch of {launch.name}"
        self._machine.report(
            "error",
            "sync-leftover-flag",
            f"{flag} is still raised from {earlier}, so the first wait for it passes too early",
            hint="wait for every flag that is set before the kernel ends, and DeQue every tensor that is enqueued",
            related=[(site, "the set that nothing waited for")] if site else [],
        )

    def flag_set_by_hand(self, flag: Flag) -> None:
        if flag.raised:
            earlier = flag.set_at
            self._machine.report(
                "warning",
                "sync-double-set",
                f"{flag} is set while it is still raised"
                + ("" if earlier else " by a queue")
                + "; a flag is one bit, so its pipe stalls until the first wait",
                hint=_ANOTHER_ID,
                related=[(earlier, "the earlier set")] if earlier else [],
            )
        elif flag.event in _RESERVED_IDS:
            message = f"event id {flag.event} is reserved for the system and the compiler"
            self._machine.report("note", "sync-reserved-id", message, hint="use ids 0 to 5")

    def flag_set_twice(self, flag: Flag) -> None:
        core = flag.core
        core.registers(_Sets).held[flag].append((core.clocks.epochs[flag.source], core.site))

    def flag_unblocked(self, flag: Flag) -> None:
        core = flag.core
        held = core.registers(_Sets).held[flag]
        if len(held) < flag.raised - 1:
            return
        epoch, site = held.popleft()
        if flag.source == S or core.clocks.known[flag.target][flag.source] >= epoch:
            self._report_hang(flag, site, "the first wait, which itself waits for that pipe", "the wait")

    def full_barrier(self, core: Core) -> None:
        sets = core.registers(_Sets)
        for flag, held in sets.held.items():
            if held and flag.set_at:
                self._report_hang(flag, held[0][1], "a wait, and a full barrier comes first", "the barrier")
        sets.held.clear()

    def _report_hang(self, flag: Flag, site: Site, until: str, here: str) -> None:
        by_hand = flag.set_at is not None
        self._machine.report(
            "error",
            "sync-double-set" if by_hand else "queue-no-event-id",
            f"the kernel hangs: {flag} is set twice, which stalls its pipe until {until}",
            hint=_ANOTHER_ID if by_hand else "the queues have run out of ids: use fewer buffers at this position",
            site=site,
            related=[(flag.core.site, here)],
        )

    def core_finished(self, core: Core) -> None:
        for flag in core.flags.values():
            if flag.raised and flag.event >= 0:
                self._left[core.side, flag.source, flag.target, flag.event] = core.launch, flag.set_at
                if flag.set_at:
                    self._machine.report(
                        "warning",
                        "sync-leftover-flag",
                        f"{flag} is never waited for, and stays raised for the next kernel",
                        hint=f"put WaitFlag<HardEvent::{flag.name}>({flag.event}) before the kernel ends",
                        site=flag.set_at,
                    )
