"""Transpose, TransDataTo5HD, Interleave and DeInterleave."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import DType, Fields
from ascendc_emu.library.basic.vector.forms import within
from ascendc_emu.library.basic.vector.lanes import REPEAT, in_ub
from ascendc_emu.library.basic.vector.overlaps import overlaps, report_overwritten, rereads
from ascendc_emu.library.basic.vector.scratch import destroy
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, FILL, REDUCE, Instruction, V
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_UNCHANGED, _SQUARE, _TO_NHWC, _TO_NCHW = 0, 10, 11, 12
_LIST = 16


def _move(call: Call, result: Footprint, source: Footprint, step: int, advice: str = "") -> None:
    """It reads `step` elements before it writes them. `advice` is a warning, for a call that draws no error."""
    if result.start < result.stop and call.issue(Instruction(call.name, V, COPY), (in_ub(result),), (in_ub(source),)):
        if rereads(result, source, step, step):
            report_overwritten(call)
        elif advice:
            call.report("warning", "param-overlap", advice)
        result.write(source.read().copy())


def _swap_axes(
    dst: Tensor, src: Tensor, planes: int, rows: int, columns: int, dtype: DType
) -> tuple[Footprint, Footprint]:
    size = dtype.itemsize
    shape = planes, columns, rows
    return dst.box(shape, None, dtype), src.box(shape, (rows * columns * size, size, columns * size), dtype)


def _take_work_buffer(call: Call, work: Tensor, size: int, dst: Tensor, src: Tensor, count: int) -> None:
    """`size` is from the page. A small tensor does not fill every strip, so no more than the buffer is taken."""
    used = work.span(min(size, work.count))
    if work.count < size:
        message = f"{call.name} needs {size} bytes of scratch space, but its temporary buffer has {work.count}"
        filled = count * dst.format.size >= size
        call.report("error" if filled else "warning", "param-scratch", message, hint=f"give it {size} bytes")
    if any(overlaps(used, each.span(count)) for each in (dst, src)):
        message = f"the scratch space of {call.name} overlaps an operand, so the result is wrong"
        call.report("error", "param-scratch", message, hint="give it a temporary buffer of its own")
    else:
        destroy(call, used)


@bindings.with_call("Transpose")
def transpose(call: Call, dst: Tensor, src: Tensor, work: Tensor | None = None, params: Fields | None = None) -> None:
    kind, dtype = params.transposeType if params else _SQUARE, dst.format.dtype
    if kind == _SQUARE:
        if params and not (within(call, "hSize", params.hSize, 16, 16) and within(call, "wSize", params.wSize, 16, 16)):
            return
        if dtype.itemsize != 2:
            call.report("error", "param-type", f"TRANSPOSE_ND2ND_B16 is for 16-bit elements, not {dst.format}")
        _move(call, *_swap_axes(dst, src, 1, 16, 16, np.dtype(np.uint16)), 16 * 16)
    elif params and kind in (_TO_NHWC, _TO_NCHW):
        if not vector_unit(call.target).transposes_planes:
            call.report("error", "param-type", f"Transpose between NCHW and NHWC does nothing on {call.target.name}")
        channels, area = params.cSize, params.hSize * params.wSize
        within(call, "cSize", channels, 0, 4095)
        within(call, "hSize * wSize", area, 0, 4095)
        if area * dtype.itemsize % BLOCK and channels > 1 and area > 1:
            message = f"hSize * wSize of Transpose makes {area * dtype.itemsize} bytes, not a multiple of {BLOCK}"
            call.report("error", "param-range", message)
        rows, columns = (channels, area) if kind == _TO_NHWC else (area, channels)
        height = 32 if dtype.itemsize == 1 else 16  # It goes through strips of so many positions.
        if work and vector_unit(call.target).transposes_through_buffer and params.nSize and min(rows, columns) > 1:
            strips = channels + 2 if kind == _TO_NHWC else 2 * channels + 1
            _take_work_buffer(call, work, strips * height * BLOCK, dst, src, params.nSize * channels * area)
        in_place = min(rows, columns) > 1 and dst.offset == src.offset
        advice = "Transpose between NCHW and NHWC is not documented to work in place" if in_place else ""
        _move(call, *_swap_axes(dst, src, params.nSize, rows, columns, dtype), max(channels, 1) * height, advice)
    elif kind != _UNCHANGED:
        message = "this Transpose takes only TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC and TRANSPOSE_NHWC2NCHW"
        call.report("error", "param-range", message)


@bindings.factory("TransDataTo5HD")
def transpose_blocks(call: Call) -> Body:
    """Each repeat takes 16 data blocks as the rows of a matrix, and stores its columns in 16 others."""
    machine, dtype = call.machine, np.dtype(f"u{call.format().size}")

    def listed(argument: Any, name: str) -> tuple[Any, Array] | None:
        """The buffer that bounds the data blocks, and their addresses."""
        memory = machine.core.memory("UB")
        if name.endswith("List"):
            tensors = [argument.get(call.type_of(name).innermost, at) for at in range(_LIST)]
            shared = all(each.buffer is tensors[0].buffer for each in tensors)
            return tensors[0].buffer if shared else memory, np.array([each.offset for each in tensors])
        if name.endswith("Addresses"):
            return memory, np.frombuffer(argument.read(8 * _LIST), np.int64)
        table = in_ub(argument.box((_LIST,), None, np.dtype(np.int64)))
        return (memory, table.array) if machine.core.issue(Instruction(call.name, V, FILL), (), (table,)) else None

    def blocks(found: tuple[Any, Array], repeats: int, stride: int, high: int) -> Array:
        # A single repeat is already moved by the stride ("TransDataTo5HD").
        steps = np.arange(repeats) + (repeats == 1)
        if (found[1] % BLOCK).any():
            machine.report("error", "align-offset", f"an address given to {call.name} is not a multiple of {BLOCK}")
        within_block = np.arange(16) + 16 * high if dtype.itemsize == 1 else np.arange(0, BLOCK, dtype.itemsize)
        offsets: Array = steps[:, None, None] * stride * BLOCK + found[1][:, None] + within_block
        return offsets

    def run(dst: Any, src: Any, params: Fields) -> None:
        results, sources = listed(dst, call.names[0]), listed(src, call.names[1])
        if results and sources and params.repeatTimes:
            to = blocks(results, params.repeatTimes, params.dstRepStride, params.dstHighHalf)
            columns = blocks(sources, params.repeatTimes, params.srcRepStride, params.srcHighHalf).swapaxes(1, 2)
            _move(
                call,
                results[0].scattered(0, dtype, to),
                sources[0].scattered(0, dtype, columns.reshape(to.shape)),
                to[0].size,
            )

    return run


@bindings.with_call("Interleave", "DeInterleave")
def interleave(call: Call, dst0: Tensor, dst1: Tensor, *rest: Any) -> None:
    *tensors, count = rest
    if count % 2:
        call.report("error", "param-range", f"the count of {call.name} is {count}; it must be even")
        count -= 1
    sources = [in_ub(each.span(count)) for each in tensors]
    results = [in_ub(each.span(count * len(sources) // 2)) for each in (dst0, dst1)]

    def dealt(arrays: list[Array]) -> list[Array]:
        joined = np.stack(arrays)
        return list(joined.T.reshape(2, -1) if call.name == "Interleave" else joined.reshape(-1, 2).T)

    if count and call.issue(Instruction(call.name, V, REDUCE, spread=dealt), results, sources):
        if call.name == "Interleave" and any(
            overlaps(result, source) and result.byte_count > REPEAT for result in results for source in sources
        ):
            report_overwritten(call)
        for result, part in zip(results, dealt([each.array for each in sources]), strict=True):
            result.write(part)
