"""Atomic operations ("原子操作"). Threads that meet at one address take their turns in the order of their indexes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call, with_lanes
from ascendc_emu.library.simt.block import Variables
from ascendc_emu.library.simt.lanes import Lanes
from ascendc_emu.machine.footprints import Array, Footprint
from ascendc_emu.machine.instructions import FILL, Instruction, S
from ascendc_emu.machine.memory import Memory
from ascendc_emu.machine.unwritten import Origin, Unwritten, plain, tainted
from ascendc_emu.runtime.lanes import UNSIGNED, Mask, as_scalar
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import PointerType

bindings = Bindings()

_PART = "__part_"
"""Before the name of the operation on one half of a pair."""


def _compare_and_swap(old: Array, compare: Array, value: Array) -> Array:
    bits = UNSIGNED[old.itemsize]
    return np.where(old.view(bits) == compare.view(bits), value, old)


_UPDATES: dict[str, Callable[..., Any]] = {
    "asc_atomic_add": np.add,
    "asc_atomic_sub": np.subtract,
    "asc_atomic_max": np.fmax,
    "asc_atomic_min": np.fmin,
    "asc_atomic_and": np.bitwise_and,
    "asc_atomic_or": np.bitwise_or,
    "asc_atomic_xor": np.bitwise_xor,
    "asc_atomic_exch": lambda old, value: value,
    "asc_atomic_inc": lambda old, most: np.where(old >= most, 0, old + 1),
    "asc_atomic_dec": lambda old, most: np.where((old == 0) | (old > most), most, old - 1),
    "asc_atomic_cas": _compare_and_swap,
}


def _in_turns(update: Callable[..., Any], elements: Array, places: Array, operands: list[Array]) -> Array:
    """Apply each thread's update, and give the values that they found."""
    order = places.argsort(kind="stable")
    starts = np.flatnonzero(np.diff(places[order], prepend=-1))
    counts = np.diff(starts, append=len(order))
    found = np.empty(len(order), elements.dtype)
    if isinstance(update, np.ufunc) and len(starts) < counts.max():
        for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
            threads, place = order[start : start + count], places[order[start]]
            values = update.accumulate(np.append(elements[place], operands[0][threads]), dtype=elements.dtype.type)
            found[threads], elements[place] = values[:-1], values[-1]
        return found
    for turn in range(counts.max()):
        threads = order[starts[counts > turn] + turn]
        found[threads] = old = elements[places[threads]]
        elements[places[threads]] = update(old, *(each[threads] for each in operands))
    return found


@bindings.factory(*_UPDATES, *(_PART + name for name in _UPDATES))
def atomic(call: Call) -> Body:
    name, origins, cursor = call.name.removeprefix(_PART), call.machine.origins, call.machine.cursor
    update, variables, pointer_type = _UPDATES[name], call.session.state(Variables), call.type_of("address")
    assert isinstance(pointer_type, PointerType)
    type: Any = call.result
    scalar = Instruction(name, S, FILL, auto_sync=False, atomic=True)
    combines, is_rough = name != "asc_atomic_exch", type.size == 2 and name == call.name

    def changed(old: Any, operands: tuple[Any, ...]) -> Any:
        return as_scalar(update(*(np.array([each], type.dtype) for each in (old, *operands)))[0])

    def uncleared(memory: Memory) -> Origin:
        subject, note = f"bytes of {memory.label} that were never cleared", (cursor.site, f"{name} combines with them")
        origin = origins.find(subject, "clear them first, from the host or before a barrier", note)
        origin.code = "uninit-accumulate"
        return origin

    def rough() -> Origin | None:
        subject = f"the result of {name} for {type}, which the device does not give exactly"
        return origins.of_unset(subject, "use float or a pair, or ignore the result", (cursor.site, "the call"))

    def body(address: Pointer, *operands: Any) -> Any:
        threads, memory = variables.block.threads if variables.block else None, address.base
        if threads is None and isinstance(memory, Memory) and not memory.is_local:  # The scalar unit has them too.
            footprint = Footprint(memory, address.offset, type.dtype, (1,), None, type.size)
            call.issue(scalar, (footprint,), (footprint,))
            old = as_scalar(footprint.array[0])
            footprint.array[0] = changed(old, operands)
            return old
        if threads is None or not isinstance(memory, Memory):
            call.report("error", "param-position", f"{name} needs an address in GM, or in a SIMT thread in UB")
            return address.get(type)
        if memory.is_local and type.size == 8:
            message = f"{name} takes 64-bit numbers in GM only"
            call.report("error", "param-position", message, hint="use 32 bits in UB, or keep the number in GM")
        threads.atomic = True
        old = address.get(type)
        origin = uncleared(memory) if combines and isinstance(old, Unwritten) else None
        origin = origin or next((each.origin for each in operands if isinstance(each, Unwritten)), None)
        address.put(type, tainted(changed(plain(old), operands), origin))
        threads.atomic = False
        return tainted(old, rough()) if is_rough else old

    def for_arrays(lanes: Lanes, mask: Mask, address: Any, *operands: Any) -> Any:
        elements, places = lanes.update(mask, address, type.dtype, pointer_type.space)
        return mask.spread(_in_turns(update, elements, places, [mask.pick(each) for each in operands]))

    return with_lanes(body, for_arrays)
