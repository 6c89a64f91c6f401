"""SetFlag, WaitFlag and PipeBarrier."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.instructions import FIX, PIPE_NAMES, PIPES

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


@bindings.factory("SetFlag", "WaitFlag")
def flag(call: Call) -> Body:
    machine, count, sets = call.machine, call.target.event_ids, call.name == "SetFlag"
    source, target = EVENTS[call.arguments["event"]]
    if source == target:  # The set is a barrier, and the wait does nothing.
        return lambda _: machine.core.barrier(source) if sets else None

    def run(event: int) -> None:
        if not 0 <= event < count:
            raise Fault(f"the event id is {event}; it must be 0 to {count - 1}", code="param-range")
        (machine.core.set_flag if sets else machine.core.wait_flag)(source, target, event)

    return run


@bindings.factory("PipeBarrier")
def pipe_barrier(call: Call) -> Body:
    machine, pipe = call.machine, PIPE_OF[call.arguments["pipe"]]
    return lambda: machine.core.barrier(pipe)
