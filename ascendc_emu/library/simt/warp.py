"""Votes, shuffles and reductions ("Warp函数"), as functions of arrays with a row for each warp."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.binding import Bindings, Body, Call, format_of, with_lanes
from ascendc_emu.library.simt.block import running_block
from ascendc_emu.library.simt.lanes import Lanes
from ascendc_emu.library.simt.threads import WARP, Exchange
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.unwritten import Unwritten, tainted
from ascendc_emu.runtime.lanes import Mask, as_scalar

bindings = Bindings()

_LANE = np.arange(WARP)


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


_SHUFFLES: dict[str, Callable[[Array, Array, Array], Array]] = {
    "asc_shfl": lambda lane, first, stop: first + lane % (stop - first),
    "asc_shfl_up": lambda delta, first, _: np.where(_LANE - delta >= first, _LANE - delta, _LANE),
    "asc_shfl_down": lambda delta, _, stop: np.where(_LANE + delta < stop, _LANE + delta, _LANE),
    "asc_shfl_xor": lambda bits, _, stop: np.where(_LANE ^ bits % WARP < stop, _LANE ^ bits % WARP, _LANE),
}
"""Each gives the source lane, from the operand and the bounds of the lane's own group."""


def _sources(name: str, active: Array, operand: Array, width: Array) -> Array:
    width = np.where(active, width, WARP)
    first = _LANE // width * width
    return _SHUFFLES[name](operand.astype(np.int64), first, first + width) % WARP


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "asc_all": lambda active, predicate: _ballot(active, predicate == 0) == 0,
    "asc_any": lambda active, predicate: _ballot(active, predicate) != 0,
    "asc_ballot": _ballot,
    "asc_activemask": lambda active: _ballot(active, active),
    "asc_reduce_add": _reduction(np.add),
    "asc_reduce_max": _reduction(np.fmax),
    "asc_reduce_min": _reduction(np.fmin),
}


def _is_bad(width: Any) -> Any:
    return (width < 1) | (width > WARP) | (width & width - 1 != 0)


def _in_rows(value: Any, size: int) -> Array:
    rows = np.zeros(-(-size // WARP) * WARP, value.dtype)
    rows[:size] = value
    return rows.reshape(-1, WARP)


def _exchange(call: Call, operation: Exchange, arguments: tuple[Any, ...]) -> Any:
    threads = running_block(call.session, call.name).threads
    assert threads is not None
    return threads.exchange(operation, arguments)


def _rows_of_one_warp(call: Call, lanes: list[int], arguments: list[Any]) -> list[Array]:
    """Which lanes are active, and then each argument."""
    types: list[Any] = [type for _, type in call.parameters]
    rows = [np.zeros((1, WARP), dtype) for dtype in (bool, *(type.dtype for type in types))]
    for row, values in zip(rows, [True, *zip(*arguments, strict=True)], strict=True):
        row[0, lanes] = np.array(values, row.dtype)
    return rows


def _rows_of_block(lanes: Lanes, mask: Mask, arguments: tuple[Any, ...]) -> list[Array]:
    lanes.block.log.step += 1
    return [_in_rows(each, lanes.block.size) for each in (mask.bits, *arguments)]


@bindings.factory(*_OPERATIONS)
def operation(call: Call) -> Body:
    compute, result = _OPERATIONS[call.name], format_of(call.result).dtype

    def exchange(lanes: list[int], arguments: list[Any]) -> list[Any]:
        values = np.broadcast_to(compute(*_rows_of_one_warp(call, lanes, arguments)), (1, WARP))[0, lanes]
        origin = next((each.origin for given in arguments for each in given if isinstance(each, Unwritten)), None)
        return [tainted(as_scalar(each), origin) for each in values.astype(result)]

    def for_arrays(lanes: Lanes, mask: Mask, *arguments: Any) -> Any:
        rows = _rows_of_block(lanes, mask, arguments)
        return np.broadcast_to(compute(*rows), rows[0].shape).astype(result).reshape(-1)[: lanes.block.size]

    return with_lanes(lambda *arguments: _exchange(call, exchange, arguments), for_arrays)


@bindings.factory(*_SHUFFLES)
def shuffle(call: Call) -> Body:
    """From a lane that is not active, the device gives whatever its register holds."""

    def exchange(lanes: list[int], arguments: list[Any]) -> list[Any]:
        active, _, operand, width = _rows_of_one_warp(call, lanes, arguments)
        sources = _sources(call.name, active, operand, width)[0, lanes].tolist()
        values = {lane: given[0] for lane, given in zip(lanes, arguments, strict=True)}
        return [values.get(each) for each in sources]

    def body(value: Any, operand: int, width: int) -> Any:
        if _is_bad(width):
            call.report(
                "error", "param-range", f"{call.name} needs a width that is a power of two up to {WARP}, not {width}"
            )
            width = WARP
        if call.name == "asc_shfl_xor" and not 0 <= operand < width:
            call.report("warning", "param-range", f"{call.name}: lane_mask is {operand}, not below the width {width}")
        found = _exchange(call, exchange, (value, operand, width))
        if found is not None:
            return found
        subject, note = (
            f"what {call.name} takes from a lane that is not active",
            (call.machine.cursor.site, "the shuffle"),
        )
        hint = "let the whole warp call it, with a neutral value in the lanes that have none"
        return tainted(call.result.new(), call.machine.origins.of_unset(subject, hint, note))

    def for_arrays(lanes: Lanes, mask: Mask, *arguments: Any) -> Any:
        if mask.split(_is_bad(arguments[-1]))[0]:
            lanes.give_up("a wrong width")
        if call.name == "asc_shfl_xor" and mask.split((arguments[1] < 0) | (arguments[1] >= arguments[2]))[0]:
            lanes.give_up("a wrong lane_mask")
        active, values, operand, width = _rows_of_block(lanes, mask, arguments)
        sources = _sources(call.name, active, operand, width)
        if (active > np.take_along_axis(active, sources, 1)).any():
            lanes.give_up("a shuffle from a lane that is not active")
        return np.take_along_axis(values, sources, 1).reshape(-1)[: lanes.block.size]

    return with_lanes(body, for_arrays)
