"""Votes, shuffles and reductions ("Warp函数"), as functions of arrays with a row for each warp."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call, with_lanes
from ascendc_emu.library.simt.block import running_block
from ascendc_emu.library.simt.lanes import Lanes
from ascendc_emu.library.simt.threads import WARP
from ascendc_emu.machine.footprints import Array
from ascendc_emu.runtime.lanes import Mask, as_scalar

bindings = Bindings()

_LANE = np.arange(WARP)
_STALE = b"\x3a" * 8
"""What a shuffle gets from a lane that is not active, where the device gives whatever its register holds."""


def _ballot(active: Array, predicate: Array) -> Any:
    return ((active & (predicate != 0)) << _LANE).sum(axis=1, keepdims=True)


def _reduction(combine: np.ufunc) -> Callable[[Array, Array], Array]:
    """Neighbours are combined in pairs, and those pairs in pairs, as the page of asc_reduce_add has it."""

    def reduce(active: Array, values: Array) -> Array:
        while values.shape[1] > 1:
            left, right, has_left, has_right = values[:, ::2], values[:, 1::2], active[:, ::2], active[:, 1::2]
            values = np.where(has_left & has_right, combine(left, right), np.where(has_left, left, right))
            active = has_left | has_right
        return values

    return reduce


def _shuffle(choose: Callable[[Array, Array, Array], Array]) -> Callable[..., Array]:
    """`choose` gives the source lane, from the operand and the bounds of the lane's own group."""

    def shuffle(active: Array, values: Array, operand: Array, width: Array) -> Array:
        width = np.where(active, width, WARP)
        first = _LANE // width * width
        source = choose(operand.astype(np.int64), first, first + width) % WARP
        stale = np.frombuffer(_STALE, values.dtype, 1)
        return np.where(np.take_along_axis(active, source, 1), np.take_along_axis(values, source, 1), stale)

    return shuffle


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "asc_all": lambda active, predicate: _ballot(active, predicate == 0) == 0,
    "asc_any": lambda active, predicate: _ballot(active, predicate) != 0,
    "asc_ballot": _ballot,
    "asc_activemask": lambda active: _ballot(active, active),
    "asc_reduce_add": _reduction(np.add),
    "asc_reduce_max": _reduction(np.fmax),
    "asc_reduce_min": _reduction(np.fmin),
    "asc_shfl": _shuffle(lambda lane, first, stop: first + lane % (stop - first)),
    "asc_shfl_up": _shuffle(lambda delta, first, _: np.where(_LANE - delta >= first, _LANE - delta, _LANE)),
    "asc_shfl_down": _shuffle(lambda delta, _, stop: np.where(_LANE + delta < stop, _LANE + delta, _LANE)),
    "asc_shfl_xor": _shuffle(lambda bits, _, stop: np.where(_LANE ^ bits % WARP < stop, _LANE ^ bits % WARP, _LANE)),
}


def _is_bad(width: Any) -> Any:
    return (width < 1) | (width > WARP) | (width & width - 1 != 0)


def _in_rows(value: Any, size: int) -> Array:
    rows = np.zeros(-(-size // WARP) * WARP, value.dtype)
    rows[:size] = value
    return rows.reshape(-1, WARP)


@bindings.factory(*_OPERATIONS)
def operation(call: Call) -> Body:
    compute, has_width = _OPERATIONS[call.name], "width" in call.names
    types: list[Any] = [call.result, *(type for _, type in call.parameters)]
    result, *dtypes = (type.dtype for type in types)

    def exchange(lanes: list[int], arguments: list[Any]) -> list[Any]:
        rows = [np.zeros((1, WARP), dtype) for dtype in (bool, *dtypes)]
        for row, values in zip(rows, [True, *zip(*arguments, strict=True)], strict=True):
            row[0, lanes] = np.array(values, row.dtype)
        return [as_scalar(each) for each in np.broadcast_to(compute(*rows), (1, WARP))[0, lanes].astype(result)]

    def body(*arguments: Any) -> Any:
        threads = running_block(call.session, call.name).threads
        assert threads is not None
        if has_width and _is_bad(arguments[-1]):
            message = f"{call.name} needs a width that is a power of two up to {WARP}, not {arguments[-1]}"
            call.machine.report("error", "param-range", message)
            arguments = *arguments[:-1], WARP
        return threads.exchange(exchange, arguments)

    def for_arrays(lanes: Lanes, mask: Mask, *arguments: Any) -> Any:
        if has_width and mask.split(_is_bad(arguments[-1]))[0]:
            lanes.give_up("a wrong width")
        size = lanes.block.size
        rows = [_in_rows(each, size) for each in (mask.bits, *arguments)]
        lanes.block.log.step += 1
        return np.broadcast_to(compute(*rows), rows[0].shape).astype(result).reshape(-1)[:size]

    return with_lanes(body, for_arrays)
