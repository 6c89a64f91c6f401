"""Entering and leaving a vector function."""

from __future__ import annotations

from functools import partial

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.reg.port import loading, storing
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.instructions import FILL, Instruction
from ascendc_emu.machine.memory import Buffer, Codec

bindings = Bindings()

_READ, _WRITE = loading("a vector function's scalar read"), storing("a vector function's scalar write")


class _Scope:
    depth = 0


def _on_pipe_v(core: Core, instruction: Instruction, buffer: Buffer, codec: Codec, offset: int) -> None:
    core.scalars.access(_WRITE if instruction.flow == FILL else _READ, buffer, offset, codec.size)


@bindings.factory("__ascemu_nest_vector_scope")
def nest(call: Call) -> Body:
    def run(change: int) -> None:
        core = call.machine.core
        scope, overrides = core.registers(_Scope), vars(core.memory("UB"))
        scope.depth += change
        core.prepare()
        if scope.depth:
            overrides["before_scalar"] = partial(_on_pipe_v, core)
        else:
            del overrides["before_scalar"]

    return run


@bindings.plain("LocalMemBar")
def local_barrier() -> None:
    """The accesses of a vector function take effect in program order, so there is nothing to wait for."""
