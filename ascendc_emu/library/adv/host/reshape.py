"""The temporary sizes and tilings of broadcasting, padding and changes of layout."""

from __future__ import annotations

from math import prod
from typing import Any

from ascendc_emu.library.adv import sizes, transpose
from ascendc_emu.library.adv.host.declare import UNWRITTEN, Factors, Fields, HostFunctions, Query, size_functions
from ascendc_emu.library.adv.sizes import FRACTAL, NO_NEED, Need, aligned
from ascendc_emu.library.operator import dtypes
from ascendc_emu.machine.footprints import BLOCK

bindings = HostFunctions()

_MOST_REPEATS = 255
_NDC1HWC0 = 6


@bindings.function(*size_functions("BroadCast"))
def broadcast(query: Query, shape: list[int], target: list[int], size: int, **_: object) -> Need | Factors | None:
    way, count = query.chip.broadcasts_with, prod(shape)
    if len(shape) != len(target) or (way and len(shape) > 2) or not (size and shape and count):
        return None
    if any(own not in (1, wanted) for own, wanted in zip(shape, target, strict=True)):
        return None
    widened = 2 * (aligned(count, 16) + aligned(prod(target), 16)) if size == 1 else 0  # Bytes go through half.
    if count in (1, prod(target)):
        return sizes.exactly(widened and widened + BLOCK)
    if not way:
        return UNWRITTEN
    (rows, columns), size = target, max(size, 2)
    block, is_ragged = BLOCK // size, columns * size % BLOCK > 0
    if shape[1] != 1:
        return None if is_ragged else sizes.exactly(widened + BLOCK)
    if way == "Transpose":
        fixed = widened + BLOCK
        return None if rows % block else Need(fixed + BLOCK * -(-columns // 8), fixed + rows * columns * size)
    row = aligned(columns * size) * is_ragged
    return Need(widened + block * (BLOCK + row), widened + aligned(rows, 8) * BLOCK + rows * row)


@bindings.function(*size_functions("Pad", "UnPad"))
def pad(query: Query, shape: list[int], size: int, **_: object) -> Need | None:
    if not size:
        return None
    return NO_NEED if query.name == "UnPad" and query.chip.unpads_in_place else sizes.pad(shape[0] * shape[1])


def _transposing(space: int, size: int) -> tuple[int, Fields]:
    """Two buffers of 16 data blocks each, or a multiple. Gives the columns that they hold."""
    squares = space // (2 * FRACTAL * BLOCK)
    columns = FRACTAL * squares
    fields: Fields = {"tmpBuffer1BlockNum": squares, "tmpBuffer2Offset": columns * BLOCK // size}
    return columns, fields | {"tmpBuffer1RowNum": columns, "widthTiling": columns, "brcbTiling": columns}


@bindings.function("UnPadTilingFunc")
def unpad_tiling(query: Query, shape: list[int], space: int, size: int) -> Fields | None:
    if not size:
        return None
    fields: Fields = {"srcHeight": shape[0], "srcWidth": shape[1]}
    if not space:
        return fields
    columns, buffers = _transposing(space, size)
    return (
        fields | buffers | {"widthFractal": -(-shape[1] // columns), "widthFractalTail": shape[1] % columns or columns}
    )


@bindings.function("PadTilingFunc")
def pad_tiling(query: Query, shape: list[int], original: list[int], space: int, size: int) -> Fields | None:
    if not size:
        return None
    (height, width), block = shape[:2], BLOCK // size
    rounds, rows_left = divmod(height, _MOST_REPEATS)
    fields: Fields = {"srcHeight": height, "srcWidth": width, "srcOriWidth": original[1]}
    fields |= {"widthWithoutLastBlock": width - block, "blocksPerRow": width // block}
    fields |= {"heightTiling": _MOST_REPEATS, "heightFractal": rounds, "heightFractalTail": rows_left}
    fields |= {"mainLoopOffset": _MOST_REPEATS * width, "tailBlockOffset": (height - rows_left + 1) * width - block}
    if not space:
        return fields
    columns, buffers = _transposing(space, size)
    fields |= buffers | {"widthFractal": width // columns, "widthFractalTail": width % columns}
    pieces, tail = divmod(height * width, columns)
    fields |= {"widthFractalTailAlingned": aligned(width % columns, block), "maxRepeatTimes": _MOST_REPEATS - 1}
    for name, count in (("brcbTiling", columns), ("brcbFractalTail", tail)):
        fields[f"{name}RepeatTimes"], fields[f"{name}RepeatTimesTail"] = divmod(count // 8, _MOST_REPEATS - 1)
    return fields | {"brcbFractal": pieces, "brcbFractalTail": tail}


@bindings.function(*size_functions("Transpose", "ConfusionTranspose"))
def transposition(query: Query, shape: list[int], size: int, kind: int) -> Need | None:
    if kind not in transpose.KINDS:
        return None
    return transpose.transpose_need(kind, shape[2] if kind <= transpose.SWAP_TO_NZ else 0, size)


@bindings.function("GetTransposeTilingInfo", "GetConfusionTransposeTilingInfo", "GetConfusionTransposeOnlyTilingInfo")
def transpose_tiling(
    query: Query, shape: list[int], space: int, size: int, kind: int = transpose.PLAIN
) -> Fields | None:
    values: list[int] = []
    if size and kind in transpose.PERMUTATIONS:
        values = (
            shape if len(shape) == 3 else [1, *shape] if len(shape) == 2 and not transpose.PERMUTATIONS[kind][0] else []
        )
    elif size and kind in (transpose.PLAIN, transpose.INTERLEAVED):
        height, width = shape[:2]
        values = [BLOCK // size, height, width, height // FRACTAL, height, width * size // BLOCK]
    elif size and 0 < kind < transpose.PLAIN:
        rest = _swap(shape, space // size) if kind <= transpose.SWAP_TO_NZ else _heads(shape, BLOCK // size, kind)
        values = [BLOCK // size, *shape[:2], *rest]
    return {f"param{at}": value for at, value in enumerate(values)} or None


def _swap(shape: list[int], room: int) -> list[int]:
    """One strip of a head, 16 wide, is turned at a time, in as many pieces as `room` elements make it."""
    heads, rows, width = shape[1], aligned(shape[2], FRACTAL), aligned(shape[3], FRACTAL)
    piece_rows = room // FRACTAL**2 * FRACTAL
    pieces, rows_left = divmod(rows, piece_rows)
    strips = [
        width,
        rows,
        width // FRACTAL,
        piece_rows * FRACTAL,
        piece_rows,
        rows * FRACTAL,
        pieces,
        rows_left * FRACTAL,
    ]
    offsets = [rows * width, heads * rows * width, heads * width, heads * FRACTAL, (rows - rows_left) * heads * width]
    return strips + offsets


def _heads(shape: list[int], block: int, kind: int) -> list[int]:
    """Heads of width `head` are split from a hidden axis, or merged into one. Each side is padded to fractals."""
    heads, rows, head = shape[1], aligned(shape[2], FRACTAL), shape[3]
    hidden, padded_head, blocks = aligned(heads * head, FRACTAL), aligned(head, FRACTAL), FRACTAL // block
    apart, together, strip = heads * padded_head * rows, hidden * rows, rows * FRACTAL
    whole, head_strips = [heads * head, hidden // FRACTAL, rows // FRACTAL], padded_head // FRACTAL
    padding = [head_strips, padded_head, padded_head - head, strip, heads * head_strips]
    if kind == transpose.SPLIT_TO_NZ:
        return [head, blocks, *whole, hidden, rows, *padding, apart, together]
    if kind == transpose.SPLIT_TO_ND:
        strides = [rows * padded_head, FRACTAL * padded_head, block * padded_head]
        return [head, *whole, *padding, *strides, apart, together, blocks]
    return [head, *whole, head_strips, hidden, strip, FRACTAL * hidden, block * hidden, apart, together, blocks]


@bindings.function(*size_functions("TransData"))
def trans_data(query: Query, shape: list[int], target: list[int], dtype: int, config: Any, **_: object) -> Need | None:
    to_plain = config.dstFormat == transpose.NCDHW
    plain, packed, layout = (target, shape, config.srcFormat) if to_plain else (shape, target, config.dstFormat)
    if not query.chip.has_trans_data or dtypes.shown(dtype) not in ("float16", "bfloat16", "int16", "uint16"):
        return None
    if transpose.NCDHW not in (config.srcFormat, config.dstFormat) or len(plain) != 5:
        return None
    n, c, d, h, w = plain
    c1, n1 = -(-c // FRACTAL), -(-n // FRACTAL)
    shapes = {_NDC1HWC0: [n, d, c1, h, w, FRACTAL], transpose.FRACTAL_Z_3D: [d, c1, h, w, n1, FRACTAL, FRACTAL]}
    return sizes.trans_data(plain, to_plain, layout != _NDC1HWC0) if shapes.get(layout) == packed else None
