"""Entering and leaving a vector function."""

from __future__ import annotations

from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.library.reg.port import loading, storing

bindings = Bindings()

_SCALAR_ACCESSES = loading("a vector function's scalar read"), storing("a vector function's scalar write")


class _Scope:
    depth = 0


@bindings.with_call("__ascemu_nest_vector_scope")
def nest(call: Call, change: int) -> None:
    core = call.machine.core
    scope = core.registers(_Scope)
    scope.depth += change
    core.prepare()
    core.scalars.stand_ins = _SCALAR_ACCESSES if scope.depth else None


@bindings.plain("LocalMemBar")
def local_barrier() -> None:
    """The accesses of a vector function take effect in program order, so there is nothing to wait for."""
