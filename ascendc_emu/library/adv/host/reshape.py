"""The temporary sizes and tilings of broadcasting, padding and changes of layout."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes, transpose
from ascendc_emu.library.adv.host.declare import HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import FRACTAL, NO_NEED, Need, aligned
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()


@bindings.function(*size_functions("BroadCast"))
def broadcast(query: Query, shape: list[int], target: list[int], size: int, **_: Any) -> Need:
    return NO_NEED if query.in_registers else sizes.broadcast(shape, target, size)


@bindings.function(*size_functions("Pad", "UnPad"))
def pad(query: Query, shape: list[int], **_: Any) -> Need:
    return sizes.pad(prod(shape)) if query.name == "Pad" else NO_NEED


@bindings.function("PadTilingFunc", "UnPadTilingFunc")
def pad_tiling(
    query: Query, shape: list[int], space: int, size: int, original: list[int] | None = None
) -> dict[str, int]:
    height, width = shape
    return {
        "srcHeight": height,
        "srcWidth": width,
        "srcOriWidth": (original or shape)[1],
        "blocksPerRow": width * size // BLOCK,
    }


@bindings.function(*size_functions("Transpose", "ConfusionTranspose"))
def transposition(query: Query, shape: list[int], size: int, kind: int) -> Need:
    return transpose.transpose_need(kind, shape[2] if kind < transpose.PLAIN else 0, size)


@bindings.function("GetTransposeTilingInfo", "GetConfusionTransposeTilingInfo", "GetConfusionTransposeOnlyTilingInfo")
def transpose_tiling(
    query: Query, shape: list[int], space: int, size: int, kind: int = transpose.PLAIN
) -> dict[str, int]:
    """The parameters that describe the shape stand where the vendor's do."""
    if kind > transpose.PLAIN:
        values = [1, *shape][-3:]
    elif kind == transpose.PLAIN:
        values = [BLOCK // size, *shape]
    else:
        b, n, s, d = shape
        strips, fractals = -(-n * d // FRACTAL), -(-s // FRACTAL)
        if kind <= transpose.SWAP_TO_NZ:
            rest = [aligned(d, FRACTAL), fractals * FRACTAL]
        elif kind == transpose.SPLIT_TO_NZ:
            rest = [d, FRACTAL * size // BLOCK, n * d, strips, fractals]
        else:
            rest = [d, n * d, strips, fractals]
        values = [BLOCK // size, b, n, *rest]
    return {f"param{at}": value for at, value in enumerate(values)}


@bindings.function(*size_functions("TransData"))
def trans_data(query: Query, shape: list[int], target: list[int], config: Any, **_: Any) -> Need | None:
    formats, to_plain = (config.srcFormat, config.dstFormat), config.dstFormat == transpose.NCDHW
    if formats.count(transpose.NCDHW) != 1:
        return None
    return sizes.trans_data(target if to_plain else shape, to_plain, transpose.FRACTAL_Z_3D in formats)
