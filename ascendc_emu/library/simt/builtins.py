"""The built-in variables, starting threads from a vector core, barriers and fences."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.binding import Bindings, Body, Call, with_lanes
from ascendc_emu.library.simt.block import Block, Variables, running_block
from ascendc_emu.library.simt.lanes import Lanes
from ascendc_emu.library.simt.threads import just_meet
from ascendc_emu.machine.memory import Memory
from ascendc_emu.runtime.lanes import Mask
from ascendc_emu.runtime.pointers import NOWHERE, Pointer

bindings = Bindings()

_STACK, _GM, _UB, _NONE = range(4)
_WINDOWS = ((1 << 24, _GM), (1 << 20, _STACK), (1 << 19, _UB), (0, _NONE))
"""Where each space starts among generic addresses, as "__cvta_generic_to_ubuf" implies. That of GM is a guess."""


@bindings.with_call("__simt_variable")
def variable(call: Call, number: int) -> Any:
    return call.session.state(Variables).declare(number, call.result.new(), call.machine)


@bindings.with_call("__simt_start")
def start(call: Call, function: Any, shape: Any, *arguments: Any) -> None:
    if call.session.state(Variables).block:
        raise Fault("a SIMT thread cannot start threads", code="param-wrong-core")
    if call.machine.core.side == "vector":
        types = [type for _, type in call.parameters[2:]]
        Block(call.session, (shape.x, shape.y, shape.z)).run(function, types, arguments)
    else:
        call.machine.report("warning", "param-wrong-core", "a cube core has no SIMT threads, and skips this call")


@bindings.factory("asc_syncthreads")
def barrier(call: Call) -> Body:
    def body() -> None:
        threads = running_block(call.session, call.name).threads
        assert threads is not None
        threads.barrier()

    def for_arrays(lanes: Lanes, mask: Mask) -> None:
        if not mask.full:
            lanes.give_up("a barrier that some threads miss")
        lanes.block.log.interval += 1

    return with_lanes(body, for_arrays)


@bindings.factory("asc_threadfence", "asc_threadfence_block")
def fence(call: Call) -> Body:
    """A warp runs in lockstep, so the vendor's own groups synchronise one with just a fence."""

    def body(*_: Any) -> None:
        block = running_block(call.session, call.name)
        log = block.log
        log.fenced |= {log.interval} if call.name.endswith("block") else {log.interval, None}
        if block.threads:
            block.threads.exchange(just_meet, None)
        else:
            log.step += 1

    return with_lanes(body, body)


@bindings.factory("__simt_space")
def space(call: Call) -> Body:
    def body(pointer: Pointer) -> int:
        if pointer.base is NOWHERE:
            return next(space for start, space in _WINDOWS if pointer.offset >= start)
        return (_UB if pointer.base.is_local else _GM) if isinstance(pointer.base, Memory) else _STACK

    return with_lanes(body, lambda lanes, mask, address: np.int32(_GM if lanes.is_in_gm(mask, address) else _STACK))


@bindings.factory("__simt_is_allocated")
def is_allocated(call: Call) -> Body:
    def body(pointer: Pointer) -> bool:
        return pointer.base is not NOWHERE and 0 <= pointer.offset < pointer.base.size

    def for_arrays(lanes: Lanes, mask: Mask, address: Any) -> Any:
        if not all(map(body, lanes.extremes(mask, address))):
            lanes.give_up("an address outside every allocation")
        return np.True_

    return with_lanes(body, for_arrays)


@bindings.factory("__simt_is_kernel")
def is_kernel(call: Call) -> Body:
    variables = call.session.state(Variables)
    return with_lanes(
        lambda: bool(variables.block and variables.block.grid), lambda lanes, _: np.bool_(bool(lanes.block.grid))
    )
