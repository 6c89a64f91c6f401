"""Copies of slices of many-dimensional tensors between GM and UB."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.movement.engine import Engine
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.runtime.types import PointerType

bindings = Bindings()

MOST_DIMENSIONS = 8


def _pieces(info: Any, width: int) -> int:
    return max(int(info.endIndex - info.startIndex + 1 + info.stride) // (width + int(info.stride)), 0)


def _check_slice(engine: Engine, info: Any, width: int) -> None:
    start, end = info.startIndex, info.endIndex
    if end < start or (info.shapeValue and end > info.shapeValue):
        engine.report(
            "warning", "param-range", f"a slice runs from {start} to {end} in a dimension of {info.shapeValue}"
        )
    elif (end - start + 1 + info.stride) % (width + info.stride):
        message = f"the slice from {start} to {end} does not end with a whole piece of {width}, so its end is left out"
        engine.report("warning", "param-range", message, "endIndex is the last element of the last piece")


def _rows(infos: Sequence[Any], extents: Sequence[int]) -> Array:
    """The index of the first element of each row of a slice."""
    starts, step = np.array([infos[0].startIndex], np.int64), 1
    for info, extent in zip(infos[1:], extents, strict=False):
        step *= extent
        indices = info.startIndex + np.arange(_pieces(info, 1)) * (1 + info.stride)
        starts = (indices[:, None] * step + starts).ravel()
    return starts


def _footprint(engine: Engine, tensor: Tensor, rows: Array, gap: int, pieces: int, width: int) -> Footprint:
    size = tensor.format.size
    starts = (rows[:, None] + np.arange(pieces) * (width + gap)) * size
    if tensor.kind == "UB" and (starts % BLOCK).any():
        engine.report(
            "error", "align-operand", f"each piece of a slice must start at a multiple of {BLOCK} bytes in UB"
        )
    return tensor.scattered(starts[..., None] + np.arange(width) * size)


def _extents(tensor: Tensor, infos: Sequence[Any], stated: bool) -> Sequence[int]:
    if stated or len(infos) == 1:
        return [info.shapeValue for info in infos]
    if tensor.details is None:
        raise Fault("DataCopy: a slice with no shapeValue needs tensors that have a ShapeInfo", code="param-range")
    return [int(each) for each in np.frombuffer(tensor.details.shape.read(4 * len(infos)), np.uint32)]


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    engine, array = Engine(call.machine, call.name), call.type_of("srcSliceInfo")
    assert isinstance(array, PointerType) and array.target
    info_type = array.target

    def run(dst: Tensor, src: Tensor, dst_slice: Pointer, src_slice: Pointer, dimensions: int) -> None:
        engine.path(dst, src, {("GM", "UB"), ("UB", "GM")}, " with SliceInfo")
        if not 1 <= dimensions <= MOST_DIMENSIONS:
            message = f"DataCopy: dimValue is {dimensions}, outside its range [1, {MOST_DIMENSIONS}]"
            raise Fault(message, code="param-range")
        into, out_of = ([each.get(info_type, at) for at in range(dimensions)] for each in (dst_slice, src_slice))
        first = out_of[0]
        if engine.is_empty(dst, src, burstLen=first.burstLen):
            return
        engine.within("the destination's burstLen", into[0].burstLen, first.burstLen, first.burstLen, "warning")
        for info in (*into[1:], *out_of[1:]):
            engine.within("burstLen beyond the first dimension", info.burstLen, 1, 1, "warning")
        width = first.burstLen * BLOCK // src.format.size
        for at, info in (*enumerate(into), *enumerate(out_of)):
            _check_slice(engine, info, 1 if at else width)
        pieces, stated = _pieces(first, width), bool(first.shapeValue)
        src_rows, dst_rows = _rows(out_of, _extents(src, out_of, stated)), _rows(into, _extents(dst, into, stated))
        if len(dst_rows) < len(src_rows):
            message = f"DataCopy: the source slice has {len(src_rows)} rows, but the destination only {len(dst_rows)}"
            raise Fault(message, code="param-range")
        if not engine.is_empty(dst, src, **{"the size of the slice": pieces * len(src_rows)}):
            target = _footprint(engine, dst, dst_rows[: len(src_rows)], into[0].stride, pieces, width)
            engine.run(dst, src, ((target, _footprint(engine, src, src_rows, first.stride, pieces, width)),))

    return run
