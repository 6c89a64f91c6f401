"""Entering and leaving a vector function."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.reg.port import loading, port_of, storing
from ascendc_emu.library.reg.unaligned import Unfinished

bindings = Bindings()

_SCALAR_ACCESSES = loading("a vector function's scalar read"), storing("a vector function's scalar write")


class _Scope:
    depth = 0


@bindings.with_call("__ascemu_nest_vector_scope")
def nest(call: Call, change: int) -> None:
    core = call.core
    scope = core.registers(_Scope)
    scope.depth += change
    core.prepare()
    core.scalars.stand_ins = _SCALAR_ACCESSES if scope.depth else None
    if core.side == "vector":
        pending = port_of(call.machine).pending
        pending.is_on = bool(scope.depth)
        core.scalars.watcher = pending.scalar_access
        if not scope.depth:
            pending.clear()
            core.registers(Unfinished).report(call.machine)


@bindings.with_call("LocalMemBar")
def local_barrier(call: Call) -> None:
    """Accesses take effect in program order here, so it matters only to the check."""
    port_of(call.machine).pending.barrier(call.arguments["src"], call.arguments["dst"])
