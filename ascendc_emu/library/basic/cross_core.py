"""Cross-core flags, and the SyncAll that the vendor builds from them ("同步控制/核间同步")."""

from __future__ import annotations

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.flags import PIPE_OF
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.instructions import S
from ascendc_emu.machine.signals import Channel

bindings = Bindings()

ALL_OF_A_KIND, VECTORS_OF_A_GROUP, CUBE_AND_VECTORS, CUBE_AND_ONE_VECTOR = 0, 1, 2, 4
"""The modes."""
_IDS = 16
_CUBES_MET, _VECTORS_ARRIVED, _VECTORS_RELEASED, _KIND_MET = 11, 12, 13, 14
"""The ids that SyncAll takes."""


def _channel(mode: int, flag: int) -> Channel:
    """Modes 0, 1 and 2 share their counters."""
    return ("mode 4 flag", flag) if mode == CUBE_AND_ONE_VECTOR else ("cross-core flag", flag % _IDS)


def _check_id(core: Core, mode: int, flag: int) -> None:
    count = _IDS * (2 if mode == CUBE_AND_ONE_VECTOR and core.side == "cube" else 1)
    if flag >= count:
        message = f"the cross-core flagId is {flag}, outside [0, {count - 1}], so it is the same flag as {flag % count}"
        core.machine.report("warning", "param-range", message)


def set_flag(core: Core, mode: int, pipe: int | None, flag: int) -> None:
    group, on_cube = core.group, core.side == "cube"
    if flag >= _IDS:
        _check_id(core, mode, flag)
    if mode == ALL_OF_A_KIND:
        senders = receivers = core.launch.cores(core.side)
    elif mode == VECTORS_OF_A_GROUP:
        senders = receivers = group.cubes if on_cube else group.vectors
    elif mode == CUBE_AND_VECTORS:
        senders, receivers = (group.cubes, group.vectors) if on_cube else (group.vectors, group.cubes)
    elif mode == CUBE_AND_ONE_VECTOR and on_cube:
        senders, receivers, flag = [core], group.vectors[flag // _IDS % 2 :][:1], flag % _IDS
    elif mode == CUBE_AND_ONE_VECTOR:
        senders, receivers, flag = [core], group.cubes, flag % _IDS + _IDS * core.sub_index
    else:
        raise Fault(f"the cross-core mode is {mode}; it must be 0, 1 or 2", code="param-range")
    core.launch.signals.send(core, pipe, _channel(mode, flag), receivers, senders)


def wait_flag(core: Core, mode: int, pipe: int | None, flag: int, what: str = "") -> None:
    channel = _channel(mode, flag)
    if flag >= _IDS:
        _check_id(core, mode, flag)
    core.launch.signals.receive(core, pipe, channel, what or f"{channel[0]} {channel[1]}")


def _set_on_wrong_pipe(call: Call, mode: int, pipe: int | None, flag: int) -> None:
    message = f"CrossCoreSetFlag of mode {mode} does not take {'PIPE_ALL' if pipe is None else 'PIPE_S'}"
    call.report("warning", "param-range", message, hint="name the pipe whose work the other core waits for")
    set_flag(call.core, mode, pipe, flag)


@bindings.factory("CrossCoreSetFlag")
def cross_core_set_flag(call: Call) -> Body:
    machine, mode, pipe = call.machine, call.arguments["modeId"], PIPE_OF[call.arguments["pipe"]]
    if pipe is None or (pipe == S and mode != CUBE_AND_ONE_VECTOR):
        return lambda flag: _set_on_wrong_pipe(call, mode, pipe, flag)
    if call.arguments.get("onlyWithPipe"):
        return lambda flag: set_flag(machine.core, mode, pipe, flag) if pipe in machine.core.pipes else None
    return lambda flag: set_flag(machine.core, mode, pipe, flag)


@bindings.factory("CrossCoreWaitFlag", "wait_flag_dev")
def cross_core_wait_flag(call: Call) -> Body:
    machine, mode, pipe = call.machine, call.arguments.get("modeId", 0), PIPE_OF[call.arguments.get("pipe", S)]

    def run(flag: int) -> None:
        if pipe is None or pipe in machine.core.pipes:
            wait_flag(machine.core, mode, None if pipe == S else pipe, flag)

    return run


@bindings.with_call("ffts_cross_core_sync")
def set_flag_by_word(call: Call, pipe: int, word: int) -> None:
    set_flag(call.core, word >> 4 & 3, PIPE_OF[pipe], word >> 8 & 15)


@bindings.with_call("SyncAll")
def sync_all(call: Call) -> None:
    core, config = call.core, call.arguments.get("config")
    if call.arguments["isAIVOnly"]:
        trigger, waiter = (PIPE_OF[config.triggerPipe], PIPE_OF[config.waitPipe]) if config else (None, None)
        core.barrier(trigger)
        set_flag(core, ALL_OF_A_KIND, trigger, _KIND_MET)
        wait_flag(core, ALL_OF_A_KIND, waiter, _KIND_MET, f"every {core.kind} to reach SyncAll")
        return
    core.barrier()
    if core.side == "cube":
        wait_flag(core, CUBE_AND_VECTORS, None, _VECTORS_ARRIVED, "its vector cores to reach SyncAll<false>")
        set_flag(core, ALL_OF_A_KIND, None, _CUBES_MET)
        wait_flag(core, ALL_OF_A_KIND, None, _CUBES_MET, "every core to reach SyncAll<false>")
        set_flag(core, CUBE_AND_VECTORS, None, _VECTORS_RELEASED)
    else:
        whom = "every core to reach SyncAll<false>" if core.group.cubes else "cube cores, which this kernel lacks"
        set_flag(core, CUBE_AND_VECTORS, None, _VECTORS_ARRIVED)
        wait_flag(core, CUBE_AND_VECTORS, None, _VECTORS_RELEASED, whom)
