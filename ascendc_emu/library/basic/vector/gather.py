"""Gather, Scatter, Gatherb, GatherMask and BilinearInterpolation. Offsets are in bytes.

Their footprints depend on data, which is therefore read before the instruction is issued.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector import sums
from ascendc_emu.library.basic.vector.arguments import DType, Fields, MaskArgument
from ascendc_emu.library.basic.vector.forms import Form, is_tensor, within
from ascendc_emu.library.basic.vector.lanes import REPEAT, Lanes, Layout, bits_of, footprints, in_ub, offsets_of
from ascendc_emu.library.basic.vector.overlaps import check_repeats, overtakes
from ascendc_emu.library.basic.vector.registers import Mask, lose_mask, restore_mask, set_mask
from ascendc_emu.library.basic.vector.scratch import destroy
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, FILL, REDUCE, Instruction, S, V
from ascendc_emu.runtime.pointers import Pointer
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_OFFSET = np.dtype(np.uint32)
_MOST_REPEATS = 255
_PATTERNS = {1: (2, 0), 2: (2, 1), 3: (4, 0), 4: (4, 1), 5: (4, 2), 6: (4, 3), 7: (1, 0)}
"""For each fixed pattern of GatherMask: of every so many elements, which one."""


def _peek(call: Call, footprint: Footprint, flow: str = FILL) -> Array | None:
    """Data that decides an instruction's footprint. None if this core or this run does not compute.

    A vector instruction that fills nothing tells the checks that it reads addresses.
    """
    return footprint.read() if call.issue(Instruction(call.name, V, flow), (), (footprint,)) else None


def _offsets(call: Call, table: Footprint, base: int, unit: int) -> Array | None:
    offsets = _peek(call, table)
    if offsets is None:  # A run that only times instructions still needs this one.
        return np.zeros(table.shape, _OFFSET) if call.core.side == "vector" else None
    offsets = offsets + np.uint32(base)
    stray = offsets[offsets % unit != 0]
    if stray.size:
        message = f"{call.name} is given the byte offset {stray[0]}, which is not a multiple of {unit}"
        call.report("error", "align-offset", message, hint="offsets count bytes, not elements")
    return offsets


@bindings.factory("Gather", "Scatter")
def by_offsets(call: Call) -> Body:
    dtype, gathers = call.format_of("dst").dtype, call.name == "Gather"
    form = Form(call, [dtype, np.dtype(np.uint16)], COPY)  # A repeat has at most 128 elements.

    def run(dst: Tensor, src: Tensor, table: Tensor, base: int, *extent: Any) -> None:
        lanes = form.first(extent[0]) if form.counted else form.masked(extent[0], extent[1])
        if lanes.is_empty:
            return
        if form.counted and form.unit.gathers_in_one_instruction and extent[0] // form.width > _MOST_REPEATS:
            most = (_MOST_REPEATS + 1) * form.width - 1
            message = f"the count of {call.name} is {extent[0]}; above {most} the device drops whole repeats"
            call.report("error", "param-range", message, hint="split the work into smaller calls")
        layout = form.layouts(lanes, None if form.counted else [(1, extent[2])])[0]
        layouts = [layout, Layout.dense(_OFFSET, lanes.width)]
        regular, listed = form.footprints(lanes, (dst if gathers else src, table), layouts)
        offsets = _offsets(call, listed, base, dtype.itemsize)
        if offsets is None:
            return
        if not form.unit.gathers_in_one_instruction and dtype.itemsize <= 2:
            within(call, "an offset", int((offsets - np.uint32(base)).max()), 0, (dtype.itemsize << 16) - 1)
        picked = in_ub((src if gathers else dst).scattered(offsets))
        result, source = (regular, picked) if gathers else (picked, regular)
        if call.issue(form.instruction, (result,), (source,)):
            if not gathers and len(np.unique(offsets)) < offsets.size:
                call.report("warning", "param-overlap", "Scatter is given an offset twice; either element may be kept")
            check_repeats(call, result, source, lanes.mask.bit_count())
            result.write(source.read())
        if form.resets_mask:  # It is the form with a mask, twice, so the second mask stays.
            set_mask(call, call.registers(Mask), lanes.tail or lanes.mask.bit_count(), lanes.width)

    return run


def _blocks(tensor: Tensor, offsets: Array, dtype: DType) -> Footprint:
    """The elements of the data blocks at these offsets, along a new last axis."""
    return in_ub(tensor.scattered(offsets[..., None] + np.arange(0, BLOCK, dtype.itemsize), dtype))


@bindings.with_call("Gatherb")
def gather_blocks(call: Call, dst: Tensor, src: Tensor, table: Tensor, repeats: int, params: Fields) -> None:
    restore_mask(call)
    offsets = _offsets(call, in_ub(table.box((repeats, 8))), 0, BLOCK) if repeats else None
    if offsets is not None:
        size = dst.format.size
        strides = params.dstRepStride * BLOCK, (params.dstBlkStride or 1) * BLOCK, size
        result, source = in_ub(dst.box((repeats, 8, BLOCK // size), strides)), _blocks(src, offsets, dst.format.dtype)
        if call.issue(Instruction(call.name, V, COPY), (result,), (source,)):
            check_repeats(call, result, source, REPEAT // size)
            result.write(source.read())


@bindings.factory("GatherMask")
def gather_mask(call: Call) -> Body:
    format, by_tensor = call.format_of("dst"), is_tensor(call, "src1Pattern")
    size = call.format_of("src1Pattern").size if by_tensor else 2 if format.size == 2 else 4
    dtype = (
        np.dtype(f"u{size}") if size != format.size and vector_unit(call.target).picks_by_pattern_type else format.dtype
    )
    form = Form(call, [dtype], COPY)

    def chosen(pattern: Any, lanes: Lanes, stride: int) -> Array:
        if by_tensor:
            table = in_ub(pattern.box((lanes.repeats, -(-lanes.width // 8)), (stride * BLOCK, 1), np.dtype(np.uint8)))
            data = _peek(call, table, REDUCE)
            return lanes.active if data is None else bits_of(data)[:, : lanes.width]
        period, which = _PATTERNS[pattern] if within(call, "src1Pattern", pattern, 1, 7) else (1, 1)
        return np.tile(np.arange(lanes.width) % period == which, lanes.repeats)

    def run(dst: Tensor, src: Tensor, pattern: Any, counter: bool, mask: int, params: Fields, kept: Pointer) -> None:
        core = call.core
        if dtype != format.dtype:
            message = (
                f"GatherMask picks and counts elements of {8 * size} bits here, although its tensors hold {format}"
            )
            call.report("warning", "param-type", message, hint=f"ReinterpretCast them to uint{8 * size}_t")
        lanes = Lanes.whole(params.repeatTimes, form.checked(mask) if counter else form.width)
        offsets = np.empty(0, np.int64)
        if not lanes.is_empty:
            offsets = offsets_of(lanes, Layout.strided(dtype, params.src0BlockStride, params.src0RepeatStride))
            offsets = offsets[chosen(pattern, lanes, params.src1RepeatStride).ravel()]
        result, source = in_ub(dst.box((len(offsets),), None, dtype)), in_ub(src.scattered(offsets, dtype))
        if len(offsets) and core.issue(form.instruction, (result,), (source,)):
            if overtakes(result, source):
                check_repeats(call, result, source, form.width)
            result.write(source.read())
        if core.side == "vector":
            core.order(V, S)  # The scalar unit fetches the count.
            call.registers(Mask).counter = False
            lose_mask(call, mask)
            kept.put(call.type_of("rsvdCnt"), len(offsets))

    return run


@bindings.factory("BilinearInterpolation")
def bilinear(call: Call) -> Body:
    """Each vertical repeat is the sum, over its horizontal repeats, of gathered data blocks times weights."""
    dtype = call.format_of("dst").dtype
    form = Form(call, [dtype], REDUCE)

    def run(
        dst: Tensor, src: Tensor, table: Tensor, weights: Tensor, mask: MaskArgument, across: int, *rest: Any
    ) -> None:
        per_block, block_stride, distance, down, work = rest
        ranges = ("hRepeat", across, 1, 255), ("vRepeat", down, 1, 255), ("vROffset", distance, 128, 65534)
        lanes = form.masked(mask, down)
        if not all(within(call, *each) for each in ranges) or lanes.is_empty:
            return
        if down > 1 and distance * dtype.itemsize % BLOCK:
            message = f"vROffset of {call.name} is {distance}, which is not a whole number of data blocks"
            raise Fault(message, code="param-range")
        offsets = _offsets(call, in_ub(table.box((down, across, 8))), 0, BLOCK)
        if offsets is None:
            return
        layout = Layout.strided(dtype, block_stride, 0)._replace(repeat=distance * dtype.itemsize)
        (result,) = footprints(lanes, [dst], [layout])
        source, factors = _blocks(src, offsets, dtype), in_ub(weights.box((down, across, 8 if per_block else 1, 1)))
        if not form.unit.library_in_registers:  # It gathers the data blocks there, and spreads the weights behind them.
            destroy(call, work.box((down * across * REPEAT + factors.byte_count * 16,)))
        if call.issue(form.instruction, (result,), (source, factors)):
            total = sums.sum_in_sequence((source.read() * factors.array).swapaxes(0, 1))
            result.write(lanes.pick(total.reshape(down, -1), result.shape))

    return run
