"""Fractal layouts ("关键分形格式详解").

A fractal is 16 rows of one data block. L0A, L0B and an NZ matrix in L1 are all grids of them, in which a row is a
line of A or a column of B. They differ only in the two distances between fractals.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ascendc_emu.library.basic.vector.rounding import pack, unpack
from ascendc_emu.machine.footprints import BLOCK, Array

ROWS = 16
FRACTAL = ROWS * BLOCK
L0C_ROW = 64
"""The bytes of one row of a fractal of L0C: 16 four-byte values."""

BYTE = np.dtype(np.uint8)
_BLOCK = np.dtype(f"V{BLOCK}")


def groups(count: int, size: int = ROWS) -> int:
    return -(-count // size)


def block_width(bits: int) -> int:
    """C0: the elements in a data block."""
    return 8 * BLOCK // bits


def bits_dtype(bits: int) -> np.dtype[Any]:
    """For moving elements without looking at them. Those narrower than a byte move as bytes."""
    return np.dtype(f"u{max(bits // 8, 1)}")


class Grid(NamedTuple):
    """The bytes from one fractal to the next: `down` the rows, and `across` them."""

    down: int
    across: int

    @classmethod
    def packed(cls, layout: str, rows: int, blocks: int) -> Grid:
        """Of a matrix with no gaps, whose rows have so many data blocks. L0B is `Nz` in these terms."""
        return cls(blocks * FRACTAL, FRACTAL) if layout == "Zz" else cls(FRACTAL, groups(rows) * FRACTAL)

    def offsets(self, rows: Array, row_bytes: Array) -> Array:
        """Where each of these bytes of each of these rows lies."""
        starts = rows // ROWS * self.down + rows % ROWS * BLOCK
        offsets: Array = starts[:, None] + (row_bytes // BLOCK * self.across + row_bytes % BLOCK)
        return offsets

    def matrix(self, data: bytes, rows: int, blocks: int) -> Array:
        """The bytes of each row, side by side."""
        view = np.ndarray((groups(rows), ROWS, blocks), _BLOCK, data, 0, (self.down, BLOCK, self.across))
        return np.ascontiguousarray(view).view(BYTE).reshape(-1, blocks * BLOCK)[:rows]


class Patch(NamedTuple):
    """A box of bytes that covers part of a matrix: groups of rows, by rows, by blocks, by bytes."""

    row: int
    skip: int
    shape: tuple[int, int, int, int]


def patches(grid: Grid, rows: int, row_bytes: int) -> list[Patch]:
    """At most four boxes that cover a matrix and none of the padding in its fractals."""
    whole_groups, odd_rows = divmod(rows, ROWS)
    whole_blocks, odd_bytes = divmod(row_bytes, BLOCK)
    return [
        Patch(group * ROWS, group * grid.down + block * grid.across, (count, height, blocks, width))
        for group, count, height in ((0, whole_groups, ROWS), (whole_groups, 1, odd_rows))
        for block, blocks, width in ((0, whole_blocks, BLOCK), (whole_blocks, 1, odd_bytes))
        if count and height and blocks and width
    ]


def transpose_nibbles(tiles: Array) -> Array:
    """Transpose square tiles of four-bit elements, whose rows are the last axis."""
    return pack(unpack(tiles).swapaxes(-1, -2))
