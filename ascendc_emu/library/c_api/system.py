"""Flags and mutexes whose pipe is an argument, and the scalar unit's atomic operations."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic import cache, cross_core
from ascendc_emu.library.basic.control import Control
from ascendc_emu.library.basic.flags import PIPE_OF, use_mutex
from ascendc_emu.library.basic.vector.registers import Mask
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.library.c_api.ranges import check_range
from ascendc_emu.library.simt.placed import note_placing
from ascendc_emu.machine.core import Registers
from ascendc_emu.machine.instructions import S
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()

_ATOMICS: dict[str, Callable[..., Any]] = {
    "asc_atomic_add": np.add,
    "asc_atomic_sub": np.subtract,
    "asc_atomic_max": np.maximum,
    "asc_atomic_min": np.minimum,
    "asc_atomic_and": operator.and_,
    "asc_atomic_or": operator.or_,
    "asc_atomic_xor": operator.xor,
    "asc_atomic_exch": lambda _, new: new,
    "asc_atomic_cas": lambda old, expected, new: new if old == expected else old,
    "asc_atomic_inc": lambda old, limit: 0 if old >= limit else old + 1,
    "asc_atomic_dec": lambda old, limit: limit if old == 0 or old > limit else old - 1,
}


@bindings.factory(*_ATOMICS)
def atomic(call: Call) -> Body:
    update = cache.atomic_update(call, _ATOMICS[call.name])

    def run(address: Pointer, *operands: Any) -> Any:
        if getattr(address.base, "is_local", False):
            call.report("error", "param-position", f"outside SIMT threads, {call.name} needs an address in GM")
        return update(address, *operands)

    return run


bindings.with_call("asc_dci")(lambda call: call.core.drop_cache())


@bindings.with_call("asc_get_phy_buf_addr")
def local_address(call: Call, offset: int) -> int:
    check_range(call, "offset", offset, range(max(call.target.memory_sizes.values()) + 1))
    note_placing(call, "by address")
    return offset


@bindings.with_call("reset_mask")
def reset_mask(call: Call) -> None:
    call.core.state.pop(Mask, None)


def _check_flag(call: Call, mode: int, flag: int) -> None:
    """Within a block, the cube core has 16 flags for each vector core."""
    count = 32 if mode == 4 and call.core.side == "cube" else 16
    if not 0 <= flag < count:
        call.report("warning", "param-range", f"flag_id is {flag}, outside the range [0, {count - 1}]")


@bindings.with_call("arrive")
def arrive(call: Call, mode: int, pipe: int, flag: int) -> None:
    _check_flag(call, mode, flag)
    cross_core.set_flag(call.core, mode, PIPE_OF[pipe], flag)


@bindings.with_call("await")
def wait(call: Call, mode: int, pipe: int, flag: int) -> None:
    _check_flag(call, mode, flag)
    cross_core.wait_flag(call.core, mode, None if pipe == S else PIPE_OF[pipe], flag)


class _LockModes(dict[int, int]):
    """The mode in which a core last locked each mutex."""


@bindings.with_call("asc_lock", "asc_unlock")
def lock(call: Call, pipe: int, number: int, non_blocking: int) -> None:
    locks, modes = call.name == "asc_lock", call.core.registers(_LockModes)
    if locks:
        modes[number] = non_blocking
    elif modes.pop(number, non_blocking) != non_blocking:
        message = f"asc_unlock of mutex {number} has another mode than its asc_lock"
        call.machine.report("error", "sync-mutex-unpaired", message, hint="give both calls the same mode")
    use_mutex(call, PIPE_OF[pipe], number, locks, waits=not non_blocking)


@bindings.with_call("asc_set_store_atomic_config_v1", "asc_set_store_atomic_config_v2")
def set_store_atomic(call: Call, type: int, operation: int) -> None:
    """The vendor's second version masks the type with 0x15."""
    first = call.name.endswith("v1")
    if type not in (range(7) if first else (0, 1, 4, 5, 7, 9, 10)) or (type and operation != (0 if first else 2)):
        call.report("warning", "param-range", f"{call.name}: type {type} with op {operation} has no meaning")
    word = type & 7 | (operation & 3) << 3 if first else type & 0x15 | (operation & 3) << 4
    call.registers(Control).store_atomic = word & 7, word >> 3


class _FlagBase(Registers):
    address = 0


@bindings.with_call("asc_set_ffts_base_addr")
def set_flag_base(call: Call, address: int) -> None:
    check_range(call, "config", address, range(1 << 48))
    call.registers(_FlagBase).address = address


bindings.with_call("asc_get_ffts_base_addr")(lambda call: call.registers(_FlagBase).address)
