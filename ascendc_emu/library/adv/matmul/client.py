"""REGIST_MATMUL_OBJ in a mixed kernel: the cube core stays in it until its vector cores have left its scope."""

from __future__ import annotations

from ascendc_emu.library.adv.matmul.link import Service
from ascendc_emu.library.basic.pipe import Pipe
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


@bindings.with_call("is_matmul_server")
def is_server(call: Call) -> bool:
    return call.core.side == "cube" and bool(call.core.group.vectors)


@bindings.with_call("start_matmul_service")
def start(call: Call, workspace: Pointer) -> None:
    core = call.machine.core
    group, service = core.group, Service.of(core)
    if not (group.cubes and group.vectors):
        return
    room, needed = workspace.base.size - workspace.offset, call.target.system_workspace
    if workspace and room < needed and core.side == "cube":
        message = f"Matmul's messages go through the system workspace of {needed} bytes, but it has only {room}"
        call.machine.report("warning", "param-range", message, hint="add GetLibApiWorkSpaceSize() to its size")
    service.entered[core] += 1
    turn = service.entered[core]
    if core.side == "vector":
        if turn == 1 and (pipe := core.state.get(Pipe)) and pipe.buffers:
            message = "REGIST_MATMUL_OBJ comes after InitBuffer, which its page forbids on this target"
            call.machine.report("note", "param-range", message, hint="register the objects first")
        cube = group.cubes[0]
        core.launch.wait_until(lambda: service.entered[cube] >= turn, "its cube core to reach REGIST_MATMUL_OBJ")
        return
    core.launch.wait_until(
        lambda: group.unfinished == 1 or all(service.left[each] >= turn for each in group.vectors),
        "Matmul calls from its vector cores",
    )


@bindings.with_call("stop_matmul_service")
def stop(call: Call) -> None:
    Service.of(call.machine.core).left[call.machine.core] += 1
