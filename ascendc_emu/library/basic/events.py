"""The event ids of one core, which queues and AllocEventID draw from."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.flags import Flag
from ascendc_emu.machine.instructions import PIPE_NAMES

_FIRST_PRIVATE = -2
"""Flags that stand for mutexes count down from here. `Core.order` has -1."""
_POOL = 64
"""The vendor's library hands out the bits of one word, however few ids the hardware has."""


class Event:
    """The ids of the flags from one pipe to another. `taken` has a bit for each, and those past `limit` wrap."""

    __slots__ = ("core", "source", "target", "taken", "limit", "has_wrapped", "_flags")

    def __init__(self, core: Core, source: int, target: int, limit: int) -> None:
        self.core = core
        self.source = source
        self.target = target
        self.taken = 0
        self.limit = limit
        self.has_wrapped = False
        self._flags: dict[int, Flag] = {}
        """Those that have been raised, by their bit."""

    def __repr__(self) -> str:
        return f"{PIPE_NAMES[self.source]}_{PIPE_NAMES[self.target]}"

    def lowest_free(self) -> int:
        found = (~self.taken & self.taken + 1).bit_length() - 1
        if found >= self.limit:
            message = f"all {self.limit} event ids of {self} are taken"
            hint = (
                "each queue buffer that is enqueued or freed holds one, and each AllocEventID until it is released: "
                "use fewer buffers at this position, or call FreeAllEvent on a queue that has finished"
            )
            if found >= _POOL:
                raise Fault(message, code="queue-no-event-id", hint=hint)
            self.has_wrapped = True
            message += f", so id {found} is the same flag as id {found % self.limit}"
            self.core.machine.report("warning", "queue-no-event-id", message, hint=hint)
        return found

    def take(self) -> int:
        found = self.lowest_free()
        self.taken |= 1 << found
        return found

    def release(self, number: int) -> None:
        self.taken &= ~(1 << number % max(self.limit, _POOL))

    def raise_flag(self) -> int:
        """Take the lowest free id and set its flag. The result is the id's bit."""
        taken = self.taken
        bit = ~taken & taken + 1
        flag = self._flags.get(bit)
        if flag is None:
            flag = self._flags[bit] = self.core.flags[self.source, self.target, self._id_of(self.lowest_free())]
        self.taken = taken | bit
        if flag.raised or flag.batches:
            flag.set()
        else:
            flag.raised = 1
            flag.on_set()
        return bit

    def await_flag(self, bit: int) -> None:
        flag = self._flags[bit]
        if flag.raised != 1 or flag.batches:
            flag.wait()
        else:
            flag.raised = 0
            flag.on_wait()
        self.taken &= ~bit

    def _id_of(self, number: int) -> int:
        return number % self.limit


class PrivateEvent(Event):
    """Orders pipes as an Event does, where the hardware's queues use mutexes and so leave the event ids alone."""

    __slots__ = ()

    def _id_of(self, number: int) -> int:
        return _FIRST_PRIVATE - number


class Events:
    """State of a core."""

    def __init__(self) -> None:
        self.queues_use_mutexes = False
        self.known: dict[tuple[int, int, bool], Event] = {}


def event_of(core: Core, pipes: tuple[int, int], for_queue: bool = False) -> Event:
    events = core.state.get(Events) or core.registers(Events)
    private = for_queue and events.queues_use_mutexes
    key = pipes[0], pipes[1], private
    if key not in events.known:
        limit = 256 if private else core.machine.target.event_ids
        events.known[key] = (PrivateEvent if private else Event)(core, *pipes, limit)
    return events.known[key]
