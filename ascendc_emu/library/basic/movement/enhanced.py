"""On chips with no Fixpipe, the vector unit moves fractals between L0C and the UB ("L0C到UB数据搬运").

A dequantisation word holds a float scale in its low 32 bits, a right shift in 32 to 35, whether to shift in 36, a signed
offset in 37 to 45, whether an eight-bit result is signed in 46, and ReLU in 47.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault, Unsupported
from ascendc_emu.library.basic.cube.fractals import ROWS
from ascendc_emu.library.basic.cube.operation import saturates_floats
from ascendc_emu.library.basic.cube.quantisation import SIGNED, offset_bytes, shifted
from ascendc_emu.library.basic.movement import copy
from ascendc_emu.library.basic.movement.engine import MOST_BURSTS, Engine, part
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import COPY, Instruction, S, V

bindings = Bindings()

MATRIX, VECTOR = 1, 2
"""Of BlockMode. A vector is the first row of a fractal."""
SCALES = ("DEQ_NONE", "DEQ", "VDEQ", "DEQ8", "VDEQ8", "DEQ16", "VDEQ16")
WHOLE_BLOCKS = 2
"""The sidStoreMode that packs rows of bytes. 0 and 1 put each in one half of a data block."""
RELU = 1 << 47
_ELEMENTS = ROWS * ROWS

_PLAIN = ("DEQ_NONE",)
_INTO_L0C = dict.fromkeys(
    [("half", "float"), *((each, each) for each in ("half", "float", "int32_t", "uint32_t"))], _PLAIN
)
_OUT_OF_L0C = {
    **{(each, each): _PLAIN for each in ("float", "int32_t", "uint32_t")},
    ("half", "half"): ("DEQ_NONE", "DEQ"),
    ("float", "half"): _PLAIN,
    ("int32_t", "half"): ("DEQ", "VDEQ", "DEQ16", "VDEQ16"),
    ("int32_t", "int16_t"): ("DEQ16", "VDEQ16"),
    **{("int32_t", each): ("DEQ8", "VDEQ8") for each in ("int8_t", "uint8_t")},
}
"""The values of deqScale for each source and destination type."""


def _scale(call: Call, dst: Tensor, src: Tensor, number: int) -> str:
    allowed = (_OUT_OF_L0C if src.kind == "L0C" else _INTO_L0C).get((src.format.name, dst.format.name))
    if allowed is None:
        raise Fault(f"{call.name} cannot turn {src.format} in {src.kind} into {dst.format}", code="param-type")
    if SCALES[number] in allowed:
        return SCALES[number]
    if "DEQ_NONE" in allowed:  # The vendor's library does not look at it.
        return "DEQ_NONE"
    message = (
        f"{call.name}: deqScale is {SCALES[number]}, but {src.format} to {dst.format} needs {' or '.join(allowed)}"
    )
    raise Fault(message, code="param-range")


def _side(tensor: Tensor, shape: tuple[int, int, int, int], gap: int, store_mode: int) -> Footprint:
    """Bursts, by fractals or vectors, by rows, by columns."""
    size, (_, length, rows, _) = tensor.format.size, shape
    if tensor.kind == "L0C":
        fractal = _ELEMENTS * size
        return tensor.box(shape, ((length + gap) * fractal, fractal, ROWS * size, size), alignment=fractal)
    halved = size == 1 and store_mode != WHOLE_BLOCKS
    row = BLOCK if halved else ROWS * size
    strides = (length * rows * row + gap * BLOCK, rows * row, row, size)
    return part(tensor, shape, strides, tensor.format.dtype, store_mode * ROWS if halved else 0)


def _dequantised(values: Array, words: Array, scale: str, dst: Tensor, relu: bool) -> Array:
    """`words` broadcast against `values`. An eight-bit result comes back as its bits."""
    if scale in ("DEQ", "VDEQ"):
        scaled = values.astype(np.float32) * (words & 0xFFFF).astype(np.uint16).view(np.float16)
    elif dst.format.name == "int16_t":
        scaled = shifted(values, words | 1 << 36)
    else:
        scaled = shifted(values, words).astype(np.float32) * (words & 0xFFFF_FFFF).astype(np.uint32).view(np.float32)
    if relu:
        scaled = np.maximum(scaled, 0)
    return offset_bytes(scaled, words).view(dst.format.dtype) if dst.format.size == 1 else scaled


def _move(call: Call, engine: Engine, dst: Tensor, src: Tensor, params: Any, enhanced: Any) -> None:
    engine.path(dst, src, () if call.target.has_fixpipe else (("L0C", "UB"), ("UB", "L0C")))
    if enhanced.blockMode not in (MATRIX, VECTOR):
        message = f"{call.name} between L0C and the UB does nothing unless blockMode is BLOCK_MODE_MATRIX or BLOCK_MODE_VECTOR"
        raise Fault(message, code="param-range")
    count, scale = params.blockCount, _scale(call, dst, src, enhanced.deqScale)
    engine.within("blockCount", count, 1, MOST_BURSTS, "error" if count else "warning")
    engine.within("blockLen", params.blockLen, 1, 65535, "warning")
    engine.within("sidStoreMode", enhanced.sidStoreMode, 0, WHOLE_BLOCKS)
    engine.within("padMode", enhanced.padMode, 0, 0, "warning")
    if not (count and params.blockLen):
        return
    shape = (count, params.blockLen, ROWS if enhanced.blockMode == MATRIX else 1, ROWS)
    target, source = _side(dst, shape, params.dstStride, enhanced.sidStoreMode), _side(src, shape, params.srcStride, 0)
    reads, relu = [source], enhanced.isRelu and src.kind == "L0C"
    if scale.startswith("V"):
        dtype = np.dtype(np.uint16 if scale == "VDEQ" else np.int64)
        strides = (ROWS * dtype.itemsize, 0, 0, dtype.itemsize)
        reads.append(call.core.memory("UB").box(enhanced.deqTensorAddr, dtype, (count, 1, 1, ROWS), strides))
    if scale != "DEQ_NONE":
        call.core.order(S, V)
    if not call.issue(Instruction(call.name, V, COPY), (target,), reads):
        return
    values = source.array
    if scale != "DEQ_NONE":
        word = enhanced.deqValue % (RELU << 1) | (SIGNED if dst.format.name == "int8_t" else 0)
        words = reads[1].array.astype(np.int64) if reads[1:] else np.array([word], np.int64)
        if scale not in ("DEQ", "VDEQ") and (words & RELU).any() and not relu:
            engine.report("warning", "param-range", "a dequantisation word asks for ReLU, but isRelu is false")
            relu = not reads[1:]
        values = _dequantised(values, words, scale, dst, relu and scale not in ("DEQ", "VDEQ"))
    elif relu:
        values = np.maximum(values, 0)
    if values.dtype != target.dtype:
        values = rounding.convert(values, dst.format, saturate=saturates_floats(call.core))
    target.array[...] = values


@bindings.factory("DataCopy")
def data_copy(call: Call) -> Body:
    engine, plain = Engine(call.machine, call.name), copy.data_copy(call)

    def run(dst: Tensor, src: Tensor, params: Any, enhanced: Any) -> None:
        if (src.kind, dst.kind) == ("L1", "L0C") and engine.rules.fills_l0c_from_l1:
            raise Unsupported(
                "DataCopy from L1 to L0C, which no page describes, is not modelled", code="unsupported-api"
            )
        if "L0C" in (src.kind, dst.kind):
            _move(call, engine, dst, src, params, enhanced)
        else:
            plain(dst, src, params)

    return run


@bindings.with_call("BroadCastVecToMM")
def broadcast(call: Call, dst: Tensor, src: Tensor, count: int, length: int, src_gap: int, dst_gap: int) -> None:
    """Each 16 elements fill all the rows of a fractal."""
    engine, size = Engine(call.machine, call.name), src.format.size
    engine.path(dst, src, {("UB", "L0C")})
    engine.within("blockCount", count, 1, 255)
    engine.within("blockLen", length, 1, 255)
    if count > 0 and length:
        shape = (count, length, ROWS, ROWS)
        target = _side(dst, shape, dst_gap, 0)
        source = src.box(shape, (length * ROWS * size + src_gap * BLOCK, ROWS * size, 0, size))
        if call.issue(Instruction(call.name, V, COPY), (target,), (source,)):
            target.array[...] = source.array
