"""Broadcasting and padding."""

from __future__ import annotations

from math import prod

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations, matrix, words
from ascendc_emu.library.adv.scratch import DST, NO_USE, SRC, Use, at_most, at_once, in_pieces, space_for
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields
from ascendc_emu.library.basic.vector.overlaps import overlaps
from ascendc_emu.machine.footprints import BLOCK
from ascendc_emu.machine.instructions import COPY
from ascendc_emu.runtime.pointers import Pointer

bindings = Operations()


def _broadcast_use(origin: list[int], target: list[int], size: int) -> Use:
    need = sizes.broadcast(origin, target, size)
    if size == 1:
        return at_most(need)
    if origin[-1] != 1:  # It gathers by a data block of offsets.
        return at_once(need)
    return in_pieces(need, shares=(DST, SRC) if target[-1] * size % BLOCK else (SRC,))


@bindings.operation("Broadcast", "BroadCast")
def broadcast(op: Operation, dst: Tensor, src: Tensor, dst_shape: Pointer, src_shape: Pointer, rank: int = 0) -> None:
    op.require(1 <= rank <= 9 or "dim" in op.arguments, f"a rank from 1 to 9; it is {rank}")
    rank, size, axis = rank or op.arguments["dim"], src.format.size, op.arguments.get("axis")
    target, origin = words(dst_shape, rank), words(src_shape, rank)
    stretched = [at for at in range(rank) if origin[at] != target[at]]
    op.require(
        all(origin[at] == 1 for at in stretched), f"each length to be 1 or the target's; it has {origin} and {target}"
    )
    if stretched and prod(origin) > 1 and axis is not None:
        op.require(stretched == [axis], f"the axis that is stretched, {stretched[0]}; it has {axis}")
        fits = op.in_registers or axis == 1 or origin[1] * size % BLOCK == 0
        op.require(fits, f"rows of whole data blocks along axis 0; they have {origin[1] * size} bytes")
        if axis == 1 and op.unit.library_is_limited:
            op.expect_whole_blocks("a column", origin[0], size)
    strides = tuple(0 if at in stretched else size * prod(origin[at + 1 :]) for at in range(rank))
    result, source = dst.box(tuple(target)), src.box(tuple(target), strides, alignment=size if prod(origin) == 1 else 0)
    use = NO_USE if op.in_registers else _broadcast_use(origin, target, size)
    if op.issue(COPY, (result,), (source,), use):
        if origin[-1] == 1 < prod(origin) and target[-1] > 1 and overlaps(result, source):
            # The rows that fit in the scratch space are read before any is written.
            rows = 1 if op.in_registers else space_for(op.call, op.tmp, use).byte_count * target[0] // use.most
            op.check_repeats(result, source, max(rows, 1) * target[-1])
        result.write(source.array.copy())


@bindings.operation("Pad")
def pad(op: Operation, dst: Tensor, src: Tensor, params: Fields, tiling: Fields) -> None:
    """Rows that already fill whole data blocks keep their width, and their spare columns are overwritten."""
    rows, width, left, right = tiling.srcHeight, tiling.srcWidth, params.leftPad, params.rightPad
    block, use = BLOCK // src.format.size, NO_USE
    op.require(rows and width, "a filled-in tiling")
    if width % block:
        pitch, kept = left + width + right, width
        use = NO_USE if op.in_registers else at_most(sizes.pad(rows * width))
        op.require(
            pitch == sizes.aligned(width, block), f"pads that bring the width, {width}, to the next whole data block"
        )
    else:
        pitch, kept, left = width, tiling.srcOriWidth, 0
        op.require(kept + right <= width, f"a rightPad of at most {width - kept}; it is {right}")
    end = left + kept + right
    copies = [(left, 0, kept), (end, end, pitch - end)]
    writes = [matrix(dst, rows, count, pitch, to) for to, _, count in copies]
    reads = [matrix(src, rows, count, width, start) for _, start, count in copies]
    pads = matrix(dst, rows, left, pitch), matrix(dst, rows, right, pitch, left + kept)
    if op.issue(COPY, (*writes, *pads), reads, use):
        for footprint, values in zip(writes, [each.array.copy() for each in reads], strict=True):
            footprint.write(values)
        for footprint in pads:
            footprint.write(np.int32(params.padValue).astype(dst.format.dtype))


@bindings.operation("UnPad")
def unpad(op: Operation, dst: Tensor, src: Tensor, params: Fields, tiling: Fields) -> None:
    """leftPad has no effect ("UnPad")."""
    rows, width = tiling.srcHeight, tiling.srcWidth
    op.require(width * src.format.size % BLOCK == 0, f"rows of whole data blocks; the width is {width}")
    op.require(params.rightPad < width, f"a rightPad below the width, {width}; it is {params.rightPad}")
    result, source = matrix(dst, rows, width - params.rightPad), matrix(src, rows, width - params.rightPad, width)
    if op.issue(COPY, (result,), (source,)):
        result.write(source.array)
