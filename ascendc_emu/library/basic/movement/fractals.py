"""Copies that turn row-major (ND) or column-major (DN) matrices into fractals (NZ), and back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.cube.fractals import FRACTAL, ROWS
from ascendc_emu.library.basic.cube.snapshots import Snapshots
from ascendc_emu.library.basic.cube.tickets import Slots
from ascendc_emu.library.basic.movement.engine import BYTE, MOST_BURSTS, Engine, Fill, Move, part
from ascendc_emu.library.basic.movement.pad import has_bursts, whole_blocks
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.scratch import take_reserved
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Footprint
from ascendc_emu.machine.instructions import MTE2, MTE3, V

bindings = Bindings()

MOST_ROWS = 16384
SMALL_C0 = 4
_MOST_PLACES = 1024

Shape = tuple[int, int, int]
"""Matrices, rows and columns."""


class Layout(NamedTuple):
    """The bytes from one matrix, row, strip of columns, and column in a strip, to the next."""

    matrix: int
    row: int
    strip: int
    column: int


def _strips(dst: Tensor, src: Tensor, shape: Shape, width: int, target: Layout, source: Layout) -> list[Move]:
    """The whole strips of `width` columns, and then the last if it is narrower."""
    matrices, rows, columns = shape
    whole, rest = divmod(columns, width)
    dtype = src.format.dtype
    return [
        (part(dst, box, target, dtype, first * target.strip), part(src, box, source, dtype, first * source.strip))
        for first, box in ((0, (matrices, rows, whole, width)), (whole, (matrices, rows, 1, rest)))
        if 0 not in box
    ]


def _zeros(dst: Tensor, shape: Shape, width: int, target: Layout) -> list[Fill]:
    """What completes the last data block of each row."""
    matrices, rows, columns = shape
    whole, rest = divmod(columns, width)
    size = rest * target.column
    missing = min(whole_blocks(size), width * target.column) - size
    strides, skip = (target.matrix, target.row, 1), whole * target.strip + size
    return [(part(dst, (matrices, rows, missing), strides, BYTE, skip), 0)] if missing else []


def _slots(written: Footprint, rows: int, blocks: int, strip: int) -> Slots | None:
    known: dict[Footprint, Slots | None] = written.memory.plans.setdefault(Slots, {})
    if written not in known:
        if len(known) >= _MOST_PLACES:
            known.clear()
        known[written] = Slots.of(written, (rows // ROWS, blocks), (FRACTAL, strip))
    return known[written]


def _move_as_tickets(
    engine: Engine, snapshots: Snapshots, dst: Tensor, src: Tensor, shape: Shape, target: Layout, source: Layout
) -> bool:
    """False, and nothing is done, unless one row-major matrix goes from GM to whole fractals of L1."""
    (matrices, rows, columns), size = shape, src.format.size
    blocks, rest = divmod(columns * size, BLOCK)
    if (matrices, rows % ROWS, rest, target.row, source.column, source.strip) != (1, 0, 0, BLOCK, size, BLOCK):
        return False
    if (src.kind, dst.kind) != ("GM", "L1") or dst.position == "TSCM":
        return False
    written = dst.box((rows, blocks, BLOCK), (BLOCK, target.strip, 1), BYTE)
    slots = _slots(written, rows, blocks, target.strip)
    if slots is None:
        return False
    read = src.box((rows, columns), (source.row, size))
    if engine.machine.issue(engine.instructions["GM", "L1"], (written,), (read,)):
        slots.fill(snapshots.shelf, snapshots.take(read))
    return True


def move_to_fractals(
    engine: Engine,
    snapshots: Snapshots,
    dst: Tensor,
    src: Tensor,
    shape: Shape,
    width: int,
    target: Layout,
    source: Layout,
) -> None:
    """Strips of `width` columns. Each row's last data block, or each matrix's if rows are shorter, ends in zeros."""
    if _move_as_tickets(engine, snapshots, dst, src, shape, target, source):
        return
    fills = _zeros(dst, shape, width, target)
    size = shape[1] * target.row
    if target.row < BLOCK and size % BLOCK:
        fills.append((part(dst, (shape[0], -size % BLOCK), (target.matrix, 1), BYTE, size), 0))
    engine.run(dst, src, _strips(dst, src, shape, width, target, source), fills)


def _target(engine: Engine, dst: Tensor, shape: Shape, params: Any, width: int) -> Layout:
    """A stride that is never taken may be anything."""
    matrices, rows, columns = shape
    size = dst.format.size
    if size > 4:
        raise Fault(f"{engine.name} makes fractals of elements of up to 4 bytes, not {size}", code="param-type")
    engine.within("the number of matrices", matrices, 0, MOST_BURSTS)
    engine.within("nValue", rows, 0, MOST_ROWS)
    engine.within("dValue", columns, 0, 2**21 - 1)
    if rows > 1:
        engine.within("srcDValue", params.srcDValue, 1, 2**40 - 1)
    matrix = params.dstNzMatrixStride * size // BLOCK * BLOCK
    if width * size < BLOCK:
        engine.within("dValue with enableSmallC0", columns, 0, SMALL_C0)
        return Layout(matrix, width * size, 0, size)
    if rows > 1:
        engine.within("dstNzNStride", params.dstNzNStride, width * size // BLOCK, MOST_ROWS)
    if columns > width:
        engine.within("dstNzC0Stride", params.dstNzC0Stride, 1, MOST_ROWS)
    return Layout(matrix, params.dstNzNStride * BLOCK, params.dstNzC0Stride * BLOCK, size)


def _check_software_form(engine: Engine, params: Any, wide: bool) -> None:
    """Into UB the vendor's library converts in software, and its code parts from its page for these values."""
    doubtful = {
        "more than one matrix, or a matrix stride": params.ndNum > 1
        or params.srcNdMatrixStride
        or params.dstNzMatrixStride,
        "dstNzNStride above 1": params.dstNzNStride > 1 and not wide,
        "more than 255 rows that have gaps between them": params.nValue > 255 and params.srcDValue != params.dValue,
    }
    for what in filter(doubtful.get, doubtful):
        message = f"from GM to UB with {what}, the vendor's library does not do what its manual says"
        engine.report("error", "param-range", message, "copy one matrix of up to 255 rows at a time, with no strides")


def _through_ub(call: Call, engine: Engine, params: Any, move: Callable[[], None]) -> None:
    """With no such instruction, the matrix goes by MTE2, V and MTE3 in turn, so a flag of the first or the last covers it."""
    if params.nValue > 1 and params.dstNzNStride != 1:
        engine.report("error", "param-range", "dstNzNStride must be 1: the vendor's library ignores it on this chip")
    call.core.order(MTE3, MTE2)
    move()
    call.core.order(MTE2, V)
    take_reserved(call, 8192)
    call.core.order(V, MTE3)


def _nd_to_nz(call: Call, engine: Engine, small: bool) -> Body:
    snapshots, paths = Snapshots.of(call), {("GM", "L1")} if small else engine.rules.fractal_paths
    in_software = not call.target.has_fixpipe

    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        path = engine.path(dst, src, paths, " with Nd2NzParams")
        if engine.is_empty(dst, src, ndNum=params.ndNum, nValue=params.nValue, dValue=params.dValue):
            return
        size, shape = src.format.size, (params.ndNum, params.nValue, params.dValue)
        width = SMALL_C0 if small else BLOCK // size
        if path == ("GM", "UB"):
            width = engine.rules.float_c0_in_ub if src.format.name == "float" else width
            _check_software_form(engine, params, width * size > BLOCK)
        elif path == ("UB", "L1"):
            engine.within("ndNum", params.ndNum, 1, 1)
            engine.machine.core.order(V, MTE3)
        source = Layout(params.srcNdMatrixStride * size, params.srcDValue * size, width * size, size)
        target = _target(engine, dst, shape, params, width)
        if in_software and path == ("GM", "L1"):
            if size == 1:
                raise Fault(f"{call.name} makes no fractals of 8-bit elements in L1 on this chip", code="param-type")
            _through_ub(
                call,
                engine,
                params,
                partial(move_to_fractals, engine, snapshots, dst, src, shape, width, target, source),
            )
        else:
            move_to_fractals(engine, snapshots, dst, src, shape, width, target, source)

    return run


def _dn_to_nz(engine: Engine, snapshots: Snapshots, small: bool) -> Body:
    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        engine.path(dst, src, {("GM", "L1")}, " with Dn2NzParams")
        if engine.is_empty(dst, src, dnNum=params.dnNum, nValue=params.nValue, dValue=params.dValue):
            return
        size, shape = src.format.size, (params.dnNum, params.nValue, params.dValue)
        width, column = SMALL_C0 if small else BLOCK // size, params.srcDValue * size
        source = Layout(params.srcDnMatrixStride * size, size, width * column, column)
        move_to_fractals(engine, snapshots, dst, src, shape, width, _target(engine, dst, shape, params, width), source)

    return run


def _nz_to_nd(engine: Engine) -> Body:
    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        engine.path(dst, src, {("UB", "GM")}, " with Nz2NdParamsFull")
        if engine.is_empty(dst, src, ndNum=params.ndNum, nValue=params.nValue, dValue=params.dValue):
            return
        for name, least, most in (("ndNum", 0, MOST_BURSTS), ("nValue", 1, 8192), ("dValue", 1, 8192)):
            engine.within(name, getattr(params, name), least, most)
        engine.within("srcNStride", params.srcNStride, 0, 4096)
        if params.nValue > 1:
            engine.within("dstDStride", params.dstDStride, 1, 65535)
        if params.ndNum > 1:
            engine.within("srcNdMatrixStride", params.srcNdMatrixStride, 1, 512)
            engine.within("dstNdMatrixStride", params.dstNdMatrixStride, 1, 65535)
        if params.dValue % ROWS:
            engine.report("warning", "param-range", f"dValue is {params.dValue}, which is not a multiple of 16")
        size = src.format.size
        row = ROWS * size
        target = Layout(params.dstNdMatrixStride * size, params.dstDStride * size, row, size)
        source = Layout(params.srcNdMatrixStride * ROWS * row, whole_blocks(row), params.srcNStride * row, size)
        shape = params.ndNum, params.nValue, params.dValue
        engine.run(dst, src, _strips(dst, src, shape, ROWS, target, source))

    return run


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    engine, small = Engine(call.machine, call.name), bool(call.arguments.get("enableSmallC0"))
    if "nz2ndParams" in call.names:
        return _nz_to_nd(engine)
    return (
        _dn_to_nz(engine, Snapshots.of(call), small) if "dn2nzParams" in call.names else _nd_to_nz(call, engine, small)
    )


@bindings.factory("DataCopyPad")
def data_copy_pad(call: Call) -> Body:
    """Bursts go from UB to a workspace in GM, and from there to L1 as a matrix. Here both steps are one."""
    engine = Engine(call.machine, call.name)

    def run(dst: Tensor, src: Tensor, params: Any, nz: Any) -> None:
        engine.path(dst, src, {("UB", "L1")}, " with Nd2NzParams")
        if not has_bursts(engine, dst, src, params):
            return
        if engine.is_empty(dst, src, ndNum=nz.ndNum, nValue=nz.nValue, dValue=nz.dValue):
            return
        engine.within("ndNum", nz.ndNum, 1, 1)
        size, shape = src.format.size, (1, nz.nValue, nz.dValue)
        width = BLOCK // size
        target = _target(engine, dst, shape, nz, width)
        row, column = np.indices(shape[1:])
        burst, byte = np.divmod((row * nz.srcDValue + column) * size, params.blockLen + params.dstStride)
        staged = (burst < params.blockCount) & (byte < params.blockLen)
        read = burst * (whole_blocks(params.blockLen) + params.srcStride * BLOCK) + byte
        written = row * target.row + column // width * target.strip + column % width * size
        if not staged.all():
            engine.report("warning", "param-range", "the matrix takes in bytes that no burst has written")
        engine.machine.core.order(V, MTE3)
        move = dst.scattered(written[staged]), src.scattered(read[staged])
        engine.run(dst, src, (move,), _zeros(dst, shape, width, target))

    return run
