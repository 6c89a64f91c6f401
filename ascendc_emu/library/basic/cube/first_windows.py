"""The first 3D form of LoadData, of the 310P and the 910. Each repeat makes one fractal: 16 positions of the filter, at one tap."""

from __future__ import annotations

from typing import Any

import numpy as np

from ascendc_emu.library.basic.cube.fractals import FRACTAL, ROWS, bits_dtype
from ascendc_emu.library.basic.cube.operation import Operation
from ascendc_emu.library.basic.cube.windows import FeatureMap, Gather, WindowRegisters, set_from
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.binding import Bindings, Body, Call
from ascendc_emu.machine.footprints import BLOCK, Array

bindings = Bindings()

_SMALL_PIXEL = 8
"""The bytes of a pixel under cSize. A row of a fractal then holds four taps, which is inferred from the later form."""
_RANGES = {
    "c1Index": (0, 4095),
    **dict.fromkeys(("fetchFilterW", "fetchFilterH"), (0, 254)),
    **dict.fromkeys(("leftTopW", "leftTopH"), (-255, 32767)),
    **dict.fromkeys(("strideW", "strideH"), (1, 63)),
    **dict.fromkeys(("filterW", "filterH", "dilationFilterW", "dilationFilterH", "repeatTime"), (1, 255)),
    "jumpStride": (1, 127),
    **dict.fromkeys(("repeatMode", "cSize"), (0, 1)),
}


def _corners(map: FeatureMap, p: Any, count: int) -> Array:
    """The line and the column of the filter's top left, at each of its next positions."""
    left, right, _, _ = map.pads
    y, x, corners = p.leftTopH, p.leftTopW, []
    for _ in range(count):
        corners.append((y, x))
        x += p.strideW
        if x + (p.filterW - 1) * p.dilationFilterW >= map.width + right:
            y, x = y + p.strideH, -left
    return np.array(corners).T


def _sources(map: FeatureMap, p: Any, size: int) -> Array:
    """By repeat, row and column, the byte of the feature map at which an element lies, or -1 for padding."""
    pixel, taps = _SMALL_PIXEL if p.cSize else BLOCK, p.filterH * p.filterW
    down, across = (p.repeatTime, 1) if p.repeatMode else (1, p.repeatTime)
    step, byte = np.divmod(np.arange(0, across * BLOCK, size).reshape(across, 1, -1), pixel)
    plane, tap = np.divmod(p.c1Index * taps + p.fetchFilterH * p.filterW + p.fetchFilterW + step, taps)
    top, left = _corners(map, p, down * ROWS).reshape(2, down, ROWS, 1)
    y, x = top + tap // p.filterW * p.dilationFilterH, left + tap % p.filterW * p.dilationFilterW
    inside = (y >= 0) & (y < map.height) & (x >= 0) & (x < map.width) & ((plane == p.c1Index) | (not p.cSize))
    return np.where(inside, ((plane * map.height + y) * map.width + x) * pixel + byte, -1)


@bindings.factory("LoadData")
def load_data(call: Call) -> Body:
    operation, config = Operation(call.machine, call.name), call.arguments["defaultConfig"]

    def run(dst: Tensor, src: Tensor, p: Any) -> None:
        operation.place("src", src, "L1")
        operation.place("dst", dst, "L0A", "L0B", "UB")
        registers, size = call.registers(WindowRegisters), src.format.size
        set_from(registers, config, p, size)
        for name, (lowest, highest) in _RANGES.items():
            operation.within(name, getattr(p, name), lowest, highest)
        if dst.kind == "L0B" and size != 2:
            operation.refuse(f"only 16-bit elements can go to L0B, not {src.format.name}")
        elif p.repeatTime and p.filterW and p.filterH:
            sources = _sources(registers.maps[0], p, size)
            if dst.kind == "L0B":  # As the later form does. It is inferred.
                sources = sources.swapaxes(1, 2)
            starts = np.arange(p.repeatTime)[:, None] * p.jumpStride * FRACTAL
            targets = (starts + np.arange(0, FRACTAL, size)).reshape(sources.shape)
            inside, dtype = sources >= 0, bits_dtype(src.format.bits)
            written, padded = dst.scattered(targets[inside], dtype), dst.scattered(targets[~inside], dtype)
            Gather(operation.load_from(src), written, padded, src.scattered(sources[inside], dtype)).run(call.core)

    return run
