"""System variables ("工具接口/系统资源与变量")."""

from __future__ import annotations

from collections.abc import Callable

from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core

bindings = Bindings()


def _ratio(core: Core) -> int:
    return core.launch.vectors if core.side == "vector" else 1


_VARIABLES: dict[str, Callable[[Core], int]] = {
    "GetBlockIdx": lambda core: core.index,
    "GetBlockNum": lambda core: core.launch.blocks,
    "GetSubBlockIdx": lambda core: core.sub_index,
    "GetSubBlockNum": _ratio,
    "GetTaskRatio": _ratio,
}


@bindings.factory(*_VARIABLES)
def variable(call: Call) -> Body:
    machine, read = call.machine, _VARIABLES[call.name]
    return lambda: read(machine.core)


@bindings.with_call("InitSocState")
def init_soc_state(call: Call) -> None:
    call.machine.core.reset_registers()
