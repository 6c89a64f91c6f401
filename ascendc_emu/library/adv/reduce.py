"""Reductions and running sums along one axis of a matrix."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import BY_COLUMN, BY_ROW, Operation, Operations, matrix, widened, words
from ascendc_emu.library.adv.sizes import NO_NEED, REPEAT, aligned
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.sums import tree_sum
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.instructions import COPY, REDUCE, V

bindings = Operations()

REDUCTIONS: dict[str, Callable[..., Any]] = {
    "ReduceSum": np.sum,
    "ReduceMean": np.mean,
    "ReduceProd": np.prod,
    "ReduceMax": np.max,
    "ReduceMin": np.min,
    # On the documented inputs, 0 and 1, these are any and all.
    "ReduceAny": np.max,
    "ReduceAll": np.min,
}


@bindings.operation(*REDUCTIONS)
def by_pattern(op: Operation, dst: Tensor, src: Tensor, shape: Any, padded: bool) -> None:
    """With registers the rows are dense; without, they are padded to whole data blocks."""
    (rows, columns), size = words(shape, 2), src.format.size
    last_axis = op.arguments["pattern"].name.endswith("AR")
    op.require(rows and columns, f"a shape with no zero; it is {rows} by {columns}")
    pitch = columns if op.in_registers else aligned(columns, BLOCK // size)
    op.require(padded or pitch == columns, "rows padded to 32 bytes on this target, and srcInnerPad true")
    result, source = dst.span(rows if last_axis else columns), matrix(src, rows, columns, pitch)
    need, without_reuse = (
        NO_NEED if op.in_registers else sizes.reduction(op.name, rows, columns, size, last_axis, reuse)
        for reuse in (op.reuses_source, False)
    )
    if op.issue(BY_ROW if last_axis else BY_COLUMN, (result,), (source,), need):
        values = REDUCTIONS[op.name](widened(source) if src.format.is_float else source.array, axis=int(last_axis))
        if need.least < without_reuse.least and not result.overlap(source):
            op.destroy(source)
        result.write(values)


@bindings.operation("Sum", "Mean")
def row_sums(op: Operation, dst: Tensor, src: Tensor, params: Any) -> None:
    rows, count, pitch, size = params.outter, params.n, params.inner, src.format.size
    op.require(0 < count <= pitch, f"an n from 1 to inner, {pitch}; it is {count}")
    op.require(rows == 1 or pitch * size % BLOCK == 0, f"an inner that fills whole data blocks; it is {pitch}")
    kind = op.call.format("accType") if op.name == "Mean" else src.format
    need = sizes.row_sum(count, size) if op.name == "Sum" else sizes.row_mean(count, size, kind.size)
    if op.in_registers or (count * size <= REPEAT and kind is src.format):
        need = NO_NEED
    result, source = dst.span(rows), matrix(src, rows, count, pitch)
    if op.issue(BY_ROW, (result,), (source,), need):
        sums = tree_sum(source.array.astype(kind.dtype))
        result.write(sums if op.name == "Sum" else sums.astype(np.float64) / count)


@bindings.operation("ReduceXorSum")
def xor_sum(op: Operation, dst: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
    result, left, right = dst.span(1), src0.span(count), src1.span(count)
    if op.issue(
        REDUCE, (result,), (left, right), NO_NEED if op.in_registers else sizes.xor_sum(count, 2, op.reuses_source)
    ):
        result.write(np.clip((left.array ^ right.array).sum(dtype=np.int64), -32768, 32767))


@bindings.operation("CumSum")
def cumulative_sum(op: Operation, dst: Tensor, last_row: Tensor, src: Tensor, info: Any) -> None:
    config, rows, columns, size = op.arguments["config"], info.outter, info.inner, src.format.size
    op.require(
        rows and columns and columns * size % BLOCK == 0, f"rows of whole data blocks; it has {rows} of {columns}"
    )
    result, source = matrix(dst, rows, columns), matrix(src, rows, columns)
    need = sizes.cumulative_sum(rows, columns, size, config.isLastAxis)
    axis = int(config.isLastAxis)
    if not op.issue(lambda masks: [np.logical_or.accumulate(masks[0], axis)], (result,), (source,), need):
        return
    result.write(np.cumsum(source.array, axis=axis, dtype=np.float32))
    if config.outputLastRow:
        copy, last = last_row.span(columns), dst.box((columns,), skip=(rows - 1) * columns * size)
        op.machine.core.barrier(V)
        op.issue(COPY, (copy,), (last,))
        copy.write(last.array)
