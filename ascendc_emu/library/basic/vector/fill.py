"""Duplicate, CreateVecIndex, Brcb, VectorPadding and Copy. For the fp4x2 types they count pairs, that is bytes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ascendc_emu.library.basic.recipes import Offering, remembered
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields, MaskArgument, Scalar
from ascendc_emu.library.basic.vector.forms import Form, scalar_reader, within
from ascendc_emu.library.basic.vector.lanes import REPEAT, Lanes, in_ub
from ascendc_emu.library.basic.vector.overlaps import check_repeats, overlaps
from ascendc_emu.library.basic.vector.registers import Mask, restore_mask
from ascendc_emu.library.basic.vector.scratch import take_reserved
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.instructions import COPY, FILL, REDUCE, Instruction, S, V
from ascendc_emu.machine.steps import Step
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()


def _store(values: Array, out: Array) -> None:
    out[...] = values


@bindings.factory("Duplicate")
def duplicate(call: Call) -> Body:
    format = call.format_of("dst")
    if "src" in call.names:
        return _duplicate_first(call, format)
    form, read = Form(call, [format.dtype], FILL), scalar_reader(call, "scalarValue", format)

    def repeated(
        dst: Tensor, scalar: Scalar, mask: MaskArgument, repeats: int, block_stride: int, repeat_stride: int
    ) -> None:
        lanes = form.masked(mask, repeats)
        form.map(_store, lanes, form.layouts(lanes, [(block_stride, repeat_stride)]), (dst,), (read(scalar),))

    def counted(dst: Tensor, scalar: Scalar, count: int) -> None:
        form.map_extent(_store, [count], (dst,), (read(scalar),))

    return form.remembered(counted if form.counted else repeated, "scalarValue", read)


def _duplicate_first(call: Call, format: Format) -> Body:
    form = Form(call, [format.dtype], COPY)

    def run(dst: Tensor, src: Tensor, count: int) -> None:
        count = form.checked(count)
        result, source = in_ub(dst.span(count)), in_ub(src.box((count,), (0,), alignment=format.size))
        if count and call.issue(form.instruction, (result,), (source,)):
            result.write(source.array[0])

    return run


def _indices(first: Any, lanes: Lanes, stepwise: bool) -> Array:
    """If `stepwise`, each data block, and then each repeat, is the last plus a constant, rounded each time."""
    dtype = first.dtype
    exact = np.float64 if dtype.kind == "f" else np.int64
    rows: Array = (np.arange(lanes.repeats * lanes.width) + exact(first)).astype(dtype).reshape(lanes.repeats, -1)
    if stepwise and dtype.kind == "f":
        blocks = rows[0].reshape(8, -1)
        blocks[1:], rows[1:] = blocks.shape[1], lanes.width
        blocks[...] = np.add.accumulate(blocks)
        rows = np.add.accumulate(rows)
    return rows


@bindings.factory("CreateVecIndex")
def create_index(call: Call) -> Body:
    dtype = call.format_of("dst").dtype
    form = Form(call, [dtype], FILL)
    stepwise = form.unit.indexes_stepwise

    def run(dst: Tensor, first: Scalar, *extent: Any) -> None:
        lanes = form.first(extent[0]) if form.counted else form.masked(extent[0], extent[1])
        if stepwise:  # The scalar unit writes the first data block.
            call.core.order(S, V)
        layouts = form.layouts(lanes, None if form.counted else [(extent[2], extent[3])])
        form.map(_store, lanes, layouts, (dst,), (lambda: _indices(dtype.type(first), lanes, stepwise),))

    return run


def _block_filler(
    call: Call, dst: Tensor, src: Tensor, block_stride: int, repeat_stride: int, repeats: int
) -> Callable[[], None]:
    """What fills a data block with each element of the source."""
    if not block_stride:
        message = f"dstBlkStride of {call.name} is 0, outside [1, 65535]; it is taken as 1"
        call.report("warning", "param-range", message)
    size, machine = dst.format.size, call.machine
    shape = repeats, 8, BLOCK // size
    result = in_ub(dst.box(shape, (repeat_stride * BLOCK, (block_stride or 1) * BLOCK, size)))
    source = in_ub(src.box(shape, (8 * size, size, 0)))
    step, is_apart = Step(Instruction(call.name, V, COPY), (result,), (source,)), not overlaps(result, source)

    def run() -> None:
        if not (repeats and machine.repeat(step)):
            return
        if not is_apart:
            check_repeats(call, result, source, 8 * BLOCK // size)
        result.array[...] = source.array if is_apart else source.array.copy()

    return run


def fill_blocks(call: Call, dst: Tensor, src: Tensor, block_stride: int, repeat_stride: int, repeats: int) -> None:
    _block_filler(call, dst, src, block_stride, repeat_stride, repeats)()


@bindings.factory("Brcb")
def broadcast_blocks(call: Call) -> Body:
    owner, reserves = Offering(call.machine), call.name in vector_unit(call.target).reserving

    def run(dst: Tensor, src: Tensor, repeats: int, params: Fields) -> None:
        fill = _block_filler(call, dst, src, params.dstBlkStride, params.dstRepStride, repeats)

        def recipe() -> None:
            restore_mask(call)
            if reserves:
                take_reserved(call, REPEAT)
            fill()

        owner.follow(recipe)

    return remembered(call, owner, run)


@bindings.factory("VectorPadding")
def pad_blocks(call: Call) -> Body:
    """Each data block becomes the padding that would lie before it, or after it. The mask limits only what is written."""
    dtype = call.format_of("dst").dtype
    form, width = Form(call, [dtype] * 2, REDUCE), BLOCK // dtype.itemsize

    def run(dst: Tensor, src: Tensor, mode: int, after: bool, *extent: Any) -> None:
        lanes, strides = form.extent(extent)
        if not within(call, "padMode", mode, 0, 2) or lanes.is_empty:
            return
        result, source = form.layouts(lanes, strides)
        count = -(-lanes.mask.bit_length() // width) if strides else 8
        shape = (lanes.repeats, count, width) if strides else (1, -(-extent[0] // width), width)
        blocks = in_ub(src.box(shape, (source.repeat, source.block, dtype.itemsize)))

        def padding() -> Array:
            outwards = blocks.array[..., ::-1] if after else blocks.array
            rows = np.zeros((lanes.repeats, 8, width), dtype)
            made = rows[:, :count] if strides else rows.reshape(1, -1, width)[:, : shape[1]]
            made[..., : width - (mode == 2)] = outwards[..., :1] if mode == 0 else outwards[..., mode - 1 :]
            return (rows if after else rows[..., ::-1]).reshape(lanes.repeats, -1)

        form.map(_store, lanes, [result], (dst,), (padding,), (blocks,))

    return run


@bindings.factory("Copy")
def copy(call: Call) -> Body:
    format = call.format_of("dst")
    form = Form(call, [format.dtype] * 2, COPY)

    def repeated(dst: Tensor, src: Tensor, mask: MaskArgument, repeats: int, params: Fields) -> None:
        within(call, "dstRepeatSize", params.dstRepeatSize, 0, 4095)
        within(call, "srcRepeatSize", params.srcRepeatSize, 0, 4095)
        register: Mask = form.register(mask)
        # In counter mode the count is that of each repeat ("Copy").
        lanes = (
            Lanes.whole(repeats, form.checked(register.count))
            if register.counter
            else register.lanes(repeats, form.width)
        )
        strides = (params.dstStride, params.dstRepeatSize), (params.srcStride, params.srcRepeatSize)
        form.map(_store, lanes, form.layouts(lanes, strides), (dst, src))

    if form.counted:
        return form.remembered(lambda dst, src, count: form.map_extent(_store, [count], (dst, src)))
    return form.remembered(repeated)
