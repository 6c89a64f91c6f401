"""DataCopy of whole data blocks: in one run, or in bursts with gaps between them."""

from __future__ import annotations

from typing import Any

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.movement.atomics import AtomicMode
from ascendc_emu.library.basic.movement.engine import BYTE, MOST_BURSTS, Engine
from ascendc_emu.library.basic.movement.loops import LoopMode, loops_of
from ascendc_emu.library.basic.movement.plans import remembered_copy
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK

bindings = Bindings()

FIXPIPE_UNIT = 128
"""The bytes that blockLen counts towards the Fixpipe buffer."""
_BIAS_ALIGNMENT = 64


def move_bursts(
    engine: Engine, dst: Tensor, src: Tensor, count: int, length: int, dst_stride: int, src_stride: int
) -> None:
    """`count` bursts of `length` bytes. Strides are in bytes, from start to start."""
    loops = loops_of(engine.machine.core, (src.kind, dst.kind))
    dtype = BYTE if length % src.format.size else src.format.dtype
    size = dtype.itemsize
    if not loops.sizes and (count == 1 or dst_stride == src_stride == length):
        dense = (count * length // size,)
        move = dst.box(dense, None, dtype), src.box(dense, None, dtype)
    else:
        shape = (*loops.sizes, count, length // size)
        move = (
            dst.box(shape, (*loops.dst_strides, dst_stride, size), dtype),
            src.box(shape, (*loops.src_strides, src_stride, size), dtype),
        )
    engine.run(dst, src, (move,))


def _unit(engine: Engine, dst: Tensor) -> int:
    return engine.rules.bias_unit if dst.kind == "BT" else FIXPIPE_UNIT if dst.kind == "FB" else BLOCK


def copy_blocks(engine: Engine, dst: Tensor, src: Tensor, count: int, blocks: int, src_gap: int, dst_gap: int) -> None:
    """The fields of DataCopyParams, in their order and their units, on a path that the chip has."""
    if not (count and blocks) and engine.is_empty(dst, src, blockCount=count, blockLen=blocks):
        return
    engine.within("blockCount", count, 0, MOST_BURSTS)
    unit = _unit(engine, dst)
    length = blocks * unit
    if dst.kind == "BT" and length * dst.format.size // src.format.size % _BIAS_ALIGNMENT:
        engine.report("warning", "param-range", f"blockLen is {blocks}, but towards the bias table it must be even")
    if dst.kind == "FB":  # Gaps run from end to start, as "asc_copy_l12fb" says of the same instruction.
        target = dst.box((count, length), (length + dst_gap * unit, 1), BYTE, alignment=FIXPIPE_UNIT)
        engine.run(dst, src, ((target, src.box((count, length), (length + src_gap * BLOCK, 1), BYTE)),))
    elif dst.kind == "BT" and dst.format is not src.format:
        shape = count, length // 2
        target = dst.box(shape, (2 * length + dst_gap * unit, 4))
        engine.run(dst, src, ((target, src.box(shape, (length + src_gap * BLOCK, 2))),))
    else:
        move_bursts(engine, dst, src, count, length, length + dst_gap * unit, length + src_gap * BLOCK)


def copy_bytes(engine: Engine, dst: Tensor, src: Tensor, size: int) -> None:
    """One run, rounded down to whole units, on a path that the chip has."""
    unit = _unit(engine, dst)
    if size % unit and engine.machine.core.runs(engine.instructions[src.kind, dst.kind]):
        message = f"{engine.name} of {size} bytes is cut short to {size - size % unit}"
        engine.machine.report("warning", "align-copy-truncated", message, hint="use DataCopyPad, or round the count up")
    if not engine.is_empty(dst, src, count=size) and size >= unit:
        copy_blocks(engine, dst, src, 1, size // unit, 0, 0)


def _by_count(engine: Engine) -> Body:
    machine, rules = engine.machine, engine.rules
    plain = {path: engine.instructions[path] for path in (("GM", "UB"), ("UB", "GM"), ("UB", "UB"))}

    def run(dst: Tensor, src: Tensor, count: int) -> None:
        core, format, source, target = machine.core, src.format, src.buffer, dst.buffer
        path = source.memory.kind, target.memory.kind
        size, instruction, state = count * format.size, plain.get(path), core.state
        if format.bits < 8 and format.is_float and "GM" in path:  # Elsewhere, and for int4, `count` is in pairs.
            count = size = count // 2
        atomic = state.get(AtomicMode)
        if instruction is None or size % BLOCK or not size or LoopMode in state or (atomic and atomic.format):
            engine.path(dst, src, rules.paths)
            copy_bytes(engine, dst, src, size)
            return
        written, read = target.box(dst.offset, format.dtype, (count,)), source.box(src.offset, format.dtype, (count,))
        if "GM" in path:
            engine.offer(engine.recipe, instruction, written, read, ())
        if core.issue(instruction, (written,), (read,)):
            if written.fits and read.fits:
                target.memory.data[written.start : written.stop] = source.memory.data[read.start : read.stop]
            else:
                written.array[...] = read.array

    return run


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    engine = Engine(call.machine, call.name)
    if "count" in call.names:
        return remembered_copy(call, engine, _by_count(engine))
    converts = "U" in call.arguments

    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        if converts:
            engine.path(dst, src, {("L1", "BT")}, " between two types")
            if dst.format.name != "float" or src.format.name not in engine.rules.widened_bias:
                known = " and ".join(engine.rules.widened_bias)
                message = f"DataCopy converts only {known} to float, not {src.format.name} to {dst.format.name}"
                raise Fault(message, code="param-type")
        engine.path(dst, src, engine.rules.paths)
        copy_blocks(engine, dst, src, params.blockCount, params.blockLen, params.srcStride, params.dstStride)

    # With enhanced parameters, it is the part of another body.
    return remembered_copy(call, engine, run) if len(call.names) == 3 else run


def in_ub_of(engine: Engine, tensor: Tensor, sub_index: int) -> Tensor:
    """The same place in the UB of one of this group's vector cores."""
    memory, old = engine.machine.core.local_memory("UB", sub_index), tensor.buffer
    if old.memory is memory:
        return tensor
    buffer = memory.buffer(old.start, old.stop - old.start, old.name)
    return Tensor(buffer, tensor.offset, tensor.format, tensor.count, tensor.position)


@bindings.factory("DataCopyL1ToUB")
def l1_to_ub(call: Call) -> Body:
    engine = Engine(call.machine, call.name)

    def run(dst: Tensor, src: Tensor, amount: Any) -> None:
        engine.path(dst, src, [("L1", "UB")] if engine.rules.direct_ub_l1 else [])
        if (call.core.launch.cubes, call.core.launch.vectors) != (1, 2):
            engine.report("warning", "param-wrong-core", "it is only for kernels of one cube core and two vector cores")
        if call.core.side == "cube":
            dst = in_ub_of(engine, dst, call.arguments["subBlockId"])
        if isinstance(amount, int):
            copy_bytes(engine, dst, src, amount * src.format.size)
        else:
            copy_blocks(engine, dst, src, amount.blockCount, amount.blockLen, amount.srcStride, amount.dstStride)

    return run
