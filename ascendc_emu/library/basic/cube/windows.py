"""The 3D form of LoadData, "image to column" ("LoadData_3D").

A feature map lies in L1 as planes of C0 channels, the last of which may be narrower. It stands for a matrix with a row
for each position of the filter, and a column for each plane, tap of the filter and channel, in that order.
"""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.cube.fractals import FRACTAL, ROWS, Grid, bits_dtype, block_width, groups
from ascendc_emu.library.basic.cube.load import Load, Walk, plan_load
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.core import Core, Registers
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.instructions import Instruction
from ascendc_emu.runtime.pointers import Pointer

bindings = Bindings()


class FeatureMap(NamedTuple):
    height: int = 0
    width: int = 0
    pads: bytes = bytes(4)
    """Left, right, top and bottom."""


class Repeat(NamedTuple):
    stride: int = 0
    times: int = 1
    along_k: int = 0
    dst_stride: int = 0


class Windows(NamedTuple):
    """The part of the matrix to load, and the filter, in the order of extConfig and filterConfig."""

    k_count: int
    m_count: int
    k_start: int
    m_start: int
    stride_w: int
    stride_h: int
    filter_w: int
    filter_h: int
    dilation_w: int
    dilation_h: int
    channels: int


class WindowRegisters(Registers):
    def __init__(self) -> None:
        self.maps = [FeatureMap(), FeatureMap()]
        self.padding: tuple[Any, int] = 0, 4
        """A value and its size."""
        self.boundary = 0
        self.repeat = Repeat()
        self.requested_repeat = Repeat()
        """What SetLoadDataRepeat gave. Where the register also holds a stride, LoadData completes it."""


def _indices(start: int, count: int, times: int, stride: int) -> Array:
    return (start + stride * np.arange(times)[:, None] + np.arange(count)).ravel()


def element_indices(map: FeatureMap, windows: Windows, c0: int, rows: Array, columns: Array) -> Array:
    """For each of these rows and columns, the element of the feature map that it holds, or -1 for padding."""
    left, right, top, _ = map.pads
    taps, (planes, odd_channels) = windows.filter_h * windows.filter_w, divmod(windows.channels, c0)
    plane = np.minimum(columns // (taps * c0), planes)
    depth = np.where(plane < planes, c0, max(odd_channels, 1))
    tap, channel = np.divmod(columns - plane * taps * c0, depth)
    slack = map.width + left + right - (windows.filter_w - 1) * windows.dilation_w - 1
    line, position = np.divmod(rows[:, None], max(slack // max(windows.stride_w, 1) + 1, 1))
    y = line * windows.stride_h - top + tap // windows.filter_w * windows.dilation_h
    x = position * windows.stride_w - left + tap % windows.filter_w * windows.dilation_w
    inside = (y >= 0) & (y < map.height) & (x >= 0) & (x < map.width) & (columns < taps * windows.channels)
    return np.where(inside, plane * map.height * map.width * c0 + (y * map.width + x) * depth + channel, -1)


def _offsets(
    map: FeatureMap, windows: Windows, repeat: Repeat, bits: int, grid: Grid, transposed: bool
) -> tuple[Array, Array, Array]:
    """In bytes: where elements are read, where they are written, and where padding is written."""
    c0 = block_width(bits)
    rows = _indices(windows.m_start, windows.m_count, 1 if repeat.along_k else repeat.times, repeat.stride * ROWS)
    columns = _indices(windows.k_start, windows.k_count, repeat.times if repeat.along_k else 1, repeat.stride * c0)
    indices = element_indices(map, windows, c0, rows, columns[:: 2 if bits < 8 else 1])
    if transposed:
        indices = indices.T
    targets = grid.offsets(np.arange(indices.shape[0]), np.arange(indices.shape[1]) * max(bits // 8, 1))
    inside = indices >= 0
    return indices[inside] * bits // 8, targets[inside], targets[~inside]


def _plain_walk(map: FeatureMap, windows: Windows, bits: int, grid: Grid, transposed: bool) -> Walk | None:
    """Most kernels use a filter of one tap, only to move whole fractals of an NZ matrix. None if this one does not."""
    c0, pixels = block_width(bits), map.height * map.width
    k_count, m_count, k_start, m_start = windows[:4]
    side, square = sorted((c0, ROWS))
    if (
        windows[4:8] != (1, 1, 1, 1)
        or any(map.pads)
        or (k_count | k_start | windows.channels) % c0
        or m_count % ROWS
        or (transposed and (m_count | k_count) % square)
        or m_start + m_count > pixels
        or k_start + k_count > windows.channels
    ):
        return None
    plane, skip = pixels * BLOCK, (k_start // c0 * pixels + m_start) * BLOCK
    if not transposed:
        return Walk((m_count // ROWS, k_count // c0), grid, (FRACTAL, plane), skip)
    width = side * bits // 8
    return Walk(
        (m_count // c0, c0 // side, k_count // square, square // side),
        (grid.across, width, grid.down * square // ROWS, grid.down if c0 >= ROWS else side * BLOCK),
        (c0 * BLOCK, side * BLOCK, plane * square // c0, width if c0 >= ROWS else plane),
        skip,
    )


def _check(operation: Operation, map: FeatureMap, windows: Windows, bits: int) -> None:
    c0 = block_width(bits)
    operation.within("l1H", map.height, 0, 32767)
    operation.within("l1W", map.width, 0, 32767)
    operation.within("mStartPt", windows.m_start, 0, 32767)
    operation.within("strideW", windows.stride_w, 0, 63)
    operation.within("strideH", windows.stride_h, 0, 63)
    operation.multiple("kStartPt", windows.k_start, c0)
    left, right, top, bottom = map.pads
    lines = (map.height + top + bottom - (windows.filter_h - 1) * windows.dilation_h - 1) // max(
        windows.stride_h, 1
    ) + 1
    across = (map.width + left + right - (windows.filter_w - 1) * windows.dilation_w - 1) // max(
        windows.stride_w, 1
    ) + 1
    if windows.k_count % c0 and groups(windows.k_start + windows.k_count, c0) < groups(
        windows.channels * windows.filter_h * windows.filter_w, c0
    ):
        operation.expect(False, f"a kExtension that is a multiple of {c0}, or reaches the last fractal")
    if windows.m_count % ROWS and bits < 32 and groups(windows.m_start + windows.m_count) < groups(lines * across):
        operation.expect(False, "an mExtension that is a multiple of 16, or reaches the last fractal")
    if windows.channels % c0:
        remainders = [count for count in (0, 4, 8, 16, 32) if count < c0 and not 0 < count * bits < 32]
        operation.among(f"channelSize modulo {c0}", windows.channels % c0, remainders)


def _destination(operation: Operation, dst: Tensor, windows: Windows, repeat: Repeat, transposed: bool) -> Grid:
    rows = windows.m_count * (1 if repeat.along_k else repeat.times)
    columns = windows.k_count * (repeat.times if repeat.along_k else 1)
    if transposed:
        rows, columns = columns, groups(rows) * ROWS
    blocks = groups(columns, block_width(dst.format.bits))
    if not operation.unit.strides_windows:
        return Grid.packed(operation.machine.target.l0a_layout if dst.kind == "L0A" else "Nz", rows, blocks)
    if blocks > 1:
        operation.within("dstStride of SetLoadDataRepeatWithStride", repeat.dst_stride, 1, 65535)
    return Grid(FRACTAL, repeat.dst_stride * FRACTAL)


class Gather(NamedTuple):
    """The load of a matrix whose elements are found one by one."""

    instruction: Instruction
    target: Footprint
    padding: Footprint
    source: Footprint

    def run(self, core: Core) -> None:
        if core.issue(self.instruction, (self.target, self.padding), (self.source,)):
            self.target.write(self.source.read())
            self.padding.write(
                np.frombuffer(_padding_bytes(*core.registers(WindowRegisters).padding), self.padding.dtype)[0]
            )


def _plan(
    operation: Operation,
    dst: Tensor,
    src: Tensor,
    windows: Windows,
    transposed: bool,
    map: FeatureMap,
    repeat: Repeat,
    boundary: int,
) -> Load | Gather | None:
    operation.place("src", src, "L1")
    operation.place("dst", dst, "L0A", "L0B")
    bits, transposed = src.format.bits, transposed or dst.kind == "L0B"
    if 0 in (map.height, map.width, windows.channels, repeat.times, *windows[:2], windows.filter_w, windows.filter_h):
        return None
    _check(operation, map, windows, bits)
    if transposed and bits < 16 and not operation.unit.strides_windows:
        operation.refuse(f"only 16-bit and 32-bit elements can be transposed or go to L0B, not {src.format.name}")
        return None
    grid = _destination(operation, dst, windows, repeat, transposed)
    if repeat.times == 1 and not boundary and (walk := _plain_walk(map, windows, bits, grid, transposed)):
        return plan_load(operation, dst, src, walk, min(block_width(bits), ROWS) if transposed else 0)
    sources, targets, pads = _offsets(map, windows, repeat, bits, grid, transposed)
    dtype = bits_dtype(bits)
    if boundary:
        operation.expect(src.offset < boundary, "a src that starts below the boundary")
        source = src.buffer.memory.scattered(0, dtype, (sources + src.offset) % boundary)
    else:
        source = src.scattered(sources, dtype)
    return Gather(operation.load_from(src), dst.scattered(targets, dtype), dst.scattered(pads, dtype), source)


def load_windows(
    operation: Operation, dst: Tensor, src: Tensor, windows: Windows, transpose: bool, right_map: bool = False
) -> None:
    """The feature map, the padding, the boundary and the repeats come from the core's registers."""
    core = operation.machine.core
    registers = core.registers(WindowRegisters)
    settings = windows, transpose, registers.maps[right_map], registers.repeat, registers.boundary
    if plan := operation.planned(_plan, (dst, src), settings):
        plan.run(core)


def _pads(pad_list: Pointer) -> bytes:
    return bytes(pad_list.read(4))


def _padding_bytes(value: Any, size: int) -> bytes:
    """The register repeats a narrow value."""
    raw = (value % (1 << 8 * size)).to_bytes(size, "little") if isinstance(value, int) else value.tobytes()
    return bytes(raw * (4 // size))


_PART = "kExtension", "mExtension", "kStartPt", "mStartPt"
_FILTER = "strideW", "strideH", "filterW", "filterH", "dilationFilterW", "dilationFilterH"
_REST = "channelSize", "filterSizeW", "filterSizeH"
_plain_fields, _last_fields = attrgetter(*_PART, *_FILTER, *_REST), attrgetter(*_REST)
_feature_map = lru_cache(256)(FeatureMap)


@lru_cache(1024)
def _windows(fields: tuple[int, ...]) -> Windows:
    """The last two are the ninth bits of the filter's width and height."""
    windows, (wide, high) = Windows._make(fields[:-2]), fields[-2:]
    return windows._replace(filter_w=windows.filter_w + 256 * wide, filter_h=windows.filter_h + 256 * high)


def set_from(registers: WindowRegisters, config: Any, params: Any, size: int) -> None:
    """The registers that a load's IsResetLoad3dConfig has it set from its own parameters."""
    if config.isSetFMatrix:
        registers.maps[0] = _feature_map(params.l1H, params.l1W, _pads(params.padList))
    if config.isSetPadding:
        registers.padding = params.padValue, size


@bindings.factory("LoadData", "LoadDataWithStride")
def load_data(call: Call) -> Body:
    operation = Operation(call.machine, call.name)
    config: Any = call.arguments.get("defaultConfig")
    completes_repeat = operation.unit.strides_windows and call.name == "LoadData"

    def packed(dst: Tensor, src: Tensor, params: Any) -> None:
        part = tuple(params.extConfig >> shift & 0xFFFF for shift in range(0, 64, 16))
        windows = _windows((*part, *params.filterConfig.to_bytes(8, "little")[:6], *_last_fields(params)))
        load_windows(operation, dst, src, windows, params.enTranspose, params.fMatrixCtrl)

    def plain(dst: Tensor, src: Tensor, p: Any) -> None:
        registers = call.registers(WindowRegisters)
        set_from(registers, config, p, src.format.size)
        if completes_repeat:
            stride = groups(p.kExtension if p.enTranspose else p.mExtension)
            registers.repeat = registers.requested_repeat._replace(dst_stride=stride)
        load_windows(operation, dst, src, _windows(_plain_fields(p)), p.enTranspose, p.fMatrixCtrl)

    return packed if "packed" in call.names else plain


@bindings.with_call("SetFmatrix")
def set_feature_map(call: Call, height: int, width: int, pad_list: Pointer, side: int) -> None:
    if not (0 < height < 1 << 15 and 0 < width < 1 << 15):
        call.report(
            "warning", "param-range", f"{call.name}: l1H and l1W are {height} and {width}, not both in [1, 32767]"
        )
    operation = Operation(call.machine, call.name)
    operation.needs(operation.unit.has_right_map or not side, "with FMATRIX_RIGHT")
    call.registers(WindowRegisters).maps[side] = FeatureMap(height, width, _pads(pad_list))


@bindings.with_call("SetLoadDataPaddingValue")
def set_padding(call: Call, value: Any) -> None:
    size = call.format().size
    if size == 8:  # The vendor's library takes it for a byte.
        value, size = value & 0xFF, 1
    call.registers(WindowRegisters).padding = value, size


@bindings.with_call("SetLoadDataBoundary")
def set_boundary(call: Call, boundary: int) -> None:
    operation = Operation(call.machine, call.name)
    if boundary:
        operation.needs(operation.unit.has_boundary, "with a boundary")
        operation.within("a boundaryValue other than 0", boundary, 1024, (1 << 32) - 1)
    call.registers(WindowRegisters).boundary = boundary


@bindings.with_call("SetLoadDataRepeat", "SetLoadDataRepeatWithStride")
def set_repeat(call: Call, params: Any) -> None:
    operation, registers = Operation(call.machine, call.name), call.registers(WindowRegisters)
    operation.within("repeatMode", params.repeatMode, 0, 1)
    stride = params.repeatStride * (operation.unit.repeat_blocks if params.repeatMode else 1)
    repeat = Repeat(stride, params.repeatTime, params.repeatMode, getattr(params, "dstStride", 0))
    if operation.unit.strides_windows and call.name == "SetLoadDataRepeat":
        registers.requested_repeat = repeat
    else:
        registers.repeat = repeat
