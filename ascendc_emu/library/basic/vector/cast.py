"""Cast, Truncate, and the conversions that scale by the dequantisation register."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector import rounding
from ascendc_emu.library.basic.vector.forms import Form, Strides
from ascendc_emu.library.basic.vector.lanes import Kernel, Lanes, Layout
from ascendc_emu.library.basic.vector.quick_casts import quick_cast
from ascendc_emu.library.basic.vector.registers import Dequantisation, Saturation
from ascendc_emu.library.basic.vector.rounding import CEIL, FLOOR, HYBRID, MODE_NAMES, NONE, ODD, RINT, ROUND, TRUNC
from ascendc_emu.library.basic.vector.scratch import take_reserved
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine import ufuncs
from ascendc_emu.machine.footprints import BLOCK, Array
from ascendc_emu.machine.formats import Format
from ascendc_emu.targets.vector import vector_unit

bindings = Bindings()

_DIRECTED = (RINT, FLOOR, CEIL, ROUND, TRUNC)

# For each group of conversions, the pairs that take each set of modes ("Cast"). `a>b,c` is from a to b and to c.
_MODES: dict[str, dict[tuple[int, ...], str]] = {
    "first": {
        (NONE,): "half>float int8>half uint8>half int32>float",
        _DIRECTED: "half>int32 float>int32",
        (NONE, FLOOR, CEIL, ROUND, TRUNC): "half>int8,uint8",
        (NONE, ODD): "float>half",
    },
    "second": {(NONE,): "int16>half half>int4b int32>int16", (RINT,): "half>int16"},
    "rounded": {
        (NONE,): "bfloat16>float int16>float int32>int16,int64 int64>int32",
        _DIRECTED: "half>int16 bfloat16>int32 float>float,bfloat16,int16,int64 int64>float",
        (NONE, *_DIRECTED): "half>int8,uint8 int16>half int32>float",
        (NONE, *_DIRECTED, ODD): "float>half",
    },
    "four bits": {(NONE,): "int4b>half", (NONE, *_DIRECTED): "half>int4b"},
    "extended": {
        (NONE,): "int4b>int16,bfloat16 int8>int16,int32 uint8>uint16,uint32 int16>int4b,uint8,int32,uint32"
        " uint16>uint8,uint32 int32>uint8,uint16 uint32>uint8,int16,uint16 fp4x2_e2m1>bfloat16 fp4x2_e1m2>bfloat16"
        " hifloat8>half,float fp8_e5m2>float fp8_e4m3fn>float complex32>complex64",
        _DIRECTED: "half>bfloat16 bfloat16>half,fp4x2_e2m1,fp4x2_e1m2 int64>double double>bfloat16,float complex64>complex64",
        (NONE, *_DIRECTED, ODD): "complex64>complex32",
        (ROUND, HYBRID): "half>hifloat8 float>hifloat8",
        (RINT,): "float>fp8_e5m2,fp8_e4m3fn",
        (TRUNC,): "double>int32,int64",
    },
}


@cache
def _legal_modes(groups: tuple[str, ...]) -> dict[tuple[str, str], tuple[int, ...]]:
    """A later group's modes replace an earlier one's."""
    rows = [row for group in groups for row in _MODES[group].items()]
    entries = [(modes, entry.split(">")) for modes, text in rows for entry in text.split()]
    return {(source, result): modes for modes, (source, results) in entries for result in results.split(",")}


def _conversion(call: Call, result: Format, source: Format, mode: int) -> Kernel:
    """Between two formats that are the same, it rounds to whole numbers."""
    machine, pair = call.machine, (source.name, result.name)
    if pair == ("half", "float"):
        return ufuncs.widen
    quick = quick_cast(result, source, mode)
    drops_sign_of_zero = call.name == "Cast" and not vector_unit(call.target).ieee_at_edges

    def kernel(data: Array, out: Array) -> None:
        saturation = machine.core.state.get(Saturation, Saturation)
        if quick and not saturation.floats and not quick(data, out):
            return
        values = rounding.decode(data, source)
        if result is source:
            parts = np.ascontiguousarray(values).view(np.float32) if values.dtype.kind == "c" else values
            values = rounding.round_to_whole(parts, mode).astype(parts.dtype).view(values.dtype)
            if drops_sign_of_zero:
                values[data == 0] = 0
        converted = rounding.convert(values, result, mode, saturation.floats, saturation.wrapping_casts)
        if saturation.keeps_nan and result.name.startswith("fp8"):
            converted[values != values] = np.nan
        out[...] = converted

    return kernel


def _in_pairs(kernel: Kernel, result: Format, source: Format) -> Kernel:
    """A byte of a 4-bit format is one lane, and so are the two elements that correspond to it."""

    def paired(data: Array, out: Array) -> None:
        flat = np.ascontiguousarray(data).ravel()
        converted = np.empty(2 * data.size, result.dtype)
        kernel(rounding.unpack(flat) if source.bits == 4 else flat.view(source.dtype), out=converted)
        out[...] = (rounding.pack(converted) if result.bits == 4 else converted.view(out.dtype)).reshape(out.shape)

    return paired


@bindings.factory("Cast")
def cast(call: Call) -> Body:
    result, source = call.format_of("dst"), call.format_of("src")
    if (source.name, result.name) == ("int32_t", "half"):
        scale = _scale_to_half(call, ["dst", "src"])
        return lambda dst, src, mode, *extent: scale(dst, src, *extent)
    legal = _legal_modes(vector_unit(call.target).casts)
    modes = legal.get((source.name.removesuffix("_t"), result.name.removesuffix("_t")), ())
    kernels = {mode: _conversion(call, result, source, mode) for mode in modes}
    form, packed = Form(call, [result.dtype, source.dtype]), 4 in (result.bits, source.bits)
    pairs = (
        Form(call, [np.dtype(np.uint8 if each.bits == 4 else f"u{2 * each.size}") for each in (result, source)])
        if packed
        else form
    )

    def run(dst: Tensor, src: Tensor, mode: int, *extent: Any) -> None:
        if mode not in kernels:
            _refuse_mode(call, f"from {source} to {result}", mode, modes)
        elif packed:
            lanes, strides = form.extent(extent)
            if (lanes.mask ^ lanes.mask >> 1) & int("01" * 64, 2) or lanes.tail % 2:
                message = "Cast must take both 4-bit elements of a byte or neither, so its count or mask must be even"
                call.report("error", "param-range", message)
            lanes = lanes.grouped(2)
            form.map(_in_pairs(kernels[mode], result, source), lanes, pairs.layouts(lanes, strides), (dst, src))
        else:
            form.map_extent(kernels[mode], extent, (dst, src))

    return run if packed else form.remembered(run)


def _refuse_mode(call: Call, pair: str, mode: int, modes: tuple[int, ...]) -> None:
    """The device has no such instruction, and goes on without it."""
    if modes:
        given = MODE_NAMES[mode] if mode < len(MODE_NAMES) else f"rounding mode {mode}"
        message = f"Cast {pair} does nothing with {given}; it takes {', '.join(MODE_NAMES[each] for each in modes)}"
        call.report("error", "param-range", message)
    else:
        call.report("error", "param-type", f"this target has no Cast {pair}", hint="convert through half or float")


@bindings.factory("Truncate")
def truncate(call: Call) -> Body:
    format = call.format_of("dst")
    form, kernel = Form(call, [format.dtype] * 2), _conversion(call, format, format, call.arguments["roundMode"])
    return form.remembered(lambda dst, src, count: form.map_extent(kernel, [count], (dst, src)))


def _report_no_scale(call: Call, wanted: str) -> None:
    message = f"{call.name} scales by a register that has not been set for it"
    call.report("error", "param-no-scale", message, hint=f"call SetDeqScale({wanted}) first")


def _scale_to_half(call: Call, names: list[str]) -> Body:
    """From one int32 source, or with ReLU from the sum of two."""
    form, half = Form(call, [call.format_of(name).dtype for name in names]), call.format_of("dst")

    def kernel(*operands: Array, out: Array) -> None:
        *sources, scale = operands
        values = sum(sources[1:], sources[0]).astype(np.float32) * scale
        saturate = call.core.state.get(Saturation, Saturation).floats
        out[...] = rounding.convert(np.maximum(values, 0) if sources[1:] else values, half, RINT, saturate)

    def run(*arguments: Any) -> None:
        word = call.registers(Dequantisation).word
        if (word is None or word >> 16) and call.core.runs(form.instruction):  # Only the other form sets more bits.
            _report_no_scale(call, "half scale")
        scale = np.float32(np.uint16((word or 0) & 0xFFFF).view(np.float16))
        lanes, strides = form.extent(arguments[len(names) :])
        if call.name in form.unit.reserving and not lanes.is_empty:  # It keeps the sums there, 8 KiB at a time.
            take_reserved(call, min(4 * int(lanes.active.sum()), 8192))
        form.map(kernel, lanes, form.layouts(lanes, strides), arguments[: len(names)], (scale,))

    return run


bindings.factory("AddDeqRelu")(lambda call: _scale_to_half(call, ["dst", "src0", "src1"]))


def quantise(values: Array, words: Array, out: Array) -> None:
    """A word holds a scale of 19 bits, an offset of 9, and whether the result is signed ("SetDeqScale")."""
    scales = (words & 0xFFFFE000).astype(np.uint32).view(np.float32)
    offsets = ((words >> 37 & 0x1FF) ^ 0x100) - 0x100
    lowest = -128 * (words >> 46 & 1)
    scaled = np.clip(np.rint(values * scales), -256, 255).astype(np.int64)
    out[...] = np.clip(scaled + offsets, lowest, lowest + 255).astype(out.dtype)


@bindings.factory("CastDequant", "CastDeq")
def cast_dequant(call: Call) -> Body:
    """The 16 bytes that come from a data block fill one half of a data block."""
    if call.format_of("dst").is_float:
        return _scale_to_half(call, ["dst", "src"])
    form = Form(call, [call.format_of("dst").dtype, call.format_of("src").dtype])
    skip, by_table = BLOCK // 2 * call.arguments["halfBlock"], call.arguments["isVecDeq"]

    def convert(dst: Tensor, src: Tensor, lanes: Lanes, strides: Strides | None) -> None:
        register = call.registers(Dequantisation)
        if (register.table if by_table else register.word) is None and call.core.runs(form.instruction):
            _report_no_scale(call, "vdeq, vdeqInfo" if by_table else "scale, offset, signMode")
        if not by_table and register.word is not None and (register.word >> 46 & 1) != (dst.format.name == "int8_t"):
            message = f"{call.name} writes {dst.format.name}, but the signMode of SetDeqScale asks for the other sign"
            call.report("warning", "param-type", message, hint="signMode is true for int8_t, and false for uint8_t")
        table = [register.table.box((16,), None, np.dtype(np.int64))] if by_table and register.table else []
        words = (lambda: np.tile(table[0].array, 8)) if table else np.int64(register.word or 0)
        result, source = form.layouts(lanes, strides or [(1, 8)] * 2)
        half = Tensor(dst.buffer, dst.offset + skip, dst.format, dst.count, dst.position)
        layouts = [Layout(result.dtype, BLOCK // 2, result.block, result.repeat), source]
        form.map(quantise, lanes, layouts, (half, src), (words,), table, alignment=BLOCK // 2)

    return lambda dst, src, *extent: convert(dst, src, *form.extent(extent))
