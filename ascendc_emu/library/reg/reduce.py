"""Sums, extremes and counts across lanes ("归约计算", "直方图计算"). Results fill the lowest lanes, and zeros the rest."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.vector.sums import tree_sum
from ascendc_emu.library.binding import Body, Call
from ascendc_emu.library.reg.operands import RegisterBindings, Shape, shape_of
from ascendc_emu.library.reg.port import BYTE, port_of
from ascendc_emu.library.reg.types import WIDTH, Mask, Register
from ascendc_emu.machine.device import Machine
from ascendc_emu.machine.footprints import BLOCK, Array

bindings = RegisterBindings()

SUM, MAX, MIN = range(3)
_KINDS = {"Sum": SUM, "Max": MAX, "Min": MIN}


def _neutral(kind: int, dtype: np.dtype[Any]) -> Any:
    if kind == SUM:
        return dtype.type(0)
    lowest, highest = (-np.inf, np.inf) if dtype.kind == "f" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    return dtype.type(lowest if kind == MAX else highest)


def _extreme_places(rows: Array, kind: int) -> Array:
    """The first NaN of each row, or else its first extreme, with -0 below +0."""
    if rows.dtype.kind == "f" and np.count_nonzero(rows) < rows.size:
        rows = np.where(rows == 0, np.copysign(1e-300, rows, dtype=np.float64), rows)
    places: Array = rows.argmax(1) if kind == MAX else rows.argmin(1)
    return places


def reducer(machine: Machine, kind: int, result: Shape, source: Shape, groups: int) -> Body:
    """The extreme of a whole register is followed by its index, as an integer."""
    neutral, rows_index = _neutral(kind, source.dtype), np.arange(groups)

    def run(dst: Register, src: Register, mask: Mask) -> None:
        values, on, port = src.data.view(source.dtype), mask.lanes[source.count], port_of(machine)
        port.narrow(mask.lanes.reach)
        port.settle()
        rows = (values if on is None else np.where(on, values, neutral)).reshape(groups, -1)
        data, unwritten = np.zeros(result.count, result.dtype), None
        if kind == SUM:
            data[:groups] = tree_sum(rows.astype(result.dtype, copy=False))
        else:
            places = _extreme_places(rows, kind)
            data[:groups] = rows[rows_index, places]
            if groups == 1:
                data.view(result.raw)[1] = places[0]
        if src.unwritten is not None:
            marks = (
                (src.unwritten.view(source.raw) * mask.lanes.flags(source.count)).view(BYTE).reshape(groups, -1).max(1)
            )
            if marks.any():
                unwritten = np.zeros((result.count, result.size), BYTE)
                unwritten[:groups] = marks[:, None]
        dst.data, dst.unwritten = data, None if unwritten is None else unwritten.ravel()

    return run


@bindings.operation(
    *("Reduce", "ReduceDataBlock", "PairReduceElem", "PairReduceSum"),
    *(f"Reduce{kind}{part}" for kind in _KINDS for part in ("", "WithDataBlock")),
)
def reduce(call: Call) -> Body:
    source = shape_of(call, "srcReg")
    kind = next((kind for word, kind in _KINDS.items() if word in call.name), call.arguments.get("type", SUM))
    groups = source.count // 2 if "Pair" in call.name else WIDTH // BLOCK if "Block" in call.name else 1
    return reducer(call.machine, kind, shape_of(call), source, groups)


@bindings.with_call("Histograms")
def histograms(call: Call, dst: Register, src: Register, mask: Mask) -> None:
    port_of(call.machine).narrow(mask.lanes.reach)
    counts = np.bincount(src.data.view(BYTE)[mask.lanes.bits], minlength=256)
    bins = (counts.cumsum() if call.arguments["type"] else counts).reshape(2, -1)[call.arguments["mode"]]
    dst.data = dst.data.view(np.uint16) + bins.astype(np.uint16)


@bindings.operation("Unsqueeze", "PrefixSum")
def prefix_sum(call: Call) -> Body:
    shape = shape_of(call)

    def run(dst: Register, mask: Mask) -> None:
        on = mask.lanes.flags(shape.count)
        dst.data, dst.unwritten = (on.cumsum() - on).astype(shape.dtype), None

    return run
