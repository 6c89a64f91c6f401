"""Synchronisation between the pipes of one core: flags, barriers and mutexes."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.events import event_of
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Site
from ascendc_emu.machine.instructions import FIX, PIPE_NAMES, PIPES, S
from ascendc_emu.machine.signals import Signal, acquire, emit

bindings = Bindings()

_EVENT_NAMES = (
    "MTE2_MTE1 MTE1_MTE2 MTE1_M M_MTE1 MTE2_V V_MTE2 MTE3_V V_MTE3 M_V V_M V_V MTE3_MTE1 MTE1_MTE3 MTE1_V MTE2_M M_MTE2 "
    "V_MTE1 M_FIX FIX_M MTE3_MTE2 MTE2_MTE3 S_V V_S S_MTE2 MTE2_S S_MTE3 MTE3_S MTE2_FIX FIX_MTE2 FIX_S M_S FIX_MTE3 "
    "MTE1_FIX FIX_MTE1 FIX_FIX"
)
EVENTS = [(PIPE_NAMES.index(name.split("_")[0]), PIPE_NAMES.index(name.split("_")[1])) for name in _EVENT_NAMES.split()]
"""The source pipe and the target pipe of each HardEvent."""
PIPE_OF: dict[int, int | None] = {**{pipe: pipe for pipe in PIPES}, 6: None, 10: FIX}
"""By the value of pipe_t. None is PIPE_ALL."""
_MUTEXES, _USER_MUTEXES = 32, 28


def _flag(call: Call, source: int, target: int, sets: bool) -> Body:
    machine, cursor, count, waits = call.machine, call.machine.cursor, call.target.event_ids, int(not sets)
    if source == target:  # The set is a barrier, and the wait does nothing.
        return lambda _: machine.core.barrier(source) if sets else None

    def run(event: int) -> None:
        if not 0 <= event < count:
            if event < 0 or not event_of(machine.core, (source, target)).has_wrapped:
                raise Fault(f"the event id is {event}; it must be 0 to {count - 1}", code="param-range")
            event %= count
        flag = machine.core.flags[source, target, event]
        if flag.raised != waits or flag.batches or flag.is_watched:
            flag.set(cursor.site) if sets else flag.wait()
        elif sets:
            flag.raised, flag.set_at = 1, cursor.site
            flag.on_set()
        else:
            flag.raised = 0
            flag.on_wait()

    return run


@bindings.factory("SetFlag", "WaitFlag")
def flag(call: Call) -> Body:
    source, target = EVENTS[call.arguments["event"]]
    return _flag(call, source, target, call.name == "SetFlag")


@bindings.with_call("set_flag", "wait_flag")
def flag_between(call: Call, source: int, target: int, event: int) -> None:
    first, second = PIPE_OF[source], PIPE_OF[target]
    if first is None or second is None:
        raise Fault("a flag is between two pipes; PIPE_ALL is not one", code="param-range")
    _flag(call, first, second, call.name == "set_flag")(event)


@bindings.factory("PipeBarrier")
def pipe_barrier(call: Call) -> Body:
    machine, pipe = call.machine, PIPE_OF[call.arguments["pipe"]]
    if pipe == S:
        message, hint = "PipeBarrier does not take PIPE_S", "remove it: the hardware orders scalar work"
        return lambda: call.report("warning", "param-range", message, hint=hint)
    return lambda: machine.core.barrier(pipe)


bindings.with_call("pipe_barrier")(lambda call, pipe: call.core.barrier(PIPE_OF[pipe]))


class Mutexes:
    """State of a core. A Lock follows the last Unlock of its id in program order ("核内同步/Lock")."""

    def __init__(self) -> None:
        self.allocated: set[int] = set()
        self.held: dict[int, dict[int, Site]] = {}
        self.released: dict[int, dict[int, Signal]] = {}
        """Both are by id and then by pipe."""


@bindings.with_call("AllocMutexID")
def allocate_mutex(call: Call) -> int:
    allocated = call.registers(Mutexes).allocated
    found = next((each for each in range(_USER_MUTEXES) if each not in allocated), None)
    if found is None:
        hint = "call ReleaseMutexID on those that are no longer needed"
        raise Fault(f"all {_USER_MUTEXES} mutex ids are taken", code="queue-no-event-id", hint=hint)
    allocated.add(found)
    return found


@bindings.with_call("ReleaseMutexID")
def release_mutex(call: Call, number: int) -> None:
    allocated = call.registers(Mutexes).allocated
    if number not in allocated:
        call.report("warning", "param-range", f"{call.name} is given the id {number}, which AllocMutexID did not give")
    allocated.discard(number)


@bindings.with_call("Mutex::Lock", "Mutex::Unlock")
def mutex(call: Call, number: int) -> None:
    use_mutex(call, PIPE_OF[call.arguments["pipe"]], number, call.name == "Lock")


def use_mutex(call: Call, pipe: int | None, number: int, locks: bool, waits: bool = True) -> None:
    machine, core = call.machine, call.core
    if number >= _MUTEXES or pipe is None:
        raise Fault(
            f"a mutex takes one pipe and an id from 0 to {_MUTEXES - 1}; the id is {number}", code="param-range"
        )
    if pipe not in core.pipes:
        return
    mutexes = core.registers(Mutexes)
    holders = mutexes.held.setdefault(number, {})
    unpaired = (pipe in holders) == locks
    if unpaired or (locks and holders):
        holder = pipe if pipe in holders else next(iter(holders), None)
        state = "no pipe" if holder is None else f"pipe {PIPE_NAMES[holder]}"
        machine.report(
            "error" if unpaired else "warning",
            "sync-mutex-unpaired",
            f"{call.name} of mutex {number} on pipe {PIPE_NAMES[pipe]} while {state} holds it",
            hint="follow each Lock with an Unlock of the same id on the same pipe, before the next Lock",
            related=[] if holder is None else [(holders[holder], "it was locked here")],
        )
    if not locks:
        if holders.pop(pipe, None) is None:
            holders.clear()
        mutexes.released.setdefault(number, {})[pipe] = emit(core, pipe, ("mutex", number))
        return
    # The page forbids a Lock inside another pipe's, but the vendor's convolution example has one. It is inferred to
    # wait for that pipe's Unlock, and so at least for all that the pipe has been given so far.
    awaited = [emit(core, holder, ("mutex", number)) for holder in holders if holder != pipe]
    holders[pipe] = machine.current_site()
    if waits:
        for signal in (*awaited, *mutexes.released.get(number, {}).values()):
            acquire(core, pipe, [signal])
