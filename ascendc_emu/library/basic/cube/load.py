"""The 2D forms of LoadData, which move whole fractals, and Fill."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.cube.fractals import BYTE, FRACTAL, ROWS, bits_dtype, block_width, transpose_nibbles
from ascendc_emu.library.basic.cube.operation import INDEX_RATIO, SCALE_RATIO, Operation
from ascendc_emu.library.basic.cube.tickets import Slots
from ascendc_emu.library.basic.recipes import Recipe, remembered
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.instructions import FILL, MTE1, MTE2, REDUCE, Instruction
from ascendc_emu.machine.steps import Step

bindings = Bindings()


class Walk(NamedTuple):
    """Loops over two tensors at once. `skip` is where the source starts. All distances are in bytes."""

    counts: tuple[int, ...]
    dst_steps: tuple[int, ...]
    src_steps: tuple[int, ...]
    skip: int


class Load(NamedTuple):
    """An instruction that only moves elements. Where they are whole fractals, it can move their tickets instead."""

    instruction: Instruction
    target: Footprint
    source: Footprint
    slots: tuple[Slots, Slots] | None
    transposed: bool

    def run(self, core: Core) -> None:
        if core.issue(self.instruction, (self.target,), (self.source,)):
            self._move()

    def offer_and_run(self, operation: Operation) -> None:
        core = operation.machine.core
        if self.source.memory.is_local and core.runs(self.instruction):
            operation.offer(self._recipe, operation)
        self.run(core)

    def _move(self) -> None:
        _, target, source, slots, transposed = self
        if not (slots and slots[0].take(slots[1], transposed)):
            target.array[...] = source.array

    def _recipe(self, operation: Operation) -> Recipe:
        machine, step, move = operation.machine, Step(self.instruction, (self.target,), (self.source,)), self._move
        return lambda: move() if machine.repeat(step) else None


def plan_load(operation: Operation, dst: Tensor, src: Tensor, walk: Walk, side: int = 0) -> Load:
    """A walk over whole fractals or, with a `side`, over squares of elements, each of which is transposed."""
    dtype = bits_dtype(src.format.bits) if side else BYTE
    size = dtype.itemsize
    inner, dst_steps, src_steps = ((side, side), (BLOCK, size), (size, BLOCK)) if side else ((FRACTAL,), (1,), (1,))
    target = dst.box((*walk.counts, *inner), (*walk.dst_steps, *dst_steps), dtype)
    source = src.box((*walk.counts, *inner), (*walk.src_steps, *src_steps), dtype, walk.skip)
    into, out_of = Slots.of(target, walk.counts, walk.dst_steps), Slots.of(source, walk.counts, walk.src_steps)
    slots = (into, out_of) if into and out_of and (side, size) in ((0, 1), (ROWS, 2)) else None
    return Load(operation.load_from(src), target, source, slots, bool(side))


def move_fractals(operation: Operation, dst: Tensor, src: Tensor, walk: Walk) -> None:
    operation.planned(plan_load, (dst, src), (walk,)).offer_and_run(operation)


def transpose_tiles(operation: Operation, dst: Tensor, src: Tensor, walk: Walk, side: int) -> None:
    if src.format.bits >= 8:
        operation.planned(plan_load, (dst, src), (walk, side)).offer_and_run(operation)
        return
    shape = (*walk.counts, side, side // 2)
    target = dst.box(shape, (*walk.dst_steps, BLOCK, 1), BYTE)
    source = src.box(shape, (*walk.src_steps, BLOCK, 1), BYTE, walk.skip)
    if operation.machine.issue(operation.load_from(src), (target,), (source,)):
        target.array[...] = transpose_nibbles(source.array)


def load_line(
    operation: Operation, dst: Tensor, src: Tensor, first: int, count: int, stride: int, gap: int, transpose: bool
) -> None:
    """The instruction of LoadData2DParams. Distances are in fractals."""
    walk = Walk((count,), ((gap + 1) * FRACTAL,), (stride * FRACTAL,), first * FRACTAL)
    if transpose and (src.format.bits != 16 or src.kind != "L1"):
        hint = "LoadDataWithTranspose takes other widths"
        operation.refuse("ifTranspose must be false unless 16-bit elements are loaded from L1", hint=hint)
    elif transpose:
        return transpose_tiles(operation, dst, src, walk, ROWS)
    return move_fractals(operation, dst, src, walk)


def load_grid(
    operation: Operation,
    dst: Tensor,
    src: Tensor,
    start: tuple[int, int],
    steps: tuple[int, int],
    src_stride: int,
    dst_stride: int,
    transpose: bool,
) -> None:
    """The instruction of LoadData2DParamsV2: part of an NZ matrix. Pairs are along M and K, in fractals."""
    down, across = steps
    operation.within("mStep", down, 0, 255)
    operation.within("kStep", across, 0, 255)
    if not (down and across):
        return
    skip = (start[1] * abs(src_stride) + start[0]) * FRACTAL
    if not transpose or src.kind != "L1":
        operation.ignores("ifTranspose", transpose)
        walk = Walk((across, down), (dst_stride * FRACTAL, FRACTAL), (src_stride * FRACTAL, FRACTAL), skip)
        move_fractals(operation, dst, src, walk)
        return
    side = block_width(src.format.bits)
    operation.multiple("mStep of a transposing load", down, max(side // ROWS, 1))
    operation.multiple("kStep of a transposing load", across, max(ROWS // side, 1))
    square, counts = side * BLOCK, (down * ROWS // side, across)
    walk = Walk(counts, (dst_stride * FRACTAL, square), (square, src_stride * FRACTAL), skip)
    transpose_tiles(operation, dst, src, walk, side)


def fractals_per_square(bits: int) -> int:
    return max(16 // bits, bits // 16)


def load_squares(
    operation: Operation, dst: Tensor, src: Tensor, repeats: Walk, dst_fractal_gap: int, src_fractal_gap: int
) -> None:
    """The instruction of LoadDataWithTranspose. Each repeat joins fractals into a square, turns it and splits it."""
    bits = src.format.bits
    parts, side = fractals_per_square(bits), min(block_width(bits), ROWS)
    within = side * BLOCK if bits > 16 else side * bits // 8
    walk = Walk(
        (*repeats.counts, parts, parts),
        (*repeats.dst_steps, (dst_fractal_gap + 1) * FRACTAL, within),
        (*repeats.src_steps, within, (src_fractal_gap + 1) * FRACTAL),
        repeats.skip,
    )
    transpose_tiles(operation, dst, src, walk, side)


def load_beside(operation: Operation, dst: Tensor, src: Tensor, ratio: int, walk: Walk) -> None:
    """Load the MX scales or sparse indices that go with a tensor in L0A or L0B."""
    source = src.box(walk.counts, walk.src_steps, BYTE, walk.skip)
    if operation.machine.issue(Instruction(operation.name, MTE1, REDUCE, "cube"), (), (source,)):
        operation.beside(dst, ratio, walk.counts, walk.dst_steps)[...] = source.array


def _check_path(operation: Operation, dst: Tensor, src: Tensor) -> None:
    paths = operation.unit.load_paths
    if dst.kind not in paths.get(src.kind, ()):
        operation.place("src", src, *paths)
        operation.place("dst", dst, *paths[src.kind])


def _line_as_grid(operation: Operation, dst: Tensor, src: Tensor, params: Any) -> None:
    """Follows the vendor's translation, and not its page, where the two differ."""
    first, count, stride, gap = params.startIndex, params.repeatTimes, params.srcStride, params.dstGap
    if params.ifTranspose and dst.kind == "L0B":
        operation.ignores("startIndex", first)
        load_line(operation, dst, src, 0, count, stride, gap, True)
    else:
        steps = (stride if src.kind == "GM" else 1, count)
        load_grid(operation, dst, src, (0, first), steps, stride, gap + 1, params.ifTranspose)


@bindings.factory("LoadData")
def load_data(call: Call) -> Body:
    operation = Operation(call.machine, call.name)
    translated = operation.unit.loads_grids

    def line(dst: Tensor, src: Tensor, params: Any) -> None:
        _check_path(operation, dst, src)
        stride = params.srcStride
        if params.addrMode and dst.kind == "L1" and not translated:
            stride = -stride
        elif params.addrMode:
            operation.ignores("addrMode", params.addrMode)
        gap = params.dstGap
        if not operation.unit.leaves_gaps:
            operation.ignores("dstGap", gap)
            gap = 0
        if src.format.bits < 8 and src.kind == "GM":
            operation.expect(translated, "int4b_t that comes from L1")
        if translated:
            _line_as_grid(operation, dst, src, params)
        elif count := params.repeatTimes:
            load_line(operation, dst, src, params.startIndex, count, stride, gap, params.ifTranspose)

    def grid(dst: Tensor, src: Tensor, params: Any) -> None:
        operation.needs(translated, "with LoadData2DParamsV2")
        _check_path(operation, dst, src)
        start, steps = (params.mStartPosition, params.kStartPosition), (params.mStep, params.kStep)
        load_grid(operation, dst, src, start, steps, params.srcStride, params.dstStride, params.ifTranspose)

    def scaled(dst: Tensor, src: Tensor, scales: Tensor, params: Any, mx: Any) -> None:
        operation.place("srcMx", scales, "L1")
        grid(dst, src, params)
        if mx.xStep and mx.yStep:
            skip = (mx.xStartPosition * mx.srcStride + mx.yStartPosition) * BLOCK
            walk = Walk((mx.xStep, mx.yStep * BLOCK), (mx.dstStride * BLOCK, 1), (mx.srcStride * BLOCK, 1), skip)
            load_beside(operation, dst, scales, SCALE_RATIO, walk)

    if call.names[-1] == "scales":
        return scaled
    return remembered(call, operation, line if call.names[-1] == "params" else grid)


@bindings.factory("LoadDataWithTranspose")
def load_with_transpose(call: Call) -> Body:
    operation, counts_fractals = Operation(call.machine, call.name), "fractals" in call.names

    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        operation.needs(operation.unit.loads_grids or not counts_fractals, "with LoadData2dTransposeParamsV2")
        operation.place("src", src, "L1")
        operation.place("dst", dst, *(operation.unit.transposes_into if src.format.bits >= 8 else ("L0B",)))
        operation.ignores("addrMode", params.addrMode)
        if params.repeatTimes:
            unit = FRACTAL * (1 if counts_fractals else fractals_per_square(src.format.bits))
            step = (params.dstGap + 1) * FRACTAL
            repeats = Walk((params.repeatTimes,), (step,), (params.srcStride * unit,), params.startIndex * unit)
            load_squares(operation, dst, src, repeats, params.dstFracGap, params.srcFracGap if counts_fractals else 0)

    return remembered(call, operation, run)


@bindings.factory("LoadDataWithSparse")
def load_with_sparse(call: Call) -> Body:
    operation, size = Operation(call.machine, call.name), FRACTAL // INDEX_RATIO

    def run(dst: Tensor, src: Tensor, indices: Tensor, params: Any) -> None:
        operation.place("dst", dst, "L0B")
        operation.place("src", src, "L1")
        operation.place("idx", indices, "L1")
        first, count = params.startIndex, params.repeatTimes
        operation.ignores("dstGap", params.dstGap)
        operation.ignores("ifTranspose", params.ifTranspose)
        if count:
            load_line(operation, dst, src, first, count, 1, 0, False)
            load_beside(operation, dst, indices, INDEX_RATIO, Walk((count * size,), (1,), (1,), first * size))

    return run


def fill(operation: Operation, dst: Tensor, repeats: int, blocks: int, gap: int, value: Any) -> None:
    """Blocks are data blocks in L1, and fractals in L0A and L0B."""
    operation.place("dst", dst, *operation.unit.fills)
    for parameter, count in (("repeatTimes", repeats), ("blockNum", blocks), ("dstGap", gap)):
        operation.within(parameter, count, 0, 32767)
    unit, pipe = (BLOCK, MTE2) if dst.kind == "L1" else (FRACTAL, MTE1)
    if not operation.unit.fills_blocks:
        operation.within("repeatTimes", repeats, 0, 255)
        operation.ignores("dstGap", gap)
        operation.expect(blocks * unit in (0, FRACTAL), "repeats of 512 bytes, which it makes whatever blockNum is")
        unit, blocks, gap = FRACTAL, 1, 0
    size = dst.format.size
    target = dst.box((repeats, blocks * unit // size), ((blocks + gap) * unit, size))
    if repeats and blocks and operation.machine.issue(Instruction(operation.name, pipe, FILL, "cube"), (target,)):
        target.array[...] = np.asarray(value, target.dtype)


@bindings.factory("Fill", "InitConstValue")
def fill_constant(call: Call) -> Body:
    operation = Operation(call.machine, call.name)
    return lambda dst, params: fill(
        operation, dst, params.repeatTimes, params.blockNum, params.dstGap, params.initValue
    )
