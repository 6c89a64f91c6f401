"""Matrices in memory, in rows (ND) or in columns of fractals (NZ), and the footprints of their rectangles."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ascendc_emu.library.basic.cube.fractals import groups
from ascendc_emu.library.basic.tensor import Tensor
from ascendc_emu.machine.core import Core
from ascendc_emu.machine.footprints import BLOCK, Array, Footprint
from ascendc_emu.machine.formats import Format
from ascendc_emu.machine.memory import Memory

ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR = range(9)
"""CubeFormat."""
SIDE = 16
"""The rows of a fractal."""


def aligned(count: int, unit: int = SIDE) -> int:
    return groups(count, unit) * unit


def c0_of(format: Format) -> int:
    """The elements of a data block."""
    return 8 * BLOCK // format.bits


def shifted(tensor: Tensor, elements: int) -> Tensor:
    moved = tensor.copy()
    moved.offset += elements * tensor.format.bits // 8
    return moved


def scratch(core: Core, position: str, format: Format, count: int) -> Tensor:
    """Room in a memory of the cube unit that the library keeps for itself. It takes nothing from what the program can see."""
    size = aligned(groups(count * format.bits, 8), BLOCK)
    memory = Memory(core.machine, "L0C" if position == "CO1" else "L1", bytearray(size), size, "Matmul")
    for hook in core.hooks.local_memory_created:
        hook(memory)
    return Tensor(memory, 0, format, count, position)


class Region(NamedTuple):
    """A rectangle of a matrix. Its footprints lie side by side, and their first axis is the row."""

    footprints: list[Footprint]

    def joined(self, parts: list[Array]) -> Array:
        """One array for the rectangle, from one for each footprint."""
        flat = [part.reshape(len(part), -1) for part in parts]
        return flat[0] if len(flat) == 1 else np.concatenate(flat, axis=1)

    def parted(self, values: Array) -> list[Array]:
        """The reverse. Columns that `values` lacks are padding, and are zero."""
        widths = [int(np.prod(each.shape[1:])) for each in self.footprints]
        if values.shape[1] < sum(widths):
            padded = np.zeros((len(values), sum(widths)), values.dtype)
            padded[:, : values.shape[1]] = values
            values = padded
        parts = np.split(values, np.cumsum(widths[:-1]), axis=1) if len(widths) > 1 else [values]
        return [part.reshape(each.shape) for part, each in zip(parts, self.footprints, strict=True)]

    def data(self) -> Array:
        """The bytes of each row."""
        return self.joined([each.array.view(np.uint8) for each in self.footprints])


class Matrix(NamedTuple):
    tensor: Tensor
    pitch: int
    """In ND, the elements from one row to the next. In NZ, the rows of a column of fractals."""
    fractal_width: int = 0
    """In elements, or 0 for ND."""

    def region(self, rows: range, columns: range) -> Region:
        tensor = self.tensor
        size, packed = tensor.format.size, groups(8, tensor.format.bits)
        start, stop, width = columns.start // packed, groups(columns.stop, packed), self.fractal_width // packed

        def box(shape: tuple[int, ...], strides: tuple[int, ...], skip: int) -> Footprint:
            return tensor.box(shape, tuple(each * size for each in strides), None, skip * size, 1 if skip else 0)

        if not width:
            pitch = self.pitch // packed
            return Region([box((len(rows), stop - start), (pitch, 1), rows.start * pitch + start)])
        footprints = []
        while start < stop:
            inside = start % width
            taken = min(width - inside, stop - start)
            count = (stop - start) // width if taken == width else 1
            skip = (start // width * self.pitch + rows.start) * width + inside
            footprints.append(box((len(rows), count, taken), (width, self.pitch * width, 1), skip))
            start += count * taken
        return Region(footprints)
