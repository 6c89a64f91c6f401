"""Reductions and running sums along one axis of a matrix."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.domains import written_values
from ascendc_emu.library.adv.operation import BY_COLUMN, BY_ROW, Operation, Operations, matrix, widened, words
from ascendc_emu.library.adv.scratch import DST, NO_USE, SRC, at_once, in_pieces
from ascendc_emu.library.adv.sizes import NO_NEED, REPEAT, Need, aligned
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields
from ascendc_emu.library.basic.vector.scratch import destroy
from ascendc_emu.library.basic.vector.sums import tree_sum
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.instructions import COPY, REDUCE, V
from ascendc_emu.runtime.pointers import Pointer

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


def _check_truth_values(op: Operation, source: Footprint) -> None:
    if len(values := written_values(source, (source.array != 0) & (source.array != 1))):
        message = f"{op.name} is given {values[0]:g}; it takes only 0 and 1, and gives the largest or the least element"
        op.call.report("warning", "param-domain", message, hint="Compare with 0 and Select 1 or 0 first")


def _folded_in_registers(rows: int, columns: int, size: int, last_axis: bool, reuse: bool) -> Need:
    """An axis that is too long for the registers is folded in half first, in the scratch space or in the source."""
    long = columns * size > 2 * REPEAT if last_axis else rows > 8
    if reuse or not long or size != 4 or columns * size % BLOCK:
        return NO_NEED
    return sizes.reduction("ReduceSum", rows, columns, size, last_axis, False)


@bindings.operation(*REDUCTIONS)
def by_pattern(op: Operation, dst: Tensor, src: Tensor, shape: Pointer, padded: bool) -> None:
    """With registers the rows are dense; without, they are padded to whole data blocks."""
    (rows, columns), size = words(shape, 2), src.format.size
    last_axis = op.arguments["pattern"].name.endswith("AR")
    op.require(rows and columns, f"a shape with no zero; it is {rows} by {columns}")
    pitch = columns if op.in_registers else aligned(columns, BLOCK // size)
    op.require(padded or pitch == columns, "rows padded to 32 bytes on this target, and srcInnerPad true")
    result, source = dst.span(rows if last_axis else columns), matrix(src, rows, columns, pitch)
    need, without_reuse = (
        _folded_in_registers(rows, columns, size, last_axis, reuse)
        if op.in_registers
        else sizes.reduction(op.name, rows, columns, size, last_axis, reuse)
        for reuse in (op.reuses_source, False)
    )
    shares = (DST,) if last_axis and rows > 1 and not op.in_registers else (DST, SRC)
    if op.issue(BY_ROW if last_axis else BY_COLUMN, (result,), (source,), at_once(need, shares)):
        if op.name in ("ReduceAny", "ReduceAll"):
            _check_truth_values(op, source)
        values = REDUCTIONS[op.name](widened(source) if src.format.is_float else source.array, axis=int(last_axis))
        if need.least < without_reuse.least and not result.overlap(source):
            destroy(op.call, source)
        result.write(values)


@bindings.operation("Sum", "Mean")
def row_sums(op: Operation, dst: Tensor, src: Tensor, params: Fields) -> None:
    rows, count, pitch, size = params.outter, params.n, params.inner, src.format.size
    op.require(0 < count <= pitch, f"an n from 1 to inner, {pitch}; it is {count}")
    op.require(rows == 1 or pitch * size % BLOCK == 0, f"an inner that fills whole data blocks; it is {pitch}")
    kind = op.call.format("accType") if op.name == "Mean" else src.format
    if op.in_registers or (count * size <= REPEAT and kind is src.format):
        use = NO_USE
    elif kind is src.format:  # It keeps the sum of each repeat.
        use = at_once(sizes.row_sum(count, size), (DST, SRC) if rows == 1 else (SRC,))
    else:
        use = at_once(sizes.row_mean(count, size, kind.size))._replace(certain=kind.size * count)
    result, source = dst.span(rows), matrix(src, rows, count, pitch)
    if op.issue(BY_ROW, (result,), (source,), use):
        sums = tree_sum(source.array.astype(kind.dtype))
        result.write(sums if op.name == "Sum" else sums.astype(np.float64) / count)


@bindings.operation("ReduceXorSum")
def xor_sum(op: Operation, dst: Tensor, src0: Tensor, src1: Tensor, count: int) -> None:
    result, left, right = dst.span(1), src0.span(count), src1.span(count)
    use = in_pieces(sizes.xor_sum(count, 2, op.reuses_source), (3 - op.reuses_source) * 2 * count, (DST,))
    if op.issue(REDUCE, (result,), (left, right), NO_USE if op.in_registers else use._replace(most=2 * count)):
        result.write(np.clip((left.array ^ right.array).sum(dtype=np.int64), -32768, 32767))
        op.spend([right], [result])


@bindings.operation("CumSum")
def cumulative_sum(op: Operation, dst: Tensor, last_row: Tensor, src: Tensor, info: Fields) -> None:
    config, rows, columns, size = op.arguments["config"], info.outter, info.inner, src.format.size
    op.require(
        rows and columns and columns * size % BLOCK == 0, f"rows of whole data blocks; it has {rows} of {columns}"
    )
    result, source = matrix(dst, rows, columns), matrix(src, rows, columns)
    need = sizes.cumulative_sum(rows, columns, size, config.isLastAxis)
    axis = int(config.isLastAxis)
    use = in_pieces(need, shares=(DST, SRC)) if axis else at_once(need, (DST,))
    if not op.issue(lambda masks: [np.logical_or.accumulate(masks[0], axis)], (result,), (source,), use):
        return
    result.write(np.cumsum(source.array, axis=axis, dtype=np.float32))
    if config.outputLastRow:
        copy, last = last_row.span(columns), dst.box((columns,), skip=(rows - 1) * columns * size)
        op.call.core.barrier(V)
        op.issue(COPY, (copy,), (last,))
        copy.write(last.array)
