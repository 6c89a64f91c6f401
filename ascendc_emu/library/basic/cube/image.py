"""LoadImageToLocal: crop an image, convert its colours and numbers, and pad it ("SetAippFunctions")."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.diagnostics import Fault
from ascendc_emu.library.basic.cube.fractals import BYTE, groups
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Call
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import MTE2, REDUCE, Instruction

bindings = Bindings()

YUV420SP, XRGB8888, RGB888, YUV400 = 0, 1, 4, 9
_BYTES_OF_PIXEL = {YUV420SP: 1, XRGB8888: 4, RGB888: 3, YUV400: 1}
_ALIGNMENTS = {YUV420SP: 2, XRGB8888: 4}
CONSTANT, EDGE, BLOCK_COPY, MIRROR = range(4)


class ImageRegisters:
    planes: tuple[Tensor, ...] = ()
    format = RGB888
    config: Any = None


def _fields(params: Any, prefix: str, count: int = 3) -> list[Any]:
    return [getattr(params, f"{prefix}{index}") for index in range(count)]


def _crop(registers: ImageRegisters, params: Any, height: int) -> list[Footprint]:
    """The pixels, and for YUV420SP the pairs of U and V, each of which serves two rows and two columns."""
    size, width, pitch = _BYTES_OF_PIXEL[registers.format], params.horizSize, params.srcHorizSize
    x, y = params.horizStartPos, params.vertStartPos
    crops = [registers.planes[0].box((height, width, size), (pitch * size, size, 1), BYTE, (y * pitch + x) * size)]
    if registers.format == YUV420SP:
        shape = (groups(height, 2), groups(width, 2), 2)
        crops.append(registers.planes[1].box(shape, (pitch, 2, 1), BYTE, y // 2 * pitch + x))
    return crops


def _colours(format: int, config: Any, crops: list[Footprint]) -> Array:
    pixels, swaps, csc = crops[0].array.astype(np.int32), config.swapParams, config.cscParams
    if format == YUV420SP:
        chroma = crops[1].array.repeat(2, 0).repeat(2, 1)[: pixels.shape[0], : pixels.shape[1]]
        pixels = np.dstack([pixels, chroma[..., ::-1] if swaps.isSwapUV else chroma])
    elif format != YUV400:
        pixels = pixels[..., 1:] if format == XRGB8888 and swaps.isSwapAX else pixels[..., :3]
        pixels = pixels[..., ::-1] if swaps.isSwapRB else pixels
    if not csc.isEnableCsc:
        return pixels
    matrix = np.array([_fields(csc, f"cscMatrixR{row}C") for row in range(3)])
    if format in (RGB888, XRGB8888):
        converted: Array = (pixels @ matrix.T + 128 >> 8) + _fields(csc, "cscBiasOut")
    else:
        pixels = np.pad(pixels, ((0, 0), (0, 0), (0, 3 - pixels.shape[2])))
        converted = (pixels - _fields(csc, "cscBiasIn")) @ matrix.T + 128 >> 8
    return converted.clip(0, 255)


def _numbers(pixels: Array, conversion: Any, dtype: np.dtype[Any]) -> Array:
    if dtype == np.uint8:
        return pixels
    channels = pixels.shape[2]
    centred: Array = pixels - _fields(conversion, "dtcMeanCh", channels)
    if dtype == np.int8:
        return centred.clip(-128, 127)
    lowest, scale = (np.array(_fields(conversion, name, channels), dtype) for name in ("dtcMinCh", "dtcVarCh"))
    scaled: Array = (centred.astype(dtype) - lowest) * scale
    return scaled


def _padded_indices(mode: int, size: int, before: int, after: int) -> Array:
    inside = np.arange(size)
    if mode == BLOCK_COPY:
        return np.concatenate([inside[:before], inside, inside[size - after :]])
    return np.pad(inside, (before, after), "symmetric" if mode == MIRROR else "edge")


@bindings.with_call("SetAippFunctions")
def set_functions(call: Call, *arguments: Any) -> None:
    *planes, format, config = arguments
    operation, registers = Operation(call.machine, call.name), call.registers(ImageRegisters)
    if format not in _BYTES_OF_PIXEL or (format == YUV420SP and len(planes) < 2):
        raise Fault(f"{call.name}: format {format} is no AippInputFormat, or needs src1", code="param-range")
    operation.within("paddingMode", config.paddingParams.paddingMode, 0, 3)
    operation.within("cPaddingMode", config.cPaddingParams.cPaddingMode, 0, 1)
    for plane in planes:
        operation.multiple("the address of a source", plane.offset, _ALIGNMENTS.get(format, 1))
    registers.planes, registers.format, registers.config = tuple(plane.copy() for plane in planes), format, config


@bindings.with_call("LoadImageToLocal")
def load_image(call: Call, dst: Tensor, params: Any) -> None:
    operation, registers = Operation(call.machine, call.name), call.registers(ImageRegisters)
    operation.place("dst", dst, "L1")
    config = registers.config
    if config is None:
        raise Fault(f"{call.name} needs SetAippFunctions before it", code="param-range")
    mode, width = config.paddingParams.paddingMode, params.horizSize
    height = 1 if config.singleLineParams.isSingleLineCopy else params.vertSize
    operation.within("horizSize", width, 2, 4095)
    operation.within("vertSize", params.vertSize, 0 if config.singleLineParams.isSingleLineCopy else 2, 4095)
    operation.within("srcHorizSize", params.srcHorizSize, 2, 4095)
    operation.within("horizStartPos", params.horizStartPos, 0, 4095)
    operation.within("vertStartPos", params.vertStartPos, 0, 4095)
    pads = {"left": width, "right": width, "top": height, "bot": height}
    for side, size in pads.items():
        most = min(size, 32) if mode >= BLOCK_COPY else 32
        operation.within(f"{side}PadSize", getattr(params, f"{side}PadSize"), 0, most)
        pads[side] = min(getattr(params, f"{side}PadSize"), most)
    if mode == CONSTANT:
        pads["top"] = pads["bot"] = 0
    if not (height and width):
        return
    rows = _padded_indices(mode, height, pads["top"], pads["bot"])
    columns = _padded_indices(mode, width, pads["left"], pads["right"])
    depth = 4 if config.cPaddingParams.cPaddingMode else BLOCK // dst.format.size
    target, crops = dst.box((len(rows), len(columns), depth)), _crop(registers, params, height)
    if call.issue(Instruction(call.name, MTE2, REDUCE, "cube"), (target,), crops):
        image = target.array
        pixels = _numbers(_colours(registers.format, config, crops), config.dtcParams, image.dtype)
        image[...] = config.cPaddingParams.cPaddingValue
        image[..., : pixels.shape[2]] = pixels[rows[:, None], columns]
        if mode == CONSTANT:
            border = np.r_[: pads["left"], pads["left"] + width : len(columns)]
            image[:, border, :4] = _fields(config.paddingParams, "paddingValueCh", 4)
