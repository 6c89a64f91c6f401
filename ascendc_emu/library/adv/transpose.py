"""Changes of layout. Each side is an array of the offsets of the elements, in their logical order."""

from __future__ import annotations

from math import prod

import numpy as np

from ascendc_emu.library.adv import sizes
from ascendc_emu.library.adv.operation import Operation, Operations
from ascendc_emu.library.adv.rules import Apart
from ascendc_emu.library.adv.scratch import at_most
from ascendc_emu.library.adv.sizes import FRACTAL, NO_NEED, Need, aligned
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.library.basic.vector.arguments import Fields
from ascendc_emu.machine.footprints import Array
from ascendc_emu.machine.instructions import COPY

bindings = Operations()

# TransposeType.
SWAP_TO_ND, SWAP_TO_NZ, SPLIT_TO_NZ, SPLIT_TO_ND, MERGE_TO_ND, MERGE_TO_NZ, PLAIN = range(1, 8)
PERMUTATIONS = {13: (0, 2, 1), 14: (1, 0, 2), 15: (2, 1, 0)}
INTERLEAVED = 16
KINDS = (*range(1, PLAIN + 1), *PERMUTATIONS, INTERLEAVED)
# DataFormat.
NCDHW, FRACTAL_Z_3D = 5, 7


def _dense(*shape: int) -> Array:
    return np.arange(prod(shape)).reshape(shape)


def _nd(*shape: int) -> Array:
    """Matrices whose two sides are padded to whole fractals."""
    *outer, rows, columns = shape
    return _dense(*outer, aligned(rows, FRACTAL), aligned(columns, FRACTAL))[..., :rows, :columns]


def _nz(*shape: int) -> Array:
    *outer, rows, columns = shape
    strips = _dense(*outer, -(-columns // FRACTAL), aligned(rows, FRACTAL), FRACTAL)
    return strips.swapaxes(-3, -2).reshape(*outer, aligned(rows, FRACTAL), -1)[..., :rows, :columns]


def _move(op: Operation, dst: Tensor, to: Array, src: Tensor, origin: Array, need: Need, extent: int = 0) -> None:
    """What the elements leave uncovered of the first `extent` of `dst` is padding, and gets zeros."""
    size, spare = src.format.size, np.ones(max(extent, int(to.max(initial=-1)) + 1), bool)
    spare[to] = False
    result, source = dst.scattered(to.ravel() * size), src.scattered(origin.ravel() * size)
    padding = dst.scattered(np.flatnonzero(spare) * size)
    if op.issue(COPY, (result, padding), (source,), at_most(need)):
        if need.least < result.byte_count:  # Otherwise all of it passes through the scratch space.
            op.check_repeats(result, source, FRACTAL * FRACTAL)
        result.write(source.read())
        padding.write(0)


def transpose_need(kind: int, sequence: int, size: int) -> Need:
    fractal = FRACTAL * FRACTAL * size
    if kind in (SWAP_TO_ND, SWAP_TO_NZ):
        return Need(fractal, aligned(sequence, FRACTAL) * FRACTAL * size)
    return sizes.exactly(2 * fractal if kind < PLAIN else 0)


def _places(kind: int, p: list[int]) -> tuple[Array, Array]:
    """Destination and source. `p` is the tiling; the axes are batch, head, sequence and a head's width."""
    if kind in (SWAP_TO_ND, SWAP_TO_NZ):
        b, n, d, s = p[1:5]
        return (_dense if kind == SWAP_TO_ND else _nz)(b, s, n, d), _nz(b, n, s, d).swapaxes(1, 2)
    if SPLIT_TO_NZ <= kind <= MERGE_TO_NZ:
        b, n, d, s = *p[1:4], FRACTAL * p[7 if kind == SPLIT_TO_NZ else 6]
        split, merged = (
            (_nd if kind == SPLIT_TO_ND else _nz)(b, n, s, d),
            (_nd if kind == MERGE_TO_ND else _nz)(b, s, n * d),
        )
        merged = merged.reshape(b, s, n, d).swapaxes(1, 2)
        return (split, merged) if kind in (SPLIT_TO_NZ, SPLIT_TO_ND) else (merged, split)
    if kind == INTERLEAVED:  # In strips of 16 columns, each pair of rows alternates.
        origin = _dense(p[1] // 2, 2, p[2] // FRACTAL, FRACTAL).transpose(2, 0, 3, 1)
        return _dense(*origin.shape), origin
    origin = _dense(p[1], p[2]).T if kind == PLAIN else _dense(*p[:3]).transpose(PERMUTATIONS[kind])
    return _dense(*origin.shape), origin


@bindings.operation("Transpose", "ConfusionTranspose")
def transpose(op: Operation, dst: Tensor, src: Tensor, kind: int, tiling: Fields) -> None:
    op.require(kind in KINDS, f"a type from 1 to 7, or from 13 to 16; it has {kind}")
    op.apart = Apart("warning") if kind > PLAIN else None
    op.require(op.in_registers or kind <= PLAIN, f"a type up to TRANSPOSE_ND2ND_ONLY on this target; it has {kind}")
    parameters = [getattr(tiling, f"param{at}") for at in range(8)]
    op.require(parameters[1] and parameters[2], "a filled-in tiling")
    if kind == INTERLEAVED:
        op.require(parameters[1] % 2 == parameters[2] % FRACTAL == 0, "an even height, and a width that 16 divides")
    to, origin = _places(kind, parameters)
    need = NO_NEED if op.in_registers else transpose_need(kind, parameters[4], src.format.size)
    _move(op, dst, to, src, origin, need, aligned(int(to.max()) + 1, FRACTAL * FRACTAL) if kind < PLAIN else 0)


@bindings.operation("TransData")
def trans_data(op: Operation, dst: Tensor, src: Tensor, shape: Fields) -> None:
    """On the NCDHW side, H * W is padded to a whole data block."""
    config, n, c, d, area = op.arguments["config"], shape.n, shape.c, shape.d, shape.h * shape.w
    op.require(n * c * d * area, "a shape with no zero")
    to_plain, fractal = config.dstFormat == NCDHW, FRACTAL_Z_3D in (config.srcFormat, config.dstFormat)
    plain, c1 = _dense(n, c, d, aligned(area, FRACTAL)), -(-c // FRACTAL)
    if fractal:
        blocked = _dense(d, c1, area, aligned(n, FRACTAL), FRACTAL).transpose(3, 1, 4, 0, 2)
    else:
        blocked = _dense(n, d, c1, area, FRACTAL).transpose(0, 2, 4, 1, 3)
    sides = plain[..., :area], blocked.reshape(-1, c1 * FRACTAL, d, area)[:n, :c]
    to, origin = sides if to_plain else sides[::-1]
    need = sizes.trans_data([n, c, d, shape.h, shape.w], to_plain, fractal)
    _move(op, dst, to, src, origin, need, (plain if to_plain else blocked).size)
