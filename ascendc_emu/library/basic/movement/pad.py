"""DataCopyPad: bursts of any number of bytes, each padded to whole data blocks on the local side."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.diagnostics.model import Severity
from ascendc_emu.library.basic.movement.copy import move_bursts
from ascendc_emu.library.basic.movement.engine import BYTE, MOST_BURSTS, Engine, Fill, bytes_of, part
from ascendc_emu.library.basic.movement.loops import loops_of
from ascendc_emu.library.basic.movement.plans import remembered_copy
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.machine.memory import garbage
from ascendc_emu.runtime.types import StructType

bindings = Bindings()

MOST_BYTES = 2**21 - 1
REGISTER_BYTES = 4


class PadRegister:
    """SetPadValue and isPad both write it. Until then it holds anything."""

    bits: bytes | None = None


class Padding(NamedTuple):
    """`left` and `right` are in bytes. Without them, and unless `constant`, a burst's first element pads it."""

    left: int = 0
    right: int = 0
    constant: bool = False


def whole_blocks(size: int) -> int:
    return size + -size % BLOCK


def set_pad_value(engine: Engine, bits: bytes) -> None:
    if len(bits) > REGISTER_BYTES and any(bits):
        engine.report("warning", "param-range", "the padding value of 64-bit elements can only be 0")
    engine.machine.registers(PadRegister).bits = bits[:REGISTER_BYTES].ljust(REGISTER_BYTES, b"\0")


def move_padded(
    engine: Engine,
    dst: Tensor,
    src: Tensor,
    count: int,
    length: int,
    dst_stride: int,
    src_stride: int,
    padding: Padding,
) -> None:
    """From GM. Strides are in bytes, from start to start; bursts that abut in `dst` are padded once, at their end."""
    core, size, (left, right, constant) = engine.machine.core, src.format.size, padding
    rows, filled = (1, count * length) if dst_stride == length else (count, left + length)
    tail = whole_blocks(filled + right) - filled
    if not left and not tail:
        move_bursts(engine, dst, src, count, length, dst_stride, src_stride)
        return
    loops = loops_of(core, (src.kind, dst.kind))
    dtype = BYTE if length % size else src.format.dtype
    step = dtype.itemsize
    shape, strides = (*loops.sizes, count, length // step), (*loops.dst_strides, dst_stride, step)
    target = part(dst, shape, strides, dtype, left)
    source = src.box(shape, (*loops.src_strides, src_stride, step), dtype)

    def edge(skip: int, width: int) -> Fill:
        def values() -> Array:
            if not (left or right or constant):
                return target.array[..., :rows, :1]
            bits = engine.machine.registers(PadRegister).bits or bytes(garbage(REGISTER_BYTES, engine.machine.seed))
            return np.frombuffer((bits[:size] * width)[:width], dtype)

        return part(dst, (*loops.sizes, rows, width // step), strides, dtype, skip), values

    engine.run(dst, src, ((target, source),), [edge(*each) for each in ((0, left), (filled, tail)) if each[1]])


def has_bursts(engine: Engine, dst: Tensor, src: Tensor, params: Any) -> bool:
    """Check the count and the length of a DataCopyPad."""
    count, length, size = params.blockCount, params.blockLen, src.format.size
    if size not in (1, 2, 4, 8):
        raise Fault(f"{engine.name} takes elements of 1, 2, 4 or 8 bytes, not {size}", code="param-type")
    if not (count and length) and engine.is_empty(dst, src, blockCount=count, blockLen=length):
        return False
    engine.within("blockCount", count, 0, MOST_BURSTS)
    engine.within("blockLen", length, 0, MOST_BYTES)
    if length % size:
        message = f"blockLen is {length}, which is not a multiple of the {size} bytes of an element"
        engine.report("warning", "param-range", message, "blockLen counts bytes")
    return True


def _severity_of_gaps(count: int) -> Severity:
    """A single burst does not use them."""
    return "error" if count > 1 else "note"


def _load(call: Call, engine: Engine, compact: bool) -> Body:
    rules, pad_params = engine.rules, call.type_of("padParams")
    assert isinstance(pad_params, StructType)
    value_type = pad_params.fields[-1].type

    def run(dst: Tensor, src: Tensor, params: Any, pad: Any) -> None:
        engine.path(dst, src, rules.padded_paths)
        if not has_bursts(engine, dst, src, params):
            return
        count, length, size = params.blockCount, params.blockLen, src.format.size
        left = right = 0
        if not compact and (pad.leftPadding or pad.rightPadding):
            engine.within("leftPadding", pad.leftPadding, 0, BLOCK // size)
            engine.within("rightPadding", pad.rightPadding, 0, BLOCK // size)
            left, right = pad.leftPadding * size, pad.rightPadding * size
        severity = _severity_of_gaps(count)
        engine.within("srcStride", params.srcStride, -length, rules.most_gm_gap, severity)
        engine.within("dstStride", 0 if compact else params.dstStride, 0, rules.most_local_gap, severity)
        stride = length if compact else whole_blocks(left + length + right) + params.dstStride * BLOCK
        padding = Padding(left, right, rules.pads_tail_with_value and (pad.isPad or dst.kind == "L1"))
        move_padded(engine, dst, src, count, length, stride, length + params.srcStride, padding)

    copy = remembered_copy(call, engine, run, unread=["paddingValue"])

    def load(dst: Tensor, src: Tensor, params: Any, pad: Any) -> None:
        if pad.isPad:
            set_pad_value(engine, bytes_of(value_type, pad.paddingValue)[: src.format.size])
        copy(dst, src, params, pad)

    return load


def _store(call: Call, engine: Engine, compact: bool) -> Body:
    rules = engine.rules

    def run(dst: Tensor, src: Tensor, params: Any) -> None:
        engine.path(dst, src, rules.padded_paths)
        if not has_bursts(engine, dst, src, params):
            return
        count, length = params.blockCount, params.blockLen
        severity = _severity_of_gaps(count)
        engine.within("srcStride", 0 if compact else params.srcStride, 0, rules.most_local_gap, severity)
        if count > 1 and -length <= params.dstStride < 0:
            severity = "warning"  # The instruction takes length plus gap, though no page allows it.
        engine.within("dstStride", params.dstStride, 0, rules.most_gm_gap, severity)
        stride = length if compact else whole_blocks(length) + params.srcStride * BLOCK
        move_bursts(engine, dst, src, count, length, length + params.dstStride, stride)

    return remembered_copy(call, engine, run)


@bindings.factory("DataCopyPad")
def data_copy_pad(call: Call) -> Body:
    engine, compact = Engine(call.machine, call.name), bool(call.arguments.get("mode"))
    return _load(call, engine, compact) if "padParams" in call.names else _store(call, engine, compact)


@bindings.factory("SetPadValue")
def pad_value(call: Call) -> Body:
    engine, type = Engine(call.machine, call.name), call.arguments["T"]
    return lambda value: set_pad_value(engine, bytes_of(type, value)) if call.core.side == "vector" else None
